package action

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"jtop/internal/action/replace"
	"jtop/internal/diagnose"
	"jtop/model"
)

// Replace gives the units of a machine or container that never started a new one, and then destroys it.
const Replace model.Verb = "replace"

const (
	// paramUnits has the names of the units that are destroyed, with spaces between them.
	paramUnits = "units"
	// paramUnanswered is the id of the timeline's latest note of a replacement whose outcome is unknown, or "".
	paramUnanswered = "unanswered"
)

// Replacer is the part of API that Replace needs.
type Replacer interface {
	// BeginReplacement writes a note in the timeline, and returns the calls for one replacement.
	BeginReplacement(machine model.Key, note string) replace.Controller
}

func replaceMachine() Record {
	return Record{
		Verb:         Replace,
		Noun:         "replacement",
		Confirm:      Always,
		StopsBatch:   true,
		AwaitsStatus: true,
		Params: []Param{
			{Name: paramUnits, Label: "the units", Pinned: true},
			{Name: paramUnanswered, Label: "the earlier replacements", Pinned: true},
		},
		plan:     planReplace,
		commands: replaceCommands,
		notViaCLI: func(*model.Meta, model.Action) string {
			return "it could not check the machine between the commands"
		},
		prompt:   promptReplace,
		warnings: replaceWarnings,
		send:     sendReplace,
		steps:    func(result Result) []string { return progressIn(result).Steps() },
		logged:   func(action model.Action) string { return replaceLogged(action.Target) },
		observe:  replaceEffect,
	}
}

// CanReplace reports whether Replace can be planned, at a cost that does not grow with the model.
func CanReplace(en *diagnose.Engine, machine model.Key) bool {
	target, err := replace.Check(replace.OfEngine(en), machine)
	return err == nil && earlierReplacements(en.Snapshot(), machine).refusal(&en.Snapshot().Meta, target) == nil
}

func planReplace(snap *model.Snapshot, e *model.Entity, action *model.Action) *Refusal {
	target, err := replace.Check(replace.OfSnapshot(snap), e.Key)
	if errors.Is(err, replace.ErrNoUnits) {
		return refuse("%v; remove it yourself", err).suggest(JujuCommand(&snap.Meta, "remove-machine", e.ID))
	}
	if err != nil {
		return refuse("%v", err)
	}
	earlier := earlierReplacements(snap, e.Key)
	if refusal := earlier.refusal(&snap.Meta, target); refusal != nil {
		return refusal
	}
	action.Params[paramUnits] = strings.Join(target.Units, " ")
	action.Params[paramUnanswered] = earlier.unanswered
	action.Args = jujuArgs(&snap.Meta, "add-unit", diagnose.AppOf(target.Units[0]))
	if host := e.Host(); !host.IsZero() {
		action.Args = append(action.Args, "--to", "lxd:"+host.ID)
	}
	return nil
}

func targetOf(action model.Action) replace.Target {
	return replace.Target{Machine: action.Target, Units: strings.Fields(action.Params[paramUnits])}
}

func sendReplace(ctx context.Context, api API, action model.Action) (Result, error) {
	controller := api.BeginReplacement(action.Target, startedNote(action.Target))
	progress, err := replace.Run(ctx, controller, targetOf(action))
	output, _ := json.Marshal(progress) // it holds only strings
	switch {
	case progress.MayHaveAdded != "" || progress.MayHaveRemoved:
		err = &Unanswered{Why: err.Error()}
	case errors.Is(err, model.ErrOutcomeUnknown): // only a read went unanswered, which leaves nothing in doubt
		err = errors.New(err.Error())
	}
	return Result{Output: string(output)}, err
}

// progressIn reads what sendReplace wrote. It is zero for a replacement that was never begun.
func progressIn(result Result) replace.Progress {
	var progress replace.Progress
	if json.Unmarshal([]byte(result.Output), &progress) != nil {
		return replace.Progress{}
	}
	return progress
}

// replaceEffect is a success once the old machine has gone and the new one has started.
func replaceEffect(o Observation) Effect {
	snap, newKey := o.Engine.Snapshot(), progressIn(o.Result).Machine
	old, successor := snap.Get(o.Action.Target), snap.Get(newKey)

	text := diagnose.Name(o.Action.Target)
	switch {
	case old == nil:
		text += " has gone"
	case old.Dying:
		text += " is being removed"
	default:
		text += " is still there"
	}
	text += ", and " + diagnose.Name(newKey)

	switch {
	case successor == nil && o.Elapsed < patience: // the snapshot may be older than the reply
		return Effect{}
	case successor == nil:
		return Effect{Text: text + " is not in the model", Done: true}
	case successor.Condition() == model.Failed:
		return Effect{Text: text + " has failed too: " + successor.State().Message, Done: true}
	case successor.Condition() == model.Ready:
		return Effect{Text: text + " has started", Done: old == nil, Succeeded: old == nil}
	}
	return Effect{Text: text + " is " + successor.State().Value}
}
