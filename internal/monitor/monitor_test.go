package monitor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"jtop/model"
)

func TestASnapshotReachesAReaderAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSource(3)
		_, r := start(t, s)
		began := time.Now()
		for _, want := range []int{3, 1} {
			if err := r.Wait(t.Context()); err != nil {
				t.Fatal(err)
			}
			if changed := read(r).Changed; len(changed) != want || time.Since(began) != 0 {
				t.Errorf("got %v after %s", changed, time.Since(began))
			}
			s.set("db/1", "idle", "blocked: sealed")
		}
	})
}

func TestASlowReaderHoldsUpNothingAndLosesNoChange(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSource(5)
		m, slow := start(t, s)
		read(slow)
		quick := m.NewReader()
		if changed := read(quick).Changed; len(changed) != 5 {
			t.Errorf("a late reader starts with %v", changed)
		}
		for i := range 100 {
			id := fmt.Sprint("db/", i%2)
			s.set(id, "idle", fmt.Sprint("waiting: step ", i))
			if changed := read(quick).Changed; !slices.Equal(changed, []model.Key{unit(id)}) {
				t.Fatalf("the quick reader got %v", changed)
			}
		}
		s.change(func(b *model.Builder) { b.Remove(unit("db/4"), time.Now()) })
		if changed := read(slow).Changed; !slices.Equal(changed, []model.Key{unit("db/0"), unit("db/1"), unit("db/4")}) {
			t.Errorf("the slow reader got %v", changed)
		}
	})
}

func TestAnIdleMonitorWakesOnceASecondAndTimePasses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSource(0)
		s.set("db/0", "idle", "waiting: for peers")
		_, r := start(t, s)
		read(r)
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour+time.Second/2)
		defer cancel()
		wakes := 0
		for r.Wait(ctx) == nil {
			wakes++
		}
		v := read(r)
		if wakes != 1+3600 || v.Engine.ProblemCount() != 1 || len(v.Changed) != 1 {
			t.Errorf("%d wakes, %d problems, changes %v", wakes, v.Engine.ProblemCount(), v.Changed)
		}
	})
}

func TestTheConfirmingPollIsAskedForOnceAsThePeriodEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSource(1)
		_, r := start(t, s)
		time.Sleep(settlePeriod - time.Millisecond)
		s.expectCalls(t)
		if state := read(r).Settle; !state.Holding || state.Confirmed {
			t.Errorf("got %+v", state)
		}
		time.Sleep(time.Millisecond)
		s.expectCalls(t, "poll")
		time.Sleep(time.Minute)
		s.expectCalls(t)
		if state := read(r).Settle; !state.Confirmed {
			t.Errorf("got %+v", state)
		}
	})
}

func TestTheEngineRunsOnTheGivenClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		noon := time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
		m := Start(t.Context(), newSource(1), Options{Now: func() time.Time { return noon }})
		defer m.Stop()
		if v := read(m.NewReader()); !v.Now.Equal(noon) || !v.Engine.Now().Equal(noon) {
			t.Errorf("got %s and %s", v.Now, v.Engine.Now())
		}
	})
}

func TestAFailedSourceLeavesItsLastSnapshot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, rejected := newSource(2), errors.New("rejected")
		s.err = rejected
		m, r := start(t, s)
		if v := read(r); !errors.Is(v.Err, rejected) || v.Engine.Snapshot().Len() != 2 {
			t.Errorf("got %+v", v)
		}
		if err := m.Close(); err != nil {
			t.Error(err)
		}
		s.expectCalls(t, "close")
	})
}

type panickingSource struct{ *source }

func (panickingSource) Poll() { panic("out of range") }

func TestAPanicBecomesAnError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, r := start(t, panickingSource{newSource(1)})
		time.Sleep(settlePeriod)
		if err := read(r).Err; err == nil || !strings.Contains(err.Error(), "out of range") {
			t.Errorf("got %v", err)
		}
	})
}

// BenchmarkOneChange takes one change from the source to a reader, which should cost the same at every size.
func BenchmarkOneChange(b *testing.B) {
	for _, units := range []int{100, 20_000} {
		b.Run(fmt.Sprint(units, " units"), func(b *testing.B) {
			s := newSource(units)
			m := Start(b.Context(), s, Options{Settle: time.Hour})
			defer m.Stop()
			r := m.NewReader()
			awaitChange := func() {
				changed := false
				for !changed && r.Wait(b.Context()) == nil {
					r.Read(func(v *View) { changed = len(v.Changed) > 0 })
				}
			}
			awaitChange()
			for i := 0; b.Loop(); i++ {
				s.set("db/7", "idle", fmt.Sprint("waiting: step ", i%2))
				awaitChange()
			}
		})
	}
}
