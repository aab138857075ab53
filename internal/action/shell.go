package action

import (
	"strings"

	"jtop/internal/diagnose"
	"jtop/model"
)

func shell() Record {
	return Record{
		Verb:    model.Shell,
		Noun:    "shell",
		Key:     Key{Name: "s", Help: "Open a shell with juju ssh, and come back", Brief: "open a shell"},
		Hint:    "shell",
		Confirm: Never,
		plan:    planShell,
		advise:  adviseOnSSH,
	}
}

func planShell(snap *model.Snapshot, e *model.Entity, action *model.Action) *Refusal {
	switch {
	case e.Kind != model.Unit && !e.Kind.IsMachine():
		return refuse("%s is not a machine or a unit, so it has no shell", diagnose.Name(e.Key))
	case e.Kind.IsMachine() && e.ProvisioningFailed():
		return refuse("%s was never provisioned, so it has no shell", diagnose.Name(e.Key))
	}
	action.Args = jujuArgs(&snap.Meta, "ssh", e.ID)
	return nil
}

func adviseOnSSH(meta *model.Meta, stderr string) Advice {
	// ssh lists every method that the server allows, as in "(publickey,password)".
	if !strings.Contains(stderr, "Permission denied (publickey") {
		return Advice{}
	}
	reason, command := diagnose.SSHKeyHelp(meta)
	return Advice{Reason: reason, Command: command}
}
