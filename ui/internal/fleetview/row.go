package fleetview

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"jtop/internal/diagnose"
	"jtop/internal/diagnose/logscan/logline"
	"jtop/internal/monitor/fleet"
	"jtop/internal/report"
	"jtop/model"
	"jtop/themes"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/query"
)

func (r row) indent() int {
	if r.nested {
		return 2
	}
	return 0
}

// look is green only for a model that is known to be well now.
func (r row) look() look.Look {
	m := r.model
	switch {
	case r.nested:
		return look.Neutral()
	case r.outage != nil:
		return look.Health(diagnose.Failed)
	case m.Reading == fleet.Current, m.IsCurrent() && m.Health > diagnose.Progress:
		return look.Health(m.Health)
	case m.Trouble != "" && !m.IsCurrent():
		return look.Health(diagnose.Stuck)
	}
	return look.Neutral()
}

func (r row) units() string {
	switch m := r.model; {
	case m == nil || m.Reading == fleet.Unread:
		return "-"
	case m.Meta.NoStatus:
		return fmt.Sprint("?/", m.Units.Total)
	}
	return fmt.Sprintf("%d/%d", r.model.Units.OK, r.model.Units.Total)
}

// shortened cuts the controller and the owner before the model's own name.
func shortened(c paint.Canvas, name string, width int) string {
	const leastOfController = 6
	at := max(strings.LastIndexAny(name, "/:"), 0)
	room := width - c.Measure(paint.Plain.Of(name[at:]))
	if c.Measure(paint.Plain.Of(name)) <= width || room < leastOfController {
		return c.Shorten(name, width)
	}
	return ansi.Truncate(name[:at], room, themes.GlyphCut) + name[at:]
}

func (p *Page) cells(c paint.Canvas, r row, cols columns, q query.Query) cells {
	name := shortened(c, r.name, cols.name-2-r.indent())
	letters := paint.Highlighted(name, q.Letters(name), paint.Plain)
	text := cells{
		name:  append(paint.Line{paint.Gap(r.indent()), r.look().Mark()}, letters...),
		units: paint.Muted.Of(r.units()),
	}
	m := r.model
	if m != nil {
		text.read = paint.Muted.Of(roughly(m.Read))
	}
	switch {
	case r.nested:
		text.problem = paint.Line{paint.Muted.Of(cmp.Or(lastKnown(m), "not read"))}
	case r.outage != nil:
		text.ill, text.problem = paint.Plain.Of(roughly(r.outage.Age)), paint.Line{paint.Plain.Of(r.outage.Title)}
		if r.isGroup() {
			text.remark = diagnose.Count(len(r.outage.Models), "model")
		}
	case len(r.problems()) > 0:
		text.units.Style, text.ill = paint.Plain, paint.Plain.Of(roughly(m.Ill))
		text.problem = headline(&m.Problems[0])
		text.remark, text.brief = remarksOn(m)
	default:
		text.problem = paint.Line{paint.Muted.Of(p.standing(m))}
	}
	if m != nil && m.Reading == fleet.Stale {
		text.read.Style = paint.Stuck
	}
	return text
}

// standing is what there is to say of a model in which no problem is known to hold now.
func (p *Page) standing(m *fleet.Model) string {
	switch {
	case m.Well():
		return ""
	case m.Reading == fleet.Current:
		return "in progress"
	case m.Reading == fleet.Partial:
		return m.Trouble
	case m.Reading != fleet.Unread:
		return report.Join(m.Reading.String(), m.Trouble)
	case m.Trouble == "" && !p.verdict.Complete:
		return "reading…"
	}
	return report.Join("not read", m.Trouble)
}

func lastKnown(m *fleet.Model) string {
	switch {
	case m.Reading == fleet.Unread:
		return ""
	case len(m.Problems) == 0:
		return "last known: no problem"
	}
	return "last known: " + report.Join(m.Problems[0].Title, holder(&m.Problems[0].Description))
}

// headline names a problem and what has it. That of a SAAS leads on to the offering model's.
func headline(p *fleet.Problem) paint.Line {
	who, title := holder(&p.Description), p.Title
	switch {
	case p.Offer != nil && p.Offer.Problem != nil:
		_, offering, _ := strings.Cut(p.Offer.Model, "/")
		who, title = "SAAS "+themes.GlyphArrow+" "+cmp.Or(offering, p.Offer.Model), p.Offer.Problem.Title
	case p.First.Kind == model.Model, who == "":
		return paint.Line{paint.Plain.Of(title)}
	}
	return paint.Line{paint.Bold.Of(who), paint.Muted.Of(": "), paint.Plain.Of(title)}
}

// holder is the entity that has a problem, the application whose units do, or else the first of several.
func holder(d *diagnose.Description) string {
	if len(d.Entities) <= 1 {
		return look.Names(d.Entities)
	}
	first, last := d.Entities[0], d.Entities[len(d.Entities)-1] // they are in order
	if app, _, _ := strings.Cut(first, "/"); logline.IsUnit(first) && strings.HasPrefix(last, app+"/") {
		return app
	}
	return fmt.Sprintf("%s +%d", look.Names(d.Entities[:1]), len(d.Entities)-1)
}

// remarksOn says that a model's worst problem is shared, and that it has others.
func remarksOn(m *fleet.Model) (remark, brief string) {
	var remarks []string
	if shared := m.Problems[0].Shared; shared != nil {
		remarks = append(remarks, "in "+diagnose.Count(len(shared.Models), "model"))
		brief = fmt.Sprint("×", len(shared.Models))
	}
	if more := len(m.Problems) - 1; more > 0 {
		remarks = append(remarks, "+"+diagnose.Count(more, "problem"))
	}
	return report.Join(remarks...), brief
}

// roughly writes an age in its largest unit.
func roughly(age diagnose.Age) string {
	const day = 24 * time.Hour
	var text string
	switch d := age.Duration; {
	case !age.Known:
		return ""
	case d < time.Minute:
		text = fmt.Sprintf("%ds", d/time.Second)
	case d < 100*time.Minute:
		text = fmt.Sprintf("%dm", d/time.Minute)
	case d < 2*day:
		text = fmt.Sprintf("%dh", d/time.Hour)
	default:
		text = fmt.Sprintf("%dd", d/day)
	}
	if age.AtLeast {
		return "≥" + text
	}
	return text
}
