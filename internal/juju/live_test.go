package juju

import (
	"context"
	"errors"
	"maps"
	"net"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"jtop/internal/fixture"
	"jtop/internal/kube"
	"jtop/internal/sim"
)

// TestLiveController reads from the real model that JTOP_LIVE_MODEL names, and fails with every key
// or shape that jtop does not expect. It changes nothing. Without the variable it reads the simulator.
func TestLiveController(t *testing.T) {
	report := func(t *testing.T, getenv func(string) string, model string) {
		for _, finding := range inspect(t, getenv, model) {
			t.Error(finding)
		}
	}
	if model := os.Getenv("JTOP_LIVE_MODEL"); model != "" {
		report(t, os.Getenv, model)
		return
	}
	for _, version := range sim.Versions() {
		t.Run("simulated "+string(version), func(t *testing.T) {
			controller, e := startSim(t, sim.Options{Version: version})
			addTrouble(controller.Model())
			report(t, e.get, "")
			readOnly := strings.Fields("Login Ping FullStatus WatchAll Next Stop StatusHistory Log")
			for _, call := range controller.Calls("") {
				if !slices.Contains(readOnly, call.Method) {
					t.Errorf("%s is not known to be read-only", call.Method)
				}
			}
		})
	}
}

func TestInspectionReportsPlantedSurprises(t *testing.T) {
	controller, e := startSim(t, sim.Options{})
	addTrouble(controller.Model())
	controller.Model().Garble("db/0", true)
	firstBatch := controller.Inject(sim.Fault{Method: "Next", Effect: sim.Hang, Times: 1})
	planted := background(func() error {
		eventually(t, "the first Next", func() bool { return firstBatch.Hits() == 1 })
		controller.Model().InjectDeltas(
			`["machine","change",{"id":"9","warp-drive":"planted","agent-status":{"since":"planted"}}]`,
			`["nebula","change",{"name":"planted"}]`)
		firstBatch.Lift()
		return nil
	})
	got := strings.Join(inspect(t, e.get, ""), "\n")
	check(t, planted())
	wantEqual(t, "findings", got, `FullStatus.applications.*.units.*.agent-status: got number, expected object
Next.deltas.machine.agent-status.since: not an RFC 3339 time
Next.deltas.machine: unknown key "warp-drive" (string)
Next.deltas.unit.agent-status: got number, expected object
Next.deltas: unknown kind "nebula"`)
}

func TestRealCapturesHoldNoSurprises(t *testing.T) {
	for _, name := range realCaptures {
		body, err := os.ReadFile(fixture.Shared(t, "upstream", "captures", name))
		check(t, err)
		a := audit{}
		a.value("FullStatus", body, reflect.TypeFor[FullStatus]())
		wantEqual(t, name, strings.Join(a.findings(), "\n"), "")
	}
}

// inspect makes jtop's read-only calls, and returns what was unexpected in the replies.
func inspect(t *testing.T, getenv func(string) string, model string) []string {
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	store, err := LoadStore(getenv)
	check(t, err)
	target, err := store.Select(model, "")
	check(t, err)
	a := audit{}
	conn, err := Connect(ctx, target, Options{
		Dial: tunnelTo(t, target.Controller), onReply: a.reply,
		Silence: patience, DialTimeout: patience, LoginTimeout: patience,
		Visit: func(url, code string) { t.Log("log in at", url, code) },
	})
	if err != nil {
		return append(a.findings(), "login: "+err.Error())
	}
	defer conn.Close()
	t.Logf("logged in to Juju %s, facades %v", conn.ServerVersion, conn.facades)

	step := func(name string, count int, err error) {
		if refusal, ok := errors.AsType[*APIError](err); ok {
			a[name+": refused with code "+refusal.Code] = true // its message can name entities
		} else if err != nil {
			a[name+": "+err.Error()] = true
		} else {
			t.Logf("%s: %d read", name, count)
		}
	}
	histories := map[HistoryKind]string{}
	status, err := conn.FullStatus(ctx)
	if err == nil {
		histories = oneOfEach(status)
		step("FullStatus machines and applications", len(status.Machines)+len(status.Applications), nil)
	} else {
		step("FullStatus", 0, err)
	}
	if conn.CanWatch() {
		batch, err := firstBatch(ctx, conn)
		step("deltas", len(batch.Deltas), err)
	}
	for _, kind := range slices.Sorted(maps.Keys(histories)) {
		history, err := conn.StatusHistory(ctx, kind, histories[kind], 20)
		step(string(kind)+" history", len(history), err)
	}
	records, err := auditLog(ctx, conn, a)
	step("log records", records, err)
	return a.findings()
}

func tunnelTo(t *testing.T, controller Controller) func(context.Context) (net.Conn, error) {
	if controller.Proxy == nil || controller.Proxy.Type != ProxyPortForward {
		return nil
	}
	c := controller.Proxy.Config
	tunnel, err := kube.NewTunnel(kube.Proxy{
		APIHost: c.APIHost, CACert: c.CACert, Token: c.Token.Reveal(),
		Namespace: c.Namespace, Service: c.Service, RemotePort: c.RemotePort,
	})
	check(t, err)
	return func(ctx context.Context) (net.Conn, error) { return tunnel.DialContext(ctx, "", "") }
}

func oneOfEach(status *FullStatus) map[HistoryKind]string {
	tags := map[HistoryKind]string{}
	for id, machine := range status.Machines {
		tags[HistoryMachineAgent], tags[HistoryMachineInstance] = MachineTag(id), MachineTag(id)
		for id := range machine.Containers {
			tags[HistoryContainerAgent], tags[HistoryContainerInstance] = MachineTag(id), MachineTag(id)
		}
	}
	for _, application := range status.Applications {
		for name := range application.Units {
			tags[HistoryUnit] = UnitTag(name)
		}
	}
	return tags
}

func firstBatch(ctx context.Context, conn *Conn) (Batch, error) {
	watcher, err := conn.WatchAll(ctx)
	if err != nil {
		return Batch{}, err
	}
	batch, err := watcher.Next(ctx)
	return batch, errors.Join(err, watcher.Stop(ctx))
}

func auditLog(ctx context.Context, conn *Conn, a audit) (records int, err error) {
	const enough = 200
	// Older JIMM never ends the stream.
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	err = conn.streamLog(ctx, LogQuery{Backlog: enough, NoTail: true}, func(m message) {
		a.value("log", slices.Concat(m...), reflect.TypeFor[LogRecord]())
		records++
		if records == enough {
			cancel()
		}
	})
	if ctx.Err() != nil && records > 0 {
		err = nil
	}
	return records, err
}
