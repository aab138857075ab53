package details

import (
	"fmt"
	"slices"

	"jtop/internal/diagnose/catalog"
	"jtop/internal/report"
	"jtop/model"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
)

// writer writes the sections of a page.
type writer struct {
	canvas paint.Canvas
	model  *facts.Model
}

func titled(title string, lines []paint.Line) []paint.Line {
	if len(lines) == 0 {
		return nil
	}
	return append(paint.Heading(title), lines...)
}

func lastKnown(m *facts.Model, key model.Key) string {
	if m.Outdated(key.Kind) {
		return "last known"
	}
	return ""
}

// styled writes a paragraph for each text that is not empty. The first comes after the name.
func (w writer) styled(name string, style paint.Style, texts ...string) []paint.Line {
	const longestLine = 140
	c := w.canvas
	var lines []paint.Line
	for _, text := range texts {
		if text == "" {
			continue
		}
		lines = append(lines, c.Paragraph(w.label(name), style.Of(text), min(c.Width-1, longestLine))...)
		name = ""
	}
	return lines
}

func (w writer) fact(name string, texts ...string) []paint.Line {
	return w.styled(name, paint.Plain, texts...)
}

func (w writer) statuses(e *model.Entity) []paint.Line {
	note := w.fact("Note", w.model.Engine.Note(e.Key))
	if unit := w.model.Engine.State(e.Key).Representative; e.Derived && unit != e.Key {
		return slices.Concat(w.fact("Status", "That of "+unit.ID+", as it sets none of its own."), note)
	}
	return slices.Concat(
		w.status("Workload", e.Workload), w.status("Agent", e.Agent), w.status("Instance", e.Instance),
		w.status("Profile", e.Modification), w.status("Before", e.Timer.Held), note)
}

func (w writer) status(name string, status model.Status) []paint.Line {
	text := status.Message // a table gives an instance's message, but no status
	if status.Value != "" {
		text = look.Status(status.Value, status.Message)
	}
	if text == "" {
		return nil
	}
	if since := w.model.Time(status.Since); since != "" {
		text += "  (set " + since + ")"
	}
	return w.fact(name, text)
}

func (w writer) explanation(subject facts.Subject) []paint.Line {
	p := w.model.ProblemOf(subject)
	if p == nil {
		return w.findingOfEntity(subject)
	}
	advice := w.model.Advice(subject)
	title := look.ProblemTitle(p.Severity(), advice.Title, w.model.Engine.Extent(p))
	return slices.Concat(
		[]paint.Line{nil, append(paint.Line{paint.Gap(1)}, title...)}, w.advice(advice),
		w.styled("Evidence", paint.Muted, w.model.Engine.Evidence(p)...), w.quotes(w.model.Logged.Joined(p)),
		w.fact("Root", facts.LikelyRoot(p)),
		w.fact("Shown by", look.List(p.Entities())), w.fact("Holds up", look.List(p.Affected())),
		w.fact("Signature", p.Signature()))
}

func (w writer) advice(advice catalog.Advice) []paint.Line {
	lines := slices.Concat(
		w.fact("Why", advice.Why), w.fact("Check", advice.Check), w.fact("Fix", advice.Fix),
		w.fact("A retry", whetherRetryHelps(advice.Retry)))
	for i, command := range advice.Commands {
		lines = append(lines, w.styled(fmt.Sprintf("Run %d", i+1), paint.Command, command.Line)...)
		if command.Destroys != "" {
			lines = append(lines, w.styled("", paint.Failed, "This destroys "+command.Destroys+".")...)
		}
	}
	return lines
}

func whetherRetryHelps(retry catalog.Retry) string {
	switch retry {
	case catalog.RetryNo:
		return "Cannot help until the cause is fixed."
	case catalog.RetryMaybe:
		return "May help."
	case catalog.RetryYes:
		return "Can help."
	}
	return ""
}

func (w writer) holdings(held []model.Key) []paint.Line {
	var lines []paint.Line
	for _, key := range held[:min(len(held), look.MostListed)] {
		child := w.model.Entity(key)
		if child == nil {
			continue
		}
		name, state := key.ID, child.State()
		if key.Kind == model.Storage {
			name = "storage " + name
		}
		text := report.Join(look.Status(state.Value, state.Message), child.Address, child.Spec, lastKnown(w.model, key))
		mark := w.model.Look(key).Mark()
		lines = append(lines, paint.Line{paint.Gap(1), mark, paint.Plain.Of(name + "  "), paint.Muted.Of(text)})
	}
	if len(held) > look.MostListed {
		lines = append(lines, w.canvas.Remark("and more")...)
	}
	return lines
}
