// Package catalog holds the failure signatures: what each looks like, why it happens and what to do about it.
// docs/signatures.md describes their files.
package catalog

import (
	"cmp"
	"embed"
	"maps"
	"slices"
	"sync"

	"jtop/internal/prefilter"
)

// Retry says whether retrying can help before the cause is fixed.
type Retry string

// The answers to whether a retry can help.
const (
	RetryNo    Retry = "no"
	RetryMaybe Retry = "maybe"
	RetryYes   Retry = "yes"
)

// Signature is one family of failures. It must not be modified.
type Signature struct {
	ID, Title string
	// Severity is "error" or "warning". It applies to logs; an entity's own condition decides elsewhere.
	Severity string

	needsTime bool
	follows   []string
	clearedBy []*prefilter.Pattern
	values    []*prefilter.Pattern
	wording   wording
}

// NeedsTime reports whether the signature's messages are also those of normal progress.
func (s *Signature) NeedsTime() bool { return s.needsTime }

// Follows reports whether, in a log that shows both, this failure is a mere consequence of the other.
func (s *Signature) Follows(cause *Signature) bool { return slices.Contains(s.follows, cause.ID) }

// Describe gives the signature's general advice, with placeholders such as <unit> in its commands.
func (s *Signature) Describe() Advice { return Match{Signature: s}.Advice(Scope{}) }

// Catalog is an immutable set of signatures, safe for concurrent use.
type Catalog struct {
	signatures map[string]*Signature
	terms      terms
	// rules and sentences are in order of precedence.
	rules     []*rule
	sentences []sentence
	index     func() *lineIndex
}

//go:embed signatures/*.yaml
var builtinFiles embed.FS

var builtin = sync.OnceValue(func() *Catalog {
	catalog, err := loadBuiltin()
	if err != nil {
		panic(err) // the files are part of the binary, and a test loads them
	}
	return catalog
})

// Builtin returns the signatures that ship with jtop.
func Builtin() *Catalog { return builtin() }

// loadBuiltin leaves the patterns to be compiled on first use; a test checks them.
func loadBuiltin() (*Catalog, error) {
	catalog := &Catalog{signatures: map[string]*Signature{}, terms: terms{}}
	entries, err := builtinFiles.ReadDir("signatures")
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		text, err := builtinFiles.ReadFile("signatures/" + entry.Name())
		if err != nil {
			return nil, err
		}
		if err := (loader{catalog: catalog}).load(entry.Name(), text); err != nil {
			return nil, err
		}
	}
	catalog.rank()
	return catalog, nil
}

// With returns a catalogue that also holds the signatures of a file, which replace any of the same id.
// An error names the file, line and field.
func (c *Catalog) With(fileName string, yamlText []byte) (*Catalog, error) {
	next := &Catalog{
		signatures: maps.Clone(c.signatures), terms: maps.Clone(c.terms),
		rules: slices.Clone(c.rules), sentences: slices.Clone(c.sentences),
	}
	validator := newValidator(next.terms)
	if err := (loader{next, validator}).load(fileName, yamlText); err != nil {
		return nil, err
	}
	if err := validator.validateFollowed(next); err != nil {
		return nil, err
	}
	next.rank()
	for _, e := range validator.examples {
		if err := e.check(next); err != nil {
			return nil, err
		}
	}
	return next, nil
}

func (c *Catalog) rank() {
	slices.SortStableFunc(c.rules, compareRules)
	slices.SortStableFunc(c.sentences, func(a, b sentence) int { return cmp.Compare(b.precedence, a.precedence) })
	c.index = sync.OnceValue(func() *lineIndex { return newLineIndex(c) })
}

// compareRules breaks a tie in favour of a user's rule, and among those by id. Built-in rules stay as they are written.
func compareRules(a, b *rule) int {
	switch {
	case a.precedence != b.precedence:
		return cmp.Compare(b.precedence, a.precedence)
	case a.isBuiltin && b.isBuiltin:
		return 0
	case a.isBuiltin:
		return 1
	case b.isBuiltin:
		return -1
	}
	return cmp.Compare(a.signature.ID, b.signature.ID)
}

// define adds a signature, in place of any with its id and of all the rules for that.
func (c *Catalog) define(s *Signature) {
	c.rules = slices.DeleteFunc(c.rules, func(r *rule) bool { return r.signature.ID == s.ID })
	c.signatures[s.ID] = s
}

// All lists the signatures by id.
func (c *Catalog) All() []*Signature {
	return slices.SortedFunc(maps.Values(c.signatures), func(a, b *Signature) int { return cmp.Compare(a.ID, b.ID) })
}

// Get returns the signature with an id, or nil.
func (c *Catalog) Get(id string) *Signature { return c.signatures[id] }
