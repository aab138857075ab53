package fleetview

import (
	"fmt"
	"slices"

	"jtop/internal/diagnose"
	"jtop/internal/diagnose/catalog"
	"jtop/internal/monitor/fleet"
	"jtop/internal/report"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/pane"
)

// advice is that of the selected row. A SAAS gets that of the offering model's problem, which is what must be fixed.
func (p *Page) advice() catalog.Advice {
	problem, _ := p.problem()
	switch r := p.selected(); {
	case r.outage != nil:
		return report.OutageAdvice(r.outage)
	case problem == nil:
		return catalog.Advice{}
	case problem.Offer != nil && problem.Offer.Problem != nil:
		return problem.Offer.Problem.Advice
	}
	return problem.Advice
}

func (p *Page) pane() pane.Content {
	problem, index := p.problem()
	switch r := p.selected(); {
	case r.outage != nil:
		return p.aboutOutage(r)
	case problem != nil:
		return p.aboutProblem(r.model, problem, index)
	case r.model != nil:
		return p.aboutModel(r)
	}
	return pane.Content{Title: pane.NothingSelected()}
}

func block(label, text string, least int) pane.Block {
	return pane.Block{Label: label, Text: paint.Plain.Of(text), Least: least}
}

func (p *Page) aboutOutage(r row) pane.Content {
	advice := p.advice()
	extent := diagnose.Count(len(r.outage.Models), "model") + " unknown"
	blocks := []pane.Block{block("Seen", r.outage.Reason, 2)}
	if r.model != nil && r.model.Unknown {
		extent = "its models are not known"
	} else if r.model != nil {
		blocks = append(blocks, block("Was", lastKnown(r.model), 1))
	}
	if r.needsLogin() {
		advice.Fix = "Press enter to log in here. " + advice.Fix
	}
	return pane.Content{
		Title:  look.ProblemTitle(diagnose.Error, advice.Title, extent),
		Blocks: slices.Concat(blocks, pane.AdviceBlocks(advice), []pane.Block{block("Has", some(r.outage.Models), 0)}),
	}
}

func (p *Page) aboutModel(r row) pane.Content {
	m := r.model
	state := p.standing(m)
	if m.Well() {
		state = "No problem is known, and nothing is under way."
	}
	blocks := []pane.Block{block("State", state, 2)}
	if !m.IsCurrent() {
		blocks = append(blocks, block("Was", lastKnown(m), 1))
	}
	about := pane.Block{Label: "About", Text: paint.Muted.Of(report.Join(m.Meta.Cloud, m.Meta.Version)), Least: 1}
	return pane.Content{Title: paint.Line{r.look().Mark(), paint.Bold.Of(m.Name)}, Blocks: append(blocks, about)}
}

func (p *Page) aboutProblem(m *fleet.Model, problem *fleet.Problem, index int) pane.Content {
	extent := problem.Extent
	if len(m.Problems) > 1 {
		extent = report.Join(fmt.Sprintf("%d of %d", index+1, len(m.Problems)), extent)
	}
	blocks := []pane.Block{block("From", p.origin(problem.Offer), 1)}
	if shared := problem.Shared; shared != nil {
		text := "The same in " + diagnose.Count(len(shared.Models), "model") + ": " + some(shared.Models)
		blocks = append(blocks, block("Also", text, 1))
	}
	if problem.Exception != nil {
		blocks = append(blocks, pane.Block{Label: "Seen", Text: paint.Failed.Of(problem.Summary), Least: 1})
	}
	blocks = append(blocks, pane.AdviceBlocks(p.advice())...)
	blocks = append(blocks, block("Note", m.Trouble, 1))
	return pane.Content{
		Title:  look.ProblemTitle(problem.Severity, problem.Title, extent),
		Blocks: append(blocks, others(m.Problems, index, p.layout.pane)...),
	}
}

// origin says what is known of the model that offers a broken SAAS. offer may be nil.
func (p *Page) origin(offer *fleet.Offer) string {
	switch {
	case offer == nil:
		return ""
	case offer.Problem != nil:
		return offer.Model + ": " + report.Join(offer.Problem.Title, offer.Problem.Extent)
	}
	return offer.Model + ", where no problem is known to be the cause"
}

// others names the problems after one, each with its command, for as far as there may be room.
func others(problems []fleet.Problem, index, room int) []pane.Block {
	var blocks []pane.Block
	for step := 1; step < min(len(problems), room); step++ {
		other := &problems[(index+step)%len(problems)]
		text := look.Severity(other.Severity).Glyph + " " + report.Join(other.Title, other.Extent)
		if len(other.Commands) > 0 {
			text += " · run: " + other.Commands[0].Line
		}
		blocks = append(blocks, pane.Block{Label: "Next", Text: paint.Muted.Of(text)})
	}
	return blocks
}

// some joins the first few names.
func some(names []string) string {
	const most = 8
	return diagnose.FirstFew(names, most)
}
