package catalog

import (
	"cmp"
	"maps"
	"strings"

	"jtop/model"
)

// Scope says where a problem is, by its first entity. Any field may be empty.
type Scope struct {
	// Model is given to "juju -m", and Controller to "juju -c". Without one, its flag is left out.
	Model, Controller             string
	JujuVersion, ModelType, Cloud string
	Namespace                     string
	Cluster                       model.ClusterAccess

	Kind                                              model.Kind
	ID, App, Unit, Machine, Host, Pod, Service, Claim string
	Base                                              string
	// PodSpec marks a charm whose hooks run in one operator pod, and not beside the workload.
	PodSpec bool
	// Remote is the other side of a relation whose hook has failed.
	Remote string
	// RemoteUnit is a unit on the other side of the relation in question.
	RemoteUnit string
}

// Command fills in a command as a signature would write it, such as "juju config {-m} {app} {option}", from the scope
// and further values. It returns false if a value is unknown, or unfit for a command.
func (s Scope) Command(run string, further map[string]string) (Command, bool) {
	values := map[string]string{}
	s.addTo(values)
	maps.Copy(values, further)
	line, complete := template(run).command(values, s.Cluster)
	return Command{Line: line}, complete
}

// IsJuju2 reports whether commands must be spelt for Juju 2.
func (s Scope) IsJuju2() bool { return s.is("juju2") }

// IsJuju4 reports whether the model is known to run Juju 4 or later.
func (s Scope) IsJuju4() bool { return s.is("juju4") }

// is reports whether a condition on Juju's version is known to hold.
func (s Scope) is(condition string) bool {
	return situation{Facts: Facts{JujuVersion: s.JujuVersion}}.is(condition)
}

// AgentService names the systemd unit of a machine's agent. It is "" for no machine.
// A pattern would not do: systemctl does not match one against a service that has stopped.
func (s Scope) AgentService(machine string) string {
	if machine == "" {
		return ""
	}
	program := "jujud"
	if s.is("juju>=4.1") {
		program = "jujuagentd"
	}
	return program + "-machine-" + strings.ReplaceAll(machine, "/", "-")
}

// addTo puts the scope's values among those that were captured from a message.
func (s Scope) addTo(values map[string]string) {
	for name, value := range s.names() {
		values[name] = cmp.Or(value, values[name])
	}
	if app, _, isUnit := strings.Cut(values["unit"], "/"); isUnit {
		values["app"] = cmp.Or(values["app"], app)
	}
	values["host"] = cmp.Or(values["host"], model.MachineKey(values["machine"]).Host().ID)
	for name, value := range s.defaults(values) {
		values[name] = cmp.Or(values[name], value)
	}
}

// names say where the problem is, and take the place of any that were captured.
func (s Scope) names() map[string]string {
	idIf := func(kind model.Kind) string {
		if s.Kind != kind {
			return ""
		}
		return s.ID
	}
	nameOf := func(kind model.Kind, id string) string { return strings.TrimPrefix(id, string(kind)+"/") }
	return map[string]string{
		"model": s.Model, "version": s.JujuVersion,
		"namespace": s.Namespace, "context": s.Cluster.Context, "kubeconfig": s.Cluster.Kubeconfig,
		"id": s.ID, "host": s.Host, "storage": idIf(model.Storage), "saas": idIf(model.SAAS),
		"remote":  s.Remote,
		"app":     cmp.Or(s.App, idIf(model.Application)),
		"unit":    cmp.Or(s.Unit, idIf(model.Unit)),
		"machine": cmp.Or(s.Machine, idIf(model.Machine), idIf(model.Container)),
		"pod":     nameOf(model.Pod, cmp.Or(s.Pod, idIf(model.Pod))),
		"service": nameOf(model.Service, cmp.Or(s.Service, idIf(model.Service))),
		"claim":   nameOf(model.PVC, cmp.Or(s.Claim, idIf(model.PVC))),
	}
}

// defaults give way to what was captured, since a message can be about another cloud or base than the model's.
func (s Scope) defaults(names map[string]string) map[string]string {
	return map[string]string{
		"controller": s.Controller, "cloud": s.Cloud, "base": s.Base, "remote_unit": s.RemoteUnit,
		"credential":    "", // no status names it, so only a message can
		"agent_service": s.AgentService(names["machine"]),
		"log_entity":    s.logEntity(names["unit"], names["app"]),
		"status_filter": s.statusFilter(names["app"]),
	}
}

// logEntity is what "juju debug-log --include" takes. It reads an application's bare name as all its units.
func (s Scope) logEntity(unit, app string) string {
	if s.PodSpec && app != "" {
		return "application-" + app
	}
	return cmp.Or(unit, app)
}

// statusFilter is "" for the releases whose "juju status" refuses any filter.
func (s Scope) statusFilter(app string) string {
	if s.IsJuju4() && s.is("juju<4.0.6") {
		return ""
	}
	return app
}
