package catalog

import (
	"regexp"
	"slices"
	"testing"
)

// alternative is where one branch of a "|" stands in a pattern. regexp/syntax cannot say, since it merges branches.
type alternative struct{ start, end, depth int }

// disabledIn returns the pattern with a branch that never matches in the place of this one.
func (a alternative) disabledIn(source string) string {
	return source[:a.start] + `never\bmatches` + source[a.end:]
}

// patternToken is an escape, a class, the opening of a group, or any other character.
var patternToken = regexp.MustCompile(`(?s)\\.|\[\^?\]?(?:\\.|\[:\w+:\]|[^\]])*\]|\((?:\?P?<\w+>|\?[\w-]*:)?|.`)

func alternativesOf(source string) []alternative {
	type group struct {
		start    int
		branches bool
	}
	var found []alternative
	open := []group{{}}
	endBranch := func(at int) {
		if g := open[len(open)-1]; g.branches {
			found = append(found, alternative{g.start, at, len(open) - 1})
		}
	}
	for _, token := range patternToken.FindAllStringIndex(source, -1) {
		switch innermost := &open[len(open)-1]; source[token[0]] {
		case '(':
			open = append(open, group{start: token[1]})
		case '|':
			innermost.branches = true
			endBranch(token[0])
			innermost.start = token[1]
		case ')':
			endBranch(token[0])
			open = open[:len(open)-1]
		}
	}
	endBranch(len(source))
	return found
}

func TestAlternativesOf(t *testing.T) {
	const source = `a[|(]\||(?P<x>b|c(?-i:d|e))(f)`
	var got []string
	for _, a := range alternativesOf(source) {
		got = append(got, source[a.start:a.end])
	}
	want := []string{`a[|(]\|`, "b", "d", "e", "c(?-i:d|e)", "(?P<x>b|c(?-i:d|e))(f)"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
