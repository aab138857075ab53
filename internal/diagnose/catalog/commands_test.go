package catalog

import (
	"maps"
	"slices"
	"testing"

	"jtop/internal/fixture/usage"
	"jtop/model"
)

// scopeIn knows all that a live model can of an entity. It is zero if the model has no entity of that kind.
func scopeIn(m usage.Model, kind model.Kind) Scope {
	if kind.IsMachine() && m.Type == "caas" || kind.InCluster() && m.Type == "iaas" {
		return Scope{}
	}
	s := Scope{
		Model: "prod:admin/shop", Controller: "prod", Cloud: "lab", JujuVersion: m.Version, ModelType: m.Type,
		Kind: kind, ID: "id", App: "db", Unit: "db/0", RemoteUnit: "web/0", Base: "ubuntu@24.04",
	}
	switch {
	case m.Type == "caas":
		s.Namespace, s.Pod, s.Service, s.Claim = "shop", "db-0", "db", "data-db-0"
		s.Cluster = model.ClusterAccess{Server: "192.0.2.1:6443", Context: "lab"}
	case kind == model.Container:
		s.Machine, s.Host = "0/lxd/1", "0"
	default:
		s.Machine = "0"
	}
	return s
}

// setting is a place in which a rule can match.
type setting struct {
	scope Scope
	model usage.Model
}

func settingsOf(r *rule) []setting {
	var all []setting
	for _, kind := range r.kinds {
		if kind == kindLog || kind == kindException { // a log alone, which is spelt for Juju 3
			all = append(all, setting{model: usage.Model{Version: "3.6.14"}})
		}
		if kind == kindException {
			kind = string(model.Unit)
		}
		for _, m := range usage.Models() {
			if scope := scopeIn(m, model.Kind(kind)); kind != kindLog && scope.Kind != "" {
				all = append(all, setting{scope, m})
			}
		}
	}
	return all
}

// commandsIn gives the lines that a rule offers in a setting, as if its message had named all that it could.
func commandsIn(r *rule, s setting) map[template]string {
	m := Match{Signature: r.signature, rule: r, ofEntity: s.scope.Kind != ""}
	here := m.situationIn(s.scope)
	lines := map[template]string{}
	if !mayHoldIn(r.conditions, here) {
		return lines
	}
	known := map[string]string{}
	s.scope.addTo(known)
	for _, c := range r.wording.commands {
		values := maps.Clone(known)
		for _, groups := range placeholder.FindAllStringSubmatch(string(c.run), -1) {
			if _, ofScope := known[groups[1]]; !ofScope {
				values[groups[1]] = "captured"
			}
		}
		line, complete := c.run.command(values, s.scope.Cluster)
		if mayHoldIn(c.conditions, here) && (complete || !m.ofEntity) {
			lines[c.run] = line
		}
	}
	return lines
}

// mayHoldIn leaves aside what the message names.
func mayHoldIn(c conditions, here situation) bool {
	for _, condition := range c.when {
		here.Names |= nameConditions[condition]
	}
	return c.holdIn(here)
}

// rulesToCheck makes up a rule for a signature that has none, since the engine gives it out by itself.
func rulesToCheck(s *Signature) []*rule {
	if rules := Builtin().rulesOf(s); len(rules) > 0 {
		return rules
	}
	kinds := []string{kindLog, string(model.Machine), string(model.Unit), string(model.Pod)}
	return []*rule{{signature: s, wording: s.wording, kinds: kinds, source: "no rule"}}
}

func TestEveryCommandWorksInEveryRelease(t *testing.T) {
	for _, s := range Builtin().All() {
		failed := map[template]bool{}
		for _, r := range rulesToCheck(s) {
			for _, setting := range settingsOf(r) {
				lines := commandsIn(r, setting)
				for _, run := range slices.Sorted(maps.Keys(lines)) {
					if err := setting.model.Check(lines[run]); err != nil && !failed[run] {
						failed[run] = true
						t.Errorf("%s: %s: %q in %+v: %v", r.source, s.ID, lines[run], setting.model, err)
					}
				}
			}
		}
	}
}
