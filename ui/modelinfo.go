package ui

import (
	"fmt"
	"slices"

	"jtop/internal/diagnose"
	"jtop/internal/report"
	"jtop/ui/internal/paint"
)

// modelInfo is the details of the model: what it is, every caveat in full, and what keeps it from being settled.
func (a *app) modelInfo() []paint.Line {
	meta := a.meta()
	word, detail := a.freshness()
	var facts, caveats, obstacles []paint.Line
	for _, fact := range [][2]string{
		{"Cloud", report.Join(meta.Cloud, meta.Type)}, {"Juju", meta.Version}, {"Namespace", report.Join(meta.Namespace, meta.Context)},
		{"Source", report.Join(string(meta.Origin), either(meta.Simulated, "simulated", ""))}, {"Data", report.Join(word, detail)},
		{"Totals", report.Totals(a.engine)},
	} {
		facts = append(facts, a.fact(fact[0], paint.Plain.Of(fact[1]))...)
	}
	indent := paint.Line{paint.Gap(1)}
	for _, caveat := range a.caveats() {
		caveats = append(caveats, a.painter.Paragraph(append(indent, paint.Muted.Of("- ")), caveat, a.width-1)...)
	}
	for _, o := range a.engine.Obstacles(mostListed) {
		mark := healthLook(max(a.engine.Verdict(o.Key).Health, diagnose.Progress)).mark()
		obstacles = append(obstacles, a.painter.Paragraph(append(indent, mark), paint.Plain.Of(report.Join(diagnose.Name(o.Key), o.Age.String(), o.Reason)), a.width-1)...)
	}
	if more := a.engine.ObstacleCount() - mostListed; more > 0 {
		obstacles = append(obstacles, a.remark(fmt.Sprintf("and %d more", more))...)
	}
	return slices.Concat(facts, titled("Bear in mind", caveats), titled("Not settled, because of", obstacles))
}
