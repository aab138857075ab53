//go:build linux

package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"jtop/internal/clock"
	"jtop/internal/sim"
)

// pollPeriod is how often jtop asks for FullStatus beside the all-watcher.
const pollPeriod = 15 * time.Second

// world is a simulated controller with a model of healthy units, and a home whose client store leads to it.
type world struct {
	*lab
	controller *sim.Controller
	model      *sim.Model
	units      []string
	home       home
}

func (l *lab) newWorld(version sim.Version, units int) (*world, error) {
	h, err := l.newHome()
	if err != nil {
		return nil, err
	}
	controller, err := sim.Start(sim.Options{Version: version})
	if err != nil {
		return nil, err
	}
	if err := controller.WriteStore(h.path("juju")); err != nil {
		controller.Close()
		return nil, err
	}
	return &world{l, controller, controller.Model(), controller.Model().Fill(units), h}, nil
}

func (w *world) close() { w.controller.Close() }

func (w *world) polls() int { return w.controller.Count("FullStatus") }

// watch starts jtop, and returns the seconds that it took to show a live table with every unit counted.
func (w *world) watch(ctx context.Context, lines int) (t *terminal, startUp float64, err error) {
	t, err = w.inTerminal(w.home.command(ctx, w.jtop), lines)
	if err != nil {
		return nil, 0, err
	}
	allUnits := fmt.Sprintf("/%d ", len(w.units))
	startUp, err = t.timeTo(ctx, "the first table", containing("● live", "MESSAGE", allUnits))
	if err != nil {
		t.close()
		return nil, 0, err
	}
	return t, startUp, nil
}

// churn changes the messages of units at random, until stop is called.
func (w *world) churn(units []string, perSecond int) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		repeat(ctx, perSecond, func(n int) {
			w.model.SetWorkload(units[rand.N(len(units))], "active", fmt.Sprintf("Serving %d clients", n))
		})
	})
	return func() {
		cancel()
		running.Wait()
	}
}

// repeat acts once at a random moment of each interval, so that it keeps in step with no poll and no frame.
// If it is held up it catches up. It passes the moment's number, from 0.
func repeat(ctx context.Context, perSecond int, act func(n int)) {
	if perSecond == 0 {
		return
	}
	start, interval := time.Now(), time.Second/time.Duration(perSecond)
	for n := 0; ; n++ {
		due := start.Add(time.Duration(n)*interval + rand.N(interval))
		clock.Sleep(ctx, time.Until(due))
		if ctx.Err() != nil { // also when it is catching up, and so does not sleep
			return
		}
		act(n)
	}
}
