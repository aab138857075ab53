package diagnose

import (
	"slices"
	"strings"

	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

// scopeOf gathers the names that the commands for an entity need.
func scopeOf(n *node, snap *model.Snapshot, g *graph) catalog.Scope {
	e, meta := n.entity, &snap.Meta
	s := modelScope(meta)
	s.Kind, s.ID, s.App = e.Kind, e.ID, e.App
	machine := e.Key
	if e.Kind == model.Unit {
		s.Unit, machine = e.ID, MachineOf(snap, e)
		if meta.Type == "caas" {
			s.Pod = podOf(e)
		}
	}
	if machine.Kind.IsMachine() {
		s.Machine, s.Host = machine.ID, machine.Host().ID
	}
	// The last of a kind wins, so the source of the evidence comes last.
	for _, key := range slices.Concat(g.childKeys(e.Key), e.Claims, []model.Key{e.Key, n.finding.evidenceSource}) {
		_, name, _ := strings.Cut(key.ID, "/")
		switch key.Kind {
		case model.Pod:
			s.Pod = name
		case model.Service:
			s.Service = name
		case model.PVC:
			s.Claim = name
		}
	}
	return s
}

func modelScope(meta *model.Meta) catalog.Scope {
	s := catalog.Scope{
		Model: meta.FullName(), ModelType: meta.Type, JujuVersion: meta.Version,
		Namespace: meta.Namespace, KubeContext: meta.Context,
	}
	if meta.NamespaceOnly() {
		s.Model, s.ModelType = "", "caas"
	}
	if s.Namespace == "" && meta.Type == "caas" {
		s.Namespace = meta.Name
		if meta.Name == "controller" && meta.Controller != "" {
			s.Namespace += "-" + meta.Controller
		}
	}
	return s
}

// podOf names a Kubernetes unit's pod. The provider id of a pod-spec charm's unit can be a UID instead.
func podOf(unit *model.Entity) string {
	switch {
	case unit.ProviderID == "":
		return strings.ReplaceAll(unit.ID, "/", "-")
	case strings.HasPrefix(unit.ProviderID, unit.App+"-"):
		return unit.ProviderID
	}
	return ""
}
