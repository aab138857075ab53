// Package fixes holds the keys that carry out a row's fix, and that open its application's options and actions.
package fixes

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/action"
	"jtop/internal/action/fix"
	"jtop/internal/inspect"
	"jtop/internal/monitor"
	"jtop/model"
	"jtop/ui/internal/act"
	"jtop/ui/internal/dialog"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/page"
	"jtop/ui/internal/rows"
	"jtop/ui/internal/taskview"
)

// Config is what a Fixer is handed.
type Config struct {
	Model *facts.Model
	Trees *rows.Views
	// Reader is nil if the source has none.
	Reader   inspect.Reader
	Pages    page.Stack
	Actor    *act.Actor
	Selected func() facts.Subject
	Say      func(text string)
	// ShowRelation opens a relation's data.
	ShowRelation func(inspect.Relation)
}

// Fixer starts each fix, and remembers the last task.
type Fixer struct {
	Config
	ctx context.Context
	// tasks holds the pages of the last runs, of which the newest that was not refused is the last task.
	tasks []*taskview.Page
}

// New returns a Fixer, whose pages read nothing once ctx has ended.
func New(ctx context.Context, config Config) *Fixer { return &Fixer{Config: config, ctx: ctx} }

// Bindings returns the keys that work on the selected row.
func (f *Fixer) Bindings() []keymap.Binding {
	hasTask := func() bool { return f.lastTask() != nil }
	return keymap.Act.Of(
		keymap.Binding{
			Keys: "x", Help: "Carry out the row's fix, or choose among its fixes", Brief: "carry out the fix",
			Hint: f.hint, Place: keymap.BySubject, Leads: true, Run: keymap.Do(f.choose),
		},
		keymap.Binding{
			Keys: "c", Help: "Show the application's options, to set or reset one", Brief: "show the options",
			Hint: f.inspectHint("options"), Place: keymap.BySubject, Late: true,
			Run: keymap.Do(func() { f.inspect(fix.EditOption) }),
		},
		keymap.Binding{
			Keys: "a", Help: "Show its charm's actions, to run one", Brief: "run a charm's action",
			Hint: f.inspectHint("actions"), Place: keymap.BySubject, Late: true,
			Run: keymap.Do(func() { f.inspect(fix.ChooseAction) }),
		},
		keymap.Binding{
			Keys: "T", Help: "Go back to the log and results of the last action that was run",
			Hint: keymap.When(hasTask, "last task"), Leads: true, Run: keymap.Do(f.showTask),
		},
	)
}

// inspectHint gives way to x where that is offered in the same words.
func (f *Fixer) inspectHint(words string) func() string {
	return keymap.When(func() bool { return f.canRead() && f.selectedApp() != "" && f.hint() != words }, words)
}

func (f *Fixer) canRead() bool {
	meta := f.Model.Meta()
	return f.Reader != nil && meta.Link.State == model.Live && !f.Model.Saved() && !meta.NamespaceOnly()
}

func (f *Fixer) selectedApp() string {
	e := f.Model.Entity(f.Selected().Key)
	if e == nil || f.Model.Entity(model.Key{Kind: model.Application, ID: e.App}) == nil {
		return ""
	}
	return e.App
}

// offered lists the selected row's fixes.
func (f *Fixer) offered() []fix.Fix { return f.Model.Fixes(f.Selected()) }

// hint is "" unless a fix can be carried out now, and another key is not offered for the same thing.
func (f *Fixer) hint() string {
	offered := f.offered()
	switch {
	case !slices.ContainsFunc(offered, f.canStart):
		return ""
	case len(offered) > 1:
		return "fixes"
	case hasOwnKey(offered[0]):
		return ""
	}
	return offered[0].Hint
}

func (f *Fixer) canStart(offered fix.Fix) bool {
	actionsOn := action.Off(f.Model.Meta()) == nil
	switch offered.Kind {
	case fix.Propose:
		return actionsOn
	case fix.ShowRelation:
		return f.canRead()
	}
	return actionsOn && f.canRead()
}

func hasOwnKey(offered fix.Fix) bool {
	record, err := action.Lookup(offered.Verb)
	return err == nil && record.Key.Name != ""
}

func (f *Fixer) choose() {
	switch offered := f.offered(); {
	case len(offered) == 1:
		f.start(offered[0])
	case len(offered) > 1:
		f.list(offered)
	case f.selectedApp() != "":
		f.Say("jtop knows no fix for this row. c shows its options, and a its actions.")
	default:
		f.Say("jtop knows no fix for this row. On a unit, c shows options and a actions.")
	}
}

func (f *Fixer) list(offered []fix.Fix) {
	menu := &dialog.Menu{Title: "Which fix?"}
	for _, each := range offered {
		menu.Items = append(menu.Items, each.Label)
	}
	menu.Choose = func(index int) tea.Cmd {
		f.Pages.Close(menu)
		f.start(offered[index])
		return nil
	}
	f.Pages.Open(menu)
}

func (f *Fixer) start(chosen fix.Fix) {
	if chosen.Kind != fix.Propose {
		f.open(chosen, f.whileItApplies(chosen))
		return
	}
	f.Actor.Offer(act.Offer{
		Verb: chosen.Verb, Subjects: chosen.Subjects, Params: chosen.Params,
		Applies: func() bool { return fix.Applies(f.Model.Engine, chosen) },
	})
}

// whileItApplies makes a page's offers depend on the fix that opened it, until one has been accepted or the user has
// been told that it no longer applies. What they ask for after that is their own choice.
func (f *Fixer) whileItApplies(chosen fix.Fix) func(act.Offer) {
	told := false
	var last *monitor.Outcome
	return func(offer act.Offer) {
		accepted := last != nil && !last.Stage.WentWrong()
		if told || accepted {
			f.Actor.Offer(offer)
			return
		}
		offer.Applies = func() bool {
			told = !fix.Applies(f.Model.Engine, chosen)
			return !told
		}
		sent := offer.Sent
		offer.Sent = func(outcome *monitor.Outcome) {
			last = outcome
			sent(outcome)
		}
		f.Actor.Offer(offer)
	}
}
