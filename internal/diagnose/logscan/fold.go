package logscan

import (
	"cmp"
	"slices"
	"strings"

	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

// group is the traces of one problem. The first is the one that explains it best.
type group struct {
	traces []*trace
	// consequences are the traces of other signatures that are folded into it.
	consequences []*trace
}

// findings falls back on weaker evidence, step by step, while it has found nothing.
func (s *scanner) findings() []Finding {
	s.recordUnits()
	shown := s.shownTraces()
	if len(shown) == 0 && !s.recovered {
		s.recordUnwrapped()
		shown = s.shownTraces()
	}
	if len(shown) == 0 && !s.isLog && !s.recovered {
		s.recordQuotes()
		shown = s.shownTraces()
	}
	if len(shown) == 0 && (!s.isLog || s.failed) {
		shown = slices.DeleteFunc(s.traces.all(), func(t *trace) bool { return t.confidence != fromProse })
	}
	var findings []Finding
	for _, g := range fold(groupTraces(shown)) {
		findings = append(findings, s.finding(g))
	}
	return findings
}

// shownTraces leaves out those that the rest of the log has overtaken.
func (s *scanner) shownTraces() []*trace {
	all := s.traces.all()
	var confirmedSignatures []*catalog.Signature
	for _, t := range all {
		if t.confidence == confirmed && !slices.Contains(confirmedSignatures, t.match.Signature) {
			confirmedSignatures = append(confirmedSignatures, t.match.Signature)
		}
	}
	return slices.DeleteFunc(all, func(t *trace) bool { return !s.isShown(t, confirmedSignatures) })
}

func (s *scanner) isShown(t *trace, confirmedSignatures []*catalog.Signature) bool {
	switch t.confidence {
	case ignored, fromProse:
		return false
	case confirmed:
		return true
	}
	explains := func(cause *catalog.Signature) bool {
		return cause == t.match.Signature || t.match.Signature.Follows(cause)
	}
	if slices.ContainsFunc(confirmedSignatures, explains) {
		return true
	}
	// An error after a line of progress shows that things did not stop at it.
	failedOtherwise := len(confirmedSignatures) > 0 || s.lastError > t.lastOutput
	if t.level < warning && failedOtherwise {
		return false
	}
	endsThere := s.outputLines-t.lastOutput <= endsWithin
	keepsWaiting := t.confidence == waiting && t.count >= repeats
	return endsThere || keepsWaiting
}

// maxHookGroups is the number of problems past which failed hooks are no longer told apart by application.
const maxHookGroups = 100

func groupTraces(traces []*trace) (groups []*group) {
	slices.SortFunc(traces, func(a, b *trace) int {
		return cmp.Or(
			cmp.Compare(b.confidence, a.confidence),
			cmp.Compare(b.match.Precedence(), a.match.Precedence()),
			cmp.Compare(a.first.number, b.first.number),
		)
	})
	byKey := map[string]*group{}
	for _, t := range traces {
		key := t.match.Signature.ID
		if hook := t.values["hook"]; hook != "" {
			if own := key + " " + t.app() + " " + hook; byKey[own] != nil || len(groups) < maxHookGroups {
				key = own
			}
		}
		if byKey[key] == nil {
			byKey[key] = &group{}
			groups = append(groups, byKey[key])
		}
		byKey[key].traces = append(byKey[key].traces, t)
	}
	return groups
}

// app is empty unless the trace is about a unit.
func (t *trace) app() string {
	if entityKey(t.entity).Kind != model.Unit {
		return ""
	}
	app, _, _ := strings.Cut(t.entity, "/")
	return app
}

// fold moves each group that merely follows from another into it.
func fold(groups []*group) []*group {
	for i := len(groups) - 1; i >= 0; i-- {
		g := groups[i]
		if cause := slices.IndexFunc(groups, g.follows); cause >= 0 {
			groups[cause].consequences = slices.Concat(groups[cause].consequences, g.traces, g.consequences)
			groups = slices.Delete(groups, i, i+1)
		}
	}
	// What ended a command comes before what it only warned of.
	slices.SortStableFunc(groups, func(a, b *group) int { return cmp.Compare(b.weight(), a.weight()) })
	return groups
}

func (g *group) weight() (weight level) {
	for _, t := range slices.Concat(g.traces, g.consequences) {
		switch {
		case t.confidence != confirmed:
		case t.level == warning:
			weight = max(weight, warning)
		default:
			weight = failure
		}
	}
	return weight
}

func (g *group) follows(cause *group) bool {
	own, other := g.traces[0], cause.traces[0]
	bothOfUnits := own.app() != "" && other.app() != ""
	if g == cause || bothOfUnits && !g.sharesApp(cause) {
		return false
	}
	switch {
	case own.match.Signature.Follows(other.match.Signature):
		return true
	case other.match.Signature.Follows(own.match.Signature):
		return false
	case own.values["hook"] != "":
		// A line that leaves out the unit or the relation adds nothing to one that names them.
		namesNoMore := own.app() == "" || other.app() != ""
		return namesNoMore && isSameOrKindOf(own.values["hook"], other.values["hook"])
	case own.match.Signature == other.match.Signature:
		return true
	case other.values["hook"] != "" && g.all(func(t *trace) bool { return t.fromCharm }):
		return true
	}
	return g.all(func(t *trace) bool { return t.cleanUp }) && other.first.number < own.first.number
}

func (g *group) all(holds func(*trace) bool) bool {
	return !slices.ContainsFunc(g.traces, func(t *trace) bool { return !holds(t) })
}

func (g *group) sharesApp(other *group) bool {
	return slices.ContainsFunc(g.traces, func(t *trace) bool { return t.app() == other.traces[0].app() }) ||
		slices.ContainsFunc(other.traces, func(t *trace) bool { return t.app() == g.traces[0].app() })
}
