package logscan

import (
	"cmp"
	"slices"
	"strings"

	"jtop/model"
)

// group is the traces of one problem. The first is the one that explains it best.
type group struct {
	traces []*trace
	// consequences are the traces of other signatures that are folded into it.
	consequences []*trace
}

func (s *scanner) findings() []Finding {
	s.recordUnits()
	shown := s.shownTraces()
	if len(shown) == 0 && !s.recovered {
		s.recordUnwrapped()
		shown = s.shownTraces()
	}
	if len(shown) == 0 && !s.marked && !s.recovered {
		s.recordQuotes()
		shown = s.shownTraces()
	}
	if len(shown) == 0 && (!s.marked || s.failed) {
		shown = slices.DeleteFunc(s.traces.all(), func(t *trace) bool { return t.standing != hearsay })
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
	var firmSignatures []*trace
	for _, t := range all {
		if t.standing == firm {
			if !slices.ContainsFunc(firmSignatures, func(f *trace) bool { return f.match.Signature == t.match.Signature }) {
				firmSignatures = append(firmSignatures, t)
			}
		}
	}
	return slices.DeleteFunc(all, func(t *trace) bool {
		explained := slices.ContainsFunc(firmSignatures, func(f *trace) bool {
			return f.match.Signature == t.match.Signature || t.match.Signature.Follows(f.match.Signature)
		})
		// An error after a line of progress shows that things did not stop at it.
		overtaken := t.level < warning && (len(firmSignatures) > 0 || s.lastError > t.lastOutput)
		endsThere := s.output-t.lastOutput <= endsWithin
		switch t.standing {
		case noise, hearsay:
			return true
		case passing:
			return !explained && (overtaken || !endsThere)
		case waiting:
			return !explained && (overtaken || !endsThere && t.count < repeats)
		}
		return false
	})
}

// maxHookGroups is the number of problems past which failed hooks are no longer told apart by application.
const maxHookGroups = 100

func groupTraces(traces []*trace) (groups []*group) {
	slices.SortFunc(traces, func(a, b *trace) int {
		return cmp.Or(
			cmp.Compare(b.standing, a.standing),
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
		case t.standing != firm:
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
	if g == cause || own.app() != "" && other.app() != "" && !g.sharesApp(cause) {
		return false
	}
	switch {
	case own.match.Signature.Follows(other.match.Signature):
		return true
	case other.match.Signature.Follows(own.match.Signature):
		return false
	case own.values["hook"] != "":
		// A line that leaves out the unit or the relation adds nothing to one that names them.
		return isSameOrKindOf(own.values["hook"], other.values["hook"]) && (own.app() == "" || other.app() != "")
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
	f.Scope = s.place.scope(keys)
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
			chosen, texts = append(chosen, l), append(texts, excerpt(l.text))
		}
	}
	return texts
}
