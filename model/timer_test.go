package model

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"jtop/internal/fixture"
)

var epoch = time.Date(2026, 1, 1, 10, 0, 0, 0, time.UTC)

func minute(n int) time.Time { return epoch.Add(time.Duration(n) * time.Minute) }

var db0 = Key{Unit, "db/0"}

func unit(agent, workload Status) Entity {
	return Entity{Key: db0, App: "db", Agent: agent, Workload: workload}
}

func idle(at int) Status   { return Status{"idle", "", minute(at)} }
func active(at int) Status { return Status{"active", "ready", minute(at)} }
func running(hook string, at int) Status {
	return Status{"executing", "running " + hook + " hook", minute(at)}
}
func failed(hook string, at int) Status {
	return Status{"error", `hook failed: "` + hook + `"`, minute(at)}
}

// watching returns a Builder that has seen the entity at minute 0 and is live.
func watching(first Entity) *Builder {
	b := NewBuilder(Meta{})
	b.Put(first, epoch)
	b.Meta.Link.State = Live
	return b
}

func wantAge(t *testing.T, b *Builder, at int, want time.Duration, wantAtLeast bool) {
	t.Helper()
	if age, atLeast, known := b.Get(db0).Timer.Age(minute(at)); !known || age != want || atLeast != wantAtLeast {
		t.Errorf("at minute %d: age %v, at least %v, known %v; want %v, %v", at, age, atLeast, known, want, wantAtLeast)
	}
}

func TestRetriesDoNotResetAFailedHook(t *testing.T) {
	b := watching(unit(idle(-900), active(-900)))
	b.Put(unit(idle(1), failed("config-changed", 1)), minute(1))
	for at := 5; at <= 60; at += 5 {
		b.Put(unit(running("config-changed", at), active(-900)), minute(at))
		if held := b.Get(db0).Timer.Held; FailedHook(held.Message) != "config-changed" {
			t.Fatalf("during the retry at minute %d it holds %v", at, held)
		}
		b.Put(unit(idle(at+1), failed("config-changed", at+1)), minute(at+1))
	}
	wantAge(t, b, 61, time.Hour, false)

	b.Put(unit(idle(62), active(-900)), minute(62))
	if _, _, known := b.Get(db0).Timer.Age(minute(63)); known {
		t.Error("a ready unit has an age")
	}
}

func TestHeldFailureEnds(t *testing.T) {
	waiting := Status{"waiting", "for peers", minute(-5)}
	for name, c := range map[string]struct {
		agents []Status
		held   bool
	}{
		"while the same hook runs":    {[]Status{running("install", 1)}, true},
		"while a different hook runs": {[]Status{running("install", 1), running("start", 2)}, true},
		"once a different hook has run": {
			[]Status{running("install", 1), running("start", 2), running("leader-elected", 3)}, false,
		},
		"once the agent is idle and well": {[]Status{running("install", 1), idle(2)}, false},
	} {
		b := watching(unit(idle(0), failed("install", 0)))
		for _, agent := range c.agents {
			b.Put(unit(agent, waiting), agent.Since)
		}
		if held := b.Get(db0).Timer.Held.Value != ""; held != c.held {
			t.Errorf("%s: held = %v", name, held)
		}
	}
}

func TestLostAgentIsTimedFromFirstSight(t *testing.T) {
	const months = -200_000
	lostAgent := Status{"lost", "agent is not communicating with the server", minute(months)}
	lost := unit(lostAgent, Status{"unknown", "agent lost", minute(months)})
	wantAge(t, watching(lost), 2, 2*time.Minute, true)

	blocked := unit(idle(months), Status{"blocked", "sealed", minute(months)})
	b := watching(blocked)
	b.Put(lost, minute(1))
	wantAge(t, b, 2, time.Minute, true)
	b.Put(blocked, minute(3))
	wantAge(t, b, 3, (3-months)*time.Minute, true)
}

func TestJuju4StampsAFailureOnTheAgent(t *testing.T) {
	wantAge(t, watching(unit(idle(-2), failed("start", -9000))), 0, 2*time.Minute, true)
}

func TestAFailureFirstSeenAfterAGapIsAMinimum(t *testing.T) {
	b := watching(unit(idle(-9), active(-9)))
	b.Meta.Link.State = Stale
	b.Put(unit(idle(28), failed("start", 28)), minute(30))
	wantAge(t, b, 30, 2*time.Minute, true)
}

func TestProgressNeedsSomethingNew(t *testing.T) {
	waiting := func(message string, at int) Status { return Status{"waiting", message, minute(at)} }
	b := watching(unit(idle(0), waiting("attempt 1", 0)))
	for _, step := range []struct {
		entity   Entity
		at, want int
	}{
		{unit(idle(0), waiting("attempt 2", 1)), 1, 0},
		{unit(running("update-status", 2), waiting("attempt 2", 1)), 2, 0},
		{unit(running("start", 3), waiting("attempt 2", 1)), 3, 3},
		{unit(idle(4), waiting("for peers", 4)), 4, 4},
		{unit(idle(4), waiting("attempt 3", 5)), 5, 4},
		{unit(running("start", 6), waiting("attempt 3", 5)), 6, 4},
	} {
		b.Put(step.entity, minute(step.at))
		if got := b.Get(db0).Timer.Progress; !got.Equal(minute(step.want)) {
			t.Errorf("at minute %d progress is %v, want minute %d", step.at, got, step.want)
		}
	}
}

func TestBackdate(t *testing.T) {
	agent := func(s Status) Change { return Change{AgentField, s} }
	retries := []Change{agent(failed("start", -59)), agent(running("start", -30)), agent(failed("start", -1))}
	for name, c := range map[string]struct {
		history []Change
		want    time.Duration
		atLeast bool
	}{
		"to the hook's first run": {
			append([]Change{{WorkloadField, active(-500)}, agent(idle(-400)), agent(running("start", -60))}, retries...),
			time.Hour, false,
		},
		"as far as it reaches": {retries, 59 * time.Minute, true},
		"not past a recovery": {
			append([]Change{agent(failed("start", -900)), agent(idle(-800))}, retries...),
			59 * time.Minute, false,
		},
		"not by assumption":   {append([]Change{{WorkloadField, active(-9000)}}, retries...), 59 * time.Minute, true},
		"not with no history": {nil, time.Minute, true},
	} {
		t.Run(name, func(t *testing.T) {
			b := watching(unit(idle(-1), failed("start", -1)))
			b.Backdate(db0, c.history)
			wantAge(t, b, 0, c.want, c.atLeast)
		})
	}
}

func TestUntimedSourcesHaveNoAges(t *testing.T) {
	b := NewBuilder(Meta{Untimed: true})
	b.Put(unit(Status{Value: "lost"}, Status{Value: "unknown"}), epoch)
	if _, _, known := b.Get(db0).Timer.Age(minute(5)); known {
		t.Error("a table's row has an age")
	}
}

func TestAnEpisodesTimerNeverRunsBackwards(t *testing.T) {
	fixture.Property(t, func(t *rapid.T) {
		b, now := NewBuilder(Meta{}), 0
		messages := []string{"", "step 1", "step 2", `hook failed: "start"`, "running start hook"}
		status := func(values ...string) Status {
			s := Status{
				Value:   rapid.SampledFrom(values).Draw(t, "value"),
				Message: rapid.SampledFrom(messages).Draw(t, "message"),
			}
			if rapid.IntRange(0, 9).Draw(t, "has since") > 0 {
				s.Since = minute(now - rapid.IntRange(-3, 5000).Draw(t, "since"))
			}
			return s
		}
		var before Timer
		for range rapid.IntRange(1, 60).Draw(t, "steps") {
			now += rapid.IntRange(0, 9).Draw(t, "elapsed")
			b.Meta.Link.State = rapid.SampledFrom([]LinkState{Live, Live, Stale}).Draw(t, "link")
			agent := status("idle", "executing", "allocating", "lost")
			b.Put(unit(agent, status("active", "waiting", "blocked", "error")), minute(now))
			if rapid.Bool().Draw(t, "backdate") {
				change := Change{AgentField, status("idle", "error")}
				b.Backdate(db0, []Change{change})
			}
			e := b.Get(db0)
			timer := e.Timer
			switch {
			case timer.Start.IsZero() != (e.Condition() == Ready):
				t.Fatalf("condition %v with start %v", e.Condition(), timer.Start)
			case timer.Start.After(minute(now)):
				t.Fatalf("start %v is in the future", timer.Start)
			case !before.Start.IsZero() && timer.Start.After(before.Start):
				t.Fatalf("start moved from %v to %v", before.Start, timer.Start)
			case !before.Lost.IsZero() && timer.Lost.After(before.Lost):
				t.Fatalf("lost moved from %v to %v", before.Lost, timer.Lost)
			}
			before = timer
		}
	})
}
