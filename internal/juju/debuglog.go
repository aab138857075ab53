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

// admits repeats the controller's filtering, because older JIMM drops the query.
func (q LogQuery) admits(record LogRecord) bool {
	if !record.Time.IsZero() && record.Time.Before(q.Since) {
		return false
	}
	return len(q.Entities) == 0 || slices.ContainsFunc(q.Entities, func(tag string) bool {
		prefix, wild := strings.CutSuffix(tag, "*")
		return record.Entity == tag || wild && strings.HasPrefix(record.Entity, prefix)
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
			c.link.opts.Log.Debug("unreadable log record", "reason", describeJSONError(err))
		} else if query.admits(record) {
			each(record)
		}
	})
}

func (c *Conn) streamLog(parent context.Context, query LogQuery, each func(message)) error {
	// The stream has no pings of its own: it shares the fate of the connection that has.
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	defer context.AfterFunc(c.link.life, cancel)()
	s, err := c.openLog(ctx, query)
	if err == nil {
		defer s.close()
		context.AfterFunc(ctx, s.cut)
		err = readLog(s, each)
	}
	c.link.opts.Log.Debug("log stream ended", "cause", err)
	switch {
	case parent.Err() != nil:
		return parent.Err()
	case ctx.Err() != nil:
		return c.Err()
	}
	return beyondCLI(err, "juju debug-log -m "+c.target.String())
}

func readLog(s *socket, each func(message)) error {
	for {
		m, err := s.read(maxLogRecord)
		switch status := websocket.CloseStatus(err); {
		case err == nil:
			each(m)
		case status == websocket.StatusNormalClosure, status == websocket.StatusGoingAway, isHangUp(err):
			return nil // a controller may end the stream without a closing frame
		default:
			return lostConnection(err)
		}
	}
}

// openLog presents the login's credentials. They can expire while the connection lasts, so after a rejection it tries
// once more if the juju command has stored others.
func (c *Conn) openLog(ctx context.Context, query LogQuery) (*socket, error) {
	s, err := c.openLogAs(ctx, query, c.proof)
	if !errors.Is(err, ErrRejected) {
		return s, err
	}
	stored, changed := c.storedProof()
	if !changed {
		return nil, err
	}
	return c.openLogAs(ctx, query, stored)
}

// storedProof rereads the store, and reports whether it has a token or password other than the login's.
func (c *Conn) storedProof() (_ proof, changed bool) {
	target, err := c.target.Reload()
	if err != nil {
		return proof{}, false
	}
	stored := proof{user: c.proof.user, password: target.account.Password}
	if target.Controller.OIDCLogin {
		if c.proof.user != "" {
			return proof{}, false // a service account must not become the stored user
		}
		stored.password = target.account.Token
	}
	return stored, !stored.password.IsZero() && stored.password.Reveal() != c.proof.password.Reveal()
}

// openLogAs renews macaroons once, if that needs no user.
func (c *Conn) openLogAs(ctx context.Context, query LogQuery, credentials proof) (*socket, error) {
	if credentials.password.IsZero() {
		// The juju command may have renewed them since the login.
		if err := c.loadCookies(ctx, &credentials); err != nil {
			return nil, err
		}
	}
	s, err := c.greetLog(ctx, query, credentials)
	if challenge := challengeIn(err); challenge != nil && credentials.user == "" {
		if credentials.cookies, err = c.renewMacaroons(ctx, challenge, nil); err == nil {
			s, err = c.greetLog(ctx, query, credentials)
		}
	}
	if err != nil {
		return nil, explainFailure(c.target, "read the log of", err)
	}
	return s, nil
}

// greetLog opens the stream and reads its first message, where Juju reports a refusal.
func (c *Conn) greetLog(parent context.Context, query LogQuery, credentials proof) (*socket, error) {
	opts, via := c.link.opts, c.link.socket.route
	ctx, cancel := context.WithTimeout(parent, opts.LoginTimeout)
	defer cancel()
	s, err := via.open(ctx, c.target.path("log"), query.values(), credentials.header(), opts)
	if err != nil {
		return nil, dialFailure(c.target.Controller.Name, []attempt{{route: via, err: err}}, nil)
	}
	detach := context.AfterFunc(ctx, s.cut)
	m, err := s.read(maxLogRecord)
	if !detach() {
		err = ctx.Err()
	}
	if err != nil {
		err = lostConnection(err)
	} else {
		err = logRefusal(m, credentials)
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func logRefusal(first message, credentials proof) error {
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

func (p proof) header() http.Header {
	request := http.Request{Header: http.Header{}}
	if p.user != "" || !p.password.IsZero() {
		request.SetBasicAuth(p.user, p.password.Reveal())
	}
	if p.password.IsZero() {
		request.Header.Set("Bakery-Protocol-Version", "3")
		request.Header.Set("Cookie", cookieHeader(p.cookies))
	}
	return request.Header
}
