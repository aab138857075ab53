package juju

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const (
	maxBacklog   = 10000 // the controller's own limit
	maxLogRecord = 16 << 20
)

// LogQuery chooses lines of a model's log.
type LogQuery struct {
	Backlog  int       // start this many lines back
	Since    time.Time // leave out earlier lines; with no Backlog, start here
	Entities []string  // tags, each of which may end in *; none means all
	NoTail   bool      // end at the last line instead of following
}

// LogRecord is one entry of a model's log.
type LogRecord struct {
	Entity   string `json:"tag"`
	Time     Time   `json:"ts"`
	Level    string `json:"sev"`
	Module   string `json:"mod"`
	Location string `json:"loc"`
	Message  string `json:"msg"`
}

func (q LogQuery) values() url.Values {
	values := url.Values{"includeEntity": q.Entities}
	if q.Backlog > 0 {
		values.Set("backlog", strconv.Itoa(min(q.Backlog, maxBacklog)))
	}
	if !q.Since.IsZero() {
		values.Set("startTime", q.Since.UTC().Format(time.RFC3339Nano))
		values.Set("replay", strconv.FormatBool(q.Backlog <= 0))
	}
	if q.NoTail {
		values.Set("noTail", "true")
	}
	return values
}

// matches repeats the controller's filtering, because older JIMM drops the query.
func (q LogQuery) matches(record LogRecord) bool {
	if !record.Time.IsZero() && record.Time.Before(q.Since) {
		return false
	}
	return len(q.Entities) == 0 || slices.ContainsFunc(q.Entities, func(tag string) bool {
		prefix, wild := strings.CutSuffix(tag, "*")
		if wild {
			return strings.HasPrefix(record.Entity, prefix)
		}
		return record.Entity == tag
	})
}

// DebugLog streams the model's log to each, on the calling goroutine, until ctx or the connection
// ends. It returns nil when the controller ends the stream: at the last line with NoTail, and
// otherwise after a long time, when a new call with Since takes up the rest.
// Older JIMM ignores Backlog and NoTail, so the caller must bound what it keeps.
func (c *Conn) DebugLog(ctx context.Context, query LogQuery, each func(LogRecord)) error {
	return c.streamLog(ctx, query, func(m message) {
		var record LogRecord
		if err := json.UnmarshalRead(m.reader(), &record, lenient()); err != nil {
			c.rpc.opts.Log.Debug("unreadable log record", "reason", describeJSONError(err))
		} else if query.matches(record) {
			each(record)
		}
	})
}

func (c *Conn) streamLog(parent context.Context, query LogQuery, each func(message)) error {
	// The stream cannot be pinged, so it ends with the API connection, which is.
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	defer context.AfterFunc(c.rpc.alive, cancel)()
	s, err := c.openLog(ctx, query)
	if err == nil {
		defer s.close()
		context.AfterFunc(ctx, s.abort)
		err = readLog(s, each)
	}
	c.rpc.opts.Log.Debug("log stream ended", "cause", err)
	switch {
	case parent.Err() != nil:
		return parent.Err()
	case ctx.Err() != nil:
		return c.Err()
	}
	return adviseCommand(err, "juju debug-log -m "+c.target.String())
}

func readLog(s *socket, each func(message)) error {
	for {
		m, err := s.read(maxLogRecord)
		status := websocket.CloseStatus(err)
		switch {
		case err == nil:
			each(m)
		case status == websocket.StatusNormalClosure, status == websocket.StatusGoingAway, isHangUp(err):
			return nil // a controller may end the stream without a closing frame
		default:
			return connectionLost(err)
		}
	}
}

// openLog sends the login's credentials. They can expire while the connection lasts, so after a
// rejection it tries once more if the juju command has stored others.
func (c *Conn) openLog(ctx context.Context, query LogQuery) (*socket, error) {
	s, err := c.openLogAs(ctx, query, c.credentials)
	if !errors.Is(err, ErrRejected) {
		return s, err
	}
	stored, changed := c.storedCredentials()
	if !changed {
		return nil, err
	}
	return c.openLogAs(ctx, query, stored)
}

// storedCredentials rereads the store, and reports whether it has a token or password other than the login's.
func (c *Conn) storedCredentials() (_ loginCredentials, changed bool) {
	target, err := c.target.Reload()
	if err != nil {
		return loginCredentials{}, false
	}
	stored := loginCredentials{user: c.credentials.user, password: target.account.Password}
	if target.Controller.OIDCLogin {
		if c.credentials.user != "" {
			return loginCredentials{}, false // a service account must not become the stored user
		}
		stored.password = target.account.Token
	}
	return stored, !stored.password.IsZero() && stored.password.Reveal() != c.credentials.password.Reveal()
}

// openLogAs renews macaroons once, if that needs no user.
func (c *Conn) openLogAs(ctx context.Context, query LogQuery, credentials loginCredentials) (*socket, error) {
	if credentials.password.IsZero() {
		// The juju command may have renewed them since the login.
		if err := c.loadCookies(ctx, &credentials); err != nil {
			return nil, err
		}
	}
	s, err := c.dialLog(ctx, query, credentials)
	if challenge := challengeIn(err); challenge != nil && credentials.user == "" {
		credentials.cookies, err = c.renewMacaroons(ctx, challenge, nil)
		if err == nil {
			s, err = c.dialLog(ctx, query, credentials)
		}
	}
	if err != nil {
		return nil, explainFailure(c.target, "read the log of", err)
	}
	return s, nil
}

// dialLog opens the stream and reads its first message, where Juju reports a refusal.
func (c *Conn) dialLog(parent context.Context, query LogQuery, credentials loginCredentials) (*socket, error) {
	opts, via := c.rpc.opts, c.rpc.socket.route
	ctx, cancel := context.WithTimeout(parent, opts.LoginTimeout)
	defer cancel()
	s, err := via.open(ctx, c.target.path("log"), query.values(), credentials.header(), opts)
	if err != nil {
		return nil, dialFailure(c.target.Controller.Name, []attempt{{route: via, err: err}}, nil)
	}
	detach := context.AfterFunc(ctx, s.abort)
	m, err := s.read(maxLogRecord)
	if !detach() {
		err = ctx.Err()
	}
	if err != nil {
		err = connectionLost(err)
	} else {
		err = logRefusal(m, credentials)
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func logRefusal(first message, credentials loginCredentials) error {
	var greeting struct {
		Error *struct {
			Message string         `json:"message"`
			Code    string         `json:"code"`
			Info    jsontext.Value `json:"info"`
		} `json:"error"`
	}
	if err := json.UnmarshalRead(first.reader(), &greeting, lenient()); err != nil {
		return notUnderstood(fmt.Sprintf("the start of its log (%s)", describeJSONError(err)))
	}
	if refusal := greeting.Error; refusal != nil {
		return &APIError{Message: credentials.redact(refusal.Message), Code: refusal.Code, info: refusal.Info}
	}
	return nil
}

func (c loginCredentials) header() http.Header {
	request := http.Request{Header: http.Header{}}
	if c.user != "" || !c.password.IsZero() {
		request.SetBasicAuth(c.user, c.password.Reveal())
	}
	if c.password.IsZero() {
		request.Header.Set("Bakery-Protocol-Version", "3")
		request.Header.Set("Cookie", cookieHeader(c.cookies))
	}
	return request.Header
}
