// Package facts answers the questions that components ask about the watched model.
package facts

import (
	"cmp"
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/diagnose/catalog"
	"jtop/internal/diagnose/progress"
	"jtop/internal/report"
	"jtop/model"
)

// Subject is what keys act on: an entity or, where Problem is set, a whole problem and its first entity.
type Subject struct {
	Key     model.Key
	Problem *diagnose.Problem
	// Finding is set in place of both for what only a bundle's logs show. Place is where a log shows the subject.
	Finding *Finding
	Place   model.Place
}

// isProblem is false once the problem has ended, as it may under an open page. The entity then stands for itself.
func (s Subject) isProblem() bool { return s.Problem != nil && s.Problem.Len() > 0 }

// Model is a read-only view of one model's diagnosis. It holds no state of the screen, and can reach no source.
type Model struct {
	Engine *diagnose.Engine
	// Progress is nil where there is no source.
	Progress *progress.Tracker
	// Clock is the user's, with their time zone.
	Clock func() time.Time
	// Bundled is true of a bundle's model, and Logged is what its logs add.
	Bundled bool
	Logged  Logged

	adviceCache map[Subject]catalog.Advice
	fixCache    fixCache
}

// Changed must be called when the engine has new data.
func (m *Model) Changed() { m.adviceCache, m.fixCache.changed = nil, true }

// Meta describes the model as a whole.
func (m *Model) Meta() *model.Meta { return &m.Engine.Snapshot().Meta }

// Entity returns an entity, or nil.
func (m *Model) Entity(key model.Key) *model.Entity { return m.Engine.Snapshot().Get(key) }

// Empty reports whether no entity is known.
func (m *Model) Empty() bool { return m.Engine.Snapshot().Len() == 0 }

// Name is the model's name for a title.
func (m *Model) Name() string {
	meta := m.Meta()
	if meta.NamespaceOnly() {
		return "namespace " + meta.Namespace
	}
	if name := cmp.Or(meta.FullName(), meta.Controller); name != "" || !m.Bundled {
		return name
	}
	return "unknown model"
}

// Saved is true of a saved status or a recording.
func (m *Model) Saved() bool {
	origin := m.Meta().Origin
	return origin == model.FromFile || origin == model.FromRecording
}

// ReadOnly is true of a live model in which actions are off.
func (m *Model) ReadOnly() bool { return m.Meta().ActionsOff != "" && !m.Saved() }

// Bootstrapping is true while there are steps of a bootstrap to show.
func (m *Model) Bootstrapping() bool { return len(m.Meta().Steps) > 0 }

// OnKubernetes is true where there are pods in place of machines.
func (m *Model) OnKubernetes() bool {
	return m.Meta().Type == "caas" || m.Meta().NamespaceOnly() || m.Bootstrapping()
}

// Outdated is true where only the last known status of a kind is held.
func (m *Model) Outdated(kind model.Kind) bool {
	state := m.Meta().Link.State
	if kind.InCluster() {
		state = m.Meta().Cluster.State
	}
	return state == model.Stale || state == model.Gone
}

// Freshness says how far the data can be trusted.
func (m *Model) Freshness() report.DataFreshness {
	freshness := report.FreshnessOf(m.Meta(), m.Engine.Now())
	if freshness.Word == "" { // no snapshot has come yet
		freshness.State, freshness.Word = model.Connecting, string(model.Connecting)
	}
	return freshness
}

// ProblemOf returns the subject's problem, or else the one that explains its entity's row, or nil.
func (m *Model) ProblemOf(subject Subject) *diagnose.Problem {
	if subject.isProblem() {
		return subject.Problem
	}
	return m.Engine.Verdict(m.Engine.State(subject.Key).Explained).Problem
}

// Advice explains a subject. It is zero if that is in no problem.
func (m *Model) Advice(subject Subject) catalog.Advice {
	const most = 256
	advice, known := m.adviceCache[subject]
	if known {
		return advice
	}
	switch logged := m.loggedAdvice(subject); {
	case logged != nil:
		advice = *logged
	case subject.isProblem():
		advice = m.Engine.ProblemAdvice(subject.Problem)
	default:
		advice, _ = m.Engine.Advice(m.Engine.State(subject.Key).Explained)
	}
	if m.adviceCache == nil || len(m.adviceCache) > most {
		m.adviceCache = map[Subject]catalog.Advice{}
	}
	m.adviceCache[subject] = advice
	return advice
}

// Time writes a time for a narrow column, or "" if it is unknown.
func (m *Model) Time(t time.Time) string {
	madeUp := m.Meta().Untimed && !t.Before(m.Meta().AsOf) // the logs beside such a status have times of their own
	if t.IsZero() || madeUp {
		return ""
	}
	return report.FormatTime(t, m.Engine.Now(), m.Clock())
}
