package inspector

import (
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"jtop/internal/inspect"
	"jtop/internal/juju"
	"jtop/model"
)

func optionsOf(byName map[string]juju.Option) (options []inspect.Option) {
	for _, name := range sortedKeys(byName) {
		option := byName[name]
		options = append(options, inspect.Option{
			Name:        model.Clean(name),
			Type:        model.Clean(option.Type),
			Description: model.Clean(option.Description),
			Source:      model.Clean(option.Source),
			Value:       valueOf(option.Value),
			Default:     valueOf(option.Default),
			HasDefault:  isGiven(option.Default),
		})
	}
	return options
}

func actionsOf(specs map[string]juju.ActionSpec) (actions []inspect.Action, err error) {
	for _, name := range sortedKeys(specs) {
		spec := specs[name]
		var declared schema
		// Showing no parameters would say that it takes none.
		if isGiven(spec.Schema) && !decode(spec.Schema, &declared) {
			return nil, fmt.Errorf("the parameters of %s are not a JSON Schema", name)
		}
		actions = append(actions, inspect.Action{
			Name: model.Clean(name), Description: model.Clean(spec.Description), Parameters: declared.parameters(),
		})
	}
	return actions, nil
}

// schema is the part of an action's JSON Schema that a form needs. The controller checks the rest.
type schema struct {
	Properties map[string]jsontext.Value `json:"properties"`
	Required   jsontext.Value            `json:"required"`
}

// property is tolerant, since charms write these by hand.
type property struct {
	Type        jsontext.Value `json:"type"`
	Description jsontext.Value `json:"description"`
	Default     jsontext.Value `json:"default"`
	Choices     jsontext.Value `json:"enum"`
	Minimum     jsontext.Value `json:"minimum"`
	Maximum     jsontext.Value `json:"maximum"`
}

func (s schema) parameters() []inspect.Parameter {
	// A required name need not be among the properties.
	required := slices.Compact(slices.Sorted(slices.Values(listOf(s.Required))))
	var parameters []inspect.Parameter
	for _, name := range required {
		parameters = append(parameters, s.parameter(name, true))
	}
	for _, name := range sortedKeys(s.Properties) {
		if _, isRequired := slices.BinarySearch(required, name); !isRequired {
			parameters = append(parameters, s.parameter(name, false))
		}
	}
	return parameters
}

func (s schema) parameter(name string, required bool) inspect.Parameter {
	var p property
	decode(s.Properties[name], &p) // anything but an object declares nothing
	choices := listOf(p.Choices)
	for i, choice := range choices {
		choices[i] = model.Clean(choice)
	}
	return inspect.Parameter{
		Name:        model.Clean(name),
		Type:        typeOf(p.Type),
		Description: model.Clean(textOf(p.Description)),
		Required:    required,
		Default:     valueOf(p.Default),
		HasDefault:  isGiven(p.Default),
		Choices:     choices,
		Minimum:     numberOf(p.Minimum),
		Maximum:     numberOf(p.Maximum),
	}
}

// typeOf is "" unless there is one type, apart from null: ["string", "null"] is a string.
func typeOf(raw jsontext.Value) string {
	types := listOf(raw)
	if raw.Kind() == '"' {
		types = []string{textOf(raw)}
	}
	known := []string{"string", "integer", "number", "boolean", "array", "object"}
	types = slices.DeleteFunc(types, func(name string) bool { return !slices.Contains(known, name) })
	if len(types) != 1 {
		return ""
	}
	return types[0]
}

// listOf is nil for anything but a list. It leaves out nulls.
func listOf(raw jsontext.Value) (texts []string) {
	var items []jsontext.Value
	decode(raw, &items)
	for _, item := range items {
		if isGiven(item) {
			texts = append(texts, textOf(item))
		}
	}
	return texts
}

func numberOf(raw jsontext.Value) *float64 {
	var number float64
	if !isGiven(raw) || !decode(raw, &number) {
		return nil
	}
	return &number
}
