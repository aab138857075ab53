package action

import (
	"errors"
	"strings"

	"jtop/model"
)

// coded is an error that has one of Juju's codes, which its message need not repeat.
type coded interface {
	error
	ErrorCode() string
}

// NextStep says what to do about Juju's refusal of the plan. It is zero if jtop does not know.
func (p Plan) NextStep(meta *model.Meta, err error) Advice {
	if _, own := errors.AsType[*Refusal](err); own {
		return Advice{}
	}
	said := err.Error()
	if withCode, has := errors.AsType[coded](err); has {
		said += " " + withCode.ErrorCode()
	}
	says := func(words string) bool { return strings.Contains(said, words) }

	switch {
	case says("operation is blocked"), says("operation has been blocked"), says("have been disabled"):
		reason := "Changes to this model have been disabled. See why before you use juju enable-command"
		return Advice{reason, JujuCommand(meta, "disabled-commands")}
	case says("permission denied"), says("unauthorized access"):
		return Advice{Reason: "Ask an admin of the model to grant you write access"}
	case says("already exists") && p.Verb == Relate:
		reason := "If it was just removed, wait until it has gone. See how it stands"
		return Advice{reason, JujuCommand(meta, "status", "--relations")}
	case says("could not determine leader"):
		return Advice{"Wait until a unit is the leader, or choose a unit. The leader has a *", JujuCommand(meta, "status")}
	}
	return Advice{}
}

// String is the reason and then the command, with no full stop that would be copied with it.
func (a Advice) String() string {
	reason := strings.TrimSuffix(a.Reason, ".")
	if a.Command == "" {
		return reason + "."
	}
	return reason + ": " + a.Command
}
