package diagnose

import (
	"cmp"
	"strings"

	"jtop/model"
)

// Reason says why a link's application is held up, as in "certificates → vault" or "likely through ovn-central".
func (l Link) Reason() string {
	if !l.Certain {
		return "likely through " + l.To
	}
	return strings.TrimSpace(l.Endpoint + " → " + l.To)
}

// addRoots names the problems that may lie behind this one.
func (d *draft) addRoots() {
	if root := d.problem.CausedBy(); root != nil {
		d.Why += " The likely root is " + d.nameRoot(root) + "."
		d.Fix = "Look at " + whereIs(d.engine.snap, root) + " first. " + d.Fix
		return
	}
	var roots []string
	for _, root := range d.problem.Candidates() {
		roots = append(roots, d.nameRoot(root))
	}
	if len(roots) > 0 {
		d.Why += " It may be held up by " + listOf(roots, "or") + "."
	}
}

// nameRoot writes another problem as "db (The disk is full)".
func (d *draft) nameRoot(p *Problem) string {
	first, _ := p.roots.Min()
	return whereIs(d.engine.snap, p) + " (" + newDraft(d.engine, first, p).Title + ")"
}

// whereIs names a problem by the application of its first entity, or else by that entity.
func whereIs(snap *model.Snapshot, p *Problem) string {
	return cmp.Or(snap.Get(p.First()).App, Name(p.First()))
}

// addOfferingModel says where the trouble of a SAAS goes on.
func (d *draft) addOfferingModel() {
	e := d.root.entity
	offering := OfferingModel(e)
	if offering == "" {
		return
	}
	d.Why += " " + e.ID + " is an offer of the model " + offering + "."
	fullName := offering
	if controller := d.scope.Controller; controller != "" && !strings.Contains(offering, ":") {
		fullName = controller + ":" + offering // which need not be the current one
	}
	look := d.command("jtop status -m {offering}", map[string]string{"offering": fullName})
	if signature := d.problem.Signature(); signature == relationDown || signature == crossModelBroken {
		d.Commands = append(d.Commands, look...)
		return
	}
	// The status is that of an application over there, which no command in this model can mend.
	d.Fix = "Look in " + offering + ". " + d.Fix
	d.Commands = look
	d.Commands = append(d.Commands, d.command("juju status {-m} --relations", nil)...)
}

const crossModelBroken = "cross-model-relation-broken"

// OfferingModel is "prod:admin/data" for a SAAS whose offer's URL is "prod:admin/data.pg", and otherwise "".
func OfferingModel(e *model.Entity) string {
	dot := strings.LastIndex(e.Spec, ".")
	if e.Kind != model.SAAS || dot <= strings.LastIndex(e.Spec, "/") {
		return ""
	}
	return e.Spec[:dot]
}
