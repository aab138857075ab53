package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

// Advice explains the problem that an entity shows or follows, with commands for the entity that shows it.
// It returns false for an entity that is in no problem.
func (en *Engine) Advice(key model.Key) (catalog.Advice, bool) {
	verdict := en.Verdict(key)
	if !verdict.Follows.IsZero() {
		key = verdict.Follows
	}
	root := en.nodes[key]
	if verdict.Problem == nil || root == nil || root.finding.match.Signature == nil {
		return catalog.Advice{}, false
	}
	e := root.entity
	advice := root.finding.match.Advice(en.scope(root))
	if exception := exceptionOf(e); exception != "" {
		// The signature could only say what the reason usually is.
		advice.Summary, advice.Why = exception, "The hook ended in: "+exception
		if cause, known := en.Catalog.Cause(exception); known {
			advice.Summary, advice.Why = cause, cause+" "+advice.Why
		}
	}
	if related := en.blockedRelative(e); related != "" {
		advice.Why += " Possible cause: the related application " + related + " is blocked."
	}
	if hosts := en.lostTogether(verdict.Problem); hosts != "" {
		advice.Summary = "Many agents are lost at once: suspect the controller or the network."
		advice.Why = fmt.Sprintf("Agents on %s hosts are lost at once, so the controller or the network is a likelier cause "+
			"than the agents. A controller that has just restarted shows this for a few minutes. %s", hosts, advice.Why)
	}
	return advice, true
}

// FailingHook is the hook that has failed on a unit, also while it is retried, or "".
func FailingHook(e *model.Entity) string {
	return cmp.Or(model.FailedHook(e.State().Message), model.FailedHook(e.Timer.Held.Message))
}

// exceptionOf returns the line of a unit's log that says why its hook failed, if that has been read.
func exceptionOf(e *model.Entity) string {
	if e.Kind != model.Unit || FailingHook(e) == "" || len(e.Evidence) == 0 {
		return ""
	}
	return e.Evidence[0]
}

// lostTogether counts, in words, the hosts whose agents were lost within minutes of each other, if they are many.
func (en *Engine) lostTogether(p *Problem) string {
	const (
		window       = 4 * time.Minute // Juju takes up to three minutes to notice each
		few, several = 3, 5
		enough       = 100
	)
	newest, _ := p.byAge.Max()
	if p.id.signature != agentLost || p.Len() < few {
		return ""
	}
	hosts, visited := map[model.Key]bool{}, 0
	p.byAge.Reverse(func(n *node) bool {
		if visited++; visited > enough || newest.finding.start.Sub(n.finding.start) > window {
			return false
		}
		if host := en.hostOf(n.entity); host != nil {
			n = host
		}
		hosts[n.entity.Key] = true
		return true
	})
	all := en.tally[model.Machine].Total
	if all == 0 {
		all = en.tally[model.Unit].Total
	}
	switch {
	case len(hosts) < several && (len(hosts) < few || 2*len(hosts) < all):
		return ""
	case visited > enough:
		return fmt.Sprintf("at least %d", len(hosts))
	}
	return fmt.Sprint(len(hosts))
}

func (en *Engine) scope(n *node) catalog.Scope {
	e, meta := n.entity, &en.snap.Meta
	s := catalog.Scope{
		Model: meta.FullName(), Namespace: meta.Namespace, KubeContext: meta.Context, JujuVersion: meta.Version, ModelType: meta.Type,
		Kind: e.Kind, ID: e.ID, App: e.App,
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
	machine := e.Key
	if e.Kind == model.Unit {
		s.Unit, machine = e.ID, machineOf(en.snap, e)
		if meta.Type == "caas" {
			s.Pod = podOf(e)
		}
	}
	if machine.Kind.IsMachine() {
		s.Machine, s.Host = machine.ID, machine.Host().ID
	}
	related := append(slices.Clone(e.Claims), e.Key, n.finding.witness)
	for _, key := range append(en.Children(e.Key), related...) {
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

// machineOf is the key of the machine or container that a unit runs on, even if the snapshot does not hold it.
func machineOf(snap *model.Snapshot, unit *model.Entity) model.Key {
	if principal := snap.Get(unit.Parent); principal != nil && principal.Kind == model.Unit {
		unit = principal
	}
	if unit.Parent.Kind.IsMachine() {
		return unit.Parent
	}
	return model.Key{}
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
