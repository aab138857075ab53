package catalog

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// text is a message beside its lower-case form, in which literals are looked for.
type text struct{ raw, lower string }

// maxMatched bounds the text given to a regular expression.
const maxMatched = 4 << 10

// bounded keeps a long message's head and its tail, which is where a chain of wrapped errors has its cause.
func bounded(raw string) string {
	if len(raw) <= maxMatched {
		return raw
	}
	return strings.ToValidUTF8(raw[:maxMatched/2]+" "+raw[len(raw)-maxMatched/2+1:], "")
}

func newText(raw string) text {
	raw = bounded(raw)
	return text{raw, strings.ToLower(raw)}
}

// pattern is a case-insensitive regular expression. Each of its alternatives is compiled and run only for a text that
// holds the words it requires, which keeps both start-up and matching cheap.
type pattern struct {
	source   string
	branches func() []branch
	whole    func() *regexp.Regexp
}

type branch struct {
	// word is a literal that any match holds. Most texts lack it, which spares even the parsing of the expression.
	word     string
	required func() [][]string
	compiled func() *regexp.Regexp
}

func newPattern(source string) *pattern {
	return &pattern{source: source, whole: compileOnce(source), branches: sync.OnceValue(func() (branches []branch) {
		for _, alternative := range alternatives(source) {
			branches = append(branches, branch{
				word:     plainWord(alternative),
				required: sync.OnceValue(func() [][]string { return requiredLiterals(alternative) }),
				compiled: compileOnce(alternative),
			})
		}
		return branches
	})}
}

func compileOnce(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?i)" + source) })
}

// unsplittable finds the syntax whose effect crosses a "|" or hides one: flags, quoting, and brackets inside a class.
func unsplittable(source string) bool {
	for _, after := range strings.Split(source, "(?")[1:] {
		if after == "" || !strings.Contains(":P<", after[:1]) {
			return true
		}
	}
	return slices.ContainsFunc([]string{`\Q`, "[:", "[]", "[^]"}, func(mark string) bool { return strings.Contains(source, mark) })
}

// alternatives splits a valid expression at its outermost "|".
func alternatives(source string) (parts []string) {
	if unsplittable(source) {
		return []string{source}
	}
	var depth, start, firstClose int
	inClass := false
	for i := 0; i < len(source); i++ {
		switch c := source[i]; {
		case c == '\\':
			i++
		case inClass || c == '[':
			inClass = c != ']'
		case c == '(':
			depth++
		case c == ')':
			if depth--; depth == 0 && firstClose == 0 {
				firstClose = i
			}
		case c == '|' && depth == 0:
			parts, start = append(parts, alternatives(source[start:i])...), i+1
		}
	}
	switch {
	case start > 0:
		return append(parts, alternatives(source[start:])...)
	case strings.HasPrefix(source, "(?:") && firstClose == len(source)-1:
		return alternatives(source[len("(?:"):firstClose])
	}
	return []string{source}
}

func (b branch) mayMatch(t text) bool {
	if !strings.Contains(t.lower, b.word) {
		return false
	}
	for _, set := range b.required() {
		if !slices.ContainsFunc(set, func(literal string) bool { return strings.Contains(t.lower, literal) }) {
			return false
		}
	}
	return true
}

func (b branch) matches(t text) bool { return b.mayMatch(t) && b.compiled().MatchString(t.raw) }

func (p *pattern) mayMatch(t text) bool {
	return slices.ContainsFunc(p.branches(), func(b branch) bool { return b.mayMatch(t) })
}

func (p *pattern) matches(t text) bool {
	return slices.ContainsFunc(p.branches(), func(b branch) bool { return b.matches(t) })
}

// capture adds the pattern's named groups to values, leaving alone those already there.
func (p *pattern) capture(t text, values map[string]string) {
	named := strings.Contains(p.source, "(?P<") || strings.Contains(p.source, "(?<")
	if !named || !p.mayMatch(t) {
		return
	}
	names := p.whole().SubexpNames()
	for i, value := range p.whole().FindStringSubmatch(t.raw) {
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
