package catalog

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"jtop/model"
)

// Scope says where a problem is, by its first entity. Any field may be empty.
type Scope struct {
	// Model is given to "juju -m"; without it the flag is left out.
	Model, Namespace, KubeContext, JujuVersion, ModelType string
	Kind                                                  model.Kind
	ID, App, Unit, Machine, Host, Pod, Service, Claim     string
	// Remote is the other side of a relation whose hook has failed.
	Remote string
}

// Advice is a signature's wording, filled in for one problem.
type Advice struct {
	Title string
	// Summary is one line, for under a row.
	Summary         string
	Why, Check, Fix string
	Retry           Retry
	Commands        []Command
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
	title, summary, why, check, fix, key template
	retry                                Retry
	commands                             []command
}

type command struct {
	run, destroys template
	when          []string
}

// Advice words the match for a scope. A command that needs an unknown value is dropped for an entity, and has a
// <placeholder> for a log.
func (m Match) Advice(scope Scope) Advice {
	w, values := m.wording(), m.Values()
	scope.addTo(values)
	short := shortened(values)
	advice := Advice{
		Title: w.title.prose(short), Summary: w.summary.prose(short),
		Why: w.why.prose(short), Check: w.check.prose(short), Fix: w.fix.prose(short), Retry: w.retry,
	}
	if ansi.StringWidth(advice.Summary) > SummaryCells {
		advice.Summary = ansi.Truncate(w.summary.prose(nil), SummaryCells, "…")
	}
	for _, c := range w.commands {
		line, complete := c.run.command(values)
		suits := !slices.ContainsFunc(c.when, func(condition string) bool { return !m.holds(condition, scope) })
		showable := complete || !m.ofEntity
		destroysFirst := c.destroys != "" && len(advice.Commands) == 0
		if suits && showable && !destroysFirst {
			advice.Commands = append(advice.Commands, Command{line, c.destroys.prose(short)})
		}
	}
	return advice
}

// Command fills in a command as a signature would write it, such as "juju config {-m} {app} {option}", from the scope
// and further values. It returns false if a value is unknown, or unfit for a command.
func (s Scope) Command(run string, further map[string]string) (Command, bool) {
	values := map[string]string{}
	s.addTo(values)
	maps.Copy(values, further)
	line, complete := template(run).command(values)
	return Command{Line: line}, complete
}

// IsJuju2 reports whether commands must be spelt for Juju 2.
func (s Scope) IsJuju2() bool { return strings.HasPrefix(s.JujuVersion, "2.") }

// conditions lists what a command's "when" may hold.
func conditions() []string {
	return []string{"iaas", "caas", "juju2", "juju3", "machine", "container", "log", "live"}
}

// holds reports whether one of the conditions is true.
// A model of unknown type is both "iaas" and "caas", and an unknown version is "juju3".
func (m Match) holds(condition string, scope Scope) bool {
	onMachines := scope.ModelType == "iaas" || scope.Kind.IsMachine() || scope.Machine != ""
	onKubernetes := scope.ModelType == "caas" || scope.Kind.InCluster()
	inContainer := scope.Kind == model.Container || strings.Contains(scope.Machine, "/")
	switch condition {
	case "iaas":
		return !onKubernetes
	case "caas":
		return onKubernetes || !onMachines
	case "juju2":
		return scope.IsJuju2()
	case "juju3":
		return !scope.IsJuju2()
	case "machine":
		return !onKubernetes && !inContainer
	case "container":
		return inContainer
	case "log":
		return !m.ofEntity
	case "live":
		return m.ofEntity
	}
	return false
}

// addTo puts the scope's names among the values, in place of any that were captured from a message.
func (s Scope) addTo(values map[string]string) {
	idIf := func(kind model.Kind) string {
		if s.Kind != kind {
			return ""
		}
		return s.ID
	}
	nameOf := func(kind model.Kind, id string) string { return strings.TrimPrefix(id, string(kind)+"/") }
	for name, value := range map[string]string{
		"model": s.Model, "namespace": s.Namespace, "context": s.KubeContext, "version": s.JujuVersion,
		"id": s.ID, "host": s.Host, "storage": idIf(model.Storage), "saas": idIf(model.SAAS),
		"remote":  s.Remote,
		"app":     cmp.Or(s.App, idIf(model.Application)),
		"unit":    cmp.Or(s.Unit, idIf(model.Unit)),
		"machine": cmp.Or(s.Machine, idIf(model.Machine), idIf(model.Container)),
		"pod":     nameOf(model.Pod, cmp.Or(s.Pod, idIf(model.Pod))),
		"service": nameOf(model.Service, cmp.Or(s.Service, idIf(model.Service))),
		"claim":   nameOf(model.PVC, cmp.Or(s.Claim, idIf(model.PVC))),
	} {
		values[name] = cmp.Or(value, values[name])
	}
	if app, _, isUnit := strings.Cut(values["unit"], "/"); isUnit {
		values["app"] = cmp.Or(values["app"], app)
	}
	values["host"] = cmp.Or(values["host"], model.MachineKey(values["machine"]).Host().ID)
}

// shortened makes values fit to stand in a sentence.
func shortened(values map[string]string) map[string]string {
	short := make(map[string]string, len(values))
	for name, value := range values {
		short[name] = ansi.Truncate(model.Clean(value), valueCells, "…")
	}
	return short
}
