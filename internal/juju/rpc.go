package juju

import (
	"context"
	"errors"
	"fmt"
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

// link matches replies to requests on one socket.
type link struct {
	socket *socket
	opts   *Options

	life     context.Context // its cause is why the link ended
	end      context.CancelCauseFunc
	workers  sync.WaitGroup
	outgoing chan []byte // unbuffered, so a request not taken is known not to be sent
	pinging  sync.Once
	lastID   atomic.Uint64

	mu      sync.Mutex
	waiting map[uint64]chan message
}

func newLink(s *socket, opts *Options) *link {
	l := &link{socket: s, opts: opts, outgoing: make(chan []byte), waiting: map[uint64]chan message{}}
	l.life, l.end = context.WithCancelCause(context.Background())
	l.workers.Go(l.readLoop)
	l.workers.Go(l.writeLoop)
	l.workers.Go(func() {
		<-l.life.Done()
		s.close()
		opts.Log.Debug("connection ended", "route", s.route.String(), "cause", context.Cause(l.life))
	})
	return l
}

func (l *link) close() {
	l.end(ErrClosed)
	l.workers.Wait()
}

func lostConnection(err error) error {
	if errors.Is(err, ErrProtocol) {
		return err
	}
	return fail(ErrUnreachable, "lost the connection to the controller: "+networkCause(err), checkNetwork)
}

func (l *link) writeLoop() {
	for {
		select {
		case data := <-l.outgoing:
			if l.opts.OnRequest != nil {
				l.opts.OnRequest(data)
			}
			// The library would close the connection when a caller's context ended.
			if err := l.socket.ws.Write(context.Background(), websocket.MessageText, data); err != nil {
				l.end(lostConnection(err))
				return
			}
		case <-l.life.Done():
			return
		}
	}
}

func (l *link) readLoop() {
	for {
		m, err := l.socket.read(l.opts.maxReply)
		if err != nil {
			l.end(lostConnection(err))
			return
		}
		id, err := requestID(m)
		if err != nil {
			// It may have been the answer to a call that would now wait for ever.
			l.end(notUnderstood("a message that is no reply (" + describeJSONError(err) + ")"))
			return
		}
		if caller := l.forget(id); caller != nil {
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
			if err := json.UnmarshalDecode(dec, &id); err != nil || id != 0 {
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

func (l *link) forget(id uint64) chan message {
	l.mu.Lock()
	defer l.mu.Unlock()
	caller := l.waiting[id]
	delete(l.waiting, id)
	return caller
}

// exchange is a request that has been sent.
type exchange struct {
	link    *link
	request request
	sent    time.Time
	arrived chan message
	reply   message
}

// send hands the request to the writer. Its errors are all ErrNotSent.
func (l *link) send(ctx context.Context, r request) (*exchange, error) {
	r.ID = l.lastID.Add(1)
	data, err := json.Marshal(r, lenient())
	if err != nil {
		return nil, fail(ErrNotSent, "cannot encode "+r.name(), "")
	}
	x := &exchange{link: l, request: r, sent: time.Now(), arrived: make(chan message, 1)}
	l.mu.Lock()
	l.waiting[r.ID] = x.arrived
	l.mu.Unlock()
	if ctx.Err() == nil && l.life.Err() == nil {
		select {
		case l.outgoing <- data:
			return x, nil
		case <-ctx.Done():
		case <-l.life.Done():
		}
	}
	l.forget(r.ID)
	return nil, x.interrupted(ctx, ErrNotSent)
}

// wait returns once the reply is in. Its errors are all ErrReplyLost.
func (x *exchange) wait(ctx context.Context) error {
	select {
	case x.reply = <-x.arrived:
	case <-ctx.Done():
	case <-x.link.life.Done():
	}
	if x.reply == nil {
		select {
		case x.reply = <-x.arrived: // it came in together with the end
		default:
			return x.interrupted(ctx, ErrReplyLost)
		}
	}
	if x.link.opts.onReply != nil {
		x.link.opts.onReply(x.request.Method, x.reply)
	}
	x.link.opts.Log.Debug("call", "method", x.request.name(), "version", x.request.Version, "took", time.Since(x.sent), "bytes", x.reply.size())
	return nil
}

func (x *exchange) interrupted(ctx context.Context, outcome error) error {
	x.link.opts.Log.Debug("call interrupted", "method", x.request.name(), "after", time.Since(x.sent), "outcome", outcome)
	if x.link.life.Err() != nil {
		return also(outcome, context.Cause(x.link.life))
	}
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return fail(outcome, "the controller did not answer "+x.request.name()+" in time", "", ctx.Err())
	}
	return fail(outcome, x.request.name()+" was cancelled", "", ctx.Err())
}

// unmarshal reads the envelope and the body in one pass. It returns an *APIError or a JSON error.
func (x *exchange) unmarshal(into any, opts json.Options) error {
	envelope := struct {
		Error    string         `json:"error"`
		Code     string         `json:"error-code"`
		Info     jsontext.Value `json:"error-info"`
		Response any            `json:"response"`
	}{Response: into}
	err := json.UnmarshalRead(x.reply.reader(), &envelope, opts)
	if envelope.Error != "" {
		return &APIError{Message: envelope.Error, Code: envelope.Code, info: envelope.Info}
	}
	return err
}

// explain logs an error from unmarshal, and takes any quoted value out of it.
func (x *exchange) explain(err error) error {
	if err == nil {
		return nil
	}
	if refusal, ok := errors.AsType[*APIError](err); ok {
		x.link.opts.Log.Debug("call refused", "method", x.request.name(), "code", refusal.Code)
		return refusal
	}
	reason := describeJSONError(err)
	x.link.opts.Log.Debug("unreadable reply", "method", x.request.name(), "reason", reason)
	return also(ErrReplyLost, notUnderstood(fmt.Sprintf("its reply to %s (%s)", x.request.name(), reason)))
}

// roundTrip sends a request and waits for the reply, which it leaves undecoded.
func (l *link) roundTrip(ctx context.Context, r request) (*exchange, error) {
	x, err := l.send(ctx, r)
	if err != nil {
		return nil, err
	}
	if err := x.wait(ctx); err != nil {
		l.forget(x.request.ID)
		return nil, err
	}
	return x, nil
}

func (l *link) call(ctx context.Context, r request, into any) error {
	x, err := l.roundTrip(ctx, r)
	if err != nil {
		return err
	}
	return x.explain(x.unmarshal(into, lenient()))
}
