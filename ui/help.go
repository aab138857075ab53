package ui

import (
	"slices"

	"jtop/internal/diagnose"
	"jtop/ui/internal/paint"
)

// help lists the bindings, and what the glyphs mean.
type help struct{ pager }

func (*help) mode() mode { return inHelp }

func (h *help) draw(a *app, height int) []paint.Line {
	lines := a.everyKey()
	if len(lines) >= height {
		lines = append(a.mostUsedKeys(), lines...)
	}
	return h.page(a, paint.Line{paint.Bold.Of("Help")}, lines, height)
}

// helpedBindings leaves out those that repeat another, and the keys of a recording where there is none.
func (a *app) helpedBindings() []binding {
	return slices.DeleteFunc(slices.Clone(a.bindings), func(b binding) bool {
		return b.help == "" || b.section == replaySection && !isReplay(a)
	})
}

func (a *app) mostUsedKeys() []paint.Line {
	const keyWidth, columnWidth = 9, 39
	var lines []paint.Line
	for _, b := range a.helpedBindings() {
		if b.brief != "" {
			key := a.painter.Fit(paint.Line{paint.Gap(3), paint.Bold.Of(b.shortLabel())}, keyWidth)
			lines = append(lines, append(key, paint.Plain.Of(b.brief)))
		}
	}
	if a.width >= 2*columnWidth {
		half := (len(lines) + 1) / 2
		lines = a.sideBySide(lines[:half], lines[half:], columnWidth)
	}
	return append(lines, nil)
}

func (a *app) everyKey() []paint.Line {
	const keyWidth, columnWidth = 21, 76
	width := either(a.width >= 2*columnWidth, a.width/2, a.width)
	lines := a.legend(width)
	var section string
	var breaks []int
	for _, b := range a.helpedBindings() {
		if b.section != section {
			section, breaks = b.section, append(breaks, len(lines))
			lines = append(lines, heading(section)...)
		}
		key := a.painter.Fit(paint.Line{paint.Gap(3), paint.Bold.Of(b.keyLabel())}, min(keyWidth, width/2))
		lines = append(lines, a.painter.Paragraph(key, paint.Plain.Of(b.help), width-1)...)
	}
	if width == a.width {
		return lines
	}
	at, _ := slices.BinarySearch(breaks, len(lines)*2/5)
	split := breaks[min(at, len(breaks)-1)]
	return a.sideBySide(lines[:split], lines[split+1:], width)
}

func (a *app) sideBySide(left, right []paint.Line, leftWidth int) []paint.Line {
	lines := padded(slices.Clone(left), max(len(left), len(right)))
	for i, line := range right {
		lines[i] = append(a.painter.Fit(lines[i], leftWidth), line...)
	}
	return lines
}

func (a *app) legend(width int) []paint.Line {
	glyphs := paint.Line{paint.Gap(1)}
	for health := diagnose.OK; health <= diagnose.Failed; health++ {
		glyphs = append(glyphs, healthLook(health).mark(), paint.Plain.Of(health.String()+"   "))
	}
	timers := paint.Muted.Of("FOR is the time since the row was last well; ≥ means at least. * marks a leader.")
	return append([]paint.Line{glyphs}, a.painter.Paragraph(paint.Line{paint.Gap(1)}, timers, width-1)...)
}
