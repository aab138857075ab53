package monitor

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"jtop/internal/action"
	"jtop/model"
)

const hookFailed = `error: hook failed: "install"`

func plan(t *testing.T, r *Reader, verb model.Verb, id string) action.Plan {
	t.Helper()
	p, err := action.New(read(r).Engine.Snapshot(), verb, unit(id), nil)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// rerun fails the hooks of units, and sends a rerun of each.
func rerun(t *testing.T, s *source, r *Reader, ids ...string) {
	var plans []action.Plan
	for _, id := range ids {
		s.set(id, "idle", hookFailed)
		plans = append(plans, plan(t, r, model.Resolve, id))
	}
	r.Read(func(v *View) { v.Send(plans) })
}

func expectOutcomes(t *testing.T, r *Reader, want ...string) {
	t.Helper()
	var got []string
	for _, o := range read(r).Batch.Outcomes {
		got = append(got, o.Stage.String()+": "+o.Describe())
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestAnActionIsFollowedUntilTheModelShowsItsEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSource(0)
		s.set("db/9", "idle", "blocked") // so that no confirming poll is among the calls
		_, r := start(t, s)
		rerun(t, s, r, "db/0")
		expectOutcomes(t, r, "to send: sending the rerun")
		s.replies <- nil
		time.Sleep(time.Hour)
		expectOutcomes(t, r, "requested: rerun requested; no change seen yet")
		if v := read(r); !v.Batch.IsNews(v.Now) {
			t.Error("an action that is under way is no news")
		}
		s.set("db/0", "executing: running install hook", "maintenance")
		expectOutcomes(t, r, "requested: rerun requested; it is running install hook")
		s.set("db/0", "executing: running start hook", "maintenance")
		expectOutcomes(t, r, "requested: rerun requested; it is running start hook")
		s.set("db/0", "idle", "active")
		expectOutcomes(t, r, "recovered: rerun requested; it is now active")
		s.expectCalls(t, "act db/0",
			"db/0: after the rerun, it is running install hook", "db/0: after the rerun, it is now active")
		if v := read(r); !v.Batch.IsNews(v.Now) || v.Batch.IsNews(v.Now.Add(linger)) {
			t.Error("an action that has ended should be news for a while, and no longer")
		}
	})
}

func TestAQueueGoesOneAtATimeAndStopsWithTheLink(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSource(0)
		_, r := start(t, s)
		rerun(t, s, r, "db/0", "db/1", "db/2", "db/3")
		s.expectCalls(t, "act db/0")
		s.replies <- errors.New("changes are blocked")
		s.expectCalls(t, "act db/1")
		s.set("db/1", "idle", "blocked: sealed") // the model is quicker than the reply
		synctest.Wait()
		s.replies <- nil
		synctest.Wait()
		s.setLink(model.Stale)
		synctest.Wait()
		s.replies <- &action.Unanswered{Why: "no reply came"}
		expectOutcomes(t, r,
			"failed: rerun failed: changes are blocked",
			"still failing: rerun requested; it is now blocked: sealed",
			"unknown: rerun sent once, outcome unknown: no reply came",
			"failed: rerun not sent. Actions are off: the link is stale.")
		v := read(r)
		if v.Batch.Count(Rejected) != 2 || !v.Batch.IsNews(v.Now.Add(time.Hour)) {
			t.Errorf("%d were rejected, which should be news until it is dismissed", v.Batch.Count(Rejected))
		}
		r.Read((*View).Dismiss)
		if read(r).Batch.IsNews(v.Now) {
			t.Error("it is news after it was dismissed")
		}
	})
}

func TestAStoppedMonitorSendsNoMore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const notSent = "failed: rerun not sent. The model is no longer being watched."
		s := newSource(0)
		m, r := start(t, s)
		rerun(t, s, r, "db/0", "db/1")
		synctest.Wait()
		m.Stop()
		expectOutcomes(t, r, "unknown: rerun sent once, outcome unknown: no reply came", notSent)
		rerun(t, s, r, "db/0")
		expectOutcomes(t, r, notSent)
		s.expectCalls(t, "act db/0")
	})
}

type answeringSource struct{ *source }

func (answeringSource) ActWithResult(context.Context, model.Action) (string, error) {
	return "password: hunter2", nil
}

func TestAResultIsKeptButNeverDescribedOrNoted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSource(0)
		_, r := start(t, answeringSource{s})
		rerun(t, s, r, "db/0")
		expectOutcomes(t, r, "requested: rerun requested; no change seen yet")
		s.expectCalls(t)
		if got := read(r).Batch.Outcomes[0].Result.Output; got != "password: hunter2" {
			t.Errorf("got %q", got)
		}
	})
}

func TestARestartIsJudgedByTheAgentThatWasChosen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSource(0)
		s.set("db/0", "lost", "unknown")
		s.set("db/1", "lost", "unknown")
		m, r := start(t, s)
		restart := plan(t, r, model.Restart, "db/0")
		if cmd, err := m.Command(restart); err != nil || !slices.Contains(cmd.Args, "systemctl") {
			t.Fatalf("got %v, %v", cmd, err)
		}
		r.Read(func(v *View) { v.CommandEnded(restart, nil, "") })
		s.expectCalls(t, "0: restart of the agent requested")
		s.set("db/0", "idle", "active")
		expectOutcomes(t, r, "recovered: restart requested; it is now active")
		if _, err := m.Command(restart); err == nil {
			t.Error("an agent that has come back can be restarted")
		}
	})
}

func TestAnAgentThatIsBackBeforeTheCommandEndsHasRecovered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSource(0)
		s.set("db/0", "lost", "unknown")
		m, r := start(t, s)
		restart := plan(t, r, model.Restart, "db/0")
		if _, err := m.Command(restart); err != nil {
			t.Fatal(err)
		}
		s.set("db/0", "idle", "active")
		synctest.Wait()
		r.Read(func(v *View) { v.CommandEnded(restart, nil, "") })
		expectOutcomes(t, r, "recovered: restart requested; it is now active")
	})
}

func TestAFailedCommandGetsAdviceAndIsNotFollowed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSource(0)
		s.set("db/0", "lost", "unknown")
		_, r := start(t, s)
		for verb, notes := range map[model.Verb][]string{
			model.Shell:   nil,
			model.Restart: {"0: restart of the agent failed: exit status 255"},
		} {
			p := plan(t, r, verb, "db/0")
			r.Read(func(v *View) {
				advice := v.CommandEnded(p, errors.New("exit status 255"), "Permission denied (publickey).\n")
				if !strings.HasPrefix(advice.Command, "juju add-ssh-key") || v.Batch != nil {
					t.Errorf("%s: got %+v and %+v", verb, advice, v.Batch)
				}
			})
			s.expectCalls(t, notes...)
		}
	})
}
