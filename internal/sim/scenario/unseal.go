package scenario

import (
	"slices"

	"jtop/internal/sim"
)

// makeMendable says what ends each fault of the cascade scenario, but for grafana's hook.
func makeMendable(a *agents) {
	a.actions["unseal"] = unseal
	a.needs["designate"] = need{noCoordinator, func(m *sim.Model) bool {
		return slices.Contains(m.App("designate").Relations(), "designate:coordinator-memcached memcached:cache")
	}}
	a.needs["octavia"] = need{unsetOption, func(m *sim.Model) bool {
		value := m.App("octavia").Option(issuingCA)
		return value != nil && value != ""
	}}
}

func unseal(now cue, task sim.Task) {
	if now.model.Entity("vault").Workload.Value == "active" {
		now.do(func(*sim.Model) { task.End("failed", "Vault is already unsealed", nil) })
		return
	}
	units := now.model.App("vault").Units()
	now = now.progress(task, "The key is accepted")
	for _, unit := range units {
		now = now.after(1).progress(task, "Unsealed "+unit).workload(unit, "active", unitReady)
	}
	now = now.after(0.5).do(func(*sim.Model) {
		task.Complete(map[string]any{"sealed": "false", "cluster": map[string]any{
			"name": "vault-cluster-7d1f02ab", "leader": task.State().Unit,
		}})
	})
	now.release("vault")
}

// waiter is an application that waits for another on one of its own endpoints.
type waiter struct{ name, endpoint string }

func waitersFor(app string) []waiter {
	const identity = "identity-service"
	return map[string][]waiter{
		"vault": {
			{"keystone", "certificates"}, {"ovn-central", "certificates"}, {"ovn-chassis", "certificates"},
			{"ceph-osd", "secrets-storage"},
		},
		"keystone": {
			{"glance", identity}, {"cinder", identity}, {"neutron-api", identity}, {"openstack-dashboard", identity},
			{"nova-cloud-controller", identity}, {"placement", identity},
		},
		"ovn-central": {{"neutron-api-plugin-ovn", "ovsdb-cms"}},
		"ceph-osd":    {{"ceph-mon", "osd"}},
		"ceph-mon":    {{"ceph-fs", "ceph-mds"}, {"cinder-ceph", "ceph"}},
	}[app]
}

// release has an application that is now well send its data, so that those behind it recover in turn.
func (c cue) release(app string) {
	c.shareData(app)
	for i, w := range waitersFor(app) {
		ready := c.after(1+0.3*float64(i)).hookOnAll(w.name, w.endpoint+"-relation-changed")
		for _, unit := range c.model.App(w.name).Units() {
			ready.workload(unit, "active", unitReady)
		}
		ready.release(w.name)
	}
}
