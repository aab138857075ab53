package logscan

import (
	"slices"
	"strings"

	"jtop/internal/diagnose/catalog"
	"jtop/internal/diagnose/logscan/hookrun"
	"jtop/internal/diagnose/logscan/logline"
)

const maxTraces = 4096

type traceOwner struct {
	signature *catalog.Signature
	entity    string
}

// traces holds those of one log.
type traces struct {
	// all is in the order of their first lines.
	all     []*trace
	byOwner map[traceOwner][]*trace
	// byParty lists each trace under its entity, and under the agent that logged it. bySignature lists it once.
	byParty     map[string][]*trace
	bySignature map[*catalog.Signature][]*trace
	// unkept is set if a trace has been added since keepAll.
	unkept bool
}

func newTraces() *traces {
	return &traces{
		byOwner: map[traceOwner][]*trace{}, byParty: map[string][]*trace{},
		bySignature: map[*catalog.Signature][]*trace{},
	}
}

// find returns the trace for a line. With too many, it stops keeping entities and values apart.
func (ts *traces) find(r *reading, entity, agent string) *trace {
	const maxPerOwner = 32
	isFull := len(ts.all) >= maxTraces
	owner := traceOwner{r.Match.Signature, entity}
	if isFull && ts.byOwner[owner] == nil {
		owner.entity = ""
	}
	known := ts.byOwner[owner]
	for _, t := range known {
		if t.key == r.key && t.hook() == r.values["hook"] && t.values["image"] == r.values["image"] {
			return t
		}
	}
	if len(known) >= maxPerOwner || isFull && len(known) > 0 {
		return known[0]
	}
	owner.entity = strings.Clone(owner.entity)
	t := &trace{match: r.Match, values: r.values, entity: owner.entity, key: r.key}
	ts.all, ts.unkept = append(ts.all, t), true
	ts.byOwner[owner] = append(known, t)
	ts.bySignature[owner.signature] = append(ts.bySignature[owner.signature], t)
	for _, party := range slices.Compact([]string{owner.entity, agent}) {
		ts.byParty[party] = append(ts.byParty[party], t)
	}
	return t
}

// awaitsRecovery reports whether an error of an agent's still stands.
func (ts *traces) awaitsRecovery(agent string) bool {
	return slices.ContainsFunc(ts.byParty[agent], func(t *trace) bool { return t.state == standing && !t.inHook })
}

// recover ends the traces that a later success has undone. party is who or what that line is of, if it says.
// A success never clears the failure of another unit.
func (ts *traces) recover(recovery catalog.Recovery, party string) {
	for _, t := range ts.bySignature[recovery.Of] {
		isOwn := party == t.entity || party == t.agent || t.entity == "" && t.agent == ""
		mayBeOwn := party == "" && !logline.IsUnit(t.entity)
		if (isOwn || mayBeOwn) && t.holds(recovery.Values) {
			t.end()
		}
	}
}

func (t *trace) holds(values map[string]string) bool {
	for name, value := range values {
		if !isSameOrKindOf(t.values[name], value) {
			return false
		}
	}
	return true
}

// isSameOrKindOf allows for a line that gives no value, or only a hook's kind:
// "relation-changed" for "db-relation-changed".
func isSameOrKindOf(vague, exact string) bool { return vague == "" || hookrun.SameHook(exact, vague) }

// hookPassed ends what a unit has logged, and what others have said of its hooks.
func (ts *traces) hookPassed(unit string, line int) {
	for _, t := range ts.byParty[unit] {
		switch {
		case t.state != standing:
			t.hooks = 0
		case t.passing && t.agent == unit || t.hook() != "" && t.entity == unit:
			t.end()
			if t.inHook && line <= excerptLines {
				t.hooks++
			}
		}
	}
}

func (ts *traces) machineStarted(id string) {
	for _, t := range ts.byParty[id] {
		if id != "" && t.entity == id {
			t.end()
		}
	}
}

func (ts *traces) keepAll() {
	if ts.unkept {
		for _, t := range ts.all {
			t.kept = t.confidence == confirmed && t.state == standing
		}
	}
	ts.unkept = false
}

func (ts *traces) dropUnkept() {
	for _, t := range ts.all {
		if !t.kept {
			t.state = dropped
		}
	}
}

func (ts *traces) inState(state traceState) []*trace { return inState(ts.all, state) }

func inState(traces []*trace, state traceState) []*trace {
	return slices.DeleteFunc(slices.Clone(traces), func(t *trace) bool { return t.state != state })
}
