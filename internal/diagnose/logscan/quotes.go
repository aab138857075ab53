package logscan

import (
	"regexp"
	"slices"
	"strings"

	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

const (
	// maxAlone is the most lines that are taken for status messages pasted alone. More are some program's output.
	maxAlone  = 3
	maxQuotes = 64
	// maxProse is the most lines searched for quotations. With more, a program is being taken for a person.
	maxProse = 2000
)

var (
	// quotedSpan has one group for each way in which people quote a message.
	quotedSpan = regexp.MustCompile(strings.Join([]string{
		"`+([^`]{8,})`",
		`["“]([^"”]{8,}(?:"[\w-]+")?)["”]`,
		`\s'([^']{8,})'`,
		`: (\S.{8,})`,
		`\b(ERROR .+)`,
	}, "|"))
	// waitRow is how python-libjuju, and so most charms' CI, prints a unit that it is waiting for.
	waitRow = regexp.MustCompile(`^([a-z][a-z0-9-]*/\d+) \[(\w+)\] (\w+):(?: (.*))?$`)
)

// quotes holds the texts that are diagnosed only if the log itself shows nothing.
type quotes struct {
	// alone holds the first lines that are not prose, and spans what prose quotes.
	alone, spans           []line
	otherLines, proseLines int
	// units holds the latest status of each unit.
	units []unitStatus
}

type unitStatus struct {
	line
	status string
}

// add reports whether the line is a unit's status and nothing else.
func (q *quotes) add(l line, kind lineKind) bool {
	if unit, found := parseWaitRow(l); found {
		q.setUnit(unit)
		return true
	}
	if kind != output {
		q.addSpans(l)
	}
	if kind != prose {
		q.otherLines++
		if q.otherLines <= maxAlone {
			q.alone = append(q.alone, line{number: l.number, text: strings.Trim(l.text, "`")})
		}
	}
	return false
}

func parseWaitRow(l line) (unitStatus, bool) {
	first, rest, _ := strings.Cut(l.text, " ")
	if !strings.HasPrefix(rest, "[") || !strings.Contains(first, "/") { // spares most lines the pattern
		return unitStatus{}, false
	}
	row := waitRow.FindStringSubmatch(l.text)
	if row == nil {
		return unitStatus{}, false
	}
	return unitStatus{line{number: l.number, text: row[4], entity: row[1]}, row[3]}, true
}

func (q *quotes) addSpans(l line) {
	full := len(q.spans) >= maxQuotes || q.proseLines >= maxProse
	if full || isCommand(l.text) {
		return
	}
	q.proseLines++
	// Redact first: a span may begin after the name that marks a secret.
	for _, groups := range quotedSpan.FindAllStringSubmatch(model.Clean(l.text), maxQuotes) {
		span := strings.Join(groups[1:], "")
		// One word between quotes names a state; it does not quote a message.
		if strings.Contains(strings.TrimSpace(span), " ") && kindOf(span) != prose {
			q.spans = append(q.spans, line{number: l.number, text: strings.Trim(span, "`")})
		}
	}
}

func (q *quotes) setUnit(unit unitStatus) {
	if i := slices.IndexFunc(q.units, func(known unitStatus) bool { return known.entity == unit.entity }); i >= 0 {
		q.units[i] = unit
	} else if len(q.units) < maxQuotes {
		q.units = append(q.units, unit)
	}
}

func (s *scanner) recordUnits() {
	for _, unit := range s.quotes.units {
		subject := catalog.Subject{Kind: model.Unit, Status: unit.status, Message: unit.text, Overdue: true}
		if m, ok := s.catalog.Match(subject); ok {
			s.recordQuote(unit.line, m)
		}
	}
}

// recordQuotes reads what a person has quoted, or has pasted alone.
func (s *scanner) recordQuotes() {
	candidates := s.quotes.spans
	if s.quotes.otherLines <= maxAlone {
		candidates = slices.Concat(s.quotes.alone, candidates)
	}
	var taken []int
	for _, l := range candidates {
		if m, ok := s.catalog.MatchQuoted(l.text); ok && !slices.Contains(taken, l.number) {
			s.recordQuote(l, m)
			taken = append(taken, l.number)
		}
	}
}

func (s *scanner) recordQuote(l line, m catalog.Match) {
	t := s.traces.add(l, &reading{Reading: catalog.Reading{Match: m}, values: m.Values()})
	t.confidence = confirmed
}
