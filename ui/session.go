package ui

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/diagnose"
	"jtop/internal/monitor"
	"jtop/model"
	"jtop/ui/internal/act"
	"jtop/ui/internal/browser"
	"jtop/ui/internal/clipboard"
	"jtop/ui/internal/details"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/fixes"
	"jtop/ui/internal/footer"
	"jtop/ui/internal/header"
	"jtop/ui/internal/logview"
	"jtop/ui/internal/marks"
	"jtop/ui/internal/relations"
	"jtop/ui/internal/replay"
	"jtop/ui/internal/rows"
)

// session joins up the components that show one model. Switching models replaces it whole.
type session struct {
	// ctx ends when the session does.
	ctx  context.Context
	stop context.CancelFunc
	// source is nil while only the list of models is shown. listedAs is its name there, if it was entered from that.
	source   Source
	listedAs string
	watcher  *watcher

	model *facts.Model
	trees *rows.Views
	marks *marks.Set
	// relations is told of each change, as the trees are.
	relations *relations.View

	header header.Header
	stack  *stack
	footer *footer.Footer
	actor  *act.Actor
	fixer  *fixes.Fixer
	copier clipboard.Copier
	// replay is nil unless the source is a recording.
	replay *replay.Controls
	// bundle is nil unless the source is a bundle.
	bundle bundleSource

	// snapshot is the one that the components last saw.
	snapshot *model.Snapshot
}

// opening is what a session starts from. The session takes over ctx, and ends it with stop.
type opening struct {
	ctx    context.Context
	stop   context.CancelFunc
	source Source
	// monitor is set if the source has one already, which outlives the session.
	monitor *monitor.Monitor
	// name is set if the model is entered from the list, and at if the cursor is to start on an entity.
	name string
	at   model.Key
}

func newSession(from opening, o Options, clock func() time.Time) *session {
	s := &session{
		ctx: from.ctx, stop: from.stop, source: from.source, listedAs: from.name, watcher: newWatcher(from, o, clock),
		marks: marks.New(), stack: &stack{}, footer: &footer.Footer{Clock: clock},
	}
	s.bundle, _ = s.source.(bundleSource)
	s.watcher.read(func() {
		s.model = &facts.Model{Engine: s.watcher.Engine, Progress: s.watcher.Progress, Clock: clock, Bundled: s.bundle != nil}
		s.trees = rows.NewViews(s.watcher.Engine)
		s.connect(o.Yes)
		s.catchUp()
		s.goTo(from.at)
	})
	return s
}

// name is the model's in the list of models.
func (s *session) name() string {
	switch {
	case s.listedAs != "":
		return s.listedAs
	case s.bundle != nil:
		return s.bundle.Name()
	}
	return s.snapshot.Meta.FullName()
}

// goTo leaves the cursor on an entity, unless the key is zero.
func (s *session) goTo(key model.Key) {
	if !key.IsZero() && s.stack.browser.GoTo(key) {
		s.stack.browser.StopFollowing()
	}
}

// connect makes the components, and hands each what it needs.
func (s *session) connect(yes bool) {
	say := s.footer.Say
	s.header = header.Header{Model: s.model}
	s.copier = clipboard.Copier{Model: s.model, Selected: s.stack.Selected, Say: say}
	s.relations = relations.New(s.model, s.openRelationData, s.openDetails)
	s.stack.browser = browser.New(browser.Config{
		Model: s.model, Trees: s.trees, Marks: s.marks, Views: s.views(), Logs: s.logsView(), Say: say,
		Dismiss: func() { s.watcher.Dismiss() },
	})
	s.actor = act.New(s.ctx, act.Config{
		Model: s.model, Trees: s.trees, Marks: s.marks, Monitor: s.watcher, Screen: s.stack,
		Say: say, Copy: s.copier.Commands, Yes: yes,
	})
	s.fixer = fixes.New(s.ctx, fixes.Config{
		Model: s.model, Trees: s.trees, Reader: inspectorOf(s.source), Pages: s.stack, Actor: s.actor,
		Selected: s.stack.Selected, Say: say, ShowRelation: s.openRelationData,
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
	if s.bundle != nil && s.snapshot.Meta.Origin == model.FromFile { // the engine has its one snapshot
		s.model.Logged = facts.JoinLogs(s.bundle.Scanned(), w.Engine)
	}
	worsened := s.trees.Update(w.Changed)
	s.relations.Changed(w.Changed)
	s.marks.Prune(s.trees)
	s.stack.browser.ModelChanged()
	if worsened != nil && s.replay != nil && s.replay.ProblemBegan() {
		s.stack.browser.GoTo(worsened.First())
	}
	s.actor.CursorMoved(cursor, s.stack.Selected().Key)

	isNews := worsened != nil && worsened.Severity() > diagnose.Hint
	return bell || (isNews && hasData(before)) // what was wrong from the start rings no bell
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
	subject := s.stack.Selected()
	var page *logview.Page
	var cmd tea.Cmd
	switch e := s.model.Entity(subject.Key); {
	case e == nil && subject.Place.File == "":
		s.footer.Say("Nothing that has a log is selected.")
		return nil
	case s.bundle != nil:
		page, cmd = logview.OpenBundled(s.ctx, s.bundle, s.model, subject)
	default:
		page, cmd = logview.Open(s.ctx, s.source, s.model, e)
	}
	s.stack.push(page)
	return cmd
}
