package act

import (
	"math"
	"slices"

	"jtop/internal/action"
	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/ui/internal/facts"
)

func (a *Actor) usesMarks(key action.Key) bool {
	return key.Many && a.Marks.Len() > 0 && a.Screen.ShowsMarks()
}

// subjects lists what a key is meant for: the marks, every entity of the selected problem, or the selected entity.
func (a *Actor) subjects(key action.Key) []model.Key {
	var keys []model.Key
	switch selected := a.Screen.Selected(); {
	case a.usesMarks(key):
		for _, marked := range a.Marks.Subjects() {
			keys = append(keys, a.expand(marked)...)
		}
	case selected.Key.IsZero():
	case key.Many:
		keys = a.expand(selected)
	default:
		keys = []model.Key{selected.Key}
	}
	slices.SortFunc(keys, model.Key.Compare)
	return slices.Compact(keys)
}

// expand turns a problem into its entities, and an application into its failed units, if it has any.
func (a *Actor) expand(subject facts.Subject) []model.Key {
	if subject.Problem != nil && subject.Problem.Len() > 0 {
		return slices.Collect(subject.Problem.Entities())
	}
	if subject.Key.Kind == model.Application {
		failed := slices.DeleteFunc(a.Trees.Units(subject.Key.ID, math.MaxInt), func(unit model.Key) bool {
			return a.Model.Engine.Verdict(unit).Health != diagnose.Failed
		})
		if len(failed) > 0 {
			return failed
		}
	}
	return []model.Key{subject.Key}
}
