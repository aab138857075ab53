package browser

import (
	"strings"

	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/keymap"
)

// CauseBinding returns the key that goes one step towards the root cause. It also works in a page over the browser,
// which uncover closes.
func (b *Browser) CauseBinding(selected func() facts.Subject, uncover func()) []keymap.Binding {
	hint := func() string {
		if cause := b.Model.Cause(selected()); !cause.Key.IsZero() {
			return "go to " + diagnose.Name(cause.Key)
		}
		return ""
	}
	run := func() {
		cause := b.Model.Cause(selected())
		if cause.Key.IsZero() {
			b.Say(whyNoCause(b.Model.Engine.Snapshot().Get(selected().Key), b.Model.ProblemOf(selected())))
			return
		}
		uncover()
		b.goTo(cause)
	}
	return keymap.Find.Of(keymap.Binding{
		Keys: "u", Help: "Go up to what holds the row up, or from a failed hook to its likely root",
		Brief: "go to what holds it up", Hint: hint, Place: keymap.BySubject, Run: keymap.Do(run),
	})
}

// whyNoCause takes a row's entity and problem, either of which may be nil.
func whyNoCause(e *model.Entity, p *diagnose.Problem) string {
	if e != nil && diagnose.OfferingModel(e) != "" {
		return "It is an offer of " + diagnose.OfferingModel(e) + ". Press : for the list of models."
	}
	if p == nil || len(p.Candidates()) == 0 {
		return "Nothing is known to hold this row up."
	}
	var names []string
	for _, candidate := range p.Candidates() {
		names = append(names, diagnose.Name(candidate.First()))
	}
	return "It may be held up by " + strings.Join(names, " or ") + ". Press n for each problem."
}
