package catalog

import (
	"cmp"
	"strconv"
	"strings"

	"jtop/internal/prefilter"
	"jtop/model"
)

// Reason says why a message got its signature.
type Reason struct {
	Signature string
	// Rule is the file and line of the rule that won. It is empty if none did, or if the model's relations overruled it.
	Rule string
	// Tier is the name of the rule's tier, or else its precedence.
	Tier string
	// Words are the parts of the message that the rule's patterns matched.
	Words []string
	// Facts are what the rule required or excluded besides, each with what was known.
	Facts []string
}

// Reason explains the match.
func (m Match) Reason() Reason {
	reason := Reason{Signature: m.Signature.ID}
	r := m.rule
	if r == nil {
		return reason
	}
	reason.Rule, reason.Tier = model.Clean(r.source), tierName(r.precedence)
	text := newText(model.Clean(m.Line))
	for _, p := range []*prefilter.Pattern{m.pattern, firstMatch(r.also, text)} {
		if p != nil {
			reason.Words = append(reason.Words, strings.TrimSpace(p.Regexp().FindString(text.Raw)))
		}
	}
	of := m.subject()
	if of.Status != "" {
		reason.Facts = append(reason.Facts, "the status is "+of.Status)
	}
	for _, condition := range r.when {
		reason.Facts = append(reason.Facts, "needs "+condition+": "+of.Facts.knownOf(condition))
	}
	for _, condition := range r.whenNot {
		reason.Facts = append(reason.Facts, "excludes "+condition+": "+of.Facts.knownOf(condition))
	}
	return reason
}

func tierName(precedence int) string {
	for name, number := range tiers {
		if number == precedence {
			return name
		}
	}
	return strconv.Itoa(precedence)
}

// knownOf words the fact that a condition tests.
func (f Facts) knownOf(condition string) string {
	if name, isName := nameConditions[condition]; isName {
		if f.Names&name != 0 {
			return "the message names one"
		}
		return "the message is not known to name one"
	}
	if strings.HasPrefix(condition, "juju") {
		return "Juju's version is " + cmp.Or(f.JujuVersion, "unknown")
	}
	return "the kind of model is " + cmp.Or(f.ModelType, "unknown")
}
