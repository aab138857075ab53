package juju

import (
	"bytes"
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

var (
	leaderName   = regexp.MustCompile(`^[a-z][a-z0-9-]*/leader$`)
	operationTag = regexp.MustCompile(`^operation-\d+$`)
)

type enqueueParams struct {
	Actions []enqueuedAction `json:"actions"`
}

type enqueuedAction struct {
	Tag        string         `json:"tag"` // the controller chooses it
	Receiver   string         `json:"receiver"`
	Name       string         `json:"name"`
	Parameters jsontext.Value `json:"parameters"`
}

type enqueueReply struct {
	Operation string `json:"operation"`
	Tasks     []struct {
		Error *APIError `json:"error"`
	} `json:"actions"`
}

// RunAction queues a charm's action for a unit, such as "db/0" or "db/leader", and returns the operation's number.
// The parameters are a JSON object, or nothing. Errors are as for RetryProvisioning, and none repeats a parameter.
func (c *Conn) RunAction(ctx context.Context, receiver, name string, parameters []byte) (operation string, err error) {
	switch {
	case unitName.MatchString(receiver):
		receiver = UnitTag(receiver)
	case !leaderName.MatchString(receiver): // a leader is sent as it is, not as a tag
		return "", fail(ErrNotSent, fmt.Sprintf("%q names neither a unit nor a leader", receiver), "")
	}
	object := jsontext.Value(parameters)
	if len(object) == 0 {
		object = jsontext.Value("{}")
	}
	if object.Kind() != '{' || !object.IsValid() {
		return "", fail(ErrNotSent, "the parameters of "+name+" are not a JSON object", "")
	}
	params := enqueueParams{[]enqueuedAction{{Receiver: receiver, Name: name, Parameters: object}}}
	var reply enqueueReply
	if err = c.call(ctx, "Action", "EnqueueOperation", params, &reply); err == nil {
		operation, err = reply.operation()
	}
	return operation, advise(withoutValues(err, valuesIn(object)...))
}

func (r enqueueReply) operation() (string, error) {
	for _, task := range r.Tasks {
		if task.Error != nil {
			return "", task.Error
		}
	}
	if len(r.Tasks) == 0 || !operationTag.MatchString(r.Operation) {
		return "", withClass(ErrReplyLost, notUnderstood("its reply to Action.EnqueueOperation names no task"))
	}
	return strings.TrimPrefix(r.Operation, "operation-"), nil
}

// valuesIn lists the strings and numbers of an action's parameters at any depth, which is what a refusal can repeat.
// The parameters' own names are left out. The keys of a nested object are not, since the user typed them.
func valuesIn(parameters []byte) (values []string) {
	dec := jsontext.NewDecoder(bytes.NewReader(parameters), lenient())
	for {
		token, err := dec.ReadToken()
		if err != nil {
			return values
		}
		_, read := dec.StackIndex(dec.StackDepth())
		isName := dec.StackDepth() == 1 && read%2 == 1
		if kind := token.Kind(); !isName && (kind == '"' || kind == '0') {
			values = append(values, token.String())
		}
	}
}
