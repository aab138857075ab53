package sim_test

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"jtop/internal/sim"
	"jtop/internal/sim/simtest"
)

const patience = time.Minute

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func start(t testing.TB, options sim.Options) (*sim.Controller, *sim.Model) {
	t.Helper()
	c, _ := simtest.Start(t, options)
	return c, c.Model()
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting for %s", what)
		}
	}
}

// tree is decoded JSON.
type tree struct{ value any }

func (n tree) at(path ...string) tree {
	for _, key := range path {
		if list, ok := n.value.([]any); ok {
			if i, err := strconv.Atoi(key); err == nil && i < len(list) {
				n.value = list[i]
				continue
			}
		}
		fields, _ := n.value.(map[string]any)
		n.value = fields[key]
	}
	return n
}

func (n tree) items() []tree {
	list, _ := n.value.([]any)
	items := make([]tree, len(list))
	for i, item := range list {
		items[i] = tree{item}
	}
	return items
}

func (n tree) String() string { return fmt.Sprint(n.value) }

// absent is how a missing or null value prints.
const absent = "<nil>"

// expect checks pairs of a dotted path and its value.
func (n tree) expect(t testing.TB, pairs ...string) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if got := n.at(strings.Split(pairs[i], ".")...).String(); got != pairs[i+1] {
			t.Errorf("%s = %q, want %q\nin %.600s", pairs[i], got, pairs[i+1], n)
		}
	}
}

// client is the least that can talk to the simulator.
type client struct {
	t       testing.TB
	socket  *websocket.Conn
	facades map[string]int
	lastID  int
	watcher string
}

func trusting(ca, name string) *tls.Config {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(ca))
	return &tls.Config{RootCAs: roots, ServerName: name}
}

func dialURL(t testing.TB, url string, config *tls.Config, header http.Header) (*client, error) {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	transport := &http.Transport{TLSClientConfig: config, DisableKeepAlives: true}
	options := &websocket.DialOptions{HTTPClient: &http.Client{Transport: transport}, HTTPHeader: header}
	//nolint:bodyclose // The websocket library owns the body.
	socket, _, err := websocket.Dial(ctx, "wss://"+url, options)
	if err != nil {
		return nil, err
	}
	socket.SetReadLimit(-1)
	t.Cleanup(func() { _ = socket.CloseNow() })
	return &client{t: t, socket: socket, facades: map[string]int{"Admin": 3}}, nil
}

func dial(t testing.TB, c *sim.Controller, path string, header http.Header) *client {
	t.Helper()
	cl, err := dialURL(t, c.Addresses()[0]+path, trusting(c.CACert(), "juju-apiserver"), header)
	if err != nil {
		t.Fatal(err)
	}
	return cl
}

func modelAPI(c *sim.Controller) string { return "/model/" + c.Model().UUID() + "/api" }

func passwordLogin(c *sim.Controller, clientVersion sim.Version) string {
	const params = `{"auth-tag":"user-admin","credentials":%q,"client-version":%q}`
	return fmt.Sprintf(params, c.Credentials().Password, clientVersion)
}

// connect logs in to the controller's current model.
func connect(t testing.TB, c *sim.Controller) *client {
	t.Helper()
	cl := dial(t, c, modelAPI(c), nil)
	cl.login(passwordLogin(c, c.Version())).expect(t, "error", absent)
	return cl
}

func (cl *client) login(params string) tree {
	cl.t.Helper()
	reply := cl.call("Admin.Login", params)
	for _, f := range reply.at("response", "facades").items() {
		versions := f.at("versions").items()
		cl.facades[f.at("name").String()] = int(versions[len(versions)-1].value.(float64))
	}
	return reply
}

func (cl *client) send(call, params string) {
	cl.t.Helper()
	cl.lastID++
	facade, method, _ := strings.Cut(call, ".")
	message := fmt.Sprintf(`{"request-id":%d,"type":%q,"version":%d,"id":%q,"request":%q,"params":%s}`,
		cl.lastID, facade, cl.facades[facade], cl.watcher, method, params)
	if err := cl.socket.Write(cl.t.Context(), websocket.MessageText, []byte(message)); err != nil {
		cl.t.Fatal(err)
	}
}

func (cl *client) read() ([]byte, error) {
	ctx, cancel := context.WithTimeout(cl.t.Context(), patience)
	defer cancel()
	_, message, err := cl.socket.Read(ctx)
	if ctx.Err() != nil {
		cl.t.Fatal("neither a message nor a close arrived")
	}
	return message, err
}

func (cl *client) receive() tree {
	cl.t.Helper()
	var reply tree
	message, err := cl.read()
	if err == nil {
		err = json.Unmarshal(message, &reply.value)
	}
	if err != nil {
		cl.t.Fatalf("%v: %.600s", err, message)
	}
	return reply
}

func (cl *client) expectClosed() {
	cl.t.Helper()
	if message, err := cl.read(); err == nil {
		cl.t.Fatalf("the connection is still open, and sent %.600s", message)
	}
}

func (cl *client) call(call, params string) tree {
	cl.t.Helper()
	cl.send(call, params)
	return cl.receive()
}

func (cl *client) result(call, params string) tree {
	cl.t.Helper()
	reply := cl.call(call, params)
	reply.expect(cl.t, "error", absent, "request-id", strconv.Itoa(cl.lastID))
	return reply.at("response")
}

func (cl *client) status() tree { return cl.result("Client.FullStatus", `{"include-storage":true}`) }

// watch starts a watcher and returns its first batch.
func (cl *client) watch() tree {
	cl.watcher = cl.result("Client.WatchAll", "{}").at("watcher-id").String()
	return cl.next()
}

// next returns a batch keyed by "kind verb id".
func (cl *client) next() tree {
	cl.t.Helper()
	batch := map[string]any{}
	for _, delta := range cl.result("AllWatcher.Next", "{}").at("deltas").items() {
		key := fmt.Sprint(delta.at("0"), " ", delta.at("1"))
		for _, idKey := range []string{"name", "key", "id", "charm-url"} {
			if id := delta.at("2", idKey); id.value != nil {
				key += " " + id.String()
				break
			}
		}
		if batch[key] != nil {
			cl.t.Errorf("%s is in the batch twice", key)
		}
		batch[key] = delta.at("2").value
	}
	return tree{batch}
}

func (n tree) size() int {
	fields, _ := n.value.(map[string]any)
	return len(fields)
}

func stamp(t time.Time) string { return t.UTC().Format(time.RFC3339Nano) }
