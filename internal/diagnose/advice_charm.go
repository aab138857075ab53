package diagnose

import (
	"strings"

	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

const (
	// mostNamed bounds the endpoints, the options and the actions that advice speaks of.
	mostNamed        = 5
	descriptionCells = 200
)

// addCharmFacts names the endpoints, options and actions that a charm's message is about.
func (d *draft) addCharmFacts() {
	if !isCharmsMessage(d.root) {
		return
	}
	app := applicationNamed(d.engine.snap, d.root.entity.App)
	named := aboutMessage(d.engine.snap, app, d.root.finding.match.Line, d.problem.Signature())
	d.addEndpoints(app, named.endpoints)
	d.addOptions(named.options[:min(len(named.options), mostNamed)], named.optionIsLikely)
	actions := named.actions[:min(len(named.actions), mostNamed)]
	if len(actions) == 0 {
		actions = d.capturedAction(app)
	}
	if len(actions) == 0 {
		actions = d.actionForStep(app)
	}
	d.addActions(app, actions)
}

// isCharmsMessage is false where a finding rests on what Juju, Kubernetes or jtop said.
func isCharmsMessage(n *node) bool {
	e, line := n.entity, n.finding.match.Line
	if e.Kind != model.Unit && e.Kind != model.Application {
		return false
	}
	byJuju := e.Agent.Value == "allocating" || n.finding.health == Failed
	isStatus := strings.HasSuffix(e.Workload.Message, line) || strings.HasSuffix(e.Timer.Held.Message, line)
	return !byJuju && isStatus
}

func (d *draft) addOptions(options []model.CharmOption, onlyLikely bool) {
	var names []string
	var commands []catalog.Command
	for _, o := range options {
		names = append(names, o.Name)
		d.remedies.Options = append(d.remedies.Options, o.Name)
		d.Why += " " + withDescription("The option "+o.Name+optionState(o), o.Description)
		values := map[string]string{"option": o.Name}
		if o.Source != "unset" {
			commands = append(commands, d.command("juju config {-m} {app} {option}", values)...)
		}
		commands = append(commands, d.command("juju config {-m} {app} {option}=<value>", values)...)
	}
	if len(options) == 0 || d.problem.Signature() != blockedConfig {
		d.addCommands(commands)
		return
	}
	summary := "Look at the option " + listOf(names, "or") + "."
	switch {
	case onlyLikely:
		summary = "It likely means the option " + names[0] + "."
	case len(options) == 1 && options[0].Source == "unset":
		summary = "The option " + names[0] + " is not set."
	}
	d.Summary = excerpt(summary, catalog.SummaryCells)
	d.runFirst(commands)
}

func optionState(o model.CharmOption) string {
	switch o.Source {
	case "user":
		return " is set"
	case "default":
		return " has its default value"
	case "unset":
		return " is not set"
	}
	return ""
}

func withDescription(text, description string) string {
	if description == "" {
		return text + "."
	}
	return text + ": " + withFullStop(excerpt(description, descriptionCells))
}
