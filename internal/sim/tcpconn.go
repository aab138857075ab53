package sim

import (
	"context"
	"net"
	"sync"
	"time"

	"jtop/internal/clock"
)

// tcpConn is one TCP connection. It sits below TLS, so that silence also holds up handshakes and pongs.
type tcpConn struct {
	net.Conn
	network *network
	node    *node
	ctx     context.Context // ends with the connection
	cancel  context.CancelFunc

	mu     sync.Mutex
	resume chan struct{} // not nil while silent
}

func newTCPConn(conn net.Conn, n *network, node *node) *tcpConn {
	ctx, cancel := context.WithCancel(context.Background())
	return &tcpConn{Conn: conn, network: n, node: node, ctx: ctx, cancel: cancel}
}

func (t *tcpConn) setSilent(silent bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if silent && t.resume == nil {
		t.resume = make(chan struct{})
	} else if !silent && t.resume != nil {
		close(t.resume)
		t.resume = nil
	}
}

func (t *tcpConn) waitWhileSilent() error {
	t.mu.Lock()
	resume := t.resume
	t.mu.Unlock()
	if resume == nil {
		return nil
	}
	select {
	case <-resume:
		return nil
	case <-t.ctx.Done():
		return net.ErrClosed
	}
}

func (t *tcpConn) Read(p []byte) (int, error) {
	n, err := t.Conn.Read(p)
	if err != nil {
		return n, err
	}
	if err := t.waitWhileSilent(); err != nil {
		return 0, err
	}
	return n, nil
}

func (t *tcpConn) Write(p []byte) (int, error) {
	const slicesPerSecond = 50
	written := 0
	for written < len(p) {
		rest := p[written:]
		if rate := int(t.network.rate.Load()); rate > 0 {
			rest = rest[:min(len(rest), rate/slicesPerSecond+1)]
			clock.Sleep(t.ctx, time.Duration(len(rest))*time.Second/time.Duration(rate))
		}
		if err := t.waitWhileSilent(); err != nil {
			return written, err
		}
		t.network.sent.Add(int64(len(rest))) // First, so that the count never trails what a client has read.
		n, err := t.Conn.Write(rest)
		written += n
		if err != nil {
			return written, err
		}
	}
	return written, nil
}

func (t *tcpConn) Close() error {
	err := t.Conn.Close()
	t.cancel()
	t.network.mu.Lock()
	defer t.network.mu.Unlock()
	delete(t.network.conns, t)
	return err
}
