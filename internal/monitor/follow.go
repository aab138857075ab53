package monitor

import (
	"errors"
	"slices"
	"time"

	"jtop/internal/action"
	"jtop/internal/diagnose"
	"jtop/model"
)

// outcomes moves actions through their stages, as replies and snapshots come. It does no I/O.
type outcomes struct {
	latest *Batch
	// watched holds each Requested action that its subject alone shows, by subject.
	watched map[model.Key]*Outcome
	// observed holds each Requested action whose record WatchesModel.
	observed []*Outcome
	// midway counts the actions of several steps that are in the queue or await their reply.
	midway int
	// beforeCommand is the subject of the last terminal command, as it was then. It may recover before that ends.
	beforeCommand *model.Entity
	// notes have yet to be written to the source's timeline.
	notes []note
}

type note struct {
	subject model.Key
	message string
}

func (s *outcomes) note(subject model.Key, message string) {
	s.notes = append(s.notes, note{subject, message})
}

func (s *outcomes) takeNotes() []note {
	notes := s.notes
	s.notes = nil
	return notes
}

// replied takes the reply to an action, which is nil if it was accepted.
func (s *outcomes) replied(o *Outcome, err error, en *diagnose.Engine, now time.Time) {
	o.Err, o.At, o.accepted = err, now, now
	if o.Plan.Record.StopsBatch {
		s.midway--
	}
	snap := en.Snapshot()
	switch record := o.Plan.Record; {
	case errors.Is(err, model.ErrOutcomeUnknown):
		o.Stage = Unanswered
	case err != nil:
		o.Stage, o.Next = Rejected, o.Plan.NextStep(&snap.Meta, err)
	case record.StartsTask:
		o.Stage = Requested
	case !record.HasEffect() || o.Seen == nil:
		o.Stage = Answered
	case record.WatchesModel():
		o.Stage = Requested
		s.observed = append(s.observed, o)
		s.observeModel(en, now)
	default:
		o.Stage = Requested
		s.watched[o.Plan.Subject] = o
		s.observeSubject(o, snap.Get(o.Plan.Subject), now) // the model may have been quicker than the reply
	}
}

// follow notes what has become of accepted actions.
func (s *outcomes) follow(en *diagnose.Engine, changed []model.Key, now time.Time) {
	for _, key := range changed {
		if o := s.watched[key]; o != nil {
			s.observeSubject(o, en.Snapshot().Get(key), now)
		}
	}
	s.observeModel(en, now)
}

func (s *outcomes) observeSubject(o *Outcome, subject *model.Entity, now time.Time) {
	if subject == o.Seen {
		return
	}
	effect := o.Plan.Effect(o.Seen, subject)
	o.Seen = subject
	s.apply(o, effect, now)
	if effect.Done {
		delete(s.watched, o.Plan.Subject)
	}
}

func (s *outcomes) observeModel(en *diagnose.Engine, now time.Time) {
	snap := en.Snapshot()
	if snap.Meta.Link.State != model.Live { // that nothing changes in stale data says nothing
		return
	}
	for _, o := range s.observed {
		o.Seen = snap.Get(o.Plan.Subject)
		observation := action.Observation{
			Engine: en, Result: o.Result, Before: o.before, Elapsed: now.Sub(o.accepted), HasReported: o.Effect != "",
		}
		s.apply(o, o.Plan.Observe(observation), now)
	}
	s.observed = slices.DeleteFunc(s.observed, func(o *Outcome) bool { return o.Stage != Requested })
}

func (s *outcomes) apply(o *Outcome, effect action.Effect, now time.Time) {
	if effect.Text == "" || (effect.Text == o.Effect && !effect.Done) {
		return
	}
	// The timeline gets the first sign and the last, and not each step between.
	if effect.Done || o.Effect == "" {
		s.note(o.Plan.Subject, "after the "+o.Plan.Record.Noun+", "+effect.Text)
	}
	o.Effect, o.At = effect.Text, now
	switch {
	case !effect.Done:
	case effect.Succeeded:
		o.Stage = Recovered
	case effect.Inconclusive:
		o.Stage = Answered
	default:
		o.Stage = StillFailing
	}
}
