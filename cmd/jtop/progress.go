package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/x/ansi"

	"jtop/internal/diagnose"
	"jtop/internal/report"
	"jtop/model"
	"jtop/themes"
)

const (
	eraseLine = "\r" + ansi.EraseEntireLine
	heartbeat = time.Minute
)

// waitProgress tells how a wait is going: on a terminal in one live line, elsewhere in a line for each change.
type waitProgress struct {
	*app
	engine  *diagnose.Engine
	reached func() bool
	now     func() time.Time

	started, printed time.Time
	summary, line    string
	notices          []string
	news             *news
	// These are shared with finish, which does not wait for an update that is under way.
	drawn, finished atomic.Bool
}

func newProgress(a *app, engine *diagnose.Engine, reached func() bool) *waitProgress {
	return &waitProgress{
		app: a, engine: engine, reached: reached,
		now: time.Now, started: time.Now(), news: newNews(engine),
	}
}

func (p *waitProgress) update(changed []model.Key, state diagnose.SettleState) {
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
	for _, line := range p.news.lines(changed) {
		p.print(line)
	}
	if summary := p.summarise(state); summary != p.summary {
		p.summary = summary
		p.print(summary)
	} else if p.now().Sub(p.printed) >= heartbeat {
		p.print("still waiting: " + summary + p.obstacle())
	}
}

func (p *waitProgress) summarise(state diagnose.SettleState) string {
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

// obstacle names the worst problem that the wait does not leave out, or else the first entity that it waits for.
func (p *waitProgress) obstacle() string {
	const mostTried = 100
	for i := range min(p.engine.ProblemCount(), mostTried) {
		if worst := p.engine.ProblemAt(i); p.engine.IsObstacle(worst.First()) {
			title := p.engine.ProblemAdvice(worst).Title
			return " · " + report.Join(title, p.engine.Extent(worst), p.engine.ProblemAge(worst).String())
		}
	}
	for _, o := range p.engine.Obstacles(1) {
		if !o.Key.IsZero() && o.Key.Kind != model.Application {
			return " · " + strings.Join(strings.Fields(o.Key.ID+" "+o.Age.String()+" "+p.reasonOf(o)), " ")
		}
	}
	return ""
}

// reasonOf prefers a failed hook's exception to its status, which says less in the same width.
func (p *waitProgress) reasonOf(o diagnose.Obstacle) string {
	return cmp.Or(diagnose.HookFailure(p.engine.Snapshot().Get(o.Key)), o.Reason)
}

func (p *waitProgress) print(text string) {
	p.printed = p.now()
	p.queue.offerLine(p.stamped(text))
}

func (p *waitProgress) stamped(text string) string {
	text = fmt.Sprintf("[%s] %s", diagnose.FormatDuration(p.now().Sub(p.started)), text)
	if p.ascii {
		return themes.ASCII(text)
	}
	return text
}

func (p *waitProgress) redraw(state diagnose.SettleState) {
	if p.prompted.Load() && !p.reached() {
		return // the login has the terminal
	}
	text := p.summarise(state) + p.obstacle()
	if state.Left > 0 {
		text += " for " + diagnose.FormatDuration(state.Left+time.Second-1)
	}
	line := p.fitted(p.stamped(text))
	if line != p.line && p.queue.offerRedraw(eraseLine+line) {
		p.line = line
		p.drawn.Store(true)
	}
}

func (p *waitProgress) finish() {
	p.finished.Store(true)
	if p.drawn.Load() {
		fmt.Fprint(p.queue, eraseLine)
	}
}
