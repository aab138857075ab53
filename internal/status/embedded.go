package status

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"jtop/internal/status/document"
	"jtop/internal/status/plain"
)

// maxSections is more top keys than a status has.
const maxSections = 32

// embedded is a JSON or YAML document that is being collected from the lines of a text.
type embedded struct {
	isJSON    bool
	firstLine int
	// lead is the size of what comes before it on its first line, and marks those in that line's margin.
	lead, marks int
	// prefix is a logger's, or a fence, before the first line. Once prefixKnown, it is what every later line has.
	prefix      []byte
	prefixKnown bool
	// doubtful is set until the second line has shown that the first, which has a prefix, starts a status.
	doubtful bool
	text     []byte
	// held is the lines as they came, in case it is no status. Past maxHeld it is committed to being one.
	held      []byte
	committed bool
	cutLine   int

	bounds   document.Bounds
	complete bool
	// indent is that of the YAML's top keys, and keys those seen so far. innerIndent is the second line's.
	indent, innerIndent int
	keys                map[string]bool
}

// feedDocument gives the open document a piece of text, and returns false if the document ended before it.
func (x *Extractor) feedDocument(piece []byte, continued bool) bool {
	doc, text := x.doc, piece
	switch {
	case continued:
	case x.line == doc.firstLine:
		text = piece[doc.lead:]
	default:
		margin, _ := plain.Margin(piece, doc.marks)
		var lacksPrefix bool
		text, lacksPrefix = doc.withoutPrefix(piece[margin:])
		if lacksPrefix && !doc.isJSON || doc.doubtful && !doc.confirmedBy(text) {
			x.endDocument(nil)
			return false
		}
		if !doc.bounds.InString() && plain.IsCut(text) {
			text, doc.cutLine = []byte("\n"), x.line
		}
	}
	if doc.isJSON {
		return x.feedJSON(piece, text, continued)
	}
	if !continued && !doc.doubtful && !doc.continuesYAML(text) {
		x.endDocument(nil)
		return false
	}
	if inside := plain.TrimCloser(text); len(inside) < len(text) && !x.midLine && doc.keys["controller"] {
		text = append(slices.Clip(inside), '\n')
	}
	x.collect(piece, text)
	return true
}

func (x *Extractor) feedJSON(piece, text []byte, continued bool) bool {
	doc := x.doc
	text, endsLine := bytes.CutSuffix(text, []byte("\n"))
	if !continued && (doc.marks > 0 || doc.prefixKnown && len(doc.prefix) > 0) {
		text = bytes.TrimPrefix(text, []byte(" ")) // the margin's, which a wrapped string must not gain
	}
	size, done, err := doc.bounds.Scan(text)
	if err == nil && !done && endsLine {
		err = doc.bounds.EndLine()
	}
	if err != nil {
		if x.line == doc.firstLine && !continued {
			doc.text = text // only to be judged; the caller passes the line on
		}
		x.endDocument(err)
		return false
	}
	if !done {
		x.collect(piece, text)
		return true
	}
	after := len(text) - size
	if endsLine {
		after++
	}
	x.collect(piece[:len(piece)-after], text[:size])
	if x.doc != nil {
		doc.complete = true
		x.endDocument(nil)
	}
	x.out.Write(piece[len(piece)-after:])
	return true
}

func (doc *embedded) continuesYAML(text []byte) bool {
	content := bytes.TrimSpace(text)
	if len(content) == 0 || content[0] == '#' && !doc.keys["controller"] {
		return true
	}
	indent := indentWidth(text)
	if doc.indent == unknownIndent && indent < doc.innerIndent {
		doc.indent, doc.text = indent, slices.Concat(text[:plain.Indent(text)], doc.text)
	}
	if indent != doc.indent {
		return indent > doc.indent && !bytes.HasPrefix(content, []byte("```")) && len(plain.TrimCloser(content)) > 0
	}
	key, value, _ := bytes.Cut(content, []byte(":"))
	isBlock := len(key) < len(content) && (len(value) == 0 || string(value) == " {}")
	isSection := document.IsTopKey(key) || isBlock && isLowercaseKey(key) // a later Juju may add some
	if !isSection || doc.keys[string(key)] || len(doc.keys) > maxSections {
		return false
	}
	doc.keys[string(key)] = true
	return true
}

func isLowercaseKey(key []byte) bool { return len(bytes.Trim(key, "abcdefghijklmnopqrstuvwxyz-")) == 0 }

func (x *Extractor) collect(piece, text []byte) {
	doc := x.doc
	doc.text = append(doc.text, text...)
	if doc.committed {
		x.emit(piece, true)
	} else {
		doc.held = append(doc.held, piece...)
	}
	switch {
	case len(doc.text) > MaxSize:
		x.refused = errTooLarge
	case len(doc.held) <= maxHeld:
	case document.MentionsStatus(doc.text):
		x.emit(doc.held, true)
		doc.held, doc.committed = nil, true
	default:
		x.doc = nil
		x.release(doc)
	}
}

// endDocument reads the open document, unless err says why it cannot be.
func (x *Extractor) endDocument(err error) {
	doc := x.doc
	x.doc = nil
	var parsed *document.Document
	mentionsStatus := doc.committed || document.MentionsStatus(doc.text)
	switch {
	case err != nil:
	case doc.isJSON && !doc.complete:
		err = document.ErrTruncated
	case doc.isJSON:
		parsed, err = document.FromJSON(doc.text)
	case mentionsStatus:
		parsed, err = document.FromYAML(doc.text, doc.firstLine)
	}
	if parsed != nil {
		x.emit(doc.held, true)
		x.addDocument(doc, parsed)
		return
	}
	if mentionsStatus && (doc.committed || !errors.Is(err, document.ErrForeign)) || errors.Is(err, document.ErrTooDeep) {
		x.found.endTable(false)
		x.found.fail(fmt.Errorf("the %s at line %d cannot be read: %w", doc.format(), doc.firstLine, err))
	}
	if doc.committed { // its text is gone, so going on would hide it
		x.refused = x.found.broken
	}
	x.release(doc)
}

func (doc *embedded) format() string {
	if doc.isJSON {
		return "JSON"
	}
	return "YAML"
}

func (x *Extractor) addDocument(doc *embedded, parsed *document.Document) {
	truncated := parsed.Truncated && doc.cutLine == 0
	doc.text = nil // so that a large status is not held while its entities are made
	s := fromDocument(parsed, x.fileTime)
	if doc.cutLine > 0 {
		s.lacks("line %d: part of the %s was left out", doc.cutLine, doc.format())
	} else if parsed.EndsEarly && !truncated {
		s.lacks("the YAML at line %d has no controller.timestamp, which juju status writes last, so it may be cut off", doc.firstLine)
	}
	x.found.endTable(false)
	x.found.add(s, doc.firstLine)
	if truncated {
		x.found.fail(fmt.Errorf("the YAML at line %d is truncated: it stops in the middle of an entry", doc.firstLine))
	}
}

// release passes on the lines of what was no status after all. They may still hold rows.
func (x *Extractor) release(doc *embedded) {
	number := doc.firstLine
	for line := range bytes.Lines(doc.held) {
		if line[len(line)-1] == '\n' && len(line) <= maxLine {
			margin, marks := plain.Margin(line, plain.AnyMarks)
			x.takeText(number, line, margin, marks)
		} else {
			x.flushBlock()
			x.out.Write(line)
		}
		number++
	}
}
