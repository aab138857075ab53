package main

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"jtop/internal/diagnose"
	"jtop/model"
)

func TestNewsIsByProblemWorstFirst(t *testing.T) {
	engine, b := diagnose.NewEngine(diagnose.Options{}), model.NewBuilder(model.Meta{Link: model.Link{State: model.Live}})
	n, now := newNews(engine), time.Now()
	put := func(app string, units int, value, message string) {
		for i := range units {
			b.Put(model.Entity{
				Key: model.Key{Kind: model.Unit, ID: fmt.Sprint(app, "/", i)}, App: app,
				Agent: model.Status{Value: "idle"}, Workload: model.Status{Value: value, Message: message},
			}, now)
		}
	}
	expect := func(want ...string) {
		t.Helper()
		lines := n.lines(engine.Update(b.Snapshot(), now))
		if len(lines) != len(want) {
			t.Fatalf("got %q, want %q", lines, want)
		}
		for i, line := range lines {
			start, end, _ := strings.Cut(want[i], "*")
			if !strings.HasPrefix(line, start) || !strings.HasSuffix(line, end) {
				t.Errorf("got %q, want %q", line, want[i])
			}
		}
	}
	put("api", 1, "blocked", "odd")
	put("cache", 4, "maintenance", "installing")
	put("web", 11, "error", `hook failed: "install"`)
	expect(`error: *[hook-failed-install] · 11 units of web · hook failed: "install"`, "warning: *api/0 · odd",
		"4 units (cache/0, cache/1, cache/2, …): maintenance: installing")
	put("web", 12, "error", `hook failed: "install"`)
	expect()
	put("web", 12, "active", "")
	expect("no longer seen: *11 units of web", "12 units (web/0, web/1, web/2, …): active")
}
