package ui

import (
	"jtop/model"
	"jtop/ui/internal/paint"
)

// dialog is a box over the lower part of the screen: a prompt if it has actions to confirm, and otherwise a notice.
type dialog struct {
	pager
	title string
	style paint.Style
	// text is asked for every frame, so that a list of results stays current.
	text func() []paragraph
	// commands is what the user can copy instead.
	commands string
	// actions are pinned when the prompt opens: nothing that happens behind it changes them.
	actions []model.Action
	// subject is the first row that they were asked for. A restart of a unit's agent targets its machine instead.
	subject model.Key
}

// paragraph is text that is wrapped after a lead. The zero paragraph is a blank line.
type paragraph struct {
	lead, text paint.Span
}

func fixed(text ...paragraph) func() []paragraph { return func() []paragraph { return text } }

func plain(text string) paragraph { return paragraph{text: paint.Plain.Of(text)} }

func (d *dialog) mode() mode { return either(len(d.actions) > 0, inPrompt, inNotice) }

func (d *dialog) draw(a *app, height int) []paint.Line {
	var lines []paint.Line
	for _, p := range d.text() {
		lines = append(lines, a.painter.Paragraph(paint.Line{p.lead}, p.text, a.width-paint.BoxMargin)...)
	}
	var answers []paint.Line
	if d.mode() == inPrompt && height >= 8 {
		answers = []paint.Line{nil, {paint.Bold.Of("Go ahead? "), paint.Muted.Of("[y/N]")}}
	}
	shown, position := d.cut(lines, height-2-len(answers))
	box := a.painter.Box(d.style, d.title+either(position != "", "  ("+position+")", ""), append(shown, answers...), a.width)
	return box[:min(len(box), height)]
}
