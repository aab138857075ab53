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

	"jtop/internal/clock"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"gopkg.in/macaroon.v2"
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
	return cookie{Name: cookiePrefix + suffix, Domain: domain, Value: NewSecret(base64.StdEncoding.EncodeToString(data))}, err
}

// macaroons returns the cookie's JSON array, or nil if it holds none.
func (c cookie) macaroons() jsontext.Value {
	data, err := macaroon.Base64Decode([]byte(strings.TrimRight(c.Value.Reveal(), "=")))
	if value := jsontext.Value(data); err == nil && value.IsValid() && value.Kind() == '[' {
		return value
	}
	return nil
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
			return slices.DeleteFunc(cookies, func(c cookie) bool {
				return !strings.HasPrefix(c.Name, cookiePrefix) || !c.Expires.IsZero() && c.Expires.Before(time.Now())
			}), nil
		case attempt < attempts:
		case len(bytes.TrimSpace(data)) == 0:
			return nil, nil
		default:
			return nil, fail(ErrBrokenStore, fmt.Sprintf("%s: %s", path, describeJSONError(err)),
				fmt.Sprintf("move the file away and run `juju login -c %s`", t.Controller.Name))
		}
		if !clock.Sleep(ctx, pause) {
			return nil, ctx.Err()
		}
	}
}

// cookiesFor picks the cookies of some domains. The others are for other servers' eyes.
func cookiesFor(cookies []cookie, domains ...string) []cookie {
	return slices.DeleteFunc(slices.Clone(cookies), func(c cookie) bool {
		return c.Domain == "" || c.macaroons() == nil ||
			!slices.ContainsFunc(domains, func(domain string) bool { return strings.EqualFold(domain, c.Domain) })
	})
}

func cookieHeader(cookies []cookie) string {
	var pairs []string
	for _, c := range cookies {
		pairs = append(pairs, c.Name+"="+c.Value.Reveal())
	}
	return strings.Join(pairs, "; ")
}

// sleep reports whether the pause ended before ctx did.
