package sim

import (
	"context"
	"net"
	"sync"
	"time"
)

// link is one TCP connection. It sits below TLS, so that silence also holds up handshakes and pongs.
type link struct {
	net.Conn
	network *network
	node    *node
	ctx     context.Context // ends with the connection
	cancel  context.CancelFunc

	mu     sync.Mutex
	resume chan struct{} // not nil while silent
}

func newLink(conn net.Conn, n *network, node *node) *link {
	ctx, cancel := context.WithCancel(context.Background())
	return &link{Conn: conn, network: n, node: node, ctx: ctx, cancel: cancel}
}

func (l *link) setSilent(silent bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if silent && l.resume == nil {
		l.resume = make(chan struct{})
	} else if !silent && l.resume != nil {
		close(l.resume)
		l.resume = nil
	}
}

func (l *link) awaitVoice() error {
	l.mu.Lock()
	resume := l.resume
	l.mu.Unlock()
	if resume == nil {
		return nil
	}
	select {
	case <-resume:
		return nil
	case <-l.ctx.Done():
		return net.ErrClosed
	}
}

func (l *link) Read(p []byte) (int, error) {
	n, err := l.Conn.Read(p)
	if err != nil {
		return n, err
	}
	if err := l.awaitVoice(); err != nil {
		return 0, err
	}
	return n, nil
}

func (l *link) Write(p []byte) (int, error) {
	const slicesPerSecond = 50
	written := 0
	for written < len(p) {
		rest := p[written:]
		if rate := int(l.network.rate.Load()); rate > 0 {
			rest = rest[:min(len(rest), rate/slicesPerSecond+1)]
			pause(l.ctx, time.Duration(len(rest))*time.Second/time.Duration(rate))
		}
		if err := l.awaitVoice(); err != nil {
			return written, err
		}
		l.network.sent.Add(int64(len(rest))) // First, so that the count never trails what a client has read.
		n, err := l.Conn.Write(rest)
		written += n
		if err != nil {
			return written, err
		}
	}
	return written, nil
}

func (l *link) Close() error {
	err := l.Conn.Close()
	l.cancel()
	l.network.mu.Lock()
	defer l.network.mu.Unlock()
	delete(l.network.links, l)
	return err
}
