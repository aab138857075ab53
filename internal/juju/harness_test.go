package juju

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"go.uber.org/goleak"

	"jtop/internal/sim"
	"jtop/internal/sim/simtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// patience bounds waits that end at once unless something is broken.
const patience = time.Minute

// env is a test's environment variables.
type env map[string]string

func (e env) get(name string) string { return e[name] }

func (e env) path(file string) string { return filepath.Join(e["JUJU_DATA"], file) }

func (e env) write(t *testing.T, file, content string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(e.path(file)), 0o700))
	check(t, os.WriteFile(e.path(file), []byte(content), 0o600))
}

// edit replaces what a pattern matches in a file of the store.
func (e env) edit(t *testing.T, file, pattern, replacement string) {
	t.Helper()
	old, err := os.ReadFile(e.path(file))
	check(t, err)
	edited := regexp.MustCompile(pattern).ReplaceAllString(string(old), replacement)
	if edited == string(old) {
		t.Fatalf("%s has nothing to change at %s", file, pattern)
	}
	e.write(t, file, edited)
}

func (e env) store(t *testing.T) *Store {
	t.Helper()
	store, err := LoadStore(e.get)
	check(t, err)
	return store
}

// dial connects to the model that the environment selects.
func (e env) dial(t *testing.T, opts Options) (*Conn, error) {
	t.Helper()
	target, err := e.store(t).Select("", "")
	check(t, err)
	return dialTarget(t, target, opts)
}

func (e env) connect(t *testing.T, opts Options) *Conn {
	t.Helper()
	conn, err := e.dial(t, opts)
	check(t, err)
	return conn
}

func dialTarget(t *testing.T, target Target, opts Options) (*Conn, error) {
	t.Helper()
	for _, timeout := range []*time.Duration{&opts.DialTimeout, &opts.LoginTimeout, &opts.Silence} {
		if *timeout == 0 {
			*timeout = patience
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	conn, err := Connect(ctx, target, opts)
	if err == nil {
		t.Cleanup(conn.Close)
	}
	return conn, err
}

func startSim(t *testing.T, options sim.Options) (*sim.Controller, env) {
	t.Helper()
	controller, dir := simtest.Start(t, options)
	e := env{"JUJU_DATA": dir}
	if options.Login == sim.ClientCredentials {
		e["JUJU_CLIENT_ID"] = controller.Credentials().ClientID
		e["JUJU_CLIENT_SECRET"] = controller.Credentials().ClientSecret
	}
	return controller, e
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err, class error, phrases ...string) {
	t.Helper()
	if !errors.Is(err, class) {
		t.Fatalf("got error %q, want one of class %q", err, class)
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Errorf("%q does not say %q", err, phrase)
		}
	}
}

func wantEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func eventually(t *testing.T, what string, condition func() bool) {
	t.Helper()
	deadline := time.After(patience)
	for tick := time.Tick(time.Millisecond); !condition(); {
		select {
		case <-tick:
		case <-deadline:
			t.Fatal("gave up waiting for " + what)
		}
	}
}

func ended(t *testing.T, conn *Conn) error {
	t.Helper()
	eventually(t, "the connection to end", func() bool { return conn.Err() != nil })
	<-conn.Done()
	return conn.Err()
}

// background runs a call, and returns a function that waits for its error.
func background(call func() error) func() error {
	result := make(chan error, 1)
	go func() { result <- call() }()
	return func() error { return <-result }
}

type dialFunc = func(ctx context.Context, network, address string) (net.Conn, error)

// resolveAllTo sends every dial to one loopback address, and lists what was asked for.
func resolveAllTo(address string) (dial dialFunc, asked func() []string) {
	var mu sync.Mutex
	var addresses []string
	dial = func(ctx context.Context, network, wanted string) (net.Conn, error) {
		mu.Lock()
		addresses = append(addresses, wanted)
		mu.Unlock()
		return new(net.Dialer).DialContext(ctx, network, address)
	}
	asked = func() []string {
		mu.Lock()
		defer mu.Unlock()
		return append([]string(nil), addresses...)
	}
	return dial, asked
}

// serveTLS starts a publicly trusted server, and returns a store that names it and options that trust it.
func serveTLS(t *testing.T, handler http.HandlerFunc) (*httptest.Server, env, Options) {
	t.Helper()
	server := httptest.NewTLSServer(handler)
	t.Cleanup(server.Close)
	roots := x509.NewCertPool()
	roots.AddCert(server.Certificate())
	e := env{"JUJU_DATA": t.TempDir()}
	const controllers = "current-controller: c\ncontrollers: {c: {uuid: c0ffee, api-endpoints: ['%s']}}"
	e.write(t, "controllers.yaml", fmt.Sprintf(controllers, server.Listener.Addr()))
	e.write(t, "accounts.yaml", "controllers: {c: {user: admin, password: hunter2-planted}}")
	e.write(t, "models.yaml", "controllers: {c: {current-model: admin/m, models: {admin/m: {uuid: abcdef}}}}")
	return server, e, Options{systemRoots: roots}
}

type scriptedCall struct {
	ID     uint64         `json:"request-id"`
	Method string         `json:"request"`
	Params jsontext.Value `json:"params"`
}

const (
	someFacades = `[{"name":"Client","versions":[8]},{"name":"Application","versions":[22]}]`
	welcome     = `"response":{"server-version":"3.6.14","facades":` + someFacades + `}`
)

// scripted is a controller for what the simulator will not say. An answer is the members of a
// reply after its request-id or, if it starts with "!", the whole message.
func scripted(answer func(scriptedCall) string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ws, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		defer ws.CloseNow() //nolint:errcheck // the client has gone
		for {
			var call scriptedCall
			if _, data, err := ws.Read(r.Context()); err != nil || json.Unmarshal(data, &call) != nil {
				return
			}
			reply, whole := strings.CutPrefix(answer(call), "!")
			if !whole {
				reply = fmt.Sprintf(`{"request-id":%d,%s}`, call.ID, reply)
			}
			if ws.Write(r.Context(), websocket.MessageText, []byte(reply)) != nil {
				return
			}
		}
	}
}

// answering is a scripted controller that accepts the login and gives one answer to all else.
func answering(answer string) http.HandlerFunc {
	return scripted(func(call scriptedCall) string {
		if call.Method == "Login" {
			return welcome
		}
		return answer
	})
}
