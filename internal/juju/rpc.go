package juju

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// request is the envelope of a call.
type request struct {
	ID      uint64 `json:"request-id"`
	Facade  string `json:"type"`
	Version int    `json:"version"`
	Watcher string `json:"id,omitempty"`
	Method  string `json:"request"`
	Params  any    `json:"params,omitzero"`
}

func (r request) name() string { return r.Facade + "." + r.Method }

// rpcClient matches replies to requests on one socket.
type rpcClient struct {
	socket *socket
	opts   *Options

	alive    context.Context // its cause is why the connection ended
	end      context.CancelCauseFunc
	workers  sync.WaitGroup
	outgoing chan []byte // unbuffered, so a request not taken is known not to be sent
	pinging  sync.Once
	lastID   atomic.Uint64

	mu      sync.Mutex
	waiting map[uint64]chan message
}

func newRPCClient(s *socket, opts *Options) *rpcClient {
	c := &rpcClient{socket: s, opts: opts, outgoing: make(chan []byte), waiting: map[uint64]chan message{}}
	c.alive, c.end = context.WithCancelCause(context.Background())
	c.workers.Go(c.readLoop)
	c.workers.Go(c.writeLoop)
	c.workers.Go(func() {
		<-c.alive.Done()
		s.close()
		opts.Log.Debug("connection ended", "route", s.route.String(), "cause", context.Cause(c.alive))
	})
	return c
}

func (c *rpcClient) close() {
	c.end(ErrClosed)
	c.workers.Wait()
}

func connectionLost(err error) error {
	if errors.Is(err, ErrProtocol) {
		return err
	}
	return fail(ErrUnreachable, "lost the connection to the controller: "+networkCause(err), checkNetwork)
}

func (c *rpcClient) writeLoop() {
	for {
		select {
		case data := <-c.outgoing:
			if c.opts.OnRequest != nil {
				c.opts.OnRequest(data)
			}
			// The library would close the connection when a caller's context ended.
			if err := c.socket.ws.Write(context.Background(), websocket.MessageText, data); err != nil {
				c.end(connectionLost(err))
				return
			}
		case <-c.alive.Done():
			return
		}
	}
}

func (c *rpcClient) readLoop() {
	for {
		m, err := c.socket.read(c.opts.maxReply)
		if err != nil {
			c.end(connectionLost(err))
			return
		}
		id, err := requestID(m)
		if err != nil {
			// It may have been the answer to a call that would now wait for ever.
			c.end(notUnderstood("a message that is no reply (" + describeJSONError(err) + ")"))
			return
		}
		if caller := c.forget(id); caller != nil {
			caller <- m
		}
	}
}

// requestID reads no further than it must. The caller decodes the rest, off the reading goroutine.
func requestID(m message) (id uint64, err error) {
	dec := jsontext.NewDecoder(m.reader(), lenient())
	if err := expect(dec, '{'); err != nil {
		return 0, err
	}
	for dec.PeekKind() != '}' {
		key, err := dec.ReadToken()
		if err != nil {
			return 0, err
		}
		if key.String() == "request-id" {
			err := json.UnmarshalDecode(dec, &id)
			if err != nil || id != 0 {
				return id, err
			}
			break
		}
		if err := dec.SkipValue(); err != nil {
			return 0, err
		}
	}
	return 0, shapeError("no request-id")
}

func (c *rpcClient) forget(id uint64) chan message {
	c.mu.Lock()
	defer c.mu.Unlock()
	caller := c.waiting[id]
	delete(c.waiting, id)
	return caller
}

// pendingCall is a request that has been sent, with its reply once that is in.
type pendingCall struct {
	rpc     *rpcClient
	request request
	sent    time.Time
	arrived chan message
	reply   message
}

// send hands the request to the writer. Its errors are all ErrNotSent.
func (c *rpcClient) send(ctx context.Context, r request) (*pendingCall, error) {
	r.ID = c.lastID.Add(1)
	data, err := json.Marshal(r, lenient())
	if err != nil {
		return nil, fail(ErrNotSent, "cannot encode "+r.name(), "")
	}
	call := &pendingCall{rpc: c, request: r, sent: time.Now(), arrived: make(chan message, 1)}
	c.mu.Lock()
	c.waiting[r.ID] = call.arrived
	c.mu.Unlock()
	if ctx.Err() == nil && c.alive.Err() == nil {
		select {
		case c.outgoing <- data:
			return call, nil
		case <-ctx.Done():
		case <-c.alive.Done():
		}
	}
	c.forget(r.ID)
	return nil, call.interrupted(ctx, ErrNotSent)
}

// wait returns once the reply is in. Its errors are all ErrReplyLost.
func (call *pendingCall) wait(ctx context.Context) error {
	select {
	case call.reply = <-call.arrived:
	case <-ctx.Done():
	case <-call.rpc.alive.Done():
	}
	if call.reply == nil {
		select {
		case call.reply = <-call.arrived: // it arrived just as ctx or the connection ended
		default:
			return call.interrupted(ctx, ErrReplyLost)
		}
	}
	if call.rpc.opts.onReply != nil {
		call.rpc.opts.onReply(call.request.Method, call.reply)
	}
	call.debug("call", "version", call.request.Version, "took", time.Since(call.sent), "bytes", call.reply.size())
	return nil
}

// debug logs an event of the call under its method's name.
func (call *pendingCall) debug(event string, attributes ...any) {
	call.rpc.opts.Log.Debug(event, append([]any{"method", call.request.name()}, attributes...)...)
}

func (call *pendingCall) interrupted(ctx context.Context, outcome error) error {
	call.debug("call interrupted", "after", time.Since(call.sent), "outcome", outcome)
	if call.rpc.alive.Err() != nil {
		return withClass(outcome, context.Cause(call.rpc.alive))
	}
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return fail(outcome, "the controller did not answer "+call.request.name()+" in time", "", ctx.Err())
	}
	return fail(outcome, call.request.name()+" was cancelled", "", ctx.Err())
}

// unmarshal reads the envelope and the body in one pass. It returns an *APIError or a JSON error.
func (call *pendingCall) unmarshal(into any, opts json.Options) error {
	return unmarshalReply(call.reply.reader(), into, opts)
}

// consume is unmarshal for a reply that is read only once. It lets go of each piece as it passes.
func (call *pendingCall) consume(into any, opts json.Options) error {
	reply := call.reply.reader()
	call.reply = nil
	return unmarshalReply(reply, into, opts)
}

func unmarshalReply(reply io.Reader, into any, opts json.Options) error {
	envelope := struct {
		Error    string         `json:"error"`
		Code     string         `json:"error-code"`
		Info     jsontext.Value `json:"error-info"`
		Response any            `json:"response"`
	}{Response: into}
	err := json.UnmarshalRead(reply, &envelope, opts)
	if envelope.Error != "" {
		return &APIError{Message: envelope.Error, Code: envelope.Code, info: envelope.Info}
	}
	return err
}

// explain logs an error from unmarshal, and takes any quoted value out of it.
func (call *pendingCall) explain(err error) error {
	if err == nil {
		return nil
	}
	if refusal, ok := errors.AsType[*APIError](err); ok {
		call.debug("call refused", "code", refusal.Code)
		return refusal
	}
	reason := describeJSONError(err)
	call.debug("unreadable reply", "reason", reason)
	return withClass(ErrReplyLost, notUnderstood(fmt.Sprintf("its reply to %s (%s)", call.request.name(), reason)))
}

// roundTrip sends a request and waits for the reply, which it leaves undecoded.
func (c *rpcClient) roundTrip(ctx context.Context, r request) (*pendingCall, error) {
	call, err := c.send(ctx, r)
	if err != nil {
		return nil, err
	}
	if err := call.wait(ctx); err != nil {
		c.forget(call.request.ID)
		return nil, err
	}
	return call, nil
}

func (c *rpcClient) call(ctx context.Context, r request, into any) error {
	call, err := c.roundTrip(ctx, r)
	if err != nil {
		return err
	}
	return call.explain(call.unmarshal(into, lenient()))
}
