package catalog

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// text is a message beside its lower-case form, in which literals are looked for.
type text struct{ raw, lower string }

// maxMatched bounds the text given to a regular expression. A longer message keeps its head and its tail, which is
// where a chain of wrapped errors has its cause.
const maxMatched = 4 << 10

func newText(raw string) text {
	if len(raw) > maxMatched {
		raw = strings.ToValidUTF8(raw[:maxMatched/2]+" "+raw[len(raw)-maxMatched/2+1:], "")
	}
	return text{raw, strings.ToLower(raw)}
}

// pattern is a case-insensitive regular expression that is compiled only once a text holds the words it requires.
type pattern struct {
	source string
	// required holds sets of literals: a matching text has at least one literal of every set.
	required func() [][]string
	compiled func() *regexp.Regexp
}

func newPattern(source string) *pattern {
	return &pattern{
		source:   source,
		required: sync.OnceValue(func() [][]string { return requiredLiterals(source) }),
		compiled: sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?i)" + source) }),
	}
}

func (p *pattern) mayMatch(t text) bool {
	for _, set := range p.required() {
		if !slices.ContainsFunc(set, func(literal string) bool { return strings.Contains(t.lower, literal) }) {
			return false
		}
	}
	return true
}

func (p *pattern) matches(t text) bool { return p.mayMatch(t) && p.compiled().MatchString(t.raw) }

// capture adds the pattern's named groups to values, leaving alone those already there.
func (p *pattern) capture(t text, values map[string]string) {
	if !p.mayMatch(t) {
		return
	}
	names := p.compiled().SubexpNames()
	for i, value := range p.compiled().FindStringSubmatch(t.raw) {
		if name := names[i]; name != "" && values[name] == "" {
			values[name] = strings.TrimSpace(value)
		}
	}
}

func firstMatch(patterns []*pattern, t text) *pattern {
	for _, p := range patterns {
		if p.matches(t) {
			return p
		}
	}
	return nil
}

// requiredLiterals puts the most selective set first.
func requiredLiterals(source string) [][]string {
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return nil
	}
	return literalSets(tree)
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
