package juju

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"jtop/internal/sim"
)

// targetAt is the selected target with other endpoints.
func targetAt(t *testing.T, e env, endpoints ...string) Target {
	t.Helper()
	target, err := e.store(t).Select("", "")
	check(t, err)
	target.Controller.Endpoints = endpoints
	return target
}

func TestRacePassesDeadAndSilentEndpoints(t *testing.T) {
	controller, e := startSim(t, sim.Options{Nodes: 2})
	silent, _ := startSim(t, sim.Options{})
	stranger, _ := startSim(t, sim.Options{})
	silent.SetSilent(true)
	controller.StopNode(0)
	nodes := controller.Addresses()
	target := targetAt(t, e, silent.Addresses()[0], stranger.Addresses()[0], "%", nodes[0], "wss://"+nodes[1])
	conn, err := dialTarget(t, target, Options{})
	check(t, err)
	wantEqual(t, "winner", conn.Endpoint(), nodes[1])
}

func TestDialFailures(t *testing.T) {
	controller, e := startSim(t, sim.Options{})
	stranger, _ := startSim(t, sim.Options{})
	dead := controller.Addresses()[0]
	controller.Stop()
	_, err := e.dial(t, Options{})
	wantError(t, err, ErrUnreachable, dead, "refused")

	_, err = dialTarget(t, targetAt(t, e, dead, stranger.Addresses()[0]), Options{})
	wantError(t, err, ErrUnreachable, dead, stranger.Addresses()[0], "certificate")
	_, err = dialTarget(t, targetAt(t, e, stranger.Addresses()[0]), Options{})
	wantError(t, err, ErrCertificate, stranger.Addresses()[0], "ca-cert")
	wantEqual(t, "calls to the stranger", stranger.Count(""), 0)

	stranger.SetSilent(true)
	_, err = dialTarget(t, targetAt(t, e, stranger.Addresses()[0]), Options{DialTimeout: 20 * time.Millisecond})
	wantError(t, err, ErrUnreachable, "no answer")

	_, err = dialTarget(t, targetAt(t, e, "ws://"+dead), Options{})
	wantError(t, err, ErrBrokenStore, "TLS")
	_, err = dialTarget(t, targetAt(t, e), Options{})
	wantError(t, err, ErrBootstrapping)

	target := targetAt(t, e, dead)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = Connect(cancelled, target, Options{})
	wantError(t, err, context.Canceled)
	target.Controller.CACert = "not PEM"
	_, err = dialTarget(t, target, Options{})
	wantError(t, err, ErrCertificate, "not a PEM certificate")
}

func TestHTTPAnswers(t *testing.T) {
	classes := map[int]error{200: ErrProtocol, 302: ErrProtocol, 401: ErrRejected, 404: ErrProtocol, 503: ErrTemporary}
	for code, class := range classes {
		_, e, opts := serveTLS(t, func(w http.ResponseWriter, r *http.Request) {
			wantEqual(t, "path", r.URL.Path, "/model/abcdef/api")
			wantEqual(t, "client version", r.Header.Get("X-Juju-ClientVersion"), "4.0.13")
			wantEqual(t, "origin", r.Header.Get("Origin"), "")
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(code)
		})
		_, err := e.dial(t, opts)
		wantError(t, err, class, fmt.Sprint("HTTP ", code))
	}
}

func TestPublicCertificatesAndPathPrefix(t *testing.T) {
	for _, options := range []sim.Options{
		{PublicHostname: "juju.example.com", Login: sim.LocalMacaroon},
		{PubliclyTrusted: true, PathPrefix: "/jimm", Login: sim.SessionToken},
	} {
		controller, e := startSim(t, options)
		opts := Options{systemRoots: x509.NewCertPool()}
		_, err := e.dial(t, opts)
		wantError(t, err, ErrCertificate)
		opts.systemRoots.AppendCertsFromPEM([]byte(controller.PublicCA()))
		_, err = readWholeLog(t, e.connect(t, opts), LogQuery{})
		check(t, err)
	}
}

func TestDNSCacheStandsInForDNS(t *testing.T) {
	controller, e := startSim(t, sim.Options{})
	_, port, err := net.SplitHostPort(controller.Addresses()[0])
	check(t, err)
	target := targetAt(t, e, "juju.invalid:"+port)
	target.Controller.DNSCache = map[string][]string{"juju.invalid": {"127.0.0.1"}}
	opts := Options{dialTCP: func(ctx context.Context, network, address string) (net.Conn, error) {
		if address != controller.Addresses()[0] {
			return nil, errors.New("no such host")
		}
		return new(net.Dialer).DialContext(ctx, network, address)
	}}
	_, err = dialTarget(t, target, opts)
	check(t, err)

	stranger, _ := startSim(t, sim.Options{})
	target.Controller.CACert = stranger.CACert()
	_, err = dialTarget(t, target, opts)
	wantError(t, err, ErrUnreachable, "no such host")
}

func TestTunnelReplacesEndpoints(t *testing.T) {
	controller, e := startSim(t, sim.Options{})
	target := targetAt(t, e)
	target.Controller.Proxy = &Proxy{Type: ProxyPortForward}
	_, err := dialTarget(t, target, Options{})
	wantError(t, err, ErrProtocol, "--via-cli")

	conn, err := dialTarget(t, target, Options{Dial: func(ctx context.Context) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "tcp", controller.Addresses()[0])
	}})
	check(t, err)
	_, err = readWholeLog(t, conn, LogQuery{})
	check(t, err)

	pending := errors.New("pod controller-0 is Pending")
	_, err = dialTarget(t, target, Options{Dial: func(context.Context) (net.Conn, error) { return nil, pending }})
	wantError(t, err, pending, "tunnel", "Pending")
	wantError(t, err, ErrUnreachable)
}

// connectProxy joins every authorised CONNECT for juju.invalid to one address.
func connectProxy(to string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		toController := r.Method == http.MethodConnect && r.Host == "juju.invalid:17070"
		authorised := r.Header.Get("Proxy-Authorization") == "Basic bWU6cGxhbnRlZA=="
		if !toController || !authorised {
			w.WriteHeader(http.StatusProxyAuthRequired)
			return
		}
		far, err := net.Dial("tcp", to)
		if err != nil {
			return
		}
		near, _, _ := http.NewResponseController(w).Hijack()
		defer near.Close()
		fmt.Fprint(near, "HTTP/1.1 200 OK\r\n\r\n")
		go func() {
			defer far.Close()
			_, _ = io.Copy(far, near)
		}()
		_, _ = io.Copy(near, far)
	}
}

func TestProxies(t *testing.T) {
	controller, e := startSim(t, sim.Options{})
	target := targetAt(t, e, "juju.invalid:17070")
	plain := httptest.NewServer(connectProxy(controller.Addresses()[0]))
	defer plain.Close()
	secure, _, opts := serveTLS(t, connectProxy(controller.Addresses()[0]))
	for variable, proxy := range map[string]*httptest.Server{"http_proxy": plain, "HTTPS_PROXY": secure} {
		var asked func() []string
		opts.dialTCP, asked = resolveAllTo(proxy.Listener.Addr().String())
		e[variable] = strings.Replace(proxy.URL, "://", "://me:planted@", 1)
		_, err := dialTarget(t, target, opts)
		check(t, err)
		wantEqual(t, "dialled", asked()[0], proxy.Listener.Addr().String())

		e[variable] = strings.Replace(proxy.URL, "://", "://you:planted@", 1)
		_, err = dialTarget(t, target, opts)
		wantError(t, err, ErrUnreachable, "through proxy", "Proxy Authentication Required")
		wantEqual(t, "the proxy's password shown", strings.Contains(err.Error(), "planted"), false)
		delete(e, variable)
	}

	e["https_proxy"], e["no_proxy"] = plain.URL, ".invalid"
	dial, asked := resolveAllTo(controller.Addresses()[0])
	_, err := dialTarget(t, target, Options{dialTCP: dial})
	check(t, err)
	wantEqual(t, "dialled directly", slices.Equal(asked(), []string{"juju.invalid:17070"}), true)
}
