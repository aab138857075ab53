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

// apiConn is one API connection.
type apiConn struct {
	controller *Controller
	ctx        context.Context
	tcp        *tcpConn
	socket     *websocket.Conn
	modelUUID  string
	header     http.Header
	idle       *time.Timer // only on JIMM's /api

	mu          sync.Mutex
	granted     *loginState // nil until logged in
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

// upgrade accepts a websocket from any origin, as Juju does. The caller must call closeSocket.
func upgrade(w http.ResponseWriter, r *http.Request) (*websocket.Conn, *tcpConn, error) {
	socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	return socket, r.Context().Value(tcpConnKey{}).(*tcpConn), err
}

func closeSocket(socket *websocket.Conn, tcp *tcpConn) {
	tcp.Close() // First, since closing TLS would block while the connection is silent.
	_ = socket.CloseNow()
}

func (c *Controller) serveAPI(w http.ResponseWriter, r *http.Request) {
	socket, tcp, err := upgrade(w, r)
	if err != nil {
		return
	}
	socket.SetReadLimit(16 << 20)
	conn := &apiConn{
		controller: c,
		ctx:        tcp.ctx,
		tcp:        tcp,
		socket:     socket,
		modelUUID:  r.PathValue("uuid"),
		header:     r.Header,
		watchers:   map[string]*watcher{},
		inFlight:   map[string]int{},
	}
	if c.identity.method.viaJIMM() && conn.modelUUID == "" {
		conn.idle = time.AfterFunc(c.options.IdleLimit, func() { tcp.Close() })
		defer conn.idle.Stop()
	}
	var calls sync.WaitGroup
	for {
		var req request
		_, message, err := socket.Read(context.Background())
		if err != nil || json.Unmarshal(message, &req) != nil || req.ID == 0 {
			break
		}
		call := Call{req.Facade, req.Version, req.Method, req.Params, conn.modelUUID, time.Now()}
		c.callLog.add(call, conn.countInFlight(req.Method, 1))
		if conn.blocksReading(req) {
			conn.answer(req, call)
			continue
		}
		calls.Go(func() { conn.answer(req, call) })
	}
	closeSocket(socket, tcp)
	calls.Wait()
	for _, w := range conn.watchers {
		w.stop(failure("stopped", "watcher has been stopped"))
	}
}

// blocksReading is true of the calls that JIMM's proxy answers in its read loop, so that all others wait for them.
func (conn *apiConn) blocksReading(req request) bool {
	return conn.controller.identity.method.viaJIMM() && conn.modelUUID != "" && req.Facade == "Admin"
}

func (conn *apiConn) countInFlight(method string, change int) int {
	conn.mu.Lock()
	defer conn.mu.Unlock()
	conn.inFlight[method] += change
	return conn.inFlight[method]
}

func (conn *apiConn) answer(req request, call Call) {
	var reply []byte
	faults := &conn.controller.faults
	conn.controller.hooks.before.run(call)
	ended := conn.controller.meter.begin(conn.ctx, call)
	if refusal, keep := faults.before(conn.ctx, call); refusal != nil {
		reply = envelope(req.ID, nil, refusal)
	} else if keep {
		result, err := conn.dispatch(req)
		conn.controller.hooks.after.run(call)
		if conn.ctx.Err() != nil {
			ended()
			return
		}
		reply = faults.after(conn.ctx, call, envelope(req.ID, result, err), envelope(req.ID, "surprise", nil))
	}
	ended()
	conn.countInFlight(req.Method, -1)
	if reply == nil || conn.socket.Write(context.Background(), websocket.MessageText, reply) != nil {
		conn.tcp.Close()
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
