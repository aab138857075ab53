package watch

import (
	"cmp"
	"context"
	"time"

	"jtop/internal/bundle"
	"jtop/internal/diagnose/logscan"
	"jtop/model"
	"jtop/watch/internal/bundled"
	"jtop/watch/internal/feed"
	"jtop/watch/internal/saved"
)

// Bundled returns a builder that holds one of a bundle's models: its status, its Kubernetes objects, and the
// exceptions that its logs give its failed hooks. asOf, if set, replaces the time at which it was captured.
func Bundled(m *bundle.Model, asOf time.Time) *model.Builder {
	builder := saved.FromStatus(m.Status, asOf)
	m.Logs.SetExceptions(builder, m.Status.Entities)
	return builder
}

// BundledSession shows one of a bundle's models. Time stands still, as for OpenSaved.
type BundledSession struct {
	*Session
	bundled bundled.Source
}

// OpenBundled shows a model with the events of its logs. With no status, its units are those that the logs name.
func OpenBundled(b *bundle.Bundle, m *bundle.Model, asOf time.Time) *BundledSession {
	src := bundled.Source{Bundle: b, Model: m}
	read := src.Status()
	builder := saved.FromStatus(read, asOf)
	m.Logs.SetExceptions(builder, read.Entities)
	src.AddEvents(builder)
	return &BundledSession{startFile(feed.New(builder), src), src}
}

// Name is the model's in a BundledFleet.
func (s *BundledSession) Name() string { return ListedName(s.bundled.Model) }

// ListedName is a model's name in a BundledFleet.
func ListedName(m *bundle.Model) string { return cmp.Or(m.Name, "(unknown model)") }

// Scanned is what the model's logs show.
func (s *BundledSession) Scanned() logscan.Result { return s.bundled.Model.Logs }

// LogAt reads a log from the bundle again. It emits the lines round a place, or with a zero one round the entity's
// last failure, and returns.
func (s *BundledSession) LogAt(ctx context.Context, key model.Key, at model.Place, emit func(model.LogLine)) error {
	return s.bundled.ReadLog(ctx, key, at, emit)
}
