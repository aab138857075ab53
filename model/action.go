package model

import (
	"errors"
	"strings"
)

// Verb is something that jtop can do to an entity.
type Verb string

// The verbs. Shell and Restart run the juju command in the user's terminal; the others are API calls.
const (
	// Retry asks for a failed machine to be provisioned again.
	Retry Verb = "retry"
	// Resolve reruns a unit's failed hook, and Skip goes on without it.
	Resolve Verb = "resolve"
	Skip    Verb = "skip"
	Shell   Verb = "shell"
	// Restart restarts a machine's agent, and with it every unit agent there.
	Restart Verb = "restart"
)

// ErrOutcomeUnknown is wrapped by the error of an action that was sent but never answered.
var ErrOutcomeUnknown = errors.New("the outcome is unknown")

// Action is a verb pinned to its target.
type Action struct {
	Verb   Verb
	Target Key
	// Hook is the failed hook that the user chose to rerun or skip. If another has failed since, nothing is sent.
	Hook string
	// Params are the values of the verb's parameters, by name.
	Params map[string]string
	// Args are the arguments of the equivalent juju command.
	Args []string
}

// Command is the equivalent juju command, ready to paste.
func (a Action) Command() string {
	words := []string{"juju"}
	for _, arg := range a.Args {
		words = append(words, Quote(arg))
	}
	return strings.Join(words, " ")
}
