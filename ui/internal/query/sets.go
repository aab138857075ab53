package query

import "strings"

// letterSet is a set of characters, some of which share a bit. A text that lacks one of a word's cannot hold the word,
// which rules out most rows without reading them.
type letterSet uint64

func lettersOf(text string) (set letterSet) {
	for i := range len(text) {
		switch c := text[i]; {
		case c >= 64: // letters take the bits of the control characters
			set |= 1 << (c % 32)
		case c >= ' ':
			set |= 1 << c
		}
	}
	return set
}

// lackedBy is the characters that are not in a text. So the zero set rules out nothing.
func lackedBy(text string) letterSet { return ^lettersOf(text) }

// pieceSet is a set of the pieces between a text's boundaries, many of which share a bit. A text that holds a word
// whole has each of the word's pieces.
type pieceSet uint64

func piecesOf(text string) (set pieceSet) {
	var hash uint
	for i := range len(text) + 1 {
		if isBoundary(text, i) {
			set |= 1 << (hash % 64)
			hash = 0
		} else {
			hash = 37*hash + uint(text[i])
		}
	}
	return set
}

// word is what a term looks for.
type word struct {
	text    string
	letters letterSet
	pieces  pieceSet
}

func newWord(text string) word { return word{text, lettersOf(text), piecesOf(text)} }

// mayBeIn takes what a text is known to lack.
func (w *word) mayBeIn(lacked letterSet) bool { return w.letters&lacked == 0 }

func (w *word) isIn(text string, lacked letterSet) bool {
	return w.mayBeIn(lacked) && strings.Contains(text, w.text)
}
