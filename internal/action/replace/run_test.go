package replace

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"jtop/internal/diagnose"
	"jtop/model"
)

// fake is a controller whose container 1/lxd/0 has failed, with db/0 and web/0 on it.
type fake struct {
	meta     model.Meta
	entities map[string]model.Entity
	preview  Removal
	calls    []string
	// before runs ahead of a call, and fails has its error. Calls are numbered from 1.
	before map[int]func()
	fails  map[int]error
}

func newFake() *fake {
	f := &fake{
		meta:     model.Meta{Name: "prod", Type: "iaas"},
		entities: map[string]model.Entity{},
		preview:  Removal{Units: []string{"web/0", "db/0"}},
	}
	f.put(model.Entity{Key: model.MachineKey("1"), Agent: model.Status{Value: "started"}})
	f.putFailed("1/lxd/0")
	for _, app := range []string{"db", "web"} {
		f.put(model.Entity{Key: model.Key{Kind: model.Application, ID: app}})
		f.putUnit(app+"/0", "1/lxd/0")
	}
	return f
}

func (f *fake) put(e model.Entity) { f.entities[e.ID] = e }

func (f *fake) putFailed(id string) {
	key := model.MachineKey(id)
	f.put(model.Entity{Key: key, Parent: key.Host(), Instance: model.Status{Value: "provisioning error"}})
}

func (f *fake) putUnit(name, machine string) {
	f.put(model.Entity{
		Key: model.Key{Kind: model.Unit, ID: name}, App: diagnose.AppOf(name), Parent: model.MachineKey(machine),
		Agent: model.Status{Value: "allocating"},
	})
}

func (f *fake) edit(id string, change func(*model.Entity)) {
	e := f.entities[id]
	change(&e)
	f.put(e)
}

func (f *fake) call(name string) error {
	f.calls = append(f.calls, name)
	if before := f.before[len(f.calls)]; before != nil {
		before()
	}
	return f.fails[len(f.calls)]
}

func (f *fake) Status(context.Context) (Model, error) {
	err := f.call("status")
	return OfStatus(f.meta, maps.Values(f.entities)), err
}

func (f *fake) CanPreviewRemoval() bool { return true }

func (f *fake) PreviewRemoval(_ context.Context, machine string) (Removal, error) {
	return f.preview, f.call("preview " + machine)
}

func (f *fake) AddUnit(_ context.Context, app string, to Placement) (string, error) {
	if err := f.call(fmt.Sprintf("add %s %v", app, to)); err != nil {
		return "", err
	}
	f.put(model.Entity{Key: model.MachineKey("1/lxd/1"), Parent: model.MachineKey("1")})
	f.putUnit(app+"/1", "1/lxd/1")
	return app + "/1", nil
}

func (f *fake) ForceRemove(_ context.Context, machine string) (Removal, error) {
	return Removal{}, f.call("remove " + machine)
}

func target() Target { return Target{model.MachineKey("1/lxd/0"), []string{"db/0", "web/0"}} }

func allCalls() []string {
	return []string{
		"status", "preview 1/lxd/0", "add db {1 }", "status", "add web { 1/lxd/1}", "status", "remove 1/lxd/0",
	}
}

func TestTheStepsComeInOrder(t *testing.T) {
	f := newFake()
	progress, err := Run(t.Context(), f, target())
	if err != nil || !slices.Equal(f.calls, allCalls()) {
		t.Fatalf("got %v after %q", err, f.calls)
	}
	if got := progress.Steps(); !slices.Equal(got, []string{"added db/1, web/1 on 1/lxd/1"}) {
		t.Errorf("got %q", got)
	}
}

func TestALostReplyEndsTheStepsAndSaysWhatWasDone(t *testing.T) {
	const (
		kept   = "1/lxd/0 was not removed, because "
		status = "reading the status failed: no reply came"
	)
	for i, want := range []string{
		"nothing was changed, because " + status,
		"nothing was changed, because the dry run of the removal failed: no reply came",
		kept + "no reply came, so a unit of db may have been added",
		kept + status + "; db/1 is spare",
		kept + "no reply came, so a unit of web may have been added; db/1 is spare",
		kept + status + "; db/1, web/1 are spare",
		"no reply came to the removal of 1/lxd/0",
	} {
		f := newFake()
		f.fails = map[int]error{i + 1: ErrNoReply}
		_, err := Run(t.Context(), f, target())
		if !errors.Is(err, model.ErrOutcomeUnknown) || err.Error() != want || !slices.Equal(f.calls, allCalls()[:i+1]) {
			t.Errorf("got %q after %q, want %q", err, f.calls, want)
		}
	}
}

type change struct {
	want string
	make func(*fake)
}

func edited(id, want string, edit func(*model.Entity)) change {
	return change{want, func(f *fake) { f.edit(id, edit) }}
}

func dying(e *model.Entity) { e.Dying = true }

// unsafeChanges each make it wrong to remove 1/lxd/0.
func unsafeChanges() []change {
	under := func(parent string, key model.Key) func(*fake) {
		return func(f *fake) { f.put(model.Entity{Key: key, Parent: f.entities[parent].Key}) }
	}
	return []change{
		edited("1/lxd/0", "has started", func(e *model.Entity) { e.Agent.Value = "started" }),
		edited("1/lxd/0", "has an instance (juju-0)", func(e *model.Entity) { e.ProviderID = "juju-0" }),
		edited("1/lxd/0", "is being provisioned", func(e *model.Entity) { e.Instance.Value = "allocating" }),
		edited("1/lxd/0", "is already being removed", dying),
		edited("web/0", "web/0 is no longer allocating", func(e *model.Entity) { e.Agent.Value = "lost" }),
		edited("web/0", "web/0 is being removed", dying),
		edited("web", "web/0 is being removed", dying),
		{"is no longer in the model", func(f *fake) { delete(f.entities, "1/lxd/0") }},
		{"now holds db/0, db/7, web/0", func(f *fake) { f.putUnit("db/7", "1/lxd/0") }},
		{"holds 1/lxd/0/lxd/0", under("1/lxd/0", model.MachineKey("1/lxd/0/lxd/0"))},
		{"db/0 has the storage data/0", under("db/0", model.Key{Kind: model.Storage, ID: "data/0"})},
		{"db/0 has the unit ntp/0", under("db/0", model.Key{Kind: model.Unit, ID: "ntp/0"})},
	}
}

// wantStopAt makes a change just before a call, which must then be the last.
func wantStopAt(t *testing.T, call int, c change) {
	t.Helper()
	f := newFake()
	f.before = map[int]func(){call: func() { c.make(f) }}
	_, err := Run(t.Context(), f, target())
	if err == nil || !strings.Contains(err.Error(), c.want) || !slices.Equal(f.calls, allCalls()[:call]) {
		t.Errorf("got %v after %q, want %q after %d calls", err, f.calls, c.want, call)
	}
}

func TestEveryStatusStopsARemovalThatCouldLoseSomething(t *testing.T) {
	for _, c := range unsafeChanges() {
		for _, call := range []int{1, 4, 6} {
			wantStopAt(t, call, c)
		}
	}
}

func TestNothingIsAddedInTheWrongPlace(t *testing.T) {
	for _, c := range []change{
		{"in the controller model", func(f *fake) { f.meta.Name = "controller" }},
		{"in the controller model", func(f *fake) {
			key := model.Key{Kind: model.Application, ID: "controller"}
			f.put(model.Entity{Key: key, Details: model.Details{Charm: "juju-controller"}})
		}},
		{"cannot tell", func(f *fake) { f.meta.Name = "" }},
		{"cannot tell", func(f *fake) { f.meta.Type = "" }},
		{"Kubernetes", func(f *fake) { f.meta.Type = "caas" }},
		{"has no units", func(f *fake) { delete(f.entities, "db/0"); delete(f.entities, "web/0") }},
		edited("1", "is not up", func(e *model.Entity) { e.Agent.Value = "down" }),
		edited("1", "is not up", dying),
	} {
		wantStopAt(t, 1, c)
	}
}

func TestADryRunThatListsTheUnexpectedStopsIt(t *testing.T) {
	for want, removal := range map[string]Removal{
		"the storage data/0":            {Units: target().Units, Storage: []string{"data/0"}},
		"1 container":                   {Units: target().Units, Containers: 1},
		"db/0, web/0, web/4, and not":   {Units: []string{"db/0", "web/0", "web/4"}},
		"no units, and not db/0, web/0": {},
	} {
		f := newFake()
		f.preview = removal
		_, err := Run(t.Context(), f, target())
		if err == nil || !strings.Contains(err.Error(), "the dry run lists "+want) || len(f.calls) != 2 {
			t.Errorf("got %v after %q, want %q", err, f.calls, want)
		}
	}
}

func TestNothingIsRemovedUnlessTheNewUnitsWillStay(t *testing.T) {
	for _, c := range []change{
		{"web/1 is being removed, or has gone", func(f *fake) { delete(f.entities, "web/1") }},
		edited("db/1", "db/1 is being removed", dying),
		edited("1/lxd/1", "db/1 has no machine", dying),
		{"web/1 has no machine", func(f *fake) { f.putUnit("web/1", "") }},
		{"it now holds db/0, web/0, web/1", func(f *fake) { f.putUnit("web/1", "1/lxd/0") }},
	} {
		wantStopAt(t, 6, c)
	}
}

func TestAUnitThatJujuAddedButCouldNotPlaceIsNamed(t *testing.T) {
	f := newFake()
	f.putUnit("db/1", "") // not ours
	f.before = map[int]func(){3: func() { f.putUnit("db/2", "") }}
	f.fails = map[int]error{3: errors.New("cannot assign")}
	_, err := Run(t.Context(), f, target())
	const want = "1/lxd/0 was not removed, because adding a unit of db failed: cannot assign; db/2 is spare"
	if err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

func TestNothingIsAddedWithoutTheTimeToFinish(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for takes, calls := range map[time.Duration]int{5 * time.Second: 7, 7 * time.Second: 1} {
			f := newFake()
			f.before = map[int]func(){1: func() { time.Sleep(takes) }}
			ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
			_, err := Run(ctx, f, target())
			cancel()
			if len(f.calls) != calls {
				t.Errorf("with a status of %s, got %v after %q", takes, err, f.calls)
			}
		}
	})
}
