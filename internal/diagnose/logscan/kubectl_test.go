package logscan

import "testing"

func TestKubectlsTables(t *testing.T) {
	const (
		pods    = "NAME   READY   STATUS   RESTARTS   AGE\n"
		warning = "  Warning  FailedCreatePodSandBox  106s  kubelet  Failed create pod sandbox: it is odd\n"
		retry   = "  Normal   SandboxChanged  101s  kubelet  Pod sandbox changed, it will be killed and re-created.\n"
		started = "  Normal   Started  90s  kubelet  Started container charm\n"
		probe   = "  Warning  Unhealthy  80s  kubelet  Readiness probe failed: HTTP probe failed with statuscode: 418\n"
	)
	for name, c := range map[string]struct{ text, want string }{
		"pods that have not started in long": {
			pods + "db-0  0/2  Pending  0  4d18h\nweb-0  0/2  Init:0/1  0  21m\n", "pod/db-0,pod/web-0 unknown-stuck×2",
		},
		"a new pod":               {pods + "db-0  0/2  ContainerCreating  0  19m59s\n", ""},
		"one that has run before": {pods + "db-0  0/2  PodInitializing  3 (5s ago)  4d\n", ""},
		"one that then starts":    {pods + "db-0  0/2  Pending  0  40m\ndb-0  2/2  Running  0  41m\n", ""},
		"a known failure first": {
			pods + "db-0  0/2  Pending  0  1h\nweb-0  0/2  ImagePullBackOff  0  1h\n", "image-pull-backoff×1",
		},
		"a warning that is last": {started + warning + retry, "unknown-error×1"},
		"one that has passed":    {warning + retry + started, ""},
		"a probe":                {started + probe, ""},
		"another object's success": {
			"5m  Warning  Failed  pod/db-0  Error: it is odd\n4m  Normal  Started  pod/web-0  Started container charm\n",
			"pod/db-0 unknown-error×1",
		},
	} {
		if got := outline(scan(t, c.text)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAPodsNamespaceIsTakenFromItsRow(t *testing.T) {
	const db = "shop  db-0  0/2  Pending  0  1h\n"
	for text, want := range map[string]string{db: "shop", db + "cos  loki-0  0/2  Pending  0  1h\n": ""} {
		if got := scan(t, text).Findings[0].Scope.Namespace; got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
