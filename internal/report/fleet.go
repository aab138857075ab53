package report

import (
	"cmp"
	"slices"
	"strings"

	"jtop/internal/diagnose"
	"jtop/internal/diagnose/catalog"
	"jtop/internal/monitor/fleet"
	"jtop/model"
)

// Offer is where the problem of a SAAS goes on.
type Offer struct {
	// Model is the offering model's full name, and Problem the ID of the offered application's problem there.
	Model   string  `json:"model"`
	Problem *string `json:"problem"`

	words string
}

// Controller is one of those that a fleet was read from. Listed says that it answered with its models.
type Controller struct {
	Name   string `json:"name"`
	Listed bool   `json:"listed"`
}

// FromFleet reports on the verdict that f.Whole has returned, which has at least one row.
func FromFleet(f *fleet.Fleet, v *fleet.Verdict) Document {
	models := make([]Document, len(v.Models))
	for i := range v.Models {
		models[i] = ofMember(f, v, &v.Models[i])
	}
	d := ofSeveral(models)
	for i := range d.Problems {
		d.Problems[i].shownModel = d.Problems[i].Model
	}
	for _, outage := range v.Outages {
		d.Problems = append(d.Problems, problemOfOutage(outage))
	}
	slices.SortStableFunc(d.Problems, func(a, b Problem) int { return severityRank(&b) - severityRank(&a) })
	for _, name := range v.Controllers {
		d.Controllers = append(d.Controllers, Controller{name, hasListed(v, name)})
	}
	d.Notices = byRemark(d.Models, func(m *Document) []string {
		return slices.DeleteFunc(slices.Clone(m.Notices), func(notice string) bool { return notice == m.reason })
	})
	d.describeFleet(v)
	return d
}

func (d *Document) describeFleet(v *fleet.Verdict) {
	d.title, d.totals = "Models on "+diagnose.Count(len(v.Controllers), "controller"), countStandings(d.Models)
	if slices.ContainsFunc(v.Models, func(m fleet.Model) bool { return m.Meta.Simulated }) {
		d.title += " (simulated)"
	}
	d.Source = d.Models[0].Source
	switch {
	case !d.Stale:
		d.Freshness = string(model.Live)
	case slices.ContainsFunc(v.Models, func(m fleet.Model) bool { return m.IsCurrent() }):
		d.Freshness = "live, except where unknown"
	default:
		d.Freshness = "no model could be read"
	}
	oldest := slices.MaxFunc(v.Models, func(a, b fleet.Model) int { return cmp.Compare(a.Read.Duration, b.Read.Duration) })
	if oldest.Read.Duration > oldStatus { // as when one model has kept the report waiting
		d.Freshness = Join(d.Freshness, "readings up to "+oldest.Read.String()+" old")
	}
}

func hasListed(v *fleet.Verdict, controller string) bool {
	return !slices.ContainsFunc(v.Outages, func(o *fleet.Outage) bool { return o.Controller == controller }) &&
		!slices.Contains(v.Awaited, controller)
}

func ofMember(f *fleet.Fleet, v *fleet.Verdict, m *fleet.Model) Document {
	var d Document
	if m.Reading == fleet.Unread || !f.Read(m.Name, func(en *diagnose.Engine) { d = FromStatus(en) }) {
		d = FromFailure(&m.Meta, m.Trouble)
	} else if !m.IsCurrent() {
		d.markUnread(cmp.Or(m.Trouble, d.Freshness))
	}
	if m.Outage != nil {
		d.trouble = m.Outage.Title
	}
	d.name = m.Name
	if m.Unknown {
		d.Model = &Model{Controller: m.Controller, Name: "*"}
	}
	for i := range d.Problems {
		p := &d.Problems[i]
		p.Model = m.Name
		if j := slices.IndexFunc(m.Problems, func(other fleet.Problem) bool { return other.ID == p.ID }); j >= 0 {
			p.connect(v, &m.Problems[j])
		}
	}
	return d
}

// FromFailure reports on a model of which nothing could be read.
func FromFailure(meta *model.Meta, reason string) Document {
	d := Document{
		Format: 1, Source: string(cmp.Or(meta.Origin, model.FromController)), Freshness: "not read",
		Model: modelOf(meta), title: title(meta),
	}
	d.markUnread(model.Clean(reason))
	return d
}

func (d *Document) markUnread(reason string) {
	if !d.Stale {
		d.Unsettled = append(d.Unsettled, Obstacle{Reason: "its status is not known"})
	}
	d.Stale, d.Settled, d.Notices = true, new(false), slices.Concat([]string{reason}, d.Notices)
	d.reason, d.trouble = reason, reason
}

// connect adds what only the other models can tell of a problem.
func (p *Problem) connect(v *fleet.Verdict, across *fleet.Problem) {
	if across.Shared != nil {
		p.Models, p.shared = across.Shared.Models, slices.Index(v.Shared, across.Shared)+1
	}
	offer := across.Offer
	if offer == nil {
		return
	}
	p.Offer = &Offer{Model: offer.Model}
	switch {
	case offer.Problem != nil:
		p.Offer.Problem, p.Offer.words = &offer.Problem.ID, Join(offer.Problem.Title, offer.Problem.Extent)
		p.Fix = "Fix the problem in " + offer.Model + " first. If this one outlasts it: " + p.Fix
		p.Explanation = p.Why + " " + p.Fix
	case v.Model(offer.Model).IsCurrent():
		p.Offer.words = "no problem there is known to be the cause"
	default:
		p.Offer.words = "it could not be read"
	}
}

// OutageAdvice explains why a controller's models could not be read.
func OutageAdvice(o *fleet.Outage) catalog.Advice {
	advice := catalog.Advice{
		Title: capitalised(o.Title),
		Why:   "jtop could not read its models, so it does not know whether they are well.",
		Fix:   cmp.Or(strings.TrimSuffix(capitalised(o.Next), "."), "Check the controller and the way to it") + ".",
		Retry: catalog.RetryMaybe,
	}
	switch o.Kind {
	case fleet.NeedsLogin:
		advice.Retry = catalog.RetryNo
		advice.Commands = []catalog.Command{{Line: "juju login -c " + model.Quote(o.Controller)}}
	case fleet.Unlisted:
		advice.Why = "jtop read the models that the client store names, but the controller may have others."
	}
	return advice
}

func problemOfOutage(o *fleet.Outage) Problem {
	p := advisedProblem(string(o.Kind), diagnose.Error.String(), OutageAdvice(o))
	p.ID, p.Evidence, p.Models = string(o.Kind)+"/"+o.Controller, []string{o.Reason}, o.Models
	return p
}

func capitalised(text string) string {
	if text == "" || text[0] < 'a' || text[0] > 'z' {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}
