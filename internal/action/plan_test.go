package action

import (
	"errors"
	"strings"
	"testing"
	"time"

	"jtop/model"
)

func mustPlan(t *testing.T, w *world, verb model.Verb, subject model.Key) Plan {
	t.Helper()
	plan, err := New(w.Snapshot(), verb, subject, nil)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func TestPlan(t *testing.T) {
	w := newWorld()
	w.machine("6", "started", "provisioning error: instance was deleted")
	for _, c := range []struct {
		verb    model.Verb
		subject model.Key
		want    string
	}{
		{model.Retry, machine("1"), "juju retry-provisioning -m prod:admin/web 1"},
		{model.Retry, machine("0/lxd/0"), "refused: 0/lxd/0 is a container"},
		{model.Retry, machine("2"), "refused: machine 2 is pending"},
		{model.Retry, machine("3"), "refused: machine 3 already has an instance"},
		{model.Retry, machine("6"), "refused: the agent of machine 6 has started, so a retry would do nothing"},
		{model.Retry, machine("9"), "refused: machine 9 is no longer"},
		{model.Retry, unit("db/0"), "refused: db/0 is not a machine"},
		{model.Resolve, unit("db/0"), "juju resolved -m prod:admin/web db/0"},
		{model.Skip, unit("db/0"), "juju resolved -m prod:admin/web --no-retry db/0"},
		{model.Skip, machine("1"), "refused: machine 1 is neither"},
		{model.Resolve, unit("$(x)/0"), `refused: "$(x)/0" is not a name`},
		{model.Resolve, unit("pod/0"), "refused: the error of pod/0 is not a failed hook"},
		{model.Shell, unit("db/0"), "juju ssh -m prod:admin/web db/0"},
		{model.Shell, machine("1"), "refused: machine 1 was never provisioned"},
		{model.Restart, unit("ntp/0"), "juju ssh -m prod:admin/web 0 sudo systemctl restart jujud-machine-0"},
		{model.Restart, unit("db/0"), "refused: the agent of db/0 is not lost"},
		{model.Restart, unit("pod/0"), "refused: pod/0 is not on a machine"},
		{"remove", unit("db/0"), `refused: unknown action "remove"`},
	} {
		plan, err := New(w.Snapshot(), c.verb, c.subject, nil)
		got := plan.Command()
		if refusal, refused := errors.AsType[*Refusal](err); refused {
			got = "refused: " + refusal.Reason
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%s %s: %s", c.verb, c.subject.ID, got)
		}
	}
}

func TestARestartNamesTheServiceOfItsVersion(t *testing.T) {
	for version, service := range map[string]string{"4.0.1": "jujud-machine-0", "4.1-beta1": "jujuagentd-machine-0"} {
		w := newWorld()
		w.Meta.Version = version
		want := "juju ssh -m prod:admin/web 0 sudo systemctl restart " + service
		if got := mustPlan(t, w, model.Restart, unit("ntp/0")).Command(); got != want {
			t.Errorf("on %s got %s", version, got)
		}
	}
}

func TestARefusedKeyOnJuju4NamesAddSSHKey(t *testing.T) {
	const command = `juju add-ssh-key -m prod:admin/web "$(cat ~/.ssh/id_ed25519.pub)"`
	w := newWorld()
	for _, c := range []struct{ version, stderr, want string }{
		{"4.0.1", "ubuntu@10.0.0.5: Permission denied (publickey).\r\n", command},
		{"4.0.1", "ubuntu@10.0.0.5: Permission denied (publickey,password).\r\n", command},
		{"4.0.1", "ssh: connect to host 10.0.0.5 port 22: No route to host\r\n", ""},
		{"3.6.14", "ubuntu@10.0.0.5: Permission denied (publickey).\r\n", ""},
	} {
		w.Meta.Version = c.version
		for _, verb := range []model.Verb{model.Shell, model.Restart} {
			if got := mustPlan(t, w, verb, unit("ntp/0")).Advise(&w.Meta, c.stderr); got.Command != c.want {
				t.Errorf("%s on %s after %q: %+v", verb, c.version, c.stderr, got)
			}
		}
	}
}

func TestParametersAreCheckedAndPinned(t *testing.T) {
	scale := Record{
		Verb: "scale",
		Params: []Param{{Name: "note"}, {Name: "units", Required: true, Check: func(value string) error {
			if strings.Trim(value, "0123456789") != "" {
				return errors.New("give a number")
			}
			return nil
		}}},
		plan: func(_ *model.Snapshot, _ *model.Entity, action *model.Action) *Refusal {
			action.Args = []string{"scale", action.Params["units"]}
			return nil
		},
	}
	snap := newWorld().Snapshot()
	for want, params := range map[string]map[string]string{
		"scale needs a value for units":                   {"note": "x"},
		"the value for units is not valid: give a number": {"units": "three"},
		`scale takes no parameter "force"`:                {"units": "3", "force": "yes"},
	} {
		if _, refusal := scale.newPlan(snap, unit("db/0"), params); refusal == nil || refusal.Reason != want {
			t.Errorf("%v: got %v", params, refusal)
		}
	}
	params := map[string]string{"units": "3"}
	plan, refusal := scale.newPlan(snap, unit("db/0"), params)
	params["units"] = "0"
	if refusal != nil || plan.Command() != "juju scale 3" || plan.Params["units"] != "3" {
		t.Errorf("got %+v, %v", plan.Action, refusal)
	}
}

func TestAnEffectClaimsOnlyWhatTheModelShows(t *testing.T) {
	w := newWorld()
	retry, rerun := mustPlan(t, w, model.Retry, machine("1")), mustPlan(t, w, model.Resolve, unit("db/0"))
	setMachine := func(agent, instance string) func() { return func() { w.machine("1", agent, instance) } }
	setUnit := func(agent, workload string) func() { return func() { w.unit("db/0", machine("0"), agent, workload) } }
	for _, step := range []struct {
		plan   Plan
		change func()
		want   Effect
	}{
		{retry, setMachine(down, overQuota), Effect{}},
		{retry, setMachine("pending", "allocating: starting"), Effect{Text: "it is now pending: starting"}},
		{retry, setMachine(down, overQuota), Effect{Text: "it failed again: " + w.status(overQuota).Message, Done: true}},
		{retry, setMachine("started", "running"), Effect{Text: "it is now started", Done: true, Succeeded: true}},
		{rerun, func() {}, Effect{}},
		{rerun, setUnit("idle", installFailed), Effect{Text: `it failed again: hook failed: "install"`, Done: true}},
		{rerun, setUnit("idle", "blocked: sealed"), Effect{Text: "it is now blocked: sealed", Done: true}},
	} {
		before := w.Get(step.plan.Subject)
		w.now = w.now.Add(time.Second)
		step.change()
		if got := step.plan.Effect(before, w.Get(step.plan.Subject)); got != step.want {
			t.Errorf("got %+v, want %+v", got, step.want)
		}
	}
	if got := rerun.Effect(w.Get(unit("db/0")), nil); !got.Done || got.Succeeded {
		t.Errorf("of a unit that has been removed: %+v", got)
	}
}

func TestEveryRecordIsComplete(t *testing.T) {
	verbs, keys := map[model.Verb]bool{}, map[string]Key{}
	for _, r := range records() {
		other, shared := keys[r.Key.Name]
		for mistake, made := range map[string]bool{
			"is listed twice":                    verbs[r.Verb],
			"has no noun":                        r.Noun == "",
			"has only one of a key and a hint":   (r.Key.Name == "") != (r.Hint == ""),
			"has a key with no help":             r.Key.Name != "" && (r.Key.Help == "" || r.Key.Brief == ""),
			"has two effects":                    r.effect != nil && r.observe != nil,
			"gives values to the timeline":       r.values != nil && r.logged == nil,
			"has no plan":                        r.plan == nil,
			"asks, and has no prompt":            r.Confirm != Never && r.prompt == nil,
			"shares a key in part":               shared && r.Key.Name != "" && (other != r.Key || r.claims == nil),
			"needs the terminal for many":        r.NeedsTerminal() && r.Key.Many,
			"has no words for its timeline note": r.NeedsTerminal() && r.HasEffect() && r.Event == "",
		} {
			if made {
				t.Errorf("%s %s", r.Verb, mistake)
			}
		}
		verbs[r.Verb], keys[r.Key.Name] = true, r.Key
	}
}
