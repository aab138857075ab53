package kube_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"jtop/internal/fixture/controlplane"
	"jtop/internal/kube"
	"jtop/model"
)

type logReader struct {
	t     *testing.T
	lines chan model.LogLine
	stop  func()
}

func followLog(t *testing.T, c *kube.Cluster, namespace string, opts kube.LogOptions) *logReader {
	ctx, cancel := context.WithTimeout(context.Background(), controlplane.Patience)
	r := &logReader{t: t, lines: make(chan model.LogLine, 100)}
	go func() {
		defer close(r.lines)
		err := c.Logs(ctx, namespace, "db-0", opts, func(line model.LogLine) { r.lines <- line })
		if ctx.Err() == nil {
			t.Errorf("the log ended: %v", err)
		}
	}()
	r.stop = func() {
		cancel()
		for line := range r.lines {
			t.Errorf("unexpected line %+v", line)
		}
	}
	t.Cleanup(r.stop)
	return r
}

// want reads the next lines, as "source: text", and returns the time of the last.
func (r *logReader) want(lines ...string) (last time.Time) {
	r.t.Helper()
	for _, want := range lines {
		line := <-r.lines
		got := line.Source + ": " + line.Text
		if !strings.HasPrefix(got, want) || len(got) > 17<<10 || line.Time.IsZero() != line.Notice {
			r.t.Fatalf("got %.200q at %v, want %q", got, line.Time, want)
		}
		last = line.Time
	}
	return last
}

func TestLogs(t *testing.T) {
	t.Parallel()
	plane := controlplane.Start(t)
	ns, node, admin := plane.Namespace(t, "logs", ""), plane.Node(t, "logs"), open(t, plane.Kubeconfig)
	ns.Patch("Node", node.Name, "{spec: {unschedulable: true}}")
	wantError(t, admin.Logs(t.Context(), ns.Name, "db-0", kube.LogOptions{}, nil),
		kube.ErrNotFound, `pods "db-0" not found`)

	ns.Apply(`{apiVersion: v1, kind: Pod, metadata: {name: db-0},
  spec: {nodeName: logs, containers: [{name: charm, image: i}, {name: db, image: i}, {name: late, image: i}]}}`)
	ns.SetContainers("db-0", "Running", false, "restartCount: 1, state: {running: {}}")
	node.Log("db-0", "db", "cut by the tail", "opening", "panic: \x1b[31mdisk full\x1b[0m")
	node.Log("db-0", "charm", "waiting for db")
	node.Restart("db-0", "db")
	node.Log("db-0", "db", "second run")

	log := followLog(t, admin, ns.Name, kube.LogOptions{Tail: 2})
	log.want("db: opening", "db: panic: disk full", "charm: waiting for db", "db: second run",
		`late: container "late" in pod "db-0" is waiting`)
	node.Log("db-0", "late", "up", "up")
	log.want("late: up", "late: up")
	node.Restart("db-0", "db")
	node.Log("db-0", "db", "third run "+strings.Repeat("x", 1<<20), "after a long line")
	last := log.want("db: third run x", "db: after a long line")
	log.stop()

	node.Log("db-0", "charm", "missed")
	resumed := followLog(t, admin, ns.Name, kube.LogOptions{After: last})
	resumed.want("charm: missed")
	node.Log("db-0", "db", "live again")
	resumed.want("db: live again")
}
