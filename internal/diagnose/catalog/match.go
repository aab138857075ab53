package catalog

import (
	"maps"
	"regexp"
	"slices"
	"strings"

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
}

// Words of a rule's kinds and statuses that are not Juju's.
const (
	kindLog       = "log"
	statusFailing = "failing"
	statusOverdue = "overdue"
)

// rule is one way in which a signature shows.
type rule struct {
	signature           *Signature
	match, also, unless []*pattern
	kinds, statuses     []string
	precedence          int
	needsTime           bool
	// loose rules lean on the status to mean anything, so they never match a message quoted without one.
	loose   bool
	set     map[string]string
	wording wording
}

func (r *rule) appliesTo(s *Subject) bool {
	switch {
	case r.needsTime && !s.Overdue:
		return false
	case s.Kind == "":
		return slices.Contains(r.kinds, kindLog)
	case !slices.Contains(r.kinds, string(s.Kind)):
		return false
	}
	return slices.ContainsFunc(r.statuses, func(status string) bool {
		return status == s.Status || status == statusFailing && s.failing() || status == statusOverdue && s.waitingTooLong() ||
			status == "provisioning error" && s.retrying()
	})
}

// retrying is true of a machine that Juju has failed to start and has not yet given up on.
func (s *Subject) retrying() bool {
	return s.Kind.IsMachine() && s.failing() && strings.HasPrefix(s.Message, "failed to start ")
}

// failing is true of the statuses whose message can be the text of a fault.
func (s *Subject) failing() bool {
	switch s.Status {
	case "error", "failed", "provisioning error", "blocked", "down", "lost", "suspended", "unschedulable", "missing":
		return true
	case "pending", "allocating", "attaching", "detaching", "starting":
		// Juju retries machines and volumes with the fault as their message. In a cluster, such faults often pass.
		return s.Kind.IsMachine() || s.Kind == model.Storage || s.Kind.InCluster() && s.Overdue
	}
	return false
}

func (s *Subject) waitingTooLong() bool {
	return s.Overdue && (s.Status == "waiting" || s.Status == "maintenance" || s.Status == "allocating")
}

// accepts returns the pattern by which the rule matches a text; it is nil for a rule that has none.
func (r *rule) accepts(t text) (*pattern, bool) {
	found := firstMatch(r.match, t)
	if found == nil && len(r.match) > 0 {
		return nil, false
	}
	return found, r.allows(t)
}

// mayAllow rules most texts out without running a regular expression.
func (r *rule) mayAllow(t text) bool {
	return len(r.also) == 0 || slices.ContainsFunc(r.also, func(p *pattern) bool { return p.mayMatch(t) })
}

func (r *rule) allows(t text) bool {
	return (len(r.also) == 0 || firstMatch(r.also, t) != nil) && firstMatch(r.unless, t) == nil
}

// Match is a signature recognised in a subject.
type Match struct {
	Signature *Signature
	// Line is the text that matched.
	Line string

	rule    *rule
	pattern *pattern
	// context holds the subject's lines, which may give values that Line lacks.
	context []string
	// ofEntity is false for a log, whose commands show placeholders for what is unknown.
	ofEntity bool
}

// Match returns the signature of highest precedence that fits the subject. It never returns a fallback.
func (c *Catalog) Match(s Subject) (Match, bool) {
	lines := append(make([]text, 0, 4), newText(withoutHook(s.Message)))
	for _, line := range s.Evidence {
		lines = append(lines, newText(line))
	}
	for _, r := range c.rules {
		if !r.appliesTo(&s) {
			continue
		}
		for _, line := range lines {
			if found, ok := r.accepts(line); ok {
				return Match{r.signature, line.raw, r, found, append([]string{s.Message}, s.Evidence...), s.Kind != ""}, true
			}
			if len(r.match) == 0 {
				break
			}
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
	return m.Signature.needsTime || m.rule != nil && m.rule.needsTime
}

// Precedence is higher for the more specific of two matches.
func (m Match) Precedence() int {
	if m.rule == nil {
		return 0
	}
	return m.rule.precedence
}

// Values returns what the message holds, such as "image" or "hook", by the names of the signature's captures.
func (m Match) Values() map[string]string {
	values := map[string]string{}
	if m.rule != nil {
		maps.Copy(values, m.rule.set)
	}
	if m.pattern != nil {
		m.pattern.capture(newText(m.Line), values)
	}
	for _, line := range append([]string{m.Line}, m.context...) {
		t := newText(line)
		for _, p := range m.Signature.values {
			p.capture(t, values)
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

func (m Match) wording() wording {
	if m.rule == nil {
		return m.Signature.wording
	}
	return m.rule.wording
}

// cause is a reason for which hooks fail.
type cause struct {
	match      []*pattern
	precedence int
	says       template
}

// Cause names, in one sentence, the reason behind the exception that ended a hook.
func (c *Catalog) Cause(exceptionLine string) (string, bool) {
	line := newText(exceptionLine)
	for _, candidate := range c.causes {
		if found := firstMatch(candidate.match, line); found != nil {
			values := map[string]string{}
			found.capture(line, values)
			return candidate.says.prose(shortened(values)), true
		}
	}
	if m, ok := c.Match(Subject{Message: exceptionLine}); ok && m.Values()["hook"] == "" {
		return m.Advice(Scope{}).Summary, true
	}
	return "", false
}
