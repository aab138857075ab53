package jujucli

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"jtop/internal/inspect"
	"jtop/internal/juju"
	"jtop/model"
	"jtop/watch/internal/inspector"
	"jtop/watch/internal/source"
)

// Inspector runs juju for each question. For a task it only names the command to run.
func (s *Source) Inspector() inspect.Reader {
	return inspector.New(s.route.env, reader{s.route.client})
}

// reader is an inspector.Juju.
type reader struct{ client *client }

// args puts the model after a subcommand.
func (r reader) args(subcommand string, rest ...string) []string {
	return append([]string{subcommand, "-m", r.client.modelFlag()}, rest...)
}

// readJSON decodes the object that juju prints. No error quotes the output.
func (r reader) readJSON(ctx context.Context, args []string, into any) (stderr []byte, err error) {
	stdout, stderr, err := run(ctx, r.client.env, append(args, "--format=json"))
	if err != nil {
		return stderr, err
	}
	if len(stdout) > juju.MaxInspection {
		return stderr, fmt.Errorf("juju %s printed more than the limit of %d MiB", args[0], juju.MaxInspection>>20)
	}
	if !bytes.HasPrefix(stdout, []byte("{")) { // a notice can come first
		stdout = stdout[bytes.Index(stdout, []byte("\n{"))+1:]
	}
	if json.Unmarshal(stdout, into, jsontext.AllowInvalidUTF8(true)) != nil {
		return stderr, notUnderstood(args)
	}
	return stderr, nil
}

func notUnderstood(args []string) error {
	return fmt.Errorf("jtop does not understand what juju printed; run %s", model.Action{Args: args}.Command())
}

func (r reader) Options(ctx context.Context, app string) (map[string]juju.Option, error) {
	var config struct {
		Application string                 `json:"application"`
		Options     map[string]juju.Option `json:"settings"`
	}
	args := r.args("config", app)
	_, err := r.readJSON(ctx, args, &config)
	if err == nil && config.Application == "" {
		err = notUnderstood(args)
	}
	return config.Options, err
}

// ActionSpecs needs write access, as juju's list of actions does.
func (r reader) ActionSpecs(ctx context.Context, app *model.Entity) (map[string]juju.ActionSpec, error) {
	var schemas map[string]jsontext.Value
	stderr, err := r.readJSON(ctx, r.args("actions", app.ID, "--schema"), &schemas)
	if bytes.Contains(stderr, []byte("No actions defined")) {
		return map[string]juju.ActionSpec{}, nil
	}
	specs := make(map[string]juju.ActionSpec, len(schemas))
	for name, schema := range schemas {
		var spec juju.ActionSpec
		_ = json.Unmarshal(schema, &spec) // for its description: the inspector judges the rest
		spec.Schema = schema
		specs[name] = spec
	}
	return specs, err
}

// shownRelation is a relation as juju show-unit prints it.
type shownRelation struct {
	ID              *int                      `json:"relation-id"`
	Endpoint        string                    `json:"endpoint"`
	RelatedEndpoint string                    `json:"related-endpoint"`
	ApplicationData map[string]jsontext.Value `json:"application-data"`
	// Self is printed for every relation, with null for its data where the controller did not list the unit.
	Self   shownUnit            `json:"local-unit"`
	Others map[string]shownUnit `json:"related-units"`
}

type shownUnit struct {
	InScope bool                      `json:"in-scope"`
	Data    map[string]jsontext.Value `json:"data"`
}

func (r reader) UnitRelations(ctx context.Context, unit, endpoint string) (relations []juju.UnitRelation, err error) {
	args := r.args("show-unit", unit)
	if endpoint != "" { // without it, juju leaves out a relation that has no data
		args = append(args, "--endpoint", endpoint)
	}
	var units map[string]*struct {
		Relations []shownRelation `json:"relation-info"`
	}
	if _, err := r.readJSON(ctx, args, &units); err != nil {
		return nil, err
	}
	if units[unit] == nil {
		return nil, notUnderstood(args)
	}
	for _, shown := range units[unit].Relations {
		relations = append(relations, shown.relation(unit))
	}
	return relations, nil
}

func (s shownRelation) relation(self string) juju.UnitRelation {
	units := make(map[string]juju.RelationUnit, len(s.Others)+1)
	for name, unit := range s.Others {
		units[name] = juju.RelationUnit(unit)
	}
	if s.Self.Data != nil {
		units[self] = juju.RelationUnit(s.Self)
	}
	return juju.UnitRelation{
		ID: s.ID, Endpoint: s.Endpoint, RelatedEndpoint: s.RelatedEndpoint, ApplicationData: s.ApplicationData, Units: units,
	}
}

// ControllerVersion does not trust the status, whose version is the model's: a model that has been migrated to 4.0
// says 3.6 until it is upgraded.
func (r reader) ControllerVersion(ctx context.Context) string {
	meta := r.client.env.Feed.Current().Meta
	if strings.HasPrefix(meta.Version, "4.") { // a controller is never older than its model
		return meta.Version
	}
	var controllers map[string]struct {
		Details struct {
			Version string `json:"agent-version"`
		} `json:"details"`
	}
	if _, err := r.readJSON(ctx, []string{"show-controller", meta.Controller}, &controllers); err != nil {
		return ""
	}
	return controllers[meta.Controller].Details.Version
}

func (r reader) Task(_ context.Context, operation string) (juju.Task, error) {
	command := model.Action{Args: r.args("show-operation", operation)}.Command()
	return juju.Task{}, source.Unsupported("--via-cli does not follow an action; run " + command)
}
