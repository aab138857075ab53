package catalog

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"jtop/model"
)

// Advice is a signature's wording, filled in for one problem.
type Advice struct {
	Title string
	// Summary is one line, for under a row.
	Summary         string
	Why, Check, Fix string
	Retry           Retry
	Commands        []Command
	// Matches are what it rests on: a signature's, and then its cause's.
	Matches []Match
}

// Command is a line to paste into a POSIX shell.
type Command struct {
	Line string
	// Destroys says what the command destroys, if anything. Such a command is never the first.
	Destroys string
}

// SummaryCells is the width of a signature's summary at most.
const SummaryCells = 70

const (
	valueCells = 160
	keyNone    = "none"
)

// wording is what a signature says, and what one of its rules may say instead.
type wording struct {
	title, key               template
	summary, why, check, fix passage
	retry                    Retry
	commands                 []command
}

// passage is prose whose parts may each have conditions.
type passage []part

type part struct {
	says template
	conditions
}

// in joins the parts that hold in a situation.
func (p passage) in(s situation) template {
	var parts []string
	for _, part := range p {
		if part.holdIn(s) {
			parts = append(parts, string(part.says))
		}
	}
	return template(strings.Join(parts, " "))
}

type command struct {
	run, destroys template
	conditions
}

// Advice words the match for a scope. A command that needs an unknown value is dropped for an entity, and has a
// <placeholder> for a log.
func (m Match) Advice(scope Scope) Advice {
	w, values := m.wording(), m.Values()
	scope.addTo(values)
	short := shortened(values)
	here := m.situationIn(scope)
	say := func(p passage) string { return p.in(here).prose(short) }
	advice := Advice{
		Title: w.title.prose(short), Summary: say(w.summary),
		Why: say(w.why), Check: say(w.check), Fix: say(w.fix), Retry: w.retry,
		Matches: []Match{m},
	}
	if ansi.StringWidth(advice.Summary) > SummaryCells {
		advice.Summary = ansi.Truncate(w.summary.in(here).prose(nil), SummaryCells, "…")
	}
	for _, c := range w.commands {
		line, complete := c.run.command(values, scope.Cluster)
		showable := complete || !m.ofEntity
		destroysFirst := c.destroys != "" && len(advice.Commands) == 0
		if c.holdIn(here) && showable && !destroysFirst {
			advice.Commands = append(advice.Commands, Command{line, c.destroys.prose(short)})
		}
	}
	return advice
}

func (m Match) situationIn(scope Scope) situation {
	facts := Facts{ModelType: scope.ModelType, JujuVersion: scope.JujuVersion, Names: m.subject().Facts.Names}
	return situation{Facts: facts, kind: scope.Kind, machine: scope.Machine, live: m.ofEntity}
}

// shortened makes values fit to stand in a sentence.
func shortened(values map[string]string) map[string]string {
	short := make(map[string]string, len(values))
	for name, value := range values {
		short[name] = ansi.Truncate(model.Clean(value), valueCells, "…")
	}
	return short
}
