package action

import (
	"context"

	"jtop/internal/diagnose"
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
// the failed hook and all else that is pinned must be as the user saw it. The error is a *Refusal.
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
	if refusal := plan.changedSince(asked); refusal != nil {
		return model.Action{}, refusal
	}
	if refusal := plan.onlyToCopy(&snap.Meta); refusal != nil {
		return model.Action{}, refusal
	}
	return plan.Action, nil
}

// changedSince refuses a fresh plan that differs in a pinned fact from the action that the user agreed to.
func (p Plan) changedSince(asked model.Action) *Refusal {
	for _, param := range p.Record.Params {
		if param.Pinned && p.Params[param.Name] != asked.Params[param.Name] {
			refusal := refuse("there has been a change in %s of %s; look again", param.Label, diagnose.Name(p.Subject))
			refusal.Subject = p.Subject
			return refusal
		}
	}
	return nil
}

// onlyToCopy refuses what would have to be run through the juju command, and must not be.
func (p Plan) onlyToCopy(meta *model.Meta) *Refusal {
	if meta.Origin != model.FromCLI || p.Record.notViaCLI == nil {
		return nil
	}
	if why := p.Record.notViaCLI(meta, p.Action); why != "" {
		return refuse("with --via-cli jtop does not run this, because %s", why)
	}
	return nil
}

// Send makes the API calls of an action that Admit has returned, once. No error means that it was requested, not that
// it has worked. The Result counts even beside an error.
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
