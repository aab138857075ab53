package monitor

import (
	"errors"
	"slices"
	"strings"
	"time"

	"jtop/internal/action"
	"jtop/model"
)

// Stage is how far an action has come.
type Stage int

// The stages, in the order in which a summary counts them.
const (
	// Sending is in the queue, or awaits its reply.
	Sending Stage = iota
	// Requested was accepted, and its effect on the model has yet to end.
	Requested
	// Answered was accepted, and the model shows neither that it worked nor that it did not.
	Answered
	// Recovered was accepted, and the model has since shown what it was for.
	Recovered
	// StillFailing was accepted, and its effect has ended with the subject not ready, or removed.
	StillFailing
	// Unanswered was sent once, and may or may not have been done.
	Unanswered
	// Rejected was not sent, or the controller refused it.
	Rejected
)

// String is the stage in a summary, as in "3 to send".
func (s Stage) String() string {
	return [...]string{"to send", "requested", "answered", "recovered", "still failing", "unknown", "failed"}[s]
}

// WentWrong reports whether the action is not known to have been accepted, and never will be.
func (s Stage) WentWrong() bool { return s == Unanswered || s == Rejected }

// Outcome follows one action from being queued until the model shows what came of it.
type Outcome struct {
	Plan  action.Plan
	Stage Stage
	// At is when there was last news of it, on the monitor's clock.
	At time.Time
	// Seen is the subject as it last was. It is nil before the action is sent, and if the subject has been removed.
	Seen *model.Entity
	// Effect is what the model has done since the action was accepted, or "".
	Effect string
	// Result is the controller's answer, from a ResultSource.
	Result action.Result
	// Err is set if the stage WentWrong. It is an *action.Refusal if the action was never sent.
	Err error
	// Next is what to do about the controller's refusal, where that is known.
	Next action.Advice

	before   action.Baseline
	accepted time.Time
}

// Describe says how the action stands, as in "retry requested; it is now started". It does not name the subject.
// The words for the Sending stage are meant to be followed by an ellipsis.
func (o *Outcome) Describe() string {
	text := o.describeStage()
	if steps := o.Plan.Steps(o.Result); len(steps) > 0 {
		text = strings.TrimSuffix(text, ".") + ". Done: " + model.Clean(strings.Join(steps, "; ")) + "."
	}
	if o.Next.Reason != "" {
		text = strings.TrimSuffix(text, ".") + ". " + o.Next.String()
	}
	return text
}

func (o *Outcome) describeStage() string {
	noun := o.Plan.Record.Noun
	switch {
	case o.Stage == Sending:
		return "sending the " + noun
	case o.Stage.WentWrong():
		return noun + " " + model.Clean(o.Plan.Mask(o.describeError()))
	case o.Stage == Answered && o.Effect == "":
		return noun + " accepted"
	case o.Effect == "":
		return noun + " requested; no change seen yet"
	}
	return noun + " requested; " + o.Effect
}

func (o *Outcome) describeError() string {
	if refusal, refused := errors.AsType[*action.Refusal](o.Err); refused {
		return "not sent. " + refusal.Sentence()
	}
	if o.Stage == Rejected {
		return "failed: " + o.Err.Error()
	}
	why := o.Err.Error()
	if unanswered, typed := errors.AsType[*action.Unanswered](o.Err); typed {
		why = unanswered.Why
	}
	return "sent once, outcome unknown: " + why
}

// Batch is the actions of one key press. The pointer may be kept, as by a dialog of results, but the batch goes on
// changing, so look into it only within a Read.
type Batch struct {
	Outcomes []*Outcome
}

// Count is the number of outcomes at a stage.
func (b *Batch) Count(stage Stage) int {
	count := 0
	for _, o := range b.Outcomes {
		if o.Stage == stage {
			count++
		}
	}
	return count
}

// CountUnsent is the number of Rejected outcomes that never reached the controller.
func (b *Batch) CountUnsent() int {
	count := 0
	for _, o := range b.Outcomes {
		if _, refused := errors.AsType[*action.Refusal](o.Err); refused {
			count++
		}
	}
	return count
}

// linger is how long an action that has run its course is still news.
const linger = 30 * time.Second

// IsNews reports whether the batch is still worth showing at View.Now. It is false of a nil Batch.
// One that is under way or went wrong is news until it is dismissed.
func (b *Batch) IsNews(now time.Time) bool {
	return b != nil && slices.ContainsFunc(b.Outcomes, func(o *Outcome) bool {
		ranItsCourse := slices.Contains([]Stage{Answered, Recovered, StillFailing}, o.Stage)
		return !ranItsCourse || now.Sub(o.At) < linger
	})
}
