package main

import (
	"strings"
	"testing"
	"time"

	"jtop/internal/diagnose"
	"jtop/model"
)

// progressOfUnit follows db/0 in a live model. show lets time pass, gives the unit its statuses, and returns what
// that printed.
func progressOfUnit() (show func(after time.Duration, agent, workload model.Status) string) {
	var stderr strings.Builder
	engine, b := diagnose.NewEngine(diagnose.Options{}), model.NewBuilder(model.Meta{Link: model.Link{State: model.Live}})
	queue := &stderrQueue{out: &stderr}
	p := newProgress(&app{queue: queue}, engine, func() bool { return true })
	now := p.started
	p.now = func() time.Time { return now }
	return func(after time.Duration, agent, workload model.Status) string {
		now = now.Add(after)
		if agent.Value != "" {
			agent.Since = now
		}
		stderr.Reset()
		b.Put(model.Entity{Key: model.Key{Kind: model.Unit, ID: "db/0"}, App: "db", Agent: agent, Workload: workload}, now)
		p.update(engine.Update(b.Snapshot(), now), diagnose.SettleState{})
		queue.flush()
		return stderr.String()
	}
}

func TestProgressHasALineForEachChangeAndAHeartbeat(t *testing.T) {
	show := progressOfUnit()
	for _, step := range []struct {
		after         time.Duration
		message, want string
	}{
		{0, "waiting for peers", "[0s] unit db/0: waiting: waiting for peers\n[0s] live · units 0/1\n"},
		{59 * time.Second, "waiting for peers", ""},
		{time.Second, "waiting for peers",
			"[1m00s] still waiting: live · units 0/1 · db/0 1m00s waiting: waiting for peers\n"},
		{time.Second, "joining", "[1m01s] unit db/0: waiting: joining\n"},
	} {
		if got := show(step.after, model.Status{}, model.Status{Value: "waiting", Message: step.message}); got != step.want {
			t.Errorf("got %q, want %q", got, step.want)
		}
	}
}

func TestProgressTellsOfALoopOnce(t *testing.T) {
	show, printed := progressOfUnit(), ""
	for i := range 150 {
		hook := []string{"db-relation-changed", "config-changed"}[i%2]
		agent := model.Status{Value: "executing", Message: "running " + hook + " hook"}
		printed += show(10*time.Second, agent, model.Status{Value: "active"})
	}
	_, after, told := strings.Cut(printed, "[hook-loop] · db/0 · ")
	reason, later, _ := strings.Cut(after, "\n")
	if !told || !strings.Contains(reason, "reruns with no rest") || strings.Contains(later, "unit db/0") ||
		strings.Contains(later, "[hook-loop]") {
		t.Errorf("got\n%s", printed)
	}
}
