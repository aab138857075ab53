package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"jtop/internal/diagnose"
	"jtop/internal/report"
	"jtop/model"
	"jtop/themes"
)

const (
	eraseLine = "\r" + ansi.EraseEntireLine
	heartbeat = time.Minute
	// mostChanges bounds the lines for one update, which can be the whole of a large model.
	mostChanges = 20
)

// progress tells how a wait is going: on a terminal in one live line, elsewhere in a line for each change.
type progress struct {
	*app
	engine  *diagnose.Engine
	reached func() bool
	now     func() time.Time

	started, printed time.Time
	summary, line    string
	notices          []string
	states           map[model.Key]string // of the entities that are not OK, as last told
	// These are shared with finish, which does not wait for an update that is under way.
	drawn, finished atomic.Bool
}

func newProgress(a *app, engine *diagnose.Engine, reached func() bool) *progress {
	return &progress{
		app: a, engine: engine, reached: reached,
		now: time.Now, started: time.Now(), states: map[model.Key]string{},
	}
}

func (p *progress) update(changed []model.Key, state diagnose.SettleState) {
	if p.finished.Load() {
		return
	}
	if p.canDraw(p.stderr) {
		p.redraw(state)
		return
	}
	for _, notice := range p.engine.Snapshot().Meta.Notices {
		if !slices.Contains(p.notices, notice) {
			p.print("note: " + notice)
		}
	}
	p.notices = p.engine.Snapshot().Meta.Notices
	p.printChanges(changed)
	if summary := p.summarise(state); summary != p.summary {
		p.summary = summary
		p.print(summary)
	} else if p.now().Sub(p.printed) >= heartbeat {
		p.print("still waiting: " + summary + p.obstacle())
	}
}

func (p *progress) summarise(state diagnose.SettleState) string {
	link := p.engine.Snapshot().Meta.Link
	parts := []string{string(link.State), link.Reason, report.Totals(p.engine)}
	if state.Holding {
		parts = append(parts, "nothing left to wait for, settling")
	}
	// These have no line of their own among the changes, and a misspelt name should show at once.
	for _, o := range p.engine.Obstacles(1) {
		if link.State == model.Live && (o.Key.IsZero() || o.Key.Kind == model.Application) {
			parts = append(parts, strings.TrimSpace(o.Key.ID+" "+o.Reason))
		}
	}
	return report.Join(parts...)
}

func (p *progress) obstacle() string {
	for _, o := range p.engine.Obstacles(1) {
		if !o.Key.IsZero() && o.Key.Kind != model.Application {
			return " · " + strings.Join(strings.Fields(o.Key.ID+" "+o.Age.String()+" "+p.reasonOf(o)), " ")
		}
	}
	return ""
}

// reasonOf prefers a failed hook's exception to its status, which says less in the same width.
func (p *progress) reasonOf(o diagnose.Obstacle) string {
	return cmp.Or(diagnose.HookFailure(p.engine.Snapshot().Get(o.Key)), o.Reason)
}

func (p *progress) printChanges(changed []model.Key) {
	count := 0
	for _, key := range changed {
		state, isNews := p.remember(key)
		if !isNews {
			continue
		}
		count++
		if p.isLooping(key) {
			state = report.Join(state, p.engine.Note(key))
		}
		if count <= mostChanges {
			p.print(report.Label(key.Kind, key.ID) + ": " + state)
		}
	}
	if count > mostChanges {
		p.print(fmt.Sprintf("and %d more changes", count-mostChanges))
	}
}

// remember records an entity's state, and reports whether that is news. A change of numbers alone is not.
func (p *progress) remember(key model.Key) (state string, isNews bool) {
	if key.Kind == model.Application {
		return "", false
	}
	state, ok := p.describe(key)
	was, told := p.states[key]
	if ok {
		delete(p.states, key)
		return state, told && was != model.Mask(state)
	}
	p.states[key] = model.Mask(state)
	return state, was != p.states[key]
}

func (p *progress) describe(key model.Key) (state string, ok bool) {
	e := p.engine.Snapshot().Get(key)
	if e == nil {
		return "removed", true
	}
	verdict, words := p.engine.Verdict(key), p.engine.State(key)
	if p.isLooping(key) {
		words.Message = "" // it changes with every hook, which is no news
	}
	state = strings.TrimSuffix(words.Word+": "+words.Message, ": ")
	if verdict.IsRootCause() {
		state += " [" + verdict.Problem.Signature() + "]"
	}
	return report.Join(state, diagnose.HookFailure(e)), verdict.Health == diagnose.OK
}

func (p *progress) isLooping(key model.Key) bool {
	verdict := p.engine.Verdict(key)
	return verdict.IsRootCause() && verdict.Problem.Signature() == "hook-loop"
}

func (p *progress) print(text string) {
	p.printed = p.now()
	p.queue.offerLine(p.stamped(text))
}

func (p *progress) stamped(text string) string {
	text = fmt.Sprintf("[%s] %s", diagnose.FormatDuration(p.now().Sub(p.started)), text)
	if p.ascii {
		return themes.ASCII(text)
	}
	return text
}

func (p *progress) redraw(state diagnose.SettleState) {
	if p.prompted.Load() && !p.reached() {
		return // the login has the terminal
	}
	text := p.summarise(state) + p.obstacle()
	if state.Left > 0 {
		text += " for " + diagnose.FormatDuration(state.Left+time.Second-1)
	}
	line := p.stamped(text)
	fd, _ := terminal(p.stderr)
	if width, _, err := term.GetSize(fd); err == nil && width > 1 {
		line = ansi.Truncate(line, width-1, "")
	}
	if line != p.line && p.queue.offerRedraw(eraseLine+line) {
		p.line = line
		p.drawn.Store(true)
	}
}

func (p *progress) finish() {
	p.finished.Store(true)
	if p.drawn.Load() {
		fmt.Fprint(p.queue, eraseLine)
	}
}
