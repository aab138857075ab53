package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"jtop/internal/diagnose"
	"jtop/internal/report"
	"jtop/model"
)

// mostNews bounds the lines for one update, which can be the whole of a large model.
const mostNews = 20

// news words what has changed in a model: by problem, worst first, and then by state for what is in no problem.
type news struct {
	engine *diagnose.Engine
	// states are those of the entities that are not OK, as last told.
	states map[model.Key]string
	// problems are those that have been told of, and problemOf has the one that each entity was last seen in.
	problems  map[*diagnose.Problem]toldProblem
	problemOf map[model.Key]*diagnose.Problem
}

// toldProblem is a problem as it was last told of.
type toldProblem struct {
	name, gist string
	size       int
}

func newNews(engine *diagnose.Engine) *news {
	return &news{
		engine: engine, states: map[model.Key]string{},
		problems: map[*diagnose.Problem]toldProblem{}, problemOf: map[model.Key]*diagnose.Problem{},
	}
}

// lines returns what is worth saying of the entities that changed.
func (n *news) lines(changed []model.Key) []string {
	lasting, ended := n.touchedProblems(changed)
	var lines []string
	for _, p := range lasting {
		if n.isNews(p) {
			lines = append(lines, n.tell(p, len(lines) < mostNews))
		}
	}
	lines = slices.Concat(lines, ended, n.stateLines(changed))
	if len(lines) > mostNews {
		lines = append(lines[:mostNews], fmt.Sprintf("and %d more changes", len(lines)-mostNews))
	}
	return lines
}

// touchedProblems returns those that the entities are in, worst first, and a line for each that has ended.
func (n *news) touchedProblems(changed []model.Key) (lasting []*diagnose.Problem, ended []string) {
	touched := map[*diagnose.Problem]bool{}
	for _, key := range changed {
		was, is := n.problemOf[key], n.engine.Verdict(key).Problem
		if told, known := n.problems[was]; known && was.Len() == 0 {
			ended = append(ended, "no longer seen: "+told.name)
			delete(n.problems, was)
		}
		delete(n.problemOf, key)
		if is != nil {
			n.problemOf[key], touched[is] = is, true
		}
	}
	worstFirst := func(a, b *diagnose.Problem) int { return a.Rank().Compare(b.Rank()) }
	return slices.SortedFunc(maps.Keys(touched), worstFirst), ended
}

// isNews is true of a new problem, of one that says something new, and of one that has doubled in size.
func (n *news) isNews(p *diagnose.Problem) bool {
	told, known := n.problems[p]
	return !known || told.gist != n.gistOf(p) || p.Len() >= 2*told.size
}

func (n *news) gistOf(p *diagnose.Problem) string {
	if p.Signature() == "hook-loop" {
		return p.Severity().String() // its message changes with every hook
	}
	return p.Severity().String() + " " + model.Mask(n.messageOf(p))
}

func (n *news) messageOf(p *diagnose.Problem) string {
	first := p.First()
	if p.Signature() == "hook-loop" || p.Signature() == "relation-down" {
		return n.engine.Note(first)
	}
	return cmp.Or(diagnose.HookFailure(n.engine.Snapshot().Get(first)), n.engine.State(first).Message)
}

// tell notes that a problem has been told of. Its title costs too much to work out for a line that is only counted.
func (n *news) tell(p *diagnose.Problem, shown bool) string {
	name := "[" + p.Signature() + "]"
	if shown {
		name = n.engine.ProblemAdvice(p).Title + " " + name
	}
	extent := n.engine.Extent(p)
	n.problems[p] = toldProblem{report.Join(name, extent), n.gistOf(p), p.Len()}
	return p.Severity().String() + ": " + report.Join(name, extent, n.messageOf(p))
}

// stateLines has one line for all the entities of a kind that have come to one state.
func (n *news) stateLines(changed []model.Key) []string {
	type group struct {
		kind  model.Kind
		state string
		ids   []string
	}
	var groups []*group
	byState := map[string]*group{}
	for _, key := range changed {
		state, isNews := n.remember(key)
		if !isNews {
			continue
		}
		alike := string(key.Kind) + " " + model.Mask(state)
		if byState[alike] == nil {
			byState[alike] = &group{kind: key.Kind, state: state}
			groups = append(groups, byState[alike])
		}
		byState[alike].ids = append(byState[alike].ids, key.ID)
	}
	lines := make([]string, len(groups))
	for i, g := range groups {
		subject := report.Label(g.kind, g.ids[0])
		if len(g.ids) > 1 {
			subject = report.Several(g.kind, g.ids)
		}
		lines[i] = subject + ": " + g.state
	}
	return lines
}

// remember records an entity's state, and reports whether that is news. A change of numbers alone is not, and a
// problem speaks for the entities that are in it.
func (n *news) remember(key model.Key) (state string, isNews bool) {
	if key.Kind == model.Application {
		return "", false
	}
	if n.problemOf[key] != nil {
		n.states[key] = ""
		return "", false
	}
	state = "removed"
	if n.engine.Snapshot().Get(key) != nil {
		words := n.engine.State(key)
		state = strings.TrimSuffix(words.Word+": "+words.Message, ": ")
	}
	was, told := n.states[key]
	if n.engine.Verdict(key).Health == diagnose.OK {
		delete(n.states, key)
		return state, told && was != model.Mask(state)
	}
	n.states[key] = model.Mask(state)
	return state, was != n.states[key]
}
