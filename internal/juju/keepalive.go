package juju

import (
	"fmt"
	"time"

	"github.com/go-json-experiment/json"

	"jtop/internal/clock"
)

// startPinging pings after each PingInterval of silence. Every call is audited, so a busy connection is not pinged,
// unless JIMM may be at the other end: it closes a connection that has made no Ping for 90 s.
func (c *rpcClient) startPinging(mayBeJIMM bool) {
	c.pinging.Do(func() {
		c.workers.Go(func() { c.pingLoop(mayBeJIMM) })
	})
}

// pingLoop does not wait for answers: like any other bytes, they count when they reach the socket.
func (c *rpcClient) pingLoop(mayBeJIMM bool) {
	lastPing := time.Now()
	for {
		sincePing := time.Since(lastPing)
		wait := c.opts.PingInterval - min(c.silentFor(), sincePing)
		if mayBeJIMM {
			wait = min(wait, c.opts.jimmPingInterval-sincePing)
		}
		if wait > 0 {
			if !clock.Sleep(c.alive, wait) {
				return
			}
			continue
		}
		r := request{ID: c.lastID.Add(1), Facade: "Pinger", Version: 1, Method: "Ping"}
		ping, _ := json.Marshal(r) // cannot fail
		select {
		case c.outgoing <- ping:
			lastPing = time.Now()
		case <-c.alive.Done():
			return
		}
	}
}

// silentFor does not count the time for which the connection has been idle.
func (c *rpcClient) silentFor() time.Duration {
	if c.opts.Idle != nil && c.opts.Idle() {
		c.socket.markActive()
	}
	return c.socket.silentFor()
}

// endOnSilence ends the connection once the controller falls silent, or this computer has been suspended.
func (c *rpcClient) endOnSilence() {
	c.socket.markActive() // a password prompt may have taken any time
	c.workers.Go(c.watchSilence)
}

func (c *rpcClient) watchSilence() {
	// Round(0) drops the monotonic reading, which stands still while the computer sleeps.
	wall := func() time.Time { return c.opts.wallClock().Round(0) }
	before := wall()
	for {
		// On whole seconds, so that many connections wake together.
		pause := min(time.Second-time.Duration(time.Now().Nanosecond()), c.opts.Silence-c.silentFor())
		if pause <= 0 {
			cause := fmt.Sprintf("the controller has been silent for %s", c.opts.Silence)
			c.end(fail(ErrUnreachable, cause, checkNetwork))
			return
		}
		if !clock.Sleep(c.alive, pause) {
			return
		}
		now := wall()
		gap := now.Sub(before)
		if gap > pause+c.opts.Silence {
			cause := fmt.Sprintf("this computer was suspended, or its clock jumped, for %s", gap.Round(time.Second))
			c.end(fail(ErrUnreachable, cause, ""))
			return
		}
		before = now
	}
}
