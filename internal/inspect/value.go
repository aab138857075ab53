package inspect

import (
	"fmt"
	"io"
)

// Hidden stands for a value that is not shown.
const Hidden = "<hidden>"

// Value is text from the model that may be a secret. Formatting it gives Hidden, and encoding it gives nothing, so
// that it cannot reach a log by mistake.
type Value struct {
	// text is a pointer because fmt prints an unexported field without calling its methods.
	text *string
}

// NewValue wraps text.
func NewValue(text string) Value { return Value{&text} }

// Reveal returns the text as the model has it. It is remote text: make it printable before it is drawn.
func (v Value) Reveal() string {
	if v.text == nil {
		return ""
	}
	return *v.text
}

// Format writes Hidden, whatever the verb.
func (Value) Format(state fmt.State, _ rune) { _, _ = io.WriteString(state, Hidden) }

// Entry is one key of relation data, or of an action's results.
type Entry struct {
	Key   string
	Value Value
}
