package catalog

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"
)

// requiredLiterals returns sets of lower-case literals, the most selective first. A text that matches the expression
// holds at least one literal of every set.
func requiredLiterals(source string) [][]string {
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return nil
	}
	return literalSets(tree)
}

// plainWord returns the longest run of letters and spaces that an alternative has outside any group, class or
// repetition, in lower case. It is far cheaper than requiredLiterals, and gives "" where in doubt.
func plainWord(source string) (longest string) {
	if unsplittable(source) {
		return ""
	}
	var depth, start int
	inClass := false
	for i := 0; i <= len(source); i++ {
		var c byte
		if i < len(source) {
			c = source[i]
		}
		if depth == 0 && !inClass && (c == ' ' || 'a' <= c|0x20 && c|0x20 <= 'z') {
			continue
		}
		run := source[min(start, i):i]
		if run != "" && (c == '?' || c == '*' || c == '{') {
			run = run[:len(run)-1]
		}
		if len(run) > len(longest) {
			longest = run
		}
		switch {
		case c == '\\':
			if i++; i < len(source) && strings.Contains("xpP", source[i:i+1]) { // letters follow that are not literal
				return ""
			}
		case inClass || c == '[':
			inClass = c != ']'
		case c == '(':
			depth++
		case c == ')':
			depth--
		}
		start = i + 1
	}
	return strings.ToLower(longest)
}

func literalSets(re *syntax.Regexp) [][]string {
	if exact := spellings(re); exact != nil {
		return selective([][]string{exact})
	}
	switch re.Op {
	case syntax.OpCapture, syntax.OpPlus:
		return literalSets(re.Sub[0])
	case syntax.OpConcat:
		var sets [][]string
		run := []string{""}
		for _, sub := range re.Sub {
			exact := spellings(sub)
			if joined := product(run, exact); joined != nil {
				run = joined
				continue
			}
			sets, run = append(sets, run), exact
			if exact == nil {
				sets, run = append(sets, literalSets(sub)...), []string{""}
			}
		}
		return selective(append(sets, run))
	case syntax.OpAlternate:
		var union []string
		for _, sub := range re.Sub {
			sets := literalSets(sub)
			if len(sets) == 0 {
				return nil
			}
			union = append(union, sets[0]...)
		}
		return [][]string{union}
	}
	return nil
}

func selective(sets [][]string) [][]string {
	sets = slices.DeleteFunc(sets, func(set []string) bool { return shortest(set) < 2 })
	slices.SortStableFunc(sets, func(a, b []string) int { return shortest(b) - shortest(a) })
	return sets
}

func shortest(set []string) int {
	return len(slices.MinFunc(set, func(a, b string) int { return len(a) - len(b) }))
}

const maxSpellings = 12

// spellings lists, in lower case, every text that an expression can match, or nil if there are many.
func spellings(re *syntax.Regexp) []string {
	switch re.Op {
	case syntax.OpEmptyMatch, syntax.OpWordBoundary, syntax.OpBeginText, syntax.OpEndText:
		return []string{""}
	case syntax.OpLiteral:
		if literal := string(re.Rune); utf8.RuneCountInString(literal) == len(literal) {
			return []string{strings.ToLower(literal)}
		}
	case syntax.OpCapture:
		return spellings(re.Sub[0])
	case syntax.OpQuest:
		if exact := spellings(re.Sub[0]); exact != nil {
			return append(exact, "")
		}
	case syntax.OpConcat:
		all := []string{""}
		for _, sub := range re.Sub {
			if all = product(all, spellings(sub)); all == nil {
				break
			}
		}
		return all
	case syntax.OpAlternate:
		var all []string
		for _, sub := range re.Sub {
			exact := spellings(sub)
			if exact == nil {
				return nil
			}
			all = append(all, exact...)
		}
		return all
	}
	return nil
}

func product(heads, tails []string) []string {
	if len(heads)*len(tails) > maxSpellings {
		return nil
	}
	var all []string
	for _, head := range heads {
		for _, tail := range tails {
			all = append(all, head+tail)
		}
	}
	return all
}
