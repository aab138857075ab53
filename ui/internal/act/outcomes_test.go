package act

import (
	"errors"
	"testing"

	"jtop/internal/action"
	"jtop/internal/diagnose"
	"jtop/internal/monitor"
	"jtop/model"
	"jtop/ui/internal/look"
)

func TestAFailedTaskOnAWellApplicationLooksFailed(t *testing.T) {
	record, err := action.Lookup(action.RunAction)
	if err != nil {
		t.Fatal(err)
	}
	well := &model.Entity{Key: model.Key{Kind: model.Application, ID: "db"}, Workload: model.Status{Value: "active"}}
	o := &monitor.Outcome{Plan: action.Plan{Record: record}, Stage: monitor.StillFailing, Seen: well}
	if got := lookOf(o); got != look.Health(diagnose.Failed) {
		t.Errorf("got %+v", got)
	}
}

func TestASummaryCountsApartWhatWasNotSent(t *testing.T) {
	batch := &monitor.Batch{Outcomes: []*monitor.Outcome{
		{Stage: monitor.Rejected, Err: errors.New("no")},
		{Stage: monitor.Rejected, Err: &action.Refusal{Reason: "the batch stopped"}},
	}}
	if got := summary(batch); got != "2 targets: 1 failed · 1 not sent · each is in 4 Events" {
		t.Errorf("got %q", got)
	}
}
