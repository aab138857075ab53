package logscan

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

// voice is who seems to have written a line that has no level.
type voice int

const (
	program voice = iota
	// sentence could be either: clouds write their errors in whole sentences.
	sentence
	person
)

// paragraph follows prose across the line breaks of an editor or a mail program.
type paragraph struct {
	// continuesAt is the number of the line on which a person's unfinished sentence goes on.
	continuesAt int
}

func (p *paragraph) voiceOf(l line) voice {
	const wrapsFrom = 60
	voice := voiceOf(l.text)
	wrapped := l.number == p.continuesAt && strings.Count(l.text, ": ") < 2
	if (wrapped || voice == person) && len(l.text) >= wrapsFrom && !isCommand(l.text) && !strings.ContainsAny(l.text[len(l.text)-1:], ".:!?") {
		p.continuesAt = l.number + 1
	}
	if wrapped {
		return max(voice, sentence)
	}
	return voice
}

// voiceOf goes by words that people use about errors and that errors do not use about themselves.
func voiceOf(text string) voice {
	const enough = 600
	text = text[:min(len(text), enough)]
	var words, personal, chatty int
	for word := range strings.SplitSeq(text, " ") {
		const longestListed = len(`"yesterday",`)
		if words++; len(word) > longestListed || hasDigit(word) {
			continue
		}
		switch strings.ToLower(strings.TrimFunc(word, unicode.IsPunct)) {
		case "i", "i'm", "i've", "i’m", "i’ve", "i'd", "my", "me", "we're", "we've", "anyone", "thanks", "fyi", "hi", "hello":
			if startsLetter(word) {
				personal++
			}
		case "we", "our": // but clouds say these too when they are out of room
			if !strings.Contains(text, "We currently") && !strings.Contains(text, "We do not") {
				personal++
			}
		case "think", "thought", "seems", "seemed", "maybe", "perhaps", "probably", "looks", "saw", "seen", "usually", "often",
			"sometimes", "means", "docs", "mentions", "mentioned", "suspect", "wonder", "yesterday", "someone", "people",
			"unrelated", "ruled", "discussed", "happens", "happened", "similar", "bug", "nothing", "hit", "gets", "says", "shows":
			chatty += 2
		case "this", "it", "it's", "that", "but", "so", "about", "like", "also", "though", "would", "might", "had", "there", "here",
			"issue", "problem", "earlier", "week", "never", "either", "then", "just", "other", "report", "they", "when", "if", "some", "still":
			chatty++
		}
	}
	chatty += 2 * strings.Count(text, "? ")
	chained := strings.Count(text, ": ") >= 2
	switch {
	case isCommand(text) || text[0] == '#' && words > 1 || personal > 0 && (!chained || personal > 1 || startsUpper(text) && chatty > 0):
		return person
	case chained || startsWithErrorCode(text) || text[0] == '[' && !strings.Contains(text, "]("):
		return program
	case chatty >= 2 && words >= 5 && !strings.Contains(text, "Please ") && !strings.Contains(text, "We currently") || strings.HasSuffix(text, "?"):
		return person
	case words >= 6 && (chatty > 0 || startsUpper(text) && strings.HasSuffix(text, ".") && !strings.HasSuffix(text, "...")):
		return sentence
	}
	return program
}

// startsWithErrorCode is true of a cloud's error, such as "QuotaExceeded: ...", however chatty its sentence.
func startsWithErrorCode(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	code, labelled := strings.CutSuffix(first, ":")
	return labelled && len(code) > 1 && startsUpper(code) && strings.ContainsFunc(code[1:], unicode.IsUpper) && strings.ContainsFunc(code, unicode.IsLower)
}

// isCommand is true of a line typed at a shell, with or without its prompt.
func isCommand(text string) bool {
	first, rest, _ := strings.Cut(text, " ")
	if strings.HasSuffix(first, "$") || first == "❯" || strings.Contains(first, "@") && strings.HasSuffix(first, "#") {
		return true
	}
	switch verb, _, _ := strings.Cut(rest, " "); first {
	case "juju", "kubectl", "sudo", "microk8s", "microk8s.kubectl":
		return !slices.Contains([]string{"does", "doesn't", "cannot", "is", "has"}, verb)
	}
	return false
}

const (
	// maxAlone is the most lines that can be taken for status messages quoted alone, rather than for some program's output.
	maxAlone  = 3
	maxQuotes = 64
	// maxProse is the most lines searched for quotations. No one writes more; it is a program that sounds like a person.
	maxProse = 2000
)

var (
	quotedSpan = regexp.MustCompile("`+([^`]{8,})`|[\"“]([^\"”]{8,}(?:\"[\\w-]+\")?)[\"”]|\\s'([^']{8,})'|: (\\S.{8,})|\\b(ERROR .+)")
	// waitRow is how python-libjuju, and so most charms' CI, prints a unit that it is waiting for.
	waitRow = regexp.MustCompile(`^([a-z][a-z0-9-]*/\d+) \[(\w+)\] (\w+):(?: (.*))?$`)
)

// quotes holds the texts that are diagnosed only if the log proper shows nothing.
type quotes struct {
	alone, spans []line
	bare, prose  int
	// units holds the last that was said of each unit.
	units []unitStatus
}

type unitStatus struct {
	line
	status string
}

// add reports whether the line is a unit's status and nothing else.
func (q *quotes) add(l line, voice voice) bool {
	if first, rest, _ := strings.Cut(l.text, " "); strings.HasPrefix(rest, "[") && strings.Contains(first, "/") {
		if row := waitRow.FindStringSubmatch(l.text); row != nil {
			q.setUnit(unitStatus{line{number: l.number, text: row[4], entity: row[1]}, row[3]})
			return true
		}
	}
	if voice != program && len(q.spans) < maxQuotes && q.prose < maxProse && !isCommand(l.text) {
		q.prose++
		// Redact first: a span may begin after the name that marks a secret.
		for _, groups := range quotedSpan.FindAllStringSubmatch(model.Clean(l.text), maxQuotes) {
			// One word between quotes names a state; it does not quote a message.
			if span := strings.Join(groups[1:], ""); strings.Contains(strings.TrimSpace(span), " ") && voiceOf(span) != person {
				q.spans = append(q.spans, line{number: l.number, text: strings.Trim(span, "`")})
			}
		}
	}
	if voice != person {
		if q.bare++; q.bare <= maxAlone {
			q.alone = append(q.alone, line{number: l.number, text: strings.Trim(l.text, "`")})
		}
	}
	return false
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
	if s.quotes.bare <= maxAlone {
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
	s.traces.add(l, &reading{Reading: catalog.Reading{Match: m}, values: m.Values()}).standing = firm
}
