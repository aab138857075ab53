package catalog

import (
	"maps"
	"regexp"
	"strings"

	"jtop/internal/prefilter"
	"jtop/model"
)

// Subject is a status, or a line of a log, to be diagnosed.
type Subject struct {
	// Kind is empty for a line of a log.
	Kind model.Kind
	// Status is the value that Message belongs to, such as "blocked".
	Status  string
	Message string
	// Evidence holds further lines about the same entity. They are matched like Message.
	Evidence []string
	// Overdue is set past the stuck threshold, when blocked, or where the source has no times. Only then do rules
	// that need time match.
	Overdue bool
	Facts   Facts
}

// Match is a signature recognised in a subject.
type Match struct {
	Signature *Signature
	// Line is the text that matched.
	Line string

	rule    *rule
	pattern *prefilter.Pattern
	// of is the subject, or nil for a line alone. It is a pointer because every entity has room for a Match.
	of *Subject
	// ofEntity is false for a log, whose commands show placeholders for what is unknown.
	ofEntity bool
}

// Match returns the signature of highest precedence that fits the subject. It never returns a fallback.
func (c *Catalog) Match(s Subject) (Match, bool) {
	lines := []prefilter.Text{newText(withoutHook(s.Message))}
	for _, line := range s.Evidence {
		lines = append(lines, newText(line))
	}
	for _, r := range c.rules {
		if !r.appliesTo(&s) {
			continue
		}
		if m, ok := r.firstAccepted(lines); ok {
			m.of, m.ofEntity = new(s), s.Kind != ""
			return m, true
		}
	}
	return Match{}, false
}

// hookPrefix is what tabular status puts before the message of a unit that is running a hook. Other words in brackets
// are the charm's own.
var hookPrefix = regexp.MustCompile(`^\((?:install|start|stop|remove|upgrade-charm|update-status|` +
	`[\w-]+-(?:changed|elected|joined|created|departed|broken|ready|attached|detaching))\) +`)

// withoutHook keeps the name of a hook, such as config-changed, from being read as the charm's words.
func withoutHook(message string) string {
	if !strings.HasPrefix(message, "(") {
		return message
	}
	return message[len(hookPrefix.FindString(message)):]
}

// Fallback returns a match of unknown-error, unknown-blocked or unknown-stuck.
func (c *Catalog) Fallback(id, message string) Match {
	return Match{Signature: c.Get(id), Line: message, ofEntity: true}
}

// NeedsTime reports whether the text that matched is also that of normal progress.
func (m Match) NeedsTime() bool {
	if m.rule == nil {
		return m.Signature.needsTime
	}
	return m.rule.needsTime
}

// Precedence is higher for the more specific of two matches.
func (m Match) Precedence() int {
	if m.rule == nil {
		return 0
	}
	return m.rule.precedence
}

// IsCharmsWording is true of a match in the tier of what charms say in their own words.
func (m Match) IsCharmsWording() bool { return m.Precedence() == tiers["topic"] }

// Values returns what the message holds, such as "image" or "hook", by the names of the signature's captures.
func (m Match) Values() map[string]string {
	values := map[string]string{}
	if m.rule != nil {
		maps.Copy(values, m.rule.set)
	}
	if m.pattern != nil {
		capture(m.pattern, newText(m.Line), values)
	}
	of := m.subject()
	for _, line := range append([]string{m.Line, of.Message}, of.Evidence...) {
		t := newText(line)
		for _, p := range m.Signature.values {
			capture(p, t, values)
		}
	}
	return values
}

// GroupKey is equal for those matches of one signature that are one problem.
func (m Match) GroupKey(app string) string {
	key := m.wording().key
	if key == keyNone {
		return ""
	}
	values := m.Values()
	values["app"] = app
	switch {
	case key != "":
		return key.prose(values)
	case values["hook"] != "":
		return app + " " + values["hook"]
	}
	return app + " " + model.Mask(m.Line)
}

func (m Match) subject() Subject {
	if m.of == nil {
		return Subject{}
	}
	return *m.of
}

func (m Match) wording() wording {
	if m.rule == nil {
		return m.Signature.wording
	}
	return m.rule.wording
}
