package relations

import (
	"cmp"

	"jtop/internal/diagnose"
	"jtop/internal/report"
	"jtop/model"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/pane"
)

// PaneHeight allows for the relation, its trouble and the state of both sides.
func (v *View) PaneHeight(c paint.Canvas, room int) int {
	if !pane.Fits(c, room) || v.list.total == 0 {
		return 0
	}
	return min(room*2/5, 8)
}

// Pane explains the selected relation, or else the application, whose advice covers a missing one.
func (v *View) Pane() pane.Content {
	r := v.selectedRelation()
	if r == nil {
		return pane.About(v.model, v.Selected())
	}
	title := paint.Line{paint.Bold.Of(r.app.ID + ":" + r.endpoint), paint.Muted.Of(" · peers")}
	if !r.isPeer() {
		title = paint.Line{title[0], paint.Muted.Of(" and "), paint.Bold.Of(r.other.String())}
	}
	state := pane.Block{Label: "State", Text: paint.Plain.Of(r.describe()), Least: 1}
	if v.model.Outdated(r.app.Kind) {
		title, state.Label = title.Dimmed(), "Was"
	}
	return pane.Content{Title: title, Blocks: []pane.Block{
		state,
		{Label: "Note", Text: r.status().Style.Of(r.describeTrouble()), Least: 1},
		{Label: "Here", Text: paint.Muted.Of(r.app.ID + " · " + v.stateOf(r.app)), Least: 1},
		{Label: "Other", Text: paint.Muted.Of(v.describeOther(r)), Least: 1},
	}}
}

// describe is such as "joined · web requires the interface pgsql".
func (r *row) describe() string {
	status := look.Status(cmp.Or(r.relation.Status, "the source gives no status"), r.relation.Message)
	var purpose, kind string
	hasSide := r.role == model.Requirer || r.role == model.Provider
	switch {
	case hasSide && r.iface != "": // an interface often has the name of an application
		purpose = r.app.ID + " " + roleWord(r.role) + " the interface " + r.iface
	case hasSide:
		purpose = r.app.ID + " " + roleWord(r.role) + " it"
	case r.iface != "":
		purpose = "interface " + r.iface
	}
	if r.relation.Type == "subordinate" {
		kind = r.relation.Type
	}
	return report.Join(status, purpose, kind)
}

func (r *row) describeTrouble() string {
	likely := ""
	if r.likely {
		likely = " likely"
	}
	switch r.trouble {
	case hookFailed:
		return "The hook that failed on " + r.app.ID + " is" + likely + " this relation's."
	case waits:
		return r.app.ID + likely + " waits on this relation."
	case awaited:
		return r.other.App + likely + " waits on this relation."
	}
	return ""
}

func (v *View) describeOther(r *row) string {
	key := v.model.RelatedKey(r.other.App)
	switch {
	case r.isPeer():
		return ""
	case key.IsZero():
		return r.other.App + " is not listed in this model, so its health is not known."
	case key.Kind == model.SAAS:
		offered := cmp.Or(diagnose.OfferingModel(v.model.Entity(key)), "another model")
		return report.Join(key.ID, "offered by "+offered, v.stateOf(key))
	}
	return report.Join(key.ID, v.stateOf(key))
}
