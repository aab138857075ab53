package yamlfile

import (
	"fmt"
	"iter"
	"slices"

	"go.yaml.in/yaml/v3"

	"jtop/model"
)

// Place is where a value stands in a file:
//
//	doc.Place.Field("rules").Item(2).Field("match").Errorf("is empty") // own.yaml:14: match: is empty
type Place struct {
	file string
	// name is the path of fields from the top, or from the list item that holds them, as in "stuck-after.hook".
	name   string
	node   *yaml.Node
	inList bool
	// absent says that the file has no such field. node is then its nearest parent.
	absent bool
}

// Errorf returns an error that starts with the file, line and field.
func (p Place) Errorf(format string, args ...any) error {
	text := fmt.Sprintf(format, args...)
	if p.name != "" {
		text = p.name + ": " + text
	}
	return &placedError{p.String() + ": " + model.Clean(text)}
}

// String gives the file and line.
func (p Place) String() string { return fmt.Sprintf("%s:%d", p.file, p.node.Line) }

type placedError struct{ text string }

func (e *placedError) Error() string { return e.text }

// Given reports whether the file has this field.
func (p Place) Given() bool { return !p.absent }

// Field returns the place of a field's value. A field that is not given has the line of its parent.
func (p Place) Field(name string) Place {
	for key, value := range p.Fields() {
		if key == name {
			return value
		}
	}
	missing := p.child(name, p.node)
	missing.absent = true
	return missing
}

// Fields yields the names and values of a mapping, in the order of the file.
func (p Place) Fields() iter.Seq2[string, Place] {
	return func(yield func(string, Place) bool) {
		for key, value := range p.pairs() {
			if !yield(key.node.Value, value) {
				return
			}
		}
	}
}

// Item returns the place of a list's item. A lone value is its own item, as in List.
func (p Place) Item(i int) Place {
	if p.node.Kind == yaml.SequenceNode && i < len(p.node.Content) {
		p.node = resolve(p.node.Content[i])
	}
	p.inList = true
	return p
}

func (p Place) pairs() iter.Seq2[Place, Place] {
	return func(yield func(key, value Place) bool) {
		if p.absent || p.node.Kind != yaml.MappingNode {
			return
		}
		for pair := range slices.Chunk(p.node.Content, 2) {
			name := resolve(pair[0]).Value
			if !yield(p.child(name, pair[0]), p.child(name, pair[1])) {
				return
			}
		}
	}
}

func (p Place) child(name string, node *yaml.Node) Place {
	if p.name != "" && !p.inList {
		name = p.name + "." + name
	}
	return Place{file: p.file, name: name, node: resolve(node)}
}

// walk visits p and every value under it, parents first, and stops at the first error. It follows aliases.
func (p Place) walk(visit func(Place) error) error {
	if err := visit(p); err != nil {
		return err
	}
	for _, value := range p.pairs() {
		if err := value.walk(visit); err != nil {
			return err
		}
	}
	if p.node.Kind != yaml.SequenceNode {
		return nil
	}
	for i := range p.node.Content {
		if err := p.Item(i).walk(visit); err != nil {
			return err
		}
	}
	return nil
}

func resolve(node *yaml.Node) *yaml.Node {
	if node.Alias != nil {
		return node.Alias
	}
	return node
}
