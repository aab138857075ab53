package ui

import "jtop/ui/internal/paint"

// dialog is a box over the lower part of the screen: a prompt or a notice.
type dialog interface {
	surface
	// copyable is the commands that the user can copy instead, if any.
	copyable() string
}

// notice tells of a refusal or of results. Any key that is not its own closes it.
type notice struct {
	pager
	title string
	style paint.Style
	// text is asked for every frame, so that a list of results stays current.
	text     func() []paragraph
	commands string
}

func (*notice) mode() mode { return inNotice }

func (n *notice) copyable() string { return n.commands }

func (n *notice) draw(a *app, height int) []paint.Line {
	shown, position := n.cut(a.wrapped(n.text(), a.width-paint.BoxMargin), height-2)
	box := a.painter.Box(n.style, n.title+either(position != "", "  ("+position+")", ""), shown, a.width)
	return box[:min(len(box), height)]
}

// paragraph is text that is wrapped after a lead. The zero paragraph is a blank line.
type paragraph struct {
	lead, text paint.Span
}

func fixed(text ...paragraph) func() []paragraph { return func() []paragraph { return text } }

func plain(text string) paragraph { return paragraph{text: paint.Plain.Of(text)} }

func (a *app) wrapped(text []paragraph, width int) []paint.Line {
	var lines []paint.Line
	for _, p := range text {
		lines = append(lines, a.painter.Paragraph(paint.Line{p.lead}, p.text, width)...)
	}
	return lines
}
