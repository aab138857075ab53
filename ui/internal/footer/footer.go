// Package footer is the last line of the screen: the keys that apply, a field being typed, or the answer to a key.
package footer

import (
	"time"

	"jtop/ui/internal/field"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/paint"
)

const answerLasts = 5 * time.Second

// Footer holds the last answer.
type Footer struct {
	Clock func() time.Time

	answer string
	until  time.Time
}

// Say shows a short answer to a key, until the next key or for a few seconds.
func (f *Footer) Say(text string) { f.answer, f.until = text, f.Clock().Add(answerLasts) }

// Clear takes the answer away.
func (f *Footer) Clear() { f.answer = "" }

// Draw draws the line. typing may be nil.
func (f *Footer) Draw(c paint.Canvas, typing *field.Field, hints []keymap.Hint) paint.Line {
	const helpAndQuit = 2
	line := paint.Line{paint.Gap(1)}
	switch {
	case typing != nil:
		line = append(typing.Line(c), paint.Gap(1), paint.Plain.Fill(" "))
	case f.answer != "" && f.Clock().Before(f.until):
		return append(line, paint.Accent.Of(f.answer))
	}
	return append(line, keymap.HintLine(hints, helpAndQuit, c.Width-c.Measure(line...)-1)...)
}
