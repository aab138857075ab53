package jujucli

import (
	"context"
	"fmt"

	"github.com/go-json-experiment/json"

	"jtop/internal/juju"
	"jtop/watch/internal/source"
)

// Lister lists a controller's models with `juju models`. It has no connection, so any failure counts as the end of one.
type Lister struct {
	Env        source.Env
	Controller string
	err        error
}

// ListModels also brings the client store up to date, as that command always does.
func (l *Lister) ListModels(ctx context.Context) (models []juju.Model, err error) {
	defer func() { l.err = err }()
	stdout, _, err := run(ctx, l.Env, []string{"models", "-c", l.Controller, "--format=json"})
	if err != nil {
		return nil, err
	}
	var list struct {
		Models []struct {
			Name string `json:"name"`
			UUID string `json:"model-uuid"`
			Type string `json:"model-type"`
		} `json:"models"`
	}
	if err := json.Unmarshal(stdout, &list); err != nil {
		return nil, fmt.Errorf("cannot read the output of juju models: %w", err)
	}
	for _, m := range list.Models {
		models = append(models, juju.Model(m))
	}
	return models, nil
}

// Done never fires.
func (*Lister) Done() <-chan struct{} { return nil }

// Err is that of the last list.
func (l *Lister) Err() error { return l.err }

// Close does nothing.
func (*Lister) Close() {}
