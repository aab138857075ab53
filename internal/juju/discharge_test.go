package juju

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/go-json-experiment/json"
	"gopkg.in/macaroon.v2"
)

// provider is an identity provider as Candid is one: it discharges for whoever holds its own
// cookie, which it grants after a login in the browser.
type provider struct {
	t       *testing.T
	server  *httptest.Server
	endless bool
	visits  atomic.Int32
}

const (
	controllerKey = "controller root key"
	providerKey   = "provider root key"
	caveatKey     = "caveat key"
)

func (p *provider) challenge(rootKey, caveatID string) string {
	root, err := macaroon.New([]byte(rootKey), []byte("root"), "", macaroon.V2)
	check(p.t, err)
	check(p.t, root.AddThirdPartyCaveat([]byte(caveatKey), []byte(caveatID), p.server.URL+"/id"))
	bare, err := root.MarshalJSON()
	check(p.t, err)
	id := base64.RawURLEncoding.EncodeToString([]byte(caveatID))
	return fmt.Sprintf(`{"m":%s,"v":3,"cdata":{%q:"cGF5bG9hZA"}}`, bare, id)
}

func verified(rootKey string, macaroons macaroon.Slice) bool {
	anyCaveat := func(string) error { return nil }
	return len(macaroons) > 0 && macaroons[0].Verify([]byte(rootKey), anyCaveat, macaroons[1:]) == nil
}

const (
	wantsCookie   = `{"Code":"macaroon discharge required","Info":{"CookieNameSuffix":"identity","Macaroon":%s}}`
	browserMethod = `{"browser-window":{"VisitURL":"visit","WaitTokenURL":"wait"}}`
	wantsBrowser  = `{"Code":"interaction required","Info":{"InteractionMethods":` + browserMethod + `}}`
)

func (p *provider) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/id/wait" {
		fmt.Fprint(w, `{"kind":"browser-window","token":"approved"}`)
		return
	}
	var held macaroon.Slice
	for _, c := range r.Cookies() {
		if c.Name != "macaroon-identity" {
			p.t.Errorf("the provider was sent cookie %s", c.Name)
		}
		salvage(cookie{Value: NewSecret(c.Value)}.macaroons(), &held)
	}
	id, _ := base64.RawURLEncoding.DecodeString(r.PostFormValue("id64"))
	wellFormed := r.PostFormValue("caveat64") == "cGF5bG9hZA" && r.Header.Get("Bakery-Protocol-Version") == "3"
	needsCookie := string(id) == "user" && !verified(providerKey, held)
	approved := r.PostFormValue("token64") == "YXBwcm92ZWQ" && r.PostFormValue("token-kind") == "browser-window"
	switch {
	case r.URL.Path != "/id/discharge" || !wellFormed:
		http.Error(w, "bad request", http.StatusBadRequest)
	case p.endless || needsCookie:
		w.WriteHeader(http.StatusUnauthorized)
		fmt.Fprintf(w, wantsCookie, p.challenge(providerKey, "browser"))
	case string(id) == "browser" && !approved:
		w.WriteHeader(http.StatusUnauthorized)
		fmt.Fprint(w, wantsBrowser)
	default:
		discharge, _ := macaroon.New([]byte(caveatKey), id, "", macaroon.V2)
		_ = json.MarshalWrite(w, map[string]any{"Macaroon": discharge})
	}
}

func startProvider(t *testing.T, endless bool) (*provider, env, Options) {
	p := &provider{t: t, endless: endless}
	p.server, _, _ = serveTLS(t, p.ServeHTTP)
	_, e, opts := serveTLS(t, scripted(func(call scriptedCall) string {
		var login struct {
			Tag       string           `json:"auth-tag"`
			Macaroons []macaroon.Slice `json:"macaroons"`
		}
		salvage(call.Params, &login)
		for _, macaroons := range login.Macaroons {
			if login.Tag == "" && verified(controllerKey, macaroons) {
				return welcome
			}
		}
		return `"response":{"bakery-discharge-required":` + p.challenge(controllerKey, "user") + `}`
	}))
	e.write(t, "accounts.yaml", "controllers: {c: {user: al@example.com}}")
	e.write(t, "cookies/c.json", `[{"Name":"macaroon-old","Value":"W10=","Domain":"c0ffee"}]`)
	opts.Credentials = new(Credentials)
	opts.Visit = func(url, _ string) {
		wantEqual(t, "page", url, p.server.URL+"/id/visit")
		p.visits.Add(1)
	}
	return p, e, opts
}

func TestDischarge(t *testing.T) {
	p, e, opts := startProvider(t, false)
	conn := e.connect(t, opts)
	p.server.Close()
	e.connect(t, opts)
	wantEqual(t, "visits", p.visits.Load(), 1)
	wantEqual(t, "cookies kept", len(opts.Credentials.get(conn.Target()).cookies), 2)
}

func TestDischargeWithTheProvidersStoredCookieNeedsNoUser(t *testing.T) {
	_, e, opts := startProvider(t, false)
	identity := opts.Credentials.get(e.connect(t, opts).Target()).cookies[0]
	opts.Visit, opts.Credentials = nil, nil
	_, err := e.dial(t, opts)
	wantError(t, err, ErrRejected, "wants you to log in", "juju login -c c")

	jar := fmt.Sprintf(`[{"Name":%q,"Value":%q,"Domain":%q}]`, identity.Name, identity.Value.Reveal(), identity.Domain)
	e.write(t, "cookies/c.json", jar)
	e.connect(t, opts)
}

func TestProviderThatFails(t *testing.T) {
	p, e, opts := startProvider(t, true)
	_, err := e.dial(t, opts)
	wantError(t, err, ErrRejected, "keeps asking")

	p.server.Close()
	_, err = e.dial(t, opts)
	wantError(t, err, ErrUnreachable, "cannot renew the login")

	p.server.URL = strings.Replace(p.server.URL, "https", "http", 1)
	_, err = e.dial(t, opts)
	wantError(t, err, ErrRejected, "does not use TLS")
}
