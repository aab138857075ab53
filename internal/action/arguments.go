package action

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"jtop/internal/inspect"
	"jtop/model"
)

// argument is a parameter that is given to a charm's action.
type argument struct {
	name   string
	value  jsontext.Value
	secret bool
}

// arguments are in order of name.
type arguments []argument

func parametersOf(action model.Action) string { return cmp.Or(action.Params[ParamParameters], "{}") }

func checkObject(text string) error {
	_, err := encodeJSON(text, '{', "it is not a JSON object")
	return err
}

// argumentsOf reads the parameters of a RunAction, which have passed checkObject.
func argumentsOf(action model.Action) arguments {
	var object map[string]jsontext.Value
	if json.Unmarshal([]byte(parametersOf(action)), &object) != nil {
		return nil
	}
	// Not split at the commas, since a name could have one.
	secrets := "," + action.Params[ParamSecret] + ","
	var all arguments
	for _, name := range slices.Sorted(maps.Keys(object)) {
		all = append(all, argument{name, object[name], strings.Contains(secrets, ","+name+",")})
	}
	return all
}

var (
	// commandLineKey is a name that juju run takes before "=". It would read a dot as nesting.
	commandLineKey = regexp.MustCompile(`^[a-z0-9](?:[a-z0-9-]*[a-z0-9])?$`)
	// A plainString needs no quotes in YAML, unless it is a yamlKeyword.
	plainString = regexp.MustCompile(`^[A-Za-z/][\w./-]*$`)
	yamlKeyword = regexp.MustCompile(`(?i)^(?:y|n|yes|no|on|off|true|false|null)$`)
)

func (all arguments) fitCommandLine() bool {
	return !slices.ContainsFunc(all, func(a argument) bool { return !commandLineKey.MatchString(a.name) })
}

// maskedWords writes each as name=value. juju run reads the value as YAML, which JSON is too.
func (all arguments) maskedWords() []string {
	var words []string
	for _, a := range all {
		written := a.masked()
		if text := a.text(); a.value.Kind() == '"' && !a.secret && isPlainYAML(text) {
			written = text
		}
		words = append(words, a.name+"="+written)
	}
	return words
}

func isPlainYAML(text string) bool {
	return plainString.MatchString(text) && !yamlKeyword.MatchString(text)
}

func (all arguments) maskedJSON() string {
	var members []string
	for _, a := range all {
		name, _ := jsontext.AppendQuote(nil, a.name) // it was read from valid JSON
		members = append(members, string(name)+": "+a.masked())
	}
	return "{" + strings.Join(members, ", ") + "}"
}

// masked keeps the quotes of a secret string, so that what is put between them is a string too.
func (a argument) masked() string {
	switch {
	case !a.secret:
		return string(a.value)
	case a.value.Kind() == '"':
		return `"` + inspect.Hidden + `"`
	}
	return inspect.Hidden
}

// text is a string without its quotes, and any other value as JSON.
func (a argument) text() string {
	var text string
	if json.Unmarshal(a.value, &text) != nil {
		return string(a.value)
	}
	return text
}

// values has each string inside a list or an object too, since an error may quote just that.
func (all arguments) values() []value {
	var values []value
	for _, a := range all {
		values = append(values, value{string(a.value), a.secret && a.value.Kind() != '"'})
		tokens := jsontext.NewDecoder(strings.NewReader(string(a.value)))
		for token, err := tokens.ReadToken(); err == nil; token, err = tokens.ReadToken() {
			if token.Kind() == '"' {
				values = append(values, value{token.String(), a.secret})
			}
		}
	}
	return values
}
