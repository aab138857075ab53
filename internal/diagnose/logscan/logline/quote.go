package logline

import (
	"strings"

	"jtop/model"
)

// The most that is shown of a line, and of a message that is quoted whole.
const (
	MaxQuoteBytes   = 1 << 10
	MaxMessageBytes = 4 << 10
)

// Quote is a line of a log, and where it stands. Line counts from 1.
type Quote struct {
	File string
	Line int
	Text string
}

// Clip lets go of the rest of a very long line. It marks the cut, by which a cut password is known.
func Clip(text string) string {
	if len(text) > 2*MaxMessageBytes {
		return text[:2*MaxMessageBytes] + "…"
	}
	return text
}

// Excerpt is a text as it is shown: clean, redacted and of about so many bytes at most.
// A long one loses its middle, since a chain of errors ends in its cause.
func Excerpt(text string, most int) string {
	text = model.Clean(text)
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most/2]+"…"+text[len(text)-most/2:], "")
}
