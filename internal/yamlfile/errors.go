package yamlfile

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"jtop/model"
)

// The library gives its errors only as text, which has a line but no field.
var (
	syntaxText   = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)$`)
	unknownField = regexp.MustCompile(`(?s)^line (\d+): field (.*) not found in type (.+)$`)
	wrongType    = regexp.MustCompile("(?s)^line (\\d+): cannot unmarshal (\\S+)(?: `(.*?)(?:\\.\\.\\.)?`)? into (.+)$")
)

// Mistake is the error for an UnmarshalYAML method to return. Decode adds the file, line and field.
func Mistake(node *yaml.Node, format string, args ...any) error {
	return &mistake{node, fmt.Sprintf(format, args...)}
}

type mistake struct {
	node *yaml.Node
	text string
}

func (m *mistake) Error() string { return m.text }

// syntaxError says so if the cause is a tab, which the library's message does not.
func syntaxError(file string, text []byte, err error) error {
	for i, line := range strings.Split(string(text), "\n") {
		if strings.HasPrefix(strings.TrimLeft(line, " "), "\t") {
			return fmt.Errorf("%s:%d: indented with a tab; YAML needs spaces", file, i+1)
		}
	}
	parts := syntaxText.FindStringSubmatch(err.Error())
	return fmt.Errorf("%s:%s: not valid YAML: %s", file, cmp.Or(parts[1], "1"), model.Clean(parts[2]))
}

// explain rewords the error of decoding the document at p into a schema.
func (p Place) explain(err error, schema reflect.Type) error {
	if _, placed := errors.AsType[*placedError](err); placed {
		return err
	}
	if m, ok := errors.AsType[*mistake](err); ok {
		return p.find(func(value Place) bool { return value.node == m.node }).Errorf("%s", m.text)
	}
	text := strings.TrimPrefix(err.Error(), "yaml: ")
	if list, ok := errors.AsType[*yaml.TypeError](err); ok {
		text = list.Errors[0]
	}
	if parts := unknownField.FindStringSubmatch(text); parts != nil {
		key := p.findKey(parts[1], parts[2])
		if known := fieldNames(findType(schema, parts[3], map[reflect.Type]bool{})); len(known) > 0 {
			return key.Errorf("unknown field; use %s", strings.Join(known, ", "))
		}
		return key.Errorf("unknown field")
	}
	if parts := wrongType.FindStringSubmatch(text); parts != nil {
		value := p.find(func(value Place) bool {
			return value.onLine(parts[1]) && value.node.ShortTag() == parts[2] && strings.HasPrefix(value.node.Value, parts[3])
		})
		return value.Errorf("expected %s", describe(parts[4], findType(schema, parts[4], map[reflect.Type]bool{})))
	}
	return p.Errorf("%s", text)
}

func (p Place) onLine(number string) bool { return strconv.Itoa(p.node.Line) == number }

// find returns the last value that matches, or else p. The last is the innermost where a line has several.
func (p Place) find(matches func(Place) bool) Place {
	found := p
	_ = p.walk(func(value Place) error {
		if matches(value) {
			found = value
		}
		return nil
	})
	return found
}

func (p Place) findKey(line, name string) Place {
	found := p.child(name, p.node)
	_ = p.walk(func(value Place) error {
		for key := range value.pairs() {
			if key.onLine(line) && key.node.Value == name {
				found = key
			}
		}
		return nil
	})
	return found
}

// describe says what a value of a Go type looks like in a file. t is nil if the schema does not hold the type.
func describe(name string, t reflect.Type) string {
	if t != nil {
		name = t.Kind().String()
	}
	switch name {
	case "string":
		return "text; put it in quotes if it starts with { or [, or holds a colon"
	case "bool":
		return "true or false"
	case "int":
		return "a whole number"
	case "slice":
		return "a list"
	}
	return "lines of the form `name: value`"
}

// findType returns the type of that name among those that t is made of, or nil.
func findType(t reflect.Type, name string, seen map[reflect.Type]bool) reflect.Type {
	if t.String() == name {
		return t
	}
	if seen[t] {
		return nil
	}
	seen[t] = true
	if slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map}, t.Kind()) {
		return findType(t.Elem(), name, seen)
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	for field := range t.Fields() {
		if found := findType(field.Type, name, seen); found != nil {
			return found
		}
	}
	return nil
}

// fieldNames lists the fields that a file may give for a struct, sorted.
func fieldNames(t reflect.Type) []string {
	if t == nil || t.Kind() != reflect.Struct {
		return nil
	}
	var names []string
	for field := range t.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		switch {
		case options == "inline":
			names = append(names, fieldNames(field.Type)...)
		case field.IsExported() && name != "-":
			names = append(names, cmp.Or(name, strings.ToLower(field.Name)))
		}
	}
	slices.Sort(names)
	return names
}
