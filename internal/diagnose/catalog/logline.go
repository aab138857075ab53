package catalog

import (
	"slices"

	"jtop/internal/prefilter"
)

// lineIndex finds the few patterns that could match a line of a log.
type lineIndex struct {
	*prefilter.Index
	// entries are in order of precedence.
	entries []indexEntry
}

// indexEntry is a pattern that belongs to a rule, or else clears a signature.
type indexEntry struct {
	pattern *prefilter.Pattern
	rule    *rule
	clears  *Signature
}

func newLineIndex(c *Catalog) *lineIndex {
	var entries []indexEntry
	for _, r := range c.rules {
		if slices.Contains(r.kinds, kindLog) && r.holdIn(situation{}) {
			for _, p := range r.match {
				entries = append(entries, indexEntry{pattern: p, rule: r})
			}
		}
	}
	for _, signature := range c.All() {
		for _, p := range signature.clearedBy {
			entries = append(entries, indexEntry{pattern: p, clears: signature})
		}
	}
	patterns := make([]*prefilter.Pattern, len(entries))
	for i, entry := range entries {
		patterns[i] = entry.pattern
	}
	return &lineIndex{prefilter.NewIndex(patterns), entries}
}

// Reading is what one line of a log says.
type Reading struct {
	// Match is that of Catalog.Match for an overdue line. Its Signature is nil if there is none.
	Match Match
	// Recoveries are the line's signs that earlier failures have passed.
	Recoveries []Recovery
}

// Recovery is a sign that a signature's failures have passed.
type Recovery struct {
	Of *Signature
	// Values narrow it to the failures that hold the same, such as those of one hook or image.
	Values map[string]string
}

// Read diagnoses a line of a log, at a cost that hardly grows with the catalogue.
func (c *Catalog) Read(line string) (reading Reading) {
	index := c.index()
	candidates, t := index.Candidates(bounded(line))
	for _, position := range candidates {
		entry := &index.entries[position]
		switch {
		case entry.clears != nil && entry.pattern.Regexp().MatchString(t.Raw):
			values := map[string]string{}
			capture(entry.pattern, t, values)
			reading.Recoveries = append(reading.Recoveries, Recovery{entry.clears, values})
		case entry.rule != nil && reading.Match.Signature == nil && entry.matchesRule(t):
			reading.Match = entry.rule.matchOf(t, entry.pattern)
		}
	}
	return reading
}

// matchesRule tries the cheapest test first.
func (e *indexEntry) matchesRule(t prefilter.Text) bool {
	return e.rule.mayAllow(t) && e.pattern.Regexp().MatchString(t.Raw) && e.rule.allows(t)
}

// MatchQuoted diagnoses a status message that has been quoted without its entity or status.
func (c *Catalog) MatchQuoted(message string) (Match, bool) {
	t := newText(withoutHook(message))
	for _, r := range c.rules {
		onlyForExceptions := len(r.kinds) == 1 && r.isForExceptions()
		if r.loose || onlyForExceptions || !r.holdIn(situation{}) {
			continue
		}
		if found, ok := r.accepts(t); ok && found != nil {
			return r.matchOf(t, found), true
		}
	}
	return Match{}, false
}

// MayBeCharms reports whether a charm can meet a match's failure itself. It is false of those of clouds and of Juju,
// whose signatures have no rule for an exception or for a charm that is blocked. A user's rule may be for anything.
func (c *Catalog) MayBeCharms(m Match) bool {
	isForCharms := func(r *rule) bool {
		return r.signature == m.Signature && (r.isForExceptions() || slices.Contains(r.statuses, "blocked"))
	}
	return m.rule != nil && !m.rule.isBuiltin || slices.ContainsFunc(c.rules, isForCharms)
}
