package diagnose

import (
	"strings"
	"testing"
	"time"

	"jtop/model"
)

func TestPlan(t *testing.T) {
	w := newWorld(Options{})
	w.machine("0", "started", "running")
	w.machine("0/lxd/0", down, imageMismatch)
	w.machine("1", down, overQuota)
	w.machine("2", "pending", "allocating")
	w.machine("3", down, "provisioning error: cloud-init failed")
	w.change(model.MachineKey("3"), func(e *model.Entity) { e.ProviderID = "i-123" })
	w.unit("db/0", "0", "idle", installFailed)
	w.unit("ntp/0", "db/0", lost, "unknown")
	w.unit("pod/0", "", lost, backOff)
	w.unit("$(x)/0", "0", "idle", installFailed)
	for _, c := range []struct {
		verb   model.Verb
		target model.Key
		want   string
	}{
		{model.Retry, model.MachineKey("1"), "juju retry-provisioning -m prod:admin/web 1"},
		{model.Retry, model.MachineKey("0/lxd/0"), "refused: 0/lxd/0 is a container"},
		{model.Retry, model.MachineKey("2"), "refused: machine 2 is pending"},
		{model.Retry, model.MachineKey("3"), "refused: machine 3 already has an instance"},
		{model.Retry, model.MachineKey("9"), "refused: machine 9 is no longer"},
		{model.Resolve, unitKey("db/0"), "juju resolved -m prod:admin/web db/0"},
		{model.Skip, unitKey("db/0"), "juju resolved -m prod:admin/web --no-retry db/0"},
		{model.Resolve, unitKey("$(x)/0"), `refused: "$(x)/0" is not a name`},
		{model.Resolve, unitKey("pod/0"), "refused: the error of pod/0 is not a failed hook"},
		{model.Shell, unitKey("db/0"), "juju ssh -m prod:admin/web db/0"},
		{model.Shell, model.MachineKey("1"), "refused: machine 1 was never provisioned"},
		{model.Restart, unitKey("ntp/0"), "juju ssh -m prod:admin/web 0 sudo systemctl restart jujud-machine-0"},
		{model.Restart, unitKey("db/0"), "refused: the agent of db/0 is not lost"},
		{model.Restart, unitKey("pod/0"), "refused: pod/0 is not on a machine"},
	} {
		action, err := Plan(w.Snapshot(), c.verb, c.target)
		got := action.Command()
		if err != nil {
			got = "refused: " + err.Error()
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%s %s: %s", c.verb, c.target.ID, got)
		}
	}
}

func TestActionsNeedALiveWritableModel(t *testing.T) {
	live := model.Link{State: model.Live}
	if err := CanAct(&model.Meta{Origin: model.FromController, Link: live}); err != nil {
		t.Error(err)
	}
	for _, meta := range []model.Meta{
		{Origin: model.FromController, Link: live, ActionsOff: "read-only"},
		{Origin: model.FromController, Link: model.Link{State: model.Stale}},
		{Origin: model.FromRecording, Link: live},
		{Origin: model.FromCluster, Link: live},
	} {
		if CanAct(&meta) == nil {
			t.Errorf("actions are on for %+v", meta)
		}
	}
}

func TestAftermathClaimsOnlyWhatTheModelShows(t *testing.T) {
	w, key := newWorld(Options{}), model.MachineKey("1")
	w.machine("1", down, overQuota)
	for _, step := range []struct {
		change func()
		want   string
		done   bool
	}{
		{func() { w.change(key, func(e *model.Entity) { e.Instance.Since = w.now }) }, "", false},
		{func() { w.machine("1", "pending", "allocating: starting") }, "it is now pending: starting", false},
		{func() { w.machine("1", down, overQuota) }, "it failed again: Quota", true},
		{func() { w.machine("1", "started", "running") }, "it is now started", true},
	} {
		before := w.Get(key)
		w.after(time.Second)
		step.change()
		got, done := Aftermath(model.Action{Verb: model.Retry, Target: key}, before, w.Get(key))
		if !strings.HasPrefix(got, step.want) || (got == "") != (step.want == "") || done != step.done {
			t.Errorf("got %q, %v; want %q, %v", got, done, step.want, step.done)
		}
	}
}
