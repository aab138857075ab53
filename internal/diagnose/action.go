package diagnose

import (
	"errors"
	"fmt"
	"strings"

	"jtop/model"
)

// CanAct returns nil if actions are on, and otherwise says why they are off.
func CanAct(meta *model.Meta) error {
	switch {
	case meta.ActionsOff != "":
		return errors.New("actions are off: " + meta.ActionsOff)
	case meta.Origin == model.FromFile || meta.Origin == model.FromRecording:
		return errors.New("actions are off: this is saved data")
	case meta.Origin == model.FromCluster:
		return errors.New("actions are off: there is no Juju API behind a namespace")
	case meta.Link.State != model.Live:
		return errors.New("actions are off until the link is live")
	}
	return nil
}

// RetryVerb is what "retry" means for a kind: provisioning for a machine, the failed hook for a unit.
func RetryVerb(kind model.Kind) model.Verb {
	if kind.IsMachine() {
		return model.Retry
	}
	return model.Resolve
}

// Plan pins a verb to its target, or says why it cannot work there and what to do instead. It does not ask CanAct.
// The target of a Restart is the machine that the given entity runs on.
func Plan(snap *model.Snapshot, verb model.Verb, key model.Key) (model.Action, error) {
	e := snap.Get(key)
	if e == nil {
		return model.Action{}, fmt.Errorf("%s is no longer in the model", Name(key))
	}
	action := model.Action{Verb: verb, Target: key}
	juju := func(command string, args ...string) []string {
		if name := snap.Meta.FullName(); name != "" {
			return append([]string{command, "-m", name}, args...)
		}
		return append([]string{command}, args...)
	}
	var err error
	switch verb {
	case model.Retry:
		action.Args, err = juju("retry-provisioning", key.ID), checkRetry(e, model.Action{Args: juju("remove-machine", key.ID, "--force")})
	case model.Resolve:
		action.Args, err = juju("resolved", key.ID), checkResolve(e)
		action.Hook = model.FailedHook(e.State().Message)
	case model.Skip:
		action.Args, err = juju("resolved", "--no-retry", key.ID), checkResolve(e)
		action.Hook = model.FailedHook(e.State().Message)
	case model.Shell:
		action.Args, err = juju("ssh", key.ID), checkShell(e)
	case model.Restart:
		action.Target, err = restartTarget(snap, e)
		action.Args = juju("ssh", action.Target.ID, "sudo", "systemctl", "restart")
		action.Args = append(action.Args, agentService(snap.Meta.Version, action.Target)...)
	default:
		err = fmt.Errorf("unknown action %q", verb)
	}
	// The id reaches juju's flags and, through ssh, a remote shell, where quoting here cannot protect it.
	if id := action.Target.ID; err == nil && (strings.HasPrefix(id, "-") || model.Quote(id) != id) {
		err = fmt.Errorf("%q is not a name that Juju gives", id)
	}
	if err != nil {
		return model.Action{}, err
	}
	return action, nil
}

func checkRetry(e *model.Entity, remove model.Action) error {
	switch {
	case !e.Kind.IsMachine():
		return fmt.Errorf("%s is not a machine", e.ID)
	case e.Kind == model.Container && e.Condition() != model.Ready && e.Condition() != model.Lost:
		return fmt.Errorf("%s is a container, and Juju cannot retry containers: fix the cause, "+
			"then remove it, which destroys its units, and add them again: %s", e.ID, remove.Command())
	case e.Condition() == model.Lost:
		return fmt.Errorf("%s was provisioned and its agent is lost, so a retry would do nothing: start the machine or restart its agent", Name(e.Key))
	case !e.ProvisioningFailed():
		return fmt.Errorf("%s is %s: only a machine whose provisioning failed can be retried", Name(e.Key), e.State().Value)
	case e.ProviderID != "" && e.ProviderID != "pending":
		return fmt.Errorf("%s already has an instance (%s), so Juju would ignore a retry: "+
			"remove it, which destroys its units, and add them again: %s", Name(e.Key), e.ProviderID, remove.Command())
	}
	return nil
}

func checkResolve(e *model.Entity) error {
	status := e.State()
	switch {
	case e.Kind != model.Unit:
		return fmt.Errorf("%s is neither a failed machine nor a unit with a failed hook", Name(e.Key))
	case model.FailedHook(e.Timer.Held.Message) != "":
		return fmt.Errorf("%s is running a hook right now: wait for its result", e.ID)
	case status.Value != "error":
		return fmt.Errorf("%s is %s: it has no failed hook", e.ID, status.Value)
	case model.FailedHook(status.Message) == "" && !strings.Contains(status.Message, "upgrade failed"):
		return fmt.Errorf("the error of %s is not a failed hook, so there is nothing to rerun: fix the cause that its message names", e.ID)
	}
	return nil
}

func checkShell(e *model.Entity) error {
	switch {
	case e.Kind != model.Unit && !e.Kind.IsMachine():
		return fmt.Errorf("%s is not a machine or a unit, so it has no shell", Name(e.Key))
	case e.Kind.IsMachine() && e.ProvisioningFailed():
		return fmt.Errorf("%s was never provisioned, so it has no shell", Name(e.Key))
	}
	return nil
}

// agentService names a machine agent's service. Some release after 4.0 renames it, so there a pattern covers both names.
// A pattern matches a stopped service only with --all.
func agentService(version string, machine model.Key) []string {
	name := "-machine-" + strings.ReplaceAll(machine.ID, "/", "-")
	if strings.HasPrefix(version, "2.") || strings.HasPrefix(version, "3.") {
		return []string{"jujud" + name}
	}
	return []string{"--all", "juju*" + name + ".service"}
}

func restartTarget(snap *model.Snapshot, e *model.Entity) (model.Key, error) {
	if e.Condition() != model.Lost && e.Agent.Value != "lost" {
		return model.Key{}, fmt.Errorf("the agent of %s is not lost", Name(e.Key))
	}
	if e.Kind.IsMachine() {
		return e.Key, nil
	}
	if machine := machineOf(snap, e); !machine.IsZero() {
		return machine, nil
	}
	return model.Key{}, fmt.Errorf("%s is not on a machine, so it has no agent service to restart: look at its pod", e.ID)
}

// Aftermath says what the model has done with an accepted action, given its target as last seen and as it is now.
// It returns "" while nothing shows yet; done is true once there is no more to wait for.
func Aftermath(action model.Action, before, now *model.Entity) (outcome string, done bool) {
	if now == nil {
		return "it has left the model", true
	}
	was, is := before.State(), now.State()
	detail := is.Value
	if is.Message != "" {
		detail += ": " + is.Message
	}
	switch condition := now.Condition(); {
	case condition == model.Ready:
		return "it is now " + is.Value, true
	case condition == model.Working && now.Kind == model.Unit && now.Agent.Value != "executing":
		return "it has left the error and is " + detail, true
	case condition == model.Working && now.Kind == model.Unit:
		return "it is " + now.Agent.Message, false
	case condition == model.Working:
		return "it is now " + detail, false
	case condition == model.Failed && before.Condition() == model.Working:
		return "it failed again: " + is.Message, true
	case is.Value != was.Value || is.Message != was.Message:
		return "it is now " + detail, true
	case action.Verb != model.Retry && is.Since.After(was.Since):
		// The retry call itself renews a machine's since, so there a newer one proves nothing.
		return "it failed again: " + is.Message, true
	}
	return "", false
}
