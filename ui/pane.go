package ui

import (
	"fmt"
	"slices"

	"jtop/internal/diagnose"
	"jtop/internal/report"
	"jtop/model"
	"jtop/ui/internal/paint"
)

// paneHeight depends on the screen and not on the selected row, so that the list above it stays still.
func (a *app) paneHeight(room int) int {
	switch {
	case room < 7 || a.width < 40 || a.engine.Snapshot().Len() == 0:
		return 0
	case a.engine.ProblemCount() == 0 || a.view == eventsView:
		return min(room/3, 5)
	case len(a.meta().Steps) > 0 && a.view == machinesView:
		return min(max(room*2/3, room-a.rows.Machines.Len()-1), 14)
	case a.view == problemsView:
		return min(room/2, 18)
	}
	return min(room*2/5, either(a.width < 130, 12, 10))
}

// block is a labelled paragraph of the pane, and how many of its lines come before any other block's extra ones.
type block struct {
	lines []paint.Line
	least int
}

// pane explains the selected row: why, the fix and a command if it is in a problem, and otherwise what it is.
func (a *app) pane(height int) []paint.Line {
	if height == 0 {
		return nil
	}
	key := a.selected().key
	var title paint.Line
	var blocks []block
	if p := a.selectedProblem(); a.view == eventsView {
		title, blocks = a.eventPane()
	} else if p != nil {
		title, blocks = a.problemPane(key, p)
	} else {
		title, blocks = a.entityPane(key)
	}
	var keyLine []paint.Line
	if hints := a.hints(bySubject); height >= 4 && len(hints) > 0 {
		keyLine = []paint.Line{append(label("Keys"), a.hintLine(hints, 0, a.width-labelWidth)...)}
		a.drawn.subjectHints = true
	}
	room := height - 1 - len(keyLine)
	return slices.Concat([]paint.Line{paint.Rule(title)}, padded(a.share(blocks, room), room), keyLine)
}

const labelWidth = 7

func label(text string) paint.Line {
	return paint.Line{(paint.Muted | paint.Bold).Of(fmt.Sprintf(" %-*s", labelWidth-1, text))}
}

func (a *app) labelled(name string, text paint.Span) []paint.Line {
	if text.Text == "" {
		return nil
	}
	return a.painter.Paragraph(label(name), text, a.width-1)
}

// share divides the room among blocks. Those with a least number of lines are filled in turn, and then the others.
func (a *app) share(blocks []block, room int) []paint.Line {
	given := make([]int, len(blocks))
	deal := func(wanted func(b block) int) {
		for dealt := true; dealt; {
			dealt = false
			for i, b := range blocks {
				if room > 0 && given[i] < min(wanted(b), len(b.lines)) {
					given[i], room, dealt = given[i]+1, room-1, true
				}
			}
		}
	}
	deal(func(b block) int { return b.least })
	deal(func(b block) int { return either(b.least > 0, len(b.lines), 0) })
	for i, b := range blocks {
		if b.least == 0 && len(b.lines) <= room {
			given[i], room = len(b.lines), room-len(b.lines)
		}
	}
	var lines []paint.Line
	for i, b := range blocks {
		lines = append(lines, a.clipped(b.lines, given[i], "")...)
	}
	return lines
}

func (a *app) problemTitle(title string, p *diagnose.Problem) paint.Line {
	look := severityLook(p.Severity())
	return paint.Line{look.mark(), (look.style | paint.Bold).Of(title), paint.Muted.Of(" · " + a.engine.Extent(p))}
}

func (a *app) problemPane(key model.Key, p *diagnose.Problem) (paint.Line, []block) {
	advice := a.advice(key)
	blocks := []block{
		{a.labelled("Seen", paint.Muted.Of(a.symptom(a.explained(key)))), 0},
		{a.labelled("Why", paint.Plain.Of(advice.Why)), 2},
		{a.labelled("Check", paint.Plain.Of(advice.Check)), 0},
		{a.labelled("Fix", paint.Plain.Of(advice.Fix)), 2},
	}
	if len(advice.Commands) > 0 {
		blocks = append(blocks, block{a.labelled("Run", paint.Command.Of(advice.Commands[0].Line)), 2})
	}
	return a.problemTitle(advice.Title, p), blocks
}

// symptom is the message behind an entity's trouble, in full: that of its cause, or of a pod or claim that says more.
func (a *app) symptom(key model.Key) string {
	if cause := a.engine.Verdict(key).Follows; !cause.IsZero() {
		key = cause
	}
	e := a.entity(key)
	if e == nil {
		return ""
	}
	if line := a.engine.Testimony(key); line != "" {
		return line
	}
	return a.stateMessage(e)
}

func (a *app) entityPane(key model.Key) (paint.Line, []block) {
	waiting := block{a.labelled("Model", paint.Muted.Of(a.waitingFor())), 0}
	e := a.entity(key)
	if e == nil {
		return paint.Line{paint.Muted.Of("nothing selected")}, []block{{waiting.lines, 1}}
	}
	state := statusText(model.Status{Value: a.stateWord(key), Message: a.stateMessage(e)})
	if e.Kind == model.Unit {
		state = report.Join(state, "agent "+e.Agent.Value+either(e.Agent.Message != "" && e.Agent.Message != e.State().Message, ": "+e.Agent.Message, ""))
	}
	about := report.Join(e.Charm, e.Channel, e.Version, e.Address, e.Ports, e.ProviderID, e.Base, e.Spec)
	title := append(paint.Line{healthLook(a.engine.Verdict(key).Health).mark()}, kindAndName(key)...)
	if a.outdated(e.Kind) {
		title.Dimmed()
	}
	return title, []block{
		{a.labelled(either(a.outdated(e.Kind), "Was", "State"), paint.Plain.Of(report.Join(state, a.engine.Note(key)))), 1},
		{a.labelled("About", paint.Muted.Of(about)), 1},
		waiting,
	}
}

// waitingFor says in one line what keeps the model from being settled.
func (a *app) waitingFor() string {
	const most = 3
	var names string
	for i, obstacle := range a.engine.Obstacles(most) {
		if obstacle.Key.IsZero() {
			return "not settled: " + obstacle.Reason
		}
		names += either(i > 0, ", ", "waiting for ") + diagnose.Name(obstacle.Key)
	}
	if more := a.engine.ObstacleCount() - most; more > 0 {
		names += fmt.Sprintf(" and %d more", more)
	}
	return names
}
