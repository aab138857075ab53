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

	abort      context.CancelFunc // closes the TCP connection, which unlike closing TLS cannot block
	opened     time.Time
	lastActive atomic.Int64 // since opened
}

// activityConn notes each arrival of bytes, so that a large reply coming in slowly is not taken for silence.
type activityConn struct {
	net.Conn
	socket *socket
}

func (c activityConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if n > 0 {
		c.socket.markActive()
	}
	return n, err
}

func (s *socket) markActive() { s.lastActive.Store(int64(time.Since(s.opened))) }

func (s *socket) silentFor() time.Duration {
	return time.Since(s.opened) - time.Duration(s.lastActive.Load())
}

func (s *socket) close() {
	s.abort()
	_ = s.ws.CloseNow() // fails, as its connection is already closed
}

// httpStatusError is a handshake answered with something other than a websocket.
type httpStatusError int

func (code httpStatusError) Error() string {
	return fmt.Sprintf("HTTP %d %s", int(code), http.StatusText(int(code)))
}

func (code httpStatusError) temporary() bool {
	return code >= http.StatusInternalServerError || code == http.StatusTooManyRequests
}

func isCertificateError(err error) bool {
	_, ok := errors.AsType[*tls.CertificateVerificationError](err)
	return ok
}

// open makes a websocket along the route, with the first trust that accepts the certificate.
func (r route) open(
	ctx context.Context, path string, query url.Values, header http.Header, opts *Options,
) (s *socket, err error) {
	address := r.base.JoinPath(path)
	address.RawQuery = query.Encode()
	header.Set("X-Juju-ClientVersion", "4.0.13") // without it JIMM hides models newer than 3.6
	for _, trust := range r.trust {
		s, err = r.handshake(ctx, address.String(), header, trust, opts)
		if !isCertificateError(err) {
			break
		}
	}
	return s, err
}

func (r route) handshake(
	ctx context.Context, address string, header http.Header, trust *tls.Config, opts *Options,
) (*socket, error) {
	alive, abort := context.WithCancel(context.Background())
	s := &socket{route: r, abort: abort, opened: time.Now()}
	client := r.client(ctx, trust, opts, func(conn net.Conn) net.Conn {
		context.AfterFunc(alive, func() { _ = conn.Close() })
		return activityConn{conn, s}
	})
	detach := context.AfterFunc(ctx, abort)
	dialOptions := &websocket.DialOptions{HTTPClient: client, HTTPHeader: header}
	ws, response, err := websocket.Dial(ctx, address, dialOptions) //nolint:bodyclose // the library owns the body
	s.ws = ws
	ended := !detach()
	switch {
	case err == nil && !ended:
		ws.SetReadLimit(-1) // socket.read applies its own
		return s, nil
	case err == nil:
		s.close()
		return nil, ctx.Err()
	case response != nil:
		err = httpStatusError(response.StatusCode)
	case ended:
		err = ctx.Err()
	}
	abort()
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
	total := 0
	for size := firstPiece; ; size = min(2*size, largestPiece) {
		piece, err := readPiece(reader, size)
		m = append(m, piece)
		total += len(piece)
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

// readPiece reads size bytes, or fewer with an error. io.ReadFull would report the end of a message
// and a broken connection alike.
func readPiece(reader io.Reader, size int) ([]byte, error) {
	piece := make([]byte, size)
	filled := 0
	for filled < size {
		n, err := reader.Read(piece[filled:])
		filled += n
		if err != nil {
			return piece[:filled], err
		}
	}
	return piece, nil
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
	op, isOp := errors.AsType[*net.OpError](err)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return "no answer"
	case isHangUp(err):
		return "closed by the other end"
	case isOp:
		return op.Err.Error()
	}
	return err.Error()
}
