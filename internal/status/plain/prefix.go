package plain

import "bytes"

// SharedPrefix measures how much of line repeats prefix, which a logger put before an earlier line. Numbers and
// padding may differ. It stops after a whole word, or after all of prefix, and says which.
func SharedPrefix(prefix, line []byte) (size int, whole bool) {
	for p, l := Indent(prefix), Indent(line); p < len(prefix); {
		for p < len(prefix) && prefix[p] > ' ' {
			switch {
			case l < len(line) && isDigit(prefix[p]) && isDigit(line[l]):
				p, l = p+digitRun(prefix[p:]), l+digitRun(line[l:])
			case l < len(line) && prefix[p] == line[l]:
				p, l = p+1, l+1
			default:
				return size, false
			}
		}
		if p < len(prefix) && l < len(line) && line[l] > ' ' {
			return size, false
		}
		size = l
		for p < len(prefix) && prefix[p] <= ' ' {
			p++
		}
		l += Indent(line[l:])
	}
	return size, size > 0
}

func digitRun(text []byte) int {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

// TrimCloser takes off the end of a code block, in Markdown or HTML, that shares its last line.
func TrimCloser(line []byte) []byte {
	for _, closer := range [...]string{"```", "</pre>", "</code>"} {
		if rest, found := bytes.CutSuffix(bytes.TrimRight(line, " \t\n"), []byte(closer)); found {
			line = rest
		}
	}
	return line
}
