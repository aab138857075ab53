package diagnose

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

var (
	// unitActions change the unit that they run on. Most others are refused by any unit but the leader.
	unitActions = []string{"resume", "pause", "restart", "restart-services", "run-deferred-hooks"}
	// drasticWords in an action's name say that it overrides a check, or discards something.
	drasticWords = strings.Fields(
		"force recreate rebuild reinit reinitialize reset restore zap wipe erase format purge destroy delete remove drop")

	onNumberedUnit = regexp.MustCompile(`(?i)\b(?:on|run|run-action) (?:unit (\d+)|(?:unit )?([a-z][\w-]*/\d+))\b`)
	onOwnUnit      = regexp.MustCompile(`(?i)\bon (?:this|each|every|all)(?: the)? units?\b`)
	// bareRun matches a command that runs an action with no parameters.
	bareRun = regexp.MustCompile(`^juju run(?:-action)? [^=]*$`)
)

// capturedAction is the action that the signature gives, unless the charm is known not to have it.
func (d *draft) capturedAction(app *model.Entity) []model.CharmAction {
	name := d.root.finding.match.Values()["action"]
	switch {
	case name == "":
		return nil
	case app.CharmFacts == nil:
		return []model.CharmAction{{Name: name}}
	}
	return filter(app.CharmFacts.Actions, func(a model.CharmAction) bool { return a.Name == name })
}

// actionForStep is the charm's action that is named after the step that the signature asks for, such as unseal.
func (d *draft) actionForStep(app *model.Entity) []model.CharmAction {
	if app.CharmFacts == nil || d.problem.Signature() != needsAction {
		return nil
	}
	step := d.root.finding.match.Values()["step"]
	actions := filter(app.CharmFacts.Actions, func(a model.CharmAction) bool { return a.Name == step })
	if len(actions) > 0 {
		d.Fix = sentences(d.Fix, "The charm's "+step+" action may do that for you.")
	}
	return actions
}

// addActions offers to run the actions that a message names.
func (d *draft) addActions(app *model.Entity, actions []model.CharmAction) {
	isTheFix := d.problem.Signature() == needsAction
	if isTheFix { // the signature can only guess at the action's name and unit
		d.Commands = slices.DeleteFunc(d.Commands, func(c catalog.Command) bool { return bareRun.MatchString(c.Line) })
	}
	var commands []catalog.Command
	for _, a := range actions {
		if app.CharmFacts != nil {
			d.Why += " " + withDescription("The charm has the action "+a.Name, a.Description)
		}
		commands = append(commands, d.actionCommands(a.Name)...)
	}
	if isTheFix {
		d.runFirst(commands)
	} else {
		d.addCommands(commands)
	}
}

// actionCommands looks before it runs, since an action can do anything and may need parameters.
func (d *draft) actionCommands(action string) []catalog.Command {
	values := map[string]string{"action": action, "target": d.actionTarget(action)}
	d.remedies.Actions = append(d.remedies.Actions, NamedAction{Name: action, Target: values["target"]})
	look := d.command("juju show-action {-m} {app} {action}", values)
	runsIt := func(c catalog.Command) bool {
		return strings.HasPrefix(c.Line, "juju run") && slices.Contains(strings.Fields(c.Line), action)
	}
	if slices.ContainsFunc(d.Commands, runsIt) { // the signature knows its parameters
		return look
	}
	target := "{target}"
	if values["target"] == "" {
		target = "<unit>"
	}
	line := "juju run {-m} " + target + " {action}"
	if d.scope.IsJuju2() {
		line = "juju run-action {-m} " + target + " {action} --wait"
	}
	run := d.command(line, values)
	if len(run) > 0 && IsDrastic(action) {
		run[0].Destroys = "whatever " + action + " overrides or discards, so read its description first"
	}
	return append(look, run...)
}

// actionTarget is "" if the action is for one unit, and nothing says which.
func (d *draft) actionTarget(action string) string {
	message, app := d.root.finding.match.Line, d.scope.App
	if named := onNumberedUnit.FindStringSubmatch(message); named != nil {
		if unit := cmp.Or(named[2], app+"/"+named[1]); strings.HasPrefix(unit, app+"/") {
			return unit
		}
	}
	isForUnit := slices.Contains(unitActions, action) || onOwnUnit.MatchString(message)
	if isForUnit && !strings.Contains(strings.ToLower(message), "leader") {
		return d.scope.Unit
	}
	return app + "/leader"
}

// IsDrastic reports whether the name of a charm's action says that it overrides a check, or discards something.
func IsDrastic(action string) bool {
	isDrasticWord := func(word string) bool { return slices.Contains(drasticWords, word) }
	return slices.ContainsFunc(strings.Fields(phrase(action)), isDrasticWord)
}
