package details

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"jtop/internal/diagnose"
	"jtop/internal/report"
	"jtop/model"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
)

// relations lists those of an entity, or of a unit's application.
func (w writer) relations(e *model.Entity) []paint.Line {
	if app := w.model.Entity(model.Key{Kind: model.Application, ID: e.App}); e.Kind == model.Unit && app != nil {
		e = app
	}
	var lines []paint.Line
	for _, r := range e.Relations {
		var own model.Endpoint
		if i := slices.IndexFunc(e.Endpoints, func(end model.Endpoint) bool { return end.Name == r.Endpoint }); i >= 0 {
			own = e.Endpoints[i]
		}
		ends := paint.Line{paint.Plain.Of(r.Endpoint), paint.Muted.Of(" → "), w.otherEnd(own, r.App)}
		kind := r.Type
		if kind == string(own.Role) { // a peer
			kind = ""
		}
		lines = append(lines, w.entry(ends, report.Join(part(own), kind, look.Status(r.Status, r.Message)))...)
	}
	return lines
}

// otherEnd names an application with its endpoints, where they are known, and says if it is in trouble.
func (w writer) otherEnd(own model.Endpoint, app string) paint.Span {
	var names []string
	for _, remote := range own.Remotes {
		if remote.App == app && remote.Endpoint != "" {
			names = append(names, app+":"+remote.Endpoint)
		}
	}
	name := cmp.Or(strings.Join(names, ", "), app)
	healthAs := func(kind model.Kind) diagnose.Health {
		return w.model.Engine.Verdict(model.Key{Kind: kind, ID: app}).Health
	}
	if health := max(healthAs(model.Application), healthAs(model.SAAS)); health > diagnose.Progress {
		return look.Health(health).Style.Of(name + " (" + health.String() + ")")
	}
	return paint.Plain.Of(name)
}

// part is an endpoint's role and interface, such as "provider of mysql", less what is unknown.
func part(e model.Endpoint) string {
	if e.Role == "" || e.Interface == "" {
		return string(e.Role) + e.Interface
	}
	return string(e.Role) + " of " + e.Interface
}

func (w writer) offers(e *model.Entity) []paint.Line {
	var lines []paint.Line
	for _, offer := range e.Offers {
		about := []string{fmt.Sprintf("%d/%d connected", offer.Active, offer.Total)}
		for _, endpoint := range offer.Endpoints {
			about = append(about, endpoint.Name+": "+part(endpoint))
		}
		lines = append(lines, w.entry(paint.Line{paint.Plain.Of(offer.Name)}, report.Join(about...))...)
	}
	return lines
}

// entry puts a remark beside its head if both fit, and otherwise under it. Nothing is cut.
func (w writer) entry(head paint.Line, remark string) []paint.Line {
	c, margin := w.canvas, paint.Line{paint.Gap(1)}
	if line := slices.Concat(margin, head, paint.Line{paint.Muted.Of("  " + remark)}); c.Measure(line...) < c.Width {
		return []paint.Line{line}
	}
	lines := []paint.Line{slices.Concat(margin, head)}
	if c.Measure(lines[0]...) >= c.Width {
		var text strings.Builder
		for _, span := range head {
			text.WriteString(span.Text)
		}
		lines = c.Paragraph(margin, head[len(head)-1].Style.Of(text.String()), c.Width-1)
	}
	if remark == "" {
		return lines
	}
	return append(lines, c.Remark(remark)...)
}
