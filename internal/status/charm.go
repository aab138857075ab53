package status

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"jtop/internal/juju"
	"jtop/model"
)

// maxDescription is the most characters of a description that are kept.
const maxDescription = 400

// implicitEndpoint is provided by every charm, though only Juju 4.0 lists it.
const implicitEndpoint = "juju-info"

// CharmFactsOf joins a charm's metadata with the sources of an application's options, which may be nil.
// Each list is in order of name.
func CharmFactsOf(info *juju.CharmInfo, sources juju.OptionSources) *model.CharmFacts {
	if info == nil {
		return nil
	}
	facts := &model.CharmFacts{URL: info.URL, Endpoints: charmEndpoints(info.Meta)}
	for _, name := range slices.Sorted(maps.Keys(info.Options)) {
		option := info.Options[name]
		facts.Options = append(facts.Options, model.CharmOption{
			Name: name, Type: option.Type, Description: firstParagraph(option.Description), Source: sources[name],
		})
	}
	for _, name := range slices.Sorted(maps.Keys(info.Actions.Specs)) {
		description := firstParagraph(info.Actions.Specs[name].Description)
		facts.Actions = append(facts.Actions, model.CharmAction{Name: name, Description: description})
	}
	return facts
}

func charmEndpoints(meta juju.CharmMeta) []model.CharmEndpoint {
	var endpoints []model.CharmEndpoint
	add := func(role model.Role, declared map[string]juju.CharmEndpoint) {
		for name, e := range declared {
			endpoints = append(endpoints, model.CharmEndpoint{
				Name: name, Interface: e.Interface, Role: role, Limit: max(e.Limit, 0), ContainerScope: e.Scope == "container",
			})
		}
	}
	add(model.Provider, meta.Provides)
	add(model.Requirer, meta.Requires)
	add(model.Peer, meta.Peers)
	if !slices.ContainsFunc(endpoints, func(e model.CharmEndpoint) bool { return e.Name == implicitEndpoint }) {
		add(model.Provider, map[string]juju.CharmEndpoint{implicitEndpoint: {Interface: implicitEndpoint}})
	}
	slices.SortFunc(endpoints, func(a, b model.CharmEndpoint) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Role, b.Role))
	})
	return endpoints
}

// paragraphBreak is a line that is blank or, as in the OpenStack charms, holds only a full stop.
var paragraphBreak = regexp.MustCompile(`\n[ \t]*\.?[ \t\r]*\n`)

// firstParagraph returns a description's first paragraph as one line, cut after a word if it is long.
func firstParagraph(description string) string {
	paragraph := paragraphBreak.Split(strings.TrimSpace(description), 2)[0]
	line := []rune(strings.Join(strings.Fields(paragraph), " "))
	if len(line) <= maxDescription {
		return string(line)
	}
	kept := string(line[:maxDescription])
	if space := strings.LastIndexByte(kept, ' '); space > 0 {
		kept = kept[:space]
	}
	return kept + "…"
}
