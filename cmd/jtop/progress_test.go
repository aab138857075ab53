package main

import (
	"strings"
	"testing"
	"time"

	"jtop/internal/diagnose"
	"jtop/model"
)

func TestProgressTellsOfALoopOnce(t *testing.T) {
	var stderr strings.Builder
	engine, b := diagnose.NewEngine(diagnose.Options{}), model.NewBuilder(model.Meta{Link: model.Link{State: model.Live}})
	queue := &stderrQueue{out: &stderr}
	p := newProgress(&app{queue: queue}, engine, func() bool { return true })
	now := p.started
	p.now = func() time.Time { return now }
	for i := range 150 {
		now = now.Add(10 * time.Second)
		hook := []string{"db-relation-changed", "config-changed"}[i%2]
		b.Put(model.Entity{
			Key: model.Key{Kind: model.Unit, ID: "db/0"}, App: "db", Workload: model.Status{Value: "active"},
			Agent: model.Status{Value: "executing", Message: "running " + hook + " hook", Since: now},
		}, now)
		p.update(engine.Update(b.Snapshot(), now), diagnose.SettleState{})
		queue.flush()
	}
	_, after, told := strings.Cut(stderr.String(), "unit db/0: looping [hook-loop] · ")
	reason, later, _ := strings.Cut(after, "\n")
	if !told || !strings.Contains(reason, "reruns with no rest") || strings.Contains(later, "unit db/0") {
		t.Errorf("got\n%s", stderr.String())
	}
}
