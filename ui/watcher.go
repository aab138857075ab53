package ui

import (
	"cmp"
	"context"
	"os/exec"
	"time"

	"jtop/internal/action"
	"jtop/internal/diagnose"
	"jtop/internal/monitor"
)

// watcher is a session's monitor. The engine may only be read under the monitor's lock, so each Update is one read.
type watcher struct {
	monitor *monitor.Monitor
	reader  *monitor.Reader
	// View is that of the read that is under way. With no source it holds an empty engine, for good.
	*monitor.View
}

func newWatcher(from opening, o Options, clock func() time.Time) *watcher {
	if from.source == nil {
		return &watcher{View: &monitor.View{Engine: diagnose.NewEngine(o.Diagnose)}}
	}
	if from.monitor != nil {
		reader := from.monitor.NewReader()
		context.AfterFunc(from.ctx, reader.Close)
		return &watcher{monitor: from.monitor, reader: reader}
	}
	m := monitor.Start(from.ctx, from.source, monitor.Options{
		Diagnose: o.Diagnose, Settle: cmp.Or(o.Settle, diagnose.DefaultSettle), Now: clock,
	})
	return &watcher{monitor: m, reader: m.NewReader()}
}

func (w *watcher) read(look func()) {
	if w.reader == nil {
		look()
		return
	}
	w.reader.Read(func(v *monitor.View) {
		w.View = v
		look()
		w.View = nil
	})
}

// Command may block, so it is called outside a read.
func (w *watcher) Command(plan action.Plan) (*exec.Cmd, error) { return w.monitor.Command(plan) }
