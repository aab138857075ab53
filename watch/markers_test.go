package watch

import (
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"
	"testing"

	"jtop/internal/action"
	"jtop/internal/monitor"
	"jtop/internal/report"
	"jtop/internal/sim"
	"jtop/model"
)

// marker begins each value that must not be kept. It looks like no secret, so redaction by pattern cannot help.
const marker = "marker"

// outputs collects all that a session keeps or writes.
type outputs struct {
	t         *testing.T
	recording string
	debug     syncBuffer
	snapshots []*model.Snapshot
	// stop ends the collecting of snapshots.
	stop   func()
	byKind map[string]string
}

func newOutputs(t *testing.T) *outputs {
	return &outputs{t: t, recording: filepath.Join(t.TempDir(), "recording"), byKind: map[string]string{}}
}

func (o *outputs) options(options *Options) {
	options.Record = o.recording
	options.Debug = slog.New(slog.NewTextHandler(&o.debug, &slog.HandlerOptions{Level: slog.LevelDebug}))
}

func (o *outputs) follow(s *Session) {
	collect := func(snap *model.Snapshot) bool {
		o.snapshots = append(o.snapshots, snap)
		return false
	}
	result, stop := background(o.t, func(ctx context.Context) error {
		_, err := s.env.Feed.Await(ctx, collect)
		return err
	})
	o.stop = func() {
		stop()
		wantIs(o.t, result(), context.Canceled)
	}
}

func (o *outputs) add(kind, text string) { o.byKind[kind] += text + "\n" }

func (o *outputs) addSnapshot(snap *model.Snapshot) {
	o.add("a snapshot", fmt.Sprintf("%+v", snap.Meta))
	for e := range snap.All() {
		o.add("a snapshot", fmt.Sprintf("%+v %+v", *e, e.CharmFacts))
	}
	for i := range snap.EventCount() {
		o.add("the timeline", fmt.Sprintf("%+v", *snap.EventAt(i)))
	}
	for _, format := range []report.Format{report.Text, report.JSON, report.Markdown, report.OneLine, report.Prometheus} {
		o.add("a report in "+string(format), reportOf(o.t, snap, format))
	}
}

// wantNoMarker closes the session. logged and recorded are signs that the debug log and the recording cover the test.
func (o *outputs) wantNoMarker(s *Session, logged, recorded string) {
	o.t.Helper()
	o.stop()
	for _, snap := range append(o.snapshots, s.Current()) {
		o.addSnapshot(snap)
	}
	must(o.t, s.Close())
	o.add("the recording", string(readFile(o.t, o.recording)))
	o.add("the debug log", o.debug.text.String())
	wantEqual(o.t, "the debug log has "+logged, strings.Contains(o.byKind["the debug log"], logged), true)
	wantEqual(o.t, "the recording has "+recorded, strings.Contains(o.byKind["the recording"], recorded), true)
	for kind, text := range o.byKind {
		if at := strings.Index(text, marker); at >= 0 {
			o.t.Errorf("%s has a value: %q", kind, text[max(at-200, 0):min(at+30, len(text))])
		}
	}
}

// sendAndFollow sends an action as the screen does, and returns how it is described once it has reached a stage.
func sendAndFollow(t *testing.T, m *monitor.Monitor, plan action.Plan, stage monitor.Stage) (described string) {
	t.Helper()
	reader := m.NewReader()
	var batch *monitor.Batch
	eventually(t, "a live monitor", func() bool {
		reader.Read(func(v *monitor.View) {
			if isLive(v.Engine.Snapshot()) {
				batch = v.Send([]action.Plan{plan})
			}
		})
		return batch != nil
	})
	eventually(t, fmt.Sprint("stage ", stage, " of ", plan.Verb), func() (reached bool) {
		reader.Read(func(*monitor.View) {
			reached, described = batch.Outcomes[0].Stage == stage, batch.Outcomes[0].Describe()
		})
		return reached
	})
	return described
}

func TestValuesReachNoOutput(t *testing.T) {
	t.Parallel()
	forVersions(t, sim.Versions(), func(t *testing.T, w *world) {
		kept := newOutputs(t)
		s := w.fixable(kept.options)
		kept.follow(s)
		m := monitor.Start(t.Context(), s, monitor.Options{})
		defer m.Close()
		send := func(verb model.Verb, params map[string]string, stage monitor.Stage) {
			plan, err := action.New(s.Current(), verb, application("web"), params)
			must(t, err)
			kept.add("an outcome", sendAndFollow(t, m, plan, stage))
		}

		w.m.OnAction(func(a sim.Action) {
			if a.Kind == sim.RunTask {
				w.m.Task(a.Target).Log("marker-log")
				w.m.Task(a.Target).End("failed", "marker-message", map[string]any{"file": "marker-result"})
			}
		})
		hostname := map[string]string{"option": "hostname", "value": "marker-option"}
		backup := map[string]string{"action": "backup", "parameters": `{"target":"marker-parameter"}`}
		send(action.SetOption, hostname, monitor.Requested)
		send(action.RunAction, backup, monitor.StillFailing)
		await(t, s, "the option to be set", sourceIs("hostname", "user"))

		send(action.SetOption, map[string]string{"option": "size", "value": "marker \"no\" number"}, monitor.Rejected)
		for _, wrong := range []string{`{"mode":"marker<mode>"}`, `{"target":["marker-item"]}`, `{"level":"marker-level"}`} {
			send(action.RunAction, map[string]string{"action": "backup", "parameters": wrong}, monitor.Rejected)
		}
		w.Inject(sim.Fault{Method: "UnsetApplicationsConfig", Effect: sim.Refuse, Message: `cannot drop "marker-option"`})
		send(action.ResetOption, map[string]string{"option": "hostname"}, monitor.Rejected)

		relation := w.relate("1", []string{"web:db", "db:server"})
		relation.SetData("db", map[string]string{"host": "marker-application"})
		relation.SetData("db/0", map[string]string{"port": "marker-unit"})
		polled(t, s)
		options, err := s.Inspector().Options(t.Context(), "web")
		must(t, err)
		task, err := s.Inspector().Task(t.Context(), w.m.Tasks()[0].Operation)
		must(t, err)
		shown := fmt.Sprint(optionLines(options), relationLines(t, s, "web:db", "db:server"),
			task.Log[0].Text.Reveal(), task.Message.Reveal(), pairs(task.Results))
		for _, value := range []string{"option", "application", "unit", "log", "message", "result"} {
			wantEqual(t, "shown on request: "+value, strings.Contains(shown, marker+"-"+value), true)
		}
		kept.add("what was inspected, when printed by mistake", fmt.Sprintf("%v %+v %#v", options, task, task))

		// This refusal ends the connection, and so becomes the link's reason.
		busy := sim.Fault{Method: "SetConfigs", Effect: sim.Refuse, Code: "try again", Message: "cannot set marker-option"}
		w.Inject(busy)
		send(action.SetOption, hostname, monitor.Rejected)
		eventually(t, "a new login", func() bool { return w.Count("Login") > 1 })
		w.converge(s)
		kept.wantNoMarker(s, "Action.Operations", "run the action backup")
	})
}
