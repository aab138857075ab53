package table

import (
	"bytes"
	"strings"

	"jtop/internal/status/plain"
)

// MayStart reports whether a line that starts with a word might be a header, or a row that needs none.
// It is asked of every line of a log, so it is quick and errs towards yes.
func MayStart(text []byte) bool {
	var first [4][]byte
	rest := text
	for i := range first {
		size := 0
		for size < len(rest) && rest[size] > ' ' {
			size++
		}
		first[i] = rest[:size]
		rest = rest[size+plain.Indent(rest[size:]):]
	}
	var starts bool
	switch {
	case isDigit(text[0]):
		starts = isMachineAgent(string(first[1]))
	case isLower(text[0]):
		starts = isWorkload(string(first[1])) || isWorkload(string(first[2])) || isWorkload(string(first[3]))
	default:
		starts = headerSection(string(first[0]), string(first[1]), string(first[2])) != None
	}
	return starts || endsLikeHeader(text)
}

func endsLikeHeader(text []byte) bool {
	text = plain.TrimEnd(text)
	for _, title := range [...]string{"Message", "Timestamp", "Notes", " SLA", " URL"} {
		if bytes.HasSuffix(text, []byte(title)) {
			return true
		}
	}
	return false
}

// MayHoldRow is the quick test for FindStart. Every row has a word that ends in a digit next to a status:
// a unit's name or a machine's id before it, or an application's scale after it.
func MayHoldRow(text []byte) bool {
	for i := 1; i < len(text); i++ {
		if text[i] > '*' || !isDigit(text[i-1]) {
			continue
		}
		endsWord := text[i] == ' ' || text[i] == '\t' || text[i] == '*'
		if endsWord && (startsWithStatus(text[i:]) || endsWithScale(text[:i])) {
			return true
		}
	}
	return false
}

// startsWithStatus matches what follows "db/0" or "3": "* active" or " started".
func startsWithStatus(text []byte) bool {
	text = bytes.TrimPrefix(text, []byte("*"))
	text = text[plain.Indent(text):]
	size := 0
	for size < len(text) && isLower(text[size]) {
		size++
	}
	return isWorkload(string(text[:size])) || isMachineAgent(string(text[:size]))
}

// endsWithScale matches an application's status and scale: "waiting  2/3".
func endsWithScale(text []byte) bool {
	end := len(text)
	for end > 0 && text[end-1] <= '9' { // digits, the slash and white space
		end--
	}
	start := end
	for start > 0 && isLower(text[start-1]) {
		start--
	}
	return isWorkload(string(text[start:end]))
}

// FindStart returns the offset of a header, or of a row that could be nothing else, after other text. It is 0 if there
// is none. Either may follow one of the bytes in joiners without a space, as "db/0" does in "INFO:root:db/0".
func (l *Line) FindStart(joiners string) (offset int, isHeader bool) {
	for i, each := range l.list {
		skipped := strings.LastIndexAny(each.text, joiners) + 1
		if i == 0 && skipped == 0 {
			continue
		}
		first, second, third := each.text[skipped:], l.at(i+1), l.at(i+2)
		offset := each.offset + skipped
		if headerSection(first, second, third) != None && endsLikeHeader([]byte(l.line)) {
			return offset, true
		}
		if isUnmistakable(first, second, third, l.line[offset:]) {
			return offset, false
		}
	}
	return 0, false
}

// isUnmistakable reports whether text, whose first three words are given, has too many of a row's cells to be prose.
func isUnmistakable(first, second, third, text string) bool {
	var row Row
	c := &row.Cells
	switch {
	case isUnitName(first) && isWorkload(second):
		w := split(text)
		return unitCells(w, &row) && (len(w.list) > 3 || w.padded())
	case isMachineID(first) && isMachineAgent(second):
		return machineCells(split(text), &row, nil) && c[Base] != ""
	case isAppName(first) && followsAppName(second, third):
		// A name such as k8s could be taken for a version, but it is then the charm's name too.
		return appCells(split(text), &row) && c[Revision] != "" && c[Version] != c[Charm]
	}
	return false
}

// followsAppName matches an application's status, or its version and then its status.
func followsAppName(second, third string) bool {
	if isWorkload(second) {
		return true
	}
	return isWorkload(third) && (!isAppName(second) || strings.ContainsAny(second, digits))
}
