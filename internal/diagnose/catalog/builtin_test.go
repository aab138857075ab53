package catalog

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"jtop/internal/prefilter"
	"jtop/internal/yamlfile"
)

// builtinFile is a built-in file as it is written.
type builtinFile struct {
	name       string
	terms      map[string]string
	signatures []writtenSignature
}

type writtenSignature struct {
	signatureSpec
	built    []*rule
	examples []example
}

func readBuiltin(t *testing.T) []builtinFile {
	paths, _ := fs.Glob(builtinFiles, "signatures/*.yaml")
	var files []builtinFile
	for _, name := range paths {
		text, _ := builtinFiles.ReadFile(name)
		documents, err := yamlfile.Decode[fileSpec](path.Base(name), text)
		if err != nil || len(documents) != 1 {
			t.Fatalf("%s: %d documents, %v", name, len(documents), err)
		}
		spec, at := documents[0].Value, documents[0].Place.Field("signatures")
		file := builtinFile{name: path.Base(name), terms: spec.Terms}
		for i, s := range spec.Signatures {
			var built []*rule
			for j := range s.Rules {
				source := at.Item(i).Field("rules").Item(j).String()
				built = append(built, Builtin().rules[slices.IndexFunc(Builtin().rules, func(r *rule) bool {
					return r.source == source
				})])
			}
			file.signatures = append(file.signatures, writtenSignature{s, built, s.examples(built, at.Item(i))})
		}
		files = append(files, file)
	}
	return files
}

func (s writtenSignature) examplesOf(r *rule) []example {
	return slices.DeleteFunc(slices.Clone(s.examples), func(e example) bool { return e.rule != r })
}

func eachBuiltinSignature(t *testing.T, check func(*testing.T, writtenSignature)) {
	for _, file := range readBuiltin(t) {
		t.Run(file.name, func(t *testing.T) {
			for _, s := range file.signatures {
				check(t, s)
			}
		})
	}
}

func TestBuiltinExamples(t *testing.T) {
	eachBuiltinSignature(t, func(t *testing.T, s writtenSignature) {
		for i, r := range s.built {
			if len(s.Rules[i].Examples) == 0 {
				t.Errorf("%s: the rule has no examples", r.source)
			}
		}
		for _, e := range s.examples {
			if err := e.check(Builtin()); err != nil {
				t.Error(err)
			}
		}
	})
}

func TestBuiltinLayout(t *testing.T) {
	const longestPattern = 120
	eachBuiltinSignature(t, func(t *testing.T, s writtenSignature) {
		for i, r := range s.built {
			spec := s.Rules[i]
			hasNumber := spec.Shared.Precedence != nil || s.Shared.Precedence != nil
			if hasNumber || r.precedence == userPrecedence {
				t.Errorf("%s: the rule needs a tier", r.source)
			}
			for _, source := range slices.Concat(spec.Match, spec.Also, spec.Shared.Unless, s.Shared.Unless) {
				isSeveral := slices.ContainsFunc(alternativesOf(source), func(a alternative) bool { return a.depth == 0 })
				if isSeveral || len(source) > longestPattern {
					t.Errorf("%s: split the pattern %s", r.source, source)
				}
			}
		}
	})
}

func TestBuiltinAlternativesAreNeeded(t *testing.T) {
	eachBuiltinSignature(t, func(t *testing.T, s writtenSignature) {
		for _, unneeded := range unneededIn(s, Builtin().terms) {
			t.Error(unneeded)
		}
	})
}

// unneededIn lists the alternatives of a signature's patterns without which its examples fare the same.
func unneededIn(s writtenSignature, known terms) []string {
	var unneeded []string
	try := func(where string, sources texts, matters func(without texts) bool) {
		for i, source := range sources {
			for _, a := range append(alternativesOf(source), alternative{end: len(source)}) {
				without := slices.Clone(sources)
				without[i] = a.disabledIn(source)
				if !matters(without) {
					unneeded = append(unneeded, where+": no example needs `"+source[a.start:a.end]+"` in "+source)
				}
			}
		}
	}
	try(textOr(s.ID, textOr(s.Extends, "")), s.Shared.Unless, func(without texts) bool {
		changed := s
		changed.Shared.Unless = without
		return changed.anyRuleDiffers(known)
	})
	for i, r := range s.built {
		changed := s
		changed.Rules = slices.Clone(s.Rules)
		spec := &changed.Rules[i]
		for _, field := range []*texts{&spec.Match, &spec.Also, &spec.Shared.Unless} {
			whole := *field
			try(r.source, whole, func(without texts) bool {
				*field = without
				return changed.ruleDiffers(i, known)
			})
			*field = whole
		}
	}
	return unneeded
}

func (s writtenSignature) anyRuleDiffers(known terms) bool {
	for i := range s.Rules {
		if s.ruleDiffers(i, known) {
			return true
		}
	}
	return false
}

// ruleDiffers reports whether a rule as it is now written treats any of its examples otherwise than as it was built.
func (s writtenSignature) ruleDiffers(i int, known terms) bool {
	built, spec := s.built[i], s.Rules[i]
	changed := *built
	changed.match = reusing(built.match, known.patterns(spec.Match))
	changed.also = reusing(built.also, known.patterns(spec.Also))
	changed.unless = reusing(built.unless, known.patterns(slices.Concat(s.Shared.Unless, spec.Shared.Unless)))
	return slices.ContainsFunc(s.examplesOf(built), func(e example) bool {
		text := newText(withoutHook(e.subject.Message))
		before, accepted := built.accepts(text)
		after, stillAccepted := changed.accepts(text)
		sameValues := maps.Equal(built.matchOf(text, before).Values(), changed.matchOf(text, after).Values())
		return accepted != stillAccepted || accepted && !sameValues
	})
}

// reusing spares compiling the patterns that have not changed.
func reusing(compiled, fresh []*prefilter.Pattern) []*prefilter.Pattern {
	for i, p := range fresh {
		if p.String() == compiled[i].String() {
			fresh[i] = compiled[i]
		}
	}
	return fresh
}

func TestBuiltinTermsAreNeeded(t *testing.T) {
	files := readBuiltin(t)
	for _, file := range files {
		t.Run(file.name, func(t *testing.T) {
			for name, source := range file.terms {
				users := usersOf(Builtin().terms[name], files)
				for _, a := range alternativesOf(source) {
					without := termsWith(t, name, a.disabledIn(source))
					differs := func(s writtenSignature) bool { return s.anyRuleDiffers(without) }
					// A term that no built-in rule uses is kept for users' files.
					if len(users) > 0 && !slices.ContainsFunc(users, differs) {
						t.Errorf("no example needs `%s` in the term %s", source[a.start:a.end], name)
					}
				}
			}
		})
	}
}

// usersOf lists the signatures with a rule that holds an expanded term.
func usersOf(term string, files []builtinFile) []writtenSignature {
	holdsTerm := func(p *prefilter.Pattern) bool { return strings.Contains(p.String(), "(?:"+term+")") }
	usesTerm := func(r *rule) bool { return slices.ContainsFunc(slices.Concat(r.match, r.also, r.unless), holdsTerm) }
	var users []writtenSignature
	for _, file := range files {
		for _, s := range file.signatures {
			if slices.ContainsFunc(s.built, usesTerm) {
				users = append(users, s)
			}
		}
	}
	return users
}

// termsWith returns the built-in terms with one of them rewritten, also within the others.
func termsWith(t *testing.T, name, source string) terms {
	changed := maps.Clone(Builtin().terms)
	expanded, err := changed.expand(source)
	if err != nil {
		t.Fatal(err)
	}
	was := changed[name]
	for other, text := range changed {
		changed[other] = strings.ReplaceAll(text, "(?:"+was+")", "(?:"+expanded+")")
	}
	changed[name] = expanded
	return changed
}

func TestAnUnneededAlternativeIsFound(t *testing.T) {
	text := minimal + "  rules: {match: ['(?:red|green) light', siren], unless: test, examples: [red light, siren]}"
	documents, err := yamlfile.Decode[fileSpec]("own.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	spec, at := documents[0].Value.Signatures[0], documents[0].Place.Item(0)
	built := spec.buildRules(spec.build(terms{}), terms{}, at)
	got := unneededIn(writtenSignature{spec, built, spec.examples(built, at)}, terms{})
	want := []string{
		"own.yaml:5: no example needs `green` in (?:red|green) light",
		"own.yaml:5: no example needs `test` in test",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
