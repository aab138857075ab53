// Package fix says what can be done about the selected row: what its diagnosis calls for, filled in, and no more.
package fix

import (
	"maps"
	"slices"

	"jtop/internal/action"
	"jtop/internal/diagnose"
	"jtop/internal/inspect"
	"jtop/model"
)

// Kind is what choosing a fix leads to.
type Kind int

const (
	// Propose goes straight to the prompt of action.ProposeVerb.
	Propose Kind = iota
	// EditOption opens an application's options.
	EditOption
	// ChooseAction opens the list of an application's actions.
	ChooseAction
	// ShowRelation opens a relation's data.
	ShowRelation
)

// Fix is one thing to offer. It holds nothing of the engine, so a dialog may keep it.
type Fix struct {
	Kind Kind
	// Label names it in a list, and Hint in the footer.
	Label, Hint string

	// Verb, Subjects and Params are for Propose.
	Verb     model.Verb
	Subjects []model.Key
	Params   map[string]string

	// App, Name and Unit are for EditOption and ChooseAction. Name is the option or action to open at, or "".
	// Unit is "" for the leader.
	App, Name, Unit string

	// Relation is for ShowRelation.
	Relation inspect.Relation

	// root is the entity whose trouble calls for it.
	root model.Key
}

// For lists the fixes for a row, the likeliest first. problem is set when a whole problem's row is selected.
// A row that is held up gets its root's fixes, and then the data of the relations that it waits on.
//
// It does not ask whether actions are off. Its cost does not grow with the number of units, but it words the advice,
// so keep its answer until the engine or the selection changes.
func For(en *diagnose.Engine, selected model.Key, problem *diagnose.Problem) []Fix {
	if problem != nil {
		selected = problem.First()
	}
	row := en.State(selected).Explained
	remedies := en.Remedies(row)
	fixes := slices.Concat(
		forCharm(en, remedies),
		forFailure(en, remedies.Root, problem),
		forRelations(en, remedies.App, remedies.Inspect),
	)
	if e := en.Snapshot().Get(row); e != nil {
		for _, own := range forRelations(en, e.App, en.WaitsOn(row)) {
			if !slices.ContainsFunc(fixes, own.isSame) {
				fixes = append(fixes, own)
			}
		}
	}
	return fixes
}

// Applies reports whether a fix that was offered is still called for. The screen asks just before it sends.
func Applies(en *diagnose.Engine, f Fix) bool {
	if f.Kind == ShowRelation {
		_, related := remoteOf(en.Snapshot().Get(appKey(f.Relation.Local.App)), f.Relation.Local, f.Relation.Remote.App)
		return related
	}
	if repair, found := repairFor(f.Verb); found {
		return repair.applies(en, f.Subjects)
	}
	// The unit that asked may have gone, while others of its application still ask.
	app := appKey(f.App)
	if len(f.Subjects) > 0 {
		app = f.Subjects[0]
	}
	return slices.ContainsFunc([]model.Key{f.root, en.State(app).Explained}, func(asker model.Key) bool {
		return slices.ContainsFunc(forCharm(en, en.Remedies(asker)), f.isSame)
	})
}

func (f Fix) isSame(other Fix) bool {
	sameAction := f.Verb == other.Verb && slices.Equal(f.Subjects, other.Subjects) && maps.Equal(f.Params, other.Params)
	samePage := f.App == other.App && f.Name == other.Name && f.Unit == other.Unit && f.Relation == other.Relation
	return f.Kind == other.Kind && sameAction && samePage
}

func canPlan(en *diagnose.Engine, verb model.Verb, subject model.Key, params map[string]string) bool {
	_, err := action.New(en.Snapshot(), verb, subject, params)
	return err == nil
}

func appKey(name string) model.Key { return model.Key{Kind: model.Application, ID: name} }
