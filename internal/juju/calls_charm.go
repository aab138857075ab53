package juju

import (
	"context"
	"slices"
)

// maxCharmReply is the size in bytes past which a reply about one charm is not decoded.
const maxCharmReply = 4 << 20

// CharmInfo is what a charm declares. The defaults of its options have no field to land in.
type CharmInfo struct {
	// URL is the one that was asked about, however the controller spells it.
	URL     string                 `json:"-"`
	Meta    CharmMeta              `json:"meta"`
	Options map[string]CharmOption `json:"config"`
	Actions CharmActions           `json:"actions"`
}

// CharmMeta has a charm's endpoints, by name.
type CharmMeta struct {
	Name     string                   `json:"name"`
	Provides map[string]CharmEndpoint `json:"provides"`
	Requires map[string]CharmEndpoint `json:"requires"`
	Peers    map[string]CharmEndpoint `json:"peers"`
}

// CharmEndpoint is a declared endpoint. Its "optional" is left out, since false does not mean required.
type CharmEndpoint struct {
	Interface string `json:"interface"`
	Limit     int    `json:"limit"` // 0 is none
	Scope     string `json:"scope"` // global or container
}

// CharmOption is a declared configuration option.
type CharmOption struct {
	Type        string `json:"type"`
	Description string `json:"description"`
}

// CharmActions has a charm's actions, by name.
type CharmActions struct {
	Specs map[string]CharmAction `json:"specs"`
}

// CharmAction is a declared action.
type CharmAction struct {
	Description string `json:"description"`
}

type charmParams struct {
	URL string `json:"url"`
}

// CharmInfo reads the metadata of the charm at url, which is an application's as FullStatus or a delta gave it.
// It needs read access. From Juju 3.0, a charm that is still being downloaded may lack its actions.
func (c *Conn) CharmInfo(ctx context.Context, url string) (*CharmInfo, error) {
	info := &CharmInfo{URL: url}
	if err := c.callWithin(ctx, maxCharmReply, "Charms", "CharmInfo", charmParams{url}, info); err != nil {
		return nil, adviseCommand(advise(err), "juju show-application")
	}
	// Taking {} for a charm would say that it has no endpoints.
	if info.Meta.Name == "" {
		err := notUnderstood("its reply to Charms.CharmInfo has no metadata")
		return nil, adviseCommand(err, "juju show-application")
	}
	return info, nil
}

// OptionSources says, by an option's name, where its value comes from: "user", "default" or "unset".
// A user's value that equals the default reads "default".
type OptionSources map[string]string

type applicationGetParams struct {
	Application string `json:"application"`
	Branch      string `json:"branch"` // the controller fills in an empty one
}

// applicationGetReply has no field for a value or a default: the controller sends passwords unmasked.
type applicationGetReply struct {
	Application string `json:"application"`
	Config      map[string]struct {
		Source string `json:"source"`
	} `json:"config"`
}

// OptionSources reads which of an application's charm options are set. It needs read access.
// An option whose source is none of the three is left out.
func (c *Conn) OptionSources(ctx context.Context, app string) (OptionSources, error) {
	var reply applicationGetReply
	params := applicationGetParams{Application: app}
	if err := c.callWithin(ctx, maxCharmReply, "Application", "Get", params, &reply); err != nil {
		return nil, adviseCommand(advise(withoutQuotes(err)), "juju config")
	}
	if reply.Application == "" {
		return nil, adviseCommand(notUnderstood("its reply to Application.Get names no application"), "juju config")
	}
	sources := make(OptionSources, len(reply.Config))
	for name, option := range reply.Config {
		if slices.Contains([]string{"user", "default", "unset"}, option.Source) {
			sources[name] = option.Source
		}
	}
	return sources, nil
}
