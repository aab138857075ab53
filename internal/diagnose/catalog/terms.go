package catalog

import (
	"fmt"
	"regexp"
	"strings"
)

const maxPatternBytes = 4 << 10

// terms are the named parts of patterns, each with the terms in it written out.
type terms map[string]string

var termReference = regexp.MustCompile(`%\{[\w-]+\}`)

// expand writes out the terms in a pattern.
func (t terms) expand(source string) (string, error) {
	source = trimmed(source)
	var expanded strings.Builder
	done := 0
	for _, found := range termReference.FindAllStringIndex(source, -1) {
		reference := source[found[0]:found[1]]
		term, known := t[reference[len("%{"):len(reference)-len("}")]]
		if !known {
			return "", fmt.Errorf("no term %s is defined above", reference)
		}
		if expanded.Len() > maxPatternBytes {
			break
		}
		expanded.WriteString(source[done:found[0]] + "(?:" + term + ")")
		done = found[1]
	}
	expanded.WriteString(source[done:])
	if expanded.Len() > maxPatternBytes {
		return "", fmt.Errorf("longer than %d bytes; give a list of shorter patterns", maxPatternBytes)
	}
	return expanded.String(), nil
}

// trimmed drops the line break that ends a YAML block.
func trimmed(text string) string { return strings.TrimRight(text, "\n") }
