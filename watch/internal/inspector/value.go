package inspector

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"jtop/internal/inspect"
	"jtop/model"
)

// decode is as lenient as Juju's own decoder. It reports whether raw had the shape of into.
func decode(raw jsontext.Value, into any) bool {
	return json.Unmarshal(raw, into, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)) == nil
}

func isGiven(raw jsontext.Value) bool { return len(raw) > 0 && raw.Kind() != 'n' }

// textOf writes a value as the user would type it: a string bare, and a list or an object as JSON.
func textOf(raw jsontext.Value) string {
	var text string
	switch {
	case !isGiven(raw):
		return ""
	case raw.Kind() == '0':
		return plainNumber(string(raw))
	case decode(raw, &text):
		return text
	}
	compact := raw.Clone()
	_ = compact.Compact() // it stays as it was if it cannot be made shorter
	return string(compact)
}

// plainNumber writes a whole number in full. One that has been through a float can come as 1e+06, which an option of
// type int would refuse.
func plainNumber(text string) string {
	if !strings.ContainsAny(text, ".eE") {
		return text
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || number != math.Trunc(number) || math.Abs(number) > math.MaxInt64 {
		return text
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}

func valueOf(raw jsontext.Value) inspect.Value { return inspect.NewValue(textOf(raw)) }

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

func entriesOf(data map[string]jsontext.Value) (entries []inspect.Entry) {
	for _, key := range sortedKeys(data) {
		entries = append(entries, inspect.Entry{Key: model.Clean(key), Value: valueOf(data[key])})
	}
	return entries
}
