package ui

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
)

// labelOf is what stands before the text in the field that some keys open.
func labelOf(keys string) string {
	if keys == ":" {
		return "find model: "
	}
	return "/"
}

func TestTextIsEditedAtACursor(t *testing.T) {
	for _, opening := range []string{"/", "l /", ":"} {
		inBubble(t, opening, func(t *testing.T) {
			s := show(t, troubledModel(), Options{Models: newFakeModels()})
			label := labelOf(opening)
			s.keys(opening + " o v left left n end a")
			s.shows(label + "nova█")
			s.keys("home delete right backspace end")
			s.shows(label + "va█")
			s.keys("space x z ctrl+w q")
			s.shows(label + "va q█")
			s.keys("ctrl+u")
			s.shows(label + "█")
			s.send(tea.PasteMsg{Content: strings.Repeat("a", 150) + "tail"})
			s.shows("aatail█")
		})
	}
	inBubble(t, "pasted text is what was copied, less its escapes", func(t *testing.T) {
		s := show(t, troubledModel(), Options{})
		s.keys("/")
		s.send(tea.PasteMsg{Content: "\x1b[31mpassword=hunter2\n"})
		s.shows("/password=hunter2█")
	})
	inBubble(t, "moving it does not move the list", func(t *testing.T) {
		s := show(t, troubledModel(), Options{})
		s.keys("/ n v c G backspace down down")
		s.cursorIsOn("nova-compute/0")
		s.keys("left home")
		s.cursorIsOn("nova-compute/0")
	})
}
