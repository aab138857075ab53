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

	"jtop/internal/clock"
	"jtop/internal/diagnose"
	"jtop/internal/sim"
	"jtop/internal/sim/cluster"
	"jtop/model"
)

// churner changes a model at random.
type churner struct {
	*rand.Rand
	m     *sim.Model
	units []string
	added int
}

func newChurner(m *sim.Model, seed uint64, units int) *churner {
	c := &churner{Rand: rand.New(rand.NewPCG(seed, 0)), m: m, added: 10} // past the ids that a world starts with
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
		// The new unit comes first, or the model could be settled in between, unseen by a truthLog.
		func() { c.units[i] = c.deploy(); c.m.Remove(c.m.Entity(name).Parent) },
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

// striker brings random faults on a world that one session follows.
type striker struct {
	*rand.Rand
	w *world
	s *Session
	// stranger is an address in the store that answers with another controller's certificate.
	stranger string
}

const oddStorage = "data/0"

// newStriker opens a wait's session, on a world that has db/0.
func newStriker(w *world, r *rand.Rand) *striker {
	stranger := newWorld(w.t, sim.Options{}).Addresses()[0]
	w.AlsoAt(stranger)
	must(w.t, w.WriteStore(w.store))
	if w.Version() == sim.Juju36 { // the others never refuse it
		w.m.AddStorage(oddStorage, "db/0")
	}
	s := w.open(inMode(ModeWait), func(o *Options) {
		o.timing.PollWithWatcher, o.timing.PollWithoutWatcher, o.timing.LastRetry = settle/4, settle/4, settle/4
		o.timing.Overdue = 3 * settle
	})
	await(w.t, s, "the first status", isLive)
	return &striker{r, w, s, stranger}
}

// strike returns once the fault has been felt.
func (k *striker) strike() {
	w := k.w
	switch k.IntN(24) {
	case 0, 1:
		w.DropConnections()
	case 2:
		w.StopNode(0)
		must(w.t, w.StartNode(0))
	case 3:
		w.StopNode(0)
		await(w.t, k.s, "a dial that only the stranger answers", staleBecause(k.stranger))
		must(w.t, w.StartNode(0))
	case 4, 5:
		w.SetSilent(true)
		clock.Sleep(w.t.Context(), k.delay())
		w.SetSilent(false)
	case 6:
		k.refuseStorage()
	case 7:
		k.answerOnlyPings()
	default:
		k.spoilACall()
	}
}

func (k *striker) delay() time.Duration { return time.Duration(1+k.IntN(20)) * time.Millisecond }

func (k *striker) refuseStorage() {
	if k.w.Version() != sim.Juju36 {
		k.spoilACall()
		return
	}
	k.w.m.SetStorageUnbacked(oddStorage, true)
	defer k.w.m.SetStorageUnbacked(oddStorage, false)
	await(k.w.t, k.s, "a status without storage", func(snap *model.Snapshot) bool {
		return isLive(snap) && hasNotice("cannot see storage")(snap)
	})
}

func (k *striker) answerOnlyPings() {
	polled(k.w.t, k.s) // on a connection that will not drop
	hang := k.w.Inject(sim.Fault{Method: "FullStatus", Effect: sim.Hang})
	defer hang.Lift()
	await(k.w.t, k.s, "a stale link", linkIs(model.Stale))
}

func (k *striker) spoilACall() {
	w := k.w
	methods := []string{"FullStatus", "FullStatus", "Login", ""}
	if w.Version() != sim.Juju40 {
		methods = append(methods, "WatchAll", "Next")
	}
	effects := []sim.Effect{sim.DropBefore, sim.DropAfter, sim.Hang, sim.Late, sim.Garbage, sim.Misshapen, sim.Refuse}
	fault := sim.Fault{
		Method: pick(k.Rand, methods...), Effect: pick(k.Rand, effects...),
		Times: 1, Delay: k.delay(), Message: "try again", Code: "try again",
	}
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

func TestAThousandRandomFaults(t *testing.T) {
	t.Parallel()
	const each = 200
	for seed, version := range sim.Versions() {
		t.Run(string(version), func(t *testing.T) {
			t.Parallel()
			strikeMachineModel(t, version, uint64(seed), each)
		})
	}
	t.Run("kubernetes", func(t *testing.T) {
		t.Parallel()
		strikeKubernetesModel(t, each)
	})
}

func strikeMachineModel(t *testing.T, version sim.Version, seed uint64, faults int) {
	w := settledWorld(t, sim.Options{Version: version})
	churn := newChurner(w.m, seed, 4)
	striker := newStriker(w, churn.Rand)
	s := striker.s
	var truth truthLog
	var passed atomic.Int64
	result, stop := background(t, func(ctx context.Context) error {
		options := WaitOptions{Settle: settle / 4, ErrorGrace: never}
		for {
			began := time.Now()
			if err := s.Wait(ctx, diagnose.NewEngine(diagnose.Options{}), options); err != nil {
				return err
			}
			passed.Add(1)
			if !truth.settledAfter(began.Add(options.Settle)) {
				t.Error("a wait passed on a model that was not settled")
			}
		}
	})
	for i := range faults {
		if i%25 < 20 {
			truth.around(w.m, churn.change)
		} else {
			truth.around(w.m, func() { churn.mend(churn.units...) })
		}
		striker.strike()
		if i%25 == 19 {
			w.converge(s)
		}
	}
	before := passed.Load()
	eventually(t, "a wait to pass", func() bool { return passed.Load() > before })
	w.converge(s)
	stop()
	wantIs(t, result(), context.Canceled)
}

// strikeKubernetesModel fails the cluster too, while only a load balancer keeps the model from being settled.
func strikeKubernetesModel(t *testing.T, faults int) {
	const rounds = 5
	k := startCluster(t)
	w, pending := settledOnKubernetes(t, k, accessTo(k))
	ready := pending
	ready.Address = "192.0.2.80"
	striker := newStriker(w, rand.New(rand.NewPCG(4, 0)))
	s := striker.s
	for range rounds {
		k.Apply(pending)
		await(t, s, "the pending load balancer", shows(balancerKey, "pending"))
		waiting := startWait(t, s, diagnose.Goal{}, WaitOptions{Settle: settle / 4, ErrorGrace: never})
		for i := range faults / rounds {
			if i == faults/rounds*3/4 {
				k.SetFault(cluster.Fault{Effect: cluster.Unavailable})
				k.CutWatches()
				await(t, s, "a stale cluster", clusterIs(model.Stale))
				continue
			}
			striker.strike()
		}
		polled(t, s)
		waiting.goesOn()
		k.Apply(ready)
		k.SetFault(cluster.Fault{})
		must(t, waiting.result())
	}
}

// BenchmarkADayOfChurn runs a model of 50 units through a day on a fast clock, with ten changes a minute and a dropped
// link each hour. The heap, which has the simulator in it too, is compared with that after a first day, which fills
// the bounded logs.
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
