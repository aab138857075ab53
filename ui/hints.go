package ui

import (
	"slices"
	"time"

	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/ui/internal/paint"
)

// flash is a short answer to a key, shown until the next key or for a few seconds.
type flash struct {
	text  string
	until time.Time
}

func (a *app) say(text string) { a.flash = flash{text, a.clock().Add(5 * time.Second)} }

type hint struct{ key, words string }

// hints lists the keys worth offering now in one place.
func (a *app) hints(where place) []hint {
	var offered []hint
	m := a.mode()
	for i := range a.bindings {
		b := &a.bindings[i]
		if b.hint == nil || b.place != where || !b.active(a, m) {
			continue
		}
		if words := b.hint(a); words != "" {
			offered = append(offered, hint{b.shortLabel(), words})
		}
	}
	return offered
}

// hintLine writes as many hints as fit, but always the last few, which say how to get help and how to leave.
func (a *app) hintLine(hints []hint, keepLast, width int) paint.Line {
	const gap = 2
	hints = slices.Clone(hints)
	needed := -gap
	for _, h := range hints {
		needed += len(h.key) + 1 + len(h.words) + gap
	}
	for needed > width && len(hints) > 1 {
		drop := max(len(hints)-keepLast-1, 0)
		needed -= len(hints[drop].key) + 1 + len(hints[drop].words) + gap
		hints = slices.Delete(hints, drop, drop+1)
	}
	spacing := gap
	if needed+len(hints) <= width {
		spacing++
	}
	var line paint.Line
	for i, h := range hints {
		line = append(line, paint.Gap(min(i, 1)*spacing), (paint.Accent | paint.Bold).Of(h.key), paint.Gap(1), paint.Muted.Of(h.words))
	}
	return line
}

func (a *app) footer() paint.Line {
	hints := a.hints(inFooter)
	if !a.drawn.subjectHints {
		hints = append(a.hints(bySubject), hints...)
	}
	left := paint.Line{paint.Gap(1)}
	if a.typing != nil {
		left = append(a.typing.line(), paint.Gap(1), paint.Plain.Fill(" "))
	} else if a.flash.text != "" && a.clock().Before(a.flash.until) {
		return append(left, paint.Accent.Of(a.flash.text))
	}
	return append(left, a.hintLine(hints, 2, a.width-a.painter.Width(left...)-1)...)
}

func hasSelection(a *app) bool { return !a.selected().key.IsZero() }

func hasProblem(a *app) bool { return a.selectedProblem() != nil }

func hasProblems(a *app) bool { return a.engine.ProblemCount() > 0 }

func hasCommand(a *app) bool { return len(a.advice(a.selected().key).Commands) > 0 }

func offersCommands(a *app) bool {
	d, isDialog := a.top().(dialog)
	return isDialog && d.copyable() != ""
}

func canAct(a *app) bool { return diagnose.CanAct(a.meta()) == nil }

// offer hints at a verb only where it can work.
func offer(verb model.Verb, words string) func(*app) string {
	return when(func(a *app) bool { return a.canPlan(verb) }, words)
}

func (a *app) canPlan(verb model.Verb) bool {
	if !canAct(a) {
		return false
	}
	_, err := a.plan(verb, a.selected().key)
	return err == nil
}

func (a *app) retryHint() string {
	selected := a.selected()
	words := either(selected.key.Kind.IsMachine(), "retry provisioning", "rerun hook")
	switch {
	case a.usesMarks() && canAct(a):
		return "retry the marked"
	case !a.canPlan(model.Retry):
		return ""
	case selected.problem != nil && selected.problem.Len() > 1:
		return words + " on all"
	}
	return words
}

func (a *app) logHint() string {
	e := a.entity(a.selected().key)
	switch {
	case e == nil || isSaved(a.meta()):
		return ""
	case diagnose.FailingHook(e) != "":
		return "traceback"
	}
	return either(e.Kind.IsMachine() || e.Kind == model.Unit || e.Kind == model.Application || e.Kind == model.Pod, "log", "")
}

func (a *app) clearHint() string {
	if len(a.marks) > 0 {
		return "unmark"
	}
	return either(a.filter.Text != "", "clear filter", "")
}

func (a *app) foldHint() string {
	t := a.table()
	if t.window.Cursor == nil || !t.window.Cursor.Foldable() {
		return ""
	}
	return either(t.tree.Folded(t.window.Cursor), "unfold", "fold")
}
