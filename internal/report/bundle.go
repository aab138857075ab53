package report

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/diagnose/logscan"
	"jtop/model"
)

// BundledModel is what a bundle holds of one model.
type BundledModel struct {
	// Name is empty if nothing names the model.
	Name string
	// Engine holds the status and the Kubernetes objects. It may hold neither.
	Engine    *diagnose.Engine
	HasStatus bool
	// Unread says why the status could not be collected.
	Unread string
	Logs   logscan.Result
	// Locate says where a piece of evidence about an entity is. file is empty if that is not known.
	Locate func(key model.Key, evidence string) (file string, line int)
}

// FromBundle reports on one or more of a bundle's models. notices are about the bundle as a whole.
// brief leaves the table of entities out of the text.
func FromBundle(models []BundledModel, account Account, notices []string, brief bool) Document {
	documents := make([]Document, len(models))
	for i, m := range models {
		documents[i] = m.document()
	}
	d := documents[0]
	d.brief = brief
	if len(documents) > 1 {
		d = ofSeveral(documents)
	}
	d.Read, d.Notices = &account, slices.Concat(notices, d.Notices)
	return d
}

func (m *BundledModel) document() Document {
	d := FromLog(m.Logs, m.Engine)
	if !m.HasStatus {
		m.describeWithoutStatus(&d)
	}
	d.name = m.Name
	m.cite(d.Problems)
	for i := range d.Problems {
		d.Problems[i].Model = m.Name
	}
	for i := range d.Recovered {
		d.Recovered[i].Model = m.Name
	}
	return d
}

// describeWithoutStatus takes back all that only a status could say.
func (m *BundledModel) describeWithoutStatus(d *Document) {
	meta := &m.Engine.Snapshot().Meta
	d.Source, d.Settled, d.Unsettled = "log", nil, nil
	d.AsOf, d.Freshness = asOf(meta, meta.AsOf), Join("no status", savedDetail(meta))
	d.title, d.Model, d.totals = m.Name, nil, Join(loggedUnits(m.Logs), d.totals)
	d.Notices = slices.Concat(meta.Notices, m.Logs.Notices)
	if meta.Name != "" {
		d.Model = modelOf(meta)
	}
	if m.Unread != "" {
		d.markUnread(m.Unread)
	}
}

// loggedUnits says whose logs a report with no status is about.
func loggedUnits(logs logscan.Result) string {
	const mostNamed = 4
	if len(logs.Units) == 0 {
		return ""
	}
	if len(logs.Units) > mostNamed {
		return "logs of " + diagnose.Count(len(logs.Units), "unit")
	}
	names := make([]string, len(logs.Units))
	for i, unit := range logs.Units {
		names[i] = unit.Name
	}
	return "logs of " + strings.Join(names, ", ")
}

// cite finds the file and line of each piece of evidence that is from the status or a Kubernetes object.
func (m *BundledModel) cite(problems []Problem) {
	byID := map[string]*Problem{}
	for i := range problems {
		byID[problems[i].ID] = &problems[i]
	}
	for i := range m.Engine.ProblemCount() {
		found := m.Engine.ProblemAt(i)
		if p := byID[found.ID()]; p != nil {
			lines, about := m.Engine.EvidenceAbout(found)
			for j, text := range lines {
				m.citeLine(p, text, about[j])
			}
		}
	}
}

func (m *BundledModel) citeLine(p *Problem, text string, about model.Key) {
	file, line := m.locate(about, text)
	isQuoted := slices.ContainsFunc(p.Quotes, func(quote Line) bool { return quote.Text == text })
	if file == "" || isQuoted || !slices.Contains(p.Evidence, text) {
		return
	}
	p.Quotes = append(p.Quotes, Line{file, line, text})
	if p.File == "" {
		p.File, p.Line = file, line
	}
}

func (m *BundledModel) locate(about model.Key, text string) (file string, line int) {
	e := m.Engine.Snapshot().Get(about)
	if e != nil && e.Exception != nil && text == e.Exception.String() {
		for _, unit := range m.Logs.Units {
			if unit.Name == about.ID {
				return unit.Traceback.File, unit.Traceback.Line
			}
		}
	}
	return m.Locate(about, text)
}

// severityRank is higher for worse, and 0 for a hint.
func severityRank(p *Problem) int {
	return slices.Index([]string{diagnose.Warning.String(), diagnose.Error.String()}, p.Severity) + 1
}

// rank is higher for a worse model. One that could not be read comes between errors and warnings.
func (d *Document) rank() int {
	worst := -1
	for i := range d.Problems {
		worst = max(worst, severityRank(&d.Problems[i]))
	}
	switch {
	case worst == 2:
		return 5
	case d.Stale || d.trouble != "":
		return 4
	case worst >= 0:
		return 2 + worst
	case d.Settled != nil && !*d.Settled:
		return 1
	}
	return 0
}

// ofSeveral gathers the problems of several models into one list, worst first.
func ofSeveral(models []Document) Document {
	slices.SortStableFunc(models, func(a, b Document) int {
		return cmp.Or(b.rank()-a.rank(), len(b.Problems)-len(a.Problems))
	})
	d := Document{Format: 1, Source: "log", Models: models, brief: true, title: diagnose.Count(len(models), "model")}
	for i := range models {
		m := &models[i]
		m.Entities = slices.DeleteFunc(m.Entities, func(e Entity) bool { return !e.isUnready() })
		d.gather(m, m.shortName(models))
	}
	slices.SortStableFunc(d.Problems, func(a, b Problem) int { return severityRank(&b) - severityRank(&a) })
	slices.SortStableFunc(d.Recovered, func(a, b Problem) int {
		return cmp.Or(b.Last, new(time.Time)).Compare(*cmp.Or(a.Last, new(time.Time)))
	})
	if d.AsOf != nil {
		d.Freshness = savedAt(*d.AsOf)
	}
	return d
}

func (d *Document) gather(m *Document, shortName string) {
	if m.AsOf != nil && (d.AsOf == nil || m.AsOf.After(*d.AsOf)) {
		d.AsOf = m.AsOf
	}
	if m.Settled != nil {
		d.Source = string(model.FromFile)
		if !*m.Settled {
			d.Unsettled = append(d.Unsettled, Obstacle{Reason: m.shownName() + " is not settled"})
		}
		d.Settled = new(len(d.Unsettled) == 0)
	} else if slices.ContainsFunc(m.Problems, func(p Problem) bool { return severityRank(&p) > 0 }) {
		d.Unsettled = append(d.Unsettled, Obstacle{Reason: m.shownName() + " has problems, and no status"})
	}
	d.Stale = d.Stale || m.Stale
	for _, p := range m.Problems {
		p.shownModel = shortName
		d.Problems = append(d.Problems, p)
	}
	for _, p := range m.Recovered {
		p.shownModel = shortName
		d.Recovered = append(d.Recovered, p)
	}
	d.Holds = append(d.Holds, m.Holds...)
	for _, notice := range m.Notices {
		d.Notices = append(d.Notices, m.shownName()+": "+notice)
	}
	d.Unexplained = append(d.Unexplained, m.Unexplained...)
}

func (d *Document) shownName() string { return cmp.Or(d.name, "(unknown model)") }

// shortName leaves out the controller and the owner, unless another model has the same name.
func (d *Document) shortName(all []Document) string {
	isNamesake := func(other Document) bool {
		return other.name != d.name && other.Model != nil && other.Model.Name == d.Model.Name
	}
	if d.Model == nil || d.Model.Name == "" || slices.ContainsFunc(all, isNamesake) {
		return d.shownName()
	}
	return d.Model.Name
}

func savedAt(at time.Time) string {
	return Join("saved", savedDetail(&model.Meta{AsOf: at}))
}
