package logline

import (
	"regexp"
	"strings"
	"unicode"
)

// withoutMargin removes what CI, a journal, a mail program or Terraform has put before a line.
func (p *prefix) withoutMargin(raw string) string {
	text := raw
	if hasOddSpace(text) {
		text = strings.Map(plainSpace, withoutJob(text))
	}
	quoting := text[:len(text)-len(strings.TrimLeft(text, "> "))]
	text = text[strings.LastIndexByte(quoting, '>')+1:]
	date, text := cutDate(text)
	p.OfDaemon = isProcess(strings.TrimSpace(date))
	text, p.InBox = withoutBorder(text)
	return text
}

// hasOddSpace looks for a tab, and for the first bytes of the other spaces and of Terraform's borders.
func hasOddSpace(text string) bool {
	for _, c := range [...]byte{'\t', 0xc2, 0xe2, 0xef} {
		if strings.IndexByte(text, c) >= 0 {
			return true
		}
	}
	return false
}

func plainSpace(r rune) rune {
	if isSpace(r) {
		return ' '
	}
	return r
}

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' }

// withoutJob removes the job and step that "gh run view --log" puts before each line's time.
func withoutJob(raw string) string {
	_, rest, found := strings.Cut(raw, "\t")
	if !found {
		return raw
	}
	_, rest, _ = strings.Cut(rest, "\t")
	word, _, _ := strings.Cut(strings.TrimPrefix(rest, "\ufeff"), " ")
	if strings.HasSuffix(word, "Z") && isTime(word) {
		return rest
	}
	return raw
}

// spelledDate matches "Fri, 20 Jun 2025 01:45:27 GMT", and the journal's "Jun 20 01:45:27 host program[1]:".
var spelledDate = regexp.MustCompile(
	`^[A-Z][a-z]{2}(?:, \d+ \w{3} \d{4} [\d:]{8} [A-Z]{3}| +\d+ [\d:]{8} \S+ \S+:)(?: |$)`)

func cutDate(text string) (date, after string) {
	rest := trimSpaces(text)
	if len(rest) < 6 || rest[3] != ',' && rest[3] != ' ' || !isDigit(rest[4]) && !isDigit(rest[5]) {
		return "", text
	}
	if date := spelledDate.FindString(rest); date != "" {
		return date, rest[len(date):]
	}
	return "", text
}

// withoutBorder also removes the mark by which GitHub shows an error. A time may stand before either.
func withoutBorder(text string) (string, bool) {
	rest := trimSpaces(text)
	if word, after, _ := strings.Cut(rest, " "); isTime(word) {
		rest = trimSpaces(after)
	}
	if inside, inBox := strings.CutPrefix(rest, "│"); inBox {
		return inside, true
	}
	if marked, isMarked := strings.CutPrefix(rest, "##[error]"); isMarked {
		return marked, false
	}
	return text, false
}
