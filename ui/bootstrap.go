package ui

import (
	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/themes"
	"jtop/ui/internal/paint"
)

// bootstrapSteps lists the steps of a bootstrap that is being watched, with the diagnosis under one that is in trouble.
func (a *app) bootstrapSteps() []paint.Line {
	steps := a.meta().Steps
	nameWidth := 0
	for _, step := range steps {
		nameWidth = max(nameWidth, a.painter.Width(paint.Plain.Of(step.Name)))
	}
	var lines []paint.Line
	explained := map[*diagnose.Problem]bool{}
	for _, step := range steps {
		stepLook, state, age := a.judgeStep(step)
		line := append(paint.Line{paint.Gap(gutterWidth), stepLook.mark()}, a.painter.Fit(paint.Line{paint.Plain.Of(step.Name)}, nameWidth+2)...)
		line = append(line, a.painter.Fit(paint.Line{stepLook.style.Of(state)}, len("waiting "))...)
		line = append(append(line, a.painter.Right(paint.Plain.Of(age), len("14m02s "))...), paint.Gap(2), paint.Muted.Of(step.Detail))
		lines = append(lines, a.painter.Fit(line, a.width-1))
		if p := a.engine.Verdict(step.Subject).Problem; p != nil && step.Finished.IsZero() && !step.Started.IsZero() && !explained[p] {
			explained[p] = true
			advice := a.advice(step.Subject)
			lines = append(lines, paint.Line{paint.Gap(gutterWidth + 2), stepLook.style.Of(themes.GlyphBecause + " " + advice.Summary)})
		}
	}
	if a.outdated(model.Pod) {
		for _, line := range lines {
			line.Dimmed()
		}
	}
	return lines
}

func (a *app) judgeStep(step model.Step) (stepLook look, state, age string) {
	switch {
	case !step.Finished.IsZero() && step.Started.IsZero():
		return look{themes.GlyphDone, paint.OK}, "done", ""
	case !step.Finished.IsZero():
		return look{themes.GlyphDone, paint.OK}, "done", diagnose.FormatDuration(step.Finished.Sub(step.Started))
	case step.Started.IsZero():
		return look{"·", paint.Muted}, "to do", ""
	}
	age = diagnose.FormatDuration(a.meta().KnownUntil(model.Pod, a.engine.Now()).Sub(step.Started))
	if health := a.engine.Verdict(step.Subject).Health; health > diagnose.Progress {
		return healthLook(health), health.String(), age
	}
	return healthLook(diagnose.Progress), "waiting", age
}
