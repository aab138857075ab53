package status

import (
	"bytes"

	"jtop/internal/status/document"
	"jtop/internal/status/plain"
)

// unknownIndent is the indentation of YAML's top keys while only the first, behind a prefix, has been seen.
const unknownIndent = -1

// openDocument returns nil unless a status in JSON or YAML could start on the line.
func openDocument(line []byte, margin, marks int) *embedded {
	start := margin + plain.Indent(line[margin:])
	text := line[start:]
	for len(text) > 0 && text[len(text)-1] <= ' ' {
		text = text[:len(text)-1]
	}
	if at := jsonStart(text); at >= 0 {
		return &embedded{isJSON: true, lead: start + at, marks: marks, prefix: bytes.Clone(text[:at]), doubtful: at > 0 && at == len(text)-1}
	}
	key, opensBlock := bytes.CutSuffix(text, []byte(":"))
	if !opensBlock {
		return nil
	}
	if document.IsTopKey(key) {
		return &embedded{lead: margin, marks: marks, indent: indentWidth(line[margin:]), keys: map[string]bool{}}
	}
	at := bytes.LastIndexAny(key, " \t:>]|`") + 1
	if first := string(key[at:]); first == "model" || first == "machines" || first == "applications" {
		return &embedded{
			lead: start + at, marks: marks, prefix: bytes.Clone(text[:at]), doubtful: true,
			indent: unknownIndent, keys: map[string]bool{first: true},
		}
	}
	return nil
}

// jsonStart is -1 unless a status in JSON could start in text. Logs hold much other JSON, so less will do at the
// start of a line than after a prefix.
func jsonStart(text []byte) int {
	brace := bytes.IndexByte(text, '{')
	if brace < 0 {
		return -1
	}
	if len(bytes.TrimLeft(text[:brace], "`")) == 0 && document.IsTopKey(document.FirstKey(text[brace:])) || brace == len(text)-1 {
		return brace
	}
	if at := bytes.Index(text[brace:], []byte(`{"model":`)); at >= 0 {
		if value := text[brace+at+len(`{"model":`):]; bytes.HasPrefix(bytes.TrimLeft(value, " "), []byte("{")) {
			return brace + at
		}
	}
	if bytes.HasPrefix(text[brace:], []byte(`{"application`)) { // its keys were sorted
		return brace
	}
	return -1
}

// withoutPrefix takes off what a logger repeats from the first line. The second line shows how much that is.
// lacksIt is set for a later line that does not have it.
func (doc *embedded) withoutPrefix(text []byte) (rest []byte, lacksIt bool) {
	if len(doc.prefix) == 0 || len(bytes.TrimSpace(text)) == 0 {
		return text, false
	}
	size, whole := plain.SharedPrefix(doc.prefix, text)
	if !doc.prefixKnown {
		doc.prefix, doc.prefixKnown = bytes.Clone(text[:size]), true
	} else if !whole {
		return text, true
	}
	return text[size:], false
}

// confirmedBy reports whether text can be the second line of a status whose first might have been prose or a log's.
func (doc *embedded) confirmedBy(text []byte) bool {
	content := bytes.TrimSpace(text)
	if doc.doubtful = len(content) == 0; doc.doubtful {
		return true
	}
	if doc.isJSON {
		return content[0] == '"' && document.IsTopKey(document.FirstKey(content))
	}
	doc.innerIndent = indentWidth(text)
	key, value, isEntry := bytes.Cut(content, []byte(":"))
	startsAnother := len(value) == 0 && document.IsTopKey(key) && string(key) != "controller"
	return doc.innerIndent >= 2 && isEntry && !startsAnother && !bytes.ContainsAny(key, " {")
}

func indentWidth(text []byte) int {
	indent := text[:plain.Indent(text)]
	return len(indent) + 7*bytes.Count(indent, []byte("\t"))
}
