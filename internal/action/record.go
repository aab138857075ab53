// Package action describes each verb that jtop can apply to a model, and holds the one gate that every action passes.
//
// An action goes through these steps:
//
//  1. The screen binds each of [Keys]. [Key.Hint] says whether to offer one for the selected row.
//  2. A key press calls [Propose], which makes a [Plan] or a [Refusal] for each target.
//  3. If [Proposal.NeedsPrompt], the screen shows the proposal's Title, Warning and Commands, and asks.
//  4. The monitor hands each plan to its source, which calls [Admit], and then [Send] or runs the juju command.
//  5. The monitor asks [Plan.Effect] what the model has done with it.
//
// To add a verb, write its [Record] in a file of its own, add that to the list in verbs.go, and add the call that
// it makes to [API] there and to internal/juju.
package action

import (
	"context"

	"jtop/model"
)

// Record is all that jtop knows about one verb.
type Record struct {
	Verb model.Verb
	// Noun names one such action in a sentence, as in "sending the rerun".
	Noun string
	// Event names a terminal command in the timeline, as in "restart of the agent". Only one with an effect needs it.
	Event string
	Key   Key
	// Hint offers the key in the footer, as in "rerun hook".
	Hint    string
	Params  []Param
	Confirm Confirm

	// claims picks the kinds of entity for which a shared key means this verb. Nil means every kind.
	claims func(model.Kind) bool
	// plan says why the verb cannot work on an entity, or fills in the action, which comes with that entity as its
	// Target and with valid Params.
	plan func(snap *model.Snapshot, e *model.Entity, action *model.Action) *Refusal
	// subject is set if plan can choose another Target than its entity. It finds that entity again from the Target.
	subject func(snap *model.Snapshot, target model.Key) model.Key
	// send makes the API call. It is nil for a verb whose juju command runs in the user's terminal.
	send func(ctx context.Context, api API, action model.Action) (Result, error)
	// prompt words the question for one or many actions, all of this verb. It is nil if Confirm is Never.
	prompt func(actions []model.Action) wording
	// effect reads what the model has done with an accepted action. It is nil if the model shows nothing.
	effect func(before, now *model.Entity) Effect
	// advise explains a failed command from its stderr, where it can.
	advise func(meta *model.Meta, stderr string) Advice
}

// NeedsTerminal reports whether the verb runs its juju command in the user's terminal, instead of calling the API.
func (r Record) NeedsTerminal() bool { return r.send == nil }

// HasEffect reports whether the model shows what came of the verb.
func (r Record) HasEffect() bool { return r.effect != nil }

// Confirm says when the user is asked before a verb is applied.
type Confirm int

const (
	// Always is for a verb that can do harm. Its prompt is drawn as a warning.
	Always Confirm = iota
	// UnlessYes lets --yes skip the prompt for one target that was not marked.
	UnlessYes
	// Never is for a verb that changes nothing by itself.
	Never
)

// Param is a value that the user gives to a verb.
type Param struct {
	// Name is its key in model.Action.Params, and Label asks for it in a form.
	Name, Label string
	Required    bool
	// Check, if set, says what is wrong with a value that is not empty.
	Check func(value string) error
}

// Result is what the controller answered to an action, beyond accepting it. It may hold secrets, so it is shown only
// on request, and reaches no snapshot, report or recording.
type Result struct {
	Output string
}

// Advice is an explanation, and the command that it suggests. The zero value means that there is none.
type Advice struct {
	Reason, Command string
}

// wording is the text of a prompt.
type wording struct {
	title, warning string
	// titlePart and warningPart are clauses for a prompt that mixes the verbs of one key: "retry 2 machines", and what
	// follows "Juju will". A verb with a key of its own needs neither.
	titlePart, warningPart string
}

// jujuArgs are the arguments of a juju command on the model.
func jujuArgs(meta *model.Meta, command string, args ...string) []string {
	if name := meta.FullName(); name != "" {
		return append([]string{command, "-m", name}, args...)
	}
	return append([]string{command}, args...)
}

// jujuCommand is a juju command on the model, ready to paste.
func jujuCommand(meta *model.Meta, command string, args ...string) string {
	return model.Action{Args: jujuArgs(meta, command, args...)}.Command()
}
