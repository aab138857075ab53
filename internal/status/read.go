package status

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"time"

	"jtop/internal/status/document"
	"jtop/internal/status/plain"
	"jtop/model"
)

// MaxSize is the most status that is read, in bytes after decompression.
const MaxSize = 256 << 20

var errTooLarge = fmt.Errorf("the status is larger than the limit of %d MiB or %d million rows: "+
	"save a part of it, as with juju status APP", MaxSize>>20, maxRows/1_000_000)

// Decode returns the text in r as UTF-8 lines, which keep their numbers. It undoes gzip, UTF-16, byte order marks,
// CRLF, non-breaking spaces and terminal colours as it streams, and refuses empty and binary input.
func Decode(r io.Reader) (io.Reader, error) {
	unpacked, err := plain.Decompress(r)
	if err != nil {
		return nil, err
	}
	return plain.Decode(unpacked)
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

func readAll(r io.Reader) ([]byte, error) {
	unpacked, err := plain.Decompress(r)
	if err != nil {
		return nil, err
	}
	limited := &io.LimitedReader{R: unpacked, N: MaxSize + 1}
	decoded, err := plain.Decode(limited)
	// Unlike io.ReadAll, this refuses before it has made a second copy.
	var chunks [][]byte
	for size := 32 << 10; err == nil; size = min(2*size, 4<<20) {
		chunk := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		_, err = io.CopyN(chunk, decoded, int64(size))
		chunks = append(chunks, chunk.Bytes())
	}
	switch {
	case limited.N == 0:
		return nil, errTooLarge
	case !errors.Is(err, io.EOF):
		return nil, err
	}
	return bytes.Join(chunks, nil), nil
}

// wholeJSON reads the usual large input, a file that is one JSON status, without copying it line by line.
func wholeJSON(text []byte) *document.Document {
	text = bytes.TrimSpace(text)
	if !bytes.HasPrefix(text, []byte("{")) {
		return nil
	}
	var bounds document.Bounds
	if size, done, _ := bounds.Scan(text); !done || size < len(text) {
		return nil
	}
	doc, _ := document.FromJSON(text) // the slower way names the fault
	return doc
}

// failedRun knows the {} that juju status prints when it fails, in the start of a text.
func failedRun(head []byte) error {
	var failure []byte
	printedBraces := false
	for line := range bytes.Lines(head) {
		margin, _ := plain.Margin(line, plain.AnyMarks)
		line = bytes.Trim(line[margin:], "` \t\n")
		printedBraces = printedBraces || string(line) == "{}"
		if failure == nil && bytes.HasPrefix(line, []byte("ERROR ")) {
			failure = line
		}
	}
	switch {
	case printedBraces && failure != nil:
		return fmt.Errorf("the input is the {} of a juju status that failed with %.200q; run it again", model.Clean(string(failure)))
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
	}
	return errors.New("the input holds no Juju status as JSON, YAML or a table; " + next)
}
