package sim_test

import (
	"encoding/json"
	"slices"
	"testing"
	"time"

	"jtop/internal/sim"
)

func TestDropAroundAnAction(t *testing.T) {
	for effect, want := range map[sim.Effect]string{sim.DropBefore: "down", sim.DropAfter: "started"} {
		c, m := start(t, sim.Options{})
		furnish(m, false)
		m.OnAction(m.Recover)
		c.Inject(sim.Fault{Method: "RetryProvisioning", Effect: effect, Times: 1})
		cl := connect(t, c)
		cl.send("MachineManager.RetryProvisioning", `{"machines":["machine-1"]}`)
		cl.expectClosed()
		if got := m.Entity("1").Agent.Value; got != want {
			t.Errorf("effect %d left the machine %s, want %s", effect, got, want)
		}
		connect(t, c).result("MachineManager.RetryProvisioning", "{}")
		if calls := c.Calls("MachineManager.RetryProvisioning"); len(calls) != 2 || calls[0].Model != m.UUID() {
			t.Errorf("calls = %+v", calls)
		}
	}
}

func TestHungAndLateRepliesAreOvertaken(t *testing.T) {
	for effect, want := range map[sim.Effect]string{sim.Hang: "after", sim.Late: "ready"} {
		c, m, _ := withUnit(t, sim.Options{})
		cl := connect(t, c)
		fault := c.Inject(sim.Fault{Method: "FullStatus", Effect: effect})
		cl.send("Client.FullStatus", "{}")
		cl.send("Client.FullStatus", "{}")
		eventually(t, "the calls to be held", func() bool { return fault.Hits() == 2 })
		m.SetWorkload("db/0", "active", "after")
		cl.result("Pinger.Ping", "{}")
		fault.Lift()
		cl.receive().at("response").expect(t, db0+"workload-status.info", want)
		if most := c.MostInFlight("FullStatus"); most != 2 {
			t.Errorf("most in flight = %d, want 2", most)
		}
	}
}

func TestSpoiltReplies(t *testing.T) {
	c, _ := start(t, sim.Options{})
	cl := connect(t, c)
	c.Inject(sim.Fault{Effect: sim.Refuse, Times: 1, Message: "busy", Code: "try again"})
	c.Inject(sim.Fault{Effect: sim.Misshapen, Times: 1})
	c.Inject(sim.Fault{Effect: sim.Garbage, Times: 1})
	c.Inject(sim.Fault{Effect: sim.Late, Delay: 20 * time.Millisecond})
	cl.call("Pinger.Ping", "{}").expect(t, "error-code", "try again")
	cl.call("Pinger.Ping", "{}").expect(t, "response", "surprise")
	cl.send("Pinger.Ping", "{}")
	if message, err := cl.read(); err != nil || json.Valid(message) {
		t.Errorf("got %q, %v; want garbage", message, err)
	}
	sent := time.Now()
	cl.result("Pinger.Ping", "{}")
	if took := time.Since(sent); took < 20*time.Millisecond {
		t.Errorf("a late reply took only %v", took)
	}
}

func TestSilenceHoldsOnlyTheCaughtConnections(t *testing.T) {
	c, _ := start(t, sim.Options{})
	caught := connect(t, c)
	c.SilenceConnections()
	caught.send("Pinger.Ping", "{}")
	connect(t, c).status()
	if n := c.Count("Ping"); n != 0 {
		t.Errorf("%d pings crossed a silent connection", n)
	}
	before := c.BytesSent()
	c.Throttle(10000)
	c.SetSilent(false)
	caught.receive().expect(t, "request-id", "2")
	if c.BytesSent() <= before {
		t.Error("the reply's bytes were not counted")
	}
}

func TestCloseEndsEverythingThatIsHeld(t *testing.T) {
	c, _ := start(t, sim.Options{})
	cl := connect(t, c)
	cl.watch()
	cl.send("AllWatcher.Next", "{}")
	fault := c.Inject(sim.Fault{Method: "Ping", Effect: sim.Hang})
	cl.send("Pinger.Ping", "{}")
	eventually(t, "the call to hang", func() bool { return fault.Hits() == 1 })
	c.SetSilent(true)
	c.Close()
	cl.expectClosed()
	if n := c.Model().Watchers(); n != 0 {
		t.Errorf("%d watchers are left", n)
	}
}

func TestWatcherFaults(t *testing.T) {
	c, m, _ := withUnit(t, sim.Options{})
	cl := connect(t, c)
	cl.watch()
	m.InjectNovelties()
	m.Garble("db/0", true)
	batch := cl.next()
	batch.expect(t, db0Change+".agent-status", "42")
	batch.expect(t, "action change set-password.parameters.password", sim.ConfigSecret)
	cl.status().expect(t, db0+"agent-status", "42")
	m.StopWatchers()
	cl.call("AllWatcher.Next", "{}").expect(t, "error", "shared state watcher was stopped")
	cl.call("AllWatcher.Next", "{}").expect(t, "error-code", "not found")
}

func TestFailOverAndRestart(t *testing.T) {
	c, m, _ := withUnit(t, sim.Options{Nodes: 2})
	addresses := c.Addresses()
	first := connect(t, c)
	if _, err := dialURL(t, addresses[1]+"/api", trusting(c.CACert(), "juju-apiserver"), nil); err != nil {
		t.Fatal(err)
	}
	c.StopNode(0)
	first.expectClosed()
	if open := c.Connections(); !slices.Equal(open, []int{0, 1}) {
		t.Errorf("connections by node = %v", open)
	}
	c.Stop()
	m.Clear()
	c.Upgrade(sim.Juju40)
	if err := c.Restart(); err != nil {
		t.Fatal(err)
	}
	if now := c.Addresses(); !slices.Equal(now, addresses) {
		t.Errorf("moved from %v to %v", addresses, now)
	}
	connect(t, c).status().expect(t, "model.version", "4.0.12", "machines", "map[]")
}
