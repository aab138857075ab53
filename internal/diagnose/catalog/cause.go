package catalog

import (
	"slices"

	"jtop/internal/prefilter"
)

// sentence is an entry of a user's "causes": words for an exception, with no signature.
type sentence struct {
	match      []*prefilter.Pattern
	precedence int
	says       template
}

// Cause is what the catalogue knows of the exception that ended a hook. It is zero if that is nothing.
type Cause struct {
	// Match has a nil Signature if none fits.
	Match Match
	// Says is a user's own sentence, where one outranks the match.
	Says string
}

// CauseOf matches an exception: its own line, and then those of the exceptions that it was chained from.
func (c *Catalog) CauseOf(facts Facts, exception ...string) Cause {
	if len(exception) == 0 {
		return Cause{}
	}
	lines := make([]prefilter.Text, len(exception))
	for i, line := range exception {
		lines[i] = newText(line)
	}
	match, ofException := c.firstMatchOf(lines, facts, (*rule).isForExceptions)
	// An exception can also quote what a cloud or Juju said. That outranks the bare kind of the exception, and a user's
	// rule outranks any for exceptions.
	isExplained := ofException && !match.IsOnlyKind()
	quoted, found := c.firstMatchOf(lines, facts, func(r *rule) bool {
		return r.fitsQuotedError() && (!isExplained || r.precedence == userPrecedence)
	})
	toBeat := 0
	if isExplained {
		toBeat = match.Precedence()
	}
	if found {
		match = quoted
	}
	match.of = &Subject{Evidence: exception, Facts: facts}
	return Cause{Match: match, Says: c.sentenceAbove(toBeat, lines)}
}

// Advice words a cause for the unit whose hook it ended. Without a signature it has only a summary and a why.
func (c Cause) Advice(scope Scope) Advice {
	var advice Advice
	if m := c.Match; m.Signature != nil {
		m.ofEntity = true
		advice = m.Advice(scope)
		if c.isQuoted() && m.Precedence() < userPrecedence {
			advice.Commands = nil // they are for a failure of Juju's own, such as a machine's
		}
	}
	if c.Says != "" {
		advice.Summary, advice.Why = c.Says, c.Says
	}
	return advice
}

// IsOnlyKind is true of a match that says what kind of exception was raised, and nothing of why.
func (m Match) IsOnlyKind() bool {
	return m.rule != nil && m.rule.isBuiltin && m.Precedence() == tiers["status"]
}

// isQuoted is true of a match by a rule for logs.
func (c Cause) isQuoted() bool { return c.Match.rule != nil && !c.Match.rule.isForExceptions() }

// firstMatchOf passes over a line that only says again that a hook failed.
func (c *Catalog) firstMatchOf(lines []prefilter.Text, facts Facts, suits func(*rule) bool) (Match, bool) {
	for _, r := range c.rules {
		if !suits(r) || !r.holdIn(situation{Facts: facts, live: true}) {
			continue
		}
		if m, ok := r.firstAccepted(lines); ok && m.Values()["hook"] == "" {
			return m, true
		}
	}
	return Match{}, false
}

func (r *rule) isForExceptions() bool { return slices.Contains(r.kinds, kindException) }

// fitsQuotedError is true of a rule for logs whose words are a failure wherever they stand.
func (r *rule) fitsQuotedError() bool {
	ambiguous := r.loose || r.needsTime
	return !ambiguous && slices.Contains(r.kinds, kindLog)
}

func (c *Catalog) sentenceAbove(precedence int, lines []prefilter.Text) string {
	for _, s := range c.sentences {
		if s.precedence <= precedence {
			break
		}
		for _, line := range lines {
			if found := firstMatch(s.match, line); found != nil {
				values := map[string]string{}
				capture(found, line, values)
				return s.says.prose(shortened(values))
			}
		}
	}
	return ""
}
