package scenario

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"go.uber.org/goleak"

	"jtop/internal/fixture"
	"jtop/internal/sim"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const fast = 500

func play(t *testing.T, name string, speed float64) (*Run, *sim.Model) {
	t.Helper()
	run, err := Start(name, speed, filepath.Join(t.TempDir(), "new"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := run.Close(); err != nil {
			t.Error(err)
		}
	})
	return run, run.Controller.Model()
}

// skipTo runs the script up to the given second without waiting for it.
func (r *Run) skipTo(seconds float64) { r.script.runUntil(cue{script: r.script}.after(seconds).time()) }

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting for %s", what)
		}
	}
}

func httpClient(ca, name string) *http.Client {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(ca))
	config := &tls.Config{RootCAs: roots, ServerName: name}
	return &http.Client{Transport: &http.Transport{TLSClientConfig: config, DisableKeepAlives: true}}
}

// accepts makes a bulk call and reports whether it had no error.
func accepts(t *testing.T, c *sim.Controller, facade string, version int, method string, params map[string]any) bool {
	t.Helper()
	var response struct{ Results []struct{ Error any } }
	if err := json.Unmarshal(call(t, c, facade, version, method, params), &response); err != nil {
		t.Fatal(err)
	}
	return len(response.Results) == 0 || response.Results[0].Error == nil
}

// call makes one call on a new connection, and returns its response.
func call(t *testing.T, c *sim.Controller, facade string, version int, method string, params any) json.RawMessage {
	t.Helper()
	url := "wss://" + c.Addresses()[0] + "/model/" + c.Model().UUID() + "/api"
	options := &websocket.DialOptions{HTTPClient: httpClient(c.CACert(), "juju-apiserver")}
	//nolint:bodyclose // The websocket library owns the body.
	socket, _, err := websocket.Dial(t.Context(), url, options)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = socket.CloseNow() }()
	socket.SetReadLimit(-1)
	var reply struct {
		Error    string
		Response json.RawMessage
	}
	login := map[string]any{"auth-tag": "user-admin", "credentials": c.Credentials().Password}
	for _, request := range []map[string]any{
		{"type": "Admin", "version": 3, "request": "Login", "params": login},
		{"type": facade, "version": version, "request": method, "params": params},
	} {
		request["request-id"] = 1
		if err := wsjson.Write(t.Context(), socket, request); err != nil {
			t.Fatal(err)
		}
		if err := wsjson.Read(t.Context(), socket, &reply); err != nil || reply.Error != "" {
			t.Fatal(err, reply.Error)
		}
	}
	return reply.Response
}

func (r *Run) fromCluster(t *testing.T, path string) string {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, r.cluster.URL()+"/api/v1/namespaces/"+path, nil)
	request.Header.Set("Authorization", "Bearer "+r.cluster.Token())
	response, err := httpClient(r.cluster.CACert(), "").Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return string(body)
}

func readFile(t *testing.T, elem ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(elem...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func contains(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in %.800s", want, text)
		}
	}
}

// unsettled lists the machines and units that are not started, or not active and idle.
func unsettled(m *sim.Model) (ids []string) {
	for _, e := range m.Entities() {
		hasAgent := e.Agent.Value != ""
		readyUnit := e.Agent.Value == "idle" && e.Workload.Value == "active"
		if hasAgent && e.Agent.Value != "started" && !readyUnit {
			ids = append(ids, e.ID)
		}
	}
	return ids
}

func TestEveryScenarioRunsForADayAndIsDocumented(t *testing.T) {
	manual := readFile(t, fixture.Root(t), "docs", "demo.md")
	for _, s := range List() {
		contains(t, manual, "| `"+s.Name+"` |")
		run, m := play(t, s.Name, minSpeed)
		for _, e := range m.Entities() {
			if e.Agent.Since.After(time.Now()) || e.Workload.Since.After(time.Now()) {
				t.Errorf("%s: %s is dated in the future", s.Name, e.ID)
			}
		}
		run.skipTo(24 * 3600)
		contains(t, readFile(t, run.store, "models.yaml"), "current-model: "+m.Name())
		contains(t, readFile(t, run.store, "controllers.yaml"), run.Controller.Addresses()[0])
	}
}

func TestBadArguments(t *testing.T) {
	if _, err := Start("openstak", 1, t.TempDir()); err == nil || !strings.Contains(err.Error(), "openstack, kubernetes") {
		t.Errorf("unknown scenario: %v", err)
	}
	for _, speed := range []float64{0, -1, math.NaN(), math.Inf(1)} {
		if _, err := Start(Default, speed, t.TempDir()); err == nil || !strings.Contains(err.Error(), "out of range") {
			t.Errorf("speed %v: %v", speed, err)
		}
	}
}

func TestOpenStackOpensInTrouble(t *testing.T) {
	run, m := play(t, "openstack", minSpeed)
	failed := 0
	for _, e := range m.Entities() {
		if e.Instance.Message == imageTypeMismatch && time.Since(e.Instance.Since) > 10*time.Minute {
			failed++
		}
	}
	if failed != 11 {
		t.Errorf("%d containers failed long ago, want 11", failed)
	}
	contains(t, m.Entity("4").Instance.Message, "Quota exceeded")
	contains(t, m.Entity("vault/0").Workload.Message, `hook failed: "install"`)
	contains(t, m.Entity("ceph-osd/2").Agent.Value, "lost")
	contains(t, m.Entity("nova-compute/1").Agent.Value, "executing")

	firstFailure := m.Entity("vault/0").Workload.Since
	run.skipTo(600)
	if hook := m.Entity("vault/0").Workload; hook.Value != "error" || !hook.Since.After(firstFailure) {
		t.Errorf("the hook was not retried: %v", hook)
	}
	if left := unsettled(m); len(left) != 2*11+4 {
		t.Errorf("more or less than the planned trouble is left: %v", left)
	}
}

func TestCascadeOpensWithEveryStatusLongInPlace(t *testing.T) {
	_, m := play(t, "cascade", minSpeed)
	applications := map[string]int{}
	for _, e := range m.Entities() {
		if e.Kind == "application" {
			applications[e.Workload.Value]++
		}
		if e.Kind == "unit" && (e.Agent.Value != "idle" || time.Since(e.Workload.Since) < 10*time.Minute) {
			t.Errorf("%s has not come to rest: %+v", e.ID, e)
		}
	}
	if got := fmt.Sprint(applications); got != "map[active:4 blocked:3 error:1 waiting:14]" {
		t.Errorf("applications: %s", got)
	}
}

func TestActionsMendWhatTheyCan(t *testing.T) {
	for _, tc := range []struct {
		scenario, machine, unit string
		machineManager          int
	}{{"openstack", "4", "nova-compute/3", 10}, {"juju4", "2", "postgresql/2", 11}} {
		run, m := play(t, tc.scenario, fast)
		machines := map[string]any{"machines": []string{"machine-" + tc.machine, "machine-1-lxd-0"}}
		if !accepts(t, run.Controller, "MachineManager", tc.machineManager, "RetryProvisioning", machines) {
			t.Fatal("the retry was refused")
		}
		eventually(t, "a resolve between two automatic retries", func() bool {
			retryAll := map[string]any{"all": true, "retry": true}
			accepted := accepts(t, run.Controller, "Application", 22, "ResolveUnitErrors", retryAll)
			return accepted && m.Entity("vault/0").Workload.Value == "active"
		})
		eventually(t, "the machine's unit", func() bool { return m.Entity(tc.unit).Workload.Value == "active" })
		if m.Has("1/lxd/0") {
			contains(t, m.Entity("1/lxd/0").Instance.Value, "provisioning error")
		}
	}
}

func TestHealthyHasQuietMomentsBeforeItEnds(t *testing.T) {
	run, m := play(t, "healthy", minSpeed)
	var quiet []bool
	for second := 0.0; second <= 40; second += 0.5 {
		run.skipTo(second)
		quiet = append(quiet, len(unsettled(m)) == 0)
	}
	if spells := slices.Compact(quiet); len(spells) < 6 || spells[0] || !spells[len(spells)-1] {
		t.Errorf("quiet spells: %v", spells)
	}
	if left := len(run.script.steps); left > 0 {
		t.Errorf("%d steps come after 40 s", left)
	}
}

func TestKubernetesHasTheCauseThatJujuLacks(t *testing.T) {
	run, m := play(t, "kubernetes", minSpeed)
	contains(t, m.Entity("grafana/0").Workload.Message, "ImagePullBackOff")
	contains(t, m.Entity("traefik/0").Workload.Message, "gateway address unavailable")
	contains(t, run.fromCluster(t, "cos"), `"model.juju.is/id":"`+m.UUID())
	contains(t, run.fromCluster(t, "cos/pods/grafana-0"), `"unit.juju.is/id":"grafana/0"`, "ImagePullBackOff")
	contains(t, run.fromCluster(t, "cos/events?fieldSelector=type%3DWarning"), "9.5.30-22.04: not found")
	contains(t, run.fromCluster(t, "cos/services/traefik-lb"), `"type":"LoadBalancer"`, `"loadBalancer":{}`)
	contains(t, readFile(t, run.store, "clouds.yaml"), run.cluster.URL())
	contains(t, readFile(t, run.store, "credentials.yaml"), "Token: "+run.cluster.Token())
	contains(t, readFile(t, run.Kubeconfig), run.cluster.URL())
}

func TestBootstrapGoesThroughEveryStep(t *testing.T) {
	run, m := play(t, "bootstrap", minSpeed)
	contains(t, readFile(t, run.store, "bootstrap-config.yaml"), m.UUID(), "type: kubernetes")
	contains(t, run.fromCluster(t, "controller-lab"), run.Controller.UUID())
	for _, step := range []struct {
		second     float64
		path, want string
	}{
		{0, "services/controller-service", `"loadBalancer":{}`},
		{19, "pods", `"items":[]`},
		{20, "services/controller-service", controllerAddress},
		{23, "persistentvolumeclaims/storage-controller-0", "Pending"},
		{27, "persistentvolumeclaims/storage-controller-0", "Bound"},
		{30, "pods/controller-0", "PodInitializing"},
		{39, "pods/controller-0", `"phase":"Running"`},
	} {
		run.skipTo(step.second)
		contains(t, run.fromCluster(t, "controller-lab/"+step.path), step.want)
		contains(t, readFile(t, run.store, "controllers.yaml"), "api-endpoints: []")
	}
	run.skipTo(42)
	contains(t, readFile(t, run.store, "controllers.yaml"), run.Controller.Addresses()[0])
}

func TestAnIncidentBeginsInASettledModel(t *testing.T) {
	run, m := play(t, "incident", minSpeed)
	var troubled []int
	for _, second := range []float64{0, 11, 26} {
		run.skipTo(second)
		troubled = append(troubled, len(unsettled(m)))
	}
	if troubled[0] != 0 || troubled[1] <= 0 || troubled[2] <= troubled[1] {
		t.Errorf("entities in trouble: %v", troubled)
	}
}
