package catalog

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"jtop/model"
)

// Limits of one file. Nesting needs none: the decoder descends only into the fields it knows.
const (
	maxFileBytes     = 1 << 20
	maxExpandedBytes = 2 << 20
	maxPatternBytes  = 4 << 10
	bytesPerNode     = 16
)

// decoder reads YAML nodes and keeps the first mistake, with its place.
type decoder struct {
	file          string
	terms         map[string]string
	checkPatterns bool
	expanded      int
	err           error
}

// field is a value and the name under which it was found.
type field struct {
	name string
	*yaml.Node
}

func (d *decoder) fail(f field, format string, args ...any) {
	if d.err == nil {
		d.err = fmt.Errorf("%s:%d: %s", d.file, f.Line, model.Clean(f.name+": "+fmt.Sprintf(format, args...)))
	}
}

// open follows an alias and charges for the node, so that aliases cannot multiply the work.
func (d *decoder) open(f field) field {
	if f.Kind == yaml.AliasNode {
		f.Node = f.Alias
	}
	d.charge(f, bytesPerNode+len(f.Value))
	return f
}

func (d *decoder) charge(f field, bytes int) {
	if d.expanded += bytes; d.expanded > maxExpandedBytes {
		d.fail(f, "aliases and terms expand the file past %d MiB; split it", maxExpandedBytes>>20)
	}
}

func (d *decoder) pairs(f field, each func(key, value field)) {
	if f = d.open(f); f.Kind != yaml.MappingNode {
		d.fail(f, "expected lines of the form `name: value`")
		return
	}
	seen := map[string]bool{}
	for i := 0; i+1 < len(f.Content) && d.err == nil; i += 2 {
		key := d.open(field{f.Content[i].Value, f.Content[i]})
		if seen[key.name] {
			d.fail(key, "given twice")
		}
		seen[key.name] = true
		each(key, field{key.name, f.Content[i+1]})
	}
}

type readers map[string]func(field)

func (d *decoder) mapping(f field, known readers) {
	d.pairs(f, func(key, value field) {
		if read := known[key.name]; read != nil {
			read(value)
			return
		}
		d.fail(key, "unknown field; expected one of %s", strings.Join(slices.Sorted(maps.Keys(known)), ", "))
	})
}

// list takes a lone value as a list of one.
func (d *decoder) list(f field, each func(field)) {
	if f = d.open(f); f.Kind != yaml.SequenceNode {
		each(f)
		return
	}
	for _, item := range f.Content {
		if d.err == nil {
			each(field{f.name, item})
		}
	}
}

func (d *decoder) text(f field) string {
	if f = d.open(f); f.Kind != yaml.ScalarNode {
		d.fail(f, "expected text; put it in quotes if it starts with { or [, or holds a colon")
	} else if f.Tag == "!!null" || strings.TrimSpace(f.Value) == "" {
		d.fail(f, "is empty")
	}
	return strings.TrimRight(f.Value, "\n")
}

func (d *decoder) oneOf(f field, allowed ...string) string {
	value := d.text(f)
	if !slices.Contains(allowed, value) {
		d.fail(f, "expected one of %s", strings.Join(allowed, ", "))
	}
	return value
}

func (d *decoder) words(f field, allowed []string) (words []string) {
	d.list(f, func(item field) { words = append(words, d.oneOf(item, allowed...)) })
	return words
}

func (d *decoder) flag(f field) bool { return d.oneOf(f, "true", "false") == "true" }

func (d *decoder) precedence(f field) int {
	value, err := strconv.Atoi(d.text(f))
	if err != nil || value < 1 || value > ownPrecedence {
		d.fail(f, "expected a whole number from 1 to %d", ownPrecedence)
	}
	return value
}

var termReference = regexp.MustCompile(`%\{[\w-]+\}`)

// expression returns a regular expression with its terms written out.
func (d *decoder) expression(f field) string {
	source := d.text(f)
	if strings.Contains(source, "%{") {
		source = termReference.ReplaceAllStringFunc(source, func(reference string) string {
			term, known := d.terms[reference[2:len(reference)-1]]
			if !known {
				d.fail(f, "no term %s is defined above", reference)
			}
			if d.charge(f, len(term)); d.err != nil {
				return ""
			}
			return "(?:" + term + ")"
		})
	}
	if len(source) > maxPatternBytes {
		d.fail(f, "longer than %d bytes; give a list of shorter patterns", maxPatternBytes)
	}
	if d.checkPatterns && d.err == nil {
		for _, form := range []string{source, "(?i)" + source} {
			if _, err := regexp.Compile(form); err != nil {
				d.fail(f, "%v", err)
			}
		}
	}
	return source
}

func (d *decoder) patterns(f field) (patterns []*pattern) {
	d.list(f, func(item field) { patterns = append(patterns, newPattern(d.expression(item))) })
	if len(patterns) == 0 {
		d.fail(f, "is empty")
	}
	return patterns
}
