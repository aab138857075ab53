package status

import (
	"errors"
	"io"
	"time"
)

// Decode returns the text in r as UTF-8 lines.
func Decode(r io.Reader) (io.Reader, error) { return r, nil }

// Read reads a saved status. fileTime is zero for a pipe.
func Read(r io.Reader, fileTime time.Time) (Status, error) {
	return Status{}, errors.New("reading a saved status is not written yet")
}

// Extractor passes text through, less the status in it.
type Extractor struct{ io.Reader }

// Extract reads text that has been through Decode.
func Extract(decoded io.Reader, fileTime time.Time) *Extractor { return &Extractor{decoded} }

// Status returns the status that the text held, if any. Call it after EOF.
func (x *Extractor) Status() (Status, bool, error) { return Status{}, false, nil }
