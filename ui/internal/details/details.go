// Package details shows all that is known of one entity, or of the model.
package details

import (
	"context"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/report"
	"jtop/model"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/pane"
	"jtop/ui/internal/rows"
	"jtop/ui/internal/scroll"
	"jtop/ui/internal/task"
)

// Page is the details of one entity.
type Page struct {
	scroll.Pager
	model   *facts.Model
	trees   *rows.Views
	subject facts.Subject
	// copyCommand copies one of the suggested commands, counting from 0.
	copyCommand func(index int) tea.Cmd

	history []model.Change
	// noHistory says why there is none to show.
	noHistory string
}

// New returns the page of a subject.
func New(m *facts.Model, trees *rows.Views, subject facts.Subject, copyCommand func(index int) tea.Cmd) *Page {
	return &Page{model: m, trees: trees, subject: subject, copyCommand: copyCommand}
}

// Historian is where status history comes from.
type Historian interface {
	History(ctx context.Context, key model.Key) ([]model.Change, error)
}

// LoadHistory asks for the subject's history, if it can have one.
func (p *Page) LoadHistory(ctx context.Context, source Historian) tea.Cmd {
	key := p.subject.Key
	hasHistory := key.Kind == model.Unit || key.Kind.IsMachine()
	if !hasHistory || p.model.Saved() {
		return nil
	}
	p.noHistory = "Loading…"
	return task.Run(ctx, func() task.Then {
		history, err := source.History(ctx, key)
		return func() tea.Cmd {
			p.history, p.noHistory = history, "Juju has none."
			if err != nil {
				p.noHistory = model.Clean(err.Error())
			}
			return nil
		}
	})
}

// Selected is the page's subject.
func (p *Page) Selected() facts.Subject { return p.subject }

// Bindings returns the keys that copy a command by its number.
func (p *Page) Bindings() []keymap.Binding {
	return keymap.Act.Of(keymap.Binding{
		Keys: "1 2 3 4 5 6 7 8 9", Label: "1-9", Help: "In details, copy the command of that number",
		Run: func(key string) tea.Cmd { return p.copyCommand(int(key[0] - '1')) },
	})
}

// Layout writes the page out for the model as it is now.
func (p *Page) Layout(c paint.Canvas, height int) {
	w, e := writer{c, p.model}, p.model.Entity(p.subject.Key)
	if p.subject.Finding != nil {
		p.SetLines(w.finding(p.subject.Finding), height-1)
		return
	}
	if e == nil {
		p.SetLines(c.Remark("It is not in the model."), height-1)
		return
	}
	p.SetLines(slices.Concat(
		w.statuses(e),
		w.explanation(p.subject),
		w.traceback(p.subject),
		titled("Chain", w.chain(p.subject)),
		titled("Facts", w.properties(e)),
		titled("Offers", w.offers(e)),
		titled("Relations", w.relations(e)),
		titled("Holds", w.holdings(p.held(e))),
		titled("History, newest first", p.historyLines(c)),
	), height-1)
}

// Draw draws the title and the lines in view.
func (p *Page) Draw(c paint.Canvas) []paint.Line {
	key, engine := p.subject.Key, p.model.Engine
	if p.subject.Finding != nil {
		return p.Titled(c, pane.FindingTitle(p.subject.Finding))
	}
	if p.model.Entity(key) == nil {
		return p.Titled(c, look.EntityTitle(key))
	}
	health := p.model.Look(key)
	state := report.Join(engine.State(key).Word, engine.Age(key).String(), lastKnown(p.model, key))
	if p.model.Unknown(key) {
		state = "unknown"
	}
	return p.Titled(c, slices.Concat(
		paint.Line{health.Mark()}, look.EntityTitle(key), paint.Line{health.Style.Of("  " + state)}))
}

// held lists what runs on an entity or serves it, ready or not.
func (p *Page) held(e *model.Entity) []model.Key {
	held := p.model.Engine.Children(e.Key)
	if e.Kind == model.Application {
		return slices.Concat(held, p.trees.Units(e.ID, look.MostListed+1))
	}
	return held
}

// historyLines counts the repeats of a status, so that a hook that has failed a hundred times takes one line.
func (p *Page) historyLines(c paint.Canvas) []paint.Line {
	if len(p.history) == 0 && p.noHistory != "" {
		return c.Remark(p.noHistory)
	}
	type status struct{ field, text string }
	statusOf := func(change model.Change) status {
		return status{string(change.Field), look.Status(change.Value, change.Message)}
	}
	var newest []model.Change
	counts := map[status]int{}
	for _, change := range slices.Backward(p.history) {
		if counts[statusOf(change)] == 0 {
			newest = append(newest, change)
		}
		counts[statusOf(change)]++
	}
	var lines []paint.Line
	for _, change := range newest {
		lead := paint.Line{paint.Muted.Of(fmt.Sprintf(" %s  %-9s", p.model.Time(change.Since), change.Field))}
		text := model.Clean(statusOf(change).text)
		if n := counts[statusOf(change)]; n > 1 {
			text += fmt.Sprintf("  ×%d", n)
		}
		lines = append(lines, c.Paragraph(lead, paint.Plain.Of(text), c.Width-1)...)
	}
	return lines
}
