package details

import (
	"slices"
	"strconv"
	"strings"

	"jtop/internal/diagnose"
	"jtop/internal/report"
	"jtop/model"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
)

// properties has all that a column can show, and the rest of what juju status does.
func (w writer) properties(e *model.Entity) []paint.Line {
	d, extra := w.model.Engine.Snapshot().FullDetails(e), e.Extra.OrZero()
	scale, evidence := "", "Log"
	if e.Scale > 0 {
		scale = strconv.Itoa(e.Scale)
	}
	if e.Kind.InCluster() {
		evidence = "Events"
	}
	return slices.Concat(
		w.fact("On", w.place(e)), w.fact("Role", rolesOf(e)), w.fact("Scale", scale),
		w.fact("Charm", report.Join(d.Charm, d.Channel)), w.fact("Store", extra.Store),
		w.fact("Version", d.Version), w.fact("Upgrade", upgrade(e.Kind, d.Upgrade)),
		w.fact("SLA", extra.SLA), w.fact("Timestamp", extra.Timestamp),
		w.fact("Base", d.Base), w.fact("OS", extra.OS), w.fact("Host name", d.Hostname), w.fact("Zone", d.Zone),
		w.fact("Address", addresses(d)), w.fact("Ports", d.Ports),
		w.fact("Cloud id", d.ProviderID), w.fact("Type", extra.StorageType), w.fact("Spec", d.Spec),
		w.fact("Mountpoint", extra.Mountpoint), w.fact("Mounts", look.List(slices.Values(e.Claims))),
		w.fact(evidence, e.Evidence...))
}

// modelProperties is the rest of the first line of juju status.
func (w writer) modelProperties() []paint.Line {
	e := w.model.Entity(model.Key{Kind: model.Model, ID: w.model.Meta().Name})
	if e == nil {
		return nil
	}
	extra := e.Extra.OrZero()
	return slices.Concat(
		w.fact("Upgrade", upgrade(e.Kind, e.Upgrade)), w.fact("Message", e.Workload.Message),
		w.fact("SLA", extra.SLA), w.fact("Timestamp", extra.Timestamp))
}

// place is an entity's parent, and for a subordinate its machine too.
func (w writer) place(e *model.Entity) string {
	if e.Kind == model.Unit && e.Parent.Kind == model.Unit {
		return report.Join(diagnose.Name(e.Parent), diagnose.Name(w.model.Engine.Snapshot().MachineOf(e)))
	}
	return diagnose.Name(e.Parent)
}

func upgrade(kind model.Kind, available string) string {
	switch {
	case available == "":
		return ""
	case kind == model.Model:
		return "Juju " + available + " is available"
	}
	return "rev " + available + " is available"
}

// addresses starts with the preferred one, which may be a name that is not among the others.
func addresses(d model.Details) string {
	others := slices.DeleteFunc(strings.Split(d.Addresses, ","), func(other string) bool { return other == d.Address })
	return strings.Trim(d.Address+","+strings.Join(others, ","), ",")
}

func rolesOf(e *model.Entity) string {
	var roles []string
	if e.Leader {
		roles = append(roles, "leader")
	}
	if e.Subordinate {
		roles = append(roles, "subordinate")
	}
	if e.Exposed {
		roles = append(roles, "exposed")
	}
	if e.Dying {
		roles = append(roles, "dying")
	}
	return report.Join(roles...)
}
