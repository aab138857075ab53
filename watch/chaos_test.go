package watch

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/sim"
)

// churner changes a model at random.
type churner struct {
	*rand.Rand
	m     *sim.Model
	units []string
	added int
}

func newChurner(m *sim.Model, seed uint64, units int) *churner {
	c := &churner{Rand: rand.New(rand.NewPCG(seed, 0)), m: m}
	for range units {
		c.units = append(c.units, c.deploy())
	}
	return c
}

func pick[T any](r *rand.Rand, items ...T) T { return items[r.IntN(len(items))] }

func (c *churner) deploy() string {
	c.added++
	machine, name := fmt.Sprint(c.added), fmt.Sprintf("app%d/%d", c.added%4, c.added)
	c.m.AddMachine(machine)
	c.m.StartMachine(machine)
	c.m.AddUnit(name, machine)
	return name
}

func (c *churner) change() {
	i := c.IntN(len(c.units))
	name, hook := c.units[i], pick(c.Rand, "install", "config-changed")
	pick(c.Rand,
		func() { c.m.RunHook(name, hook) },
		func() { c.m.FailHook(name, hook) },
		func() { c.m.SetWorkload(name, pick(c.Rand, "waiting", "blocked"), fmt.Sprint("for peer ", c.Int())) },
		func() { c.m.Disconnect(c.m.Entity(name).Parent) },
		func() { c.mend(name) },
		func() { c.m.Remove(c.m.Entity(name).Parent); c.units[i] = c.deploy() },
	)()
}

func (c *churner) mend(names ...string) {
	for _, name := range names {
		c.m.Reconnect(c.m.Entity(name).Parent)
		c.m.StartUnit(name, "ready")
	}
}

// truthLog holds when the model may have been settled, by a rule that shares nothing with jtop's.
type truthLog struct {
	mu      sync.Mutex
	settled bool
	until   time.Time
}

func (l *truthLog) around(m *sim.Model, change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change()
	if l.settled {
		l.until = time.Now()
	}
	l.settled = !slices.ContainsFunc(m.Entities(), func(e sim.Entity) bool {
		return e.Kind == "unit" && (e.Agent.Value != "idle" || e.Workload.Value != "active")
	})
}

func (l *truthLog) settledAfter(t time.Time) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.settled || l.until.After(t)
}

// strikeAtRandom returns once the fault has been felt.
func (w *world) strikeAtRandom(r *rand.Rand) {
	methods := []string{"FullStatus", "FullStatus", "Login", ""}
	if w.Version() != sim.Juju40 {
		methods = append(methods, "WatchAll", "Next")
	}
	fault := sim.Fault{
		Method: pick(r, methods...), Effect: pick(r, sim.DropBefore, sim.DropAfter, sim.Hang, sim.Late, sim.Garbage, sim.Misshapen, sim.Refuse),
		Times: 1, Delay: time.Duration(1+r.IntN(20)) * time.Millisecond, Message: "try again", Code: "try again",
	}
	switch r.IntN(12) {
	case 0:
		w.DropConnections()
	case 1:
		w.StopNode(0)
		must(w.t, w.StartNode(0))
	case 2:
		w.SetSilent(true)
		sleep(w.t.Context(), fault.Delay)
		w.SetSilent(false)
	default:
		injection := w.Inject(fault)
		if fault.Method == "Login" {
			w.DropConnections()
		}
		eventually(w.t, fmt.Sprintf("%+v", fault), func() bool {
			if injection.Hits() == 0 && (fault.Method == "WatchAll" || fault.Method == "Next") {
				w.m.StopWatchers()
			}
			return injection.Hits() > 0
		})
	}
}

func TestAThousandRandomFaults(t *testing.T) {
	t.Parallel()
	const faults = 1000
	for seed, version := range sim.Versions() {
		t.Run(string(version), func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, sim.Options{Version: version})
			churn := newChurner(w.m, uint64(seed), 4)
			s := w.live(inMode(ModeWait), func(o *Options) {
				o.timing.watchedPoll, o.timing.lonePoll, o.timing.lastRetry = settle/4, settle/4, settle/4
			})
			var truth truthLog
			var passed atomic.Int64
			result, stop := background(t, func(ctx context.Context) error {
				for {
					began := time.Now()
					if err := s.Wait(ctx, diagnose.NewEngine(diagnose.Options{}), WaitOptions{Settle: settle / 4, ErrorGrace: never}); err != nil {
						return err
					}
					if passed.Add(1); !truth.settledAfter(began.Add(settle / 4)) {
						t.Error("a wait passed on a model that was not settled")
					}
				}
			})
			for i := range faults / len(sim.Versions()) {
				if i%25 < 20 {
					truth.around(w.m, churn.change)
				} else {
					truth.around(w.m, func() { churn.mend(churn.units...) })
				}
				w.strikeAtRandom(churn.Rand)
				if i%25 == 19 {
					w.converge(s)
				}
			}
			before := passed.Load()
			eventually(t, "a wait to pass", func() bool { return passed.Load() > before })
			w.converge(s)
			stop()
			wantIs(t, result(), context.Canceled)
		})
	}
}

// BenchmarkADayOfChurn runs a model of 50 units through a day on a fast clock, with ten changes a minute and a dropped
// link each hour. The heap, which has the simulator in it too, is compared with that after a first day, which fills the bounded logs.
func BenchmarkADayOfChurn(b *testing.B) {
	const warmUp, day = 24, 24
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // empties the pools
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / 1024
	}
	for b.Loop() {
		var ahead atomic.Int64
		w := newWorld(b, sim.Options{Now: func() time.Time { return time.Now().Add(time.Duration(ahead.Load())) }})
		churn, s, en := newChurner(w.m, 1, 50), w.live(), diagnose.NewEngine(diagnose.Options{})
		var warm float64
		for hour := range warmUp + day {
			if hour == warmUp {
				warm = heap()
			}
			for range 12 {
				ahead.Add(int64(5 * time.Minute))
				for range 50 {
					churn.change()
				}
				s.Poll()
				en.Update(w.converge(s), time.Now())
			}
			w.DropConnections()
			polled(b, s)
		}
		end := heap()
		b.ReportMetric(end, "heap-KiB")
		b.ReportMetric(end-warm, "growth-KiB/day")
		runtime.KeepAlive(en)
		must(b, s.Close())
		w.Close()
	}
}
