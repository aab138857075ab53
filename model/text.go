package model

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"jtop/internal/printable"
	"jtop/internal/redact"
)

// Clean makes remote text safe to print on one line: it removes escape sequences, control characters and
// bidirectional controls, turns line breaks and tabs into spaces, and cuts the text at 16 KiB.
// It puts "[redacted]" in place of what looks like a password, token or key.
func Clean(text string) string {
	// Escapes go first, since one could stand between a secret and its name.
	text = redact.Text(printable.Line(text))
	if len(text) > printable.MaxSize { // the marker is longer than a short secret
		return printable.Line(text)
	}
	return text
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

func isWordByte(c byte) bool { return isDigit(c) || isLetter(c) }

func isLetter(c byte) bool { return c < utf8.RuneSelf && unicode.IsLetter(rune(c)) }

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
