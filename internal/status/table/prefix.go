package table

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"

	"jtop/internal/status/plain"
)

// prefixEnds are the marks after which a row can start without a space, as in "INFO:root:" and "<pre>".
const prefixEnds = ":>]|`"

// classify finds what a line starts like. A logger may have put words of its own before every line, or only before
// the first; a header or an unmistakable row shows where they end.
func (r *Reader) classify(l *line) {
	shared, whole := plain.SharedPrefix(r.prefix, []byte(l.line))
	if whole && r.startsAt(l, shared) {
		return
	}
	if l.section, l.header = r.startOf(l.words); l.section != None {
		r.prefix = nil
		return
	}
	if !whole && shared > 0 && r.startsAt(l, shared) {
		return
	}
	at, header := laterStart(l.words)
	if at == 0 {
		return
	}
	if prefix := l.line[:at]; !header && !introducesRow(prefix) {
		l.quotes, _, _ = strings.Cut(l.line[at:], " ")
	} else if start := len(strings.TrimRight(prefix, " \t")); r.startsAt(l, start) {
		r.prefix = []byte(prefix)
	}
}

// startsAt cuts off the start of a line, if what is left is a header, a row, a cut or nothing.
func (r *Reader) startsAt(l *line, at int) bool {
	rest := split(l.line[at:])
	section, header := r.startOf(rest)
	cut := plain.IsCut([]byte(rest.line))
	if section == None && !cut && len(rest.list) > 0 {
		return false
	}
	l.words, l.section, l.header, l.cut = rest, section, header, cut
	return true
}

// introducesRow tells a logger's prefix, or a label, from the start of a sentence.
func introducesRow(prefix string) bool {
	list := strings.Fields(prefix)
	if len(list) == 0 {
		return false
	}
	last := list[len(list)-1]
	return list[0] == "E" || strings.ContainsAny(last[len(last)-1:], prefixEnds) || slices.ContainsFunc(list, func(word string) bool {
		_, lineNumber, _ := strings.Cut(word, ".py:")
		return isLevel(strings.Trim(word, "[]:")) || isClock(strings.TrimPrefix(word, "[")) || isNumber(lineNumber)
	})
}

func isLevel(text string) bool { return oneOf(text, "ERROR", "WARNING", "INFO", "DEBUG", "TRACE") }

// laterStart finds a header, or a row that could be nothing else, after other text. at is 0 if there is none.
func laterStart(w words) (at int, header bool) {
	for i, each := range w.list {
		glued := strings.LastIndexAny(each.text, prefixEnds) + 1
		if i == 0 && glued == 0 {
			continue
		}
		first, at := each.text[glued:], each.offset+glued
		if headerSection(first, w.at(i+1), w.at(i+2)) != None && endsLikeHeader([]byte(w.line)) {
			return at, true
		}
		if isUnmistakable(first, w.at(i+1), w.at(i+2), w.line[at:]) {
			return at, false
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
	case isAppName(first) && (isWorkload(second) || isWorkload(third) && (!isAppName(second) || strings.ContainsAny(second, digits))):
		w := split(text)
		// A name such as k8s could be taken for a version, but it is then the charm's name too.
		return appCells(w, &row) && c[Revision] != "" && c[Version] != c[Charm]
	}
	return false
}

// hasNumberByStatus is the quick test for laterStart. Every row has a word that ends in a digit next to a status:
// a unit's name or a machine's id before it, or an application's scale after it.
func hasNumberByStatus(text []byte) bool {
	for i := 0; i+9 <= len(text); i += 8 {
		// Eight bytes at once: digits are among 0x30 to 0x3f, and " ", "\t" and "*" have bits 2, 4 and 6 clear.
		these, next := binary.LittleEndian.Uint64(text[i:]), binary.LittleEndian.Uint64(text[i+1:])
		for ends := these &^ (these>>2 | next | next>>2 | next<<2) & 0x1010101010101010; ends != 0; ends &= ends - 1 {
			if at := i + bits.TrailingZeros64(ends)/8; text[at] <= '9' && statusBeside(text, at) {
				return true
			}
		}
	}
	return false
}

func statusBeside(text []byte, digit int) bool {
	start := digit + 1
	if text[start] == '*' {
		start++
	}
	start += plain.Indent(text[start:])
	end := start
	for end < len(text) && text[end] >= 'a' {
		end++
	}
	if isWorkload(string(text[start:end])) || isMachineAgent(string(text[start:end])) {
		return true
	}
	for end = digit; end > 0 && text[end-1] <= '9'; {
		end--
	}
	for start = end; start > 0 && text[start-1] >= 'a'; {
		start--
	}
	return isWorkload(string(text[start:end]))
}
