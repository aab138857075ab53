package ui

import (
	"strings"
	"unicode/utf8"

	"jtop/model"
	"jtop/themes"
	"jtop/ui/internal/paint"
)

// field is a line of text that is being typed.
type field struct {
	label, text string
	changed     func(text string)
}

const maxTyped = 200

func (f *field) set(text string) {
	f.text = text
	f.changed(text)
}

func (f *field) deleteLetter() {
	_, size := utf8.DecodeLastRuneInString(f.text)
	f.set(f.text[:len(f.text)-size])
}

func (f *field) deleteWord() {
	f.set(f.text[:strings.LastIndexByte(strings.TrimRight(f.text, " "), ' ')+1])
}

func (f *field) line() paint.Line {
	return paint.Line{paint.Gap(1), (paint.Accent | paint.Bold).Of(f.label), paint.Plain.Of(f.text), paint.Accent.Of(themes.GlyphFull)}
}

// activeField is where typed and pasted text goes, or nil.
func (s *session) activeField() *field {
	if p, picking := s.top().(*picker); picking {
		return &p.field
	}
	return s.typing
}

// insertText is all that typed or pasted text can do: it never reaches the bindings.
func (s *session) insertText(text string) {
	f := s.activeField()
	if f == nil || text == "" {
		return
	}
	if text != " " {
		text = model.Clean(text)
	}
	letters := []rune(f.text + text)
	f.set(string(letters[:min(len(letters), maxTyped)]))
}
