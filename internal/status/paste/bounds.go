package paste

import (
	"errors"
	"strings"

	"jtop/internal/status/document"
)

// maxWrappedString bounds a string that runs over line ends, so that a truncated one does not swallow a log.
const maxWrappedString = 64 << 10

// errInterrupted is the error for JSON that gives way to other text before it is complete.
var errInterrupted = errors.New("it is truncated, or mixed with other text")

// bounds finds the end of a JSON object in text that arrives in pieces. It does not check all of the syntax.
type bounds struct {
	depth             int
	inString, escaped bool
	stringSize        int
}

// IsOneObject reports whether text is one JSON object and no more, nested no deeper than document.MaxDepth.
func IsOneObject(text []byte) bool {
	if len(text) == 0 || text[0] != '{' {
		return false
	}
	size, done, _ := new(bounds).scan(text)
	return done && size == len(text)
}

// scan returns how much of text belongs to the object, and whether the object ends there.
func (b *bounds) scan(text []byte) (size int, done bool, err error) {
	for i := 0; i < len(text); i++ {
		if b.inString {
			i += b.skipString(text[i:])
			continue
		}
		switch c := text[i]; c {
		case '"':
			b.inString, b.stringSize = true, 0
		case '{', '[':
			b.depth++
			if b.depth > document.MaxDepth {
				return i, false, document.ErrTooDeep
			}
		case '}', ']':
			b.depth--
			if b.depth == 0 {
				return i + 1, true, nil
			}
		case ' ', ':', ',', '\n', '\t':
		default:
			if strings.IndexByte("0123456789+-.Etruefalsn", c) < 0 { // no part of a number, true, false or null
				return i, false, errInterrupted
			}
		}
	}
	return len(text), false, nil
}

// skipString returns the index of the string's closing quote, or the length of text.
func (b *bounds) skipString(text []byte) int {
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

// endLine notes a line end, which inside a string can only be a terminal's wrapping.
func (b *bounds) endLine() error {
	b.stringSize++
	if b.inString && b.stringSize > maxWrappedString {
		return errInterrupted
	}
	return nil
}
