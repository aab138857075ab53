package catalog

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"jtop/model"
)

func match(t *testing.T, kind model.Kind, status, message string, evidence ...string) Match {
	t.Helper()
	m, ok := Builtin().Match(Subject{Kind: kind, Status: status, Message: message, Evidence: evidence, Overdue: true})
	if !ok {
		t.Fatalf("no match for %q", message)
	}
	return m
}

func (a Advice) lines() string {
	var lines []string
	for _, c := range a.Commands {
		lines = append(lines, c.Line)
	}
	return strings.Join(lines, "\n")
}

func (a Advice) prose() string {
	return strings.Join([]string{a.Title, a.Summary, a.Why, a.Check, a.Fix}, "\n")
}

func TestGroupKeys(t *testing.T) {
	const failed = "provisioning error"
	key := func(app string, m Match) string { return m.Signature.ID + " " + m.GroupKey(app) }
	for name, c := range map[string]struct {
		a, b string
		same bool
	}{
		"one quota, other requests": {
			key("", match(t, model.Machine, failed, "Quota exceeded for cores (req-abc)")),
			key("", match(t, model.Machine, "pending",
				`failed to start machine 2 in zone "b", retrying in 10s: Quota exceeded for cores`)), true,
		},
		"lost agents": {
			key("a", match(t, model.Unit, "lost", "")),
			key("", match(t, model.Machine, "down", "agent is not communicating with the server")), true,
		},
		"a unit and its service": {
			key("traefik", match(t, model.Unit, "waiting", "gateway address unavailable")),
			key("traefik", match(t, model.Service, "pending", "load balancer traefik-lb has no address")), true,
		},
		"a unit and its pod": {
			key("db", match(t, model.Unit, "error",
				`unknown container reason "ImagePullBackOff": Back-off pulling image "a/b...`)),
			key("db", match(t, model.Pod, "error", `ErrImagePull: failed to pull image "a/b:1": i/o timeout`)), true,
		},
		"one hook, two wordings": {
			key("a", match(t, model.Unit, "error", `hook failed: "db-relation-changed" for x:db`)),
			key("a", match(t, model.Unit, "error", `hook failed: "db-relation-changed"`)), true,
		},
		"two hooks": {
			key("a", match(t, model.Unit, "error", `hook failed: "start"`)),
			key("a", match(t, model.Unit, "error", `hook failed: "update-status"`)), false,
		},
		"two applications": {
			key("a", match(t, model.Unit, "error", `hook failed: "start"`)),
			key("b", match(t, model.Unit, "error", `hook failed: "start"`)), false,
		},
		"a shortage and a size not offered": {
			key("", match(t, model.Machine, failed, "InsufficientInstanceCapacity")),
			key("", match(t, model.Machine, failed, "SkuNotAvailable")), false,
		},
		"fallbacks mask numbers": {
			key("a", Builtin().Fallback("unknown-error", "error 12")),
			key("a", Builtin().Fallback("unknown-error", "error 345")), true,
		},
	} {
		if (c.a == c.b) != c.same {
			t.Errorf("%s: %q and %q", name, c.a, c.b)
		}
	}
}

func TestAdviceUsesTheMessageAndScope(t *testing.T) {
	unit := Scope{Model: "c:m", Kind: model.Unit, ID: "db/0", Machine: "3", ModelType: "iaas", JujuVersion: "3.6.1"}
	old, pod := unit, Scope{Kind: model.Pod, ID: "pod/db-0", Namespace: "m", Cluster: model.ClusterAccess{Context: "lab"}}
	old.JujuVersion = "2.9.44"
	for _, c := range []struct {
		m            Match
		scope        Scope
		want, absent string
	}{
		{
			match(t, model.Pod, "error", `ImagePullBackOff: Back-off pulling image "x/jujud-operator:3.1.6.1"`), pod,
			"--config agent-stream=proposed", "",
		},
		{
			match(t, model.Service, "pending", "load balancer controller-service has no address"), Scope{},
			"DNS is not at fault", "",
		},
		{
			match(t, model.Service, "pending", "", "load balancer controller-service has no address"), Scope{},
			"controller-service-type=", "",
		},
		{match(t, model.PVC, "error", `ProvisioningFailed: storageclass.storage.k8s.io "a.io/b" not found`,
			`storage class "a.io/b" does not exist; it is the provisioner of class "fast"`), Scope{},
			"add-k8s --storage fast", ""},
		{
			match(t, model.Pod, "error", "CrashLoopBackOff: back-off 5s restarting failed container=app pod=db-0_m(1)"),
			pod, "kubectl logs --context lab -n m db-0 --previous -c app", "juju",
		},
		{match(t, model.Unit, "blocked", "Missing relations: amqp"), unit, "juju integrate -m c:m db ", "relate -m"},
		{match(t, model.Unit, "blocked", "Missing relations: amqp"), old, "juju relate -m c:m db ", "integrate"},
		{match(t, model.Unit, "blocked", "Missing relations: amqp"), unit, "not there: amqp.", ""},
		{
			match(t, model.Unit, "blocked", "Missing relations: amqp"), old,
			"juju relate -m c:m db <other-application>", "juju integrate",
		},
		{
			match(t, model.Unit, "lost", ""), unit,
			"juju ssh -m c:m 3 sudo systemctl restart jujud-machine-3", "kubectl",
		},
		{
			match(t, model.Unit, "lost", ""), Scope{Kind: model.Unit, ID: "db/0", ModelType: "caas"},
			"juju show-status-log db/0", "<",
		},
		{
			match(t, model.Machine, "provisioning error", "no matching image found"), Scope{Kind: model.Machine, ID: "4"},
			"juju retry-provisioning 4", "",
		},
		{
			match(t, model.Container, "provisioning error", "doesn't match instance type 'container'"),
			Scope{Kind: model.Container, ID: "1/lxd/0"}, "juju ssh 1 sudo lxc image list", "retry-prov",
		},
		{match(t, "", "", `hook "install" failed: exit status 1`), Scope{}, "juju resolved <unit>", ""},
	} {
		advice := c.m.Advice(c.scope)
		if !strings.Contains(advice.prose()+advice.lines(), c.want) ||
			c.absent != "" && strings.Contains(advice.lines(), c.absent) {
			t.Errorf("%q: want %q and no %q in:\n%s\n%s", c.m.Line, c.want, c.absent, advice.prose(), advice.lines())
		}
	}
}

func TestEveryWordingReadsWellInEveryScope(t *testing.T) {
	scopes := []Scope{
		{},
		{Kind: model.Container, ID: "1/lxd/0", ModelType: "iaas", Model: "m"},
		{Kind: model.Unit, ID: "db/0", ModelType: "caas", Namespace: "m", Pod: "pod/db-0"},
	}
	for _, s := range Builtin().All() {
		for _, r := range append([]*rule{nil}, Builtin().rulesOf(s)...) {
			for _, scope := range scopes {
				advice := Match{Signature: s, rule: r, ofEntity: scope.ID != ""}.Advice(scope)
				wantReadable(t, s.ID, advice)
				wantSuitableCommands(t, s.ID, advice, scope)
			}
		}
	}
}

var brokenProse = regexp.MustCompile(`[{}<]|\[\[|\]\]|  | [,.]\B|\(\)`)

func wantReadable(t *testing.T, id string, advice Advice) {
	t.Helper()
	if found := brokenProse.FindString(advice.prose()); found != "" || advice.Check == "" {
		t.Errorf("%s: %q in:\n%s", id, found, advice.prose())
	}
	if ansi.StringWidth(advice.Summary) > SummaryCells || strings.HasSuffix(advice.Summary, "…") {
		t.Errorf("%s: summary too long: %s", id, advice.Summary)
	}
}

func wantSuitableCommands(t *testing.T, id string, advice Advice, scope Scope) {
	t.Helper()
	destroysFirst := len(advice.Commands) > 0 && advice.Commands[0].Destroys != ""
	noneForALog := scope.ID == "" && len(advice.Commands) == 0
	if destroysFirst || noneForALog {
		t.Errorf("%s: no safe first command", id)
	}
	retriesAContainer := scope.Kind == model.Container && strings.Contains(advice.lines(), "retry-provisioning")
	needsAMachine := scope.ModelType == "caas" && strings.Contains(advice.lines(), "systemctl")
	if retriesAContainer || needsAMachine {
		t.Errorf("%s: unsuitable for %+v:\n%s", id, scope, advice.lines())
	}
}

func TestRemoteTextStaysTextInCommands(t *testing.T) {
	c := with(t, minimal+"  commands: ['show {thing} {unit}']\n  rules: {match: 'bad (?P<thing>.*)'}")
	for thing, want := range map[string]string{
		"a; $(b) 'c'":             `show 'a; $(b) '\''c'\''' db/0`,
		"{unit} [[x]]":            "show '{unit} [[x]]' db/0",
		"--force":                 "",
		"cut-sho...":              "",
		"http://bob:s3cr3t@proxy": "",
	} {
		m, _ := c.Match(Subject{Kind: model.Unit, Status: "blocked", Message: "bad " + thing})
		if got := m.Advice(Scope{Unit: "db/0"}).lines(); got != want {
			t.Errorf("%q: got %q, want %q", thing, got, want)
		}
	}
}

func TestPrecedenceIsNotFileOrder(t *testing.T) {
	general := "- {id: a, title: t, why: w, fix: f, precedence: 10, rules: {match: odd}}\n"
	specific := "- {id: b, title: t, why: w, fix: f, precedence: 20, rules: {match: odd thing}}\n"
	for _, text := range []string{general + specific, specific + general} {
		if m, _ := with(
			t,
			text,
		).Match(
			Subject{Message: "odd", Evidence: []string{"an odd thing"}},
		); m.Signature.ID != "b" ||
			m.Line != "an odd thing" {
			t.Errorf("got %s on %q", m.Signature.ID, m.Line)
		}
	}
}

func TestCause(t *testing.T) {
	for _, c := range []struct{ exception, want string }{
		{
			`subprocess.CalledProcessError: Command '['apt-get', 'install', 'x']' returned non-zero exit status 100.`,
			"with apt",
		},
		{`charms.operator_libs_linux.v2.snap.SnapError: Failed to install or refresh snap(s): x`, "A snap"},
		{`urllib.error.URLError: <urlopen error [Errno -3] Temporary failure in name resolution>`, "DNS"},
		{`ApiError: nodes is forbidden: User "system:serviceaccount:m:a" cannot list resource`, "--trust"},
		{`ops.pebble.ConnectionError: Could not connect to Pebble: socket not found`, "reach Pebble"},
		{`OSError: [Errno 28] No space left on device: 'pip install'`, "disk is full"},
		{`ModuleNotFoundError: No module named 'yaml'`, "import yaml"},
		{`novaclient.exceptions.Forbidden: Quota exceeded for cores`, "quota for cores"},
		{`KeyError: 'password'`, "a bug in the charm"},
		{`hook "install" failed: exit status 1`, ""},
	} {
		exception, want := c.exception, c.want
		advice := Builtin().CauseOf(Facts{}, exception).Advice(Scope{})
		if got := advice.Summary + advice.Why; (got == "") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", exception, got, want)
		}
	}
}

func TestAUsersCausesAndSignaturesExplainExceptions(t *testing.T) {
	const full, refused = "OSError: [Errno 28] No space left on device", "OSError: connection refused by nas-3"
	c := with(t, "causes:\n- {match: 'by (?P<host>nas-\\d)', says: 'The filer {host} is down.'}\n"+
		"- {match: 'no space', says: Outranked., precedence: 10}\n"+
		"signatures:\n"+minimal+"  rules: {match: 'LicenceError'}")
	for _, want := range []struct{ exception, id, says string }{
		{refused, "host-unreachable", "The filer nas-3 is down."},
		{full, "disk-full", ""},
		{"LicenceError: connection refused", "mine", ""},
	} {
		got := c.CauseOf(Facts{}, want.exception)
		if got.Match.Signature == nil || got.Match.Signature.ID != want.id || got.Says != want.says {
			t.Errorf("%s: got %+v", want.exception, got)
		}
	}
}

// The literals and the index may only save work: a text generated from a pattern must get past both.
func TestShortcutsLoseNoMatch(t *testing.T) {
	for _, r := range Builtin().rules {
		for _, p := range slices.Concat(r.match, r.also, r.unless) {
			texts := rapid.StringMatching(strings.ReplaceAll(p.String(), `\b`, ""))
			for seed := range 8 {
				sample := texts.Example(seed)
				if seed%2 == 0 {
					sample = strings.ToUpper(sample)
				}
				if got, want := p.Matches(newText(sample)), p.Regexp().MatchString(bounded(sample)); got != want {
					t.Errorf("%s: %q: got %t, want %t", p.String(), sample, got, want)
				}
				want, _ := Builtin().Match(Subject{Message: sample, Overdue: true})
				if got := Builtin().Read(sample).Match; got.rule != want.rule {
					t.Errorf("%q: the index finds %v, the rules %v", sample, got.Signature, want.Signature)
				}
			}
		}
	}
}

func TestConcurrentFirstUse(t *testing.T) {
	c, err := loadBuiltin()
	if err != nil {
		t.Fatal(err)
	}
	var users sync.WaitGroup
	for range 4 {
		users.Go(func() {
			if m := c.Read("ERROR Quota exceeded for cores").Match; !strings.Contains(m.Advice(Scope{}).Summary, "cores") {
				t.Errorf("got %+v", m)
			}
		})
	}
	users.Wait()
}

func BenchmarkMatch(b *testing.B) {
	for name, subject := range map[string]Subject{
		"healthy":      {Kind: model.Unit, Status: "active", Message: "Unit is ready: Mode: R/W, Cluster is ONLINE"},
		"provisioning": {Kind: model.Machine, Status: "pending", Message: "Deploying: Installing OS"},
		"unknown": {
			Kind: model.Unit, Status: "blocked", Message: "Scaling is not implemented for this charm", Overdue: true,
		},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Builtin().Match(subject)
			}
		})
	}
}

func BenchmarkLoadAndFirstRead(b *testing.B) {
	for b.Loop() {
		c, _ := loadBuiltin()
		c.Read("ERROR Quota exceeded for cores")
	}
}

func BenchmarkLoadAndFirstMatch(b *testing.B) {
	for b.Loop() {
		c, _ := loadBuiltin()
		c.Match(Subject{Kind: model.Machine, Status: "pending", Message: "Deploying"})
		c.Match(Subject{Kind: model.Unit, Status: "blocked", Message: "Missing relations: db", Overdue: true})
	}
}

func TestAReasonNamesTheRuleItsWordsAndItsFacts(t *testing.T) {
	const rule = `{match: 'pod \w+', also: stuck, tier: certain, when: caas, when_not: names-option}`
	c := with(t, minimal+"  rules:\n  - "+rule)
	m, _ := c.Match(Subject{Kind: model.Unit, Status: "blocked", Message: "The pod web is stuck"})
	want := Reason{
		Signature: "mine", Rule: "own.yaml:6", Tier: "certain", Words: []string{"pod web", "stuck"},
		Facts: []string{
			"the status is blocked", "needs caas: the kind of model is unknown",
			"excludes names-option: the message is not known to name one",
		},
	}
	if got := m.Reason(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestConditionsOnTheVersion(t *testing.T) {
	for condition, want := range map[string]string{
		"juju2": "2.9.14", "juju3": "3.6.4 4.0.5 4.1-beta1 unknown", "juju4": "4.0.5 4.1-beta1",
		"juju<4.0.6": "2.9.14 3.6.4 4.0.5", "juju>=4.1": "4.1-beta1",
	} {
		versions := slices.DeleteFunc(strings.Fields("2.9.14 3.6.4 4.0.5 4.1-beta1 unknown"), func(version string) bool {
			return !conditions{when: []string{condition}}.holdIn(situation{Facts: Facts{JujuVersion: version}})
		})
		if got := strings.Join(versions, " "); got != want {
			t.Errorf("%s holds of %q, want %q", condition, got, want)
		}
	}
}
