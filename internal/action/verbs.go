package action

import (
	"context"

	"jtop/model"
)

// records lists every verb, in the order in which their keys are offered.
func records() []Record {
	return []Record{
		retry(), resolve(), restart(), skip(), shell(),
		relate(), trust(), setOption(), resetOption(), runAction(), replaceMachine(),
	}
}

// API is the calls that the verbs make on a controller. *juju.Conn has all but those of Replacer.
type API interface {
	Replacer
	RetryProvisioning(ctx context.Context, machine string) error
	ResolveUnit(ctx context.Context, unit string, retry bool) error
	AddRelation(ctx context.Context, end, otherEnd string) error
	SetOption(ctx context.Context, app, option, value string) error
	ResetOption(ctx context.Context, app, option string) error
	RunAction(ctx context.Context, receiver, name string, parameters []byte) (operation string, err error)
}

// Lookup returns a verb's record. The error for an unknown verb is a *Refusal.
func Lookup(verb model.Verb) (Record, error) {
	for _, record := range records() {
		if record.Verb == verb {
			return record, nil
		}
	}
	return Record{}, refuse("unknown action %q", verb)
}
