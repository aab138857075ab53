package paste

import (
	"bytes"

	"jtop/internal/status/plain"
)

// anyMarks is as many marks as a margin can sensibly have.
const anyMarks = 8

// margin is what mail, Markdown and CI systems put before a line. Each of its marks is a ">" or a timestamp.
// The white space after the last mark is not part of it, because that is the line's own indentation.
type margin struct{ size, marks int }

// TrimMargin takes quoting and timestamps off the start of a line.
func TrimMargin(line []byte) []byte { return line[findMargin(line, anyMarks).size:] }

func findMargin(line []byte, maxMarks int) margin {
	var m margin
	for m.marks < maxMarks {
		at := m.size + plain.Indent(line[m.size:])
		mark := markSize(line[at:])
		if mark == 0 && m.marks == 0 {
			mark = jobAndStepSize(line[at:])
		}
		if mark == 0 {
			break
		}
		m = margin{size: at + mark, marks: m.marks + 1}
	}
	return m
}

func markSize(text []byte) int {
	if len(text) > 0 && text[0] == '>' {
		return 1
	}
	size := timestampSize(text)
	switch rest := text[size:]; {
	case size == 0:
		return 0
	case bytes.HasPrefix(rest, []byte(" |")): // Zuul
		return size + len(" |")
	case startsWithGitLabStream(rest):
		return size + len(" 01O")
	}
	return size
}

// startsWithGitLabStream matches " 01O" and " 01E": a stream's number, and whether it is stdout or stderr.
func startsWithGitLabStream(text []byte) bool {
	if len(text) < 4 || text[0] != ' ' {
		return false
	}
	return digitRun(text[1:]) == 2 && (text[3] == 'O' || text[3] == 'E')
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

// timestampSize measures a time of day that is a word of its own, with or without a date and brackets.
func timestampSize(text []byte) int {
	inner, bracketed := bytes.CutPrefix(text, []byte("["))
	size := bareTimestampSize(inner)
	if size == 0 {
		return 0
	}
	if bracketed {
		if !bytes.HasPrefix(inner[size:], []byte("]")) {
			return 0
		}
		size += len("[]")
	}
	if size < len(text) && text[size] > ' ' {
		return 0
	}
	return size
}

func bareTimestampSize(text []byte) int {
	if len(text) == 0 || !isDigit(text[0]) {
		return 0
	}
	size, colons := 0, 0
	for ; size < len(text); size++ {
		b := text[size]
		followsDate := b == ' ' && colons == 0 && size == len("2006-01-02")
		if b == ':' {
			colons++
		} else if !inTimestamp(b) && !followsDate {
			break
		}
	}
	if colons < 2 || colons > 4 {
		return 0
	}
	return size
}

func inTimestamp(b byte) bool {
	switch b {
	case '+', ',', '-', '.', '/', 'T', 'Z':
		return true
	}
	return isDigit(b)
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func digitRun(text []byte) int {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}
