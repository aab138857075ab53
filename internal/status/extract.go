package status

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"time"

	"jtop/internal/status/plain"
	"jtop/internal/status/table"
)

const (
	// maxLine is how much of a line is looked at in one piece, and so the longest row.
	maxLine = 64 << 10
	// maxHeld is how much text is held back until it is known whether it is status.
	maxHeld = 1 << 20
	// maxHead and maxFailedLines bound the output of a juju status that failed, with its prompt and error.
	maxHead, maxFailedLines = 4 << 10, 8
)

// Extractor passes text through with the lines that are status left empty, so that line numbers hold.
// Its memory grows with the status, never with the rest of the text.
type Extractor struct {
	source   *bufio.Reader
	fileTime time.Time
	out      bytes.Buffer
	// done is the source's error or EOF, and refused says that a status was past a limit.
	done, refused error

	line int
	head []byte // the first lines
	// midLine says that the next piece goes on with a long line, and dropping that the line was a row.
	midLine, dropping bool

	table table.Reader
	block []byte // the lines that table holds, as they came
	doc   *embedded
	found findings
}

// Extract reads text that has been through Decode. fileTime is as for Read.
func Extract(decoded io.Reader, fileTime time.Time) *Extractor {
	return &Extractor{source: bufio.NewReaderSize(decoded, maxLine), fileTime: fileTime}
}

// Status returns the last status in the text, and whether there was one. Call it after EOF.
// Even without one, Notes can say why something that looked like status was passed on as text.
// The error is the source's, or that of a status past the limits.
func (x *Extractor) Status() (Status, bool, error) {
	if x.done != nil && !errors.Is(x.done, io.EOF) {
		return Status{}, false, x.done
	}
	return x.found.result(), x.found.line > 0, nil
}

func (x *Extractor) Read(p []byte) (int, error) {
	for x.done == nil && x.out.Len() < min(len(p), maxLine) {
		piece, err := x.source.ReadSlice('\n')
		unfinished := errors.Is(err, bufio.ErrBufferFull)
		if len(piece) > 0 {
			x.take(piece, unfinished)
		}
		if err != nil && !unfinished {
			x.finish()
			x.done = err
		}
		if x.refused != nil {
			x.done = x.refused
		}
	}
	if x.out.Len() == 0 {
		return 0, x.done
	}
	return x.out.Read(p)
}

func (x *Extractor) finish() {
	if x.doc != nil {
		x.endDocument(nil)
	}
	x.flushBlock()
	x.found.endTable(x.table.SawCut())
	if x.found.line == 0 && x.line <= maxFailedLines {
		if err := failedRun(x.head); err != nil {
			x.found.notes.add("%v", err)
		}
	}
}

// take handles a line, or a piece of a long one.
func (x *Extractor) take(piece []byte, unfinished bool) {
	continued := x.midLine
	x.midLine = unfinished
	if !continued {
		x.line++
		x.dropping = false
	}
	if x.line <= maxFailedLines {
		x.head = append(x.head, piece[:min(len(piece), maxHead-len(x.head))]...)
	}
	if x.doc != nil && x.feedDocument(piece, continued) {
		return
	}
	if continued {
		x.emit(piece, x.dropping)
		return
	}
	margin, marks := plain.Margin(piece, plain.AnyMarks)
	if doc := openDocument(piece, margin, marks); doc != nil {
		x.flushBlock()
		x.doc, doc.firstLine = doc, x.line
		if x.feedDocument(piece, false) {
			return
		}
	}
	x.takeText(x.line, piece, margin, marks)
	if unfinished {
		x.dropping = x.flushBlock()
	}
}

// takeText handles a line that is not part of a JSON or YAML status.
func (x *Extractor) takeText(number int, line []byte, margin, marks int) {
	text := bytes.TrimSuffix(line[margin:], []byte("\n"))
	if len(x.block) == 0 && !table.Opens(text) {
		x.out.Write(line)
		return
	}
	if len(x.block) > maxHeld || len(x.block) > maxHeld/4 && table.Opens(text) {
		x.flushBlock()
	}
	x.block = append(x.block, line...)
	if !x.table.Add(number, text, marks) {
		x.flushBlock()
	}
}

// flushBlock reads the rows that are held, and reports whether the last line was one.
func (x *Extractor) flushBlock() (lastTaken bool) {
	if len(x.block) == 0 {
		return false
	}
	taken := x.table.Flush(x.found.addRow)
	for line := range bytes.Lines(x.block) {
		lastTaken, taken = taken[0], taken[1:]
		x.emit(line, lastTaken)
	}
	x.block = x.block[:0]
	if x.found.rows != nil && x.found.rows.tooLarge() {
		x.refused = errTooLarge
	}
	return lastTaken
}

// emit passes text on, or only its line ends if it was status.
func (x *Extractor) emit(text []byte, wasStatus bool) {
	if !wasStatus {
		x.out.Write(text)
		return
	}
	for range bytes.Count(text, []byte("\n")) {
		x.out.WriteByte('\n')
	}
}
