package query

import "strings"

// spells accepts the names that a fuzzy search would, without the cost of scoring them.
func spells(name, word string) bool {
	for _, r := range word {
		at := strings.IndexRune(name, r)
		if at < 0 {
			return false
		}
		name = name[at+1:]
	}
	return true
}

// holdsWhole finds "80" in "80/tcp" and "node-1" in "node-1.maas", but neither in "8080/tcp" or "node-12".
func holdsWhole(text, word string) bool {
	for at := nextStart(text, word, 0); at >= 0; at = nextStart(text, word, at+1) {
		if isBoundary(text, at+len(word)) {
			return true
		}
	}
	return false
}

// countWhole is the number of times that text holds word whole.
func countWhole(text, word string) (count int) {
	for at := nextStart(text, word, 0); at >= 0; at = nextStart(text, word, at+1) {
		if isBoundary(text, at+len(word)) {
			count++
		}
	}
	return count
}

func startsAWord(text, word string) bool { return nextStart(text, word, 0) >= 0 }

// nextStart returns the first offset, at or after from, at which word follows a boundary; or -1.
func nextStart(text, word string, from int) int {
	for from < len(text) {
		at := strings.Index(text[from:], word)
		if at < 0 {
			break
		}
		if isBoundary(text, from+at-1) {
			return from + at
		}
		from += at + 1
	}
	return -1
}

func isBoundary(text string, at int) bool {
	if at < 0 || at >= len(text) {
		return true
	}
	switch text[at] {
	case ' ', ',', '.', '/', '@':
		return true
	}
	return Field(text[at]) <= Other // between packed facts
}
