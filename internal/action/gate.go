package action

import (
	"context"

	"jtop/model"
)

// Off says why no action may be taken on a model. It returns nil if actions are on.
func Off(meta *model.Meta) *Refusal {
	switch {
	case meta.ActionsOff != "":
		return refuse("actions are off: %s", meta.ActionsOff)
	case meta.Origin == model.FromFile || meta.Origin == model.FromRecording:
		return refuse("actions are off: this is saved data")
	case meta.Origin == model.FromCluster:
		return refuse("actions are off: there is no Juju API behind a namespace")
	case meta.Link.State != model.Live:
		return &Refusal{Reason: "actions are off until the link is live", Link: meta.Link.State}
	}
	return nil
}

// Channel is the way in which an action leaves jtop.
type Channel int

const (
	// ToController is an API call, or with --via-cli the juju command with no terminal.
	ToController Channel = iota
	// ToTerminal is the juju command in the user's terminal.
	ToTerminal
)

// Admit is the gate that a source puts every action through, on its newest snapshot, just before it is sent.
// The verb must be known and meant for the channel, actions must be on, the action must still be able to work, and
// the failed hook must be the one that the user saw. The error is a *Refusal.
//
// It returns the action as jtop itself words it, so that a caller cannot slip other arguments in.
func Admit(snap *model.Snapshot, asked model.Action, channel Channel) (model.Action, error) {
	record, err := lookupFor(asked.Verb, channel)
	if err != nil {
		return model.Action{}, err
	}
	if off := Off(&snap.Meta); off != nil {
		return model.Action{}, off
	}
	subject := asked.Target
	if record.subject != nil {
		subject = record.subject(snap, asked.Target)
	}
	plan, refusal := record.newPlan(snap, subject, asked.Params)
	if refusal != nil {
		return model.Action{}, refusal
	}
	if plan.Hook != asked.Hook {
		message := snap.Get(subject).State().Message
		refusal = refuse("%s now has a different error (%s); look again", subject.ID, message)
		refusal.Subject = subject
		return model.Action{}, refusal
	}
	return plan.Action, nil
}

// Send makes the API call of an action that Admit has returned, once. No error means that it was requested, not that
// it has worked.
func Send(ctx context.Context, api API, admitted model.Action) (Result, error) {
	record, err := lookupFor(admitted.Verb, ToController)
	if err != nil {
		return Result{}, err
	}
	return record.send(ctx, api, admitted)
}

func lookupFor(verb model.Verb, channel Channel) (Record, error) {
	record, err := Lookup(verb)
	switch {
	case err != nil:
		return Record{}, err
	case record.NeedsTerminal() && channel != ToTerminal:
		return Record{}, refuse("%s needs a terminal", verb)
	case !record.NeedsTerminal() && channel == ToTerminal:
		return Record{}, refuse("%s is not run in a terminal", verb)
	}
	return record, nil
}

// Unanswered is the error of an action that may or may not have been done. It wraps model.ErrOutcomeUnknown.
type Unanswered struct {
	// Why is a clause such as "no reply came".
	Why string
}

func (u *Unanswered) Error() string { return model.ErrOutcomeUnknown.Error() + ": " + u.Why }

func (*Unanswered) Unwrap() error { return model.ErrOutcomeUnknown }
