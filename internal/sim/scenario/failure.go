package scenario

import (
	"fmt"
	"strings"

	"jtop/internal/sim"
)

const quotaExceeded = "cannot run instance: Quota exceeded for cores: Requested 16, but already used 64 of 64 cores"

// failProvisioning makes the provisioner try a machine eleven times and give up.
func (c cue) failProvisioning(id, cause string) {
	c.doTo(id, func(m *sim.Model) { m.SetInstance(id, "allocating", "starting") })
	for left := 10; left > 0; left-- {
		message := fmt.Sprintf("failed to start machine %s (%s), retrying in 10s (%d more attempts)", id, cause, left)
		c = c.after(1).doTo(id, func(m *sim.Model) { m.SetInstance(id, "allocating", message) }).after(10)
	}
	c.doTo(id, func(m *sim.Model) {
		m.FailProvisioning(id, cause)
		m.LogProvisioner(id, "ERROR", fmt.Sprintf("cannot start instance for machine %q: %s", id, cause))
	})
}

// failOnQuota fails a unit's machine until provisioning is retried.
func (c cue) failOnQuota(unit, machine string) {
	c.failProvisioning(machine, quotaExceeded)
	c.agents().retries[machine] = func(now cue, _ sim.ActionKind) {
		now.after(2).doTo(machine, func(m *sim.Model) { m.RestartProvisioning(machine) }).boot(machine, 4).deploy(unit, 4)
	}
}

// failInstall fails a unit's install hook through all of Juju's own retries, until it is resolved.
func (c cue) failInstall(unit string) {
	const hookSeconds, firstDelay, longestDelay = 4, 5, 300
	resolved := false
	var attempt func(c cue, delay float64)
	attempt = func(c cue, delay float64) {
		c.doTo(unit, func(m *sim.Model) {
			if !resolved {
				m.RunHook(unit, "install")
				m.Log(unit, "INFO", "unit."+unit+".juju-log", "Installing the snap")
			}
		})
		failed := c.after(hookSeconds)
		failed.doTo(unit, func(m *sim.Model) {
			if !resolved {
				logFailedHook(m, unit, "install", snapTraceback)
				m.FailHook(unit, "install")
				attempt(failed.after(delay), min(2*delay, longestDelay))
			}
		})
	}
	attempt(c.startAgent(unit), firstDelay)
	c.agents().retries[unit] = func(now cue, kind sim.ActionKind) {
		resolved = true
		now = now.after(1)
		if kind == sim.RetryHook {
			now = now.hook(unit, "install", 3)
		}
		now.configure(unit)
	}
}

// failOnFullDisk fails a unit's config-changed hook, until it is resolved.
func (c cue) failOnFullDisk(unit string) {
	const hook = "config-changed"
	c.doTo(unit, func(m *sim.Model) { m.RunHook(unit, hook) }).after(1).doTo(unit, func(m *sim.Model) {
		logFailedHook(m, unit, hook, fullDiskTraceback)
		m.FailHook(unit, hook)
	})
	c.agents().retries[unit] = func(now cue, kind sim.ActionKind) {
		now = now.after(1)
		if kind == sim.RetryHook {
			now = now.hook(unit, hook, 2)
		}
		now.idle(unit)
	}
}

const snapTraceback = `Traceback (most recent call last):
  File "{charm}/./src/charm.py", line 212, in <module>
    ops.main(Charm)
  File "{charm}/venv/ops/framework.py", line 954, in _reemit
    custom_handler(event)
  File "{charm}/./src/charm.py", line 61, in _on_install
    snap.add("{app}", channel=self.config["channel"])
  File "{charm}/lib/charms/operator_libs_linux/v2/snap.py", line 309, in _snap
    raise SnapError(
charms.operator_libs_linux.v2.snap.SnapError: cannot install "{app}": ` + storeTimeout

const storeTimeout = `Post "https://api.snapcraft.io/v2/snaps/refresh": dial tcp 192.0.2.40:443: i/o timeout`

const fullDiskTraceback = `Traceback (most recent call last):
  File "{charm}/./src/charm.py", line 148, in <module>
    ops.main(Charm)
  File "{charm}/./src/charm.py", line 73, in _on_config_changed
    CONFIG_PATH.write_text(self._render())
OSError: [Errno 28] No space left on device`

// logFailedHook writes a hook's stderr as Juju does, one warning to a line.
func logFailedHook(m *sim.Model, unit, hook, traceback string) {
	app, number, _ := strings.Cut(unit, "/")
	fill := strings.NewReplacer("{app}", app, "{charm}", "/var/lib/juju/agents/unit-"+app+"-"+number+"/charm")
	for line := range strings.SplitSeq(fill.Replace(traceback), "\n") {
		m.Log(unit, "WARNING", "unit."+unit+"."+hook, line)
	}
	failed := fmt.Sprintf("hook %q (via hook dispatching script: dispatch) failed: exit status 1", hook)
	m.Log(unit, "ERROR", uniter+".operation", failed)
	m.Log(unit, "INFO", uniter, fmt.Sprintf("awaiting error resolution for %q hook", hook))
}
