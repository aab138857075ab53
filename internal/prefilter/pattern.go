// Package prefilter makes many regular expressions cheap to try, by running each only on a text that holds the
// literals that it requires.
package prefilter

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
)

// Text is a text beside its lower-case form, in which literals are looked for.
type Text struct {
	Raw   string
	lower string
}

// NewText prepares a text to be tried against patterns.
func NewText(raw string) Text { return Text{raw, strings.ToLower(raw)} }

// Pattern is a regular expression that ignores case. It is parsed on first use, and compiled only once a text holds
// its literals, which keeps start-up cheap. It is safe for concurrent use.
type Pattern struct {
	source   string
	branches func() []branch
	compiled func() *regexp.Regexp
}

// Check says why New cannot be given a source, or else returns the names of its groups.
func Check(source string) (groups []string, err error) {
	// Without the flag, an error quotes only what the user wrote.
	if _, err := syntax.Parse(source, syntax.Perl); err != nil {
		return nil, err
	}
	tree, err := syntax.Parse(ignoreCase+source, syntax.Perl)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(tree.CapNames(), func(name string) bool { return name == "" }), nil
}

const ignoreCase = "(?i)"

// New returns the pattern for a source that passes Check. Using any other panics.
func New(source string) *Pattern {
	return &Pattern{
		source:   source,
		branches: sync.OnceValue(func() []branch { return branchesOf(source) }),
		compiled: sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(ignoreCase + source) }),
	}
}

// String returns the source.
func (p *Pattern) String() string { return p.source }

// Regexp returns the expression itself, with no filter in front of it.
func (p *Pattern) Regexp() *regexp.Regexp { return p.compiled() }

// MayMatch is false of most texts that the pattern does not match, and of none that it does.
func (p *Pattern) MayMatch(t Text) bool {
	return slices.ContainsFunc(p.branches(), func(b branch) bool { return b.mayMatch(t) })
}

// Matches reports whether the pattern matches anywhere in the text.
func (p *Pattern) Matches(t Text) bool { return p.MayMatch(t) && p.compiled().MatchString(t.Raw) }

// branch is what one alternative of a pattern requires: a literal of every set. The most selective set is first.
// That of `no (?:host|space)s? .*found` is [[no host, no space, ...], [found]].
type branch []literals

// literals are in lower case, and ASCII.
type literals []string

func (b branch) mayMatch(t Text) bool {
	for _, set := range b {
		if !slices.ContainsFunc(set, func(literal string) bool { return strings.Contains(t.lower, literal) }) {
			return false
		}
	}
	return true
}
