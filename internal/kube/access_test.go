package kube_test

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"jtop/internal/fixture"
	"jtop/internal/fixture/controlplane"
	"jtop/internal/kube"
	"jtop/internal/sim/cluster"
	"jtop/model"
)

func TestRestrictedTokenDegrades(t *testing.T) {
	t.Parallel()
	ns := controlplane.Start(t).ControllerNamespace(t, "restricted", otherUUID)
	ns.ControllerService("ClusterIP")
	deployOnOwnNode(t, ns, controlplane.App{Name: "controller"})
	v := watch(t, tunnelTo(t, ns).Cluster(), ns.Name, kube.WatchOptions{})

	ns.SetWaiting("controller-0", "ErrImagePull", "rpc error: toomanyrequests: pull rate limit")
	v.awaitEntity("pod/controller-0", "error", "ErrImagePull")
	ns.SetWaiting("controller-0", "ImagePullBackOff", "Back-off pulling image")
	v.awaitEntity("pod/controller-0", "error", "ImagePullBackOff")
	v.wantProblem(0, "image-pull-rate-limit", "toomanyrequests")

	ns.Delete("StatefulSet", "controller")
	v.awaitEntity("pod/controller-0", "terminating") // until the controllers know, they would replace the pod
	ns.Delete("Pod", "controller-0")
	v.awaitRemoved("pod/controller-0")
	u := v.last()
	if u.Link.State != model.Live || len(u.Notices) != 1 {
		t.Fatalf("got %+v", u)
	}
	wantText(t, u.Notices[0], "services, persistentvolumeclaims, statefulsets, replicasets, events")
}

func TestAccessThatIsTakenAway(t *testing.T) {
	t.Parallel()
	_, cloud := simulated(t, cluster.Meta{Name: "m"})
	target, err := url.Parse(cloud.Endpoint)
	if err != nil {
		t.Fatal(err)
	}
	var revoked atomic.Bool
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.Transport = &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}, DisableKeepAlives: true}
	proxy.ErrorLog = log.New(io.Discard, "", 0)
	front := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		private := strings.Contains(r.URL.Path, "secrets") || strings.Contains(r.URL.Path, "configmaps")
		if r.Method != http.MethodGet || private {
			t.Errorf("jtop sent %s %s", r.Method, r.URL)
		}
		if revoked.Load() && strings.HasSuffix(r.URL.Path, "/events") {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(front.Close)
	cloud.Endpoint, cloud.SkipTLSVerify = front.URL, true
	v := watch(t, clusterOf(t, cloud), "m", kube.WatchOptions{})

	revoked.Store(true)
	front.CloseClientConnections()
	u := v.await("a notice", func(u kube.Update) bool { return len(u.Notices) > 0 })
	wantText(t, u.Notices[0], "refuses to list events in")
	if u.Link.State != model.Live {
		t.Errorf("got %+v", u.Link)
	}
}

func TestTokenThatMayReadNothing(t *testing.T) {
	t.Parallel()
	plane := controlplane.Start(t)
	ns := plane.ModelNamespace(t, "closed", modelUUID)
	token := ns.Token("nobody")
	from := kube.Candidates{Kubeconfig: plane.KubeconfigFor(t, token), Getenv: environment()}
	_, err := kube.Find(t.Context(), from, kube.Want{Namespace: ns.Name, ModelUUID: modelUUID})
	wantError(t, err, kube.ErrRefused, `get namespace "closed"`)
	unexpected := func(u kube.Update) { t.Errorf("got %+v", u) }
	err = open(t, from.Kubeconfig).Watch(t.Context(), ns.Name, kube.WatchOptions{}, unexpected)
	wantError(t, err, kube.ErrRefused, `list pods in namespace "closed"`)
}

func TestFindOnARealCluster(t *testing.T) {
	t.Parallel()
	plane := controlplane.Start(t)
	ns := plane.ModelNamespace(t, "found", modelUUID)
	plane.ControllerNamespace(t, "first-name", controllerUUID)
	from := kube.Candidates{Getenv: environment("KUBECONFIG", plane.Kubeconfig)}

	wantFound(t, from, kube.Want{Namespace: "found", ModelUUID: modelUUID}, "found")
	wantFound(t, from, kube.Want{Namespace: "controller-renamed", ControllerUUID: controllerUUID}, "controller-first-name")
	_, err := kube.Find(t.Context(), from, kube.Want{Namespace: "found", ModelUUID: otherUUID})
	wantError(t, err, kube.ErrWrongCluster, modelUUID, otherUUID, "--context")
	_, err = kube.Find(t.Context(), from, kube.Want{Namespace: "controller-next", ControllerUUID: modelUUID})
	wantError(t, err, kube.ErrNoNamespace, "controller-next")

	// A token that may not read the namespace goes by its pods.
	from.Kubeconfig = plane.KubeconfigFor(t, ns.ProxyConfig().Token)
	ns.Apply(podWith("db-0", ""))
	ns.Patch("Pod", "db-0", "{metadata: {annotations: {model.juju.is/id: "+modelUUID+"}}}")
	wantFound(t, from, kube.Want{Namespace: "found", ModelUUID: modelUUID}, "found")
	_, err = kube.Find(t.Context(), from, kube.Want{Namespace: "found", ModelUUID: otherUUID})
	wantError(t, err, kube.ErrWrongCluster)
}

func TestDocumentedRBACIsEnough(t *testing.T) {
	t.Parallel()
	plane := controlplane.Start(t)
	const uuid = "5eed0000-1111-4222-8333-444455556666"
	ns := plane.ControllerNamespace(t, "least", uuid)
	page, err := os.ReadFile(filepath.Join(fixture.Root(t), "docs", "kubernetes.md"))
	if err != nil {
		t.Fatal(err)
	}
	token := ns.Token("jtop")
	for _, block := range regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		ns.Apply(strings.ReplaceAll(block[1], "MODEL", ns.Name))
	}
	ns.AwaitAccess(token, "Pod")
	ns.AwaitAccess(token, "StorageClass")

	from := kube.Candidates{Kubeconfig: plane.KubeconfigFor(t, token), Getenv: environment()}
	found := wantFound(t, from, kube.Want{ControllerUUID: uuid}, ns.Name)
	v := watch(t, found.Cluster, ns.Name, kube.WatchOptions{Bootstrap: true})
	ns.ControllerService("LoadBalancer")
	ns.Apply(storageClass("least", "least.example.com", "Immediate"))
	node := deployOnOwnNode(t, ns, controlplane.App{Name: "controller", StorageClass: "least.example.com"})
	v.awaitEntity("service/controller-service", "pending")
	v.awaitEntity("pvc/storage-controller-0", "error", "ProvisioningFailed", `the provisioner of class "least"`)

	node.Log("controller-0", "charm", "hello")
	ctx, cancel := context.WithTimeout(t.Context(), controlplane.Patience)
	defer cancel()
	var said string
	err = found.Cluster.Logs(ctx, ns.Name, "controller-0", kube.LogOptions{}, func(line model.LogLine) {
		said = line.Text
		cancel()
	})
	if said != "hello" {
		t.Errorf("got log %q, %v", said, err)
	}

	ns.Delete("Namespace", ns.Name)
	v.wantEnded()
	if notices := v.last().Notices; len(notices) > 0 {
		t.Errorf("got notices %q", notices)
	}
}

// adminToken is that of a new service account that may do anything in a namespace.
func adminToken(t *testing.T, ns *controlplane.Namespace, account string) string {
	t.Helper()
	token := ns.Token(account)
	ns.Apply(fmt.Sprintf(`{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: %[1]s},
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin},
  subjects: [{kind: ServiceAccount, name: %[1]s, namespace: %s}]}`, account, ns.Name))
	ns.AwaitAccess(token, "Pod")
	return token
}

// occupySeat keeps a request executing until the test ends. Even a priority level with no share has one seat.
func occupySeat(t *testing.T, server, namespace, token string) {
	client := &http.Client{Transport: &http.Transport{
		TLSClientConfig: &tls.Config{InsecureSkipVerify: true}, DisableKeepAlives: true,
	}}
	var requests sync.WaitGroup
	t.Cleanup(requests.Wait)
	requests.Go(func() {
		for t.Context().Err() == nil {
			// The body never comes. The request is renewed, since the first may precede the priority level.
			ctx, cancel := context.WithTimeout(t.Context(), 15*time.Second)
			body, _ := io.Pipe()
			context.AfterFunc(ctx, func() { body.Close() })
			target := server + "/api/v1/namespaces/" + namespace + "/pods"
			req, _ := http.NewRequestWithContext(ctx, http.MethodPost, target, body)
			req.Header = http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"}}
			if resp, err := client.Do(req); err == nil {
				resp.Body.Close()
			}
			cancel()
		}
	})
}

func TestThrottlingByARealCluster(t *testing.T) {
	t.Parallel()
	plane := controlplane.Start(t)
	ns := plane.ModelNamespace(t, "throttled", modelUUID)
	token := adminToken(t, ns, "slow")
	from := kube.Candidates{Kubeconfig: plane.KubeconfigFor(t, token), Getenv: environment(), Cache: &kube.Cache{}}
	ns.Apply(`{apiVersion: flowcontrol.apiserver.k8s.io/v1, kind: PriorityLevelConfiguration, metadata: {name: none},
  spec: {type: Limited,
    limited: {nominalConcurrencyShares: 0, borrowingLimitPercent: 0, limitResponse: {type: Reject}}}}
---
{apiVersion: flowcontrol.apiserver.k8s.io/v1, kind: FlowSchema, metadata: {name: slow}, spec: {
  matchingPrecedence: 100, priorityLevelConfiguration: {name: none}, rules: [{
    subjects: [{kind: ServiceAccount, serviceAccount: {name: slow, namespace: throttled}}],
    resourceRules: [{verbs: ["*"], apiGroups: ["*"], resources: ["*"], namespaces: ["*"], clusterScope: true}]}]}}`)
	occupySeat(t, plane.Server, ns.Name, token)
	var err error
	find := func() error {
		_, err = kube.Find(t.Context(), from, kube.Want{Namespace: ns.Name})
		return err
	}
	controlplane.Await(t, "the limit to apply", func() bool { return find() != nil })
	wantError(t, err, kube.ErrUnreachable, "asks jtop to wait")
	ns.Delete("FlowSchema", "slow")
	controlplane.Await(t, "the limit to be lifted", func() bool { return find() == nil })
}

func TestRevokedTokenIsReplacedOnARealCluster(t *testing.T) {
	t.Parallel()
	plane := controlplane.Start(t)
	ns := plane.ModelNamespace(t, "revoked", modelUUID)
	from := kube.Candidates{Kubeconfig: plane.KubeconfigFor(t, adminToken(t, ns, "first")), Getenv: environment()}
	v := watch(t, wantFound(t, from, kube.Want{Namespace: ns.Name}, ns.Name).Cluster, ns.Name, kube.WatchOptions{})
	ns.Delete("ServiceAccount", "first")
	wantText(t, v.awaitLink(model.Stale).Reason, "rejects the credentials")
	if err := os.Rename(plane.KubeconfigFor(t, adminToken(t, ns, "second")), from.Kubeconfig); err != nil {
		t.Fatal(err)
	}
	v.awaitLink(model.Live)
}
