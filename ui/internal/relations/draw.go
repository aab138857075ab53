package relations

import (
	"slices"

	"jtop/internal/diagnose"
	"jtop/internal/report"
	"jtop/model"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/view"
)

// Draw draws the titles and the rows.
func (v *View) Draw(c paint.Canvas) []paint.Line {
	if v.Selected().Key.IsZero() {
		return view.WithTitles(c, v.height, nil, "", c.Remark(v.whyEmpty()))
	}
	cols := fitColumns(v.longest, c.Width)
	var lines []paint.Line
	for _, id := range v.window.Visible() {
		lines = append(lines, v.line(c, cols, id))
	}
	title := look.ColumnTitle.Of
	titles := cols.line(c, title("ROLE"), title("ENDPOINT"), paint.Gap(markWidth), title("OTHER END"), title("INTERFACE"))
	titles = slices.Concat(look.Gutter(false, false), titles, paint.Line{title("STATUS")})
	beyond := v.window.Beyond()
	if c.Measure(titles...)+len(beyond)+2 > c.Width {
		beyond = beyond[:min(len(beyond), len("more"))]
	}
	return view.WithTitles(c, v.height, titles, beyond, lines)
}

func (v *View) line(c paint.Canvas, cols columns, id rowID) paint.Line {
	var line paint.Line
	if r := v.list.row(id); r != nil {
		line = v.relationLine(c, cols, r)
	} else {
		line = v.appLine(id.app)
	}
	if v.model.Outdated(id.app.Kind) {
		line = line.Dimmed()
	}
	selected := id == v.window.Cursor
	return c.Row(slices.Concat(look.Gutter(selected, false), line), c.Width, selected)
}

func (v *View) appLine(key model.Key) paint.Line {
	e := v.model.Entity(key)
	var remarks []string
	if key.Kind == model.SAAS {
		remarks = append(remarks, "SAAS", e.Spec)
	}
	if len(e.Relations) == 0 {
		remarks = append(remarks, "no relations listed")
	}
	if v.model.Engine.Verdict(key).Health != diagnose.OK {
		remarks = append(remarks, v.stateOf(key))
	}
	about := paint.Muted.Of(report.Join(remarks...))
	return paint.Line{v.model.Look(key).Mark(), paint.Bold.Of(key.ID), paint.Gap(2), about}
}

func (v *View) stateOf(key model.Key) string {
	state := v.model.Engine.State(key)
	return look.Status(state.Word, state.Message)
}

func (v *View) relationLine(c paint.Canvas, cols columns, r *row) paint.Line {
	otherKey := v.model.RelatedKey(r.other.App)
	mark, other := look.Neutral().Mark(), paint.Plain.Of(r.other.App)
	if cols.otherEndpoint {
		other.Text = r.other.String()
	}
	var aboutOther string
	switch {
	case r.trouble == missing:
		mark, other = paint.Gap(markWidth), paint.Muted.Of("none")
	case r.isPeer():
		mark, other = paint.Gap(markWidth), paint.Muted.Of("itself")
	case !otherKey.IsZero():
		mark = v.model.Look(otherKey).Mark()
		if v.model.Engine.Verdict(otherKey).Health != diagnose.OK {
			aboutOther = r.other.App + ": " + v.model.Engine.State(otherKey).Word
		}
	}
	role := paint.Muted.Of(roleWord(r.role))
	line := cols.line(c, role, paint.Plain.Of(r.endpoint), mark, other, paint.Muted.Of(r.iface))
	return append(line, statusCell(c, r.status(), report.Join(r.relation.Message, aboutOther), c.Width-cols.width())...)
}

// statusCell leaves the remark to the pane where only a stub of it would fit.
func statusCell(c paint.Canvas, status paint.Span, remark string, width int) paint.Line {
	const leastRemark = 20
	if status.Text != "" && remark != "" {
		remark = " · " + remark
	}
	if width-c.Measure(status) <= min(len(remark), leastRemark) {
		return paint.Line{status}
	}
	return paint.Line{status, paint.Muted.Of(remark)}
}

func roleWord(role model.Role) string {
	switch role {
	case model.Requirer:
		return "requires"
	case model.Provider:
		return "provides"
	case model.Peer:
		return "peers"
	}
	return ""
}

// status is Juju's, unless the diagnosis says more than that a relation is joined.
func (r *row) status() paint.Span {
	status, likely := r.relation.Status, ""
	if r.likely {
		likely = "likely "
	}
	unusual := status
	if status == "joined" {
		unusual = ""
	}
	switch r.trouble {
	case failed:
		return paint.Failed.Of(status)
	case down:
		return paint.Blocked.Of(status)
	case hookFailed:
		return paint.Failed.Of(report.Join(likely+"hook failed", unusual))
	case missing:
		return paint.Blocked.Of(likely + "missing")
	case waits:
		return paint.Stuck.Of(report.Join(likely+"waits", unusual))
	case awaited:
		return paint.Stuck.Of(report.Join(likely+"awaited", unusual))
	}
	if unusual != "" {
		return paint.Progress.Of(status)
	}
	return paint.Muted.Of(status)
}

func (v *View) whyEmpty() string {
	meta, freshness := v.model.Meta(), v.model.Freshness()
	switch {
	case v.list.total > 0 && v.filter.Text != "":
		return "Nothing here matches the filter. Press esc to clear it."
	case v.list.total > 0:
		return "No relation is known to be in trouble. Press f to show everything."
	case v.model.Bootstrapping() || meta.Link.State == model.Bootstrapping:
		return "There are no relations until the controller is up."
	case meta.NamespaceOnly():
		return "Only Juju knows of relations, and this is a Kubernetes namespace with no Juju behind it."
	case meta.NoStatus:
		return "Only a status lists relations, and none came with these logs."
	case v.model.Empty() && freshness.State == model.Connecting:
		return report.Join("Connecting…", freshness.Detail)
	case len(v.index) == 0:
		return "No applications, so no relations."
	case meta.Origin == model.FromFile:
		return "This status lists no relations. A table has them only if it is from juju status --relations."
	case v.model.Outdated(model.Application):
		return "No relations were known when the data stopped."
	}
	return "No application is related to another."
}
