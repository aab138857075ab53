package sim

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/coder/websocket"
	"gopkg.in/macaroon.v2"
)

const keptLogLines = 10000

type logLine struct {
	Tag      string    `json:"tag"`
	Time     time.Time `json:"ts"`
	Level    string    `json:"sev"`
	Module   string    `json:"mod"`
	Location string    `json:"loc"`
	Message  string    `json:"msg"`
}

type logBuffer struct {
	mu      sync.Mutex
	lines   []logLine
	written int
	grown   chan struct{} // closed at the next line, if anyone waits
}

// Log adds a record to the debug-log of a unit or machine, which need not exist. The level is TRACE,
// DEBUG, INFO, WARNING or ERROR. The last 10,000 records are kept.
func (m *Model) Log(id, level, module, message string) {
	kind := "unit"
	if id != "" && unicode.IsDigit(rune(id[0])) {
		kind = "machine"
	}
	m.log(tag(kind, id), level, module, message)
}

// LogOperator adds a record from a pod-spec charm's operator, which logs as its application.
func (m *Model) LogOperator(app, level, module, message string) {
	m.log(tag("application", app), level, module, message)
}

// LogProvisioner adds a record from whichever agent provisions a machine: a container's host, or else the controller.
func (m *Model) LogProvisioner(machine, level, message string) {
	agent := "controller-0"
	if parts := strings.Split(machine, "/"); len(parts) > 2 {
		agent = tag("machine", strings.Join(parts[:len(parts)-2], "/"))
	} else if m.options.Name == "controller" {
		agent = "machine-0"
	}
	m.log(agent, level, "juju.worker.provisioner", message)
}

func (m *Model) log(agentTag, level, module, message string) {
	b := &m.logs
	b.mu.Lock()
	defer b.mu.Unlock()
	b.lines = keepLast(b.lines, logLine{agentTag, m.now(), level, module, "logger.go:60", message}, keptLogLines)
	b.written++
	if b.grown != nil {
		close(b.grown)
		b.grown = nil
	}
}

// after returns the lines written since the first n, the count of all so far, and a channel that closes at the next.
func (b *logBuffer) after(n int) ([]logLine, int, <-chan struct{}) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.grown == nil {
		b.grown = make(chan struct{})
	}
	unread := min(b.written-n, len(b.lines))
	return slices.Clone(b.lines[len(b.lines)-unread:]), b.written, b.grown
}

func severity(level string) int {
	return slices.Index([]string{"TRACE", "DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"}, level)
}

type logQuery struct {
	url.Values
	backlog, level int
	start          time.Time
}

func parseLogQuery(values url.Values) (logQuery, *rpcError) {
	q := logQuery{Values: values, level: severity(cmp.Or(values.Get("level"), "TRACE"))}
	var err error
	q.backlog, err = strconv.Atoi(cmp.Or(q.Get("backlog"), "0"))
	if err != nil || q.backlog < 0 {
		return q, failure("", "backlog value %q is not a valid unsigned number", q.Get("backlog"))
	}
	if q.level < 0 {
		return q, failure("", "level value %q is not one of TRACE, DEBUG, INFO, WARNING, ERROR", q.Get("level"))
	}
	if q.Has("startTime") {
		q.start, err = time.Parse(time.RFC3339, q.Get("startTime"))
		if err != nil {
			return q, failure("", "start time %q is not a valid time in RFC3339 format", q.Get("startTime"))
		}
	}
	return q, nil
}

func (q logQuery) rejects(line logLine) bool {
	entity := func(pattern string) bool {
		matched, _ := path.Match(pattern, line.Tag) // A bad pattern matches nothing.
		return matched
	}
	module := func(name string) bool { return strings.HasPrefix(line.Module+".", name+".") }
	if severity(line.Level) < q.level || line.Time.Before(q.start) {
		return true
	}
	return q.filtersOut("Entity", entity) || q.filtersOut("Module", module)
}

// filtersOut applies a pair of parameters, such as includeEntity and excludeEntity.
func (q logQuery) filtersOut(what string, match func(string) bool) bool {
	include := q.Values["include"+what]
	if len(include) > 0 && !slices.ContainsFunc(include, match) {
		return true
	}
	return slices.ContainsFunc(q.Values["exclude"+what], match)
}

// authenticateLog checks the headers of a log request.
func (c *Controller) authenticateLog(r *http.Request) *rpcError {
	user, password, _ := r.BasicAuth()
	if want := c.Credentials(); c.identity.method.viaJIMM() {
		// JIMM takes any user name for a client id.
		byToken := user == "" && password == want.SessionToken
		byClient := user == want.ClientID && password == want.ClientSecret
		if byToken || byClient {
			return nil
		}
		return badLogin()
	}
	var macaroons []macaroon.Slice
	for _, cookie := range r.Cookies() {
		var ms macaroon.Slice
		data, err := base64.StdEncoding.DecodeString(cookie.Value)
		if strings.HasPrefix(cookie.Name, "macaroon-") && err == nil && json.Unmarshal(data, &ms) == nil {
			macaroons = append(macaroons, ms)
		}
	}
	switch c.authenticate(user, password, macaroons) {
	case rejected:
		return badLogin()
	case needsDischarge:
		bare, wrapped := c.challenge()
		info := object{"macaroon": bare, "bakery-macaroon": wrapped}
		return &rpcError{"invalid login macaroon", "macaroon discharge required", info}
	}
	return nil
}

func (c *Controller) serveLog(w http.ResponseWriter, r *http.Request) {
	uuid := r.PathValue("uuid")
	params := must(json.Marshal(r.URL.Query()))
	call := Call{Facade: "DebugLog", Method: "Log", Params: params, Model: uuid, Time: time.Now()}
	c.callLog.add(call, 1)
	denied := c.authenticateLog(r)
	if denied != nil && c.identity.method.viaJIMM() {
		http.Error(w, "authentication failed", http.StatusUnauthorized)
		return
	}
	socket, tcp, err := upgrade(w, r)
	if err != nil {
		return
	}
	defer closeSocket(socket, tcp)
	ctx := socket.CloseRead(context.Background())
	refusal, keep := c.faults.before(ctx, call)
	if !keep {
		return
	}
	query, invalid := parseLogQuery(r.URL.Query())
	m := c.modelByUUID(uuid)
	if m == nil || m.isGone() {
		invalid = failure("model not found", "unknown model: %q", uuid)
	} else if c.userAccess() == NoAccess {
		invalid = permissionDenied()
	}
	refusal = cmp.Or(refusal, denied, invalid)
	greeting := append(must(json.Marshal(errorResult{refusal})), '\n')
	greeting = c.faults.after(ctx, call, greeting, []byte(`"surprise"`))
	if greeting == nil || socket.Write(ctx, websocket.MessageText, greeting) != nil {
		return
	}
	if refusal == nil {
		m.logs.stream(ctx, socket, query)
	}
	_ = socket.Close(websocket.StatusNormalClosure, "") // The client may be gone already.
}

func (b *logBuffer) stream(ctx context.Context, socket *websocket.Conn, q logQuery) {
	lines, sent, grown := b.after(0)
	lines = slices.DeleteFunc(lines, q.rejects)
	// With no backlog Juju starts from the beginning, or from startTime.
	if q.backlog > 0 && q.Get("replay") != "true" {
		lines = lines[max(len(lines)-q.backlog, 0):]
	}
	for {
		for _, line := range lines {
			if socket.Write(ctx, websocket.MessageText, append(must(json.Marshal(line)), '\n')) != nil {
				return
			}
		}
		if q.Get("noTail") == "true" {
			return
		}
		select {
		case <-grown:
			lines, sent, grown = b.after(sent)
			lines = slices.DeleteFunc(lines, q.rejects)
		case <-ctx.Done():
			return
		}
	}
}
