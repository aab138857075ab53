package ui

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/ui/internal/act"
	"jtop/ui/internal/browser"
	"jtop/ui/internal/clipboard"
	"jtop/ui/internal/details"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/footer"
	"jtop/ui/internal/header"
	"jtop/ui/internal/logview"
	"jtop/ui/internal/marks"
	"jtop/ui/internal/replay"
	"jtop/ui/internal/rows"
)

// session joins up the components that show one model. Switching models replaces it whole.
type session struct {
	// ctx ends when the session does.
	ctx  context.Context
	stop context.CancelFunc
	// source is nil until a model has been picked. picked is set if it came from the picker.
	source  Source
	picked  bool
	watcher *watcher

	model *facts.Model
	trees *rows.Views
	marks *marks.Set

	header header.Header
	stack  *stack
	footer *footer.Footer
	actor  *act.Actor
	copier clipboard.Copier
	// replay is nil unless the source is a recording.
	replay *replay.Controls

	// snapshot is the one that the components last saw.
	snapshot *model.Snapshot
}

// newSession takes over ctx, and ends it with stop.
func newSession(ctx context.Context, stop func(), source Source, o Options, clock func() time.Time) *session {
	s := &session{
		ctx: ctx, stop: stop, source: source, watcher: newWatcher(ctx, source, o, clock),
		marks: marks.New(), stack: &stack{}, footer: &footer.Footer{Clock: clock},
	}
	s.watcher.read(func() {
		s.model = &facts.Model{Engine: s.watcher.Engine, Clock: clock}
		s.trees = rows.NewViews(s.watcher.Engine)
		s.connect(o.Yes)
		s.catchUp()
	})
	return s
}

// connect makes the components, and hands each what it needs.
func (s *session) connect(yes bool) {
	say := s.footer.Say
	s.header = header.Header{Model: s.model}
	s.copier = clipboard.Copier{Model: s.model, Selected: s.stack.Selected, Say: say}
	s.stack.browser = browser.New(browser.Config{
		Model: s.model, Trees: s.trees, Marks: s.marks, Views: s.views(), Say: say,
		Dismiss: func() { s.watcher.Dismiss() },
	})
	s.actor = act.New(s.ctx, act.Config{
		Model: s.model, Trees: s.trees, Marks: s.marks, Monitor: s.watcher, Screen: s.stack,
		Say: say, Copy: s.copier.Commands, Yes: yes,
	})
	if player, plays := s.source.(Player); plays {
		s.replay = replay.New(s.ctx, player, s.model, say)
	}
}

// changedMsg says that a session's monitor has news. That comes at least once a second.
type changedMsg struct{ session *session }

// changePace keeps a storm of changes from costing a frame each. A change after a quiet spell is drawn at once.
// It is one of Bubble Tea's frames: a longer rest adds to the wait for that frame, which comes after it.
const changePace = time.Second / framesPerSecond

// awaitChange waits for news, after a rest.
func (s *session) awaitChange(rest time.Duration) tea.Cmd {
	return func() tea.Msg {
		time.Sleep(rest)
		if s.watcher.reader.Wait(s.ctx) != nil {
			return nil
		}
		return changedMsg{s}
	}
}

// catchUp tells the components what has changed since the last read. It reports whether that is worth a bell.
func (s *session) catchUp() (bell bool) {
	w := s.watcher
	bell = w.Settle.Confirmed && !s.header.Settled.Confirmed
	s.header.Settled = w.Settle
	before := s.snapshot
	s.snapshot = w.Engine.Snapshot()
	if s.snapshot == before && len(w.Changed) == 0 {
		return bell
	}

	cursor := s.stack.Selected().Key
	s.model.Changed()
	worsened := s.trees.Update(w.Changed)
	s.marks.Prune(s.trees)
	s.stack.browser.ModelChanged()
	if worsened != nil && s.replay != nil && s.replay.ProblemBegan() {
		s.stack.browser.GoTo(worsened.First())
	}
	s.actor.CursorMoved(cursor, s.stack.Selected().Key)

	isError := worsened != nil && worsened.Severity() == diagnose.Error
	return bell || (isError && hasData(before)) // what was wrong from the start rings no bell
}

func hasData(snapshot *model.Snapshot) bool {
	return snapshot != nil && snapshot.Len() > 0 && snapshot.Meta.Link.State != model.Connecting
}

func (s *session) visit(key model.Key) { s.stack.browser.Visit(key) }

func (s *session) openDetails(subject facts.Subject) tea.Cmd {
	page := details.New(s.model, s.trees, subject, s.copier.Suggestion)
	s.stack.push(page)
	return page.LoadHistory(s.ctx, s.source)
}

func (s *session) openModelInfo() { s.stack.push(details.OfModel(s.model)) }

func (s *session) openLog() tea.Cmd {
	e := s.model.Entity(s.stack.Selected().Key)
	if e == nil {
		s.footer.Say("Nothing that has a log is selected.")
		return nil
	}
	page, cmd := logview.Open(s.ctx, s.source, s.model, e)
	s.stack.push(page)
	return cmd
}
