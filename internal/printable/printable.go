// Package printable makes any text safe to print on one line of a terminal.
package printable

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// MaxSize bounds a line, in bytes. Real messages stay far below it.
const MaxSize = 16 << 10

// Line removes escape sequences, control characters and bidirectional controls, turns line breaks and tabs into
// spaces, and cuts the text at MaxSize. It hides no secret: remote text goes through model.Clean, which does.
func Line(text string) string {
	if len(text) <= MaxSize && isPlainASCII(text) {
		return text
	}
	cut := len(text) > MaxSize
	if cut {
		text = text[:MaxSize-len("…")]
	}
	text = strings.ReplaceAll(text, "\r\n", "\n")
	text = strings.ToValidUTF8(text, "?")
	text = strings.Map(printedAs, ansi.Strip(text))
	if cut {
		text += "…"
	}
	return strings.TrimRight(text, " ")
}

func isPlainASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] >= utf8.RuneSelf-1 {
			return false
		}
	}
	return true
}

func printedAs(r rune) rune {
	switch r {
	case '\n', '\r', '\t', '\u2028', '\u2029':
		return ' '
	case '\ufeff':
		return -1
	}
	if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
		return -1
	}
	return r
}
