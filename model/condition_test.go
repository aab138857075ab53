package model

import "testing"

func TestTheInstanceOfAStartedMachine(t *testing.T) {
	const retrying = "failed to start machine 0 (no capacity), retrying in 10s (9 more attempts)"
	for _, c := range []struct {
		value, message string
		want           Condition
		state          string
	}{
		{"running", "Deployed", Ready, "started"},
		{"", "Container started", Ready, "started"},
		{"unknown", "", Ready, "started"},
		{"allocating", "starting", Ready, "started"},
		{"allocating", retrying, Ready, "started"},
		{"provisioning error", retrying, Ready, "started"},
		{"provisioning error", "ERROR", Failed, "provisioning error"},
		{"stopped", "", Failed, "stopped"},
		{"", "Stopped", Failed, "stopped"},
		{"", "TERMINATED", Failed, "stopped"},
		{"unknown", "SHUTOFF", Failed, "stopped"},
	} {
		e := Entity{Key: MachineKey("0"), Agent: Status{Value: "started"}}
		e.Instance = Status{Value: c.value, Message: c.message}
		if e.Condition() != c.want || e.State().Value != c.state {
			t.Errorf("%q, %q: condition %v in state %v", c.value, c.message, e.Condition(), e.State())
		}
		if e.ProvisioningFailed() {
			t.Errorf("%q, %q: it would be offered a retry", c.value, c.message)
		}
	}
}
