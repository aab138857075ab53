package juju

import (
	"fmt"
	"time"

	"github.com/go-json-experiment/json"

	"jtop/internal/clock"
)

// startPinging pings after each PingInterval of silence. Every call is audited, so a busy link is not pinged,
// unless JIMM may be at the other end: it closes a connection that has made no Ping for 90 s.
func (l *link) startPinging(mayBeJIMM bool) {
	l.pinging.Do(func() {
		l.workers.Go(func() { l.pingLoop(mayBeJIMM) })
	})
}

// pingLoop does not wait for answers: like any other bytes, they count when they reach the socket.
func (l *link) pingLoop(mayBeJIMM bool) {
	lastPing := time.Now()
	for {
		sincePing := time.Since(lastPing)
		wait := l.opts.PingInterval - min(l.socket.silentFor(), sincePing)
		if mayBeJIMM {
			wait = min(wait, l.opts.jimmPingInterval-sincePing)
		}
		if wait > 0 {
			if !clock.Sleep(l.life, wait) {
				return
			}
			continue
		}
		ping, _ := json.Marshal(request{ID: l.lastID.Add(1), Facade: "Pinger", Version: 1, Method: "Ping"}) // cannot fail
		select {
		case l.outgoing <- ping:
			lastPing = time.Now()
		case <-l.life.Done():
			return
		}
	}
}

// endOnSilence ends the link once the controller falls silent, or this computer has been suspended.
func (l *link) endOnSilence() {
	l.socket.heard() // a password prompt may have taken any time
	l.workers.Go(l.watchSilence)
}

func (l *link) watchSilence() {
	// Round(0) drops the monotonic reading, which stands still while the computer sleeps.
	wall := func() time.Time { return l.opts.wallClock().Round(0) }
	before := wall()
	for {
		pause := min(time.Second, l.opts.Silence-l.socket.silentFor())
		if pause <= 0 {
			l.end(fail(ErrUnreachable, fmt.Sprintf("the controller has been silent for %s", l.opts.Silence), checkNetwork))
			return
		}
		if !clock.Sleep(l.life, pause) {
			return
		}
		now := wall()
		gap := now.Sub(before)
		if gap > pause+l.opts.Silence {
			cause := fmt.Sprintf("this computer was suspended, or its clock jumped, for %s", gap.Round(time.Second))
			l.end(fail(ErrUnreachable, cause, ""))
			return
		}
		before = now
	}
}
