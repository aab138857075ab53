package logscan

import (
	"cmp"
	"slices"
	"strings"

	"jtop/internal/diagnose/logscan/logline"
)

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
	// An error of no known unit may be the reason for a hook that gives none.
	if len(groups) > 1 && groups[0].isUnexplainedHook() && groups[1].isNobodysError() {
		groups[0], groups[1] = groups[1], groups[0]
	}
	return groups
}

func (g *group) isUnexplainedHook() bool {
	return g.traces[0].hook() != "" && g.explaining() == nil && g.failureInHook() == nil
}

func (g *group) isNobodysError() bool {
	best := g.traces[0]
	return best.entity == "" && best.hook() == "" && isSpecific(best.match) && g.weight() == logline.Error
}

func (g *group) weight() (weight logline.Level) {
	for _, t := range slices.Concat(g.traces, g.consequences) {
		switch {
		case t.confidence != confirmed:
		case t.level == logline.Warning || t.caught && !isSpecific(t.match):
			weight = max(weight, logline.Warning)
		default:
			weight = logline.Error
		}
	}
	return weight
}

func (g *group) follows(cause *group) bool {
	own, other := g.traces[0], cause.traces[0]
	bothOfUnits := own.app() != "" && other.app() != ""
	switch {
	case g == cause, bothOfUnits && !g.sharesApp(cause):
		return false
	case own.hook() != "": // it needs its own retry
		return own.isPartOfHook(other)
	case own.isStray():
		return other.hook() != "" && own.mayExplain(other)
	case (other.hook() != "" || other.isStray()) && g.all(func(t *trace) bool { return t.inHook }):
		return true
	case own.match.Signature.Follows(other.match.Signature):
		return true
	case other.match.Signature.Follows(own.match.Signature):
		return false
	case own.match.Signature == other.match.Signature:
		return other.isStray() || g.isVague()
	}
	return g.all(func(t *trace) bool { return t.cleanUp }) && compareQuotes(other.first, own.first) < 0
}

// isPartOfHook is true of a failure that leaves out the unit, the relation or the reason, beside one that has them.
func (t *trace) isPartOfHook(other *trace) bool {
	namesNoMore := t.app() == "" || other.app() != ""
	saysNoMore := t.reasonKey == "" || t.reasonKey == other.reasonKey
	return other.hook() != "" && namesNoMore && saysNoMore && isSameOrKindOf(t.hook(), other.hook())
}

// mayExplain reports whether a stray traceback belongs with a failed hook. One that differs may be an action's.
func (t *trace) mayExplain(failed *trace) bool {
	if t.reason.Hook != "" && !isSameOrKindOf(failed.hook(), t.reason.Hook) {
		return false
	}
	return t.caught || !failed.reason.IsTyped() || t.reasonKey == failed.reasonKey
}

// isVague is true of a group whose lines lack what its key is made of.
func (g *group) isVague() bool { return g.key == "" || strings.Contains(g.key, "<") }

func (g *group) all(holds func(*trace) bool) bool {
	return !slices.ContainsFunc(g.traces, func(t *trace) bool { return !holds(t) })
}

func (g *group) sharesApp(other *group) bool {
	return slices.ContainsFunc(g.traces, func(t *trace) bool { return t.app() == other.traces[0].app() }) ||
		slices.ContainsFunc(other.traces, func(t *trace) bool { return t.app() == g.traces[0].app() })
}
