package document

import (
	"errors"
	"strings"
)

// maxWrappedString bounds a string that runs over line ends, so that a truncated one does not swallow a log.
const maxWrappedString = 64 << 10

// ErrInterrupted is the error for JSON that gives way to other text before it is complete.
var ErrInterrupted = errors.New("it is truncated, or mixed with other text")

// Bounds finds the end of a JSON object in text that arrives in pieces. It does not check all of the syntax.
type Bounds struct {
	depth             int
	inString, escaped bool
	stringSize        int
}

// Scan returns how much of text belongs to the object, and whether the object ends there.
func (b *Bounds) Scan(text []byte) (size int, done bool, err error) {
	for i := 0; i < len(text); i++ {
		if b.inString {
			i += b.skipString(text[i:])
			continue
		}
		switch c := text[i]; c {
		case '"':
			b.inString, b.stringSize = true, 0
		case '{', '[':
			if b.depth++; b.depth > MaxDepth {
				return i, false, ErrTooDeep
			}
		case '}', ']':
			if b.depth--; b.depth == 0 {
				return i + 1, true, nil
			}
		case ' ', ':', ',', '\n', '\t':
		default:
			if strings.IndexByte("0123456789+-.Etruefalsn", c) < 0 {
				return i, false, ErrInterrupted
			}
		}
	}
	return len(text), false, nil
}

// skipString returns the index of the string's closing quote, or the length of text.
func (b *Bounds) skipString(text []byte) int {
	for i, c := range text {
		switch {
		case b.escaped:
			b.escaped = false
		case c == '\\':
			b.escaped = true
		case c == '"':
			b.inString = false
			return i
		}
	}
	b.stringSize += len(text)
	return len(text)
}

// EndLine notes a line end, which inside a string can only be a terminal's wrapping.
func (b *Bounds) EndLine() error {
	if b.stringSize++; b.inString && b.stringSize > maxWrappedString {
		return ErrInterrupted
	}
	return nil
}

// InString reports whether the text so far ends inside a string.
func (b *Bounds) InString() bool { return b.inString }
