package sim

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"
)

// rpcError has the shape of an item's error in a bulk reply.
type rpcError struct {
	Message string `json:"message"`
	Code    string `json:"code"`
	Info    object `json:"info,omitempty"`
}

func (e *rpcError) Error() string { return e.Message }

func failure(code, format string, args ...any) *rpcError {
	return &rpcError{Message: fmt.Sprintf(format, args...), Code: code}
}

func permissionDenied() *rpcError { return failure("unauthorized access", "permission denied") }

// object is a small reply on its way to the wire.
type object = map[string]any

type request struct {
	ID      uint64          `json:"request-id"`
	Facade  string          `json:"type"`
	Version int             `json:"version"`
	Object  string          `json:"id"`
	Method  string          `json:"request"`
	Params  json.RawMessage `json:"params"`
}

func (r request) decode(params any) error {
	if len(r.Params) == 0 {
		return nil
	}
	return json.Unmarshal(r.Params, params)
}

// session is one API connection.
type session struct {
	controller *Controller
	ctx        context.Context
	link       *link
	socket     *websocket.Conn
	modelUUID  string
	header     http.Header
	idle       *time.Timer // only on JIMM's /api

	mu          sync.Mutex
	grant       *grant // nil until logged in
	deviceLogin bool
	watchers    map[string]*watcher
	watcherIDs  int
	inFlight    map[string]int
}

func (c *Controller) routes() http.Handler {
	prefix := "GET " + c.options.PathPrefix
	mux := http.NewServeMux()
	mux.HandleFunc(prefix+"/api", c.serveAPI)
	mux.HandleFunc(prefix+"/model/{uuid}/api", c.serveAPI)
	mux.HandleFunc(prefix+"/model/{uuid}/log", c.serveLog)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if c.tasks.enter() {
			defer c.tasks.leave()
			mux.ServeHTTP(w, r)
		}
	})
}

// upgrade accepts a websocket from any origin, as Juju does. The caller must call hangUp.
func upgrade(w http.ResponseWriter, r *http.Request) (socket *websocket.Conn, l *link, hangUp func(), err error) {
	l = r.Context().Value(linkKey{}).(*link)
	socket, err = websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	return socket, l, func() {
		l.Close() // First, since closing TLS would wait out a silence.
		_ = socket.CloseNow()
	}, err
}

func (c *Controller) serveAPI(w http.ResponseWriter, r *http.Request) {
	socket, l, hangUp, err := upgrade(w, r)
	if err != nil {
		return
	}
	socket.SetReadLimit(16 << 20)
	s := &session{
		controller: c, ctx: l.ctx, link: l, socket: socket, modelUUID: r.PathValue("uuid"), header: r.Header,
		watchers: map[string]*watcher{}, inFlight: map[string]int{},
	}
	if c.identity.method.viaJIMM() && s.modelUUID == "" {
		s.idle = time.AfterFunc(c.options.IdleLimit, func() { l.Close() })
		defer s.idle.Stop()
	}
	var calls sync.WaitGroup
	for {
		var req request
		_, message, err := socket.Read(context.Background())
		if err != nil || json.Unmarshal(message, &req) != nil || req.ID == 0 {
			break
		}
		call := Call{req.Facade, req.Version, req.Method, req.Params, s.modelUUID, time.Now()}
		c.journal.add(call, s.countInFlight(req.Method, 1))
		if s.blocksReading(req) {
			s.answer(req, call)
			continue
		}
		calls.Go(func() { s.answer(req, call) })
	}
	hangUp()
	calls.Wait()
	for _, w := range s.watchers {
		w.stop(failure("stopped", "watcher has been stopped"))
	}
}

// blocksReading is true of the calls that JIMM's proxy answers in its read loop, so that all others wait for them.
func (s *session) blocksReading(req request) bool {
	return s.controller.identity.method.viaJIMM() && s.modelUUID != "" && req.Facade == "Admin"
}

func (s *session) countInFlight(method string, change int) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inFlight[method] += change
	return s.inFlight[method]
}

func (s *session) answer(req request, call Call) {
	var reply []byte
	faults := &s.controller.faults
	if refusal, keep := faults.before(s.ctx, call); refusal != nil {
		reply = envelope(req.ID, nil, refusal)
	} else if keep {
		result, err := s.dispatch(req)
		if s.ctx.Err() != nil {
			return
		}
		reply = faults.after(s.ctx, call, envelope(req.ID, result, err), envelope(req.ID, "surprise", nil))
	}
	s.countInFlight(req.Method, -1)
	if reply == nil || s.socket.Write(context.Background(), websocket.MessageText, reply) != nil {
		s.link.Close()
	}
}

func envelope(id uint64, result any, err error) []byte {
	body, _ := result.(json.RawMessage)
	e := encoder{buf: make([]byte, 0, len(body)+64)}
	e.begin('{').number("request-id", int(id))
	if err != nil {
		fault, ok := errors.AsType[*rpcError](err)
		if !ok {
			fault = &rpcError{Message: err.Error()}
		}
		e.text("error", cmp.Or(fault.Message, "simulated failure")).optional("error-code", fault.Code)
		if fault.Info != nil {
			e.value("error-info", fault.Info)
		}
		result, body = nil, nil
	}
	switch {
	case body != nil:
		e.key("response")
		e.buf = append(e.buf, body...)
	case result == nil:
		e.raw(`"response":{}`)
	default:
		e.value("response", result)
	}
	return append(e.end().buf, '\n')
}
