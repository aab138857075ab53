package record

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json"
)

// headerSize is how much of a file Recognise needs to see.
const headerSize = 4096

// Recognise reports whether a text begins as a recording does, of whatever format. whole gives all of the text.
func Recognise(text io.Reader) (whole io.Reader, isRecording bool) {
	buffered := bufio.NewReaderSize(text, headerSize)
	start, _ := buffered.Peek(headerSize) // an error comes again with the next read
	_, isRecording = parseHeader(firstLine(start))
	return buffered, isRecording
}

// firstLine returns the line that has to be a header, or nil if the text ends before it.
func firstLine(start []byte) []byte {
	for line := range bytes.Lines(start) {
		if !isCutHeader(line) {
			return line
		}
	}
	return nil
}

// isCutHeader is true of a blank line, and of what a full disk leaves of a header.
func isCutHeader(line []byte) bool {
	start := bytes.TrimSpace(line[:min(len(line), headerSize)])
	return strings.HasPrefix(`{"jtop":"recording","format":1`, string(start))
}

func parseHeader(line []byte) (h header, isHeader bool) {
	if len(line) > headerSize || !bytes.Contains(line, []byte(`"jtop"`)) {
		return header{}, false
	}
	err := json.Unmarshal(line, &h)
	return h, err == nil && h.Jtop == magic
}

func (h header) check() error {
	if h.Format < 1 {
		return errors.New("it is a recording whose header has no format number; use a copy as jtop wrote it")
	}
	if h.Format > Format {
		return fmt.Errorf("it is a recording in format %d, and this jtop reads up to format %d; upgrade jtop",
			h.Format, Format)
	}
	return nil
}
