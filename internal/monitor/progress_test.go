package monitor

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/diagnose/progress"
	"jtop/model"
)

func TestABlockedUnitEndsAWaitOnlyWithItsGrace(t *testing.T) {
	const grace, timeout = 2300 * time.Millisecond, time.Minute
	for name, c := range map[string]struct {
		grace time.Duration
		goal  diagnose.Goal
		link  model.LinkState
		after time.Duration
		err   error
	}{
		"off":     {0, diagnose.Goal{}, model.Live, timeout, context.DeadlineExceeded},
		"on":      {grace, diagnose.Goal{}, model.Live, grace, ErrBlockedLasted},
		"stale":   {grace, diagnose.Goal{}, model.Stale, timeout, context.DeadlineExceeded},
		"allowed": {time.Second, diagnose.Goal{AllowBlocked: []string{"db"}}, model.Live, settlePeriod, nil},
		"ignored": {grace, diagnose.Goal{Ignore: []string{"db"}}, model.Live, timeout, context.DeadlineExceeded},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s, began := newSource(1), time.Now()
				s.set("db/0", "idle", "blocked: no key")
				s.setLink(c.link)
				ctx, cancel := context.WithTimeout(t.Context(), timeout)
				defer cancel()
				engine := diagnose.NewEngine(diagnose.Options{Goal: c.goal})
				err := Wait(ctx, s, engine, WaitOptions{Settle: settlePeriod, BlockedGrace: c.grace})
				if !errors.Is(err, c.err) || time.Since(began) != c.after {
					t.Errorf("it ended after %s with %v", time.Since(began), err)
				}
			})
		})
	}
}

func TestAWaitAndAMonitorThatNobodyReadsTellOfOneDeploy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSource(1)
		m, reader := start(t, s)
		synctest.Wait()
		s.set("db/0", "executing: running install hook", "maintenance")
		time.AfterFunc(time.Minute, func() { s.set("db/0", "idle", "active") })
		var waited progress.Summary
		options := WaitOptions{Settle: settlePeriod, Summary: &waited}
		if err := Wait(t.Context(), s, diagnose.NewEngine(diagnose.Options{}), options); err != nil {
			t.Fatal(err)
		}
		for _, got := range []progress.Summary{waited, read(reader).Progress.Summary(m.engine)} {
			if !got.Ended() || got.Elapsed.Duration != time.Minute || len(got.Longest) != 1 {
				t.Errorf("got %+v", got)
			}
		}
	})
}

// player shows one frame of a recording at a time.
type player struct {
	*source
	frames []*model.Snapshot
}

func (p player) Frames() func() *model.Snapshot {
	rest := p.frames
	return func() (frame *model.Snapshot) {
		if len(rest) > 0 {
			frame, rest = rest[0], rest[1:]
		}
		return frame
	}
}

func TestAReplayKnowsOfADeployThatASeekSkipped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := player{source: newSource(1)}
		for _, workload := range []string{"active", "waiting", "waiting", "active", "active"} {
			p.change(func(b *model.Builder) { b.Meta.AsOf, b.Meta.Link.Polled = time.Now(), time.Now() })
			p.set("db/0", "idle", workload)
			p.frames = append(p.frames, p.snapshot)
			time.Sleep(time.Minute)
		}
		m, reader := start(t, p)
		if run := read(reader).Progress.History(m.engine); !run.Ended() || run.Elapsed.String() != "2m00s" {
			t.Errorf("at the end it is %+v", run)
		}
		p.change(func(*model.Builder) { p.builder = model.ResumeBuilder(p.frames[2]) })
		if run := read(reader).Progress.History(m.engine); !run.UnderWay() || run.Elapsed.String() != "1m00s" {
			t.Errorf("after a seek back it is %+v", run)
		}
	})
}
