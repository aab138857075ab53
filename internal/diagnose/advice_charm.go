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
	app := d.engine.snap.Get(appKey(d.root.entity.App))
	if app == nil || !isCharmsMessage(d.root) {
		return
	}
	named := aboutMessage(d.engine.snap, app, d.root.finding.match.Line, d.problem.Signature())
	d.addEndpoints(app, named.endpoints)
	d.addOptions(named.options[:min(len(named.options), mostNamed)])
	d.addActions(named.actions[:min(len(named.actions), mostNamed)])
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

func (d *draft) addOptions(options []model.CharmOption) {
	var names []string
	var commands []catalog.Command
	for _, o := range options {
		names = append(names, o.Name)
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
	d.Summary = excerpt("Look at the option "+listOf(names, "or")+".", catalog.SummaryCells)
	if len(options) == 1 && options[0].Source == "unset" {
		d.Summary = excerpt("The option "+names[0]+" is not set.", catalog.SummaryCells)
	}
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

func (d *draft) addActions(actions []model.CharmAction) {
	run := "juju run {-m} {target} {action}"
	if d.scope.IsJuju2() {
		run = "juju run-action {-m} {target} {action} --wait"
	}
	target := d.scope.Unit
	if target == "" || strings.Contains(strings.ToLower(d.root.finding.match.Line), "leader") {
		target = d.scope.App + "/leader"
	}
	var commands []catalog.Command
	for _, a := range actions {
		d.Why += " " + withDescription("The charm has the action "+a.Name, a.Description)
		// An action can do anything, and may need parameters, so the command that only looks comes first.
		values := map[string]string{"action": a.Name, "target": target}
		commands = append(commands, d.command("juju show-action {-m} {app} {action}", values)...)
		commands = append(commands, d.command(run, values)...)
	}
	if len(actions) > 0 && d.problem.Signature() == needsAction {
		d.Commands = nil // the signature could only guess at the action's name
	}
	d.addCommands(commands)
}

func withDescription(text, description string) string {
	if description == "" {
		return text + "."
	}
	return text + ": " + strings.TrimSuffix(excerpt(description, descriptionCells), ".") + "."
}
