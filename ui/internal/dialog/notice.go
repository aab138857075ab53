// Package dialog is the boxes over the lower part of the screen: a prompt, a menu and a notice.
package dialog

import (
	"slices"
	"strings"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/printable"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/page"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/scroll"
)

// Box is any of the dialogs.
type Box interface {
	page.Page
	isBox()
}

// borders is the height that a box takes for itself.
const borders = 2

// Paragraph is text that is wrapped after a lead, and keeps its line breaks. The zero Paragraph is a blank line.
type Paragraph struct {
	Lead, Text paint.Span
}

// Plain is a paragraph with no lead and no colour.
func Plain(text string) Paragraph { return Paragraph{Text: paint.Plain.Of(text)} }

// Command is a paragraph that is a command.
func Command(text string) Paragraph { return Paragraph{Text: paint.Command.Of(text)} }

func wrapped(c paint.Canvas, width int, parts ...[]Paragraph) []paint.Line {
	var lines []paint.Line
	for _, part := range parts {
		for _, p := range part {
			lead := p.Lead
			for _, text := range linesOf(p.Text.Text) {
				lines = append(lines, c.Paragraph(paint.Line{lead}, p.Text.Style.Of(printable.Line(text)), width)...)
				lead = paint.Gap(c.Measure(lead))
			}
		}
	}
	return lines
}

// linesOf also splits a line that is too long to be printed whole, such as a certificate bundle in base64.
func linesOf(text string) []string {
	var lines []string
	for line := range strings.SplitSeq(strings.TrimRight(text, "\n"), "\n") {
		if len(line) <= printable.MaxSize {
			lines = append(lines, line)
			continue
		}
		for part := range slices.Chunk([]rune(line), printable.MaxSize/utf8.UTFMax) {
			lines = append(lines, string(part))
		}
	}
	return lines
}

func copyBinding(copyCommands func() tea.Cmd) keymap.Binding {
	return keymap.Binding{
		Section: keymap.Typing, Keys: "c", Help: "Copy the juju command instead of running it",
		Hint: keymap.Always("copy command"), Run: keymap.Start(copyCommands),
	}
}

// Notice tells of a refusal or of results.
type Notice struct {
	scroll.Pager
	Title string
	Style paint.Style
	// Text is asked for every frame, so that a list of results stays current.
	Text func() []Paragraph
	// Copy, if set, copies the commands that the notice offers.
	Copy func() tea.Cmd
}

func (*Notice) isBox() {}

// Bindings returns the key that copies, if there is a command.
func (n *Notice) Bindings() []keymap.Binding {
	if n.Copy == nil {
		return nil
	}
	return []keymap.Binding{copyBinding(n.Copy)}
}

// Layout wraps the text for a box of at most the height.
func (n *Notice) Layout(c paint.Canvas, height int) {
	n.SetLines(wrapped(c, c.Width-paint.BoxMargin, n.Text()), height-borders)
}

// Draw draws the box.
func (n *Notice) Draw(c paint.Canvas) []paint.Line {
	return c.Box(n.Style, titleOver(&n.Pager, n.Title), n.Visible())
}

func titleOver(pager *scroll.Pager, title string) string {
	if pager.Scrolls() {
		return title + "  (" + pager.Position("j k") + ")"
	}
	return title
}
