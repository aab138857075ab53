package monitor

import (
	"errors"
	"time"

	"jtop/model"
)

// outcomes moves actions through their stages, as replies and snapshots come. It does no I/O.
type outcomes struct {
	latest *Batch
	// watched holds each Requested action, by subject.
	watched map[model.Key]*Outcome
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
func (s *outcomes) replied(o *Outcome, err error, snap *model.Snapshot, now time.Time) {
	o.Err, o.At = err, now
	switch {
	case errors.Is(err, model.ErrOutcomeUnknown):
		o.Stage = Unanswered
	case err != nil:
		o.Stage = Rejected
	case !o.Plan.Record.HasEffect() || o.Seen == nil:
		o.Stage = Answered
	default:
		o.Stage = Requested
		s.watched[o.Plan.Subject] = o
		s.observe(o, snap.Get(o.Plan.Subject), now) // the model may have been quicker than the reply
	}
}

// follow notes what has become of the subjects of accepted actions.
func (s *outcomes) follow(snap *model.Snapshot, changed []model.Key, now time.Time) {
	for _, key := range changed {
		if o := s.watched[key]; o != nil {
			s.observe(o, snap.Get(key), now)
		}
	}
}

func (s *outcomes) observe(o *Outcome, subject *model.Entity, now time.Time) {
	if subject == o.Seen {
		return
	}
	effect := o.Plan.Effect(o.Seen, subject)
	o.Seen = subject
	if effect.Text == "" {
		return
	}
	// The timeline gets the first sign and the last, and not each step between.
	if effect.Done || o.Effect == "" {
		s.note(o.Plan.Subject, "after the "+o.Plan.Record.Noun+", "+effect.Text)
	}
	o.Effect, o.At = effect.Text, now
	if !effect.Done {
		return
	}
	delete(s.watched, o.Plan.Subject)
	o.Stage = StillFailing
	if effect.Succeeded {
		o.Stage = Recovered
	}
}
