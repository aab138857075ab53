package fix

import (
	"fmt"
	"slices"

	"jtop/internal/action"
	"jtop/internal/diagnose"
	"jtop/model"
)

// repair is a verb for a machine or unit that has failed.
type repair struct {
	verb model.Verb
	// one and many are formats for its label, which take a name and words such as "all 3".
	// many is "" if the verb takes only one entity.
	one, many string
	// hint is for one entity, and hintMany begins that for many.
	hint, hintMany string
	// concerns is true of the entities of any problem that it may serve. It spares a search through the others.
	concerns func(e *model.Entity) bool
	// suits says that it can work on an entity now.
	suits func(en *diagnose.Engine, e *model.Entity) bool
	// needsAll says that it is called off if any one of its subjects no longer suits it.
	needsAll bool
}

// repairs has the least drastic first.
func repairs() []repair {
	return []repair{
		{
			verb: model.Resolve, one: "Rerun the failed hook of %s", many: "Rerun the failed hooks of %s units",
			hint: "rerun hook", hintMany: "rerun", concerns: hasFailed, suits: canRerun,
		},
		{
			verb: model.Retry, one: "Retry provisioning of %s", many: "Retry provisioning of %s machines",
			hint: "retry", hintMany: "retry", concerns: isMachine, suits: canRetry,
		},
		{
			verb: model.Restart, one: "Restart the agent of %s",
			hint: "restart agent", concerns: hasAgent, suits: canRestart,
		},
		{
			verb: action.Replace, one: "Replace %s, which never started", many: "Replace %s that never started",
			hint: "replace", hintMany: "replace", concerns: isMachine, suits: canReplace, needsAll: true,
		},
	}
}

func repairFor(verb model.Verb) (repair, bool) {
	all := repairs()
	i := slices.IndexFunc(all, func(r repair) bool { return r.verb == verb })
	if i < 0 {
		return repair{}, false
	}
	return all[i], true
}

func hasFailed(e *model.Entity) bool {
	return e.Kind == model.Unit && (e.Condition() == model.Failed || e.FailingHook() != "")
}

func isMachine(e *model.Entity) bool { return e.Kind.IsMachine() }

func hasAgent(e *model.Entity) bool { return e.Agent.Value != "" }

// canRerun makes no plan, since it is asked of each unit of a problem.
func canRerun(_ *diagnose.Engine, e *model.Entity) bool { return action.CanRerun(e) }

func canRetry(en *diagnose.Engine, e *model.Entity) bool {
	return e.Kind == model.Machine && canPlan(en, model.Retry, e.Key, nil)
}

func canRestart(en *diagnose.Engine, e *model.Entity) bool {
	return canPlan(en, model.Restart, e.Key, nil)
}

func canReplace(en *diagnose.Engine, e *model.Entity) bool {
	return en.Verdict(e.Key).IsRootCause() && action.CanReplace(en, e.Key)
}

// forFailure offers each repair for the root or, if the row of its whole problem is selected, for all of that.
func forFailure(en *diagnose.Engine, root model.Key, whole *diagnose.Problem) []Fix {
	e, problem := en.Snapshot().Get(root), en.Verdict(root).Problem
	if e == nil || problem == nil {
		return nil
	}
	var fixes []Fix
	for _, r := range repairs() {
		switch {
		case !r.concerns(e):
		case whole != nil && r.many != "":
			fixes = append(fixes, r.forAll(en, whole)...)
		case r.suits(en, e):
			fixes = append(fixes, r.forOne(root))
			fixes = append(fixes, r.forTheRest(en, problem)...)
		}
	}
	return fixes
}

// forTheRest offers a whole problem's replacement from any of its rows, since that verb has no key for marked rows.
func (r repair) forTheRest(en *diagnose.Engine, problem *diagnose.Problem) []Fix {
	if r.verb != action.Replace {
		return nil
	}
	return slices.DeleteFunc(r.forAll(en, problem), func(f Fix) bool { return len(f.Subjects) == 1 })
}

// mostVisited bounds the work for a problem, which is done again for each snapshot. A larger one is mended in parts.
const mostVisited = 500

func (r repair) forAll(en *diagnose.Engine, problem *diagnose.Problem) []Fix {
	var subjects []model.Key
	which, visited := "all", 0
	for e := range problem.Roots() {
		if visited == mostVisited {
			which = "the first"
			break
		}
		visited++
		if r.suits(en, e) {
			subjects = append(subjects, e.Key)
		}
	}
	switch len(subjects) {
	case 0:
		return nil
	case 1:
		return []Fix{r.forOne(subjects[0])}
	}
	howMany := fmt.Sprint(which, " ", len(subjects))
	return []Fix{{Verb: r.verb, Subjects: subjects, Label: fmt.Sprintf(r.many, howMany), Hint: r.hintMany + " " + howMany}}
}

func (r repair) forOne(subject model.Key) Fix {
	label := fmt.Sprintf(r.one, diagnose.Name(subject))
	return Fix{Verb: r.verb, Subjects: []model.Key{subject}, Label: label, Hint: r.hint}
}

func (r repair) applies(en *diagnose.Engine, subjects []model.Key) bool {
	suited := 0
	for _, key := range subjects {
		if e := en.Snapshot().Get(key); e != nil && r.suits(en, e) {
			suited++
		}
	}
	return suited > 0 && (suited == len(subjects) || !r.needsAll)
}
