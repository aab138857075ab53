package juju

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/net/http/httpproxy"
)

// route is one way to a controller node.
type route struct {
	base     url.URL // wss://host:port/prefix
	cachedIP string  // from the store's dns-cache, dialled in place of the host
	proxy    *url.URL
	tunnel   func(context.Context) (net.Conn, error)
	trust    []*tls.Config // the next is tried when one rejects the certificate
}

func (r route) String() string {
	switch {
	case r.tunnel != nil:
		return "the Kubernetes tunnel"
	case r.proxy != nil:
		return r.base.Host + " through proxy " + r.proxy.Host
	case r.cachedIP != "":
		return r.base.Host + " as " + r.cachedIP
	}
	return r.base.Host
}

func parseEndpoint(endpoint string) (*url.URL, bool) {
	if !strings.Contains(endpoint, "://") {
		endpoint = "wss://" + endpoint
	}
	base, err := url.Parse(endpoint)
	if err != nil || base.Hostname() == "" {
		return nil, false
	}
	if base.Scheme != "wss" && base.Scheme != "https" {
		return nil, false
	}
	return &url.URL{Scheme: "wss", Host: base.Host, Path: base.Path}, true
}

// routesTo lists every way to the target's controller.
func routesTo(t Target, opts *Options) ([]route, error) {
	c := t.Controller
	if opts.Dial != nil {
		trust, err := c.trust("localhost", opts.systemRoots)
		return []route{{base: url.URL{Scheme: "wss", Host: "localhost"}, tunnel: opts.Dial, trust: trust}}, err
	}
	if c.Proxy != nil {
		cause := fmt.Sprintf("controller %q is behind a %q tunnel that jtop has not opened", c.Name, c.Proxy.Type)
		return nil, fail(ErrProtocol, cause, tryCLI)
	}
	if err := c.checkBootstrapped(); err != nil {
		return nil, err
	}
	var routes []route
	for _, endpoint := range c.Endpoints {
		base, ok := parseEndpoint(endpoint)
		if !ok {
			continue
		}
		trust, err := c.trust(base.Hostname(), opts.systemRoots)
		if err != nil {
			return nil, err
		}
		direct := route{base: *base, trust: trust, proxy: proxyFor(base.Host, t.store.getenv)}
		routes = append(routes, direct)
		for _, ip := range c.DNSCache[base.Hostname()] {
			if direct.proxy == nil {
				routes = append(routes, route{base: *base, trust: trust, cachedIP: ip})
			}
		}
	}
	if len(routes) == 0 {
		cause := fmt.Sprintf("none of the api-endpoints of controller %q is a TLS address of the form host:port", c.Name)
		return nil, fail(ErrBrokenStore, cause, "repair them in controllers.yaml")
	}
	return routes, nil
}

// trust lists the ways to verify the controller at host. None of them skips verification.
func (c Controller) trust(host string, systemRoots *x509.CertPool) ([]*tls.Config, error) {
	public := &tls.Config{RootCAs: systemRoots, ServerName: cmp.Or(c.publicHost(), host)}
	if strings.TrimSpace(c.CACert) == "" {
		return []*tls.Config{public}, nil
	}
	private := &tls.Config{RootCAs: x509.NewCertPool(), ServerName: "juju-apiserver"}
	if !private.RootCAs.AppendCertsFromPEM([]byte(c.CACert)) {
		cause := fmt.Sprintf("the ca-cert of controller %q is not a PEM certificate", c.Name)
		return nil, fail(ErrCertificate, cause, "repair it in controllers.yaml, or register the controller again")
	}
	if c.PublicHostname == "" {
		return []*tls.Config{private}, nil
	}
	return []*tls.Config{private, public}, nil
}

// publicHost is the public host name without the port that it is sometimes stored with.
func (c Controller) publicHost() string {
	if host, _, err := net.SplitHostPort(c.PublicHostname); err == nil {
		return host
	}
	return c.PublicHostname
}

// proxyFor follows the juju command, which unlike Go falls back to the HTTP proxy.
func proxyFor(host string, getenv func(string) string) *url.URL {
	config := httpproxy.Config{
		HTTPSProxy: cmp.Or(getenv("https_proxy"), getenv("HTTPS_PROXY"), getenv("http_proxy"), getenv("HTTP_PROXY")),
		NoProxy:    cmp.Or(getenv("no_proxy"), getenv("NO_PROXY")),
	}
	proxy, _ := config.ProxyFunc()(&url.URL{Scheme: "https", Host: host}) // fails only under CGI
	return proxy
}

// connWrapper is given each new connection, below TLS, and returns the one to use.
type connWrapper func(net.Conn) net.Conn

// client returns an HTTP client for one request along the route. Its dialling ends with ctx.
func (r route) client(ctx context.Context, trust *tls.Config, opts *Options, wrap connWrapper) *http.Client {
	proxy := r.proxy
	tlsProxy := proxy != nil && proxy.Scheme == "https"
	if tlsProxy {
		// net/http would check the proxy's certificate against the controller's CA and name.
		host := net.JoinHostPort(proxy.Hostname(), cmp.Or(proxy.Port(), "443"))
		proxy = &url.URL{Scheme: "http", User: proxy.User, Host: host}
	}
	dial := func(_ context.Context, network, address string) (conn net.Conn, err error) {
		if r.cachedIP != "" {
			address = net.JoinHostPort(r.cachedIP, cmp.Or(r.base.Port(), "443"))
		}
		if r.tunnel != nil {
			conn, err = r.tunnel(ctx)
		} else {
			conn, err = opts.dialTCP(ctx, network, address)
		}
		if err != nil {
			return nil, err
		}
		conn = wrap(conn)
		if tlsProxy {
			conn = tls.Client(conn, &tls.Config{RootCAs: opts.systemRoots, ServerName: proxy.Hostname()})
		}
		return conn, nil
	}
	return &http.Client{
		Transport: &http.Transport{
			Proxy:           http.ProxyURL(proxy),
			DialContext:     dial,
			TLSClientConfig: trust,
		},
		// A redirect would carry credentials to a host that the store does not name.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}
