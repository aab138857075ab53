package juju

import (
	"context"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"
)

// MaxInspection is the size in bytes past which options, relation data or a task are not decoded.
// All that this file reads may hold secrets, and is for the page that asked and nothing else.
const MaxInspection = 64 << 20

// Option is a charm's option as an application has it. Value and Default are empty where there is none.
type Option struct {
	Type        string         `json:"type"`
	Description string         `json:"description"`
	Source      string         `json:"source"`
	Value       jsontext.Value `json:"value"`
	Default     jsontext.Value `json:"default"`
}

// Options reads an application's charm options, by name. It needs read access.
func (c *Conn) Options(ctx context.Context, app string) (map[string]Option, error) {
	var reply struct {
		Application string            `json:"application"`
		Options     map[string]Option `json:"config"`
	}
	err := c.callWithin(ctx, MaxInspection, "Application", "Get", applicationGetParams{Application: app}, &reply)
	if err == nil && reply.Application == "" {
		err = notUnderstood("its reply to Application.Get names no application")
	}
	return reply.Options, advise(withoutQuotes(err, app))
}

// ActionSpec is a declared action. Schema is the JSON Schema of its parameters, as the charm wrote it.
type ActionSpec struct {
	Description string         `json:"description"`
	Schema      jsontext.Value `json:"params"`
}

// ActionSpecs reads the actions of the charm at url, by name. It needs read access, where the Action
// facade's list needs write access.
func (c *Conn) ActionSpecs(ctx context.Context, url string) (map[string]ActionSpec, error) {
	var reply struct {
		Meta    CharmMeta `json:"meta"`
		Actions struct {
			Specs map[string]ActionSpec `json:"specs"`
		} `json:"actions"`
	}
	err := c.callWithin(ctx, maxCharmReply, "Charms", "CharmInfo", charmParams{url}, &reply)
	if err == nil && reply.Meta.Name == "" {
		err = notUnderstood("its reply to Charms.CharmInfo has no metadata")
	}
	return reply.Actions.Specs, advise(err)
}

// UnitRelation is one relation as the controller shows it for a unit. It does not name the other application.
// Whose data it holds depends on the controller's version.
type UnitRelation struct {
	// ID is nil in 2.9 before April 2022.
	ID              *int                      `json:"relation-id"`
	Endpoint        string                    `json:"endpoint"`
	RelatedEndpoint string                    `json:"related-endpoint"`
	ApplicationData map[string]jsontext.Value `json:"ApplicationData"`
	Units           map[string]RelationUnit   `json:"unit-relation-data"`
}

// RelationUnit is what one unit has sent over a relation.
type RelationUnit struct {
	InScope bool                      `json:"InScope"`
	Data    map[string]jsontext.Value `json:"UnitData"`
}

// UnitRelations reads the relations of a unit's application, with their data. It needs read access.
func (c *Conn) UnitRelations(ctx context.Context, unit string) ([]UnitRelation, error) {
	// Asked about an application, the controller would repeat it all for every unit.
	if err := checkUnitName(unit); err != nil {
		return nil, err
	}
	var reply struct {
		Results []struct {
			Error *APIError `json:"error"`
			Unit  struct {
				Tag       string         `json:"tag"`
				Relations []UnitRelation `json:"relation-data"`
			} `json:"result"`
		} `json:"results"`
	}
	tag := UnitTag(unit)
	err := c.callWithin(ctx, MaxInspection, "Application", "UnitsInfo", oneEntity(tag), &reply)
	switch {
	case err != nil:
		return nil, advise(err)
	case len(reply.Results) == 1 && reply.Results[0].Error != nil:
		return nil, reply.Results[0].Error
	case len(reply.Results) != 1 || reply.Results[0].Unit.Tag != tag:
		return nil, notUnderstood("its reply to Application.UnitsInfo is not about " + unit)
	}
	return reply.Results[0].Unit.Relations, nil
}

// Task is one run of an action on one unit.
type Task struct {
	Action struct {
		Receiver string `json:"receiver"` // a tag
	} `json:"action"`
	Status  string `json:"status"`
	Message string `json:"message"`
	Log     []struct {
		Time    Time   `json:"timestamp"`
		Message string `json:"message"`
	} `json:"log"`
	Output map[string]jsontext.Value `json:"output"`
	Error  *APIError                 `json:"error"`
}

// Task reads the one task of an operation, which is a number as RunAction returns it. It needs read access.
func (c *Conn) Task(ctx context.Context, operation string) (Task, error) {
	tag := "operation-" + operation
	if !operationTag.MatchString(tag) {
		return Task{}, fail(ErrNotSent, fmt.Sprintf("%q is not an operation's number", operation), "")
	}
	var reply struct {
		Results []operationResult `json:"results"`
	}
	err := c.callWithin(ctx, MaxInspection, "Action", "Operations", oneEntity(tag), &reply)
	if err == nil && len(reply.Results) != 1 {
		err = notUnderstood("its reply to Action.Operations is not about one operation")
	}
	if err != nil {
		return Task{}, adviseCommand(advise(err), "juju show-operation "+operation)
	}
	return reply.Results[0].onlyTask(operation)
}

type operationResult struct {
	Error *APIError `json:"error"`
	Tasks []Task    `json:"actions"`
}

func (r operationResult) onlyTask(operation string) (Task, error) {
	switch {
	case r.Error != nil:
		return Task{}, r.Error
	case len(r.Tasks) != 1:
		cause := fmt.Sprintf("operation %s has %d tasks, and jtop follows only one", operation, len(r.Tasks))
		return Task{}, fail(ErrProtocol, cause, "run `juju show-operation "+operation+"`")
	case r.Tasks[0].Error != nil && r.Tasks[0].Status == "":
		return Task{}, withoutQuotes(r.Tasks[0].Error)
	}
	return r.Tasks[0], nil
}
