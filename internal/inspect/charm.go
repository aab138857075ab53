package inspect

// Option is one of a charm's configuration options, as an application has it.
type Option struct {
	// Type is "string", "int", "float", "boolean" or "secret".
	Name, Type, Description string
	// Source is "user", "default" or "unset". A user's value that equals the default reads "default".
	Source string
	// Value and Default are written as the juju command takes them.
	Value, Default Value
	HasDefault     bool
}

// Action is an action that a charm offers.
type Action struct {
	Name, Description string
	// Parameters has the required ones first, and is otherwise in order of name.
	Parameters []Parameter
}

// Parameter is one property of an action's JSON Schema.
type Parameter struct {
	// Type is "string", "integer", "number", "boolean", "array" or "object", or "" if the charm does not give one.
	Name, Type, Description string
	Required                bool
	// Default is written as the user would type it.
	Default    Value
	HasDefault bool
	// Choices are the only values that it takes, if the charm lists them.
	Choices []string
	// Minimum and Maximum bound a number, where the charm does.
	Minimum, Maximum *float64
}
