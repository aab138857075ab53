package kube_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"jtop/internal/diagnose"
	"jtop/internal/fixture/controlplane"
	"jtop/internal/kube"
	"jtop/internal/sim/cluster"
	"jtop/model"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m, controlplane.KubeletLeaks()...)
}

const (
	modelUUID      = "0b7e41aa-1111-4222-8333-444455556666"
	controllerUUID = "c0ffee00-1111-4222-8333-444455556666"
	otherUUID      = "deadbeef-1111-4222-8333-444455556666"
	// overdue is past the threshold for load balancers and claims.
	overdue = 3 * time.Minute
)

func environment(pairs ...string) func(string) string {
	return func(name string) string {
		if i := slices.Index(pairs, name); i >= 0 {
			return pairs[i+1]
		}
		return ""
	}
}

func open(t testing.TB, kubeconfig string) *kube.Cluster {
	t.Helper()
	c, err := kube.Open(kube.Candidates{Kubeconfig: kubeconfig, Getenv: environment()})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func writeFile(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o700)); err != nil {
		t.Fatal(err)
	}
	return path
}

// simulated starts a simulated cluster with some namespaces, and returns it with the cloud that describes it.
func simulated(t testing.TB, namespaces ...cluster.Meta) (*cluster.Cluster, *kube.Cloud) {
	t.Helper()
	sim, err := cluster.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(sim.Close)
	for _, meta := range namespaces {
		sim.Apply(cluster.Namespace{Meta: meta})
	}
	return sim, &kube.Cloud{Name: "k8s", Endpoint: sim.URL(), CACertificates: []string{sim.CACert()}, Token: sim.Token()}
}

func clusterOf(t testing.TB, cloud *kube.Cloud) *kube.Cluster {
	t.Helper()
	c, err := cloud.Cluster()
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func wantError(t *testing.T, err error, cause kube.Cause, parts ...string) {
	t.Helper()
	if !errors.Is(err, cause) {
		t.Fatalf("got error %v, want cause %q", err, cause)
	}
	wantText(t, err.Error(), parts...)
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("missing %q in:\n%s", part, text)
		}
	}
}

// view applies a Watch's updates to a model, as a source of snapshots does.
type view struct {
	t       *testing.T
	mu      sync.Mutex
	builder *model.Builder
	updates []kube.Update
	done    chan struct{}
	err     error
}

func watch(t *testing.T, c *kube.Cluster, namespace string, opts kube.WatchOptions) *view {
	t.Helper()
	v := &view{
		t:       t,
		builder: model.NewBuilder(model.Meta{Origin: model.FromCluster, Namespace: namespace}),
		done:    make(chan struct{}),
	}
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		defer close(v.done)
		v.err = c.Watch(ctx, namespace, opts, v.apply)
	}()
	t.Cleanup(func() {
		cancel()
		<-v.done
		if t.Failed() {
			t.Logf("Watch returned %v; last update %+v", v.err, v.last())
			for e := range v.builder.All() {
				t.Logf("%s %+v %q", e.ID, e.Workload, e.Evidence)
			}
		}
	})
	v.await("a complete listing", func(u kube.Update) bool { return u.Complete })
	return v
}

func (v *view) apply(u kube.Update) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, e := range u.Changed {
		v.builder.Put(e, time.Now())
	}
	for _, key := range u.Removed {
		v.builder.Remove(key, time.Now())
	}
	v.builder.Meta.Link, v.builder.Meta.Cluster = u.Link, u.Link
	v.updates = append(v.updates, u)
}

func (v *view) last() kube.Update {
	v.mu.Lock()
	defer v.mu.Unlock()
	if len(v.updates) == 0 {
		return kube.Update{}
	}
	return v.updates[len(v.updates)-1]
}

func (v *view) await(what string, holds func(kube.Update) bool) kube.Update {
	v.t.Helper()
	var u kube.Update
	controlplane.Await(v.t, what, func() bool { u = v.last(); return holds(u) })
	return u
}

func (v *view) awaitLink(state model.LinkState) model.Link {
	v.t.Helper()
	return v.await("link "+string(state), func(u kube.Update) bool { return u.Link.State == state }).Link
}

func key(id string) model.Key {
	kind, _, _ := strings.Cut(id, "/")
	return model.Key{Kind: model.Kind(kind), ID: id}
}

func (v *view) entity(id string) *model.Entity {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.builder.Get(key(id))
}

// awaitEntity waits for a workload value, and for each part to be in the message or the evidence.
func (v *view) awaitEntity(id, value string, parts ...string) *model.Entity {
	v.t.Helper()
	var e *model.Entity
	controlplane.Await(v.t, fmt.Sprintf("%s to be %s with %q", id, value, parts), func() bool {
		e = v.entity(id)
		if e == nil || e.Workload.Value != value {
			return false
		}
		said := e.Workload.Message + "\n" + strings.Join(e.Evidence, "\n")
		return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(said, part) })
	})
	return e
}

func (v *view) awaitRemoved(id string) {
	v.t.Helper()
	controlplane.Await(v.t, id+" to be removed", func() bool { return v.entity(id) == nil })
}

// diagnose runs the engine on the present picture, as if it had lasted a while longer.
func (v *view) diagnose(after time.Duration) *diagnose.Engine {
	v.mu.Lock()
	defer v.mu.Unlock()
	engine := diagnose.NewEngine(diagnose.Options{})
	engine.Update(v.builder.Snapshot(), time.Now().Add(after))
	return engine
}

// wantProblem requires exactly one problem, and each part to be somewhere in its description.
func (v *view) wantProblem(after time.Duration, signature string, parts ...string) {
	v.t.Helper()
	problems := v.problems(after)
	if len(problems) != 1 || problems[0].Signature != signature {
		v.t.Fatalf("want one problem, %s; got %+v", signature, problems)
	}
	wantText(v.t, fmt.Sprintf("%+v", problems[0]), parts...)
}

func (v *view) wantNoProblem(after time.Duration) {
	v.t.Helper()
	if problems := v.problems(after); len(problems) > 0 {
		v.t.Fatalf("want no problem; got %+v", problems)
	}
}

func (v *view) problems(after time.Duration) []diagnose.Description {
	engine := v.diagnose(after)
	var problems []diagnose.Description
	for i := range engine.ProblemCount() {
		problems = append(problems, engine.Describe(engine.ProblemAt(i)))
	}
	return problems
}

// relay passes connections on to a server until it is silenced, when it drops their bytes and keeps them open.
type relay struct {
	url    string
	silent atomic.Bool
}

func startRelay(t *testing.T, serverURL string) *relay {
	t.Helper()
	r := new(relay)
	r.url = "https://" + serve(t, func(client net.Conn) {
		server, err := net.Dial("tcp", strings.TrimPrefix(serverURL, "https://"))
		if err != nil {
			return
		}
		defer server.Close()
		go func() {
			_, _ = io.Copy(muted{client, r}, server)
			client.Close()
		}()
		_, _ = io.Copy(muted{server, r}, client)
	})
	return r
}

type muted struct {
	net.Conn
	relay *relay
}

func (m muted) Write(p []byte) (int, error) {
	if m.relay.silent.Load() {
		return len(p), nil
	}
	return m.Conn.Write(p)
}

// serve handles connections on a loopback port until the test ends, and returns its address.
func serve(t *testing.T, handle func(net.Conn)) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go func() {
				defer conn.Close()
				handle(conn)
			}()
		}
	}()
	return listener.Addr().String()
}
