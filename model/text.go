package model

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// maxText bounds one remote string. Real messages stay far below it.
const maxText = 16 << 10

// Clean makes remote text safe to print on one line: it removes escape sequences, control characters and
// bidirectional controls, turns line breaks and tabs into spaces, and cuts the text at 16 KiB.
func Clean(text string) string {
	if len(text) <= maxText && isPlainASCII(text) {
		return text
	}
	cut := len(text) > maxText
	if cut {
		text = text[:maxText-len("…")]
	}
	text = strings.Map(printable, ansi.Strip(strings.ToValidUTF8(strings.ReplaceAll(text, "\r\n", "\n"), "?")))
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

func printable(r rune) rune {
	switch {
	case r == '\n' || r == '\r' || r == '\t' || r == '\u2028' || r == '\u2029':
		return ' '
	case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\ufeff':
		return -1
	}
	return r
}

// Mask replaces the numbers, ids and addresses in a message with "#", so that repeats of one message compare equal.
func Mask(message string) string {
	var masked []byte
	for i := 0; i < len(message); {
		end := i
		for end < len(message) && isWordByte(message[end]) {
			end++
		}
		switch word := message[i:end]; {
		case word == "":
			masked, end = append(masked, message[i]), i+1
		case strings.ContainsAny(word, "0123456789"):
			masked = append(trimMaskedPrefix(masked), '#')
		default:
			masked = append(masked, word...)
		}
		i = end
	}
	return string(masked)
}

// trimMaskedPrefix joins the parts of one address or UUID, whose number of parts with digits varies.
func trimMaskedPrefix(masked []byte) []byte {
	for i := len(masked) - 1; i >= 0; i-- {
		if masked[i] == '#' {
			return masked[:i]
		}
		if !strings.ContainsRune(".:-abcdef", rune(masked[i])) {
			break
		}
	}
	return masked
}

func isWordByte(c byte) bool { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' }

// Quote returns a word as a POSIX shell must be given it.
func Quote(word string) string {
	unsafe := func(r rune) bool {
		return r >= utf8.RuneSelf || !isWordByte(byte(r)) && !strings.ContainsRune("_-./:@=,+", r)
	}
	if word != "" && !strings.ContainsFunc(word, unsafe) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
