package status

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"time"
	"unicode/utf8"

	"jtop/internal/status/document"
	"jtop/internal/status/paste"
	"jtop/internal/status/plain"
	"jtop/internal/textfile"
	"jtop/model"
)

// MaxSize is the most status that is read, in bytes after decompression.
const MaxSize = 256 << 20

var errTooLarge = fmt.Errorf("the status is larger than the limit of %d MiB or %d million rows: "+
	"save a part of it, as with juju status APP", MaxSize>>20, maxRows/1_000_000)

// Decode returns the text in r as UTF-8 lines, which keep their numbers. It reads what textfile does, undoes CRLF,
// non-breaking spaces and terminal colours as it streams, and refuses empty input.
func Decode(r io.Reader) (io.Reader, error) {
	text, err := textfile.NewReader(r)
	if err != nil {
		return nil, err
	}
	return plain.NewReader(text)
}

// Read reads a saved status: juju status as JSON, YAML or tables, or a FullStatus reply.
// fileTime is when the file was last written, and zero for a pipe.
func Read(r io.Reader, fileTime time.Time) (Status, error) {
	text, err := readAll(r)
	if err != nil {
		return Status{}, err
	}
	if doc := wholeJSON(text); doc != nil {
		return fromDocument(doc, fileTime), nil
	}
	x := Extract(bytes.NewReader(text), fileTime)
	if _, err := io.Copy(io.Discard, x); err != nil {
		return Status{}, err
	}
	s, found, err := x.Status()
	switch {
	case err != nil:
		return Status{}, err
	case x.found.broken != nil:
		return Status{}, fmt.Errorf("%w; save it again, or give this text to jtop explain", x.found.broken)
	case !found:
		return Status{}, whyNoStatus(text)
	}
	return s, nil
}

// readAll is Decode with the size limit, which counts escape sequences too.
func readAll(r io.Reader) ([]byte, error) {
	decoded, err := textfile.NewReader(r)
	if err != nil {
		return nil, err
	}
	limited := &io.LimitedReader{R: decoded, N: MaxSize + 1}
	clean, err := plain.NewReader(limited)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(clean)
	if limited.N == 0 {
		return nil, errTooLarge
	}
	return text, err
}

// wholeJSON reads the usual large input, a file that is one JSON status, without copying it line by line.
func wholeJSON(text []byte) *document.Document {
	text = bytes.TrimSpace(text)
	if !paste.IsOneObject(text) {
		return nil
	}
	doc, _ := document.FromJSON(text) // Extract names the fault
	return doc
}

// failedRun returns an error if the start of a text has the {} that juju status prints when it fails.
func failedRun(head []byte) error {
	var failure []byte
	printedBraces := false
	for line := range bytes.Lines(head) {
		line = bytes.Trim(paste.TrimMargin(line), "` \t\n")
		printedBraces = printedBraces || string(line) == "{}"
		if failure == nil && bytes.HasPrefix(line, []byte("ERROR ")) {
			failure = line
		}
	}
	switch {
	case printedBraces && failure != nil:
		return fmt.Errorf("the input is the {} of a juju status that failed with %.200q; run it again",
			model.Clean(string(failure)))
	case printedBraces:
		return errors.New("the input is the {} that juju status prints when it fails; run it again and read its error")
	}
	return nil
}

func whyNoStatus(text []byte) error {
	const next = "save the output of juju status --format=json, or give this text to jtop explain"
	if err := failedRun(text[:min(len(text), maxHead)]); err != nil {
		return err
	}
	switch trimmed := bytes.TrimSpace(text); {
	case len(trimmed) == 0:
		return plain.ErrEmpty
	case trimmed[0] == '{' && trimmed[len(trimmed)-1] != '}':
		return errors.New("the input is truncated JSON; " + next)
	case trimmed[0] == '{':
		return errors.New("the input is JSON, but no Juju status; " + next)
	case bytes.ContainsRune(trimmed, utf8.RuneError):
		return errors.New("the input holds no Juju status that can be read, and has bytes of another encoding; " +
			"save it as UTF-8, or give this text to jtop explain")
	}
	return errors.New("the input holds no Juju status as JSON, YAML or a table; " + next)
}
