package juju

import (
	"fmt"
	"time"

	"github.com/go-json-experiment/json"
)

// startKeepAlive begins pinging, and ends the link once the controller falls silent.
func (l *link) startKeepAlive() {
	l.pinging.Do(func() {
		l.socket.heard() // a password prompt may have taken any time
		l.workers.Go(l.pingLoop)
		l.workers.Go(l.watchSilence)
	})
}

// pingLoop does not wait for answers: like any other bytes, they count when they reach the socket.
func (l *link) pingLoop() {
	ticker := time.NewTicker(l.opts.PingInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
		case <-l.life.Done():
			return
		}
		ping, _ := json.Marshal(request{ID: l.lastID.Add(1), Facade: "Pinger", Version: 1, Method: "Ping"}) // cannot fail
		select {
		case l.outgoing <- ping:
		case <-l.life.Done():
			return
		}
	}
}

func (l *link) watchSilence() {
	// Round(0) drops the monotonic reading, which stands still while the computer sleeps.
	wall := func() time.Time { return l.opts.wallClock().Round(0) }
	for before := wall(); ; {
		pause := min(time.Second, l.opts.Silence-l.socket.silentFor())
		if pause <= 0 {
			l.end(fail(ErrUnreachable, fmt.Sprintf("the controller has been silent for %s", l.opts.Silence), "check that it is running, and the network on the way"))
			return
		}
		if !sleep(l.life, pause) {
			return
		}
		now := wall()
		if gap := now.Sub(before); gap > pause+l.opts.Silence {
			l.end(fail(ErrUnreachable, fmt.Sprintf("this computer was suspended, or its clock jumped, for %s", gap.Round(time.Second)), ""))
			return
		}
		before = now
	}
}
