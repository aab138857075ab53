package browser

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/keymap"
)

// CauseBinding returns the key that goes one step towards the root cause. It also works in a page over the browser,
// which uncover closes. From a SAAS, the next step is followOffer's, which is nil if there are no other models.
func (b *Browser) CauseBinding(
	selected func() facts.Subject, uncover func(), followOffer func(saas *model.Entity) tea.Cmd,
) []keymap.Binding {
	hint := func() string {
		switch cause := b.Model.Cause(selected()); {
		case !cause.Key.IsZero():
			return "go to " + diagnose.Name(cause.Key)
		case b.saas(selected()) != nil && followOffer != nil:
			return "offering model"
		}
		return ""
	}
	run := func() tea.Cmd {
		switch cause, saas := b.Model.Cause(selected()), b.saas(selected()); {
		case !cause.Key.IsZero():
			uncover()
			b.goTo(cause)
		case saas == nil:
			b.Say(whyNoCause(b.Model.ProblemOf(selected())))
		case followOffer == nil:
			b.Say("It is an offer of " + diagnose.OfferingModel(saas) + ", which cannot be opened from here.")
		default:
			return followOffer(saas)
		}
		return nil
	}
	return keymap.Find.Of(keymap.Binding{
		Keys: "u", Help: "Go up to what holds the row up, from a failed hook to its likely root, or from a SAAS to its model",
		Brief: "go to what holds it up", Hint: hint, Place: keymap.BySubject, Run: keymap.Start(run),
	})
}

// saas is nil unless the subject is a SAAS whose offer names its model.
func (b *Browser) saas(subject facts.Subject) *model.Entity {
	e := b.Model.Entity(subject.Key)
	if e == nil || diagnose.OfferingModel(e) == "" {
		return nil
	}
	return e
}

// whyNoCause takes a row's problem, which may be nil.
func whyNoCause(p *diagnose.Problem) string {
	if p == nil || len(p.Candidates()) == 0 {
		return "Nothing is known to hold this row up."
	}
	var names []string
	for _, candidate := range p.Candidates() {
		names = append(names, diagnose.Name(candidate.First()))
	}
	return "It may be held up by " + strings.Join(names, " or ") + ". Press n for each problem."
}
