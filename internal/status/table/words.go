package table

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// maxWords is more than any row has before its message.
const maxWords = 96

type word struct {
	text   string
	offset int  // in bytes
	column int  // in runes, as Juju pads
	wide   bool // follows a tab or two spaces, and so starts a cell
}

func (w word) end() int { return w.column + utf8.RuneCountInString(w.text) }

// words is a line's words that are not yet read.
type words struct {
	line string
	list []word
}

func split(line string) words {
	list := make([]word, 0, 12)
	for offset, column := 0, 0; len(list) < maxWords; {
		rest := strings.TrimLeft(line[offset:], " \t")
		if rest == "" {
			break
		}
		gap := line[offset : len(line)-len(rest)]
		size := 0
		for size < len(rest) && rest[size] != ' ' && rest[size] != '\t' {
			size++
		}
		w := word{rest[:size], offset + len(gap), column + len(gap), len(gap) > 1 || gap == "\t"}
		list = append(list, w)
		offset, column = w.offset+size, w.end()
	}
	return words{line, list}
}

// at returns the i-th word, or "" past the end.
func (w *words) at(i int) string {
	if i < len(w.list) {
		return w.list[i].text
	}
	return ""
}

// wideAt reports whether padding comes before the i-th word.
func (w *words) wideAt(i int) bool { return i < len(w.list) && w.list[i].wide }

// standsAlone reports whether the next word has padding on both sides, and so is a whole cell.
func (w *words) standsAlone() bool { return w.wideAt(0) && w.wideAt(1) }

func (w *words) hasTabs() bool { return strings.Contains(strings.TrimSpace(w.line), "\t") }

// padded reports whether there is padding between any of the first four words.
func (w *words) padded() bool {
	return len(w.list) > 1 && slices.ContainsFunc(w.list[1:min(len(w.list), 4)], func(w word) bool { return w.wide })
}

// take reads n words, or as many as are left, with the gaps between them.
func (w *words) take(n int) string {
	n = min(n, len(w.list))
	if n == 0 {
		return ""
	}
	first, last := w.list[0], w.list[n-1]
	w.list = w.list[n:]
	return w.line[first.offset : last.offset+len(last.text)]
}

func (w *words) takeIf(fits func(string) bool) string {
	if len(w.list) > 0 && fits(w.at(0)) {
		return w.take(1)
	}
	return ""
}

// rest returns what is left of the line.
func (w *words) rest() string {
	if len(w.list) == 0 {
		return ""
	}
	return strings.TrimRight(w.line[w.list[0].offset:], " \t")
}

// index finds the first word from from on, and before limit, that fits. It is -1 if there is none.
func (w *words) index(from, limit int, fits func(string) bool) int {
	for i := from; i < min(limit, len(w.list)); i++ {
		if fits(w.at(i)) {
			return i
		}
	}
	return -1
}
