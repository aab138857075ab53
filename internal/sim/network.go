package sim

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"jtop/internal/clock"
)

// network holds the controller's listeners and the TCP connections they have accepted.
type network struct {
	sent atomic.Int64
	rate atomic.Int64 // bytes a second on each connection; 0 is no limit

	mu     sync.Mutex
	nodes  []*node
	conns  map[*tcpConn]struct{}
	silent bool
}

type node struct {
	address  string
	listener net.Listener // nil while the node is stopped
}

type tcpConnKey struct{}

func (c *Controller) listen(nodes int) error {
	c.network.conns = map[*tcpConn]struct{}{}
	for i := range nodes {
		c.network.nodes = append(c.network.nodes, &node{address: "127.0.0.1:0"})
		if err := c.startNode(i); err != nil {
			return fmt.Errorf("starting the simulated controller: %w", err)
		}
	}
	return nil
}

func (c *Controller) startNode(i int) error {
	n := &c.network
	n.mu.Lock()
	defer n.mu.Unlock()
	node := n.nodes[i]
	if node.listener != nil || c.tasks.ctx.Err() != nil {
		return nil
	}
	listener, err := net.Listen("tcp", node.address)
	if err != nil {
		return err
	}
	node.listener, node.address = listener, listener.Addr().String()
	server := &http.Server{
		Handler:  c.routes(),
		ErrorLog: log.New(io.Discard, "", 0), // Abandoned handshakes are normal, and the demo owns the terminal.
		ConnContext: func(_ context.Context, conn net.Conn) context.Context {
			tcp := conn.(*tls.Conn).NetConn().(*tcpConn)
			return context.WithValue(tcp.ctx, tcpConnKey{}, tcp)
		},
	}
	config := &tls.Config{Certificates: []tls.Certificate{c.certs.served}}
	c.tasks.spawn(func(context.Context) {
		secure := tls.NewListener(&nodeListener{listener, n, node}, config)
		_ = server.Serve(secure) // It ends with the listener.
	})
	return nil
}

type nodeListener struct {
	net.Listener
	network *network
	node    *node
}

func (nl *nodeListener) Accept() (net.Conn, error) {
	conn, err := nl.Listener.Accept()
	if err != nil {
		return nil, err
	}
	n := nl.network
	n.mu.Lock()
	defer n.mu.Unlock()
	if nl.node.listener != nl.Listener {
		conn.Close()
		return nil, net.ErrClosed
	}
	tcp := newTCPConn(conn, n, nl.node)
	tcp.setSilent(n.silent)
	n.conns[tcp] = struct{}{}
	return tcp, nil
}

func (n *network) drop(match func(*tcpConn) bool) {
	var matched []*tcpConn
	n.mu.Lock()
	for tcp := range n.conns {
		if match(tcp) {
			matched = append(matched, tcp)
		}
	}
	n.mu.Unlock()
	for _, tcp := range matched {
		tcp.Close()
	}
}

// Addresses returns each node's host and port.
func (c *Controller) Addresses() []string {
	c.network.mu.Lock()
	defer c.network.mu.Unlock()
	var addresses []string
	for _, node := range c.network.nodes {
		addresses = append(addresses, node.address)
	}
	return addresses
}

// BytesSent counts what has been written to all clients, TLS included.
func (c *Controller) BytesSent() int64 { return c.network.sent.Load() }

// Connections counts the open TCP connections of each node.
func (c *Controller) Connections() []int {
	c.network.mu.Lock()
	defer c.network.mu.Unlock()
	counts := make([]int, len(c.network.nodes))
	for i, node := range c.network.nodes {
		for tcp := range c.network.conns {
			if tcp.node == node {
				counts[i]++
			}
		}
	}
	return counts
}

// DropConnections closes every connection with no closing handshake.
func (c *Controller) DropConnections() { c.network.drop(func(*tcpConn) bool { return true }) }

// SetSilent makes old and new connections stay open but carry nothing. Ending the silence lets the
// held bytes through, also on connections that SilenceConnections caught.
func (c *Controller) SetSilent(silent bool) { c.network.silence(silent, silent) }

// SilenceConnections silences the connections that are open now, while new ones work: what a laptop
// finds after a suspend.
func (c *Controller) SilenceConnections() { c.network.silence(true, false) }

func (n *network) silence(open, future bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.silent = future
	for tcp := range n.conns {
		tcp.setSilent(open)
	}
}

// Throttle limits what each connection is sent. Zero lifts the limit.
func (c *Controller) Throttle(bytesPerSecond int) { c.network.rate.Store(int64(bytesPerSecond)) }

// StopNode closes a node's port and drops its connections.
func (c *Controller) StopNode(i int) {
	c.network.mu.Lock()
	node := c.network.nodes[i]
	if node.listener != nil {
		node.listener.Close()
		node.listener = nil
	}
	c.network.mu.Unlock()
	c.network.drop(func(tcp *tcpConn) bool { return tcp.node == node })
}

// StartNode serves again on the node's old port.
func (c *Controller) StartNode(i int) error {
	// Another program's outgoing connection may hold the port for a moment.
	deadline := time.Now().Add(10 * time.Second)
	for {
		err := c.startNode(i)
		if err == nil || time.Now().After(deadline) {
			return err
		}
		if !clock.Sleep(c.tasks.ctx, 20*time.Millisecond) {
			return err
		}
	}
}

// Stop stops every node. The models can be changed before Restart.
func (c *Controller) Stop() {
	for i := range c.Addresses() {
		c.StopNode(i)
	}
}

// Restart drops every connection and serves on all the old ports, whether or not Stop was called.
func (c *Controller) Restart() error {
	c.DropConnections()
	for i := range c.Addresses() {
		if err := c.StartNode(i); err != nil {
			return err
		}
	}
	return nil
}
