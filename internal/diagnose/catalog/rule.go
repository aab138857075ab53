package catalog

import (
	"slices"
	"strings"

	"jtop/internal/prefilter"
	"jtop/model"
)

// Words of a rule's kinds and statuses that are not Juju's.
const (
	kindLog       = "log"
	kindException = "exception"
	statusFailing = "failing"
	statusOverdue = "overdue"
)

// rule is one way in which a signature shows.
type rule struct {
	signature           *Signature
	match, also, unless []*prefilter.Pattern
	kinds, statuses     []string
	precedence          int
	needsTime           bool
	// A loose rule's pattern means little without the status, so it never matches a message that is quoted alone.
	loose   bool
	set     map[string]string
	wording wording
	conditions
	// source is the file and line at which it is written.
	source    string
	isBuiltin bool
}

func (r *rule) appliesTo(s *Subject) bool {
	switch {
	case r.needsTime && !s.Overdue, !r.holdIn(s.situation()):
		return false
	case s.Kind == "":
		return slices.Contains(r.kinds, kindLog)
	case !slices.Contains(r.kinds, string(s.Kind)):
		return false
	}
	return slices.ContainsFunc(r.statuses, s.has)
}

func (s *Subject) situation() situation {
	return situation{Facts: s.Facts, kind: s.Kind, live: s.Kind != ""}
}

// has reports whether the subject has one of a rule's statuses, which may stand for a group.
func (s *Subject) has(status string) bool {
	switch status {
	case s.Status:
		return true
	case statusFailing:
		return s.failing()
	case statusOverdue:
		return s.waitingTooLong()
	case "provisioning error":
		return s.retrying()
	}
	return false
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
		if s.Kind.InCluster() {
			return s.Overdue
		}
		return s.Kind.IsMachine() || s.Kind == model.Storage
	}
	return false
}

func (s *Subject) waitingTooLong() bool {
	return s.Overdue && slices.Contains([]string{"waiting", "maintenance", "allocating"}, s.Status)
}

// firstAccepted matches the first of a subject's lines that the rule accepts.
// A rule with no pattern goes by the status, and so looks only at the status's own message, which comes first.
func (r *rule) firstAccepted(lines []prefilter.Text) (Match, bool) {
	if len(r.match) == 0 {
		lines = lines[:1]
	}
	for _, line := range lines {
		if found, ok := r.accepts(line); ok {
			return r.matchOf(line, found), true
		}
	}
	return Match{}, false
}

// accepts returns the pattern by which the rule matches a text; it is nil for a rule that has none.
func (r *rule) accepts(t prefilter.Text) (*prefilter.Pattern, bool) {
	found := firstMatch(r.match, t)
	if found == nil && len(r.match) > 0 {
		return nil, false
	}
	return found, r.allows(t)
}

// mayAllow rules most texts out without running a regular expression.
func (r *rule) mayAllow(t prefilter.Text) bool {
	mayMatch := func(p *prefilter.Pattern) bool { return p.MayMatch(t) }
	return len(r.also) == 0 || slices.ContainsFunc(r.also, mayMatch)
}

func (r *rule) allows(t prefilter.Text) bool {
	return (len(r.also) == 0 || firstMatch(r.also, t) != nil) && firstMatch(r.unless, t) == nil
}

func (r *rule) matchOf(t prefilter.Text, by *prefilter.Pattern) Match {
	return Match{Signature: r.signature, Line: t.Raw, rule: r, pattern: by}
}
