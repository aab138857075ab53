// Package evidence reads what explains the failures in a feed: a failed hook's log, and a troubled application's charm.
package evidence

import (
	"context"
	"slices"
	"sync"

	"jtop/internal/juju"
	"jtop/model"
	"jtop/watch/internal/budget"
	"jtop/watch/internal/source"
)

// LogReader reads the model's log from its controller, as juju.Conn does.
type LogReader interface {
	DebugLog(ctx context.Context, query juju.LogQuery, each func(juju.LogRecord)) error
}

// PodReader reads the last lines of a container's log. It gives none if there is no such container in sight.
type PodReader interface {
	Tail(ctx context.Context, pod, container string, lines int, each func(model.LogLine)) error
}

// CharmReader reads from a controller, as juju.Conn does.
type CharmReader interface {
	CharmInfo(ctx context.Context, url string) (*juju.CharmInfo, error)
	OptionSources(ctx context.Context, app string) (juju.OptionSources, error)
}

// Readers are a source's ways to evidence. Between two connections they return follow.ErrNotConnected.
type Readers struct {
	Log  LogReader
	Pods PodReader
	// Charms is nil if the source cannot read them.
	Charms CharmReader
}

// Gatherer follows a feed, and adds to it the evidence for what it sees failing.
// Logs and charms have a worker and a budget each, so that one which is slow does not cost the other.
type Gatherer struct {
	env     source.Env
	workers []*worker
	// reconfigured tells the charms' task of an application. It does nothing if there is no such task.
	reconfigured func(app string)
}

// New returns a Gatherer that has not been started.
func New(env source.Env, readers Readers, budgets *budget.Controller) *Gatherer {
	logs := &logFetcher{caller{env.Timing, &budgets.Logs}, readers.Log, readers.Pods}
	g := &Gatherer{env: env, reconfigured: func(string) {}}
	g.workers = append(g.workers, newWorker(env.Feed, "evidence: logs", &budgets.Logs, newHooks(env, logs)))
	if readers.Charms != nil {
		charms := newCharms(env, readers.Charms, caller{env.Timing, &budgets.Charms})
		w := newWorker(env.Feed, "evidence: charms", &budgets.Charms, charms)
		g.workers = append(g.workers, w)
		g.reconfigured = func(app string) { w.post(func() { charms.reread(app) }) }
	}
	return g
}

// Start works until ctx or the feed ends. The function that it returns ends the work, and waits for it.
func (g *Gatherer) Start(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	for _, w := range g.workers {
		g.env.Feed.Go(&running, func() { w.run(ctx) })
	}
	return func() {
		cancel()
		running.Wait()
	}
}

// Gather returns when the evidence for what is failing now has been read, or says in a notice what was missing when ctx
// ended.
func (g *Gatherer) Gather(ctx context.Context) {
	var waiting sync.WaitGroup
	for _, w := range g.workers {
		g.env.Feed.Go(&waiting, func() { w.await(ctx) })
	}
	waiting.Wait()
}

// RereadOptions reads again which of an application's options are set, since no status shows that they have changed.
// It does not block.
func (g *Gatherer) RereadOptions(app string) { g.reconfigured(app) }

// AddTo returns a snapshot with the evidence and notices of a later one, and none of its other changes.
func AddTo(snap, later *model.Snapshot) *model.Snapshot {
	b := model.ResumeBuilder(snap)
	b.Meta.Notices = slices.Clone(later.Meta.Notices)
	for _, key := range later.ChangedSince(snap) {
		e := later.Get(key)
		switch {
		case e == nil:
		case e.Exception != nil:
			b.SetException(key, e.Exception)
		case e.CharmFacts != nil:
			b.SetCharmFacts(key, e.CharmFacts)
		}
	}
	return b.Snapshot()
}
