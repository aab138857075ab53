package monitor

import (
	"context"

	"jtop/internal/diagnose"
	"jtop/model"
)

// OnceSource is a Source that can tell when it has gathered all that one report needs. *watch.Session is one.
type OnceSource interface {
	Source
	// Whole may return a snapshot with its error, if that explains the error.
	Whole(ctx context.Context) (*model.Snapshot, error)
}

// Once diagnoses a source's first whole snapshot, and returns the engine for the caller to keep.
// With an error, the engine is nil unless the source gave a snapshot that explains it. The source stays open.
func Once(ctx context.Context, source OnceSource, options Options) (*diagnose.Engine, error) {
	snapshot, err := source.Whole(ctx)
	if snapshot == nil {
		return nil, err
	}
	m := newMonitor(ctx, source, diagnose.NewEngine(options.Diagnose), options)
	defer m.Stop()
	m.locked(func() { m.advance(snapshot) })
	return m.engine, err
}

// Finish stops the monitor with its source's newest snapshot in the engine, for a report. The source stays open.
func (m *Monitor) Finish() {
	m.Stop()
	if snapshot, err := m.source.Next(m.running, nil); err == nil {
		m.step(snapshot)
	}
}
