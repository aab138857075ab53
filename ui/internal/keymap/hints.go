package keymap

import (
	"slices"

	"jtop/ui/internal/paint"
)

// Hint offers a key.
type Hint struct{ Key, Words string }

// Hints are the keys worth offering now, by Place.
type Hints [ByTabs + 1][]Hint

// HintsOf asks each binding whether it is worth offering.
func HintsOf(bindings []Binding) Hints {
	var hints Hints
	for _, b := range sorted(bindings) {
		if b.Hint == nil {
			continue
		}
		switch hint := (Hint{b.ShortLabel(), b.Hint()}); {
		case hint.Words == "":
		case b.Leads:
			hints[b.Place] = slices.Insert(hints[b.Place], 0, hint)
		default:
			hints[b.Place] = append(hints[b.Place], hint)
		}
	}
	return hints
}

const hintGap = 2

func (h Hint) width() int { return len(h.Key) + 1 + len(h.Words) + hintGap }

// HintLine writes as many hints as fit. It keeps the last keepLast, which say how to get help and how to leave.
func HintLine(hints []Hint, keepLast, width int) paint.Line {
	hints = slices.Clone(hints)
	needed := -hintGap
	for _, h := range hints {
		needed += h.width()
	}
	for needed > width && len(hints) > 1 {
		drop := max(len(hints)-keepLast-1, 0)
		needed -= hints[drop].width()
		hints = slices.Delete(hints, drop, drop+1)
	}
	spacing := hintGap
	if needed+len(hints) <= width {
		spacing++
	}
	var line paint.Line
	for i, h := range hints {
		if i > 0 {
			line = append(line, paint.Gap(spacing))
		}
		line = append(line, (paint.Accent | paint.Bold).Of(h.Key), paint.Gap(1), paint.Muted.Of(h.Words))
	}
	return line
}
