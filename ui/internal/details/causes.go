package details

import (
	"fmt"
	"slices"

	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
)

// traceback is that of the subject's failed hook. A unit whose log was not read gets that of another in its problem,
// and the heading says so.
func (w writer) traceback(subject facts.Subject) []paint.Line {
	p := w.model.ProblemOf(subject)
	if p == nil {
		return nil
	}
	exception, readOn := p.Exception()
	if exception == nil {
		return nil
	}
	source := fmt.Sprintf(", read on %d of %s", readOn, diagnose.Count(p.Len(), "unit"))
	if own := w.model.Entity(subject.Key).Exception; own != nil && subject.Problem == nil {
		exception, source = own, ""
	}
	var lines []paint.Line
	for _, text := range exception.Lines {
		lines = append(lines, w.canvas.Paragraph(paint.Line{paint.Gap(1)}, paint.Plain.Of(text), w.canvas.Width-1)...)
	}
	if exception.Type == "" {
		return titled("Last error lines"+source, lines)
	}
	return titled("Exception"+source, lines)
}

// chain is the way from a held-up subject to its root or, for a root, the applications that it holds up.
func (w writer) chain(subject facts.Subject) []paint.Line {
	p := w.model.ProblemOf(subject)
	if p == nil {
		return nil
	}
	links := p.Links()
	if from := w.model.Engine.Verdict(subject.Key).Link.From; from != "" && subject.Problem == nil {
		links = wayToRoot(links, from)
	}
	shown, nameWidth := links[:min(len(links), look.MostListed)], 0
	for _, link := range shown {
		nameWidth = max(nameWidth, len(link.From))
	}
	var lines []paint.Line
	for _, link := range shown {
		health := w.model.Engine.Verdict(model.Key{Kind: model.Application, ID: link.From}).Health
		name := paint.Plain.Of(fmt.Sprintf("%-*s  ", nameWidth, link.From))
		lines = append(lines, paint.Line{paint.Gap(1), look.Health(health).Mark(), name, paint.Muted.Of(look.Link(link))})
	}
	if more := len(links) - len(shown); more > 0 {
		lines = append(lines, w.canvas.Remark(fmt.Sprintf("and %d more", more))...)
	}
	return lines
}

// wayToRoot picks the links that lead from an application to the root. links are nearest the root first.
func wayToRoot(links []diagnose.Link, from string) []diagnose.Link {
	var way []diagnose.Link
	for _, link := range slices.Backward(links) {
		if link.From == from {
			way, from = append(way, link), link.To
		}
	}
	return way
}
