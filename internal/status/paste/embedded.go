package paste

import (
	"bytes"
	"errors"
	"slices"

	"jtop/internal/status/document"
	"jtop/internal/status/plain"
)

const (
	// maxSections is more top keys than a status has.
	maxSections = 32
	// unknownIndent is the indentation of YAML's top keys while only the first, behind a prefix, has been seen.
	unknownIndent = -1
)

// embedded is a JSON or YAML document that is being collected from the lines of a text.
type embedded struct {
	isJSON    bool
	firstLine int
	// lead is the size of what comes before it on its first line, and marks counts those in that line's margin.
	lead, marks int
	// prefix is a logger's, or a fence, before the first line. Once prefixKnown, it is what every later line has.
	prefix      []byte
	prefixKnown bool
	// doubtful is set until the second line has shown that the first, which has a prefix, starts a status.
	doubtful bool
	text     []byte
	// held is the lines as they came, in case it is no status. Past MaxHeld it is committed to being one.
	held      []byte
	committed bool
	cutLine   int

	// For JSON.
	bounds   bounds
	complete bool
	// For YAML: indent is that of its top keys, and keys those seen so far. innerIndent is the second line's.
	indent, innerIndent int
	keys                map[string]bool
}

// add takes a piece, and returns how much of it belongs to the document. If none does, the document has ended, and
// err may say why it cannot be read.
func (doc *embedded) add(p piece) (used int, err error) {
	text, belongs := doc.content(p)
	switch {
	case !belongs:
		return 0, nil
	case doc.isJSON:
		return doc.addJSON(p, text)
	}
	return doc.addYAML(p, text), nil
}

// content takes the margin and prefix off a piece, and returns false if they show that the document has ended.
func (doc *embedded) content(p piece) (text []byte, belongs bool) {
	if p.continued {
		return p.text, true
	}
	if p.line == doc.firstLine {
		return p.text[doc.lead:], true
	}
	text, hasPrefix := doc.withoutPrefix(p.text[findMargin(p.text, doc.marks).size:])
	if !hasPrefix && !doc.isJSON { // a terminal wraps JSON's one line, and gives the rest no prefix
		return nil, false
	}
	if doc.doubtful && len(bytes.TrimSpace(text)) > 0 {
		if !doc.confirmedBy(text) {
			return nil, false
		}
		doc.doubtful, doc.innerIndent = false, indentWidth(text)
	}
	if !doc.bounds.inString && isCut(text) {
		doc.cutLine = p.line
		return []byte("\n"), true
	}
	return text, true
}

// withoutPrefix takes off what a logger repeats from the first line. The second line shows how much that is.
func (doc *embedded) withoutPrefix(text []byte) (rest []byte, hasPrefix bool) {
	if len(doc.prefix) == 0 || len(bytes.TrimSpace(text)) == 0 {
		return text, true
	}
	size, whole := sharedPrefix(doc.prefix, text)
	if !doc.prefixKnown {
		doc.prefix, doc.prefixKnown = bytes.Clone(text[:size]), true
	} else if !whole {
		return text, false
	}
	return text[size:], true
}

// confirmedBy reports whether text can be the second line of a status whose first might have been prose or a log's.
func (doc *embedded) confirmedBy(text []byte) bool {
	content := bytes.TrimSpace(text)
	if doc.isJSON {
		return content[0] == '"' && document.IsTopKey(document.FirstKey(content))
	}
	key, value, isEntry := bytes.Cut(content, []byte(":"))
	if !isEntry || bytes.ContainsAny(key, " {") {
		return false
	}
	startsAnother := len(value) == 0 && document.IsTopKey(key) && string(key) != "controller"
	return indentWidth(text) >= 2 && !startsAnother
}

func (doc *embedded) addJSON(p piece, text []byte) (used int, err error) {
	text, endsLine := bytes.CutSuffix(text, []byte("\n"))
	hasMargin := doc.marks > 0 || doc.prefixKnown && len(doc.prefix) > 0
	if hasMargin && !p.continued {
		text = bytes.TrimPrefix(text, []byte(" ")) // the margin's, which a wrapped string must not gain
	}
	size, done, err := doc.bounds.scan(text)
	if err == nil && !done && endsLine {
		err = doc.bounds.endLine()
	}
	if err != nil {
		if p.line == doc.firstLine && !p.continued {
			doc.text = text // so that isBrokenStatus has something to judge
		}
		return 0, err
	}
	doc.text = append(doc.text, text[:size]...)
	if !done {
		return len(p.text), nil
	}
	doc.complete = true
	after := len(text) - size
	if endsLine {
		after++
	}
	return len(p.text) - after, nil
}

func (doc *embedded) addYAML(p piece, text []byte) (used int) {
	if !p.continued && !doc.doubtful && !doc.acceptYAMLLine(text) {
		return 0
	}
	inside := trimCloser(text)
	inLastSection := doc.keys["controller"]
	if len(inside) < len(text) && !p.partial && inLastSection {
		text = append(slices.Clip(inside), '\n')
	}
	doc.text = append(doc.text, text...)
	return len(p.text)
}

// acceptYAMLLine reports whether a line goes on with the document, and notes the section that it opens.
func (doc *embedded) acceptYAMLLine(text []byte) bool {
	content := bytes.TrimSpace(text)
	if len(content) == 0 {
		return true
	}
	if content[0] == '#' && !doc.keys["controller"] { // after the last section, it is a heading or a prompt
		return true
	}
	indent := indentWidth(text)
	if doc.indent == unknownIndent && indent < doc.innerIndent {
		doc.indent = indent
		doc.text = slices.Concat(text[:plain.Indent(text)], doc.text)
	}
	if indent != doc.indent {
		isCloser := bytes.HasPrefix(content, []byte("```")) || len(trimCloser(content)) == 0
		return indent > doc.indent && !isCloser
	}
	key, ok := sectionKey(content)
	if !ok || doc.keys[key] || len(doc.keys) > maxSections {
		return false
	}
	doc.keys[key] = true
	return true
}

// sectionKey returns the key of a line that opens a section of a status, or one that a later Juju might add.
func sectionKey(content []byte) (string, bool) {
	key, value, isEntry := bytes.Cut(content, []byte(":"))
	opensBlock := isEntry && (len(value) == 0 || string(value) == " {}")
	isLowercase := len(bytes.Trim(key, "abcdefghijklmnopqrstuvwxyz-")) == 0
	return string(key), document.IsTopKey(key) || opensBlock && isLowercase
}

// parse reads the text that was collected.
func (doc *embedded) parse() (*document.Document, error) {
	switch {
	case doc.isJSON && !doc.complete:
		return nil, document.ErrTruncated
	case doc.isJSON:
		return document.FromJSON(doc.text)
	case doc.committed || document.MentionsStatus(doc.text):
		return document.FromYAML(doc.text, doc.firstLine)
	}
	return nil, document.ErrForeign
}

// isBrokenStatus tells a status that failed with err from some other JSON or YAML.
func (doc *embedded) isBrokenStatus(err error) bool {
	if doc.committed || errors.Is(err, document.ErrTooDeep) {
		return true
	}
	return !errors.Is(err, document.ErrForeign) && document.MentionsStatus(doc.text)
}

func (doc *embedded) format() string {
	if doc.isJSON {
		return "JSON"
	}
	return "YAML"
}

// indentWidth counts a tab as eight columns.
func indentWidth(text []byte) int {
	indent := text[:plain.Indent(text)]
	return len(indent) + 7*bytes.Count(indent, []byte("\t"))
}
