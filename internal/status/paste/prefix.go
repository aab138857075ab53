package paste

import (
	"slices"
	"strings"

	"jtop/internal/status/plain"
	"jtop/internal/status/table"
)

// prefixEnds are the marks after which a status can start without a space, as in "INFO:root:" and "<pre>".
const prefixEnds = ":>]|`"

// sharedPrefix measures how many whole words of line repeat prefix, which a logger put before an earlier line.
// Numbers and padding may differ: "10:14:02 INFO" is all in "10:14:59  INFO db/0". whole says that all of it is.
func sharedPrefix(prefix, line []byte) (size int, whole bool) {
	prefix = prefix[plain.Indent(prefix):]
	for len(prefix) > 0 {
		start := size + plain.Indent(line[size:])
		inPrefix, inLine, same := sameWord(prefix, line[start:])
		if !same {
			return size, false
		}
		prefix = prefix[inPrefix:]
		end := start + inLine
		wordGoesOn := end < len(line) && line[end] > ' '
		if wordGoesOn && len(prefix) > 0 {
			return size, false
		}
		size = end
		for len(prefix) > 0 && prefix[0] <= ' ' {
			prefix = prefix[1:]
		}
	}
	return size, size > 0
}

// sameWord reports whether b starts with the first word of a, but for its numbers, and that word's size in each.
func sameWord(a, b []byte) (inA, inB int, same bool) {
	for inA < len(a) && a[inA] > ' ' {
		switch {
		case inB == len(b):
			return 0, 0, false
		case isDigit(a[inA]) && isDigit(b[inB]):
			inA += digitRun(a[inA:])
			inB += digitRun(b[inB:])
		case a[inA] == b[inB]:
			inA++
			inB++
		default:
			return 0, 0, false
		}
	}
	return inA, inB, true
}

// introducesRow tells a logger's prefix, or a label such as "Output:", from the start of a sentence.
func introducesRow(prefix string) bool {
	words := strings.Fields(prefix)
	if len(words) == 0 {
		return false
	}
	last := words[len(words)-1]
	fromPytest := words[0] == "E"
	return fromPytest || strings.ContainsAny(last[len(last)-1:], prefixEnds) || slices.ContainsFunc(words, isLoggerWord)
}

// isLoggerWord matches a level, a time of day, or a place in Python code.
func isLoggerWord(word string) bool {
	_, lineNumber, _ := strings.Cut(word, ".py:")
	isPlace := lineNumber != "" && digitRun([]byte(lineNumber)) == len(lineNumber)
	return isPlace || isLevel(strings.Trim(word, "[]:")) || table.IsClock(strings.TrimPrefix(word, "["))
}

func isLevel(word string) bool {
	return slices.Contains([]string{"ERROR", "WARNING", "INFO", "DEBUG", "TRACE"}, word)
}
