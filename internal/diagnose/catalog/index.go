package catalog

import (
	"slices"

	"github.com/coregx/ahocorasick"
)

// lineIndex finds, in one pass over a line, the few patterns that could match it.
type lineIndex struct {
	// entries are in order of precedence; the other fields hold positions in it.
	entries   []indexEntry
	automaton *ahocorasick.Automaton
	byLiteral [][]int
	unindexed []int
}

// indexEntry is a pattern of a rule, or else one that clears signatures.
type indexEntry struct {
	pattern *pattern
	rule    *rule
	clears  []*Signature
}

// maxLiteral keeps the automaton small; the head of a literal is as sure a sign as the whole.
const maxLiteral = 20

func newLineIndex(c *Catalog) *lineIndex {
	index := &lineIndex{entries: indexEntries(c)}
	builder, literals := ahocorasick.NewBuilder().SetPrefilter(false), map[string]int{}
	for position, entry := range index.entries {
		required := entry.pattern.required()
		if entry.rule != nil && len(entry.rule.also) == 1 {
			required = selective(slices.Concat(required, entry.rule.also[0].required()))
		}
		if len(required) == 0 {
			index.unindexed = append(index.unindexed, position)
			continue
		}
		for _, literal := range required[0] {
			literal = literal[:min(len(literal), maxLiteral)]
			if _, known := literals[literal]; !known {
				literals[literal] = len(index.byLiteral)
				index.byLiteral = append(index.byLiteral, nil)
				builder.AddPattern([]byte(literal))
			}
			id := literals[literal]
			index.byLiteral[id] = append(index.byLiteral[id], position)
		}
	}
	index.automaton, _ = builder.Build() // fails only for want of patterns, and is then nil
	return index
}

func indexEntries(c *Catalog) (entries []indexEntry) {
	for _, r := range c.rules {
		if slices.Contains(r.kinds, kindLog) {
			for _, p := range r.match {
				entries = append(entries, indexEntry{pattern: p, rule: r})
			}
		}
	}
	clearing := map[string]int{}
	for _, signature := range c.All() {
		for _, p := range signature.clearedBy {
			if _, known := clearing[p.source]; !known {
				clearing[p.source] = len(entries)
				entries = append(entries, indexEntry{pattern: p})
			}
			entry := &entries[clearing[p.source]]
			entry.clears = append(entry.clears, signature)
		}
	}
	return entries
}

// Reading is what one line of a log says.
type Reading struct {
	// Match is that of Catalog.Match for an overdue line. Its Signature is nil if there is none.
	Match Match
	// Recoveries are the line's signs that earlier failures have passed.
	Recoveries []Recovery
}

// Recovery is a sign that failures have passed.
type Recovery struct {
	Of []*Signature
	// Values narrow it to the failures that hold the same, such as those of one hook or image.
	Values map[string]string
}

// Read diagnoses a line of a log, at a cost that hardly grows with the catalogue.
func (c *Catalog) Read(line string) (reading Reading) {
	index, t := c.index(), newText(line)
	candidates := append(make([]int, 0, 32), index.unindexed...)
	if index.automaton != nil {
		for _, found := range index.automaton.FindAllOverlapping([]byte(t.lower)) {
			candidates = append(candidates, index.byLiteral[found.PatternID]...)
		}
	}
	slices.Sort(candidates)
	for _, position := range slices.Compact(candidates) {
		switch p, r := index.entries[position].pattern, index.entries[position].rule; {
		case r == nil && p.matches(t):
			values := map[string]string{}
			p.capture(t, values)
			reading.Recoveries = append(reading.Recoveries, Recovery{index.entries[position].clears, values})
		case r != nil && reading.Match.Signature == nil && r.mayAllow(t) && p.matches(t) && r.allows(t):
			reading.Match = Match{Signature: r.signature, Line: t.raw, rule: r, pattern: p}
		}
	}
	return reading
}

// MatchQuoted diagnoses a status message that has been quoted without its entity or status.
func (c *Catalog) MatchQuoted(message string) (Match, bool) {
	t := newText(message)
	for _, r := range c.rules {
		if r.loose {
			continue
		}
		if found, ok := r.accepts(t); ok && found != nil {
			return Match{Signature: r.signature, Line: t.raw, rule: r, pattern: found}, true
		}
	}
	return Match{}, false
}
