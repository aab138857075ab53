package logscan

import (
	"regexp"
	"slices"
	"strings"

	"jtop/internal/diagnose/logscan/logline"
	"jtop/internal/diagnose/logscan/prose"
	"jtop/model"
)

const (
	// maxAlone is the most lines that are taken for status messages pasted alone. More are some program's output.
	maxAlone  = 3
	maxQuotes = 64
	// maxProse is how far into a text lines are searched for quotations. Past it, only one that a signature matches is
	// checked for being a person's, which is slow.
	maxProse = 2000
)

// quotedSpan has one group for each way in which people quote a message.
var quotedSpan = regexp.MustCompile(strings.Join([]string{
	"`+([^`]{8,})`",
	`["“]([^"”]{8,}(?:"[\w-]+")?)["”]`,
	`\s'([^']{8,})'`,
	`: (\S.{8,})`,
	`\b(ERROR .+)`,
}, "|"))

// quotes holds the texts that are diagnosed only if the log itself shows nothing.
type quotes struct {
	// alone holds the first lines that are not prose, and spans what prose quotes.
	alone, spans []logline.Line
	otherLines   int
}

func (q *quotes) add(l *logline.Line, text string, kind prose.Kind) {
	if kind != prose.Output {
		q.addSpans(l.Number, text)
	}
	if kind != prose.Sentence {
		q.otherLines++
		if q.otherLines <= maxAlone && !l.OfDaemon {
			q.alone = append(q.alone, logline.Line{Number: l.Number, Text: strings.Trim(text, "`")})
		}
	}
}

func (q *quotes) addSpans(number int, text string) {
	if len(q.spans) >= maxQuotes || prose.IsCommand(text) {
		return
	}
	// Redact first: a span may begin after the name that marks a secret.
	for _, groups := range quotedSpan.FindAllStringSubmatch(model.Clean(text), maxQuotes) {
		span := strings.Join(groups[1:], "")
		// One word between quotes names a state; it does not quote a message.
		if strings.Contains(strings.TrimSpace(span), " ") && prose.KindOf(span) != prose.Sentence {
			q.spans = append(q.spans, logline.Line{Number: number, Text: strings.Trim(span, "`")})
		}
	}
}

// failure is what was pasted alone, and says in a program's words that something failed. It is nil for none.
func (q *quotes) failure() *logline.Line {
	i := slices.IndexFunc(q.alone, func(l logline.Line) bool {
		return prose.KindOf(l.Text) == prose.Output && saysFailed.MatchString(l.Text) && !isRoutine(l.Text)
	})
	if i < 0 || q.otherLines > maxAlone {
		return nil
	}
	failure := q.alone[i]
	if strings.HasSuffix(failure.Text, ":") { // the reason follows
		for _, next := range q.alone[i+1:] {
			failure.Text += " " + next.Text
		}
	}
	return &failure
}

var saysFailed = regexp.MustCompile(
	`(?i)\bfailed(?:[:,]| to )|\b(?:could not|unable to|error while) \w|permission denied`)

func (q *quotes) candidates() []logline.Line {
	if q.otherLines > maxAlone {
		return q.spans
	}
	return slices.Concat(q.alone, q.spans)
}
