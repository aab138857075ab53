package juju

import (
	"context"
	"fmt"
	"strings"
)

// masterBranch is the only branch that jtop changes. Juju 4.0 has none, and ignores it.
const masterBranch = "master"

type addRelationParams struct {
	Endpoints []string `json:"endpoints"`
}

type setConfigsParams struct {
	Args []configSet `json:"Args"`
}

type configSet struct {
	Application string            `json:"application"`
	Branch      string            `json:"generation"`
	Config      map[string]string `json:"config"`
	YAML        string            `json:"config-yaml"` // 4.0 refuses any
}

type unsetConfigsParams struct {
	Args []configUnset `json:"Args"`
}

type configUnset struct {
	Application string   `json:"application"`
	Branch      string   `json:"branch"`
	Options     []string `json:"options"`
}

// AddRelation relates two endpoints, each written "app:endpoint". Its results mean the same as those of
// RetryProvisioning.
func (c *Conn) AddRelation(ctx context.Context, end, otherEnd string) error {
	ends := []string{end, otherEnd}
	for _, named := range ends {
		// Given only an application, the controller would choose the endpoint.
		if app, endpoint, _ := strings.Cut(named, ":"); app == "" || endpoint == "" {
			return fail(ErrNotSent, fmt.Sprintf("%q does not name an application and its endpoint", named), "")
		}
	}
	return c.call(ctx, "Application", "AddRelation", addRelationParams{ends}, &struct{}{})
}

// SetOption sets one of an application's options, or its "trust". An empty value is set too: it resets nothing.
// Its results mean the same as those of RetryProvisioning, and no error repeats the value.
func (c *Conn) SetOption(ctx context.Context, app, option, value string) error {
	set := configSet{Application: app, Branch: masterBranch, Config: map[string]string{option: value}}
	err := c.act(ctx, "Application", "SetConfigs", setConfigsParams{[]configSet{set}}, resultForEach)
	return advise(withoutQuotes(withoutValues(err, value), app, option))
}

// ResetOption gives an option its default again. Its results mean the same as those of RetryProvisioning.
func (c *Conn) ResetOption(ctx context.Context, app, option string) error {
	unset := configUnset{Application: app, Branch: masterBranch, Options: []string{option}}
	err := c.act(ctx, "Application", "UnsetApplicationsConfig", unsetConfigsParams{[]configUnset{unset}}, resultForEach)
	return advise(withoutQuotes(err, app, option))
}
