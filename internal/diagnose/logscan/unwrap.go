package logscan

import "strings"

// shortInput keeps the lines of an input for as long as they could be one error that was wrapped.
type shortInput struct {
	lines    []line
	ruledOut bool
}

func (in *shortInput) add(l line) {
	const maxWrapped = 4
	startsAnother := len(in.lines) > 0 && l.level != unmarked
	if startsAnother || l.level == quiet || len(in.lines) == maxWrapped {
		in.ruledOut = true
	}
	if !in.ruledOut {
		in.lines = append(in.lines, l)
	}
}

// recordUnwrapped joins a few lines that match nothing apart, as when one names a download and the next its error.
func (s *scanner) recordUnwrapped() {
	if s.short.ruledOut || len(s.short.lines) < 2 {
		return
	}
	var texts []string
	for _, l := range s.short.lines {
		texts = append(texts, l.text)
	}
	whole := s.short.lines[0]
	whole.text = strings.Join(texts, " ")
	if m := s.catalog.Read(whole.text).Match; m.Signature != nil && !m.NeedsTime() {
		s.recordQuote(whole, m)
	}
}
