package table

import (
	"slices"

	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/themes"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
)

// bootstrapSteps lists the steps of a bootstrap, with the diagnosis under one that is in trouble.
func bootstrapSteps(c paint.Canvas, m *facts.Model) []paint.Line {
	steps := m.Meta().Steps
	nameWidth := 0
	for _, step := range steps {
		nameWidth = max(nameWidth, c.Measure(paint.Plain.Of(step.Name)))
	}
	var lines []paint.Line
	explained := map[*diagnose.Problem]bool{}
	for _, step := range steps {
		stepLook, state, age := judgeStep(m, step)
		lines = append(lines, c.Fit(slices.Concat(
			paint.Line{paint.Gap(look.GutterWidth), stepLook.Mark()},
			c.Fit(paint.Line{paint.Plain.Of(step.Name)}, nameWidth+2),
			c.Fit(paint.Line{stepLook.Style.Of(state)}, len("waiting ")),
			c.Right(paint.Plain.Of(age), len("14m02s ")),
			paint.Line{paint.Gap(2), paint.Muted.Of(step.Detail)},
		), c.Width-1))
		running := step.Finished.IsZero() && !step.Started.IsZero()
		p := m.Engine.Verdict(step.Subject).Problem
		if running && p != nil && !explained[p] {
			explained[p] = true
			cause := stepLook.Style.Of(themes.GlyphBecause + " " + m.Advice(facts.Subject{Key: step.Subject}).Summary)
			lines = append(lines, paint.Line{paint.Gap(look.GutterWidth + 2), cause})
		}
	}
	if m.Outdated(model.Pod) {
		for i, line := range lines {
			lines[i] = line.Dimmed()
		}
	}
	return lines
}

func judgeStep(m *facts.Model, step model.Step) (stepLook look.Look, state, age string) {
	switch {
	case !step.Finished.IsZero() && step.Started.IsZero():
		return look.Done(), "done", ""
	case !step.Finished.IsZero():
		return look.Done(), "done", diagnose.FormatDuration(step.Finished.Sub(step.Started))
	case step.Started.IsZero():
		return look.Neutral(), "to do", ""
	}
	age = diagnose.FormatDuration(m.Meta().KnownUntil(model.Pod, m.Engine.Now()).Sub(step.Started))
	if health := m.Engine.Verdict(step.Subject).Health; health > diagnose.Progress {
		return look.Health(health), health.String(), age
	}
	return look.Health(diagnose.Progress), "waiting", age
}
