package diagnose

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"jtop/model"
)

func TestContainersWithOneErrorAreOneProblem(t *testing.T) {
	w := newWorld(Options{})
	for i := range 11 {
		host := fmt.Sprint(1 + i%2*2)
		container := fmt.Sprintf("%s/lxd/%d", host, i)
		w.machine(host, "started", "running")
		w.machine(container, down, imageMismatch)
		w.unit(fmt.Sprint("api/", i), container, "allocating", noMachine)
	}
	en := w.after(time.Hour)
	d := en.Describe(en.ProblemAt(0))
	if en.ProblemCount() != 1 || d.Signature != "lxd-image-type-mismatch" {
		t.Fatal(summary(en))
	}
	if len(d.Affected) != 12 || d.Age.Duration != time.Hour {
		t.Errorf("it affects %v, for %v", d.Affected, d.Age)
	}
	if want := "11 containers on machines 1, 3 · holds up 11 units"; d.Extent != want {
		t.Errorf("extent: %s", d.Extent)
	}
	if command := d.Commands[0].Line; !strings.Contains(command, "-m prod:admin/web 1 ") {
		t.Errorf("command: %s", command)
	}
	if note := en.Note(unitKey("api/0")); note != "held up by 1/lxd/0" {
		t.Errorf("note: %s", note)
	}
}

func TestADownHostIsTheProblem(t *testing.T) {
	w := newWorld(Options{})
	w.machine("0", down, "running: Deployed")
	w.machine("0/lxd/0", down, "running")
	w.unit("db/0", "0/lxd/0", lost, "unknown: agent lost")
	w.unit("ntp/0", "db/0", lost, "unknown: agent lost")
	w.expect(t, 0, "error agent-lost 0 < 0/lxd/0,db/0,ntp/0,db,ntp")
	w.machine("0", "started", "running")
	w.expect(t, 0, "error agent-lost 0/lxd/0 < db/0,ntp/0,db,ntp")
}

func TestProblemsAreOrderedAndGroupedByHook(t *testing.T) {
	w := newWorld(Options{})
	w.unit("a/0", "", "idle", "blocked: nobody has heard of this")
	w.unit("a/1", "", "idle", "blocked: nobody has heard of this")
	w.unit("b/0", "", "idle", installFailed)
	w.unit("c/0", "", "idle", installFailed)
	w.unit("c/1", "", "idle", installFailed)
	w.unit("c/2", "", "idle", `error: hook failed: "start"`)
	w.expect(t, 0, "error hook-failed-install c/0,c/1 < c", "error hook-failed-install b/0 < b",
		"error hook-failed-other c/2 < c", "warning unknown-blocked a/0,a/1 < a")
}

func TestAFailedUnitKeepsItsProblemThroughARetry(t *testing.T) {
	w := newWorld(Options{})
	w.unit("db/0", "", "idle", installFailed)
	problem := w.after(time.Minute).ProblemAt(0)
	w.unit("db/0", "", "executing: running install hook", "maintenance: installing")
	if v := w.after(time.Second).Verdict(unitKey("db/0")); v.Problem != problem || v.Health != Failed || !v.Retrying {
		t.Errorf("during the retry: %+v", v)
	}
	w.unit("db/0", "", "idle", "active")
	w.expect(t, 0)
}

func TestStuckThresholds(t *testing.T) {
	for _, c := range []struct {
		minutes time.Duration
		want    string
		set     func(*world)
	}{
		{20, "stuck-waiting-for-machine 0 < db/0,db", func(w *world) {
			w.machine("0", "pending", "allocating: starting")
			w.unit("db/0", "0", "allocating", noMachine)
		}},
		{10, "stuck-waiting-for-machine 0/lxd/0", func(w *world) {
			w.machine("0", "pending", "running")
			w.machine("0/lxd/0", "pending", "pending")
			w.after(15 * time.Minute)
			w.machine("0", "started", "running")
		}},
		{10, "stuck-agent-install db/0 < db", func(w *world) {
			w.unit("db/0", "", "allocating", "waiting: installing agent")
		}},
		{30, "stuck-hook db/0 < db", func(w *world) {
			w.unit("db/0", "", "executing: running install hook", "maintenance: compiling")
		}},
		{30, "stuck-cluster-forming db/0 < db", func(w *world) {
			w.unit("db/0", "", "executing", "waiting: awaiting for member to start")
		}},
		{20, "unknown-stuck db/0 < db", func(w *world) {
			w.unit("db/0", "", "idle", "waiting: pondering")
			w.after(15 * time.Minute)
			w.unit("db/0", "", "idle", "waiting: musing")
		}},
		{10, "stuck-removal db/0 < db", func(w *world) {
			w.unit("db/0", "", "idle", "active")
			w.after(time.Hour)
			w.change(unitKey("db/0"), func(e *model.Entity) { e.Dying = true })
		}},
		{2, "k8s-loadbalancer-pending service/lb", func(w *world) {
			w.object("service/lb", "", "pending: load balancer lb has no address")
		}},
	} {
		t.Run(c.want, func(t *testing.T) {
			w := newWorld(Options{})
			c.set(w)
			w.expect(t, c.minutes*time.Minute-time.Second)
			w.expect(t, time.Second, "warning "+c.want)
		})
	}
}

func TestNothingBecomesStuckOnStaleData(t *testing.T) {
	w := newWorld(Options{Thresholds: UniformThresholds(time.Minute)})
	w.machine("0", "pending", "allocating")
	w.after(10 * time.Second)
	w.Meta.Link = model.Link{State: model.Stale, Since: w.now}
	w.expect(t, time.Hour)
	if age := w.engine.Age(model.MachineKey("0")); age.Duration != 10*time.Second {
		t.Errorf("the timer ran on to %v", age)
	}
	w.Meta.Link = model.Link{State: model.Live}
	w.expect(t, 0, "warning stuck-waiting-for-machine 0")
}

func TestATableGivesHints(t *testing.T) {
	w := newWorld(Options{})
	w.Meta.Untimed = true
	w.unit("db/0", "", "allocating", noMachine)
	w.expect(t, 0, "hint stuck-waiting-for-machine db/0 < db")
	if age := w.engine.ProblemAge(w.engine.ProblemAt(0)); age.Known {
		t.Errorf("age: %v", age)
	}
}

func TestATableGivesNoHintForTheHookOfAnActiveUnit(t *testing.T) {
	w := newWorld(Options{})
	w.Meta.Untimed = true
	w.unit("db/0", "", "executing", "active")
	w.expect(t, 0)
	if w.engine.Settled() {
		t.Error("a running hook is settled")
	}
	w.unit("db/0", "", "executing", "maintenance: installing")
	w.expect(t, 0, "hint stuck-hook db/0 < db")
}

func TestAnApplicationHasAProblemOnlyForWhatItsUnitsDoNotSay(t *testing.T) {
	w := newWorld(Options{})
	w.unit("db/0", "", "idle", "active")
	w.app("db", "waiting: installing agent")
	w.expect(t, time.Hour)
	w.app("db", "blocked: Missing relations: backup")
	w.expect(t, 0, "warning blocked-missing-relation db")
	w.unit("db/0", "", "idle", "blocked: Missing relations: backup, logging")
	w.expect(t, 0, "warning blocked-missing-relation db/0 < db")
}

func TestAMatchOnAnActiveUnitIsAWarning(t *testing.T) {
	w := newWorld(Options{})
	w.unit("etcd/0", "", "idle", "active: Errored with 0 known peers")
	w.expect(t, 0, "warning workload-unhealthy etcd/0 < etcd")
}

func TestABlockedRelativeIsALikelyCause(t *testing.T) {
	w := newWorld(Options{})
	w.unit("api/0", "", "idle", "waiting: pondering")
	w.change(appKey("api"), func(e *model.Entity) { e.Relations = []model.Relation{{Endpoint: "certs", App: "vault"}} })
	w.unit("vault/0", "", "idle", "blocked: Please unseal vault")
	advice, _ := w.after(time.Hour).Advice(unitKey("api/0"))
	note := w.engine.Note(unitKey("api/0"))
	if note != "likely held up by vault" || !strings.Contains(advice.Why, "Vault is sealed") {
		t.Errorf("note %q, why %q", note, advice.Why)
	}
}

func TestManyLostAgentsPointAtTheController(t *testing.T) {
	for _, c := range []struct {
		apart time.Duration
		want  bool
	}{{time.Second, true}, {time.Hour, false}} {
		w := newWorld(Options{})
		for i := range 6 {
			w.machine(fmt.Sprint(i), down, "running")
			w.after(c.apart)
		}
		advice, _ := w.engine.Advice(model.MachineKey("0"))
		if strings.Contains(advice.Why, "likelier") != c.want {
			t.Errorf("lost %v apart: %s", c.apart, advice.Why)
		}
	}
}

func TestAnExceptionExplainsAFailedHook(t *testing.T) {
	const exception = "OSError: [Errno 28] No space left on device"
	w := newWorld(Options{})
	w.unit("db/0", "", "idle", installFailed)
	w.change(unitKey("db/0"), func(e *model.Entity) { e.Evidence = []string{exception} })
	w.expect(t, 0, "error hook-failed-install db/0 < db")
	d := w.engine.Describe(w.engine.ProblemAt(0))
	if d.Summary != "install failed: "+exception || d.Evidence[1] != exception {
		t.Errorf("summary %q, evidence %q", d.Summary, d.Evidence)
	}
	if d.Cause != "disk-full" || !strings.Contains(d.Why, "The disk is full") {
		t.Errorf("cause %q, why %q", d.Cause, d.Why)
	}
}

func TestEntitiesThatHoldEachOtherDoNotHang(t *testing.T) {
	w := newWorld(Options{})
	w.unit("a/0", "b/0", lost, "unknown")
	w.unit("b/0", "a/0", lost, "unknown")
	w.expect(t, 0, "error agent-lost a/0,b/0 < a,b")
}

func TestABrokenRelationIsNoted(t *testing.T) {
	w := newWorld(Options{})
	w.unit("api/0", "", "idle", "active")
	w.change(appKey("api"), func(e *model.Entity) {
		e.Relations = []model.Relation{{Endpoint: "db", App: "pg", Status: "suspended"}}
	})
	if note := w.after(0).Note(appKey("api")); note != "relation db with pg: suspended" {
		t.Errorf("note: %q", note)
	}
}

func TestExtentNamesTheApplicationAndHook(t *testing.T) {
	w := newWorld(Options{})
	w.unit("db/0", "", "idle", `error: hook failed: "peers-relation-changed"`)
	w.unit("db/1", "", "idle", `error: hook failed: "peers-relation-changed"`)
	if got := w.after(0).Extent(w.engine.ProblemAt(0)); got != "2 units of db · peers-relation-changed" {
		t.Errorf("extent: %q", got)
	}
}
