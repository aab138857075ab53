package juju

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"jtop/internal/fixture/schema"
	"jtop/internal/sim"
)

func watch(t *testing.T, conn *Conn) *Watcher {
	t.Helper()
	watcher, err := conn.WatchAll(t.Context())
	check(t, err)
	return watcher
}

// addTrouble gives a model one of each kind of entity, a failed machine 1 and a failed unit db/0.
func addTrouble(m *sim.Model) {
	for _, id := range []string{"0", "1", "0/lxd/0"} {
		m.AddMachine(id)
	}
	m.StartMachine("0")
	m.FailProvisioning("1", "quota exceeded")
	m.AddUnit("db/0", "0")
	m.StartUnit("db/0", "ready")
	m.AddSubordinate("ntp/0", "db/0")
	m.AddStorage("data/0", "db/0")
	m.AddSAAS("grafana", "admin/cos.grafana")
	m.Relate("juju-info", "ntp:juju-info", "db:juju-info")
	m.FailHook("db/0", "install")
	m.Log("db/0", "ERROR", "unit.db/0.juju-log", "boom")
}

// makeEveryCall uses the whole API, and checks each answer.
func makeEveryCall(t *testing.T, controller *sim.Controller, e env, opts Options) {
	ctx, version := t.Context(), controller.Version()
	addTrouble(controller.Model())
	actions := make(chan sim.Action, 3)
	controller.Model().OnAction(func(a sim.Action) { actions <- a })
	conn := e.connect(t, opts)

	status, err := conn.FullStatus(ctx)
	check(t, err)
	wantEqual(t, "machine", status.Machines["1"].Instance.Message, "quota exceeded")
	wantEqual(t, "subordinates", len(status.Applications["db"].Units["db/0"].Subordinates), 1)
	wantEqual(t, "storage", len(status.Storage) == 1, version == sim.Juju36 || version == sim.Juju40)
	wantEqual(t, "clocks", status.ControllerTimestamp.IsZero() || status.Received.IsZero(), false)

	if watcher, err := conn.WatchAll(ctx); version == sim.Juju40 {
		wantError(t, err, ErrProtocol)
	} else {
		check(t, err)
		batch, err := watcher.Next(ctx)
		check(t, err)
		wantEqual(t, "deltas", len(batch.Deltas), 9)
		check(t, watcher.Stop(ctx))
		wantEqual(t, "watchers", controller.Model().Watchers(), 0)
	}

	history, err := conn.StatusHistory(ctx, HistoryMachineInstance, MachineTag("1"), 10)
	check(t, err)
	wantEqual(t, "latest history", history[len(history)-1].Message, "quota exceeded")

	info, err := conn.CharmInfo(ctx, status.Applications["ntp"].Charm)
	check(t, err)
	wantEqual(t, "endpoint", info.Meta.Requires["juju-info"], CharmEndpoint{Interface: "juju-info", Scope: "container"})
	sources, err := conn.OptionSources(ctx, "ntp")
	check(t, err)
	wantEqual(t, "source", sources["admin-password"], "user")

	check(t, conn.RetryProvisioning(ctx, "1"))
	wantEqual(t, "action", <-actions, sim.Action{Kind: sim.RetryProvisioning, Target: "1"})
	for retry, kind := range map[bool]sim.ActionKind{true: sim.RetryHook, false: sim.SkipHook} {
		check(t, conn.ResolveUnit(ctx, "db/0", retry))
		wantEqual(t, "action", <-actions, sim.Action{Kind: kind, Target: "db/0"})
		controller.Model().RunHook("db/0", "install")
		controller.Model().FailHook("db/0", "install")
	}

	target, err := e.store(t).SelectController("")
	check(t, err)
	root, err := dialTarget(t, target, opts)
	check(t, err)
	models, err := root.ListModels(ctx)
	check(t, err)
	wantEqual(t, "models", fmt.Sprint(models), fmt.Sprint(target.Controller.Models))
	summaries, failed, err := root.ListModelSummaries(ctx)
	check(t, err)
	wantEqual(t, "failed summaries", failed, 0)
	wantEqual(t, "summary", summaries[1].Model, conn.Target().Model)
	wantEqual(t, "the controller's model is first", summaries[0].IsController, true)
	wantEqual(t, "version", summaries[1].Version, string(version))
	wantEqual(t, "cloud", summaries[1].Cloud, "maas")
	wantEqual(t, "units", summaries[1].Units, 2)
	eventually(t, "a ping", func() bool { return controller.Count("Ping") > 0 })
	conn.Close()
	root.Close()
}

func TestEveryRequestFitsJujusSchema(t *testing.T) {
	for _, version := range sim.Versions() {
		t.Run(string(version), func(t *testing.T) {
			controller, e := startSim(t, sim.Options{Version: version, Login: sim.LocalMacaroon})
			var mu sync.Mutex
			var sent [][]byte
			makeEveryCall(t, controller, e, Options{PingInterval: 10 * time.Millisecond, OnRequest: func(data []byte) {
				mu.Lock()
				defer mu.Unlock()
				sent = append(sent, data)
			}})

			published := schema.Load(t, string(version))
			methods := map[string]bool{}
			for _, data := range sent {
				var params jsontext.Value
				r := request{Params: &params}
				check(t, json.Unmarshal(data, &r, json.RejectUnknownMembers(true)))
				check(t, published.CheckParams(r.Facade, r.Method, params))
				wantEqual(t, r.name()+" version", r.Version, published.FacadeVersion(r.Facade))
				methods[r.Method] = true
			}
			want := strings.Fields("Login Ping FullStatus StatusHistory ListModels ListModelSummaries")
			want = append(want, "ResolveUnitErrors", "RetryProvisioning", "CharmInfo", "Get")
			if version != sim.Juju40 {
				want = append(want, "WatchAll", "Next", "Stop")
			}
			slices.Sort(want)
			wantEqual(t, "methods", fmt.Sprint(slices.Sorted(maps.Keys(methods))), fmt.Sprint(want))
		})
	}
}

func outcome(err error) string {
	var outcomes []string
	if _, refused := errors.AsType[*APIError](err); refused {
		outcomes = append(outcomes, "refused")
	}
	if errors.Is(err, ErrNotSent) {
		outcomes = append(outcomes, "not sent")
	}
	if errors.Is(err, ErrReplyLost) {
		outcomes = append(outcomes, "unknown")
	}
	return strings.Join(outcomes, " and ")
}

func TestActionOutcomes(t *testing.T) {
	for _, version := range []sim.Version{sim.Juju29, sim.Juju36} {
		controller, e := startSim(t, sim.Options{Version: version})
		addTrouble(controller.Model())
		ctx, conn := t.Context(), e.connect(t, Options{})
		cancelled, cancel := context.WithCancel(ctx)
		cancel()
		wantEqual(t, "container", outcome(conn.RetryProvisioning(ctx, "0/lxd/0")), "not sent")
		wantEqual(t, "application", outcome(conn.ResolveUnit(ctx, "db", true)), "not sent")
		wantEqual(t, "cancelled", outcome(conn.RetryProvisioning(cancelled, "1")), "not sent")
		wantEqual(t, "requests", controller.Count(""), controller.Count("Login")+controller.Count("Ping"))

		wantEqual(t, "healthy machine", outcome(conn.RetryProvisioning(ctx, "0")), "refused")
		wantEqual(t, "healthy unit", outcome(conn.ResolveUnit(ctx, "ntp/0", true)), "refused")
		controller.BlockChanges(true)
		wantEqual(t, "blocked", outcome(conn.ResolveUnit(ctx, "db/0", true)), "refused")
		controller.BlockChanges(false)

		hang := controller.Inject(sim.Fault{Method: "RetryProvisioning", Effect: sim.Late, Times: 1})
		impatient, giveUp := context.WithCancel(ctx)
		result := background(func() error { return conn.RetryProvisioning(impatient, "1") })
		eventually(t, "the call", func() bool { return hang.Hits() == 1 })
		giveUp()
		wantEqual(t, "given up", outcome(result()), "unknown")

		for _, effect := range []sim.Effect{sim.Misshapen, sim.Garbage, sim.DropBefore, sim.DropAfter} {
			conn = e.connect(t, Options{})
			controller.Inject(sim.Fault{Method: "RetryProvisioning", Effect: effect, Times: 1})
			wantEqual(t, fmt.Sprint("effect ", effect), outcome(conn.RetryProvisioning(ctx, "1")), "unknown")
		}
		wantEqual(t, "dead connection", outcome(conn.RetryProvisioning(ctx, "1")), "not sent")
		wantEqual(t, "retries sent", controller.Count("RetryProvisioning"), 6)
	}
}

func TestResolveWithoutAResultIsUnknown(t *testing.T) {
	_, e, opts := serveTLS(t, answering(`"response":{"results":null}`))
	wantEqual(t, "outcome", outcome(e.connect(t, opts).ResolveUnit(t.Context(), "db/0", true)), "unknown")
}

func TestCancelledNextLosesNothing(t *testing.T) {
	controller, e := startSim(t, sim.Options{})
	watcher := watch(t, e.connect(t, Options{}))
	_, err := watcher.Next(t.Context())
	check(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	result := background(func() error {
		_, err := watcher.Next(ctx)
		return err
	})
	eventually(t, "the second Next", func() bool { return controller.Count("Next") == 2 })
	cancel()
	wantError(t, result(), context.Canceled)

	controller.Model().AddMachine("7")
	batch, err := watcher.Next(t.Context())
	check(t, err)
	wantEqual(t, "machine", batch.Deltas[0].Machine.ID, "7")

	controller.Model().StopWatchers()
	_, err = watcher.Next(t.Context())
	wantEqual(t, "stopped watcher", outcome(err), "refused")
}

func TestGarbledEntityOverTheWire(t *testing.T) {
	controller, e := startSim(t, sim.Options{})
	addTrouble(controller.Model())
	controller.Model().Garble("0", true)
	conn := e.connect(t, Options{})
	status, err := conn.FullStatus(t.Context())
	check(t, err)
	wantEqual(t, "in FullStatus", describeUnreadable(status.Unreadable), "machine:0 machine:0/lxd/0")
	wantEqual(t, "the rest", len(status.Machines)+len(status.Applications), 3)
	batch, err := watch(t, conn).Next(t.Context())
	check(t, err)
	wantEqual(t, "in the batch", describeUnreadable(batch.Unreadable), "machine:0")
}

func TestLogQuery(t *testing.T) {
	controller, e := startSim(t, sim.Options{})
	start := time.Now().Add(-time.Hour)
	for i, id := range []string{"db/0", "0", "db/1", "db/0"} {
		controller.Model().At(start.Add(time.Duration(i)*time.Minute)).Log(id, "INFO", "juju.worker", fmt.Sprint(i))
	}
	conn := e.connect(t, Options{})
	for want, query := range map[string]LogQuery{
		"2 3":   {Backlog: 2},
		"1 2 3": {Since: start.Add(time.Second)},
		"0 3":   {Entities: []string{UnitTag("db/0")}},
		"0 2 3": {Entities: []string{"unit-db-*"}},
	} {
		got, err := readWholeLog(t, conn, query)
		check(t, err)
		wantEqual(t, fmt.Sprint(query), got, want)
	}
	ctx, cancel := context.WithCancel(t.Context())
	wantError(t, conn.DebugLog(ctx, LogQuery{Backlog: 1}, func(LogRecord) { cancel() }), context.Canceled)
	check(t, conn.Err())
}

func TestLogIsFilteredWhenTheServerDropsTheQuery(t *testing.T) {
	_, e, opts := serveTLS(t, func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/api") {
			answering(`"response":{}`)(w, r)
			return
		}
		ws, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		for _, line := range []string{
			"{}\n", "not JSON",
			`{"tag":"unit-db-0","ts":"2025-01-01T00:00:00Z","msg":"old"}`,
			`{"tag":"unit-db-01","ts":"2027-01-01T00:00:00Z","msg":"other"}`,
			`{"tag":"unit-db-0","ts":"2027-01-01T00:00:00Z","msg":"wanted","lab":{"a":"b"}}`,
		} {
			_ = ws.Write(r.Context(), websocket.MessageText, []byte(line))
		}
		_ = ws.CloseNow()
	})
	query := LogQuery{Since: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC), Entities: []string{"unit-db-0"}}
	got, err := readWholeLog(t, e.connect(t, opts), query)
	check(t, err)
	wantEqual(t, "log", got, "wanted")
}
