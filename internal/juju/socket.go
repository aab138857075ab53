package juju

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
)

// socket is an open websocket.
type socket struct {
	ws    *websocket.Conn
	route route

	cut       context.CancelFunc // closes the connection under TLS, which cannot block
	opened    time.Time
	lastHeard atomic.Int64 // since opened
}

// heardConn notes each arrival of bytes, so that a large reply coming in slowly counts as life.
type heardConn struct {
	net.Conn
	socket *socket
}

func (c heardConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if n > 0 {
		c.socket.heard()
	}
	return n, err
}

func (s *socket) heard() { s.lastHeard.Store(int64(time.Since(s.opened))) }

func (s *socket) silentFor() time.Duration {
	return time.Since(s.opened) - time.Duration(s.lastHeard.Load())
}

func (s *socket) close() {
	s.cut()
	_ = s.ws.CloseNow() // fails, as its connection is already closed
}

// httpRefusal is a handshake answered with something other than a websocket.
type httpRefusal int

func (code httpRefusal) Error() string {
	return fmt.Sprintf("HTTP %d %s", int(code), http.StatusText(int(code)))
}

func (code httpRefusal) temporary() bool {
	return code >= http.StatusInternalServerError || code == http.StatusTooManyRequests
}

func isCertificateError(err error) bool {
	_, ok := errors.AsType[*tls.CertificateVerificationError](err)
	return ok
}

// open makes a websocket along the route, with the first trust that accepts the certificate.
func (r route) open(ctx context.Context, path string, query url.Values, header http.Header, opts *Options) (s *socket, err error) {
	address := r.base.JoinPath(path)
	address.RawQuery = query.Encode()
	header.Set("X-Juju-ClientVersion", "4.0.13") // without it JIMM hides models newer than 3.6
	for _, trust := range r.trust {
		if s, err = r.handshake(ctx, address.String(), header, trust, opts); !isCertificateError(err) {
			break
		}
	}
	return s, err
}

func (r route) handshake(ctx context.Context, address string, header http.Header, trust *tls.Config, opts *Options) (*socket, error) {
	life, cut := context.WithCancel(context.Background())
	s := &socket{route: r, cut: cut, opened: time.Now()}
	client := r.client(ctx, trust, opts, func(conn net.Conn) net.Conn {
		context.AfterFunc(life, func() { _ = conn.Close() })
		return heardConn{conn, s}
	})
	detach := context.AfterFunc(ctx, cut)
	ws, response, err := websocket.Dial(ctx, address, &websocket.DialOptions{HTTPClient: client, HTTPHeader: header}) //nolint:bodyclose // the library owns the body
	s.ws = ws
	switch ended := !detach(); {
	case err == nil && !ended:
		ws.SetReadLimit(-1) // read has the limit
		return s, nil
	case err == nil:
		s.close()
		return nil, ctx.Err()
	case response != nil:
		err = httpRefusal(response.StatusCode)
	case ended:
		err = ctx.Err()
	}
	cut()
	return nil, err
}

// message is one websocket message, kept in the pieces it was read into: joining them would
// double the memory that a large reply needs.
type message [][]byte

func (m message) reader() io.Reader {
	pieces := append(net.Buffers(nil), m...)
	return &pieces
}

func (m message) size() (total int) {
	for _, piece := range m {
		total += len(piece)
	}
	return total
}

// read returns the next message. It is ended by closing the socket.
func (s *socket) read(limit int) (message, error) {
	_, reader, err := s.ws.Reader(context.Background())
	if err != nil {
		return nil, err
	}
	const firstPiece, largestPiece = 2 << 10, 256 << 10
	var m message
	for size, total := firstPiece, 0; ; size = min(2*size, largestPiece) {
		piece, filled := make([]byte, size), 0
		for filled < size && err == nil {
			var n int
			n, err = reader.Read(piece[filled:])
			filled += n
		}
		m, total = append(m, piece[:filled]), total+filled
		switch {
		case total > limit:
			return nil, notUnderstood(fmt.Sprintf("a message is larger than the limit of %d MiB", limit>>20))
		case err == io.EOF: //nolint:errorlint // a wrapped EOF is a connection that broke mid-message
			return m, nil
		case err != nil:
			return nil, err
		}
	}
}

func isHangUp(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }

// networkCause strips the layers that libraries put round a network error.
func networkCause(err error) string {
	if request, ok := errors.AsType[*url.Error](err); ok {
		err = request.Err
	}
	if certificate, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return certificate.Err.Error()
	}
	if closed, ok := errors.AsType[websocket.CloseError](err); ok {
		return fmt.Sprintf("closed by the other end (code %d)", closed.Code)
	}
	switch op, isOp := errors.AsType[*net.OpError](err); {
	case errors.Is(err, context.DeadlineExceeded):
		return "no answer"
	case isHangUp(err):
		return "closed by the other end"
	case isOp:
		return op.Err.Error()
	}
	return err.Error()
}
