package logscan

import (
	"cmp"
	"fmt"
	"slices"

	"jtop/internal/diagnose/catalog"
	"jtop/internal/diagnose/logscan/hookrun"
	"jtop/model"
)

// group is the traces of one problem. The first is the one that explains it best.
type group struct {
	key    string
	traces []*trace
	// consequences are the traces of other groups that are folded into it.
	consequences []*trace
}

// maxGroups is the number of problems past which those of one signature are no longer told apart.
const maxGroups = 200

// groupKey is a signature's own key, as for a status. With none, a log's lines of one signature are one problem,
// however they are worded, but for those of failed hooks.
func groupKey(m catalog.Match, app string) string {
	key := m.GroupKey(app)
	if key == app+" "+model.Mask(m.Line) {
		return ""
	}
	return key
}

// groupKey tells a trace's problem from the others of its signature.
func (t *trace) groupKey() string {
	switch {
	case t.isStray():
		return t.reasonKey
	case t.match.Signature.ID == unknownError:
		return model.Mask(t.first.Text)
	}
	return groupKey(t.match, t.app())
}

func groupTraces(traces []*trace) []*group {
	slices.SortStableFunc(traces, func(a, b *trace) int {
		return cmp.Or(
			cmp.Compare(b.confidence, a.confidence),
			cmp.Compare(b.match.Precedence(), a.match.Precedence()),
			compareQuotes(a.first, b.first),
		)
	})
	return groupBy(traces, func(t *trace) groupID { return groupID{t.match.Signature.ID, t.groupKey(), t.reasonKey} })
}

// groupPassed makes one group of the failures with one cause, whatever their units and hooks. The latest comes first.
func groupPassed(traces []*trace, c *catalog.Catalog) []*group {
	slices.SortStableFunc(traces, func(a, b *trace) int {
		return cmp.Or(a.firstTime.Compare(b.firstTime), compareQuotes(a.first, b.first))
	})
	causes := map[*hookrun.Reason]string{}
	groups := groupBy(traces, func(t *trace) groupID {
		if t.reason == nil {
			return groupID{signature: t.match.Signature.ID, key: t.groupKey()}
		}
		if causes[t.reason] == "" {
			causes[t.reason] = causeKey(t.reason, c)
		}
		if t.isStray() {
			return groupID{signature: charmException, key: causes[t.reason]}
		}
		return groupID{key: causes[t.reason]}
	})
	slices.SortStableFunc(groups, func(a, b *group) int { return b.lastTime().Compare(a.lastTime()) })
	return groups
}

// causeKey is a known cause with what it names, and for any other the exception's words.
// A host that has no route and then refuses is one cause.
func causeKey(reason *hookrun.Reason, c *catalog.Catalog) string {
	x := reason.Exception("")
	m := causeOf(c, catalog.Facts{}, x).Match
	if !isSpecific(m) {
		return reason.Key() + model.Mask(CommandError(x))
	}
	if address := reason.Address(); address != "" {
		return address
	}
	return fmt.Sprint(m.Signature.ID, m.Values()) // a map prints in order of key
}

// groupID keeps traces apart. Its split does not go into a problem's id.
type groupID struct{ signature, key, split string }

func groupBy(traces []*trace, idOf func(*trace) groupID) (groups []*group) {
	byID := map[groupID]*group{}
	for _, t := range traces {
		own := idOf(t)
		if byID[own] == nil && len(groups) >= maxGroups {
			own = groupID{signature: own.signature}
		}
		if byID[own] == nil {
			byID[own] = &group{key: own.key}
			groups = append(groups, byID[own])
		}
		byID[own].traces = append(byID[own].traces, t)
	}
	return groups
}

func compareQuotes(a, b Quote) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
}
