package logscan

import "strings"

// shortInput keeps the lines of an input for as long as they could be one error that was wrapped.
type shortInput struct {
	lines    []line
	ruledOut bool
}

func (in *shortInput) add(l line) {
	const maxWrapped = 4
	in.ruledOut = in.ruledOut || len(in.lines) == maxWrapped || l.level == quiet || len(in.lines) > 0 && l.level != unmarked
	if !in.ruledOut {
		in.lines = append(in.lines, l)
	}
}

// recordUnwrapped reads as one the few lines that say nothing apart, as when a download and its fault are on two.
func (s *scanner) recordUnwrapped() {
	if s.excerpt.ruledOut || len(s.excerpt.lines) < 2 {
		return
	}
	var texts []string
	for _, l := range s.excerpt.lines {
		texts = append(texts, l.text)
	}
	whole := s.excerpt.lines[0]
	whole.text = strings.Join(texts, " ")
	if m := s.catalog.Read(whole.text).Match; m.Signature != nil && !m.NeedsTime() {
		s.recordQuote(whole, m)
	}
}
