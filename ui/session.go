package ui

import (
	"cmp"
	"context"
	"maps"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/diagnose"
	"jtop/internal/diagnose/catalog"
	"jtop/model"
	"jtop/ui/internal/intent"
	"jtop/ui/internal/rows"
)

// session is everything on screen that belongs to one model. Switching models replaces it whole.
type session struct {
	// source is nil until a model has been picked.
	source Source
	// picked is set if the model was chosen in the picker.
	picked bool
	// watching ends when the session does.
	watching context.Context
	stop     context.CancelFunc

	engine *diagnose.Engine
	rows   *rows.Views
	// advised keeps the advice that frames have asked for, until something changes.
	advised  map[model.Key]catalog.Advice
	settling diagnose.Settling
	settled  diagnose.SettleState
	// hadData tells news from what was already there.
	hadData bool

	tables   [eventsView]*table
	events   eventList
	view     viewID
	overlays []surface
	// typing is the field that takes the keys, if any.
	typing *field
	filter rows.Filter
	marks  map[rows.ID]bool
	// kept names the latest targets of actions, which stay on screen for as long as the filter is keptUnder.
	kept      []model.Key
	keptUnder rows.Filter
	// steered is set by the user's first key or click. Until then the cursor goes to the worst problem.
	steered bool
	// awaitsProblem is set while a recording is on its way to the next problem.
	awaitsProblem bool

	guard intent.Guard[held]
	sight intent.Sight[model.Key]

	outcomes outcomes
	flash    flash
}

func newSession(ctx context.Context, o Options, source Source) *session {
	s := &session{
		source: source, engine: diagnose.NewEngine(o.Diagnose), marks: map[rows.ID]bool{},
		settling: diagnose.Settling{Period: cmp.Or(o.Settle, diagnose.DefaultSettle)},
	}
	s.watching, s.stop = context.WithCancel(ctx)
	s.rows = rows.NewViews(s.engine)
	for view, tree := range []*rows.Tree{s.rows.Machines, s.rows.Apps, s.rows.Problems} {
		s.tables[view] = &table{view: viewID(view), tree: tree}
	}
	s.events.session = s
	return s
}

func (s *session) meta() *model.Meta { return &s.engine.Snapshot().Meta }

func (s *session) entity(key model.Key) *model.Entity { return s.engine.Snapshot().Get(key) }

func (s *session) advice(key model.Key) catalog.Advice {
	const most = 256
	advice, known := s.advised[key]
	if !known {
		if s.advised == nil || len(s.advised) > most {
			s.advised = map[model.Key]catalog.Advice{}
		}
		advice, _ = s.engine.Advice(s.explained(key))
		s.advised[key] = advice
	}
	return advice
}

// result is the answer to work that was done off the event loop.
type result interface{ apply(a *app) tea.Cmd }

// sessionMsg is a result that is dropped if the model has been switched since it was asked for.
type sessionMsg struct {
	session *session
	result  result
}

// background does work that may block. It is the only way in which a session reaches its Source.
func (s *session) background(work func() result) tea.Cmd {
	return func() tea.Msg {
		if r := work(); r != nil {
			return sessionMsg{s, r}
		}
		return nil
	}
}

type snapshotResult struct {
	snapshot *model.Snapshot
	err      error
}

func (s *session) awaitSnapshot(after *model.Snapshot) tea.Cmd {
	return s.background(func() result {
		snapshot, err := s.source.Next(s.watching, after)
		if s.watching.Err() != nil {
			return nil
		}
		return snapshotResult{snapshot, err}
	})
}

func (r snapshotResult) apply(a *app) tea.Cmd {
	switch {
	case r.err == nil:
		return tea.Batch(a.advance(r.snapshot), a.awaitSnapshot(r.snapshot))
	case !a.picked:
		return a.quit(r.err)
	}
	// A model chosen in the picker has failed, and another can be chosen.
	closeIt := a.switchTo(newSession(a.ctx, a.options, nil))
	list := a.openPicker()
	a.top().(*picker).trouble = model.Clean(r.err.Error())
	return tea.Batch(closeIt, list)
}

// switchTo ends the session and starts another.
func (a *app) switchTo(next *session) tea.Cmd {
	old := a.session
	old.stop()
	a.session, a.drawn = next, frameMap{}
	return a.closeSource(old.source)
}

func (a *app) closeSource(source Source) tea.Cmd {
	return func() tea.Msg {
		a.sources.close(source)
		return nil
	}
}

// advance moves to a snapshot, or lets time pass in the same one.
func (a *app) advance(snapshot *model.Snapshot) tea.Cmd {
	s := a.session
	before, cursor := s.engine.Snapshot(), s.selected().key
	changed := s.engine.Update(snapshot, a.clock())
	if snapshot != before || len(changed) > 0 {
		s.advised = nil
	}
	news := s.rows.Update(changed)
	newError := news != nil && news.Severity() == diagnose.Error && s.hadData
	s.hadData = snapshot.Len() > 0 && snapshot.Meta.Link.State != model.Connecting
	maps.DeleteFunc(s.marks, func(id rows.ID, _ bool) bool {
		return s.rows.Machines.Get(id) == nil && s.rows.Apps.Get(id) == nil && s.rows.Problems.Get(id) == nil
	})
	if !s.steered {
		s.showWorst()
	} else if s.awaitsProblem && news != nil {
		s.awaitsProblem = false
		s.goTo(news.First())
	}
	s.sight.Moved(cursor, s.selected().key, a.clock())

	cmds := []tea.Cmd{a.followOutcomes(changed)}
	wasSettled := s.settled.Confirmed
	if s.settled = s.settling.Observe(s.engine); s.settled.Poll {
		cmds = append(cmds, s.background(func() result { s.source.Poll(); return nil }))
	}
	if a.options.Bell && (newError || s.settled.Confirmed && !wasSettled) {
		cmds = append(cmds, request(sequenceMsg("\a")))
	}
	return tea.Batch(cmds...)
}
