package paste

import (
	"bytes"
	"slices"
	"strings"

	"jtop/internal/status/table"
)

// maxCutMark is the length of the longest line that can be a cut.
const maxCutMark = 60

// isCut reports whether a line only says that others were left out, as "[...]" does.
func isCut(line []byte) bool {
	line = bytes.TrimSpace(line)
	if len(line) == 0 || len(line) > maxCutMark {
		return false
	}
	inner := bytes.Trim(line, "[]()<>.…-# ")
	switch string(bytes.ToLower(inner)) {
	case "snip", "snipped", "cut", "truncated", "omitted":
		return len(inner) < len(line)
	case "":
		return hasDots(line)
	}
	// Words between marks, as in "[... 20 more units ...]" and "<output truncated>".
	before, after, _ := bytes.Cut(line, inner)
	if hasDots(before) && hasDots(after) {
		return true
	}
	saysSo := slices.ContainsFunc([]string{"snip", "truncated", "omitted", "more"}, func(word string) bool {
		return bytes.Contains(inner, []byte(word))
	})
	bracketed := bytes.ContainsAny(before, "[<") && bytes.ContainsAny(after, "]>")
	return saysSo && (hasDots(before) || bracketed)
}

func hasDots(text []byte) bool {
	return bytes.Contains(text, []byte("..")) || bytes.Contains(text, []byte("…"))
}

// trimCloser takes off the end of a code block, in Markdown or HTML, that shares its last line.
func trimCloser(line []byte) []byte {
	for _, closer := range [...]string{"```", "</pre>", "</code>"} {
		if rest, found := bytes.CutSuffix(bytes.TrimRight(line, " \t\n"), []byte(closer)); found {
			line = rest
		}
	}
	return line
}

// withoutMarkup takes off the bullet and code marks that share a line with a row.
func withoutMarkup(raw []byte) string {
	text := string(trimCloser(raw))
	for _, opener := range [...]string{"<pre>", "<code>"} {
		if rest, found := strings.CutPrefix(strings.TrimLeft(text, " \t"), opener); found {
			text = rest
		}
	}
	if rest := strings.TrimLeft(text, " \t"); strings.HasPrefix(rest, "- ") || strings.HasPrefix(rest, "* ") {
		first, _, _ := strings.Cut(strings.TrimLeft(rest[2:], "` "), " ")
		if table.NamesUnitOrMachine(first) {
			text = rest[2:]
		}
	}
	if rest := strings.TrimLeft(text, " \t"); strings.HasPrefix(rest, "`") {
		return strings.TrimRight(strings.TrimLeft(rest, "`"), "` \t")
	}
	return text
}

// skipBullets skips the white space, bullets and backticks that a line starts with.
func skipBullets(line []byte) []byte {
	for i, b := range line {
		isMark := b == '`' || b == '-' || b == '*'
		if b > ' ' && !isMark {
			return line[i:]
		}
	}
	return nil
}
