package paste

import (
	"bytes"

	"jtop/internal/status/document"
	"jtop/internal/status/plain"
)

// openDocument returns nil unless a status in JSON or YAML could start on the line.
func openDocument(p piece, m margin) *embedded {
	start := m.size + plain.Indent(p.text[m.size:])
	text := plain.TrimEnd(p.text[start:])
	behindPrefix := func(size int) *embedded {
		return &embedded{firstLine: p.line, marks: m.marks, lead: start + size, prefix: bytes.Clone(text[:size])}
	}
	if at := jsonStart(text); at >= 0 {
		doc := behindPrefix(at)
		doc.isJSON = true
		doc.doubtful = at > 0 && at == len(text)-1 // as in "INFO config is {"
		return doc
	}
	key, opensBlock := bytes.CutSuffix(text, []byte(":"))
	if !opensBlock {
		return nil
	}
	if document.IsTopKey(key) {
		return &embedded{
			firstLine: p.line, marks: m.marks, lead: m.size, indent: indentWidth(p.text[m.size:]), keys: map[string]bool{},
		}
	}
	at := bytes.LastIndexAny(key, " \t"+prefixEnds) + 1
	switch first := string(key[at:]); first {
	case "model", "machines", "applications":
		doc := behindPrefix(at)
		doc.doubtful = true // as in "ERROR cannot destroy model:"
		doc.indent, doc.keys = unknownIndent, map[string]bool{first: true}
		return doc
	}
	return nil
}

// jsonStart is -1 unless a status in JSON could start in text. Logs hold much other JSON, so any top key will do at
// the start of a line, but after a prefix it must be the first that Juju writes.
func jsonStart(text []byte) int {
	brace := bytes.IndexByte(text, '{')
	if brace < 0 {
		return -1
	}
	object := text[brace:]
	startsLine := len(bytes.TrimLeft(text[:brace], "`")) == 0
	if len(object) == 1 || startsLine && document.IsTopKey(document.FirstKey(object)) {
		return brace
	}
	before, value, found := bytes.Cut(object, []byte(`{"model":`))
	if found && bytes.HasPrefix(bytes.TrimLeft(value, " "), []byte("{")) {
		return brace + len(before)
	}
	if bytes.HasPrefix(object, []byte(`{"application`)) { // its keys were sorted
		return brace
	}
	return -1
}
