package watch

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"runtime/pprof"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"jtop/internal/monitor/fleet"
	"jtop/internal/sim"
)

// wellLog holds until when each model was truly well. One that is not in it has never been.
type wellLog struct {
	mu    sync.Mutex
	until map[string]time.Time
}

func (l *wellLog) set(name string, m *sim.Model, well bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if well {
		l.until[name] = time.Now().Add(never)
		m.StartUnit("db/0", "ready")
		return
	}
	m.SetWorkload("db/0", "blocked", "no good")
	if l.until[name].After(time.Now()) {
		l.until[name] = time.Now()
	}
}

// check fails for a model that reads well, and has not been so since it is said to have been read.
func (l *wellLog) check(t *testing.T, v *fleet.Verdict) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, m := range v.Models {
		read := m.Meta.Link.Polled.Add(-m.Meta.Skew)
		if m.Well() && (read.IsZero() || !l.until[m.Name].After(read)) {
			t.Errorf("%s reads well as of %s, but was last well at %s", m.Name, read, l.until[m.Name])
		}
	}
}

// fleetStriker brings random faults on an estate that a fleet follows.
type fleetStriker struct {
	*rand.Rand
	*estate
	f     *fleet.Fleet
	truth wellLog
	// homes has the controller of each model, by full name.
	homes map[string]*sim.Controller
	added int
	leave func()
}

func (k *fleetStriker) add(c *sim.Controller) {
	k.added++
	name := fmt.Sprint(c.Name(), ":admin/m", k.added)
	k.truth.mu.Lock()
	defer k.truth.mu.Unlock()
	k.truth.until[name], k.homes[name] = time.Now().Add(never), c
	addWellModel(c, fmt.Sprint("m", k.added))
}

func (k *fleetStriker) destroy(name string) {
	k.model(name).Destroy()
	delete(k.homes, name)
}

func (k *fleetStriker) strike() {
	name := pick(k.Rand, slices.Sorted(maps.Keys(k.homes))...)
	c, m := k.homes[name], k.model(name)
	k.truth.set(name, m, k.IntN(3) > 0)
	switch k.IntN(10) {
	case 0:
		c.DropConnections()
	case 1:
		c.Stop()
		k.awaitNotCurrent(name)
		must(k.t, c.StartNode(0))
	case 2:
		hang := c.Inject(sim.Fault{Method: "FullStatus", Model: m.UUID(), Effect: pick(k.Rand, sim.Hang, sim.Refuse)})
		k.awaitNotCurrent(name)
		hang.Lift()
	case 3:
		k.destroy(name)
		k.add(c)
	case 4:
		k.addUnreadable(c)
	case 5, 6:
		k.leave()
		if entry, err := k.f.Enter(name); err == nil { // it may be too new to be known
			k.leave = entry.Leave
		}
	default:
		effects := []sim.Effect{sim.DropBefore, sim.DropAfter, sim.Hang, sim.Late, sim.Garbage, sim.Misshapen, sim.Refuse}
		spoilt := c.Inject(sim.Fault{
			Method: pick(k.Rand, "FullStatus", "FullStatus", "ListModels", ""), Effect: pick(k.Rand, effects...),
			Times: 1, Delay: time.Duration(1+k.IntN(20)) * time.Millisecond, Message: "try again", Code: "try again",
		})
		eventually(k.t, "a spoilt call", func() bool { return spoilt.Hits() > 0 })
	}
}

func (k *fleetStriker) awaitNotCurrent(name string) {
	awaitVerdict(k.t, k.f, name+" not to be current", modelIs(name, func(m *fleet.Model) bool { return !m.IsCurrent() }))
}

// addUnreadable adds a model that never gives its status, so is never known to be well, and takes it away again.
func (k *fleetStriker) addUnreadable(c *sim.Controller) {
	k.added++
	uuid := fmt.Sprintf("%08d-0000-4000-8000-000000000000", k.added)
	options := sim.ModelOptions{Name: fmt.Sprint("m", k.added), UUID: uuid}
	c.Inject(sim.Fault{Method: "FullStatus", Model: options.UUID, Effect: sim.Refuse, Message: "not for you"})
	m := c.AddModel(options)
	awaitVerdict(k.t, k.f, "the refusal", modelIs(c.Name()+":"+m.Name(), func(m *fleet.Model) bool {
		return m.Reading == fleet.Unread && m.Trouble != ""
	}))
	m.Destroy()
}

func (k *fleetStriker) agreesWithTheTruth(v *fleet.Verdict) bool {
	return len(v.Models) == len(k.homes) && !slices.ContainsFunc(v.Models, func(m fleet.Model) bool {
		truth := k.model(m.Name)
		return truth == nil || !m.IsCurrent() || m.Well() != (truth.Entity("db/0").Workload.Value == "active")
	})
}

// goroutinesOf counts those that descend from a pprof.Do with this label.
func goroutinesOf(label string) (total int) {
	var profile strings.Builder
	_ = pprof.Lookup("goroutine").WriteTo(&profile, 1) // a Builder takes every write
	labelled := regexp.MustCompile(`(?m)^(\d+) @.*\n# labels: .*` + label)
	for _, stack := range labelled.FindAllStringSubmatch(profile.String(), -1) {
		count, _ := strconv.Atoi(stack[1])
		total += count
	}
	return total
}

func TestRandomFaultsOnSeveralControllers(t *testing.T) {
	t.Parallel()
	const faults, label = 60, "struck-fleet"
	e := newEstate(t, 0, sim.Options{}, sim.Options{Version: sim.Juju40}, sim.Options{Version: sim.Juju29})
	k := &fleetStriker{
		Rand: rand.New(rand.NewPCG(15, 0)), estate: e, leave: func() {},
		truth: wellLog{until: map[string]time.Time{}}, homes: map[string]*sim.Controller{},
	}
	pprof.Do(t.Context(), pprof.Labels(label, "yes"), func(context.Context) {
		k.f = e.watch("m*", func(o *Options) { o.timing.Overdue, o.timing.List = 100*time.Millisecond, 40*time.Millisecond })
	})
	awaitVerdict(t, k.f, "the empty lists", func(v *fleet.Verdict) bool { return v.NoMatch != nil })
	withNoModel := goroutinesOf(label)
	if withNoModel == 0 {
		t.Fatal("the fleet's goroutines cannot be told from others")
	}
	result, stop := background(t, func(ctx context.Context) error {
		for {
			v := k.f.Verdict()
			k.truth.check(t, v)
			if err := k.f.Wait(ctx, v); err != nil {
				return err
			}
		}
	})
	for i := range 9 {
		k.add(e.controllers[i%3])
	}
	for i := range faults {
		if i%20 == 0 {
			k.leave()
			awaitVerdict(t, k.f, "the truth", k.agreesWithTheTruth)
		}
		k.strike()
	}
	k.leave()
	awaitVerdict(t, k.f, "the truth", k.agreesWithTheTruth)

	for name := range k.homes {
		k.destroy(name)
	}
	eventually(t, "only the controllers' own connections and goroutines to be left", func() bool {
		hasMore := func(c *sim.Controller) bool { return connectionsTo(c) != 1 }
		return !slices.ContainsFunc(e.controllers, hasMore) && goroutinesOf(label) <= withNoModel
	})
	stop()
	wantIs(t, result(), context.Canceled)
}
