package table

import (
	"jtop/internal/diagnose"
	"jtop/internal/report"
	"jtop/model"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/rows"
)

func (d drawer) problemCells(row *rows.Row) cells {
	p := row.Problem
	rowLook := look.Severity(p.Severity())
	return cells{
		name:      paint.Line{d.guides(row), rowLook.Mark(), paint.Bold.Of(d.model.Advice(row.Subject()).Title)},
		state:     rowLook.Style.Of(p.Severity().String()),
		age:       paint.Plain.Of(d.model.Engine.ProblemAge(p).String()),
		signature: paint.Muted.Of(p.Signature()),
		message:   paint.Line{paint.Plain.Of(d.extent(p))},
	}
}

// extent says less of a cascade's root where what it holds up would otherwise be cut.
func (d drawer) extent(p *diagnose.Problem) string {
	fits := func(text string) bool { return d.canvas.Measure(paint.Plain.Of(text)) <= d.columns.message(d.canvas) }
	full := d.model.Engine.Extent(p)
	if fits(full) || p.HeldUpApplications() == 0 {
		return full
	}
	holdsUp := "holds up " + diagnose.Count(p.HeldUpApplications(), "application")
	if brief := report.Join(diagnose.Count(p.Len(), "unit"), holdsUp); p.First().Kind == model.Unit && fits(brief) {
		return brief
	}
	return holdsUp
}

// aboutProblem is the line under a problem, or "" if it needs none. A signature's id is for pasting, so the selected
// problem has it there unless its column shows it whole.
func aboutProblem(m *facts.Model, row *rows.Row, selected bool, cols columns) string {
	p := row.Problem
	text := report.Join(m.Exception(row.Subject()), facts.LikelyRoot(p))
	if selected && len(p.Signature()) > cols.signature {
		return report.Join(text, p.Signature())
	}
	return text
}

// link is the message of an application in a chain.
func (d drawer) link(row *rows.Row, state diagnose.State) paint.Line {
	var line phrases
	line.add(paint.Plain.Of(look.Link(d.trees.Link(row.ID))))
	if d.columns.state > 0 { // a narrow screen would show only a scrap of it
		line.add(paint.Muted.Of(state.Message))
	}
	return paint.Line(line)
}
