package sim_test

import (
	"slices"
	"testing"

	"jtop/internal/sim"
)

func recordActions(m *sim.Model) (taken func() []sim.Action) {
	queue := make(chan sim.Action, 100)
	m.OnAction(func(a sim.Action) { queue <- a })
	return func() (actions []sim.Action) {
		for len(queue) > 0 {
			actions = append(actions, <-queue)
		}
		return actions
	}
}

func TestRetryProvisioning(t *testing.T) {
	for _, version := range sim.Versions() {
		c, m := start(t, sim.Options{Version: version})
		furnish(m, false)
		taken := recordActions(m)
		cl := connect(t, c)
		failedAt := m.Entity("1").Instance.Since
		const notInError = "machine 0 is not in an error state (running)"
		const old = `{"entities":[{"tag":"machine-1"},{"tag":"machine-0-lxd-0"},{"tag":"machine-0"},{"tag":"machine-9"}]}`
		if version == sim.Juju29 {
			cl.result("Client.RetryProvisioning", old).at("results").
				expect(t, "0", "map[]", "1", "map[]", "2.error.message", notInError, "3.error.code", "not found")
		} else {
			cl.call("Client.RetryProvisioning", old).expect(t, "error-code", "not implemented")
			cl.result("MachineManager.RetryProvisioning", old).expect(t, "results", absent)
			const current = `{"machines":["machine-1","machine-0-lxd-0","machine-0","machine-9"]}`
			failures := cl.result("MachineManager.RetryProvisioning", current)
			failures.expect(t, "results.0.error.message", notInError, "results.1", absent)
		}
		if got, want := taken(), []sim.Action{{Kind: sim.RetryProvisioning, Target: "1"}}; !slices.Equal(got, want) {
			t.Errorf("%s: the provisioner got %v, want %v", version, got, want)
		}
		if now := m.Entity("1").Instance; now.Value != "provisioning error" || now.Since.Equal(failedAt) {
			t.Errorf("%s: after the call the instance is %v; only its time should have changed", version, now)
		}
	}
}

func TestResolveSkipsTheHookByDefault(t *testing.T) {
	const resolve, tags = "Application.ResolveUnitErrors", `{"tags":{"entities":[{"tag":"unit-db-0"}]}`
	for version, repeated := range map[sim.Version]string{
		sim.Juju36: `cannot set resolved mode for unit "db/0": already resolved`,
		sim.Juju40: absent,
	} {
		c, m, _ := withUnit(t, sim.Options{Version: version})
		taken := recordActions(m)
		cl := connect(t, c)
		cl.result(resolve, tags+"}").expect(t, "results.0.error.code", "")
		m.FailHook("db/0", "install")
		cl.result(resolve, tags+"}").expect(t, "results.0", "map[]")
		m.RunHook("db/0", "start")
		m.FailHook("db/0", "start")
		cl.result(resolve, tags+`,"retry":true}`).expect(t, "results.0", "map[]")
		want := []sim.Action{{Kind: sim.SkipHook, Target: "db/0"}, {Kind: sim.RetryHook, Target: "db/0"}}
		if got := taken(); !slices.Equal(got, want) {
			t.Errorf("%s: the agent got %v, want %v", version, got, want)
		}
		cl.result(resolve, tags+"}").expect(t, "results.0.error.message", repeated)
	}
}

func TestActionsNeedWriteAccess(t *testing.T) {
	c, m := start(t, sim.Options{Access: sim.Read})
	furnish(m, false)
	m.OnAction(m.Recover)
	cl := dial(t, c, modelAPI(c), nil)
	cl.login(passwordLogin(c, "")).expect(t, "response.user-info.model-access", "read")
	retry := func() tree { return cl.call("MachineManager.RetryProvisioning", `{"machines":["machine-1"]}`) }
	retry().expect(t, "error", "permission denied")
	c.SetAccess(sim.Write)
	c.BlockChanges(true)
	retry().expect(t, "error-code", "operation is blocked")
	cl.status().expect(t, "machines.1.agent-status.status", "down")
	c.BlockChanges(false)
	retry().expect(t, "error", absent)
	cl.status().expect(t, "machines.1.agent-status.status", "started")
	c.SetAccess(sim.NoAccess)
	dial(t, c, modelAPI(c), nil).login(passwordLogin(c, "")).expect(t, "error", "permission denied")
}
