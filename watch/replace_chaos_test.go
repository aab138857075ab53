package watch

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"jtop/internal/action"
	"jtop/internal/sim"
	"jtop/model"
)

// saboteur disturbs one replacement. It counts a moment before and after each call that a replacement can make, and
// starts the old machine at one moment and breaks the link at another.
//
// From the last status to the removal no client can see a start. There the machine only begins to be provisioned
// again, as a real one must before a unit can run. TestAStartAfterTheLastStatusIsNotSeen has the case that is left.
type saboteur struct {
	w       *world
	machine string
	apps    []string

	startAt, breakAt int
	effect           sim.Effect

	mu             sync.Mutex
	moment         int
	adds, removals int
	// carriedOut counts the adds that took effect. The first status after the last of them opens the window.
	carriedOut int
	inWindow   bool
}

func newSaboteur(w *world, random *rand.Rand, round int) *saboteur {
	s := &saboteur{w: w, machine: fmt.Sprintf("1/lxd/%d", 10*round)}
	if random.IntN(4) == 0 {
		s.machine = fmt.Sprint(10 * round)
	}
	for _, letter := range "abc"[:1+random.IntN(3)] {
		s.apps = append(s.apps, fmt.Sprintf("app%d%c", round, letter))
	}
	moments := 2 * (4 + 2*len(s.apps)) // more than there are, so that some rounds are left alone
	s.startAt, s.breakAt = random.IntN(moments), random.IntN(2*moments)
	effects := []sim.Effect{sim.DropBefore, sim.DropAfter, sim.Garbage, sim.Misshapen, sim.Refuse}
	s.effect = effects[random.IntN(len(effects))]
	return s
}

func (s *saboteur) oldUnits() (units []string) {
	for _, app := range s.apps {
		units = append(units, app+"/0")
	}
	return units
}

func (s *saboteur) before(call sim.Call) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.step(call) {
		s.w.Inject(sim.Fault{Method: call.Method, Effect: s.effect, Times: 1, Message: "no"})
	}
	switch {
	case call.Method == "AddUnits":
		s.adds++
	case isRemoval(call):
		s.removals++
	case call.Method == "FullStatus" && s.carriedOut == len(s.apps):
		s.inWindow = true
	}
}

func (s *saboteur) after(call sim.Call) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if call.Method == "AddUnits" {
		s.carriedOut++
	}
	if s.step(call) {
		s.w.DropConnections()
	}
}

// step counts a moment, and reports whether the link is to break at it.
func (s *saboteur) step(call sim.Call) bool {
	if call.Method != "FullStatus" && call.Method != "AddUnits" && call.Method != destroyCall {
		return false
	}
	moment := s.moment
	s.moment++
	switch {
	case moment != s.startAt, s.removals > 0:
	case s.inWindow:
		s.w.m.RestartProvisioning(s.machine)
	default:
		s.w.startAfterAll(s.machine, s.oldUnits()...)
	}
	return moment == s.breakAt
}

// check holds an outcome against what the controller has done. steps are those that jtop claims.
func (s *saboteur) check(t *testing.T, steps string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.adds > len(s.apps) || s.removals > 1 {
		t.Errorf("%s: %d adds and %d removals were sent for %q", s.machine, s.adds, s.removals, s.apps)
	}
	removed := !s.w.m.Has(s.machine)
	if !isUnknown(err) && removed != (err == nil) {
		t.Errorf("%s: removed is %t, with the error %v", s.machine, removed, err)
	}
	for _, app := range s.apps {
		if len(s.w.m.App(app).Units()) == 0 {
			t.Errorf("%s has lost its unit, with the error %v", app, err)
		}
		exists, claimed := s.w.m.Has(app+"/1"), strings.Contains(steps, app+"/1")
		admitted := isUnknown(err) && strings.Contains(err.Error(), app+" may have been added")
		if exists != claimed && (claimed || !admitted) {
			t.Errorf("that %s/1 exists is %t, but jtop says %q and %v", app, exists, steps, err)
		}
	}
}

func isUnknown(err error) bool { return errors.Is(err, model.ErrOutcomeUnknown) }

func endingOf(err error) string {
	switch {
	case err == nil:
		return "replaced"
	case isUnknown(err):
		return "unknown"
	case strings.Contains(err.Error(), "was not removed, because it has started"):
		return "started after an add"
	}
	return "stopped"
}

func TestNoReplacementLosesAUnit(t *testing.T) {
	t.Parallel()
	forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
		random := rand.New(rand.NewPCG(16, uint64(w.Version()[0])+uint64(w.Version()[2])<<8))
		session := w.live(onDemand)
		endings := map[string]int{}
		const rounds = 31
		for round := 1; round <= rounds; round++ {
			s := newSaboteur(w, random, round)
			if round == rounds { // background polls count as moments too, so every random break may miss the changes
				s.startAt, s.breakAt = -1, -1
				w.Inject(sim.Fault{Method: "AddUnits", Effect: sim.DropAfter, Times: 1})
			}
			key := w.neverStarted(s.machine, s.oldUnits()...)
			planned, err := action.New(polled(t, session), action.Replace, key, nil)
			must(t, err)

			w.BeforeCall(s.before)
			w.AfterCall(s.after)
			output, err := session.ActWithResult(t.Context(), planned.Action)
			w.BeforeCall(nil)
			w.AfterCall(nil)
			w.Heal()
			s.check(t, strings.Join(planned.Steps(action.Result{Output: output}), "; "), err)
			endings[endingOf(err)]++
		}
		for _, each := range w.m.Destroyed() {
			if each.Started {
				t.Errorf("%s had started, and was removed", each.ID)
			}
		}
		t.Log(endings)
		for _, ending := range []string{"replaced", "unknown", "started after an add"} {
			if endings[ending] == 0 {
				t.Errorf("no round ended as %q: %v", ending, endings)
			}
		}
	})
}
