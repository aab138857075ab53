package kube

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

var savedAt = time.Date(2026, 1, 1, 10, 0, 0, 0, time.UTC)

const savedList = `{
  "apiVersion": "v1",
  "items": [
    {"kind": "Secret", "metadata": {"name": "a", "namespace": "shop"}, "data": {"key": "PLANTED"}},
    {"kind": "Event", "metadata": {"name": "e", "namespace": "shop"}, "type": "Warning", "reason": "FailedMount",
     "involvedObject": {"kind": "Pod", "name": "db-0", "uid": "1"}, "message": "no such volume"},
    {"kind": "Pod",
     "metadata": {"name": "db-0", "namespace": "shop", "uid": "1", "creationTimestamp": "2026-01-01T09:30:00Z",
                  "annotations": {"unit.juju.is/id": "db/0"}},
     "spec": {"nodeName": "n", "containers": [{"name": "c", "env": [{"name": "A", "value": "PLANTED"}]}]},
     "status": {"phase": "Pending"}}
  ],
  "kind": "List"
}`

func describedText(t testing.TB) string {
	text, err := os.ReadFile("testdata/described.txt")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// savedSummary has a line for each entity, and then one for each citation.
func savedSummary(t *testing.T, text string) (entities, citations []string) {
	t.Helper()
	objects, err := ReadSaved(strings.NewReader(text), "f")
	if err != nil || !LooksSaved([]byte(text)) {
		t.Fatalf("not taken for kubectl's output: %v", err)
	}
	found, cited := FromSaved(objects, savedAt)
	if all := fmt.Sprint(found, cited); strings.Contains(all, "PLANTED") {
		t.Errorf("a secret is in %s", all)
	}
	for _, e := range found {
		age := "?"
		if !e.Workload.Since.IsZero() {
			age = savedAt.Sub(e.Workload.Since).String()
		}
		entities = append(entities, fmt.Sprintf("%s of %s [%s] %s %s: %s %q",
			e.ID, e.Parent.ID, e.Ports, age, e.Workload.Value, e.Workload.Message, e.Evidence))
	}
	for _, c := range cited {
		citations = append(citations, fmt.Sprintf("%s %d %.12s", c.Key.ID, c.Line, c.Text))
	}
	return entities, citations
}

func TestDescriptionsGiveWhatAWatchWould(t *testing.T) {
	const noClass = `ProvisioningFailed: storageclass.storage.k8s.io "fast" not found`
	entities, citations := savedSummary(t, describedText(t))
	if diff := cmp.Diff([]string{
		`pod/db-0 of db/0 [5432/tcp] 1h0m0s error: CrashLoopBackOff: (container postgres) ` +
			`["container postgres was last killed: OOMKilled" "BackOff: Back-off restarting failed container postgres"]`,
		`pod/queue-0 of queue/0 [] 10m0s missing: ` +
			`FailedCreate: create Pod queue-0 in StatefulSet queue failed error: exceeded quota []`,
		`pod/web-0 of web/0 [] 40m0s unschedulable: 0/1 nodes are available: 1 Insufficient memory. []`,
		`service/gate-lb of gate [80/tcp, 443/tcp] ? pending: load balancer gate-lb has no address []`,
		fmt.Sprintf(`pvc/logs-web-0 of web [] 1h10m0s error: %s [%q]`, noClass, noClass),
	}, entities); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]string{
		"pod/queue-0 125 create Pod q", "pvc/logs-web-0 93 storageclass",
		"pod/web-0 80 0/1 nodes ar", "pod/web-0 79 0/1 nodes ar", "pod/db-0 59 Back-off res",
		"service/gate-lb 96 ", "pvc/logs-web-0 83 ", "pod/web-0 62 ", "pod/db-0 1 ",
	}, citations); diff != "" {
		t.Error(diff)
	}
}

func TestASavedListGivesEachObjectItsLine(t *testing.T) {
	entities, citations := savedSummary(t, "Warning: this client is old\n"+savedList)
	if diff := cmp.Diff([]string{
		`pod/db-0 of db/0 [] 30m0s starting: waiting for the node to start it ["FailedMount: no such volume"]`,
		"pod/db-0 6 no such volu", "pod/db-0 8 ",
	}, append(entities, citations...)); diff != "" {
		t.Error(diff)
	}
}

func TestSavedObjectsInOtherShapes(t *testing.T) {
	for _, test := range []struct {
		text    string
		objects int
		err     string
	}{
		{`{"kind": "Pod", "metadata": {"name": "a"}}`, 1, "<nil>"},
		{`{"kind": "PodList", "items": [{"metadata": {"name": "a"}}, {"metadata": {"name": "b"}}]}`, 2, "<nil>"},
		{`{"kind": "PodList", "items": [{"spec": 1}, {"metadata": {"name": "b"}}]}`, 1, "1 of its objects are malformed"},
		{`{"items": [{"metadata": {"name": "a"}, "kind": "Pod"}], "kind": "List"}`, 1, "<nil>"},
		{savedList[:strings.Index(savedList, "nodeName")], 1, "its JSON is cut short or damaged"},
		{"No resources found in shop namespace.\n", 0, ErrNoObjects.Error()},
	} {
		objects, err := ReadSaved(strings.NewReader(test.text), "f")
		if len(objects) != test.objects || fmt.Sprint(err) != test.err {
			t.Errorf("%.40q: %d objects, %v", test.text, len(objects), err)
		}
	}
}

func FuzzReadSaved(f *testing.F) {
	f.Add(savedList)
	for text := range strings.SplitSeq(describedText(f), "\n\n\n") {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		objects, err := ReadSaved(strings.NewReader(text), "f")
		if errors.Is(err, ErrNoObjects) && len(objects) > 0 {
			t.Errorf("%v, but %d objects", err, len(objects))
		}
		_, citations := FromSaved(objects, LatestTime(objects))
		for _, c := range citations {
			if c.Line < 1 || c.Line > 1+strings.Count(text, "\n") {
				t.Errorf("%s is at line %d", c.Key.ID, c.Line)
			}
		}
	})
}
