// Package paste finds a status in text that people pasted, and repairs what quoting, logging and wrapping did to it.
//
// It works by heuristics, which are kept out of the readers of tables and documents. It covers the forms that the
// manual lists, and is not meant to grow.
package paste

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"jtop/internal/status/document"
	"jtop/internal/status/table"
)

const (
	// MaxLine is how much of a line is looked at in one piece, and so the longest row.
	MaxLine = 64 << 10
	// MaxHeld is how much text is held back until it is known whether it is status.
	MaxHeld = 1 << 20
)

// Sink takes the status that a Filter finds, in the order of the text.
type Sink interface {
	Row(*table.Row)
	Document(Document)
	// Broken takes the reason why JSON or YAML that is a status could not be read.
	Broken(error)
	// CheckSize returns an error if the rows so far, or a document of this size, are past a limit.
	CheckSize(documentSize int) error
	// End is called last. cut says that a mark such as "[...]" came straight after the last row.
	End(cut bool)
}

// Document is a status in JSON or YAML, with its place in the text.
type Document struct {
	*document.Document
	Format    string
	FirstLine int
	// CutLine is that of a mark such as "[...]" inside it, or 0.
	CutLine int
}

// Filter passes text through with the lines that are status left empty, so that line numbers hold.
// Its memory grows with the status, never with the rest of the text.
type Filter struct {
	source *bufio.Reader
	sink   Sink
	out    bytes.Buffer
	// err is what ended the text: EOF, the source's error, or a status that was refused.
	err error

	lineNumber int
	// midLine says that the next piece goes on with a long line, and dropping that the line was a row.
	midLine, dropping bool

	block block
	doc   *embedded
}

// piece is a line, or a part of one that is longer than MaxLine.
type piece struct {
	text               []byte
	line               int
	continued, partial bool // it lacks the start of its line; it lacks the end
}

// NewFilter reads plain text.
func NewFilter(text io.Reader, sink Sink) *Filter {
	return &Filter{source: bufio.NewReaderSize(text, MaxLine), sink: sink}
}

// Err returns the error that ended the text, unless that is EOF.
func (f *Filter) Err() error {
	if errors.Is(f.err, io.EOF) {
		return nil
	}
	return f.err
}

// Lines counts the lines so far.
func (f *Filter) Lines() int { return f.lineNumber }

func (f *Filter) Read(p []byte) (int, error) {
	for f.err == nil && f.out.Len() < min(len(p), MaxLine) {
		text, err := f.source.ReadSlice('\n')
		partial := errors.Is(err, bufio.ErrBufferFull)
		if len(text) > 0 {
			f.take(text, partial)
		}
		if err != nil && !partial {
			f.finish()
			f.stop(err)
		}
	}
	if f.out.Len() == 0 {
		return 0, f.err
	}
	return f.out.Read(p)
}

// stop keeps the first error that is not nil.
func (f *Filter) stop(err error) {
	if f.err == nil {
		f.err = err
	}
}

func (f *Filter) finish() {
	if f.doc != nil {
		f.endDocument(nil)
	}
	f.flushBlock()
	f.sink.End(f.block.reader.SawCut())
}

func (f *Filter) take(text []byte, partial bool) {
	if !f.midLine {
		f.lineNumber++
		f.dropping = false
	}
	p := piece{text: text, line: f.lineNumber, continued: f.midLine, partial: partial}
	f.midLine = partial
	if f.doc != nil && f.feedDocument(p) {
		return
	}
	if p.continued {
		f.emit(text, f.dropping)
		return
	}
	m := findMargin(text, anyMarks)
	if doc := openDocument(p, m); doc != nil {
		f.flushBlock()
		f.doc = doc
		if f.feedDocument(p) {
			return
		}
	}
	f.takeLine(p.line, text, m)
	if partial {
		f.dropping = f.flushBlock()
	}
}

// takeLine handles a line that is not part of a JSON or YAML status.
func (f *Filter) takeLine(number int, raw []byte, m margin) {
	text := bytes.TrimSuffix(raw[m.size:], []byte("\n"))
	if f.block.empty() && !mayOpenBlock(text) {
		f.out.Write(raw)
		return
	}
	// A large block is best ended before a row, so that no wrapped row is split.
	if held := len(f.block.raw); held > MaxHeld || held > MaxHeld/4 && mayOpenBlock(text) {
		f.flushBlock()
	}
	if !f.block.add(number, raw, m) {
		f.flushBlock()
	}
}

// flushBlock reads the rows that are held, and reports whether the last line was one.
func (f *Filter) flushBlock() (lastTaken bool) {
	if f.block.empty() {
		return false
	}
	f.block.flush(f.sink.Row, func(raw []byte, taken bool) {
		f.emit(raw, taken)
		lastTaken = taken
	})
	f.stop(f.sink.CheckSize(0))
	return lastTaken
}

// emit passes text on, or only its line ends if it was status.
func (f *Filter) emit(text []byte, wasStatus bool) {
	if !wasStatus {
		f.out.Write(text)
		return
	}
	for range bytes.Count(text, []byte("\n")) {
		f.out.WriteByte('\n')
	}
}

// feedDocument gives the open document a piece, and returns false if the document ended before it.
func (f *Filter) feedDocument(p piece) bool {
	doc := f.doc
	used, err := doc.add(p)
	if used == 0 {
		f.endDocument(err)
		return false
	}
	f.hold(p.text[:used])
	if f.doc != nil && doc.complete {
		f.endDocument(nil)
	}
	f.out.Write(p.text[used:])
	return true
}

// hold keeps back raw text of the open document. Past MaxHeld, it decides whether that is a status.
func (f *Filter) hold(raw []byte) {
	doc := f.doc
	f.stop(f.sink.CheckSize(len(doc.text)))
	if doc.committed {
		f.emit(raw, true)
		return
	}
	doc.held = append(doc.held, raw...)
	switch {
	case len(doc.held) <= MaxHeld:
	case document.MentionsStatus(doc.text):
		f.emit(doc.held, true)
		doc.held, doc.committed = nil, true
	default:
		f.doc = nil
		f.release(doc)
	}
}

// endDocument reads the open document, unless err says why it cannot be.
func (f *Filter) endDocument(err error) {
	doc := f.doc
	f.doc = nil
	var parsed *document.Document
	if err == nil {
		parsed, err = doc.parse()
	}
	if parsed != nil {
		doc.text = nil // so that a large status is not held while its entities are made
		f.emit(doc.held, true)
		f.sink.Document(Document{Document: parsed, Format: doc.format(), FirstLine: doc.firstLine, CutLine: doc.cutLine})
		return
	}
	if doc.isBrokenStatus(err) {
		err = fmt.Errorf("the %s at line %d cannot be read: %w", doc.format(), doc.firstLine, err)
		f.sink.Broken(err)
		if doc.committed { // its text is gone, so going on would hide it
			f.stop(err)
		}
	}
	f.release(doc)
}

// release passes on the lines of what was no status after all. They may still hold rows.
func (f *Filter) release(doc *embedded) {
	number := doc.firstLine
	for raw := range bytes.Lines(doc.held) {
		if raw[len(raw)-1] == '\n' && len(raw) <= MaxLine {
			f.takeLine(number, raw, findMargin(raw, anyMarks))
		} else {
			f.flushBlock()
			f.out.Write(raw)
		}
		number++
	}
}
