package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxFile = 1 << 20

// readText reads a file as editors on any system save it, and as it comes when pasted from a web page.
func readText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder())), maxFile+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", path, err)
	case len(text) > maxFile:
		return nil, fmt.Errorf("%s: larger than the limit of 1 MiB", path)
	case bytes.IndexByte(text, 0) >= 0:
		return nil, fmt.Errorf("%s: not a text file; save it as UTF-8", path)
	}
	plain := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(string(text))
	return fence.ReplaceAll([]byte(plain), nil), nil
}

// field is a value in a file, which knows how to say where it is.
type field struct {
	path, name string
	node       *yaml.Node
}

// readYAML returns a file's top. It keeps to nodes, so aliases are never expanded.
func readYAML(path string) (field, error) {
	text, err := readText(path)
	if err != nil {
		return field{}, err
	}
	var document, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return field{path: path, node: &yaml.Node{Kind: yaml.MappingNode}}, nil
	} else if err != nil {
		return field{}, syntaxError(path, text, err)
	}
	if err := decoder.Decode(&second); !errors.Is(err, io.EOF) && (err != nil || second.Content[0].Tag != "!!null") {
		return field{}, fmt.Errorf("%s: holds more than one YAML document; remove the --- between them", path)
	}
	return field{path: path, node: document.Content[0]}, nil
}

// syntaxError says so if the cause is a tab, which YAML's own message does not.
func syntaxError(path string, text []byte, err error) error {
	for i, line := range strings.Split(string(text), "\n") {
		if strings.HasPrefix(strings.TrimLeft(line, " "), "\t") {
			return fmt.Errorf("%s:%d: indented with a tab; YAML needs spaces", path, i+1)
		}
	}
	return fmt.Errorf("%s: not valid YAML: %s", path, strings.TrimPrefix(err.Error(), "yaml: "))
}

// fence matches the lines of Markdown that come along when an example is copied.
var fence = regexp.MustCompile("(?m)^```.*$")

func (f field) errorf(format string, args ...any) error {
	where := fmt.Sprintf("%s:%d", f.path, f.node.Line)
	if f.name != "" {
		where += ": " + f.name
	}
	return fmt.Errorf("%s: %w", where, fmt.Errorf(format, args...))
}

func (f field) child(name string, node *yaml.Node) field {
	if node.Alias != nil {
		node = node.Alias
	}
	return field{f.path, strings.Trim(f.name+"."+name, "."), node}
}

// readers says what to do with each field of a mapping.
type readers map[string]func(field) error

func (f field) mapping(known readers) error {
	if f.node.Tag == "!!null" {
		return nil
	}
	if f.node.Kind != yaml.MappingNode {
		return f.errorf("expected fields, as in \"%s: ...\"", slices.Sorted(maps.Keys(known))[0])
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(f.node.Content, 2) {
		name := pair[0].Value
		read, found := known[name]
		switch {
		case !found:
			return f.child(name, pair[0]).errorf("unknown field; use %s", strings.Join(slices.Sorted(maps.Keys(known)), ", "))
		case seen[name]:
			return f.child(name, pair[0]).errorf("given twice")
		}
		seen[name] = true
		if err := read(f.child(name, pair[1])); err != nil {
			return err
		}
	}
	return nil
}

func text(to *string) func(field) error {
	return func(f field) error {
		if f.node.Kind != yaml.ScalarNode || f.node.Tag == "!!null" {
			return f.errorf("expected one value; put quotes around one that begins with #")
		}
		*to = f.node.Value
		return nil
	}
}

func flag(to *bool) func(field) error {
	return func(f field) error {
		if f.node.Kind != yaml.ScalarNode || f.node.Tag == "!!null" || f.node.Decode(to) != nil {
			return f.errorf("expected true or false")
		}
		return nil
	}
}

func duration(to *time.Duration) func(field) error {
	return func(f field) error {
		d, err := time.ParseDuration(f.node.Value)
		if err != nil || d <= 0 {
			return f.errorf("expected a length of time, such as 90s, 10m or 1h30m")
		}
		*to = d
		return nil
	}
}
