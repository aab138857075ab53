package status

import (
	"io"
	"time"

	"jtop/internal/status/paste"
)

// maxHead and maxFailedLines bound the output of a juju status that failed, with its prompt and error.
const maxHead, maxFailedLines = 4 << 10, 8

// Extractor passes text through with the lines that are status left empty, so that line numbers hold.
// Its memory grows with the status, never with the rest of the text.
type Extractor struct {
	filter *paste.Filter
	found  findings
	// head is the start of what was passed through.
	head []byte
}

// Extract reads text that has been through Decode. fileTime is as for Read.
func Extract(decoded io.Reader, fileTime time.Time) *Extractor {
	x := &Extractor{found: findings{fileTime: fileTime}}
	x.filter = paste.NewFilter(decoded, &x.found)
	return x
}

func (x *Extractor) Read(p []byte) (int, error) {
	n, err := x.filter.Read(p)
	x.head = append(x.head, p[:min(n, maxHead-len(x.head))]...)
	return n, err
}

// Line is where the status that Status returns begins.
func (x *Extractor) Line() int { return x.found.line }

// Status returns the last status in the text, and whether there was one. Call it after EOF.
// Even without one, Notes can say why something that looked like status was passed on as text.
// The error is the source's, or that of a status past the limits.
func (x *Extractor) Status() (Status, bool, error) {
	if err := x.filter.Err(); err != nil {
		return Status{}, false, err
	}
	s, found := x.found.result(), x.found.line > 0
	if !found && x.filter.Lines() <= maxFailedLines {
		if err := failedRun(x.head); err != nil {
			s.note("%v", err)
		}
	}
	return s, found, nil
}
