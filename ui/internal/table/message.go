package table

import (
	"cmp"
	"fmt"
	"strings"

	"jtop/internal/diagnose"
	"jtop/internal/report"
	"jtop/model"
	"jtop/themes"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/rows"
)

// phrases is a line of parts with dots between them.
type phrases paint.Line

func (p *phrases) add(span paint.Span) {
	if span.Text == "" {
		return
	}
	if len(*p) > 0 {
		*p = append(*p, paint.Muted.Of(" · "))
	}
	*p = append(*p, span)
}

// addMessage writes an entity's last column, which is often cut, so what matters most comes first.
func (d drawer) addMessage(line *phrases, row *rows.Row, e *model.Entity) {
	verdict, note := d.model.Engine.Verdict(e.Key), paint.Muted.Of(d.model.Engine.Note(e.Key))
	if verdict.Stale {
		line.add(paint.Muted.Of("stale"))
	}
	if d.list.isKept(row) {
		line.add(paint.Accent.Of("acted on"))
	}
	if f := d.model.FindingOf(row.Subject()); f != nil {
		line.add(paint.Plain.Of("in the log: " + f.Title))
	}
	if verdict.HeldUpBy.IsZero() {
		d.addCounts(line, row, e)
		line.add(note)
	} else {
		line.add(note)
		d.addCounts(line, row, e)
	}
	if e.FailingHook() != "" {
		line.add(paint.Muted.Of(facts.LikelyRoot(verdict.Problem)))
	}
	switch {
	case e.Derived && !d.list.tree.Folded(row): // its status is a copy of a unit's, which is on the next line
	case verdict.IsRootCause():
		line.add(paint.Plain.Of(d.statusMessage(e.Key)))
	default:
		line.add(paint.Muted.Of(d.statusMessage(e.Key)))
	}
	if len(*line) == 0 {
		line.add(paint.Muted.Of(whatItIs(e)))
	}
	if e.Exposed {
		line.add(paint.Muted.Of("exposed"))
	}
	line.add(paint.Muted.Of(offered(e.Offers)))
}

// offered names an application's offers, each with its active connections and all of them.
func offered(offers []model.Offer) string {
	if len(offers) == 0 {
		return ""
	}
	names := make([]string, len(offers))
	for i, offer := range offers {
		names[i] = fmt.Sprintf("%s (%d/%d connected)", offer.Name, offer.Active, offer.Total)
	}
	return "offers " + strings.Join(names, ", ")
}

// statusMessage is the exception of a failed hook in place of Juju's message, which only names the hook.
func (d drawer) statusMessage(key model.Key) string {
	state, p := d.model.Engine.State(key), d.model.Engine.Verdict(key).Problem
	saidBelow := p != nil && p.First() == key && d.list.tree != d.trees.Problems
	if saidBelow || d.model.Entity(state.Representative).Exception == nil {
		return state.Message
	}
	return cmp.Or(d.model.Exception(facts.Subject{Key: key}), state.Message)
}

// addCounts sums up what a fold hides, and an application's units.
func (d drawer) addCounts(line *phrases, row *rows.Row, e *model.Entity) {
	var hidden rows.Counts
	if d.list.tree.Folded(row) {
		hidden = row.Below
	}
	if hidden.Failed > 0 {
		line.add(paint.Failed.Of(fmt.Sprintf("%s %d failed", themes.GlyphFailed, hidden.Failed)))
	}
	if hidden.Warned > 0 {
		line.add(paint.Stuck.Of(fmt.Sprintf("%s %d blocked or stuck", themes.GlyphWarning, hidden.Warned)))
	}
	if d.model.Meta().NoStatus { // nobody knows how many units are ready
		return
	}
	switch {
	case e.Kind == model.Application:
		units := d.model.Engine.Units(e.ID)
		line.add(paint.Muted.Of(countReady(units.OK, max(units.Total, e.Scale), "unit")))
	case hidden.Units == 0:
	case e.Kind == model.Unit:
		line.add(paint.Muted.Of(countReady(int(hidden.Ready), int(hidden.Units), "subordinate")))
	default:
		line.add(paint.Muted.Of(countReady(int(hidden.Ready), int(hidden.Units), "unit")))
	}
}

func countReady(ready, total int, noun string) string {
	switch {
	case total == 0:
		return "no " + noun + "s"
	case ready == total:
		return diagnose.Count(total, noun) + " ready"
	}
	return fmt.Sprintf("%d/%d %ss ready", ready, total, noun)
}

// whatItIs fills the message of a row that has none.
func whatItIs(e *model.Entity) string {
	switch e.Kind {
	case model.Unit:
		return ""
	case model.SAAS, model.Storage:
		return report.Join(string(e.Kind), e.Spec, e.Extra.OrZero().Mountpoint)
	}
	return e.Spec
}
