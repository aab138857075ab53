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

type logBook struct {
	mu      sync.Mutex
	lines   []logLine
	written int
	grown   chan struct{} // closed at the next line, if anyone waits
}

// Log adds a record to the debug-log of a unit or machine, which need not exist. The level is TRACE,
// DEBUG, INFO, WARNING or ERROR. The last 10,000 records are kept.
func (m *Model) Log(id, level, module, message string) {
	kind := "unit"
	if id != "" && id[0] >= '0' && id[0] <= '9' {
		kind = "machine"
	}
	m.log(tag(kind, id), level, module, message)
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

// after returns the lines past the first n ever written, the new n, and a signal for more.
func (b *logBook) after(n int) ([]logLine, int, <-chan struct{}) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.grown == nil {
		b.grown = make(chan struct{})
	}
	return slices.Clone(b.lines[max(len(b.lines)-(b.written-n), 0):]), b.written, b.grown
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
	if q.backlog, err = strconv.Atoi(cmp.Or(q.Get("backlog"), "0")); err != nil || q.backlog < 0 {
		return q, failure("", "backlog value %q is not a valid unsigned number", q.Get("backlog"))
	}
	if q.level < 0 {
		return q, failure("", "level value %q is not one of TRACE, DEBUG, INFO, WARNING, ERROR", q.Get("level"))
	}
	if q.Has("startTime") {
		if q.start, err = time.Parse(time.RFC3339, q.Get("startTime")); err != nil {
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
	filtered := func(what string, match func(string) bool) bool {
		include := q.Values["include"+what]
		return len(include) > 0 && !slices.ContainsFunc(include, match) || slices.ContainsFunc(q.Values["exclude"+what], match)
	}
	return severity(line.Level) < q.level || line.Time.Before(q.start) || filtered("Entity", entity) || filtered("Module", module)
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
		return &rpcError{"invalid login macaroon", "macaroon discharge required", object{"macaroon": bare, "bakery-macaroon": wrapped}}
	}
	return nil
}

func (c *Controller) serveLog(w http.ResponseWriter, r *http.Request) {
	uuid := r.PathValue("uuid")
	call := Call{Facade: "DebugLog", Method: "Log", Params: must(json.Marshal(r.URL.Query())), Model: uuid, Time: time.Now()}
	c.journal.add(call, 1)
	denied := c.authenticateLog(r)
	if denied != nil && c.identity.method.viaJIMM() {
		http.Error(w, "authentication failed", http.StatusUnauthorized)
		return
	}
	socket, _, hangUp, err := upgrade(w, r)
	if err != nil {
		return
	}
	defer hangUp()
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
	greeting := c.faults.after(ctx, call, append(must(json.Marshal(errorResult{refusal})), '\n'), []byte(`"surprise"`))
	if greeting == nil || socket.Write(ctx, websocket.MessageText, greeting) != nil {
		return
	}
	if refusal == nil {
		m.logs.stream(ctx, socket, query)
	}
	_ = socket.Close(websocket.StatusNormalClosure, "") // The client may be gone already.
}

func (b *logBook) stream(ctx context.Context, socket *websocket.Conn, q logQuery) {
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
