package watch

import (
	"testing"
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/sim"
)

func TestFullStatusIsNeverDoubledAndTakesATenthOfTheTime(t *testing.T) {
	t.Parallel()
	forVersions(t, withAndWithoutWatcher(), func(t *testing.T, w *world) {
		const takes = 30 * time.Millisecond
		w.Inject(sim.Fault{Method: "FullStatus", Effect: sim.Hang, Delay: takes})
		s := w.live(func(o *Options) { o.Interval = time.Millisecond })
		eventually(t, "four polls", func() bool { return w.Count("FullStatus") >= 4 })
		wantApart(t, w.Calls("FullStatus"), 10*takes)

		// A caller that keeps asking gets one poll ahead, and no more.
		eventually(t, "eight polls", func() bool { s.Poll(); return w.Count("FullStatus") >= 8 })
		wantEqual(t, "polls at once", w.MostInFlight("FullStatus"), 1)
		wantRate(t, w.Calls("FullStatus"), 10*takes)
	})
}

// wantRate allows one call to be a period early.
func wantRate(t *testing.T, calls []sim.Call, period time.Duration) {
	t.Helper()
	for i, call := range calls {
		if elapsed := call.Time.Sub(calls[0].Time); elapsed < time.Duration(i-1)*period {
			t.Fatalf("call %d came %s after the first, with a period of %s", i, elapsed, period)
		}
	}
}

func TestTheModelsOfOneControllerShareItsTenth(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{Version: sim.Juju40})
	const takes = 20 * time.Millisecond
	w.Inject(sim.Fault{Method: "FullStatus", Effect: sim.Hang, Delay: takes})
	models := NewModels(optionsFor(w.store))
	for _, name := range []string{"sim:admin/default", "sim:admin/controller"} {
		s, err := models.Open(testContext(t), name)
		must(t, err)
		t.Cleanup(func() { must(t, s.Close()) })
		await(t, s, "a status", isLive)
	}
	first := w.Count("FullStatus")
	eventually(t, "ten more polls", func() bool { return w.Count("FullStatus") >= first+10 })
	wantRate(t, w.Calls("FullStatus")[first:], 9*takes)
}

func wantApart(t *testing.T, calls []sim.Call, least time.Duration) {
	t.Helper()
	for i := 1; i < len(calls); i++ {
		if gap := calls[i].Time.Sub(calls[i-1].Time); gap < least {
			t.Fatalf("call %d came %s after the one before, want at least %s", i, gap, least)
		}
	}
}

func TestIntervalReplacesThePeriod(t *testing.T) {
	t.Parallel()
	forVersions(t, withAndWithoutWatcher(), func(t *testing.T, w *world) {
		s := w.live(func(o *Options) {
			o.timing.PollWithWatcher, o.timing.PollWithoutWatcher, o.Interval = never, never, 20*time.Millisecond
		})
		w.m.Disconnect("db/0")
		await(t, s, "what only a poll shows", shows(unit("db/0"), "lost"))
	})
}

func TestABusyLinkIsNotPinged(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{Version: sim.Juju40})
	const period = 2 * time.Second
	w.live(func(o *Options) { o.timing.Ping = period })
	began := time.Now()
	eventually(t, "a period of polls", func() bool {
		polls := w.Calls("FullStatus")
		return polls[len(polls)-1].Time.Sub(began) > period+period/4
	})
	calls := w.Calls("")
	var lastSilence time.Time
	for i, call := range calls {
		// A stall can leave the link silent. A ping is then due, and a poll may overtake it.
		if i >= 2 && call.Time.Sub(calls[i-2].Time) >= period {
			lastSilence = call.Time
		}
		if call.Method == "Ping" && call.Time.Sub(lastSilence) > period/2 {
			t.Fatalf("a ping came %s after a %s", call.Time.Sub(calls[i-1].Time), calls[i-1].Method)
		}
	}
}

func TestTheConfirmingPollDoesNotWaitOutTheRest(t *testing.T) {
	t.Parallel()
	forVersions(t, withAndWithoutWatcher(), func(t *testing.T, w *world) {
		const takes = time.Second
		w.Inject(sim.Fault{Method: "FullStatus", Effect: sim.Hang, Delay: takes, Times: 1})
		must(t, startWait(t, w.open(inMode(ModeWait)), diagnose.Goal{}, WaitOptions{Settle: settle}).result())
		polls := w.Calls("FullStatus")
		if gap := polls[1].Time.Sub(polls[0].Time); gap >= 9*takes {
			t.Fatalf("the second poll came %s after the first", gap)
		}
	})
}
