package kube

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"k8s.io/client-go/rest"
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
}

// connect returns a client that lasts until ctx ends, which it must. An upgrade needs HTTP/1.
func (c *Cluster) connect(ctx context.Context, forUpgrade bool) (*client, error) {
	dialer := &net.Dialer{
		Timeout:         answerTimeout,
		KeepAliveConfig: net.KeepAliveConfig{Enable: true, Idle: heartbeatPeriod, Interval: heartbeatPeriod, Count: 2},
	}
	transport := &http.Transport{
		Proxy: c.config.Proxy,
		DialContext: func(_ context.Context, network, addr string) (net.Conn, error) {
			conn, err := dialer.DialContext(ctx, network, addr)
			if err == nil {
				context.AfterFunc(ctx, func() { conn.Close() })
			}
			return conn, err
		},
		TLSClientConfig:     c.tls.Clone(),
		TLSHandshakeTimeout: answerTimeout,
		ForceAttemptHTTP2:   !forUpgrade,
		HTTP2:               &http.HTTP2Config{SendPingTimeout: 2 * heartbeatPeriod, PingTimeout: answerTimeout},
		DisableCompression:  c.config.DisableCompression || c.isLocal(),
	}
	if transport.Proxy == nil {
		transport.Proxy = http.ProxyFromEnvironment
	}
	authenticated, err := rest.HTTPWrappersForConfig(c.config, transport)
	if err != nil {
		return nil, ErrBadConfig.errorf("%s has unusable credentials (%v): fetch them again", c.origin, err)
	}
	// Following a redirect would hand the token to another host.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &client{c, &http.Client{Transport: authenticated, CheckRedirect: stay}}, nil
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

// open returns the body of a successful reply.
func (c *client) open(ctx context.Context, r request) (io.ReadCloser, error) {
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
	if c.plugin != nil {
		if err := c.plugin.authorize(req); err != nil {
			return nil, err
		}
	}
	resp, err := c.http.Do(req)
	if err != nil {
		return nil, c.unreachable(err)
	}
	if resp.StatusCode == http.StatusOK || resp.StatusCode == http.StatusSwitchingProtocols {
		return resp.Body, nil
	}
	defer resp.Body.Close()
	// Only a Kubernetes status is quoted: a proxy's error page may echo the request's headers.
	var status apiStatus
	if json.UnmarshalRead(io.LimitReader(resp.Body, 64<<10), &status, lenient()) != nil || status.Kind != "Status" {
		status.Message = ""
	}
	status.Code = resp.StatusCode
	return nil, c.statusError(status, r.action)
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

type apiStatus struct {
	Kind    string `json:"kind"`
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func (c *client) statusError(status apiStatus, action string) error {
	message := cmp.Or(status.Message, http.StatusText(status.Code))
	switch status.Code {
	case http.StatusUnauthorized:
		if c.plugin != nil {
			c.plugin.forget()
		}
		return ErrRejected.errorf("Kubernetes at %s rejects the credentials: renew them, or name others with --kubeconfig", c)
	case http.StatusForbidden:
		return ErrRefused.errorf("Kubernetes at %s refuses to let jtop %s: grant that, or name other credentials with --kubeconfig", c, action)
	case http.StatusNotFound:
		return ErrNotFound.errorf("cannot %s at %s: %s", action, c, message)
	case http.StatusGone:
		return errExpired.errorf("cannot %s at %s: %s", action, c, message)
	case http.StatusNoContent:
		return errNoContent.errorf("cannot %s at %s: the reply is empty", action, c)
	case http.StatusBadRequest:
		return errBadRequest.errorf("%s", message)
	}
	return ErrUnreachable.errorf("Kubernetes at %s failed to %s: %s", c, action, message)
}

// unreachable words an error of the transport or of decoding.
func (c *client) unreachable(err error) error {
	if own, ok := errors.AsType[*failure](err); ok {
		return own
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return ErrUnreachable.errorf("cannot trust Kubernetes at %s: %v; if the cluster was rebuilt, fetch its credentials again", c, innermost(err))
	}
	reason := innermost(err).Error()
	_, misshapen := errors.AsType[*json.SemanticError](err)
	_, malformed := errors.AsType[*jsontext.SyntacticError](err)
	timeout, _ := errors.AsType[net.Error](err)
	switch {
	case errors.Is(err, context.DeadlineExceeded) || timeout != nil && timeout.Timeout():
		reason = "no answer"
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || strings.Contains(reason, "GOAWAY"):
		reason = "the connection was closed"
	case misshapen || malformed:
		reason = "the reply is not from a Kubernetes API"
	}
	return ErrUnreachable.errorf("cannot reach Kubernetes at %s: %s; check that the cluster is up and the address right", c, reason)
}

func innermost(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

// pause waits, and reports whether ctx outlasted the wait.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
