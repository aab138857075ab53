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
	const keyWidth, columnWidth = 18, 76
	width := a.width
	if a.width >= 2*columnWidth {
		width = a.width / 2
	}
	lines := a.legend(width)
	var section string
	var breaks []int
	for i := range a.bindings {
		b := &a.bindings[i]
		if b.help == "" || !b.active(a, anywhere) {
			continue
		}
		if b.section != section {
			section, breaks = b.section, append(breaks, len(lines))
			lines = append(lines, heading(section)...)
		}
		key := a.painter.Fit(paint.Line{paint.Gap(3), paint.Bold.Of(b.keyLabel())}, min(keyWidth+3, width/2))
		lines = append(lines, a.painter.Paragraph(key, paint.Plain.Of(b.help), width-1)...)
	}
	if width < a.width {
		at, _ := slices.BinarySearch(breaks, len(lines)*2/5)
		split := breaks[min(at, len(breaks)-1)]
		left, right := lines[:split], lines[split+1:]
		lines = padded(slices.Clone(left), max(len(left), len(right)))
		for i, line := range right {
			lines[i] = append(a.painter.Fit(lines[i], width), line...)
		}
	}
	return h.page(a, paint.Line{paint.Bold.Of("Help")}, lines, height)
}

func (a *app) legend(width int) []paint.Line {
	glyphs := paint.Line{paint.Gap(1)}
	for health := diagnose.OK; health <= diagnose.Failed; health++ {
		glyphs = append(glyphs, healthLook(health).mark(), paint.Plain.Of(health.String()+"   "))
	}
	timers := paint.Muted.Of("FOR is the time since the row was last well; ≥ means at least. * marks a leader.")
	return append([]paint.Line{glyphs}, a.painter.Paragraph(paint.Line{paint.Gap(1)}, timers, width-1)...)
}
