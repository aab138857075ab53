// Package yamlfile decodes YAML that a user wrote into structs, strictly, and names the file, line and field of a
// mistake.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"jtop/internal/textfile"
)

// MaxSize is the most text that one file may hold.
const MaxSize = 1 << 20

// fence matches the lines of Markdown that come along when an example is copied.
var fence = regexp.MustCompile("(?m)^```.*$")

// Read returns a file's text, less what editors and web pages add. Every line keeps its number.
func Read(path string) ([]byte, error) {
	raw, err := textfile.ReadFile(path, MaxSize)
	if err != nil {
		return nil, err
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(string(raw))
	text = strings.ToValidUTF8(text, "\ufffd") // after a UTF-8 byte order mark, stray bytes come through as they are
	return []byte(fence.ReplaceAllString(text, "")), nil
}

// Document is one decoded YAML document. Its Place words the mistakes that validation finds.
type Document[T any] struct {
	Value T
	Place Place
}

// Load reads and decodes a file of one document. An empty file gives the zero T.
func Load[T any](path string, mayBeEmpty ...string) (Document[T], error) {
	text, err := Read(path)
	if err != nil {
		return Document[T]{}, err
	}
	documents, err := Decode[T](path, text, mayBeEmpty...)
	switch {
	case err != nil:
		return Document[T]{}, err
	case len(documents) == 0:
		return Document[T]{Place: Place{file: path, node: &yaml.Node{Line: 1}}}, nil
	case len(documents) > 1:
		return Document[T]{}, fmt.Errorf("%s: holds more than one YAML document; remove the --- between them", path)
	}
	return documents[0], nil
}

// Decode decodes each document in text that is not empty. It refuses a field that T lacks, one that is given twice,
// and one with no value, unless mayBeEmpty names it.
//
// A type that takes several forms should have the method UnmarshalYAML(func(any) error) error, as List does:
// decoding from a *yaml.Node would let unknown fields through.
func Decode[T any](file string, text []byte, mayBeEmpty ...string) ([]Document[T], error) {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	var documents []Document[T]
	for {
		next := checked[T]{Place: Place{file: file}}
		err := decoder.Decode(&next)
		switch {
		case errors.Is(err, io.EOF):
			return documents, nil
		case err != nil && next.Place.node == nil:
			return nil, syntaxError(file, text, err)
		case err != nil:
			return nil, next.Place.explain(err, reflect.TypeFor[T]())
		case next.Place.node == nil:
			continue
		}
		if err := next.Place.checkValues(mayBeEmpty); err != nil {
			return nil, err
		}
		documents = append(documents, Document[T](next))
	}
}

// checked is a Document that keeps its nodes, and checks their size before it decodes them.
type checked[T any] Document[T]

func (c *checked[T]) UnmarshalYAML(unmarshal func(any) error) error {
	c.Place.node = Node(unmarshal)
	if err := c.Place.checkSize(); err != nil {
		return err
	}
	return unmarshal(&c.Value)
}

// Node returns what an UnmarshalYAML method is about to decode, so that it can choose by the node's Kind.
func Node(unmarshal func(any) error) *yaml.Node {
	kept := keptNode{node: &yaml.Node{}}
	_ = unmarshal(&kept) // the error of too many aliases comes again when the caller decodes
	return kept.node
}

type keptNode struct{ node *yaml.Node }

func (k *keptNode) UnmarshalYAML(node *yaml.Node) error {
	k.node = node
	return nil
}

// List is a list that may also be written as a lone value.
type List[T any] []T

// UnmarshalYAML takes a lone value as a list of one.
func (l *List[T]) UnmarshalYAML(unmarshal func(any) error) error {
	if Node(unmarshal).Kind == yaml.SequenceNode {
		return unmarshal((*[]T)(l))
	}
	*l = make(List[T], 1)
	return unmarshal(&(*l)[0])
}
