package juju

import (
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"gopkg.in/macaroon.v2"
)

// bakeryMacaroon is a macaroon with the payloads of its third-party caveats, by base64 caveat id.
type bakeryMacaroon struct {
	Macaroon *macaroon.Macaroon `json:"m"`
	Payloads map[string]string  `json:"cdata"`
}

// parseMacaroon also accepts a bare macaroon, which has no "m" key.
func parseMacaroon(raw jsontext.Value) (bakeryMacaroon, error) {
	var m bakeryMacaroon
	err := json.Unmarshal(raw, &m)
	if err == nil && m.Macaroon == nil {
		m.Macaroon = new(macaroon.Macaroon)
		err = m.Macaroon.UnmarshalJSON(raw)
	}
	if err != nil {
		return m, notUnderstood("a macaroon cannot be read")
	}
	return m, nil
}

// challengeIn returns the macaroon that a refusal wants discharged, if any.
func challengeIn(err error) jsontext.Value {
	refusal, ok := errors.AsType[*APIError](err)
	if !ok || refusal.Code != codeDischarge {
		return nil
	}
	var info struct {
		Bakery jsontext.Value `json:"bakery-macaroon"`
		Bare   jsontext.Value `json:"macaroon"`
	}
	salvage(refusal.info, &info)
	return firstObject(info.Bakery, info.Bare)
}

// discharger gets an identity provider to vouch for an external user.
type discharger struct {
	conn     *Conn
	visit    visitFunc
	requests int
}

// visitFunc is Options.Visit. It is nil where the user cannot be asked.
type visitFunc func(url, code string)

// maxDischargeRequests stops a provider that answers every discharge with another challenge.
const maxDischargeRequests = 16

// renewMacaroons discharges the controller's challenge, and keeps the result for later logins.
func (c *Conn) renewMacaroons(ctx context.Context, challenge jsontext.Value, visit visitFunc) ([]cookie, error) {
	d := discharger{conn: c, visit: visit}
	fresh, err := d.obtainCookie(ctx, challenge, "jtop", c.target.Controller.UUID)
	return []cookie{fresh}, err
}

// obtainCookie discharges every third-party caveat of a macaroon, and those of the discharges in turn.
func (d *discharger) obtainCookie(ctx context.Context, challenge jsontext.Value, name, domain string) (cookie, error) {
	root, err := parseMacaroon(challenge)
	if err != nil {
		return cookie{}, err
	}
	all := macaroon.Slice{root.Macaroon}
	for queue := []bakeryMacaroon{root}; len(queue) > 0; queue = queue[1:] {
		for _, caveat := range queue[0].Macaroon.Caveats() {
			if len(caveat.VerificationId) == 0 {
				continue
			}
			discharge, err := d.discharge(ctx, caveat, queue[0].Payloads)
			if err != nil {
				return cookie{}, err
			}
			discharge.Macaroon.Bind(root.Macaroon.Signature())
			queue = append(queue, discharge)
			all = append(all, discharge.Macaroon)
		}
	}
	fresh, err := newCookie(cmp.Or(name, fmt.Sprintf("%x", root.Macaroon.Signature())), domain, all)
	if err == nil {
		d.conn.rpc.opts.Credentials.keepCookie(d.conn.target, fresh)
	}
	return fresh, err
}

// providerReply is any answer of an identity provider: a discharge, a token or an error.
type providerReply struct {
	Macaroon jsontext.Value `json:"Macaroon"`

	TokenKind string `json:"kind"`
	Token     string `json:"token"`
	Token64   string `json:"token64"`

	Code    string `json:"Code"`
	Message string `json:"Message"`
	Info    struct {
		Macaroon         jsontext.Value `json:"Macaroon"`
		CookieNameSuffix string         `json:"CookieNameSuffix"`
		Methods          struct {
			Browser *struct {
				VisitURL     string `json:"VisitURL"`
				WaitTokenURL string `json:"WaitTokenURL"`
			} `json:"browser-window"`
		} `json:"InteractionMethods"`
	} `json:"Info"`
}

func (d *discharger) rejected(reason string) error {
	name := d.conn.target.Controller.Name
	cause := fmt.Sprintf("the login to controller %q has expired, and %s", name, reason)
	return fail(ErrRejected, cause, renewLogin(name))
}

func (d *discharger) discharge(
	ctx context.Context, caveat macaroon.Caveat, payloads map[string]string,
) (bakeryMacaroon, error) {
	location, err := url.Parse(strings.TrimSuffix(caveat.Location, "/") + "/")
	if err != nil {
		return bakeryMacaroon{}, notUnderstood("a macaroon names no identity provider")
	}
	id := base64.RawURLEncoding.EncodeToString(caveat.Id)
	form := url.Values{"id64": {id}}
	if payload, ok := payloads[id]; ok {
		form.Set("caveat64", payload)
	}
	for {
		reply, err := d.ask(ctx, location.JoinPath("discharge"), form)
		if err != nil {
			return bakeryMacaroon{}, err
		}
		switch {
		case reply.Macaroon.Kind() == '{':
			return parseMacaroon(reply.Macaroon)
		case reply.Code == codeDischarge:
			_, err = d.obtainCookie(ctx, reply.Info.Macaroon, reply.Info.CookieNameSuffix, location.Hostname())
		case reply.Code == "interaction required" && !form.Has("token64"):
			err = d.interact(ctx, location, reply, form)
		default:
			reason := cmp.Or(reply.Message, reply.Code, "no reason given")
			err = d.rejected(location.Host + " did not renew it: " + reason)
		}
		if err != nil {
			return bakeryMacaroon{}, err
		}
	}
}

// interact has the user log in with a browser, and adds the resulting token to form.
func (d *discharger) interact(ctx context.Context, location *url.URL, demand *providerReply, form url.Values) error {
	browser := demand.Info.Methods.Browser
	if browser == nil || d.visit == nil {
		return d.rejected(location.Host + " wants you to log in")
	}
	page, pageErr := location.Parse(browser.VisitURL)
	wait, waitErr := location.Parse(browser.WaitTokenURL)
	if pageErr != nil || waitErr != nil {
		return d.rejected(location.Host + " gave no page to log in at")
	}
	d.visit(page.String(), "")
	reply, err := d.ask(ctx, wait, nil)
	if err != nil {
		return err
	}
	token := []byte(reply.Token)
	if reply.Token64 != "" {
		token, _ = macaroon.Base64Decode([]byte(reply.Token64))
	}
	if len(token) == 0 {
		return d.rejected("the login in the browser was not completed: " + cmp.Or(reply.Message, "no reason given"))
	}
	form.Set("token64", base64.RawURLEncoding.EncodeToString(token))
	form.Set("token-kind", reply.TokenKind)
	return nil
}

// ask posts form or, with none, makes a GET that waits for the user.
func (d *discharger) ask(ctx context.Context, address *url.URL, form url.Values) (*providerReply, error) {
	d.requests++
	if d.requests > maxDischargeRequests {
		return nil, d.rejected(address.Host + " keeps asking for more")
	}
	if address.Scheme != "https" {
		return nil, d.rejected(fmt.Sprintf("its identity provider %q does not use TLS", address.Host))
	}
	cookies, err := d.conn.allCookies(ctx)
	if err != nil {
		return nil, err
	}
	opts, method := d.conn.rpc.opts, http.MethodGet
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	if form != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, opts.LoginTimeout)
		defer cancel()
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(ctx, method, address.String(), strings.NewReader(form.Encode()))
	if err != nil {
		return nil, notUnderstood("a macaroon names no identity provider")
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("Bakery-Protocol-Version", "3")
	if held := cookiesFor(cookies, address.Hostname()); len(held) > 0 {
		request.Header.Set("Cookie", cookieHeader(held))
	}
	reply, err := d.routeTo(address).fetch(request, opts)
	opts.Log.Debug("asked the identity provider", "host", address.Host, "answered", err == nil)
	switch {
	case err == nil:
		return reply, nil
	case isCertificateError(err):
		cause := fmt.Sprintf("the certificate of identity provider %s is not trusted", address.Host)
		return nil, fail(ErrCertificate, cause+": "+networkCause(err), "add its CA to this computer's, or "+tryCLI)
	}
	cause := fmt.Sprintf("cannot renew the login at %s: %s", address.Host, networkCause(err))
	return nil, fail(ErrUnreachable, cause, renewLogin(d.conn.target.Controller.Name))
}

// routeTo trusts the controller's CA only for the controller's own addresses.
func (d *discharger) routeTo(address *url.URL) route {
	current, t := d.conn.rpc.socket.route, d.conn.target
	if address.Host == current.base.Host || slices.Contains(t.Controller.Endpoints, address.Host) {
		return route{base: *address, tunnel: current.tunnel, proxy: current.proxy, trust: current.trust}
	}
	public := &tls.Config{RootCAs: d.conn.rpc.opts.systemRoots}
	return route{base: *address, proxy: proxyFor(address.Host, t.store.getenv), trust: []*tls.Config{public}}
}

func (r route) fetch(request *http.Request, opts *Options) (_ *providerReply, err error) {
	ctx := request.Context()
	for _, trust := range r.trust {
		client := r.client(ctx, trust, opts, func(conn net.Conn) net.Conn {
			context.AfterFunc(ctx, func() { _ = conn.Close() })
			return conn
		})
		attempt := request.Clone(ctx)
		attempt.Body, _ = request.GetBody() // a string's reader cannot fail
		var response *http.Response
		response, err = client.Do(attempt)
		if isCertificateError(err) {
			continue
		}
		if err != nil {
			return nil, err
		}
		defer response.Body.Close()
		return readProviderReply(response)
	}
	return nil, err
}

func readProviderReply(response *http.Response) (*providerReply, error) {
	const maxSize = 1 << 20
	reply := new(providerReply)
	if json.UnmarshalRead(io.LimitReader(response.Body, maxSize), reply, lenient()) == nil {
		return reply, nil
	}
	status := httpStatusError(response.StatusCode)
	if status.temporary() {
		return nil, status
	}
	return &providerReply{Message: status.Error() + " without a usable answer"}, nil
}
