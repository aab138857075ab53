package kube

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"k8s.io/client-go/rest"

	"jtop/internal/clock"
)

const (
	// A server that has not answered a heartbeat within answerTimeout is dead, as for Juju's API.
	heartbeatPeriod = 5 * time.Second
	answerTimeout   = 10 * time.Second
	// listTimeout is long, because a large list may cross a slow link while heartbeats show that it is alive.
	listTimeout = 2 * time.Minute
)

// client is a set of connections to a cluster, which all end with its context.
type client struct {
	*Cluster
	http *http.Client
	// pluginRuns owns the runs of the credential plugin that this client starts.
	pluginRuns *taskGroup
}

// connect returns a client that lasts until ctx ends, which it must.
func (c *Cluster) connect(ctx context.Context, pluginRuns *taskGroup) (*client, error) {
	transport := c.transport(ctx)
	transport.ForceAttemptHTTP2 = true
	return c.newClient(transport, pluginRuns)
}

func (c *Cluster) newClient(transport *http.Transport, pluginRuns *taskGroup) (*client, error) {
	authenticated, err := rest.HTTPWrappersForConfig(c.config, transport)
	if err != nil {
		return nil, ErrBadConfig.errorf("%s has unusable credentials (%v): fetch them again", c.origin, err)
	}
	// Following a redirect would hand the token to another host.
	noRedirect := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &client{c, &http.Client{Transport: authenticated, CheckRedirect: noRedirect}, pluginRuns}, nil
}

// transport speaks HTTP/1, and closes its connections when ctx ends.
func (c *Cluster) transport(ctx context.Context) *http.Transport {
	dialer := &net.Dialer{
		Timeout:         answerTimeout,
		KeepAliveConfig: net.KeepAliveConfig{Enable: true, Idle: heartbeatPeriod, Interval: heartbeatPeriod, Count: 2},
	}
	transport := &http.Transport{
		Proxy: c.config.Proxy,
		DialContext: func(_ context.Context, network, addr string) (net.Conn, error) {
			conn, err := dialer.DialContext(ctx, network, addr)
			if err != nil {
				return nil, err
			}
			return &boundConn{conn, context.AfterFunc(ctx, func() { conn.Close() })}, nil
		},
		TLSClientConfig:     c.tls.Clone(),
		TLSHandshakeTimeout: answerTimeout,
		HTTP2:               &http.HTTP2Config{SendPingTimeout: 2 * heartbeatPeriod, PingTimeout: answerTimeout},
		DisableCompression:  c.config.DisableCompression || c.isLocal(),
	}
	if transport.Proxy == nil {
		transport.Proxy = http.ProxyFromEnvironment
	}
	if c.plugin != nil {
		transport.TLSClientConfig.GetClientCertificate = c.plugin.certificate
	}
	return transport
}

// boundConn is closed with a context. Closing it earlier lets the context forget it.
type boundConn struct {
	net.Conn
	unbind func() bool
}

func (c *boundConn) Close() error {
	c.unbind()
	return c.Conn.Close()
}

// isLocal is true where compression would only cost time.
func (c *Cluster) isLocal() bool {
	host := c.server.Hostname()
	return host == "localhost" || net.ParseIP(host).IsLoopback()
}

// request is one call. action words it for errors, as in `list pods in namespace "x"`.
type request struct {
	method string
	path   string
	query  url.Values
	header http.Header
	action string
}

func namespacePath(namespace string, elem ...string) string {
	path := "/api/v1/namespaces/" + url.PathEscape(namespace)
	for _, e := range elem {
		path += "/" + url.PathEscape(e)
	}
	return path
}

// getRequest asks for one pod or service.
func getRequest(namespace, kind, name string) request {
	return request{
		path:   namespacePath(namespace, kind+"s", name),
		action: fmt.Sprintf("get %s %q in namespace %q", kind, name, namespace),
	}
}

// login returns the credential plugin's token or certificate, or nil if there is no plugin.
// Calling it before a deadline is set keeps a slow plugin from using up a request's time.
func (c *client) login(ctx context.Context) (*execCredential, error) {
	if c.plugin == nil {
		return nil, nil
	}
	return c.plugin.credential(ctx, c.pluginRuns)
}

// open returns the body of a successful reply. It waits out a short Retry-After.
func (c *client) open(ctx context.Context, r request) (io.ReadCloser, error) {
	latest := time.Now().Add(throttlePatience)
	for {
		allowed := c.throttle.until()
		if allowed.After(latest) {
			return nil, c.throttled()
		}
		if !clock.Sleep(ctx, time.Until(allowed)) {
			return nil, c.unreachable(context.Cause(ctx))
		}
		body, err := c.send(ctx, r)
		if !errors.Is(err, errThrottled) {
			return body, err
		}
	}
}

// openPromptly is open with a deadline for the start of the reply, but none for its body.
func (c *client) openPromptly(ctx context.Context, r request) (io.ReadCloser, error) {
	ctx, cancel := context.WithCancelCause(ctx) // the caller's own cancel releases it
	timer := time.AfterFunc(answerTimeout, func() { cancel(context.DeadlineExceeded) })
	defer timer.Stop()
	return c.open(ctx, r)
}

func (c *client) send(ctx context.Context, r request) (io.ReadCloser, error) {
	target := c.server.JoinPath(r.path)
	target.RawQuery = r.query.Encode()
	req, err := http.NewRequestWithContext(ctx, cmp.Or(r.method, http.MethodGet), target.String(), nil)
	if err != nil {
		return nil, ErrBadConfig.errorf("cannot %s: %v", r.action, err)
	}
	if r.header != nil {
		req.Header = r.header
	}
	req.Header.Set("Accept", "application/json, */*")
	credential, err := c.login(ctx)
	if err != nil {
		return nil, err
	}
	if credential != nil && credential.Token != "" {
		req.Header.Set("Authorization", "Bearer "+credential.Token)
	}
	resp, err := c.roundTrip(req)
	if err != nil {
		return nil, c.unreachable(cmp.Or(context.Cause(ctx), err))
	}
	if resp.StatusCode == http.StatusOK || resp.StatusCode == http.StatusSwitchingProtocols {
		if credential != nil {
			c.plugin.accepted()
		}
		return resp.Body, nil
	}
	defer resp.Body.Close()
	err = c.statusError(readStatus(resp), r.action)
	if credential != nil && errors.Is(err, ErrRejected) {
		c.plugin.rejected(credential, err)
	}
	return nil, err
}

// roundTrip sends a GET a second time if its connection broke under it, as one does at a GOAWAY or a reset.
func (c *client) roundTrip(req *http.Request) (*http.Response, error) {
	var connected atomic.Bool
	trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }}
	resp, err := c.http.Do(req.WithContext(httptrace.WithClientTrace(req.Context(), trace)))
	broke := err != nil && connected.Load()
	if broke && req.Method == http.MethodGet {
		return c.http.Do(req)
	}
	return resp, err
}

// get decodes a small reply.
func (c *client) get(ctx context.Context, r request, into any) error {
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	body, err := c.open(ctx, r)
	if err != nil {
		return err
	}
	defer body.Close()
	if err := json.UnmarshalRead(body, into, lenient()); err != nil {
		return c.unreachable(err)
	}
	return nil
}

func lenient() json.Options {
	return json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}
