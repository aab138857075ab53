package sim

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// ActionParam is a parameter of a charm's action.
type ActionParam struct {
	Name, Description string
	Type              string // string (or ""), integer, number, boolean, array or object
	Default           any
	Required          bool
	Enum              []string
}

// schema is the action's parameters as JSON Schema.
func (a CharmAction) schema() object {
	properties := object{}
	schema := object{"type": "object", "title": a.Name, "description": a.Description, "properties": properties}
	var required []string
	for _, p := range a.Params {
		property := object{"type": cmp.Or(p.Type, "string"), "description": p.Description}
		if p.Default != nil {
			property["default"] = p.Default
		}
		if p.Enum != nil {
			property["enum"] = p.Enum
		}
		if p.Required {
			required = append(required, p.Name)
		}
		properties[p.Name] = property
	}
	if required != nil {
		schema["required"] = required
	}
	if a.Strict {
		schema["additionalProperties"] = false
	}
	return schema
}

// validate returns the parameters with their defaults. As in Juju, a refusal quotes what was given, secrets too.
func (a CharmAction) validate(given object) (object, *rpcError) {
	complete := object{}
	maps.Copy(complete, given)
	all := must(json.Marshal(complete))
	undeclared := maps.Clone(complete)
	var faults []string
	for _, p := range a.Params {
		delete(undeclared, p.Name)
		value, isGiven := given[p.Name]
		switch {
		case isGiven:
			faults = append(faults, p.faults(value)...)
		case p.Required:
			faults = append(faults, fmt.Sprintf("(root) : %q property is missing and required, given %s", p.Name, all))
		case p.Default != nil:
			complete[p.Name] = p.Default
		}
	}
	if a.Strict {
		for _, name := range sortedKeys(undeclared) {
			faults = append(faults, fmt.Sprintf("(root) : additional property %q is not allowed, given %s", name, all))
		}
	}
	if faults != nil {
		return nil, failure("", "validation failed: %s", strings.Join(faults, "; "))
	}
	return complete, nil
}

func (p ActionParam) faults(value any) []string {
	wanted := cmp.Or(p.Type, "string")
	var rule string
	switch {
	case !hasType(value, wanted):
		rule = "must be of type " + wanted
	case p.Enum != nil && !slices.Contains(p.Enum, fmt.Sprint(value)):
		rule = fmt.Sprintf("must match one of the enum values %s", must(json.Marshal(p.Enum)))
	default:
		return nil
	}
	return []string{fmt.Sprintf("(root).%s : %s, given %s", p.Name, rule, must(json.Marshal(value)))}
}

func hasType(value any, wanted string) bool {
	switch v := value.(type) {
	case string:
		return wanted == "string"
	case bool:
		return wanted == "boolean"
	case float64:
		return wanted == "number" || wanted == "integer" && v == math.Trunc(v)
	case []any:
		return wanted == "array"
	case object:
		return wanted == "object"
	}
	return false
}
