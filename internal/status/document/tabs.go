package document

import (
	"bytes"

	"jtop/internal/status/plain"
)

// tabAmongSpaces returns the number of the first line that starts with a tab, if others start with a space, or else 0.
func tabAmongSpaces(text []byte) int {
	before, _, found := bytes.Cut(text, []byte("\n\t"))
	if !found || !bytes.Contains(text, []byte("\n ")) {
		return 0
	}
	return bytes.Count(before, []byte("\n")) + 2
}

// expandTabs undoes an editor's turning of indentation into tabs, which YAML forbids.
// A tab is taken for 2, 4 or 8 columns: the least that is more than any spaces that end an indentation.
// So a tab followed by four spaces means 8.
func expandTabs(text []byte) []byte {
	if !bytes.Contains(text, []byte("\t")) {
		return text
	}
	width := 2
	for line := range bytes.Lines(text) {
		indent := line[:plain.Indent(line)]
		for width < 8 && len(indent)-len(bytes.TrimRight(indent, " ")) >= width {
			width *= 2
		}
	}
	var expanded []byte
	for line := range bytes.Lines(text) {
		indent, columns := plain.Indent(line), 0
		for _, b := range line[:indent] {
			columns++
			if b == '\t' {
				columns += (width - columns%width) % width
			}
		}
		expanded = append(expanded, bytes.Repeat([]byte(" "), min(columns, 8*MaxDepth))...)
		expanded = append(expanded, line[indent:]...)
	}
	return expanded
}
