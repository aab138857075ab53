package juju

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"gopkg.in/macaroon.v2"

	"jtop/internal/clock"
)

// cookie holds a macaroon and its discharges, as a JSON array in base64.
type cookie struct {
	Name    string    `json:"Name"`
	Value   Secret    `json:"Value"`
	Domain  string    `json:"Domain"`
	Expires time.Time `json:"Expires"`
}

const cookiePrefix = "macaroon-"

func newCookie(suffix, domain string, macaroons macaroon.Slice) (cookie, error) {
	data, err := json.Marshal(macaroons)
	value := NewSecret(base64.StdEncoding.EncodeToString(data))
	return cookie{Name: cookiePrefix + suffix, Domain: domain, Value: value}, err
}

// macaroons returns the cookie's JSON array, or nil if it holds none.
func (c cookie) macaroons() jsontext.Value {
	data, err := macaroon.Base64Decode([]byte(strings.TrimRight(c.Value.Reveal(), "=")))
	value := jsontext.Value(data)
	if err != nil || !value.IsValid() || value.Kind() != '[' {
		return nil
	}
	return value
}

func (c cookie) isLiveMacaroon() bool {
	expired := !c.Expires.IsZero() && c.Expires.Before(time.Now())
	return strings.HasPrefix(c.Name, cookiePrefix) && !expired
}

// readCookies returns the unexpired macaroon cookies that the juju command holds for the target.
func (t Target) readCookies(ctx context.Context) ([]cookie, error) {
	path := filepath.Join(t.store.Dir, "cookies", t.Controller.Name+".json")
	// The juju command rewrites this file in place, so it can be caught half written.
	const attempts, pause = 4, 30 * time.Millisecond
	for attempt := 1; ; attempt++ {
		data, err := readStoreFile(path)
		if err != nil {
			return nil, err
		}
		var cookies []cookie
		err = json.Unmarshal(data, &cookies, lenient())
		switch {
		case err == nil:
			return slices.DeleteFunc(cookies, func(c cookie) bool { return !c.isLiveMacaroon() }), nil
		case attempt < attempts:
			if !clock.Sleep(ctx, pause) {
				return nil, ctx.Err()
			}
		case len(bytes.TrimSpace(data)) == 0:
			return nil, nil
		default:
			next := fmt.Sprintf("move the file away and run `juju login -c %s`", t.Controller.Name)
			return nil, fail(ErrBrokenStore, path+": "+describeJSONError(err), next)
		}
	}
}

// cookiesFor picks the cookies of some domains, so that no server is sent another's.
func cookiesFor(cookies []cookie, domains ...string) []cookie {
	var picked []cookie
	for _, c := range cookies {
		if c.Domain == "" || c.macaroons() == nil {
			continue
		}
		isOwn := func(domain string) bool { return strings.EqualFold(domain, c.Domain) }
		if slices.ContainsFunc(domains, isOwn) {
			picked = append(picked, c)
		}
	}
	return picked
}

func cookieHeader(cookies []cookie) string {
	var pairs []string
	for _, c := range cookies {
		pairs = append(pairs, c.Name+"="+c.Value.Reveal())
	}
	return strings.Join(pairs, "; ")
}
