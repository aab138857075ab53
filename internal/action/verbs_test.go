package action

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"jtop/internal/fixture/usage"
	"jtop/internal/juju"
	"jtop/model"
)

// request is a verb with all that it needs.
type request struct {
	verb    model.Verb
	subject model.Key
	params  map[string]string
}

func relating(app, endpoint, remote string) request {
	return request{Relate, application(app), map[string]string{ParamEndpoint: endpoint, ParamRemote: remote}}
}

func trusting() request { return request{Trust, application("db"), nil} }

func setting(option, value string) request {
	return request{SetOption, application("db"), map[string]string{ParamOption: option, ParamValue: value}}
}

func resetting(option string) request {
	return request{ResetOption, application("db"), map[string]string{ParamOption: option}}
}

func running(on model.Key, name, parameters string) request {
	return request{RunAction, on, map[string]string{ParamAction: name, ParamParameters: parameters}}
}

func (r request) secret(names string) request {
	r.params = maps.Clone(r.params)
	r.params[ParamSecret] = names
	return r
}

func (w *world) ask(r request) Proposal {
	return ProposeVerb(w.engine(), r.verb, []model.Key{r.subject}, r.params)
}

func (w *world) plan(t *testing.T, r request) Plan {
	t.Helper()
	proposal := w.ask(r)
	if len(proposal.Plans) != 1 {
		t.Fatalf("%+v: %s", r, proposal.LeftOut[0].Sentence())
	}
	return proposal.Plans[0]
}

func (w *world) relate(app, endpoint string, remote model.Remote) {
	w.change(application(app), func(e *model.Entity) {
		e.Endpoints = []model.Endpoint{{Name: endpoint, Remotes: []model.Remote{remote}}}
		e.Relations = []model.Relation{{Endpoint: endpoint, App: remote.App}}
	})
}

func TestCommandsFollowTheModel(t *testing.T) {
	const m = " -m prod:admin/web "
	backup := running(application("db"), "backup", `{"full":true}`)
	for _, c := range []struct {
		version, modelType string
		request            request
		want               string
	}{
		{"2.9.52", "iaas", relating("web", "db", "db:database"), "juju relate" + m + "web:db db:database"},
		{"4.0.12", "iaas", relating("web", "db", "db:database"), "juju integrate" + m + "web:db db:database"},
		{"3.6.14", "iaas", trusting(), "juju trust" + m + "db"},
		{"3.6.14", "caas", trusting(), "juju trust" + m + "db --scope=cluster"},
		{"3.6.14", "iaas", resetting("port"), "juju config" + m + "db --reset port"},
		{"2.9.52", "iaas", backup, "juju run-action" + m + "db/leader backup full=true --wait"},
		{"3.1.2", "iaas", backup, "juju run" + m + "db/leader backup full=true"},
		{"4.0.12", "caas", running(unit("db/1"), "pause", ""), "juju run" + m + "db/1 pause"},
	} {
		w := newWorld()
		w.Meta.Version, w.Meta.Type = c.version, c.modelType
		if got := w.ask(c.request).Commands(); !slices.Equal(got, []string{c.want}) {
			t.Errorf("on %s got %q, want %q", c.version, got, c.want)
		}
	}
}

// paste gives a command to a shell in which juju prints its arguments after the application, and then its input.
func paste(t *testing.T, command string) string {
	t.Helper()
	const juju = `juju() { shift 4; printf '[%s]' "$@"; cat; }; `
	out, err := exec.CommandContext(t.Context(), "sh", "-c", juju+command).Output()
	if err != nil {
		t.Fatalf("%s: %v", command, err)
	}
	return string(out)
}

func TestAPastedCommandGivesJujuTheSameValues(t *testing.T) {
	run := func(parameters string) request { return running(unit("db/0"), "do", parameters) }
	for want, r := range map[string]request{
		"[motd=]":                  setting("motd", ""),
		"[motd=it's $HOME; `a` *]": setting("motd", "it's $HOME; `a` *"),
		"[motd=a=b\nc]":            setting("motd", "a=b\nc"),
		"[motd=@/dev/stdin]@a %d":  setting("motd", "@a %d"),
		"[motd=<hidden>]":          setting("motd", "hunter2").secret("true"),

		`[do][a=plain][b="yes"][c="007"][d="x: y"][e=""]`: run(`{"a":"plain","b":"yes","c":"007","d":"x: y","e":""}`),
		`[do][a=1.5][b=false][c=["x",1]]`:                 run(`{"c":["x",1],"b":false,"a":1.5}`),
		`[do][key="<hidden>"][pin=<hidden>][user=bob]`:    run(`{"key":"hunter2","pin":1234,"user":"bob"}`).secret("key,pin"),

		`[do][--params][/dev/stdin]{"a.b": 1, "my_key": "<hidden>"}`: run(`{"a.b":1,"my_key":"hunter2"}`).secret("my_key"),
	} {
		if got := paste(t, newWorld().plan(t, r).Commands()[0]); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		for _, m := range usage.Models() {
			w := newWorld()
			w.Meta.Version, w.Meta.Type = m.Version, m.Type
			if err := m.Check(w.plan(t, r).Command()); err != nil {
				t.Errorf("%s in %+v: %v", want, m, err)
			}
		}
	}
}

func TestWarnings(t *testing.T) {
	const uri = "secret:cs0bv2vmp25c77uqa9jg"
	for _, c := range []struct {
		modelType  string
		request    request
		want       string
		paragraphs int
	}{
		{"iaas", relating("web", "db", "db:database"), "Juju will add the relation", 1},
		{"iaas", relating("ntp", "host", "db:juju-info"), "adds a unit of it to every unit of db. db has 2 units.", 2},
		{"iaas", relating("db", "juju-info", "ntp:host"), "ntp is a subordinate", 2},
		{"iaas", trusting(), "cloud credential", 1},
		{"caas", trusting(), "the whole Kubernetes cluster", 1},
		{"iaas", setting("port", "80"), "config-changed", 1},
		{"iaas", setting("motd", ""), "not the same as resetting", 2},
		{"iaas", setting("login", uri), "juju grant-secret -m prod:admin/web " + uri + " db", 2},
		{"iaas", setting("password", "x").secret("true"), "put the value there", 2},
		{"iaas", resetting("port"), "Its value is lost", 1},
		{"iaas", running(unit("db/0"), "backup", ""), "cannot undo", 1},
		{"iaas", running(application("db"), "force-reset", ""), "force-reset overrides a check or discards", 2},
		{"iaas", running(unit("ntp/0"), "sync", ""), "The agent of ntp/0 is lost", 2},
	} {
		w := newWorld()
		w.Meta.Type = c.modelType
		p := w.ask(c.request)
		paragraphs := strings.Split(p.Warning(), "\n\n")
		if !strings.Contains(p.Warning(), c.want) || len(paragraphs) != c.paragraphs || !p.NeedsPrompt(true, false) {
			t.Errorf("%+v: got %q", c.request, paragraphs)
		}
	}
}

func TestWhatCannotBePlanned(t *testing.T) {
	for want, r := range map[string]request{
		"web:db does not fit ntp:host":    relating("web", "db", "ntp:host"),
		"knows of no endpoint db:admin":   relating("web", "db", "db:admin"),
		"write it as application:":        relating("web", "db", "db"),
		"db/0 is not an application":      {Trust, unit("db/0"), nil},
		"trust is not an option":          setting("trust", "true"),
		"only letters":                    resetting("--file"),
		"control character":               setting("motd", "\x1b[2J"),
		"not a JSON object":               running(unit("db/0"), "do", "[1]"),
		"machine 0 is not an application": running(machine("0"), "do", ""),
		"unknown action":                  {"deploy", application("db"), nil},
	} {
		if p := newWorld().ask(r); len(p.Plans) > 0 || !strings.Contains(p.LeftOut[0].Reason, want) {
			t.Errorf("want %q, got %+v", want, p)
		}
	}
}

func TestTheGateChecksAgain(t *testing.T) {
	dies := func(key model.Key) func(*world) {
		return func(w *world) { w.change(key, func(e *model.Entity) { e.Dying = true }) }
	}
	refreshes := func(w *world) {
		facts := *w.Get(application("db")).CharmFacts
		facts.URL = "ch:db-2"
		w.change(application("db"), func(e *model.Entity) { e.CharmURL = facts.URL })
		w.SetCharmFacts(application("db"), &facts)
	}
	relatesTo := func(app string) func(*world) {
		return func(w *world) { w.relate("web", "db", model.Remote{App: app}) }
	}
	relate, run := relating("web", "db", "db:database"), running(unit("db/1"), "do", "")
	for _, c := range []struct {
		request request
		change  func(*world)
		want    string
	}{
		{relate, relatesTo("db"), "web:db is already related to db:database"},
		{relate, relatesTo("other"), "web:db takes no further relation"},
		{relate, dies(application("db")), "db:database, is being removed"},
		{relate, func(w *world) { w.Remove(application("db"), w.now) }, "no longer in the model"},
		{relate, refreshes, "a change in the charm at the other end of"},
		{trusting(), refreshes, "a change in the charm of"},
		{setting("port", "80"), refreshes, "a change in the charm of"},
		{resetting("port"), dies(application("db")), "db is being removed"},
		{run, refreshes, "a change in the charm of db/1"},
		{run, dies(unit("db/1")), "db/1 is being removed"},
		{run, func(w *world) { w.Remove(unit("db/1"), w.now) }, "db/1 is no longer in the model"},
	} {
		w := newWorld()
		asked := w.plan(t, c.request).Action
		if _, err := Admit(w.Snapshot(), asked, ToController); err != nil {
			t.Errorf("%+v with no change: %v", c.request, err)
		}
		c.change(w)
		if _, err := Admit(w.Snapshot(), asked, ToController); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestViaCLISomeAreOnlyToCopy(t *testing.T) {
	for _, c := range []struct {
		request request
		runs    bool
	}{
		{relating("web", "db", "db:database"), true},
		{trusting(), true},
		{setting("port", "80"), true},
		{resetting("password"), true},
		{setting("password", "hunter2").secret("true"), false},
		{setting("motd", "@all"), false},
		{running(unit("db/0"), "get-password", ""), false},
	} {
		w := newWorld()
		w.Meta.Origin = model.FromCLI
		p := w.ask(c.request)
		_, err := Admit(w.Snapshot(), p.Plans[0].Action, ToController)
		if (p.Off == nil) != c.runs || (err == nil) != c.runs || len(p.Commands()) != 1 {
			t.Errorf("%+v: the proposal says %v, and the gate %v", c.request, p.Off, err)
		}
	}
}

func (c *calls) note(call ...string) { c.made = append(c.made, strings.Join(call, " ")) }

func (c *calls) AddRelation(_ context.Context, end, otherEnd string) error {
	c.note("relate", end, otherEnd)
	return nil
}

func (c *calls) SetOption(_ context.Context, app, option, value string) error {
	c.note("set", app, option, value)
	return nil
}

func (c *calls) ResetOption(_ context.Context, app, option string) error {
	c.note("reset", app, option)
	return nil
}

func (c *calls) RunAction(_ context.Context, receiver, name string, parameters []byte) (string, error) {
	c.note("run", receiver, name, string(parameters))
	return "7", nil
}

func TestTheCallHasTheRealValues(t *testing.T) {
	for want, r := range map[string]request{
		"relate web:db db:database":     relating("web", "db", "db:database"),
		"set db trust true":             trusting(),
		"set db password @hunter2":      setting("password", "@hunter2").secret("true"),
		"reset db port":                 resetting("port"),
		"run db/leader do {}":           running(application("db"), "do", ""),
		`run db/1 do {"key":"hunter2"}`: running(unit("db/1"), "do", `{"key":"hunter2"}`).secret("key"),
	} {
		api := &calls{}
		result, err := Send(t.Context(), api, newWorld().plan(t, r).Action)
		if err != nil || !slices.Equal(api.made, []string{want}) || (result.Output == "7") != (r.verb == RunAction) {
			t.Errorf("got %q, %+v, %v; want %s", api.made, result, err, want)
		}
	}
}

func TestASecretIsShownNowhere(t *testing.T) {
	for _, r := range []request{
		setting("password", `hunter2"`).secret("true"),
		setting("password", "@hunter2").secret("true"),
		running(unit("db/0"), "do", `{"key":"hunter2"}`).secret("key"),
		running(unit("db/0"), "do", `{"the_keys":["hunter2","b"]}`).secret("the_keys"),
	} {
		p := newWorld().ask(r)
		plan, given := p.Plans[0], r.params[ParamValue]
		if r.verb == RunAction {
			given = "hunter2"
		}
		refusal := plan.Mask(fmt.Sprintf("%s is not valid: got %q", given, given))
		if shown := fmt.Sprint(p.Title(), p.Warning(), p.Commands(), plan.Args, refusal); strings.Contains(shown, "hunter2") {
			t.Errorf("it is in %s", shown)
		}
	}
}

func TestTheTimelineGetsNoValue(t *testing.T) {
	const cause = `expected int, got "eighty"`
	w := newWorld()
	set, run := w.plan(t, setting("port", "eighty")), w.plan(t, running(application("db"), "do", `{"n":"eighty"}`))
	for _, c := range []struct {
		plan Plan
		err  error
		want string
	}{
		{set, nil, "requested: set the option port of db"},
		{set, errors.New(cause), "not done: set the option port of db"},
		{run, &Unanswered{Why: "no reply came"}, "outcome unknown: run the action do on db/leader"},
		{run, errors.New(cause), "not done: run the action do on db/leader"},
		{w.plan(t, trusting()), errors.New(cause), "not done: juju trust -m prod:admin/web db: " + cause},
	} {
		if got := Note(c.plan.Action, Result{}, c.err, cause); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestJujusRefusalsHaveANextStep(t *testing.T) {
	w := newWorld()
	plan := w.plan(t, relating("web", "db", "db:database"))
	for want, err := range map[string]error{
		"juju disabled-commands -m prod:admin/web":  &juju.APIError{Message: "frozen", Code: "operation is blocked"},
		"juju enable-command":                       errors.New("ERROR All operations that change model have been disabled"),
		"grant you write access":                    &juju.APIError{Message: "permission denied"},
		"juju status -m prod:admin/web --relations": errors.New(`relation "web:db db:database" already exists`),
		"choose a unit":                             errors.New(`could not determine leader for "db"`),
	} {
		next := plan.NextStep(&w.Meta, err)
		if !strings.Contains(next.String(), want) {
			t.Errorf("%v: got %q", err, next)
		}
		for _, m := range usage.Models() {
			if err := m.Check(next.Command); err != nil {
				t.Errorf("%s in %+v: %v", next.Command, m, err)
			}
		}
	}
	for _, err := range []error{errors.New("boom"), refuse("actions are off: permission denied")} {
		if next := plan.NextStep(&w.Meta, err); next != (Advice{}) {
			t.Errorf("%v: got %q", err, next)
		}
	}
}

func TestMask(t *testing.T) {
	for secret, c := range map[string][2]string{
		"a":       {`cannot take "a"`, `cannot take "[redacted]"`},
		"x<y>z":   {`given {"pin":"x\u003cy\u003ez"}`, `given {"pin":"[redacted]"}`},
		"hunter2": {`got "a\nhunter2"`, `got "a\n[redacted]"`},
	} {
		if got := newWorld().plan(t, setting("pin", secret).secret("true")).Mask(c[0]); got != c[1] {
			t.Errorf("got %s, want %s", got, c[1])
		}
	}
}
