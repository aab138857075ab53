package action

import (
	"regexp"
	"slices"
	"strings"

	"jtop/internal/diagnose"
	"jtop/model"
)

var withoutDryRun = regexp.MustCompile(`^(2\b|3\.0\b|$)`)

// newMachineVariable stands for an id that is not known yet. A shell refuses it while it is not set.
const newMachineVariable = `"${NEW:?}"`

// replaceCommands are joined by &&, so that a paste of them removes nothing once one has failed.
func replaceCommands(meta *model.Meta, action model.Action) []string {
	target := targetOf(action)
	var lines []string
	if !withoutDryRun.MatchString(meta.Version) {
		lines = append(lines, JujuCommand(meta, "remove-machine", target.Machine.ID, "--dry-run")+" &&")
	}
	lines = append(lines, action.Command()+" &&")
	for _, unit := range target.Units[1:] {
		lines = append(lines, JujuCommand(meta, "add-unit", diagnose.AppOf(unit), "--to")+" "+newMachineVariable+" &&")
	}
	return append(lines, JujuCommand(meta, "remove-machine", target.Machine.ID, "--force"))
}

func promptReplace(actions []model.Action) wording {
	title := "Replace " + diagnose.Name(actions[0].Target)
	if len(actions) > 1 {
		title = "Replace " + countMachines(actions)
	}
	losses := make([]string, len(actions))
	for i, action := range actions {
		losses[i] = diagnose.Name(action.Target) + " (" + strings.Join(targetOf(action).Units, ", ") + ")"
	}
	return wording{
		title: title,
		warning: "Mend the cause first, or what is new fails alike. This adds new units, then destroys by force " +
			"what never started: " + strings.Join(losses, ", ") + ".",
	}
}

func countMachines(actions []model.Action) string {
	containers := 0
	for _, action := range actions {
		if action.Target.Kind == model.Container {
			containers++
		}
	}
	machines := len(actions) - containers
	switch {
	case machines == 0:
		return diagnose.Count(containers, "container")
	case containers == 0:
		return diagnose.Count(machines, "machine")
	}
	return diagnose.Count(machines, "machine") + " and " + diagnose.Count(containers, "container")
}

func replaceWarnings(en *diagnose.Engine, actions []model.Action) []string {
	var paragraphs, unanswered []string
	for _, action := range actions {
		if action.Params[paramUnanswered] != "" {
			unanswered = append(unanswered, diagnose.Name(action.Target))
		}
	}
	if len(unanswered) > 0 {
		paragraphs = append(paragraphs, "An earlier replacement of "+strings.Join(unanswered, ", ")+
			" went unanswered, and may have added a unit. Look first: this adds another.")
	}
	notes := "Numbers change and constraints become the application's, so a bundle or Terraform will see drift. " +
		"A failed step stops the rest, and can leave spare units."
	if withoutDryRun.MatchString(en.Snapshot().Meta.Version) {
		notes += " This Juju does not show storage: any that a unit has is not moved to the new one."
	}
	if slices.ContainsFunc(actions, func(a model.Action) bool { return len(targetOf(a).Units) > 1 }) {
		notes += " NEW is the machine of the unit that was added before."
	}
	return append(paragraphs, notes)
}
