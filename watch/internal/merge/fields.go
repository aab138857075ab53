package merge

import (
	"cmp"
	"time"

	"jtop/internal/clock"
	"jtop/model"
)

// fieldMask is a set of the parts of an entity that a delta can change.
type fieldMask uint8

const (
	agentField fieldMask = 1 << iota
	statusField
	lifeField
	placeField
	existenceField

	statusFields = agentField | statusField
)

func (m fieldMask) has(fields fieldMask) bool { return m&fields != 0 }

// deltaFacts is what jtop takes from a delta.
type deltaFacts struct {
	agent, status  model.Status // status is the instance's or the workload's
	failedRelation string
	parent         model.Key
	providerID     string
	address        string
	hostname       string
	dying, derived bool
	// clockWentBack marks a delta that is dated before the previous one, so that its times prove nothing.
	clockWentBack bool
}

func factsOf(e *model.Entity) deltaFacts {
	facts := deltaFacts{
		agent: e.Agent, status: e.Workload, failedRelation: e.FailedRelation,
		parent: e.Parent, providerID: e.ProviderID, address: e.Address, hostname: e.Hostname,
		dying: e.Dying, derived: e.Derived,
	}
	if e.Kind.IsMachine() {
		facts.status = e.Instance
	}
	return facts
}

// written is when either status was last written. One alone can go back: while a failed hook is retried, the workload
// shows the charm's old status with its old time.
func (f deltaFacts) written() time.Time { return clock.Later(f.agent.Since, f.status.Since) }

func (f deltaFacts) newerThan(o deltaFacts) bool {
	return !o.written().IsZero() && f.written().After(o.written())
}

func (f deltaFacts) agentLost() bool { return f.agent.Value == "lost" || f.agent.Value == "down" }

func (f deltaFacts) sameStatusText(o deltaFacts) bool {
	same := func(a, b model.Status) bool {
		return a.Value == b.Value && model.Clean(a.Message) == model.Clean(b.Message)
	}
	return same(f.agent, o.agent) && same(f.status, o.status)
}

func (f deltaFacts) differences(o deltaFacts) fieldMask {
	var changed fieldMask
	if !f.agent.Equal(o.agent) {
		changed |= agentField
	}
	if !f.status.Equal(o.status) || f.derived != o.derived || f.failedRelation != o.failedRelation {
		changed |= statusField
	}
	if f.dying != o.dying {
		changed |= lifeField
	}
	sameNames := f.providerID == o.providerID && f.hostname == o.hostname
	if f.parent != o.parent || f.address != o.address || !sameNames {
		changed |= placeField
	}
	return changed
}

func copyFields(to, from *model.Entity, fields fieldMask) {
	if fields.has(agentField) {
		to.Agent = from.Agent
	}
	if fields.has(statusField) {
		to.Instance, to.Workload, to.Derived = from.Instance, from.Workload, from.Derived
		to.FailedRelation = from.FailedRelation
	}
	if fields.has(lifeField) {
		to.Dying = from.Dying
	}
	if fields.has(placeField) { // a delta leaves these empty until it learns them
		to.Parent = cmp.Or(from.Parent, to.Parent)
		to.ProviderID = cmp.Or(from.ProviderID, to.ProviderID)
		to.Address = cmp.Or(from.Address, to.Address)
		to.Hostname = cmp.Or(from.Hostname, to.Hostname)
		to.Spec = cmp.Or(to.Spec, from.Spec) // a delta has only the zone of a machine's hardware
	}
}
