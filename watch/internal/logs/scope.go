package logs

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"jtop/internal/diagnose"
	"jtop/internal/juju"
	"jtop/model"
)

// Scope is the part of a model's debug-log that is about one entity.
type Scope struct {
	// Tags are the agents to ask for, and may end in *. None means all.
	Tags []string

	key model.Key
	// unstarted is a machine with no agent yet, if the Tags include its provisioner. Only the provisioner's lines that
	// name it are admitted.
	unstarted model.Key
}

// ScopeOf returns an entity's scope, or says why it has no log.
func ScopeOf(snap *model.Snapshot, key model.Key) (Scope, error) {
	scope := Scope{key: key}
	switch {
	case key.Kind == model.Model:
	case key.Kind == model.Application:
		scope.Tags = []string{Tag(key), "unit-" + key.ID + "-*"}
	case key.Kind == model.Unit || key.Kind.IsMachine():
		scope.Tags = []string{Tag(key)}
		scope.addProvisioner(snap)
		if e := snap.Get(key); e != nil && diagnose.IsPodSpec(snap, e) {
			scope.Tags = append(scope.Tags, juju.ApplicationTag(e.App))
		}
	default:
		return Scope{}, fmt.Errorf("a %s has no log of its own; choose a unit, machine, application or pod", key.Kind)
	}
	return scope, nil
}

// Tag is Juju's tag for a machine, a unit or an application.
func Tag(key model.Key) string {
	switch {
	case key.Kind.IsMachine():
		return juju.MachineTag(key.ID)
	case key.Kind == model.Unit:
		return juju.UnitTag(key.ID)
	}
	return juju.ApplicationTag(key.ID)
}

// addProvisioner is for a machine that has never started, or a unit on one. It has no agent to log, so the reasons
// are in the log of whoever provisions it: a container's host, or else the controller.
func (s *Scope) addProvisioner(snap *model.Snapshot) {
	e := snap.Get(s.key)
	if e != nil && e.Kind == model.Unit {
		e = snap.Get(e.Parent)
	}
	if e == nil || !e.Kind.IsMachine() || !neverStarted(e) {
		return
	}
	if e.Kind == model.Container {
		s.Tags = append(s.Tags, Tag(e.Host()))
		return
	}
	s.unstarted = e.Key
	s.Tags = append(s.Tags, "controller-*")
	if snap.Meta.Name == "controller" { // there the controller logs as its machines
		s.Tags = append(s.Tags, "machine-*")
	}
}

func neverStarted(machine *model.Entity) bool {
	return machine.Agent.Value != "started" && machine.Condition() != model.Lost
}

// Sparse reports whether most lines of the Tags are expected to be left out.
func (s Scope) Sparse() bool { return !s.unstarted.IsZero() }

// Admits reports whether a record that matches the Tags is really about the entity.
func (s Scope) Admits(record juju.LogRecord) bool {
	if s.key.Kind == model.Application { // "unit-ceph-*" also matches the units of ceph-mon
		app, _, isUnit := strings.Cut(juju.TagID(record.Entity), "/")
		return !isUnit || app == s.key.ID
	}
	if s.key.Kind == model.Unit && strings.HasPrefix(record.Entity, "application-") {
		return IsOfUnit(record, s.key.ID)
	}
	if !s.Sparse() || record.Entity == Tag(s.key) {
		return true
	}
	return namesMachine(record.Message, s.unstarted.ID)
}

// IsOfUnit reports whether a unit's agent or charm wrote a record. A pod-spec charm's operator logs for all its units,
// and names each in the module: "unit.db/0.juju-log", or "juju.worker.caasoperator.uniter.db/0.operation".
func IsOfUnit(record juju.LogRecord, unit string) bool {
	if record.Entity == juju.ApplicationTag(diagnose.AppOf(unit)) {
		return strings.Contains(record.Module+".", "."+unit+".")
	}
	return record.Entity == juju.UnitTag(unit)
}

// Lines cuts a record into clean lines. They name their agent, unless the scope has only one.
func (s Scope) Lines(record juju.LogRecord) []model.LogLine {
	from := record.Module
	if len(s.Tags) != 1 {
		from = agentName(record.Entity) + " " + from
	}
	var lines []model.LogLine
	for text := range strings.SplitSeq(strings.TrimRight(record.Message, "\n"), "\n") {
		lines = append(lines, model.LogLine{
			Time:   record.Time.Time,
			Level:  model.Clean(record.Level),
			Source: model.Clean(from),
			Text:   model.Clean(text),
		})
	}
	return lines
}

// agentName keeps a controller's tag whole, or controller-0 would read as machine 0.
func agentName(tag string) string {
	if strings.HasPrefix(tag, "controller-") {
		return tag
	}
	return juju.TagID(tag)
}

const machineID = `\d+(?:[/-](?:lxd|kvm)[/-]\d+)*`

var (
	// machineMention matches machine "3", machine-3, machines: [2 3], provisioning id:3 and the host name juju-847030-3.
	machineMention = regexp.MustCompile(`(?i)(?:\bmachines?(?:[ -]id)?|\bprovisioning id|\bjuju-[0-9a-f]{6})` +
		`[\s:=-]+(\[[^\]]*\]|["']?` + machineID + `)`)
	machineIDs = regexp.MustCompile(machineID)
)

func namesMachine(message, id string) bool {
	for _, mention := range machineMention.FindAllStringSubmatch(message, -1) {
		if slices.Contains(machineIDs.FindAllString(mention[1], -1), id) {
			return true
		}
	}
	return false
}
