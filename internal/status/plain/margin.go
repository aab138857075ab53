package plain

import (
	"bytes"
	"slices"
)

// AnyMarks lets Margin take as many marks as a line can sensibly have.
const AnyMarks = 8

// Margin measures what mail, Markdown and CI systems put before a line: up to limit marks, each a ">" or a
// timestamp. The white space after the last mark is not part of it, because that is the line's own indentation.
func Margin(line []byte, limit int) (size, marks int) {
	for ; marks < limit; marks++ {
		at := size + Indent(line[size:])
		mark := markSize(line[at:])
		if mark == 0 && marks == 0 {
			mark = jobAndStepSize(line[at:])
		}
		if mark == 0 {
			break
		}
		size = at + mark
	}
	return size, marks
}

// Indent counts the spaces and tabs that text starts with.
func Indent(text []byte) int {
	n := 0
	for n < len(text) && (text[n] == ' ' || text[n] == '\t') {
		n++
	}
	return n
}

// IsCut reports whether a line only says that others were left out, as "[...]" does.
func IsCut(line []byte) bool {
	line = bytes.TrimSpace(line)
	if len(line) == 0 || len(line) > 60 {
		return false
	}
	inner := bytes.Trim(line, "[]()<>.…-# ")
	switch string(bytes.ToLower(inner)) {
	case "snip", "snipped", "cut", "truncated", "omitted":
		return len(inner) < len(line)
	case "":
		return bytes.Contains(line, []byte("..")) || bytes.Contains(line, []byte("…"))
	}
	// Words between marks, as in "[... 20 more units ...]" and "<output truncated>".
	before, after, _ := bytes.Cut(line, inner)
	hasDots := func(marks []byte) bool {
		return bytes.Contains(marks, []byte("..")) || bytes.Contains(marks, []byte("…"))
	}
	saysSo := slices.ContainsFunc([]string{"snip", "truncated", "omitted", "more"}, func(word string) bool {
		return bytes.Contains(inner, []byte(word))
	})
	return hasDots(before) && (hasDots(after) || saysSo) || saysSo && bytes.ContainsAny(before, "[<") && bytes.ContainsAny(after, "]>")
}

func markSize(text []byte) int {
	if len(text) > 0 && text[0] == '>' {
		return 1
	}
	size := timestampSize(text)
	if size == 0 {
		return 0
	}
	switch rest := text[size:]; {
	case bytes.HasPrefix(rest, []byte(" |")): // Zuul
		return size + 2
	case len(rest) >= 4 && rest[0] == ' ' && isDigit(rest[1]) && isDigit(rest[2]) && (rest[3] == 'O' || rest[3] == 'E'):
		return size + 4 // GitLab's stream number
	}
	return size
}

// jobAndStepSize measures the "job<tab>step<tab>timestamp" of a downloaded GitHub Actions log.
func jobAndStepSize(text []byte) int {
	_, rest, found := bytes.Cut(text, []byte("\t"))
	if !found {
		return 0
	}
	_, rest, _ = bytes.Cut(rest, []byte("\t"))
	if size := timestampSize(rest); size > len("2006-01-02T15:04:05") {
		return len(text) - len(rest) + size
	}
	return 0
}

// timestampSize measures a time of day, with or without a date and brackets.
func timestampSize(text []byte) int {
	i, colons := 0, 0
	bracketed := len(text) > 0 && text[0] == '['
	if bracketed {
		i++
	}
	if i == len(text) || !isDigit(text[i]) {
		return 0
	}
	for start := i; i < len(text); i++ {
		b := text[i]
		if b == ':' {
			colons++
		} else if !inTimestamp(b) && (b != ' ' || colons > 0 || i-start != len("2006-01-02")) {
			break
		}
	}
	if bracketed {
		if i == len(text) || text[i] != ']' {
			return 0
		}
		i++
	}
	if colons < 2 || colons > 4 || i < len(text) && text[i] > ' ' {
		return 0
	}
	return i
}

func inTimestamp(b byte) bool { return '+' <= b && b <= '9' || b == 'T' || b == 'Z' }

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
