package watch

import (
	"testing"
	"time"

	"jtop/internal/juju"
	"jtop/internal/sim"
	"jtop/model"
)

func TestFollowsTheModel(t *testing.T) {
	t.Parallel()
	forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
		s := w.live()
		meta := s.Current().Meta
		wantEqual(t, "the model", meta.FullName(), "sim:admin/default")
		wantEqual(t, "its type", meta.Type, "iaas")
		wantEqual(t, "its version", meta.Version, string(w.Version()))
		wantEqual(t, "a subordinate's parent", s.Current().Get(unit("ntp/0")).Parent, unit("db/0"))
		for _, change := range []func(){
			func() { w.m.AddMachine("1/lxd/1"); w.m.AddUnit("web/1", "1/lxd/1") },
			func() { w.m.FailProvisioning("1/lxd/1", "no matching image") },
			func() { w.m.RunHook("db/0", "config-changed"); w.m.FailHook("db/0", "config-changed") },
			func() { w.m.AddSubordinate("ntp/1", "web/0"); w.m.AddSAAS("grafana", "admin/cos.grafana") },
			func() { w.m.SetWorkload("web", "blocked", "needs a database"); w.m.SetDying("web/0") },
			func() { w.m.Remove("1"); w.m.InjectNovelties() },
		} {
			change()
			w.converge(s)
		}
		wantEqual(t, "notices", s.Current().Meta.Notices, nil)
		wantEqual(t, "logins", w.Count("Login"), 1)
		wantEqual(t, "use of the all-watcher", w.Count("WatchAll") > 0, w.Version() != sim.Juju40)
	})
}

func TestFollowsAKubernetesModel(t *testing.T) {
	t.Parallel()
	for _, version := range sim.Versions() {
		t.Run(string(version), func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, sim.Options{Version: version, Model: sim.ModelOptions{Kubernetes: true}})
			w.m.AddUnit("db/0", "")
			w.m.StartUnit("db/0", "ready")
			s := w.live(onDemand)
			await(t, s, "word that the cluster is out of sight", hasNotice("cannot see pods"))

			w.m.SetPod("db/0", "blocked", "0/1 nodes are available: 1 Insufficient memory.")
			polled(t, s)
			w.m.AddUnit("db/1", "") // its batch also has db/0, without the pod's cause
			if version == sim.Juju40 {
				s.Poll()
			}
			snap := await(t, s, "the new unit", shows(unit("db/1"), "waiting"))
			wantEqual(t, "the pod's cause", snap.Get(unit("db/0")).Workload.Value, "blocked")
			wantEqual(t, "the type", snap.Meta.Type, "caas")
		})
	}
}

func TestDeltasNeedNoPollAndNeverEraseALostAgent(t *testing.T) {
	t.Parallel()
	forVersions(t, sim.Versions()[:3], func(t *testing.T, w *world) {
		s := w.live(onDemand)
		w.m.Disconnect("0")
		polled(t, s)
		hang := w.Inject(sim.Fault{Method: "FullStatus", Effect: sim.Hang})
		w.m.SetDying("0")
		w.m.SetWorkload("db/0", "active", "written by another hand")
		w.m.RunHook("web/0", "start")
		snap := await(t, s, "the last delta", shows(unit("web/0"), "executing"))
		wantEqual(t, "the machine's agent", snap.Get(model.MachineKey("0")).Agent.Value, "down")
		wantEqual(t, "the unit's agent", snap.Get(unit("db/0")).Agent.Value, "lost")

		eventually(t, "the poll that those deltas bring forward", func() bool { return hang.Hits() > 0 })
		w.m.Reconnect("0")
		hang.Lift()
		await(t, s, "the agent's return", shows(unit("db/0"), "active"))
	})
}

func TestNothingIsLiveBeforeTheFirstFullStatus(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	w.SetSkew(time.Hour)
	hang := w.Inject(sim.Fault{Method: "FullStatus", Effect: sim.Hang})
	s := w.open()
	eventually(t, "the request", func() bool { return hang.Hits() > 0 })
	w.m.AddMachine("2")
	pings := w.Count("Ping")
	eventually(t, "two pings", func() bool { return w.Count("Ping") > pings+1 })
	wantEqual(t, "the link", s.Current().Meta.Link.State, model.Connecting)
	wantEqual(t, "entities", s.Current().Len(), 0)
	hang.Lift()
	wantAge(t, w.converge(s), model.MachineKey("2"), 0, false)
}

func TestAFirstConnectionThatFailsIsAnError(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	_, err := Open(optionsFor(w.store, func(o *Options) { o.Controller = "sin" }))
	wantIs(t, err, juju.ErrUnknownController)
	wantIs(t, w.open(func(o *Options) { o.Model = "absent" }).Started(testContext(t)), juju.ErrUnknownModel)

	hang := w.Inject(sim.Fault{Method: "FullStatus", Effect: sim.Hang})
	s := w.open(inMode(ModeOnce))
	must(t, s.Started(testContext(t)))
	_, err = s.Whole(expired(t))
	wantError(t, err, "logged in, but the controller has not sent")
	hang.Lift()

	w.Inject(sim.Fault{Method: "Login", Effect: sim.DropBefore})
	wantIs(t, w.open().Started(testContext(t)), juju.ErrUnreachable)
	snap, err := w.open(inMode(ModeOnce)).Whole(testContext(t))
	wantIs(t, err, juju.ErrUnreachable)
	wantEqual(t, "a snapshot", snap != nil, false)
}

func TestEarly40OnKubernetesComesWithAWarning(t *testing.T) {
	t.Parallel()
	for options, want := range map[sim.ModelOptions]bool{
		{Kubernetes: true, AgentVersion: "4.0.0"}:   true,
		{Kubernetes: true, AgentVersion: "4.0.1.1"}: true,
		{Kubernetes: true, AgentVersion: "4.0.12"}:  false,
		{AgentVersion: "4.0.1"}:                     false,
	} {
		w := newWorld(t, sim.Options{Version: sim.Juju40, Model: options})
		wantEqual(t, "a notice on "+options.AgentVersion, hasNotice("can hide")(w.live(inMode(ModeWait)).Current()), want)
	}
}
