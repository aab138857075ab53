package action

import (
	"maps"
	"slices"
	"strings"

	"jtop/internal/diagnose"
	"jtop/model"
)

// Plan is an action that can work, pinned to its target: nothing that happens in the model afterwards changes it.
type Plan struct {
	model.Action
	// Subject is the entity that the user chose, and that shows what came of the action. It is the Target, except that
	// the restart of a unit's agent targets the unit's machine.
	Subject model.Key
	Record  Record

	commands []string
}

// Commands are the equivalent shell lines, with any secret masked.
func (p Plan) Commands() []string {
	if p.commands == nil {
		return []string{p.Command()}
	}
	return p.commands
}

// New plans a verb for an entity. The error is a *Refusal. It does not ask whether actions are [Off].
func New(snap *model.Snapshot, verb model.Verb, subject model.Key, params map[string]string) (Plan, error) {
	record, err := Lookup(verb)
	if err != nil {
		return Plan{}, err
	}
	plan, refusal := record.newPlan(snap, subject, params)
	if refusal != nil {
		return Plan{}, refusal
	}
	return plan, nil
}

func (r Record) newPlan(snap *model.Snapshot, subject model.Key, params map[string]string) (Plan, *Refusal) {
	if refusal := r.checkParams(params); refusal != nil {
		return Plan{}, refusal
	}
	action, refusal := r.pin(snap, subject, params)
	if refusal != nil {
		refusal.Subject = subject
		return Plan{}, refusal
	}
	plan := Plan{Action: action, Subject: subject, Record: r}
	if r.commands != nil {
		plan.commands = r.commands(&snap.Meta, action)
	}
	return plan, nil
}

func (r Record) pin(snap *model.Snapshot, subject model.Key, params map[string]string) (model.Action, *Refusal) {
	e := snap.Get(subject)
	if e == nil {
		return model.Action{}, refuse("%s is no longer in the model", diagnose.Name(subject))
	}
	action := model.Action{Verb: r.Verb, Target: subject, Params: r.givenParams(params)}
	if refusal := r.plan(snap, e, &action); refusal != nil {
		return model.Action{}, refusal
	}
	// The id reaches juju's flags and, through ssh, a remote shell, where quoting here cannot protect it.
	if id := action.Target.ID; strings.HasPrefix(id, "-") || model.Quote(id) != id {
		return model.Action{}, refuse("%q is not a name that Juju gives", id)
	}
	return action, nil
}

// givenParams copies all but the pinned parameters, which are only ever read from the model.
func (r Record) givenParams(params map[string]string) map[string]string {
	if len(r.Params) == 0 {
		return nil
	}
	given := map[string]string{}
	for _, p := range r.Params {
		if value, set := params[p.Name]; set && !p.Pinned {
			given[p.Name] = value
		}
	}
	return given
}

func (r Record) checkParams(params map[string]string) *Refusal {
	for _, name := range slices.Sorted(maps.Keys(params)) {
		if !slices.ContainsFunc(r.Params, func(p Param) bool { return p.Name == name }) {
			return refuse("%s takes no parameter %q", r.Verb, name)
		}
	}
	for _, p := range r.Params {
		value := params[p.Name]
		if value == "" && p.Required {
			return refuse("%s needs a value for %s", r.Verb, p.Name)
		}
		if value == "" || p.Check == nil {
			continue
		}
		if err := p.Check(value); err != nil {
			return refuse("the value for %s is not valid: %v", p.Name, err)
		}
	}
	return nil
}

// Effect says what the model has done with the accepted action, given its Subject as last seen and as it is now.
// now is nil if the subject has been removed. Call it only if the record HasEffect, and not WatchesModel.
func (p Plan) Effect(before, now *model.Entity) Effect {
	if now == nil {
		return Effect{Text: "it has left the model", Done: true}
	}
	return p.Record.effect(before, now)
}

// Observe says what the model has done with the accepted action. Call it only if the record WatchesModel.
func (p Plan) Observe(o Observation) Effect {
	o.Action = p.Action
	return p.Record.observe(o)
}

// Steps lists what a Result says was done, for a verb that takes several steps.
func (p Plan) Steps(result Result) []string {
	if p.Record.steps == nil {
		return nil
	}
	return p.Record.steps(result)
}

// Advise explains why the plan's juju command failed in the terminal, if its stderr shows a known cause.
func (p Plan) Advise(meta *model.Meta, stderr string) Advice {
	if p.Record.advise == nil {
		return Advice{}
	}
	return p.Record.advise(meta, stderr)
}
