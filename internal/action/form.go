package action

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"jtop/internal/inspect"
)

var (
	secretURI = regexp.MustCompile(`^secret:(?://[0-9a-f-]{36}/)?[0-9a-z]{20}$`)
	decimal   = regexp.MustCompile(`^[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?$`)
	// whole has no leading zero, with which Juju would read an option as octal.
	whole = regexp.MustCompile(`^[-+]?(?:0|[1-9]\d*)$`)
)

// CheckOption says why what was typed is not a value of an option. The error never quotes it.
func CheckOption(option inspect.Option, typed string) error {
	var err error
	switch option.Type {
	case "int":
		_, err = parseWhole(typed)
	case "float":
		_, err = parseNumber(typed)
	case "boolean":
		_, err = parseBoolean(typed)
	case "secret":
		if !secretURI.MatchString(strings.TrimSpace(typed)) {
			err = errors.New("give the URI that juju add-secret printed, secret: and 20 characters, and not the secret itself")
		}
	default:
		err = checkText(typed)
	}
	return err
}

// OptionParams are the parameters of SetOption for a value that has passed CheckOption.
func OptionParams(option inspect.Option, typed string) map[string]string {
	params := map[string]string{ParamOption: option.Name, ParamValue: strings.TrimSpace(typed)}
	switch option.Type {
	case "boolean":
		params[ParamValue] = strings.ToLower(params[ParamValue])
	case "int", "float", "secret":
	default:
		params[ParamValue] = typed
	}
	if IsSecretOption(option, typed) {
		params[ParamSecret] = "true"
	}
	return params
}

// CheckParameter says why what was typed is not a value of an action's parameter. The error never quotes it.
// To type nothing leaves the parameter out.
func CheckParameter(p inspect.Parameter, typed string) error {
	_, err := encodeParameter(p, typed)
	return err
}

// ActionParams are the parameters of RunAction for what was typed, by the parameter's name.
//
//nolint:revive // The action in its name is a charm's, as the option in OptionParams is.
func ActionParams(a inspect.Action, typed map[string]string) (map[string]string, error) {
	for _, name := range slices.Sorted(maps.Keys(typed)) {
		if !slices.ContainsFunc(a.Parameters, func(p inspect.Parameter) bool { return p.Name == name }) {
			return nil, fmt.Errorf("%s has no parameter %s", a.Name, name)
		}
	}
	object := map[string]jsontext.Value{}
	var secrets []string
	for _, p := range a.Parameters {
		encoded, err := encodeParameter(p, typed[p.Name])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.Name, err)
		}
		if encoded == nil {
			continue
		}
		object[p.Name] = encoded
		if IsSecretParameter(p, typed[p.Name]) {
			secrets = append(secrets, p.Name)
		}
	}
	parameters, err := json.Marshal(object, json.Deterministic(true))
	if err != nil {
		return nil, errors.New("the parameters cannot be written as JSON") // err could quote one
	}
	params := map[string]string{ParamAction: a.Name, ParamParameters: string(parameters)}
	if len(secrets) > 0 {
		params[ParamSecret] = strings.Join(secrets, ",")
	}
	return params, nil
}

// encodeParameter returns nil for a parameter that is left out.
func encodeParameter(p inspect.Parameter, typed string) (jsontext.Value, error) {
	if typed == "" {
		return omitParameter(p)
	}
	if err := checkText(typed); err != nil {
		return nil, err
	}
	if len(p.Choices) > 0 && !slices.Contains(p.Choices, typed) {
		return nil, errors.New("give one of " + strings.Join(p.Choices, ", "))
	}
	switch p.Type {
	case "integer", "number":
		return encodeNumber(p, typed)
	case "boolean":
		value, err := parseBoolean(typed)
		return jsontext.Value(strconv.FormatBool(value)), err
	case "array":
		return encodeJSON(typed, '[', `give a list in JSON, such as ["a", "b"]`)
	case "object":
		return encodeJSON(typed, '{', `give an object in JSON, such as {"a": 1}`)
	case "":
		if value := jsontext.Value(typed); value.IsValid() { // as juju run would take it
			return value, nil
		}
	}
	return json.Marshal(typed)
}

func omitParameter(p inspect.Parameter) (jsontext.Value, error) {
	switch {
	case !p.Required:
		return nil, nil
	case p.HasDefault && p.Default.Reveal() != "": // Juju checks for it before it fills in defaults
		return encodeParameter(p, p.Default.Reveal())
	}
	return nil, errors.New("give a value: it is required")
}

func encodeNumber(p inspect.Parameter, typed string) (jsontext.Value, error) {
	number, err := parseNumber(typed)
	written := formatNumber(number)
	if p.Type == "integer" {
		var integer int64
		integer, err = parseWhole(typed)
		written = strconv.FormatInt(integer, 10)
	}
	switch {
	case err != nil:
		return nil, err
	case p.Minimum != nil && number < *p.Minimum:
		return nil, errors.New("give at least " + formatNumber(*p.Minimum))
	case p.Maximum != nil && number > *p.Maximum:
		return nil, errors.New("give at most " + formatNumber(*p.Maximum))
	}
	return jsontext.Value(written), nil
}

func formatNumber(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }

func encodeJSON(typed string, kind jsontext.Kind, otherwise string) (jsontext.Value, error) {
	value := jsontext.Value(typed)
	if !value.IsValid() || value.Kind() != kind {
		return nil, errors.New(otherwise)
	}
	return value, nil
}

func parseWhole(typed string) (int64, error) {
	typed = strings.TrimSpace(typed)
	if !whole.MatchString(typed) {
		return 0, errors.New("give a whole number, with no leading zero")
	}
	number, err := strconv.ParseInt(typed, 10, 64)
	if err != nil {
		return 0, errors.New("the number is too large")
	}
	return number, nil
}

func parseNumber(typed string) (float64, error) {
	typed = strings.TrimSpace(typed)
	if !decimal.MatchString(typed) {
		return 0, errors.New("give a number, such as 1.5")
	}
	number, _ := strconv.ParseFloat(typed, 64)
	if math.IsInf(number, 0) {
		return 0, errors.New("the number is too large")
	}
	return number, nil
}

func parseBoolean(typed string) (bool, error) {
	switch strings.ToLower(strings.TrimSpace(typed)) {
	case "true":
		return true, nil
	case "false":
		return false, nil
	}
	return false, errors.New("give true or false")
}

// checkText refuses what a command on the screen could not show.
func checkText(text string) error {
	isControl := func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }
	if !utf8.ValidString(text) || strings.ContainsFunc(text, isControl) {
		return errors.New("it has a control character, or is not valid UTF-8")
	}
	return nil
}
