package action

import (
	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

// jujuArgs are the arguments of a juju command on the model.
func jujuArgs(meta *model.Meta, command string, args ...string) []string {
	if name := meta.FullName(); name != "" {
		return append([]string{command, "-m", name}, args...)
	}
	return append([]string{command}, args...)
}

// JujuCommand is a juju command on the model, ready to paste.
func JujuCommand(meta *model.Meta, command string, args ...string) string {
	return model.Action{Args: jujuArgs(meta, command, args...)}.Command()
}

func isJuju2(meta *model.Meta) bool { return catalog.Scope{JujuVersion: meta.Version}.IsJuju2() }

// standardInput is the file from which a piped command reads.
const standardInput = "/dev/stdin"

// piped gives an action's command what its arguments cannot express.
func piped(input string, action model.Action) string {
	return "printf %s " + model.Quote(input) + " | " + action.Command()
}
