package prefilter

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"
)

// branchesOf returns what each alternative of an expression requires.
func branchesOf(source string) []branch {
	// Case is left out here, since the literals are lowered anyway and folding makes parsing slow.
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return []branch{nil} // it requires nothing, so compiling it reports the mistake
	}
	var branches []branch
	for _, parts := range alternatives(nil, tree) {
		branches = append(branches, requiredByAll(parts))
	}
	return branches
}

// alternatives lists the ways in which re can go on from a prefix, each as parts that match one after another.
// The parser turns `no host|no space` into `no (?:host|space)`, so a choice at the end is taken apart again.
func alternatives(prefix []*syntax.Regexp, re *syntax.Regexp) [][]*syntax.Regexp {
	switch re.Op {
	case syntax.OpCapture:
		return alternatives(prefix, re.Sub[0])
	case syntax.OpConcat:
		last := len(re.Sub) - 1
		if isLiteralText(re.Sub[:last]) {
			return alternatives(slices.Concat(prefix, re.Sub[:last]), re.Sub[last])
		}
		return [][]*syntax.Regexp{slices.Concat(prefix, re.Sub)}
	case syntax.OpAlternate:
		var all [][]*syntax.Regexp
		for _, sub := range re.Sub {
			all = append(all, alternatives(prefix, sub)...)
		}
		return all
	}
	return [][]*syntax.Regexp{append(slices.Clip(prefix), re)}
}

func isLiteralText(parts []*syntax.Regexp) bool {
	return !slices.ContainsFunc(parts, func(part *syntax.Regexp) bool { return part.Op != syntax.OpLiteral })
}

// required returns what any match of re holds.
func required(re *syntax.Regexp) branch {
	if exact := spellings(re); exact != nil {
		return selective(branch{exact})
	}
	switch re.Op {
	case syntax.OpCapture, syntax.OpPlus:
		return required(re.Sub[0])
	case syntax.OpConcat:
		return requiredByAll(re.Sub)
	case syntax.OpAlternate:
		return requiredByAny(re.Sub)
	}
	return nil
}

// requiredByAll is for parts that match one after another. It joins neighbours into longer literals.
func requiredByAll(parts []*syntax.Regexp) branch {
	var sets branch
	run := literals{""}
	for _, part := range parts {
		exact := spellings(part)
		if joined := product(run, exact); joined != nil {
			run = joined
			continue
		}
		sets = append(sets, run)
		run = exact
		if exact == nil {
			sets = append(sets, required(part)...)
			run = literals{""}
		}
	}
	return selective(append(sets, run))
}

// requiredByAny is for choices of which one matches.
func requiredByAny(choices []*syntax.Regexp) branch {
	var union literals
	for _, choice := range choices {
		sets := required(choice)
		if len(sets) == 0 {
			return nil
		}
		union = append(union, sets[0]...)
	}
	return branch{union}
}

// selective drops the sets that nearly any text meets, and puts those with the longest literals first.
func selective(sets branch) branch {
	sets = slices.DeleteFunc(sets, func(set literals) bool { return set.shortest() < 2 })
	slices.SortStableFunc(sets, func(a, b literals) int { return b.shortest() - a.shortest() })
	return sets
}

func (l literals) shortest() int {
	return len(slices.MinFunc(l, func(a, b string) int { return len(a) - len(b) }))
}

const maxSpellings = 12

// spellings lists every text that an expression can match, or nil if there are many.
func spellings(re *syntax.Regexp) literals {
	switch re.Op {
	case syntax.OpEmptyMatch, syntax.OpWordBoundary, syntax.OpBeginText, syntax.OpEndText:
		return literals{""}
	case syntax.OpLiteral:
		if literal := string(re.Rune); utf8.RuneCountInString(literal) == len(literal) {
			return literals{strings.ToLower(literal)}
		}
	case syntax.OpCapture:
		return spellings(re.Sub[0])
	case syntax.OpQuest:
		if exact := spellings(re.Sub[0]); exact != nil {
			return append(exact, "")
		}
	case syntax.OpConcat:
		return spellingsOfAll(re.Sub)
	case syntax.OpAlternate:
		return spellingsOfAny(re.Sub)
	}
	return nil
}

func spellingsOfAll(parts []*syntax.Regexp) literals {
	all := literals{""}
	for _, part := range parts {
		all = product(all, spellings(part))
		if all == nil {
			break
		}
	}
	return all
}

func spellingsOfAny(choices []*syntax.Regexp) literals {
	var all literals
	for _, choice := range choices {
		exact := spellings(choice)
		if exact == nil {
			return nil
		}
		all = append(all, exact...)
	}
	return all
}

// product joins each head to each tail. It is nil if that makes too many, or if there are no tails.
func product(heads, tails literals) literals {
	if len(heads)*len(tails) > maxSpellings {
		return nil
	}
	var all literals
	for _, head := range heads {
		for _, tail := range tails {
			all = append(all, head+tail)
		}
	}
	return all
}
