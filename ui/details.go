package ui

import (
	"cmp"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/diagnose"
	"jtop/internal/diagnose/catalog"
	"jtop/internal/report"
	"jtop/model"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/rows"
)

// details shows all that is known of one entity, or of the model if its subject is zero.
type details struct {
	pager
	subject selection
	history []model.Change
	// noHistory says why there is none to show.
	noHistory string
}

func (*details) mode() mode { return inDetails }

type historyResult struct {
	details *details
	history []model.Change
	err     error
}

func (a *app) openDetails() tea.Cmd {
	s, d := a.session, &details{subject: a.selected()}
	key := d.subject.key
	if key.IsZero() {
		return nil
	}
	s.open(d)
	if key.Kind != model.Unit && !key.Kind.IsMachine() || isSaved(s.meta()) {
		return nil
	}
	d.noHistory = "Loading…"
	return s.background(func() result {
		history, err := s.source.History(s.watching, key)
		return historyResult{d, history, err}
	})
}

func (r historyResult) apply(*app) tea.Cmd {
	r.details.history, r.details.noHistory = r.history, "Juju has none."
	if r.err != nil {
		r.details.noHistory = model.Clean(r.err.Error())
	}
	return nil
}

func (s *session) openModelInfo() { s.open(&details{}) }

func (d *details) draw(a *app, height int) []paint.Line {
	key := d.subject.key
	if key.IsZero() {
		return d.page(a, paint.Line{paint.Muted.Of("model "), paint.Bold.Of(a.modelName())}, a.modelInfo(), height)
	}
	title := kindAndName(key)
	e := a.entity(key)
	if e == nil {
		return d.page(a, title, a.remark("It is not in the model."), height)
	}
	verdict := a.engine.Verdict(key)
	state := report.Join(a.stateWord(key), a.engine.Age(key).String(), either(a.outdated(key.Kind), "last known", ""))
	title = slices.Concat(paint.Line{healthLook(verdict.Health).mark()}, title, paint.Line{healthLook(verdict.Health).style.Of("  " + state)})
	lines := a.statuses(e)
	if p := a.problemOf(key); p != nil {
		lines = append(lines, a.explanation(key, p)...)
	}
	lines = slices.Concat(lines, titled("Facts", a.facts(e)), titled("Relations", a.relations(e)),
		titled("Holds", a.holdings(e)), titled("History, newest first", d.historyLines(a)))
	return a.withSubjectHints(height, func(height int) []paint.Line { return d.page(a, title, lines, height) })
}

func titled(title string, lines []paint.Line) []paint.Line {
	if len(lines) == 0 {
		return nil
	}
	return append(heading(title), lines...)
}

// fact is a paragraph of the details after its name, or nothing if it is empty.
func (a *app) fact(name string, text paint.Span) []paint.Line {
	const nameWidth, longestLine = 12, 140
	if text.Text == "" {
		return nil
	}
	lead := a.painter.Fit(paint.Line{paint.Gap(1), paint.Muted.Of(name)}, min(nameWidth, a.width/3))
	return a.painter.Paragraph(lead, text, min(a.width-1, longestLine))
}

func (a *app) statuses(e *model.Entity) []paint.Line {
	if speaker := a.speaker(e.Key); e.Derived && speaker != e.Key {
		return a.fact("Status", paint.Plain.Of("That of "+speaker.ID+", as it sets none of its own."))
	}
	var lines []paint.Line
	for _, s := range []struct {
		name string
		model.Status
	}{{"Workload", e.Workload}, {"Agent", e.Agent}, {"Instance", e.Instance}, {"Profile", e.Modification}, {"Before", e.Timer.Held}} {
		if since := a.timeOfDay(s.Since); s.Value != "" {
			lines = append(lines, a.fact(s.name, paint.Plain.Of(statusText(s.Status)+either(since != "", "  (set "+since+")", "")))...)
		}
	}
	return append(lines, a.fact("Note", paint.Plain.Of(a.engine.Note(e.Key)))...)
}

func (a *app) explanation(key model.Key, p *diagnose.Problem) []paint.Line {
	advice := a.advice(key)
	retry := map[catalog.Retry]string{
		catalog.RetryNo: "Cannot help until the cause is fixed.", catalog.RetryMaybe: "May help.", catalog.RetryYes: "Can help.",
	}[advice.Retry]
	lines := slices.Concat(
		[]paint.Line{nil, append(paint.Line{paint.Gap(1)}, a.problemTitle(advice.Title, p)...)},
		a.fact("Why", paint.Plain.Of(advice.Why)), a.fact("Check", paint.Plain.Of(advice.Check)),
		a.fact("Fix", paint.Plain.Of(advice.Fix)), a.fact("A retry", paint.Plain.Of(retry)))
	for i, command := range advice.Commands {
		lines = append(lines, a.fact(fmt.Sprintf("Run %d", i+1), paint.Command.Of(command.Line))...)
		if command.Destroys != "" {
			lines = append(lines, a.fact("", paint.Failed.Of("This destroys "+command.Destroys+"."))...)
		}
	}
	for i, line := range a.engine.Evidence(p) {
		lines = append(lines, a.fact(either(i == 0, "Evidence", ""), paint.Muted.Of(line))...)
	}
	return slices.Concat(lines,
		a.fact("Shown by", paint.Plain.Of(listed(p.Entities()))), a.fact("Holds up", paint.Plain.Of(listed(p.Affected()))),
		a.fact("Signature", paint.Plain.Of(p.Signature())))
}

func (a *app) facts(e *model.Entity) []paint.Line {
	var lines []paint.Line
	for _, fact := range [][2]string{
		{"On", diagnose.Name(e.Parent)}, {"Role", report.Join(either(e.Leader, "leader", ""), either(e.Subordinate, "subordinate", ""), either(e.Dying, "dying", ""))},
		{"Scale", either(e.Scale > 0, fmt.Sprint(e.Scale), "")}, {"Charm", report.Join(e.Charm, e.Channel)}, {"Version", e.Version}, {"Base", e.Base},
		{"Address", cmp.Or(e.Addresses, e.Address)}, {"Ports", e.Ports}, {"Cloud id", e.ProviderID}, {"Spec", e.Spec},
		{"Mounts", listed(slices.Values(e.Claims))},
	} {
		lines = append(lines, a.fact(fact[0], paint.Plain.Of(fact[1]))...)
	}
	for i, line := range e.Evidence {
		lines = append(lines, a.fact(either(i == 0, either(e.Kind.InCluster(), "Events", "Log"), ""), paint.Plain.Of(line))...)
	}
	return lines
}

func (a *app) relations(e *model.Entity) []paint.Line {
	if own := a.entity(model.Key{Kind: model.Application, ID: e.App}); e.Kind == model.Unit && own != nil {
		e = own
	}
	var lines []paint.Line
	for _, r := range e.Relations {
		health := max(a.engine.Verdict(model.Key{Kind: model.Application, ID: r.App}).Health, a.engine.Verdict(model.Key{Kind: model.SAAS, ID: r.App}).Health)
		other := paint.Plain.Of(r.App)
		if health > diagnose.Progress {
			other = healthLook(health).style.Of(r.App + " (" + health.String() + ")")
		}
		lines = append(lines, paint.Line{paint.Gap(1), paint.Plain.Of(r.Endpoint), paint.Muted.Of(" → "), other, paint.Muted.Of("  " + r.Status)})
	}
	return lines
}

// holdings lists what runs on an entity or serves it, ready or not.
func (a *app) holdings(e *model.Entity) []paint.Line {
	held := a.engine.Children(e.Key)
	if row := a.rows.Apps.Get(rows.ID{Key: e.Key}); row != nil && e.Kind == model.Application {
		for _, child := range row.Children()[:min(len(row.Children()), mostListed+1)] {
			if child.Key.Kind == model.Unit {
				held = append(held, child.Key)
			}
		}
	}
	var lines []paint.Line
	for _, key := range held[:min(len(held), mostListed)] {
		if child := a.entity(key); child != nil {
			childLook := healthLook(a.engine.Verdict(key).Health)
			text := report.Join(statusText(child.State()), child.Address, child.Spec, either(a.outdated(key.Kind), "last known", ""))
			name := either(key.Kind == model.Storage, "storage ", "") + key.ID
			lines = append(lines, paint.Line{paint.Gap(1), childLook.mark(), paint.Plain.Of(name + "  "), paint.Muted.Of(text)})
		}
	}
	if len(held) > mostListed {
		lines = append(lines, a.remark("and more")...)
	}
	return lines
}

// historyLines counts the repeats of a status, so that a hook that has failed a hundred times takes one line.
func (d *details) historyLines(a *app) []paint.Line {
	if len(d.history) == 0 {
		return either(d.noHistory != "", a.remark(d.noHistory), nil)
	}
	type status struct{ field, text string }
	var order []model.Change
	counts := map[status]int{}
	for _, change := range slices.Backward(d.history) {
		s := status{string(change.Field), statusText(change.Status)}
		if counts[s]++; counts[s] == 1 {
			order = append(order, change)
		}
	}
	var lines []paint.Line
	for _, change := range order {
		s := status{string(change.Field), statusText(change.Status)}
		lead := paint.Line{paint.Muted.Of(fmt.Sprintf(" %s  %-9s", a.timeOfDay(change.Since), change.Field))}
		text := model.Clean(s.text) + either(counts[s] > 1, fmt.Sprintf("  ×%d", counts[s]), "")
		lines = append(lines, a.painter.Paragraph(lead, paint.Plain.Of(text), a.width-1)...)
	}
	return lines
}
