package dialog

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"jtop/ui/internal/keymap"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/scroll"
)

// Menu lets the user choose one of a few things.
type Menu struct {
	Title string
	Items []string
	// Cursor is the index of the selected item.
	Cursor int
	// Choose must close the menu.
	Choose func(index int) tea.Cmd

	pager scroll.Pager
}

func (*Menu) isBox() {}

// Bindings returns the keys that choose.
func (m *Menu) Bindings() []keymap.Binding {
	byNumber := func(key string) tea.Cmd {
		if index := int(key[0] - '1'); index < len(m.Items) {
			return m.Choose(index)
		}
		return nil
	}
	return keymap.Typing.Of(
		keymap.Binding{
			Keys: "enter", Help: "Choose from a list, as a row's number does", Hint: keymap.Always("choose"),
			Run: keymap.Start(func() tea.Cmd { return m.Choose(m.Cursor) }),
		},
		keymap.Binding{Keys: "1 2 3 4 5 6 7 8 9", Run: byNumber},
	)
}

// Move moves the cursor.
func (m *Menu) Move(n int) { m.Cursor = max(min(m.Cursor+n, len(m.Items)-1), 0) }

// PageSize is the number of items to move for one page.
func (m *Menu) PageSize() int { return m.pager.PageSize() }

// Layout wraps the items for a box of at most the height.
func (m *Menu) Layout(c paint.Canvas, height int) {
	var lines []paint.Line
	var start, end int
	width := c.Width - paint.BoxMargin
	for i, item := range m.Items {
		lead := append(look.Gutter(i == m.Cursor, false), paint.Accent.Of(fmt.Sprintf("%-3d", i+1)))
		wrapped := c.Paragraph(lead, paint.Plain.Of(item), width-1)
		if i == m.Cursor {
			start, end = len(lines), len(lines)+len(wrapped)
			wrapped[0] = c.Row(wrapped[0], width, true)
		}
		lines = append(lines, wrapped...)
	}
	m.pager.SetLines(lines, height-borders)
	m.pager.Reveal(start, end)
}

// Draw draws the box.
func (m *Menu) Draw(c paint.Canvas) []paint.Line {
	return c.Box(paint.Accent, titleOver(&m.pager, m.Title), m.pager.Visible())
}
