// Package help lists the keys, and what the glyphs mean.
package help

import (
	"slices"

	"jtop/internal/diagnose"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/scroll"
)

// Page is the help.
type Page struct {
	scroll.Pager
	listed []keymap.Binding
	close  func()
	// ownFirst says that the list begins with the keys of the page under the help.
	ownFirst bool
}

// New returns the help for some bindings. own are those of the page that it covers. On a page of options, actions or
// relation data the most used keys do not work, so its own section comes first.
func New(bindings, own []keymap.Binding, closePage func()) *Page {
	p := &Page{listed: keymap.Listed(bindings), close: closePage}
	p.ownFirst = len(own) > 0 && (own[0].Section == keymap.Inspect || own[0].Section == keymap.RelationData)
	if p.ownFirst {
		p.listed = withFirst(p.listed, own[0].Section)
	}
	return p
}

func withFirst(bindings []keymap.Binding, section keymap.Section) []keymap.Binding {
	var first, rest []keymap.Binding
	for _, b := range bindings {
		if b.Section == section {
			first = append(first, b)
		} else {
			rest = append(rest, b)
		}
	}
	return append(first, rest...)
}

// Bindings lets the key that opened the help close it.
func (p *Page) Bindings() []keymap.Binding {
	return keymap.General.Of(keymap.Binding{Keys: "?", Run: keymap.Do(p.close)})
}

// Layout begins with the most used keys if not all fit.
func (p *Page) Layout(c paint.Canvas, height int) {
	lines := p.everyKey(c)
	if len(lines) >= height && !p.ownFirst {
		lines = append(p.mostUsedKeys(c), lines...)
	}
	p.SetLines(lines, height-1)
}

// Draw draws the title and the lines in view.
func (p *Page) Draw(c paint.Canvas) []paint.Line {
	return p.Titled(c, paint.Line{paint.Bold.Of("Help")})
}

func (p *Page) mostUsedKeys(c paint.Canvas) []paint.Line {
	const keyWidth, columnWidth = 9, 39
	var lines []paint.Line
	for _, b := range p.listed {
		if b.Brief != "" {
			key := c.Fit(paint.Line{paint.Gap(3), paint.Bold.Of(b.ShortLabel())}, keyWidth)
			lines = append(lines, append(key, paint.Plain.Of(b.Brief)))
		}
	}
	if c.Width >= 2*columnWidth {
		half := (len(lines) + 1) / 2
		lines = sideBySide(c, lines[:half], lines[half:], columnWidth)
	}
	return append(lines, nil)
}

func (p *Page) everyKey(c paint.Canvas) []paint.Line {
	const keyWidth, columnWidth = 21, 76
	width := c.Width
	if width >= 2*columnWidth {
		width /= 2
	}
	lines := legend(c, width)
	var sectionStarts []int
	for i, b := range p.listed {
		if i == 0 || b.Section != p.listed[i-1].Section {
			sectionStarts = append(sectionStarts, len(lines))
			lines = append(lines, paint.Heading(b.Section.String())...)
		}
		key := c.Fit(paint.Line{paint.Gap(3), paint.Bold.Of(b.LongLabel())}, min(keyWidth, width/2))
		lines = append(lines, c.Paragraph(key, paint.Plain.Of(b.Help), width-1)...)
	}
	if width == c.Width {
		return lines
	}
	// The second column begins with a section, at about the middle.
	at, _ := slices.BinarySearch(sectionStarts, len(lines)*2/5)
	split := sectionStarts[min(at, len(sectionStarts)-1)]
	return sideBySide(c, lines[:split], lines[split+1:], width)
}

func sideBySide(c paint.Canvas, left, right []paint.Line, leftWidth int) []paint.Line {
	lines := paint.Padded(left, max(len(left), len(right)))
	for i, line := range right {
		lines[i] = append(c.Fit(lines[i], leftWidth), line...)
	}
	return lines
}

func legend(c paint.Canvas, width int) []paint.Line {
	glyphs := paint.Line{paint.Gap(1)}
	for health := diagnose.OK; health <= diagnose.Failed; health++ {
		glyphs = append(glyphs, look.Health(health).Mark(), paint.Plain.Of(health.String()+"   "))
	}
	timers := paint.Muted.Of("FOR is the time since the row was last well; ≥ means at least. * marks a leader.")
	return append([]paint.Line{glyphs}, c.Paragraph(paint.Line{paint.Gap(1)}, timers, width-1)...)
}
