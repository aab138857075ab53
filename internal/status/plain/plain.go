// Package plain takes out of text what terminals, editors and web pages add to it.
package plain

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// chunkSize is the most text that is cleaned at once.
const chunkSize = 64 << 10

// ErrEmpty is the error for input that holds nothing but white space.
var ErrEmpty = errors.New("the input is empty: check that the command that wrote it succeeded")

// NewReader returns UTF-8 text with LF line ends, ordinary spaces and no escape sequences.
// Every line keeps its number.
func NewReader(text io.Reader) (io.Reader, error) {
	r := &reader{source: bufio.NewReaderSize(text, chunkSize)}
	r.fill()
	if r.err != nil && !errors.Is(r.err, io.EOF) {
		return nil, r.err
	}
	if r.err != nil && len(bytes.TrimSpace(r.ready)) == 0 {
		return nil, ErrEmpty
	}
	return r, nil
}

type reader struct {
	source *bufio.Reader
	// ready is clean text that has not been read yet, and err what the source ended with.
	ready []byte
	err   error
	// crEndsLines is set by the first chunk, for a file that has no other line ends.
	started, crEndsLines bool
}

func (r *reader) Read(p []byte) (int, error) {
	for len(r.ready) == 0 {
		if r.err != nil {
			return 0, r.err
		}
		r.fill()
	}
	n := copy(p, r.ready)
	r.ready = r.ready[n:]
	return n, nil
}

// fill cleans the next chunk. ready may point into the source's buffer, so it must be empty first.
func (r *reader) fill() {
	var chunk []byte
	chunk, r.err = r.source.Peek(chunkSize)
	if !r.started {
		r.started = true
		r.crEndsLines = !contains(chunk, '\n') && contains(bytes.TrimRight(chunk, "\r"), '\r')
	}
	if r.err == nil {
		chunk = chunk[:chunkEnd(chunk)]
	}
	_, _ = r.source.Discard(len(chunk)) // it is in the buffer, so this cannot fail
	if r.crEndsLines {
		chunk = bytes.ReplaceAll(chunk, []byte("\r\n"), []byte("\n"))
		chunk = bytes.ReplaceAll(chunk, []byte("\r"), []byte("\n"))
	}
	r.ready = clean(chunk)
}

// chunkEnd cuts after the last whole line. In a longer line, it keeps a CRLF, an escape sequence or a character whole.
func chunkEnd(chunk []byte) int {
	if i := bytes.LastIndexByte(chunk, '\n'); i >= 0 {
		return i + 1
	}
	if i := bytes.LastIndexAny(chunk, "\r\x1b"); i > 0 {
		return i
	}
	end := len(chunk) - 1
	for end > len(chunk)-utf8.UTFMax && !utf8.RuneStart(chunk[end]) {
		end--
	}
	return end
}

func clean(chunk []byte) []byte {
	if mayHaveOddSpace(chunk) || !utf8.Valid(chunk) { // after a UTF-8 byte order mark, stray bytes come as they are
		chunk = bytes.Map(plainSpace, chunk)
	}
	if !contains(chunk, ansi.ESC) && !contains(chunk, '\r') {
		return chunk
	}
	cleaned := make([]byte, 0, len(chunk))
	for line := range bytes.Lines(chunk) {
		text, ended := bytes.CutSuffix(line, []byte("\n"))
		cleaned = append(cleaned, cleanLine(text)...)
		if ended {
			cleaned = append(cleaned, '\n')
		}
	}
	return cleaned
}

// cleanLine works on one line, so that an escape sequence that never ends costs no other.
func cleanLine(line []byte) []byte {
	if contains(line, ansi.ESC) {
		line = []byte(ansi.Strip(string(line)))
	}
	line = bytes.Trim(line, "\r")
	if contains(line, '\r') { // a progress line redrew itself
		line = bytes.Join(bytes.FieldsFunc(line, func(r rune) bool { return r == '\r' }), []byte(" "))
	}
	return line
}

// mayHaveOddSpace looks for the first bytes of the characters that plainSpace changes, which is far quicker.
func mayHaveOddSpace(text []byte) bool {
	return slices.ContainsFunc([]byte{0xc2, 0xe1, 0xe2, 0xe3, 0xef}, func(b byte) bool { return contains(text, b) })
}

// plainSpace turns every kind of space into the ordinary one, and drops those that have no width.
func plainSpace(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
		return r
	case r == '\ufeff', r == '\u200b':
		return -1
	case unicode.Is(unicode.Zs, r):
		return ' '
	}
	return r
}

func contains(text []byte, b byte) bool { return bytes.IndexByte(text, b) >= 0 }
