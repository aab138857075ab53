package plain

import (
	"bytes"
	"encoding/binary"
	"io"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

const (
	escape    = 0x1b
	chunkSize = 64 << 10
	// maxSequence bounds an escape sequence, so that one that never ends costs no text.
	maxSequence = 2 << 10
)

// scrubber rewrites a stream chunk by chunk.
type scrubber struct {
	source      io.Reader
	crEndsLines bool
	in          []byte // between reads, the start of a sequence or character that the next chunk completes
	out, ready  []byte
	midLine     bool
	pendingCR   bool
	err         error
}

func newScrubber(source io.Reader, crEndsLines bool) *scrubber {
	return &scrubber{source: source, crEndsLines: crEndsLines, in: make([]byte, 0, chunkSize)}
}

func (s *scrubber) Read(p []byte) (int, error) {
	for len(s.ready) == 0 {
		if s.err != nil {
			return 0, s.err
		}
		var n int
		n, s.err = s.source.Read(s.in[len(s.in):cap(s.in)])
		s.out = s.out[:0]
		rest := s.scrub(s.in[:len(s.in)+n])
		s.in, s.ready = append(s.in[:0], rest...), s.out
	}
	n := copy(p, s.ready)
	s.ready = s.ready[n:]
	return n, nil
}

// scrub appends the clean form of text to out, and returns the end of it that cannot be judged yet.
func (s *scrubber) scrub(text []byte) []byte {
	for len(text) > 0 {
		size := ordinaryRun(text)
		switch {
		case size > 0:
			s.write(text[:size])
		case text[0] == '\r':
			size = 1
			s.carriageReturn()
		case text[0] == escape:
			if size = sequenceSize(text); size == 0 && s.err != nil {
				size = 1
			}
		case utf8.FullRune(text) || s.err != nil:
			size = s.writeRune(text)
		}
		if size == 0 {
			break
		}
		text = text[size:]
	}
	return text
}

func (s *scrubber) carriageReturn() {
	if s.crEndsLines {
		s.out = append(s.out, '\n')
	}
	s.pendingCR = true
}

func (s *scrubber) write(text []byte) {
	switch {
	case !s.pendingCR:
	case s.crEndsLines:
		text = bytes.TrimPrefix(text, []byte("\n"))
	case s.midLine && text[0] != '\n': // a progress line redrew itself
		s.out = append(s.out, ' ')
	}
	s.pendingCR = false
	s.out = append(s.out, text...)
	s.midLine = len(text) > 0 && text[len(text)-1] != '\n'
}

func (s *scrubber) writeRune(text []byte) (size int) {
	r, size := utf8.DecodeRune(text)
	if r == utf8.RuneError && size == 1 {
		r = charmap.Windows1252.DecodeByte(text[0])
	}
	if unicode.Is(unicode.Zs, r) {
		r = ' '
	}
	if r != '\ufeff' && r != '\u200b' {
		var encoded [utf8.UTFMax]byte
		s.write(encoded[:utf8.EncodeRune(encoded[:], r)])
	}
	return size
}

// ordinaryRun counts the leading bytes that need no change.
func ordinaryRun(text []byte) int {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	n := 0
	for ; n+8 <= len(text); n += 8 {
		// Eight bytes at once: subtracting one sets the high bit of any byte that the XOR made zero.
		word := binary.LittleEndian.Uint64(text[n:])
		if (word|((word^'\r'*ones)-ones)|((word^escape*ones)-ones))&highBits != 0 {
			break
		}
	}
	for n < len(text) && text[n] < utf8.RuneSelf && text[n] != '\r' && text[n] != escape {
		n++
	}
	return n
}

// sequenceSize measures the escape sequence that text starts with, and is 0 if more text is needed.
// A sequence never takes a line end with it.
func sequenceSize(text []byte) int {
	if len(text) < 2 {
		return 0
	}
	kind, start := text[1], 1
	if kind == '[' || kind == ']' {
		start = 2
	}
	for i := start; i < len(text); i++ {
		switch b := text[i]; {
		case b == '\n' || i == maxSequence:
			return start
		case kind == ']': // a title or a link
			if b == '\a' || b == '\\' && text[i-1] == escape {
				return i + 1
			}
		case b < ' ' || b > '~':
			return i
		case b >= '@' || kind != '[' && b >= '0':
			return i + 1
		}
	}
	return 0
}
