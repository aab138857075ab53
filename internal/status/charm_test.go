package status

import (
	"reflect"
	"strings"
	"testing"

	"jtop/internal/juju"
	"jtop/model"
)

func TestCharmFacts(t *testing.T) {
	info := &juju.CharmInfo{
		URL: "ch:amd64/router-3",
		Meta: juju.CharmMeta{
			Provides: map[string]juju.CharmEndpoint{"shared-db": {Interface: "mysql-shared", Scope: "container"}},
			Requires: map[string]juju.CharmEndpoint{"db-router": {Interface: "mysql-router", Limit: 1, Scope: "global"}},
			Peers:    map[string]juju.CharmEndpoint{"cluster": {Interface: "peers"}},
		},
		Options: map[string]juju.CharmOption{"ttl": {Type: "int", Description: "Seconds.\n\nMore."}, "key": {Type: "string"}},
		Actions: juju.CharmActions{Specs: map[string]juju.CharmAction{"stop": {Description: "Stop\nit.\n"}}},
	}
	want := &model.CharmFacts{
		URL: "ch:amd64/router-3",
		Endpoints: []model.CharmEndpoint{
			{Name: "cluster", Interface: "peers", Role: model.Peer},
			{Name: "db-router", Interface: "mysql-router", Role: model.Requirer, Limit: 1},
			{Name: "juju-info", Interface: "juju-info", Role: model.Provider},
			{Name: "shared-db", Interface: "mysql-shared", Role: model.Provider, ContainerScope: true},
		},
		Options: []model.CharmOption{
			{Name: "key", Type: "string", Source: "unset"},
			{Name: "ttl", Type: "int", Description: "Seconds."},
		},
		Actions: []model.CharmAction{{Name: "stop", Description: "Stop it."}},
	}
	sources := juju.OptionSources{"key": "unset", "gone": "user"}
	if got := CharmFactsOf(info, sources); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
	info.Meta.Provides["juju-info"] = juju.CharmEndpoint{Interface: "juju-info", Scope: "global"}
	if got := CharmFactsOf(info, sources); !reflect.DeepEqual(got, want) {
		t.Errorf("with juju-info listed, as on 4.0: got %+v\nwant %+v", got, want)
	}
}

func TestADescriptionIsCutToItsFirstParagraph(t *testing.T) {
	for description, want := range map[string]string{
		"":                           "",
		"\n\nOne\n  two.\n \nThree.": "One two.",
		"One.\r\n\r\nTwo.":           "One.",
		"One.\n.\nTwo.":              "One.",
		strings.Repeat("wörd ", 200): strings.Repeat("wörd ", 79) + "wörd…",
		strings.Repeat("é", 1000):    strings.Repeat("é", 400) + "…",
	} {
		info := &juju.CharmInfo{Options: map[string]juju.CharmOption{"x": {Description: description}}}
		if got := CharmFactsOf(info, nil).Options[0].Description; got != want {
			t.Errorf("%.40q: got %q, want %q", description, got, want)
		}
	}
}
