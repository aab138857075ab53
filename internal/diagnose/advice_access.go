package diagnose

import (
	"slices"
	"strings"

	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

// SSHKeyHelp says why "juju ssh" may be refused in a model, and gives the command that mends it.
// Both are "" where Juju adds the user's key by itself, or needs none.
func SSHKeyHelp(meta *model.Meta) (reason, command string) {
	scope := modelScope(meta)
	if !scope.IsJuju4() || scope.ModelType == "caas" {
		return "", ""
	}
	add, _ := scope.Command(`juju add-ssh-key {-m} "$(cat ~/.ssh/id_ed25519.pub)"`, nil)
	return "Juju 4 adds no SSH key to a new model. If juju ssh is refused, add yours with juju add-ssh-key.", add.Line
}

// addAccess says what the commands need before they can work.
func (d *draft) addAccess() {
	if d.hasCommand("juju ssh ") {
		if reason, command := SSHKeyHelp(&d.engine.snap.Meta); command != "" {
			d.Check = sentences(d.Check, reason)
			d.addCommands([]catalog.Command{{Line: command}})
		}
	}
	if d.hasCommand("juju run-action ") { // spelling follows the client, whose version jtop does not know
		d.Check = sentences(d.Check, "With a Juju 3 client, write run for run-action, and leave out --wait.")
	}
	if d.hasCommand(catalog.NoContext) {
		d.Check = sentences(d.Check, "kubectl needs a context for the cluster at "+d.scope.Cluster.Server+
			". jtop found none, and used the login that Juju has stored.")
	}
}

func (d *draft) hasCommand(part string) bool {
	return slices.ContainsFunc(d.Commands, func(c catalog.Command) bool { return strings.Contains(c.Line, part) })
}
