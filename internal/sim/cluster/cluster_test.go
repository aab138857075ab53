package cluster_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"jtop/internal/sim/cluster"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const pods = "/api/v1/namespaces/web/pods"

// api reaches a cluster as client-go does, from the kubeconfig alone.
type api struct {
	*cluster.Cluster
	t      *testing.T
	config *rest.Config
}

func start(t *testing.T) api {
	c, err := cluster.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	path := filepath.Join(t.TempDir(), "kubeconfig")
	if err := c.WriteKubeconfig(path); err != nil {
		t.Fatal(err)
	}
	config, err := clientcmd.BuildConfigFromFlags("", path)
	if err != nil {
		t.Fatal(err)
	}
	return api{c, t, config}
}

func (a api) get(path string, wantCode int) io.Reader {
	a.t.Helper()
	client, err := rest.HTTPClientFor(a.config)
	if err != nil {
		a.t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	a.t.Cleanup(cancel)
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, a.config.Host+path, nil)
	response, err := client.Do(request)
	if err != nil {
		a.t.Fatal(err)
	}
	a.t.Cleanup(func() { response.Body.Close() })
	if response.StatusCode != wantCode {
		a.t.Fatalf("%s: HTTP %d, want %d", path, response.StatusCode, wantCode)
	}
	return response.Body
}

// read decodes a reply into Kubernetes' own type, and fails on any key that the type lacks.
func read[T any](a api, path string) (value T) {
	a.t.Helper()
	decoder := json.NewDecoder(a.get(path, http.StatusOK))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&value); err != nil {
		a.t.Fatalf("%s: %v", path, err)
	}
	return value
}

func meta(name string) cluster.Meta {
	return cluster.Meta{Namespace: "web", Name: name, Labels: map[string]string{"app": name}}
}

func expect(t *testing.T, want string, got ...any) {
	t.Helper()
	if text := strings.TrimSpace(fmt.Sprintln(got...)); text != want {
		t.Errorf("got %q, want %q", text, want)
	}
}

func TestObjectsFitKubernetesTypes(t *testing.T) {
	a := start(t)
	set := cluster.StatefulSet{Meta: meta("db"), Replicas: 2, Ready: 1}
	pulling := cluster.Pod{
		Meta: meta("db-0"), Node: "n", Claim: "data", Init: []cluster.Container{{Name: "init"}},
		Containers: []cluster.Container{{Name: "charm"}, {Name: "db", Waiting: "ImagePullBackOff", Message: "m"}},
	}
	pulling.Owner = set
	a.Apply(set, pulling,
		cluster.Namespace{Meta: cluster.Meta{Name: "web", Annotations: map[string]string{"id": "7"}}},
		cluster.Pod{Meta: meta("db-1"), Unschedulable: "no room"},
		cluster.Pod{Meta: cluster.Meta{Namespace: "other", Name: "db-0"}},
		cluster.Service{Meta: meta("a"), LoadBalancer: true},
		cluster.Service{Meta: meta("b"), LoadBalancer: true, Address: "192.0.2.1"},
		cluster.Claim{Meta: meta("data"), Class: "fast", Bound: true},
		cluster.StorageClass{Meta: cluster.Meta{Name: "fast"}, Provisioner: "p"},
		cluster.Event{About: pulling, Container: "db", Source: "kubelet", Reason: "Failed", Warning: true, First: time.Now()},
		cluster.Event{About: pulling, Source: "default-scheduler", Reason: "Scheduled", First: time.Now()},
	)
	expect(t, "7", read[corev1.Namespace](a, "/api/v1/namespaces/web").Annotations["id"])
	expect(t, "1", len(read[corev1.NamespaceList](a, "/api/v1/namespaces").Items))
	all := read[corev1.PodList](a, pods).Items
	expect(t, "2 Pending ImagePullBackOff no room",
		len(all), all[0].Status.Phase, all[0].Status.ContainerStatuses[1].State.Waiting.Reason,
		all[1].Status.Conditions[0].Message)
	expect(t, "db-1", read[corev1.PodList](a, pods+"?labelSelector=app,app!%3Ddb-0").Items[0].Name)
	services := read[corev1.ServiceList](a, "/api/v1/namespaces/web/services").Items
	expect(t, "0 192.0.2.1", len(services[0].Status.LoadBalancer.Ingress), services[1].Status.LoadBalancer.Ingress[0].IP)
	claims := read[corev1.PersistentVolumeClaimList](a, "/api/v1/namespaces/web/persistentvolumeclaims")
	expect(t, "Bound", claims.Items[0].Status.Phase)
	sets := read[appsv1.StatefulSetList](a, "/apis/apps/v1/namespaces/web/statefulsets")
	expect(t, "1", sets.Items[0].Status.ReadyReplicas)
	expect(t, "p", read[storagev1.StorageClassList](a, "/apis/storage.k8s.io/v1/storageclasses").Items[0].Provisioner)
	const events = "/api/v1/namespaces/web/events?fieldSelector=reason%3D"
	failed := read[corev1.EventList](a, events+"Failed").Items[0]
	scheduled := read[corev1.EventList](a, events+"Scheduled").Items[0]
	expect(t, "Warning true 1", failed.Type, failed.InvolvedObject.UID == all[0].UID, failed.Count)
	expect(t, "false true", scheduled.EventTime.IsZero(), scheduled.LastTimestamp.IsZero())

	a.get("/api/v1/namespaces/nowhere", http.StatusNotFound)
	a.get("/api/v1/namespaces/web/secrets", http.StatusNotFound)
	a.config.BearerToken = "wrong"
	a.get(pods, http.StatusUnauthorized)
}

func TestWatchResumesAndExpires(t *testing.T) {
	a := start(t)
	watch := func(query string) func(want string) {
		stream := json.NewDecoder(a.get(pods+"?watch=true&"+query, http.StatusOK))
		return func(want string) {
			t.Helper()
			var event struct {
				Type   string
				Object struct {
					Metadata struct{ Name string }
					Code     json.Number
				}
			}
			if err := stream.Decode(&event); err != nil {
				t.Fatal(err)
			}
			expect(t, want, event.Type, event.Object.Metadata.Name+event.Object.Code.String())
		}
	}
	a.Apply(cluster.Pod{Meta: meta("old")})
	listed := "resourceVersion=" + read[corev1.PodList](a, pods).ResourceVersion
	a.Apply(cluster.Service{Meta: meta("other")}, cluster.Pod{Meta: meta("new")})
	next := watch(listed)
	next("ADDED new")
	a.Apply(cluster.Pod{Meta: meta("new"), Node: "n"})
	next("MODIFIED new")
	a.Delete(cluster.Pod{Meta: meta("old")})
	next("DELETED old")
	a.ExpireWatches()
	next("ERROR 410")
	watch(listed)("ERROR 410")

	next = watch("sendInitialEvents=true")
	next("ADDED new")
	next("BOOKMARK")
	a.Delete(cluster.Namespace{Meta: cluster.Meta{Name: "web"}})
	next("DELETED new")
}

func TestPodLogs(t *testing.T) {
	a := start(t)
	pod := cluster.Pod{
		Meta:       meta("db-0"),
		Node:       "n",
		Containers: []cluster.Container{{Name: "charm"}, {Name: "db", Waiting: "ImagePullBackOff"}},
	}
	noon := time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	a.Apply(pod)
	a.Log(pod, "charm", noon, "one")
	a.Log(pod, "charm", noon, "two")
	a.get(pods+"/db-0/log", http.StatusBadRequest)
	a.get(pods+"/db-0/log?container=db", http.StatusBadRequest)
	lines := bufio.NewScanner(
		a.get(pods+"/db-0/log?container=charm&tailLines=1&follow=true&timestamps=true", http.StatusOK),
	)
	a.Log(pod, "charm", noon, "three")
	for lines.Scan() && lines.Text() != "2026-01-01T12:00:00Z three" {
		expect(t, "2026-01-01T12:00:00Z two", lines.Text())
	}
	expect(t, "2026-01-01T12:00:00Z three", lines.Text())
}
