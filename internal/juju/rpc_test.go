package juju

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"jtop/internal/sim"
)

func poll(ctx context.Context, conn *Conn) func() error {
	return background(func() error {
		_, err := conn.FullStatus(ctx)
		return err
	})
}

func TestLateReplyGoesToNobody(t *testing.T) {
	controller, e := startSim(t, sim.Options{})
	conn := e.connect(t, Options{})
	late := controller.Inject(sim.Fault{Method: "FullStatus", Effect: sim.Late, Times: 2})
	ctx, cancel := context.WithCancel(t.Context())
	abandoned, patient := poll(ctx, conn), poll(t.Context(), conn)
	eventually(t, "both calls", func() bool { return late.Hits() == 2 })
	cancel()
	wantError(t, abandoned(), context.Canceled)

	controller.Model().AddMachine("0")
	for range 2 { // before and after the stale replies
		status, err := conn.FullStatus(t.Context())
		check(t, err)
		wantEqual(t, "machines", len(status.Machines), 1)
		late.Lift()
	}
	check(t, patient())
	check(t, conn.Err())
}

func TestOddReplies(t *testing.T) {
	for _, c := range []struct {
		answer string
		class  error
		fatal  bool
	}{
		{`!{"response":{"model":{"name":"m"}},"novel":1,"request-id":2}`, nil, false},
		{`!planted`, ErrProtocol, true},
		{`!`, ErrProtocol, true},
		{`![1]`, ErrProtocol, true},
		{`!{"response":{}}`, ErrProtocol, true},
		{`!{"request-id":"planted"}`, ErrProtocol, true},
		{`!{"request-id":2,"response":{"model":`, ErrProtocol, false},
		{`"response":"planted"`, ErrProtocol, false},
		{`"response":null`, ErrProtocol, false},
		{`"response":{"model":{"name":"` + strings.Repeat("x", 2<<20) + `"}}`, ErrProtocol, true},
		{`"error":"no such request","error-code":"not implemented","response":{}`, ErrProtocol, false},
		{`"response":{},"error":"log in","error-code":"login expired"`, ErrLoginExpired, false},
	} {
		_, e, opts := serveTLS(t, answering(c.answer))
		opts.maxReply = 1 << 20
		conn := e.connect(t, opts)
		_, err := conn.FullStatus(t.Context())
		wantError(t, err, c.class)
		if errors.Is(err, ErrProtocol) {
			wantError(t, err, ErrProtocol, "--via-cli")
			wantEqual(t, "a value quoted", strings.Contains(err.Error(), "planted"), false)
		}
		wantEqual(t, "connection ended by "+c.answer[:min(len(c.answer), 60)], conn.Err() != nil, c.fatal)
	}
}

func TestSilenceEndsTheConnection(t *testing.T) {
	controller, e := startSim(t, sim.Options{})
	stopped := func() time.Time { return time.Time{} } // or a stall would be taken for a suspend
	conn := e.connect(t, Options{PingInterval: 5 * time.Millisecond, Silence: 100 * time.Millisecond, wallClock: stopped})
	controller.SetSilent(true)
	wantError(t, poll(t.Context(), conn)(), ErrUnreachable)
	wantError(t, ended(t, conn), ErrUnreachable, "silent for 100ms")
}

// A loaded machine can stall a test for longer than a short Silence, so the tests that need a
// connection to stay alive try longer ones before they fail.
func withSomeSilence(t *testing.T, survives func(silence time.Duration) error) {
	t.Helper()
	var err error
	for _, silence := range []time.Duration{200 * time.Millisecond, time.Second, 5 * time.Second} {
		err = survives(silence)
		if err == nil {
			return
		}
	}
	t.Fatal(err)
}

func TestPingsKeepAnIdleConnectionAlive(t *testing.T) {
	withSomeSilence(t, func(silence time.Duration) error {
		controller, e := startSim(t, sim.Options{})
		conn := e.connect(t, Options{PingInterval: silence / 10, Silence: silence})
		eventually(t, "pings", func() bool { return controller.Count("Pinger.Ping") > 20 || conn.Err() != nil })
		return conn.Err()
	})
}

func TestSlowReplyIsNotSilence(t *testing.T) {
	withSomeSilence(t, func(silence time.Duration) error {
		controller, e := startSim(t, sim.Options{})
		controller.Model().Fill(200)
		_, err := e.connect(t, Options{}).FullStatus(t.Context())
		check(t, err)
		conn := e.connect(t, Options{PingInterval: time.Hour, Silence: silence})
		controller.Throttle(int(float64(controller.BytesSent()) / (3 * silence).Seconds()))
		start := time.Now()
		_, err = conn.FullStatus(t.Context())
		if err == nil && time.Since(start) < silence {
			t.Fatal("the reply was not slow, so this shows nothing")
		}
		return err
	})
}

func TestSuspendEndsTheConnection(t *testing.T) {
	_, e := startSim(t, sim.Options{})
	var readings atomic.Int64
	conn := e.connect(t, Options{wallClock: func() time.Time { return time.Unix(3600*readings.Add(1), 0) }})
	wantError(t, ended(t, conn), ErrUnreachable, "suspended", "1h0m0s")
}

func TestCloseEndsEverythingOnASilentPeer(t *testing.T) {
	controller, e := startSim(t, sim.Options{})
	controller.Model().Log("0", "INFO", "juju.worker", "line")
	conn := e.connect(t, Options{})
	following := make(chan struct{})
	onRecord := func(LogRecord) { close(following) }
	log := background(func() error { return conn.DebugLog(t.Context(), LogQuery{}, onRecord) })
	<-following
	controller.SetSilent(true)
	call := poll(t.Context(), conn)
	conn.Close()
	wantError(t, call(), ErrClosed)
	wantError(t, log(), ErrClosed)
	wantError(t, ended(t, conn), ErrClosed)
	controller.Heal()
	eventually(t, "the sockets to close", func() bool { return controller.Connections()[0] == 0 })
}

func TestChooseVersion(t *testing.T) {
	for want, offered := range map[int][]int{8: {9, 7, 8}, 6: {1, 6, 3}, 9: {10, 9}, 0: nil} {
		got, ok := chooseVersion("Client", offered)
		wantEqual(t, "version", got, want)
		wantEqual(t, "offered", ok, want != 0)
	}
}
