// Package textfile is the one way to read a user's file as text.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	bufferSize = 64 << 10
	// headSize is how far a NUL shows that input is not text. Later ones pass: a crash leaves them in good logs.
	headSize = 1 << 10
)

var (
	// ErrNotText is the error for binary input, and for UTF-32 or UTF-16 with no byte order mark.
	ErrNotText = errors.New("it is binary, or in an encoding that jtop does not read: " +
		"unpack it if it is an archive, or else save it as UTF-8")
	// ErrTooLarge is in the error of ReadFile for a file past the limit.
	ErrTooLarge = errors.New("larger than the limit")
)

// NewReader streams r as UTF-8. The input is UTF-8, or UTF-16 with a byte order mark, and may be gzipped once.
// A stray byte of another encoding costs only that character. Line ends are left as they are.
func NewReader(r io.Reader) (io.Reader, error) {
	r, err := gunzip(r)
	if err != nil {
		return nil, err
	}
	text, head, err := peek(transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder())), headSize)
	if err != nil {
		return nil, err
	}
	if bytes.IndexByte(head, 0) >= 0 {
		return nil, ErrNotText
	}
	return text, nil
}

// ReadFile returns the text of a file, as NewReader reads it, if that is at most limit bytes.
// Every error names the path. That of a missing file is fs.ErrNotExist.
func ReadFile(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	r, err := NewReader(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	text, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(text) > limit {
		return nil, fmt.Errorf("%s: %w of %g MiB", path, ErrTooLarge, float64(limit)/(1<<20))
	}
	return text, nil
}

// peek returns up to size bytes from the start of r, and a reader of all of r.
func peek(r io.Reader, size int) (whole io.Reader, head []byte, err error) {
	buffered := bufio.NewReaderSize(r, bufferSize)
	head, err = buffered.Peek(size)
	if errors.Is(err, io.EOF) { // reading on would make a terminal wait for a second Ctrl-D
		return bytes.NewReader(head), head, nil
	}
	return buffered, head, err
}
