// Package plain recovers plain text from files as people save and paste them.
package plain

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const (
	sniffSize     = 8 << 10
	maxGzipLayers = 3
)

// ErrEmpty is the error for input that holds nothing but white space.
var ErrEmpty = errors.New("the input is empty: check that the command that wrote it succeeded")

// Decompress takes the gzip layers off r, if it has any.
func Decompress(r io.Reader) (io.Reader, error) {
	for layers := 0; ; layers++ {
		buffered, head, err := peek(r)
		switch {
		case err != nil:
			return nil, err
		case !bytes.HasPrefix(head, []byte("\x1f\x8b")):
			return buffered, nil
		case layers == maxGzipLayers:
			return nil, fmt.Errorf("the input is compressed more than %d times over: unpack it first", maxGzipLayers)
		}
		unzipped, err := gzip.NewReader(buffered)
		if err != nil {
			return nil, gzipError(err)
		}
		r = gzipReader{unzipped}
	}
}

type gzipReader struct{ unzipped *gzip.Reader }

func (g gzipReader) Read(p []byte) (int, error) {
	n, err := g.unzipped.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = gzipError(err)
	}
	return n, err
}

func gzipError(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the gzip data is truncated: copy the file again")
	}
	return fmt.Errorf("the gzip data is damaged: %w", err)
}

// Decode returns the text in r as UTF-8 with LF line ends, ordinary spaces and no escape sequences.
// Every line keeps its number.
func Decode(r io.Reader) (io.Reader, error) {
	buffered, head, err := peek(r)
	if err != nil {
		return nil, err
	}
	if name := binaryFormat(head); name != "" {
		return nil, fmt.Errorf("the input is binary (%s), not text: take the status or log out of it first", name)
	}
	if wide := wideEncoding(head); wide != nil {
		if buffered, head, err = peek(wide.NewDecoder().Reader(buffered)); err != nil {
			return nil, err
		}
	}
	if looksBinary(head) {
		return nil, errors.New("the input is binary, not text: give a log or the output of juju status")
	}
	crEndsLines := !bytes.Contains(head, []byte("\n")) && bytes.Contains(bytes.TrimRight(head, "\r"), []byte("\r"))
	buffered, head, err = peek(newScrubber(buffered, crEndsLines))
	if err != nil {
		return nil, err
	}
	if len(head) < sniffSize && len(bytes.TrimSpace(head)) == 0 {
		return nil, ErrEmpty
	}
	return buffered, nil
}

func peek(r io.Reader) (*bufio.Reader, []byte, error) {
	buffered := bufio.NewReaderSize(r, sniffSize)
	head, err := buffered.Peek(sniffSize)
	if errors.Is(err, io.EOF) { // a terminal would wait for a second end of input
		return bufio.NewReaderSize(bytes.NewReader(head), sniffSize), head, nil
	}
	return buffered, head, err
}

func binaryFormat(head []byte) string {
	for _, format := range [...]struct {
		offset      int
		magic, name string
	}{
		{0, "\xfd7zXZ\x00", "an xz file"}, {0, "\x28\xb5\x2f\xfd", "a zstd file"}, {4, "1AY&SY", "a bzip2 file"},
		{0, "PK\x03\x04", "a zip archive"}, {257, "ustar\x00", "a tar archive"}, {257, "ustar  \x00", "a tar archive"},
		{0, "%PDF-", "a PDF file"}, {0, "\x89PNG", "a PNG image"}, {0, "\xff\xd8\xff", "a JPEG image"},
		{0, "\x7fELF", "a program"}, {0, "LPKSHHRH", "a systemd journal"},
	} {
		if len(head) > format.offset && bytes.HasPrefix(head[format.offset:], []byte(format.magic)) {
			return format.name
		}
	}
	return ""
}

// wideEncoding recognises UTF-16 and UTF-32. Without a byte order mark, ASCII leaves every other byte zero.
func wideEncoding(head []byte) encoding.Encoding {
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	mostly := func(parity int) bool { return zeros[parity] > len(head)/4 && zeros[1-parity] <= len(head)/50 }
	starts := func(mark string) bool { return bytes.HasPrefix(head, []byte(mark)) }
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xff\xfe"), starts("\xfe\xff"), mostly(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case mostly(0):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}

// looksBinary counts the control characters that no terminal output has. Random bytes have one in ten.
// A run of zeros counts once, because a crash leaves such runs in good logs.
func looksBinary(head []byte) bool {
	odd, counted := 0, 0
	for i, b := range head {
		if b == 0 && i > 0 && head[i-1] == 0 {
			continue
		}
		counted++
		if b < '\a' || b > '\x0f' && b < ' ' && b != escape {
			odd++
		}
	}
	return odd*40 > counted
}
