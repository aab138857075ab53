package kube_test

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"jtop/internal/fixture/controlplane"
	"jtop/internal/kube"
	"jtop/internal/sim/cluster"
	"jtop/model"
)

// front is an HTTP/2 proxy before a cluster, which can fail as load balancers do.
type front struct {
	*httptest.Server
	podLists, podWatches atomic.Int64
	// firstLists and watches count the cluster's replies, for every resource.
	firstLists, watches atomic.Int64
	// intercept, if set, sees each request first, and reports whether it has answered it.
	intercept atomic.Pointer[func(http.ResponseWriter, *http.Request) bool]

	mu    sync.Mutex
	conns []net.Conn
}

// startFront points a cloud at a new proxy.
func startFront(t *testing.T, cloud *kube.Cloud) *front {
	t.Helper()
	target, err := url.Parse(cloud.Endpoint)
	if err != nil {
		t.Fatal(err)
	}
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.Transport = &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}, DisableKeepAlives: true}
	proxy.ErrorLog = log.New(io.Discard, "", 0)
	f := new(front)
	proxy.ModifyResponse = f.countReply
	f.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if isPodWatch(r) {
			f.podWatches.Add(1)
		} else if strings.HasSuffix(r.URL.Path, "/pods") {
			f.podLists.Add(1)
		}
		if intercept := f.intercept.Load(); intercept == nil || !(*intercept)(w, r) {
			proxy.ServeHTTP(w, r)
		}
	}))
	f.EnableHTTP2, f.Config.ErrorLog = true, proxy.ErrorLog
	f.Config.ConnContext = func(ctx context.Context, conn net.Conn) context.Context {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.conns = append(f.conns, conn.(*tls.Conn).NetConn())
		return ctx
	}
	f.StartTLS()
	t.Cleanup(f.Close)
	cloud.Endpoint, cloud.SkipTLSVerify = f.URL, true
	return f
}

func (f *front) countReply(reply *http.Response) error {
	switch query := reply.Request.URL.Query(); {
	case query.Has("watch"):
		f.watches.Add(1)
	case query.Has("resourceVersion"):
		f.firstLists.Add(1)
	}
	return nil
}

func isPodWatch(r *http.Request) bool {
	return strings.HasSuffix(r.URL.Path, "/pods") && r.URL.Query().Has("watch")
}

func (f *front) answer(intercept func(http.ResponseWriter, *http.Request) bool) {
	f.intercept.Store(&intercept)
}

// reset ends every connection with a TCP reset.
func (f *front) reset() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, conn := range f.conns {
		_ = conn.(*net.TCPConn).SetLinger(0) // it may be closed already
		conn.Close()
	}
}

// goAway has the next heartbeat's reply bring a GOAWAY, and drops the connection once the client has moved off it.
func (f *front) goAway(t *testing.T) {
	var requests atomic.Int64
	f.answer(func(w http.ResponseWriter, _ *http.Request) bool {
		if requests.Add(1) == 1 {
			w.Header().Set("Connection", "close")
		}
		return false
	})
	controlplane.Await(t, "a second connection", func() bool {
		f.mu.Lock()
		defer f.mu.Unlock()
		return requests.Load() > 1 && len(f.conns) > 1
	})
	f.CloseClientConnections()
}

func podNamed(name string) cluster.Pod {
	return cluster.Pod{Meta: cluster.Meta{Namespace: "m", Name: name}}
}

func (v *view) wantAlwaysLive() {
	v.t.Helper()
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, u := range v.updates {
		if u.Link.State != model.Live {
			v.t.Fatalf("the link was %+v", u.Link)
		}
	}
}

// watchThroughFront returns once every watch is open, and that of pods has delivered.
func watchThroughFront(t *testing.T) (*cluster.Cluster, *front, *view) {
	t.Helper()
	sim, cloud := simulated(t, cluster.Meta{Name: "m"})
	f := startFront(t, cloud)
	v := watch(t, clusterOf(t, cloud), "m", kube.WatchOptions{})
	// The proxy answers 502 for a watch that is cut before its reply begins, and that is rightly stale.
	controlplane.Await(t, "a watch for each list", func() bool { return f.watches.Load() >= f.firstLists.Load() })
	sim.Apply(podNamed("old"))
	v.awaitEntity("pod/old", "pending")
	return sim, f, v
}

func TestCutWatchResumesWithNoListAndNoStaleMark(t *testing.T) {
	t.Parallel()
	for name, cut := range map[string]func(*testing.T, *cluster.Cluster, *front){
		"stream reset":      func(_ *testing.T, sim *cluster.Cluster, _ *front) { sim.CutWatches() },
		"closed connection": func(_ *testing.T, _ *cluster.Cluster, f *front) { f.CloseClientConnections() },
		"TCP reset":         func(_ *testing.T, _ *cluster.Cluster, f *front) { f.reset() },
		"GOAWAY":            func(t *testing.T, _ *cluster.Cluster, f *front) { f.goAway(t) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sim, f, v := watchThroughFront(t)
			watches := f.podWatches.Load()
			cut(t, sim, f)
			sim.Delete(podNamed("old"))
			controlplane.Await(t, "another watch", func() bool { return f.podWatches.Load() > watches })
			sim.Apply(podNamed("new"))
			v.awaitEntity("pod/new", "pending")
			v.awaitRemoved("pod/old")
			v.wantAlwaysLive()
			if lists := f.podLists.Load(); lists != 1 {
				t.Errorf("pods were listed %d times", lists)
			}
		})
	}
}

func TestWatchResumesAsOftenAsItIsCut(t *testing.T) {
	t.Parallel()
	sim, cloud := simulated(t, cluster.Meta{Name: "m"})
	v := watch(t, clusterOf(t, cloud), "m", kube.WatchOptions{})
	for i := range 4 {
		sim.Apply(podNamed(fmt.Sprint("p", i)))
		v.awaitEntity(fmt.Sprint("pod/p", i), "pending")
		sim.CutWatches()
	}
	v.wantAlwaysLive()
	if lists := sim.Count(cluster.Requests{Verb: "list", Resource: "pods"}); lists != 1 {
		t.Errorf("pods were listed %d times", lists)
	}
}

func TestCutWatchResumesOnARealCluster(t *testing.T) {
	t.Parallel()
	plane := controlplane.Start(t)
	ns := plane.ModelNamespace(t, "resumed", modelUUID)
	cloud := &kube.Cloud{Name: "k8s", Endpoint: plane.Server, Token: plane.Token}
	f := startFront(t, cloud)
	v := watch(t, clusterOf(t, cloud), ns.Name, kube.WatchOptions{})
	ns.Apply(podWith("old", ""))
	controlplane.Await(t, "the pod", func() bool { return v.entity("pod/old") != nil })

	f.reset()
	ns.Delete("Pod", "old")
	v.awaitRemoved("pod/old")
	v.wantAlwaysLive()
	if lists := f.podLists.Load(); lists != 1 {
		t.Errorf("pods were listed %d times", lists)
	}
}

// In each case the heartbeat is still answered.
func TestWatchThatCannotResumeGoesStale(t *testing.T) {
	t.Parallel()
	for name, fail := range map[string]http.HandlerFunc{
		"503":       func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) },
		"429":       func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusTooManyRequests) },
		"cut again": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"cut inside each message": func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, `{"type": "ADDED", "object": {"meta`)
			w.(http.Flusher).Flush()
			panic(http.ErrAbortHandler)
		},
		"429 as an event": func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, `{"type": "ERROR", "object": {"kind": "Status", "code": 429, "details": {"retryAfterSeconds": 1}}}`)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sim, f, v := watchThroughFront(t)
			f.answer(func(w http.ResponseWriter, r *http.Request) bool {
				if isPodWatch(r) {
					fail(w, r)
				}
				return isPodWatch(r)
			})
			sim.CutWatches()
			controlplane.Await(t, "a stale link", v.wasStale)
			if v.entity("pod/old") == nil {
				t.Error("the pod was dropped")
			}
		})
	}
}

func TestUnansweredWatchIsReplacedByLists(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("waits for requests to time out")
	}
	sim, cloud := simulated(t, cluster.Meta{Name: "m"})
	sim.SetFault(cluster.Fault{Effect: cluster.Hang, On: cluster.Requests{Verb: "watch", Resource: "pods"}})
	v := watch(t, clusterOf(t, cloud), "m", kube.WatchOptions{})
	sim.Apply(podNamed("new"))
	v.awaitEntity("pod/new", "pending")
	v.wantAlwaysLive()

	sim.SetFault(cluster.Fault{Effect: cluster.Hang, On: cluster.Requests{Resource: "pods"}})
	wantText(t, v.awaitLink(model.Stale).Reason, "no answer")
}

func (v *view) wasStale() bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, u := range v.updates {
		if u.Link.State == model.Stale {
			return true
		}
	}
	return false
}

func TestBriefThrottlingIsWaitedOut(t *testing.T) {
	t.Parallel()
	sim, f, v := watchThroughFront(t)
	asked := make(chan time.Time, 2)
	var watches atomic.Int64
	f.answer(func(w http.ResponseWriter, r *http.Request) bool {
		if !isPodWatch(r) || watches.Add(1) > 2 {
			return false
		}
		asked <- time.Now()
		if watches.Load() == 2 {
			return false
		}
		w.Header().Set("Retry-After", "3")
		w.WriteHeader(http.StatusTooManyRequests)
		return true
	})
	sim.CutWatches()
	sim.Apply(podNamed("new"))
	v.awaitEntity("pod/new", "pending")
	v.wantAlwaysLive()
	refused, again := <-asked, <-asked
	if gap := again.Sub(refused); gap < 3*time.Second {
		t.Errorf("asked again after %s", gap)
	}
}

func TestLongRetryAfterIsHonouredAndShown(t *testing.T) {
	t.Parallel()
	for name, effect := range map[string]cluster.Effect{"429": cluster.Throttle, "503": cluster.Unavailable} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sim, cloud := simulated(t, cluster.Meta{Name: "m"})
			c := clusterOf(t, cloud)
			v := watch(t, c, "m", kube.WatchOptions{})
			began := time.Now()
			sim.SetFault(cluster.Fault{Effect: effect, RetryAfter: 300})
			sim.CutWatches()
			link := v.awaitLink(model.Stale)
			if link.NextAttempt.Sub(began) < 300*time.Second {
				t.Fatalf("the next attempt is after %s", link.NextAttempt.Sub(began))
			}
			logs := cluster.Requests{Verb: "get", Resource: "pods"}
			err := c.Logs(t.Context(), "m", "any", kube.LogOptions{}, func(model.LogLine) {})
			wantError(t, err, kube.ErrUnreachable, "asks jtop to wait")
			if sent := sim.Count(logs); sent > 0 {
				t.Errorf("%d requests were sent meanwhile", sent)
			}
		})
	}
}

func TestThrottledHeartbeatLeavesOpenWatchesLive(t *testing.T) {
	t.Parallel()
	sim, _, v := watchThroughFront(t)
	heartbeats := cluster.Requests{Verb: "get", Resource: "namespaces"}
	sim.SetFault(cluster.Fault{Effect: cluster.Throttle, On: heartbeats, RetryAfter: 6})
	before := sim.Count(heartbeats)
	controlplane.Await(t, "two heartbeats", func() bool { return sim.Count(heartbeats) >= before+2 })
	v.wantAlwaysLive()
}

func TestPendingBalancerOutlastsRefusedAccess(t *testing.T) {
	t.Parallel()
	sim, cloud := simulated(t, cluster.Meta{Name: "m"})
	sim.Apply(cluster.Service{Meta: cluster.Meta{Namespace: "m", Name: "lb"}, LoadBalancer: true})
	v := watch(t, clusterOf(t, cloud), "m", kube.WatchOptions{})
	sim.SetFault(cluster.Fault{Effect: cluster.Forbid, On: cluster.Requests{Resource: "services"}})
	sim.ExpireWatches()
	controlplane.Await(t, "the refusal to be believed", func() bool {
		return v.entity("service/lb") == nil || sim.Count(cluster.Requests{Verb: "list", Resource: "services"}) > 5
	})
	if v.entity("service/lb") == nil || v.last().Link.State != model.Stale {
		t.Errorf("got the service %v and the link %+v", v.entity("service/lb"), v.last().Link)
	}
}

func TestProxysOwn404IsNoDeletedNamespace(t *testing.T) {
	t.Parallel()
	sim, f, v := watchThroughFront(t)
	f.answer(func(w http.ResponseWriter, r *http.Request) bool {
		http.NotFound(w, r)
		return true
	})
	sim.CutWatches()
	link := v.await("a failure", func(u kube.Update) bool { return u.Link.State != model.Live }).Link
	first := link.NextAttempt
	link = v.await("a second attempt", func(u kube.Update) bool {
		return u.Link.State == model.Gone || u.Link.NextAttempt.After(first)
	}).Link
	if link.State != model.Stale || v.entity("pod/old") == nil {
		t.Fatalf("got the pod %v and the link %+v", v.entity("pod/old"), link)
	}
	f.intercept.Store(nil)
	v.awaitLink(model.Live)
}

func TestRetryAfterAsADateIsReadByTheServersClock(t *testing.T) {
	t.Parallel()
	_, cloud := simulated(t, cluster.Meta{Name: "m"})
	f := startFront(t, cloud)
	var requests atomic.Int64
	f.answer(func(w http.ResponseWriter, _ *http.Request) bool {
		requests.Add(1)
		w.Header().Set("Date", "Wed, 01 Jan 2020 00:00:00 GMT")
		w.Header().Set("Retry-After", "Wed, 01 Jan 2020 00:05:00 GMT")
		w.WriteHeader(http.StatusTooManyRequests)
		return true
	})
	from := kube.Candidates{Cloud: cloud, Getenv: environment(), Cache: &kube.Cache{}}
	for range 3 {
		_, err := kube.Find(t.Context(), from, kube.Want{Namespace: "m", ModelUUID: modelUUID})
		wantError(t, err, kube.ErrUnreachable, "asks jtop to wait")
	}
	if requests.Load() != 1 {
		t.Errorf("three searches sent %d requests", requests.Load())
	}
}
