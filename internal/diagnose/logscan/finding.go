package logscan

import (
	"slices"
	"strings"

	"jtop/model"
)

func (s *scanner) finding(g *group) Finding {
	best := g.traces[0]
	f := Finding{Match: best.match, Line: best.first.number}
	f.Match.Line = model.Clean(f.Match.Line)
	lines := []line{best.first}
	var keys []model.Key
	for _, t := range g.traces {
		if t.entity != "" {
			keys = append(keys, entityKey(model.Clean(t.entity)))
		}
		if len(lines) == 1 && t.exception != nil {
			lines = append(lines, t.exception...)
			f.Cause = s.cause(t.exception)
		}
	}
	for _, t := range slices.Concat(g.traces, g.consequences) {
		f.Count += t.count
		lines = append(append(lines, t.first), t.evidence...)
	}
	f.Evidence = evidence(lines)
	slices.SortFunc(keys, model.Key.Compare)
	for _, key := range slices.Compact(keys) {
		f.Entities = append(f.Entities, key.ID)
	}
	f.Scope = s.describedPod.scope(keys)
	return f
}

func (s *scanner) cause(exception []line) string {
	var texts []string
	for _, l := range exception {
		texts = append(texts, model.Clean(l.text))
	}
	cause, _ := s.catalog.Cause(strings.Join(texts, " "))
	return cause
}

func evidence(lines []line) (texts []string) {
	var chosen []line
	for _, l := range lines {
		repeated := slices.ContainsFunc(chosen, func(seen line) bool {
			return seen.number == l.number || sameButForNumbers(seen.text, l.text)
		})
		if !repeated && len(chosen) < maxEvidence {
			chosen = append(chosen, l)
			texts = append(texts, excerpt(l.text))
		}
	}
	return texts
}

const maxEvidenceBytes = 1 << 10

// excerpt is a line as it is shown: clean, redacted and short.
func excerpt(text string) string {
	text = model.Clean(text)
	if len(text) > maxEvidenceBytes {
		return strings.ToValidUTF8(text[:maxEvidenceBytes], "") + "…"
	}
	return text
}
