// Package action describes each verb that jtop can apply to a model, and holds the one gate that every action passes.
//
// An action goes through these steps:
//
//  1. The screen binds each of [Keys]. [Key.Hint] says whether to offer one for the selected row.
//     Package fix offers the verbs that have no key.
//  2. A key press calls [Propose] or [ProposeVerb], which makes a [Plan] or a [Refusal] for each target.
//  3. If [Proposal.NeedsPrompt], the screen shows the proposal's Title, Warning and Commands, and asks.
//  4. The monitor hands each plan to its source, which calls [Admit], and then [Send] or runs the juju command.
//     It writes the action's [Note] in the timeline.
//  5. The monitor asks [Plan.Effect] or [Plan.Observe] what the model has done with it.
//
// To add a verb, write its [Record] in a file of its own, add that to the list in verbs.go, and add the call that
// it makes to [API] there and to internal/juju.
package action

import (
	"context"

	"jtop/internal/diagnose"
	"jtop/model"
)

// Record is all that jtop knows about one verb.
type Record struct {
	Verb model.Verb
	// Noun names one such action in a sentence, as in "sending the rerun".
	Noun string
	// Event names a terminal command in the timeline, as in "restart of the agent". Only one with an effect needs it.
	Event string
	// Key is zero for a verb that is offered only as a fix.
	Key Key
	// Hint offers the Key in the footer, as in "rerun hook".
	Hint    string
	Params  []Param
	Confirm Confirm
	// StopsBatch marks a verb of several calls, which can be left half done. Once one such action is refused, fails or
	// goes unanswered, the rest of its batch is not sent.
	StopsBatch bool
	// AwaitsStatus marks a verb that waits for full statuses between its calls, and so needs longer than one call.
	AwaitsStatus bool
	// StartsTask says that Result.Output is the number of an operation, whose task shows what came of the action.
	StartsTask bool

	// claims picks the kinds of entity for which a shared key means this verb. Nil means every kind.
	claims func(model.Kind) bool
	// plan says why the verb cannot work on an entity, or fills in the action, which comes with that entity as its
	// Target and with valid Params. Those are a copy, to which it adds the Pinned ones. Args must hold no
	// secret. It runs for the prompt, and again in Admit on the newest snapshot.
	plan func(snap *model.Snapshot, e *model.Entity, action *model.Action) *Refusal
	// subject is set if plan can choose another Target than its entity. It finds that entity again from the Target.
	subject func(snap *model.Snapshot, target model.Key) model.Key
	// commands gives the equivalent shell lines, where one juju command with Args is not all. Nil means just that one.
	commands func(meta *model.Meta, action model.Action) []string
	// notViaCLI says why the juju command must not be run for the user, as a clause, or is "". With --via-cli such an
	// action is not sent, and its commands are offered to copy. Nil means that Args can always be run.
	notViaCLI func(meta *model.Meta, action model.Action) string
	// send makes the API calls. It is nil for a verb whose juju command runs in the user's terminal.
	// Its Result reaches the outcome even beside an error, so a verb of several calls can say how far it got.
	send func(ctx context.Context, api API, action model.Action) (Result, error)
	// steps reads from send's Result what was done, as clauses such as "added db/3". They are shown with the outcome,
	// whether or not it went wrong, and go into the timeline. It must accept a zero Result.
	steps func(Result) []string
	// logged names the action in the timeline, with no value or parameter in it. Nil means its juju command.
	logged func(action model.Action) string
	// values lists what the user gave that an error might quote. The secret ones are masked in Juju's refusal, and if
	// the verb has this at all, the refusal is kept out of the timeline.
	values func(action model.Action) []value
	// prompt words the question for one or many actions, all of this verb. It is nil if Confirm is Never.
	prompt func(actions []model.Action) wording
	// warnings gives further paragraphs for the prompt, from what only the model can tell.
	warnings func(en *diagnose.Engine, actions []model.Action) []string
	// effect reads what the model has done with an accepted action, each time that its subject changes. The subject's
	// removal ends it, as no success. A record has this, or observe, or neither if the model shows nothing.
	effect func(before, now *model.Entity) Effect
	// observe is an effect that sees the whole model. It is asked for each snapshot and each second while the link is
	// live, until it is Done, so its cost must not follow the model's size. To repeat a Text is no news.
	observe func(Observation) Effect
	// advise explains a failed command from its stderr, where it can.
	advise func(meta *model.Meta, stderr string) Advice
}

// NeedsTerminal reports whether the verb runs its juju command in the user's terminal, instead of calling the API.
func (r Record) NeedsTerminal() bool { return r.send == nil }

// HasEffect reports whether the model shows what came of the verb.
func (r Record) HasEffect() bool { return r.effect != nil || r.observe != nil }

// WatchesModel reports whether the effect is read by Plan.Observe, and not by Plan.Effect.
func (r Record) WatchesModel() bool { return r.observe != nil }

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
	// Pinned marks a fact that the user saw and did not give, such as the units on a machine. The record's plan fills
	// it in, and send can read it. Admit refuses if it has changed, and names it by its Label, as in "the charm".
	Pinned bool
	// Check, if set, says what is wrong with a value that is not empty.
	Check func(value string) error
}

// value is text that the user gave.
type value struct {
	text   string
	secret bool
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
