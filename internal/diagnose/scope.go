package diagnose

import (
	"cmp"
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
	s.PodSpec = IsPodSpec(snap, e)
	s.RemoteUnit = remoteUnitOf(snap, e)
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
	s.Base = baseOf(snap, machine, appKey(e.App))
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
	if s.PodSpec && (e.FailingHook() != "" || e.Agent.Value == "lost") {
		s.Pod = OperatorPod(e.App)
	}
	return s
}

func modelScope(meta *model.Meta) catalog.Scope {
	s := catalog.Scope{
		Model: meta.FullName(), Controller: meta.Controller, ModelType: meta.Type, JujuVersion: meta.Version,
		Namespace: meta.Namespace, Cluster: meta.Access,
	}
	s.Cloud, _, _ = strings.Cut(meta.Cloud, "/")
	s.Cluster.Context = cmp.Or(s.Cluster.Context, meta.Context)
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

// baseOf is the base of the first of the entities that has one.
func baseOf(snap *model.Snapshot, keys ...model.Key) string {
	for _, key := range keys {
		if e := snap.Get(key); e != nil && e.Base != "" {
			return e.Base
		}
	}
	return ""
}

// remoteUnitOf names a unit across the relation whose hook has failed, or else of the only related application.
// It is "" where there could be several sides.
func remoteUnitOf(snap *model.Snapshot, e *model.Entity) string {
	app := snap.Get(appKey(e.App))
	if app == nil {
		return ""
	}
	ends := endsOf(snap, app)
	if strings.Contains(e.FailingHook(), "-relation-") {
		ends = failedRelations(ends, e)
	} else {
		ends = filter(ends, end.leadsAway)
	}
	var others []string
	for _, side := range ends {
		others = appendNew(others, side.App)
	}
	if len(others) != 1 {
		return ""
	}
	return FirstUnitOf(snap, others[0])
}

// FirstUnitOf is "" for an application with no units, and for a SAAS.
func FirstUnitOf(snap *model.Snapshot, app string) string {
	first := snap.Seek(model.Key{Kind: model.Unit, ID: app + "/"})
	if first == nil || first.Kind != model.Unit || first.App != app {
		return ""
	}
	return first.ID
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
