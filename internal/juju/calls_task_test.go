package juju

import (
	"fmt"
	"strings"
	"testing"
)

// connectOffering connects to a controller with those versions of the Action facade, and one answer to every call.
func connectOffering(t *testing.T, actionVersions, answer string) *Conn {
	_, e, opts := serveTLS(t, scripted(func(call scriptedCall) string {
		if call.Method != "Login" {
			return answer
		}
		more := `[{"name":"Charms","versions":[7]},{"name":"Action","versions":[` + actionVersions + `]},{`
		return strings.Replace(welcome, "[{", more, 1)
	}))
	return e.connect(t, opts)
}

func TestWhatBecomesOfAQueuedAction(t *testing.T) {
	const given = `given {\"deep\":[4711,\"plum\"]}`
	const quotes = `{"error":{"message":"validation failed: (root).n : must be a string, ` + given + `"}}`
	for name, c := range map[string]struct{ response, outcome, says string }{
		"queued":         {`{"operation":"operation-7","actions":[{"status":"pending"}]}`, "", "7"},
		"a task's error": {`{"operation":"operation-7","actions":[` + quotes + `]}`, "refused", "(root).n : must be"},
		"none valid":     {`{"operation":"","actions":[` + quotes + `]}`, "refused", "validation failed"},
		"no operation":   {`{"operation":"","actions":[{}]}`, "unknown", "names no task"},
		"no task":        {`{"operation":"operation-7"}`, "unknown", "names no task"},
	} {
		t.Run(name, func(t *testing.T) {
			conn := connectOffering(t, "6,7", `"response":`+c.response)
			operation, err := conn.RunAction(t.Context(), "db/0", "backup", []byte(`{"n":{"deep":[4711,"plum"]}}`))
			wantEqual(t, "outcome", outcome(err), c.outcome)
			said := operation + fmt.Sprint(err)
			wantEqual(t, said+" says "+c.says, strings.Contains(said, c.says), true)
			for _, value := range []string{"deep", "4711", "plum"} {
				wantEqual(t, said+" repeats "+value, strings.Contains(said, value), false)
			}
		})
	}
}

func TestAMalformedChangeIsNotSent(t *testing.T) {
	ctx, conn := t.Context(), connectOffering(t, "7", `"error":"it was sent"`)
	run := func(conn *Conn, receiver, parameters string) error {
		_, err := conn.RunAction(ctx, receiver, "backup", []byte(parameters))
		return err
	}
	_, relationsErr := conn.UnitRelations(ctx, "db")
	_, taskErr := conn.Task(ctx, "")
	for says, err := range map[string]error{
		"neither a unit nor a leader":  run(conn, "db", "{}"),
		"are not a JSON object":        run(conn, "db/0", `["plum"]`),
		"not a JSON object":            run(conn, "db/leader", `{"a":plum`),
		"does not offer Action":        run(connectOffering(t, "6", `"error":"it was sent"`), "db/0", ""),
		"application and its endpoint": conn.AddRelation(ctx, "web:db", "db"),
		"not a unit's name":            relationsErr,
		"not an operation's number":    taskErr,
	} {
		wantError(t, err, ErrNotSent, says)
		wantEqual(t, err.Error()+" repeats a value", strings.Contains(err.Error(), "plum"), false)
	}
}

func TestAnEmptyReplyIsNoAnswer(t *testing.T) {
	for _, response := range []string{`{}`, `{"results":[{}]}`, `"plum"`} {
		ctx, conn := t.Context(), connectOffering(t, "7", `"response":`+response)
		_, optionsErr := conn.Options(ctx, "db")
		_, actionsErr := conn.ActionSpecs(ctx, "ch:db-1")
		_, relationsErr := conn.UnitRelations(ctx, "db/0")
		_, taskErr := conn.Task(ctx, "7")
		for _, err := range []error{optionsErr, actionsErr, relationsErr, taskErr} {
			wantError(t, err, ErrProtocol)
			wantEqual(t, err.Error()+" repeats a value", strings.Contains(err.Error(), "plum"), false)
		}
	}
}
