package fixes

import (
	"slices"

	"jtop/internal/action"
	"jtop/internal/action/fix"
	"jtop/internal/monitor"
	"jtop/ui/internal/act"
	"jtop/ui/internal/charmactions"
	"jtop/ui/internal/form"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/look"
	"jtop/ui/internal/options"
	"jtop/ui/internal/relationdata"
	"jtop/ui/internal/taskview"
)

// PageBindings lists the keys of the pages that a Fixer opens, for the help.
func PageBindings() []keymap.Binding {
	return slices.Concat(new(options.Page).Bindings(), new(charmactions.Page).Bindings(), new(form.Form).Bindings(),
		new(relationdata.Page).Bindings())
}

// inspect opens the options or the actions of the selected row's application, at the one that its message names.
func (f *Fixer) inspect(kind fix.Kind) {
	what := fix.Fix{Kind: kind, App: f.selectedApp()}
	if what.App == "" {
		f.Say("Select an application, or one of its units.")
		return
	}
	offered := f.offered()
	names := func(each fix.Fix) bool { return each.Kind == kind && each.App == what.App }
	if at := slices.IndexFunc(offered, names); at >= 0 {
		what = offered[at]
	}
	f.open(what, f.Actor.Offer)
}

func (f *Fixer) open(what fix.Fix, offer func(act.Offer)) {
	switch {
	case what.Kind == fix.ShowRelation:
		f.ShowRelation(what.Relation)
	case !f.canRead():
		f.cannotRead()
	case what.Kind == fix.EditOption:
		f.Pages.Open(options.New(f.ctx, options.Config{
			Model: f.Model, Reader: f.Reader, Pages: f.Pages, Offer: offer, Say: f.Say, App: what.App, Start: what.Name,
		}))
	case what.Kind == fix.ChooseAction:
		var units []string
		for _, unit := range f.Trees.Units(what.App, look.MostListed) {
			units = append(units, unit.ID)
		}
		f.Pages.Open(charmactions.New(f.ctx, charmactions.Config{
			Model: f.Model, Reader: f.Reader, Pages: f.Pages, Offer: offer,
			App: what.App, First: what.Name, Unit: what.Unit, Units: units, Sent: f.keepTask, Accepted: f.showTask,
		}))
	}
}

// cannotRead says why, and offers the commands that the row's advice suggests.
func (f *Fixer) cannotRead() {
	refusal := action.Off(f.Model.Meta())
	if refusal == nil {
		refusal = &action.Refusal{Reason: "options and actions cannot be read from this source"}
	}
	var commands []string
	for _, command := range f.Model.Advice(f.Selected()).Commands {
		commands = append(commands, command.Line)
	}
	f.Actor.Refuse(refusal, commands)
}

// keepTask also keeps the task before, in case Juju refuses this one.
func (f *Fixer) keepTask(sent *monitor.Outcome) {
	before := f.lastTask()
	f.tasks = []*taskview.Page{taskview.New(f.ctx, f.Model, f.Reader, f.Pages, sent)}
	if before != nil {
		f.tasks = append(f.tasks, before)
	}
}

func (f *Fixer) lastTask() *taskview.Page {
	for _, task := range f.tasks {
		if !task.Refused() {
			return task
		}
	}
	return nil
}

func (f *Fixer) showTask() {
	if task := f.lastTask(); task != nil {
		f.Pages.Open(task)
	} else {
		f.Say("No action has been run since you opened this model. 4 Events has earlier ones.")
	}
}
