package inspector

import (
	"cmp"

	"github.com/go-json-experiment/json/jsontext"

	"jtop/internal/inspect"
	"jtop/internal/juju"
	"jtop/model"
)

// maxNesting is how deep results are unfolded. What is deeper stays JSON.
const maxNesting = 8

func taskOf(from juju.Task) inspect.Task {
	message := from.Message
	if from.Error != nil {
		message = cmp.Or(message, from.Error.Message)
	}
	results := map[string]jsontext.Value{}
	for key, value := range from.Output {
		flatten(results, modernKey(key), value, maxNesting)
	}
	task := inspect.Task{
		Unit:    model.Clean(juju.TagID(from.Action.Receiver)),
		Status:  model.Clean(from.Status),
		Message: inspect.NewValue(message),
		Results: entriesOf(results),
	}
	for _, line := range from.Log {
		task.Log = append(task.Log, inspect.TaskLine{Time: line.Time.Time, Text: inspect.NewValue(line.Message)})
	}
	return task
}

// modernKey spells the results that Juju 2.9 adds as later versions do. A charm's own keys have no capitals.
func modernKey(key string) string {
	switch key {
	case "Code":
		return "return-code"
	case "Stdout":
		return "stdout"
	case "Stderr":
		return "stderr"
	case "StdoutEncoding":
		return "stdout-encoding"
	case "StderrEncoding":
		return "stderr-encoding"
	}
	return key
}

func flatten(into map[string]jsontext.Value, key string, value jsontext.Value, depth int) {
	var members map[string]jsontext.Value
	if depth == 0 || !decode(value, &members) || len(members) == 0 {
		into[key] = value
		return
	}
	for name, member := range members {
		flatten(into, key+"."+name, member, depth-1)
	}
}
