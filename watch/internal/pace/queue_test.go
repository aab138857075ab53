package pace

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"jtop/watch/internal/budget"
)

// guest is a model whose statuses all take the same time.
type guest struct {
	took          time.Duration
	ill, onScreen bool

	reads int
	// late counts the readings that were stale before the next came.
	late int
}

// play lets guests take turns on a fake clock, and returns the controller's share after the first minute.
func play(guests []*guest, length time.Duration) (share float64) {
	var budgets budget.Controller
	budgets.Share()
	q := NewQueue(&budgets.Status, Periods{Ill: 15 * time.Second, Quiet: time.Minute, Overdue: 30 * time.Second})
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute+length)
	defer cancel()
	counted := time.Now().Add(time.Minute)
	var mu sync.Mutex
	var busy time.Duration
	var running sync.WaitGroup
	for _, g := range guests {
		seat := NewSeat()
		seat.SetOnScreen(g.onScreen)
		seat.Join(q, true)
		seat.SetIll(g.ill)
		running.Go(func() {
			defer seat.Leave()
			g.takeTurns(ctx, seat, func() {
				mu.Lock()
				defer mu.Unlock()
				if time.Now().After(counted) {
					busy += g.took
				}
			})
		})
	}
	running.Wait()
	return busy.Seconds() / length.Seconds()
}

func (g *guest) takeTurns(ctx context.Context, seat *Seat, answered func()) {
	for last := time.Now(); ; last = time.Now() {
		seat.Ask(Request{Due: last.Add(2 * time.Second)})
		select {
		case <-seat.Granted():
		case <-ctx.Done():
			return
		}
		requested := time.Now()
		if g.reads > 0 && requested.Sub(last) > seat.StaleAfter() {
			g.late++
		}
		time.Sleep(g.took)
		seat.Done(requested, time.Now(), false)
		g.reads++
		answered()
	}
}

func crowd(n int, like guest) (guests []*guest) {
	for range n {
		guests = append(guests, new(like))
	}
	return guests
}

func TestManyModelsShareATenthAndNoneIsStarved(t *testing.T) {
	const took = 100 * time.Millisecond
	for name, extra := range map[string]guest{
		"all alike":              {took: took},
		"a huge one":             {took: 5 * time.Second},
		"a huge one that is ill": {took: 5 * time.Second, ill: true},
		"a small one on screen":  {took: took, onScreen: true},
		"a huge one on screen":   {took: 5 * time.Second, onScreen: true},
		"a medium one on screen": {took: 300 * time.Millisecond, onScreen: true},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				guests := append(crowd(40, guest{took: took}), crowd(10, guest{took: took, ill: true})...)
				guests = append(guests, &extra)
				if share := play(guests, time.Hour); share > 0.085 || share < 0.07 {
					t.Errorf("statuses took %.3f of the controller's time", share)
				}
				for i, g := range guests {
					if g.late > 0 || g.reads < 5 {
						t.Errorf("model %d was read %d times, and was stale before %d of them", i, g.reads, g.late)
					}
				}
				if quiet, ill := guests[0].reads, guests[40].reads; 2*ill < 3*quiet {
					t.Errorf("an ill model was read %d times, and a quiet one %d", ill, quiet)
				}
			})
		})
	}
}

func TestAFewModelsKeepTheirPeriods(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const took = 10 * time.Millisecond
		quiet, ill := &guest{took: took}, &guest{took: took, ill: true}
		play([]*guest{quiet, ill}, 9*time.Minute)
		if quiet.reads != 10 || ill.reads != 40 {
			t.Errorf("in 10 minutes the quiet model was read %d times, and the ill one %d", quiet.reads, ill.reads)
		}
	})
}
