package kube

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"sync/atomic"
	"time"

	"k8s.io/streaming/pkg/httpstream"
	"k8s.io/streaming/pkg/httpstream/spdy"
)

// forward opens a port-forward that carries one connection. It lasts as long as life, and closing it calls end.
//
// net/http does the upgrade, because client-go's round tripper cannot be interrupted while it waits for the reply.
func (c *client) forward(life context.Context, end func(), namespace, pod, port string) (net.Conn, error) {
	var raw net.Conn
	trace := &httptrace.ClientTrace{GotConn: func(info httptrace.GotConnInfo) { raw = info.Conn }}
	action := fmt.Sprintf("forward a port to pod %q in namespace %q", pod, namespace)
	body, err := c.open(httptrace.WithClientTrace(life, trace), request{
		method: http.MethodPost,
		path:   namespacePath(namespace, "pods", pod, "portforward"),
		header: http.Header{
			httpstream.HeaderConnection:      {httpstream.HeaderUpgrade},
			httpstream.HeaderUpgrade:         {spdy.HeaderSpdy31},
			httpstream.HeaderProtocolVersion: {"portforward.k8s.io"},
		},
		action: action,
	})
	if err != nil {
		return nil, err
	}
	if _, upgraded := body.(io.Writer); !upgraded {
		body.Close()
		return nil, ErrUnreachable.errorf("cannot %s: the connection to %s was not upgraded; check any proxy in between",
			action, c)
	}
	// Pings keep proxies from dropping an idle tunnel. A silent one is for the protocol inside to notice.
	streams, err := spdy.NewClientConnectionWithPings(upgradedConn{raw, body}, heartbeatPeriod)
	if err != nil {
		return nil, c.unreachable(err)
	}
	context.AfterFunc(life, func() { streams.Close() })
	errorStream, data, err := openStreams(life, streams, port)
	if err != nil && errorStream != nil { // a kubelet that refuses at once can reset the data stream before it is open
		stop := time.AfterFunc(time.Second, end)
		defer stop.Stop()
		if refusal := readRefusal(errorStream, pod); refusal != nil {
			return nil, refusal
		}
	}
	if err != nil {
		return nil, c.unreachable(err)
	}
	near, far := net.Pipe()
	conn := &forwardedConn{Conn: near, end: end}
	go conn.pump(far, data, errorStream, pod)
	return conn, nil
}

// openStreams does not wait on a dead connection, as CreateStream would for half a minute.
func openStreams(
	life context.Context, streams httpstream.Connection, port string,
) (errorStream, data httpstream.Stream, err error) {
	var opened [2]httpstream.Stream
	done := make(chan error, 1)
	go func() {
		var err error
		for i, kind := range []string{"error", "data"} {
			if err == nil {
				opened[i], err = streams.CreateStream(http.Header{"Streamtype": {kind}, "Port": {port}, "Requestid": {"0"}})
			}
		}
		done <- err
	}()
	select {
	case err := <-done:
		return opened[0], opened[1], err
	case <-streams.CloseChan():
		return nil, nil, io.EOF
	case <-life.Done():
		return nil, nil, life.Err()
	}
}

// readRefusal returns the kubelet's reason for ending a port-forward, or nil if it gave none.
func readRefusal(errorStream io.Reader, pod string) error {
	text, _ := io.ReadAll(io.LimitReader(errorStream, 4<<10)) // a stream that breaks has said all that it will
	if len(text) == 0 {
		return nil
	}
	return ErrUnreachable.errorf("the port-forward to pod %q failed: %s", pod, text)
}

// upgradedConn reads through the reply's body, which may have buffered the first frames.
type upgradedConn struct {
	net.Conn
	body io.Reader
}

func (c upgradedConn) Read(p []byte) (int, error) { return c.body.Read(p) }

// Close never fails. The transport has often closed the connection already, and after an error the SPDY library keeps a
// goroutine for a second, to hand it to a caller that we never make.
func (c upgradedConn) Close() error {
	_ = c.Conn.Close()
	return nil
}

// forwardedConn is a pipe in front of the data stream, which has no deadlines of its own.
type forwardedConn struct {
	net.Conn
	end context.CancelFunc
	// remoteErr is the kubelet's reason for ending the connection.
	remoteErr atomic.Pointer[error]
}

func (c *forwardedConn) pump(far net.Conn, data io.ReadWriter, errorStream io.Reader, pod string) {
	errorRead := make(chan struct{})
	go func() {
		defer close(errorRead)
		if refusal := readRefusal(errorStream, pod); refusal != nil {
			c.remoteErr.Store(&refusal)
			c.end()
		}
	}()
	go func() { _, _ = io.Copy(data, far) }() // a failure here also ends the copy below
	_, _ = io.Copy(far, data)
	select { // the kubelet's error can trail the end of the data
	case <-errorRead:
	case <-time.After(time.Second):
	}
	far.Close()
	c.end()
}

func (c *forwardedConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	return n, c.explain(err)
}

func (c *forwardedConn) Write(p []byte) (int, error) {
	n, err := c.Conn.Write(p)
	return n, c.explain(err)
}

func (c *forwardedConn) explain(err error) error {
	if remoteErr := c.remoteErr.Load(); remoteErr != nil && (errors.Is(err, io.EOF) || errors.Is(err, io.ErrClosedPipe)) {
		return *remoteErr
	}
	return err
}

func (c *forwardedConn) Close() error {
	c.end()
	return c.Conn.Close()
}
