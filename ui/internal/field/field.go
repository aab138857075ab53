// Package field is text that is being typed, edited by Bubbles' text input.
package field

import (
	"strings"

	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"jtop/internal/printable"
	"jtop/themes"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/paint"
)

const mostLetters = 200

// Field is a labelled line of text with a cursor.
type Field struct {
	input   textinput.Model
	changed func(text string)
}

// New returns a field that holds text, and calls changed after each change to it.
func New(label, text string, changed func(text string)) *Field {
	input := newInput()
	input.Prompt, input.CharLimit = label, mostLetters
	input.SetValue(text)
	return &Field{input, changed}
}

func newInput() textinput.Model {
	input := textinput.New()
	input.KeyMap = editingKeys()
	input.SetVirtualCursor(false) // its blinking would keep an idle screen awake
	input.Focus()
	return input
}

// editingKeys leaves out Bubbles' ctrl+b, which is tmux's, and ctrl+v, which would run a clipboard program.
func editingKeys() textinput.KeyMap {
	keys := textinput.DefaultKeyMap()
	keys.CharacterBackward.SetKeys("left")
	keys.Paste.Unbind()
	keys.AcceptSuggestion.Unbind()
	keys.NextSuggestion.Unbind()
	keys.PrevSuggestion.Unbind()
	return keys
}

// Text is what has been typed.
func (f *Field) Text() string { return f.input.Value() }

// Clear empties the field.
func (f *Field) Clear() {
	f.input.Reset()
	f.changed("")
}

// Takes gives a key to the field, and reports whether it was one that types or edits.
func (f *Field) Takes(msg tea.KeyPressMsg) bool {
	if msg.Text != "" {
		f.Paste(msg.Text)
		return true
	}
	if !edits(f.input.KeyMap, msg) {
		return false
	}
	f.update(msg)
	return true
}

func edits(k textinput.KeyMap, msg tea.KeyPressMsg) bool {
	return key.Matches(msg,
		k.CharacterForward, k.CharacterBackward, k.WordForward, k.WordBackward, k.LineStart, k.LineEnd,
		k.DeleteCharacterBackward, k.DeleteCharacterForward, k.DeleteWordBackward, k.DeleteWordForward,
		k.DeleteBeforeCursor, k.DeleteAfterCursor)
}

// Paste inserts text at the cursor.
func (f *Field) Paste(text string) {
	if text != " " { // which Line would trim
		text = printable.Line(text)
	}
	f.update(tea.PasteMsg{Content: text})
}

func (f *Field) update(msg tea.Msg) {
	before := f.Text()
	f.input, _ = f.input.Update(msg) // its only commands are for blinking and ctrl+v
	if f.Text() != before {
		f.changed(f.Text())
	}
}

// Line draws the field. If the text is too long for the canvas, its start gives way to the cursor.
func (f *Field) Line(c paint.Canvas) paint.Line {
	letters, at := []rune(f.Text()), f.input.Position()
	line := paint.Line{paint.Gap(1), (paint.Accent | paint.Bold).Of(f.input.Prompt)}
	before := string(letters[:at])
	const cursorAndMark = 6
	if over := c.Measure(line...) + ansi.StringWidth(before) + cursorAndMark - c.Width; over > 0 {
		before = ansi.TruncateLeft(before, over, themes.GlyphCut)
	}
	line = append(line, paint.Plain.Of(before))
	if at == len(letters) {
		return append(line, paint.Accent.Of(themes.GlyphFull))
	}
	return append(line, (paint.Accent | paint.Badge).Of(string(letters[at])), paint.Plain.Of(string(letters[at+1:])))
}

// Bindings returns the keys that end the typing of a filter or a search. Both call done.
func Bindings(f *Field, done func()) []keymap.Binding {
	drop := func() {
		f.Clear()
		done()
	}
	return keymap.Typing.Of(
		keymap.Binding{Keys: "enter", Help: "Keep the filter or search", Hint: keymap.Always("keep"), Run: keymap.Do(done)},
		keymap.Binding{Keys: "esc", Help: "Drop it", Hint: keymap.Always("clear"), Run: keymap.Do(drop)},
	)
}

// EditingHelp lists the main keys that a Field Takes, for the help.
func EditingHelp() []keymap.Binding {
	k := editingKeys()
	first := func(bindings ...key.Binding) string {
		var names []string
		for _, b := range bindings {
			names = append(names, b.Keys()[0])
		}
		return strings.Join(names, " ")
	}
	return keymap.Typing.Of(
		keymap.Binding{Keys: first(k.CharacterBackward, k.CharacterForward), Help: "Move through the text"},
		keymap.Binding{Keys: first(k.LineStart, k.LineEnd), Help: "Go to its start or its end"},
		keymap.Binding{Keys: first(k.DeleteCharacterBackward, k.DeleteCharacterForward), Help: "Delete a letter"},
		keymap.Binding{Keys: "ctrl+w", Help: "Delete a word"},
		keymap.Binding{Keys: first(k.DeleteBeforeCursor, k.DeleteAfterCursor), Help: "Delete to the start or the end"},
	)
}
