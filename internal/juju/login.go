package juju

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

type loginParams struct {
	AuthTag       string           `json:"auth-tag"`
	Credentials   string           `json:"credentials"`
	Macaroons     []jsontext.Value `json:"macaroons"`
	BakeryVersion int              `json:"bakery-version"`
	ClientVersion string           `json:"client-version"`
	CLIArgs       string           `json:"cli-args"`
}

type loginResult struct {
	ServerVersion string `json:"server-version"`
	Facades       []struct {
		Name     string `json:"name"`
		Versions []int  `json:"versions"`
	} `json:"facades"`
	User struct {
		Tag              string `json:"identity"`
		ControllerAccess string `json:"controller-access"`
		ModelAccess      string `json:"model-access"`
	} `json:"user-info"`

	// With either of these, Login has succeeded as a call but has not logged in.
	BakeryDischarge jsontext.Value `json:"bakery-discharge-required"`
	Discharge       jsontext.Value `json:"discharge-required"`
}

// challenge returns the macaroon that the controller wants discharged, if any.
func (r *loginResult) challenge() jsontext.Value {
	return firstObject(r.BakeryDischarge, r.Discharge)
}

func firstObject(values ...jsontext.Value) jsontext.Value {
	for _, value := range values {
		if value.Kind() == '{' {
			return value
		}
	}
	return nil
}

// loginCredentials are what a login succeeded with. The log stream sends them again.
type loginCredentials struct {
	user     string // "" for an external user and for a session token
	password Secret
	cookies  []cookie
}

func (c *Conn) login(ctx context.Context, clientVersion string) error {
	var result *loginResult
	var err error
	if c.target.Controller.OIDCLogin {
		result, err = c.loginToJIMM(ctx)
	} else {
		result, err = c.loginToJuju(ctx, clientVersion)
	}
	if err != nil {
		return err
	}
	if len(result.Facades) == 0 || result.ServerVersion == "" {
		return notUnderstood("its login reply names no facades or no version")
	}
	c.ServerVersion = result.ServerVersion
	c.User = strings.TrimSuffix(cmp.Or(TagID(result.User.Tag), c.target.account.User), "@local")
	c.ModelAccess = result.User.ModelAccess
	c.superuser = result.User.ControllerAccess == "superuser"
	c.facades = map[string]int{}
	for _, facade := range result.Facades {
		if version, ok := chooseVersion(facade.Name, facade.Versions); ok {
			c.facades[facade.Name] = version
		}
	}
	c.rpc.opts.Log.Debug("logged in", "route", c.Endpoint(), "server-version", c.ServerVersion,
		"user", c.User, "model-access", c.ModelAccess, "facades", c.facades)
	return nil
}

// admin makes one call of a login.
func (c *Conn) admin(ctx context.Context, version int, method string, params, into any) error {
	ctx, cancel := context.WithTimeout(ctx, c.rpc.opts.LoginTimeout)
	defer cancel()
	err := c.rpc.call(ctx, request{Facade: "Admin", Version: version, Method: method, Params: params}, into)
	if refusal, ok := errors.AsType[*APIError](err); ok {
		refusal.Message = c.credentials.redact(refusal.Message)
	}
	return err
}

// redact hides the password, in case a server quotes what it was sent. One that is very short, or part
// of Juju's fixed message, is left: "invalid entity name or [redacted]" would give it away.
func (c loginCredentials) redact(text string) string {
	const shortest = 6
	secret := c.password.Reveal()
	if len(secret) >= shortest && !strings.Contains(badLogin, secret) {
		return strings.ReplaceAll(text, secret, redacted)
	}
	return text
}

// loginToJuju uses a password if one is known, and otherwise macaroons. When those have
// expired, a local user is asked for the password and an external one gets a new discharge.
func (c *Conn) loginToJuju(ctx context.Context, clientVersion string) (*loginResult, error) {
	t, opts := c.target, c.rpc.opts
	if t.account.local() {
		password := cmp.Or(t.account.Password, opts.Credentials.get(t).password)
		c.credentials = loginCredentials{user: "user-" + t.account.User, password: password}
	}
	if !c.credentials.password.IsZero() {
		return c.sendLogin(ctx, clientVersion)
	}
	if err := c.loadCookies(ctx, &c.credentials); err != nil {
		return nil, err
	}
	result, err := c.sendLogin(ctx, clientVersion)
	challenge := challengeIn(err)
	if err == nil {
		challenge = result.challenge()
	}
	needsPassword := t.account.local() && errors.Is(err, ErrLoginExpired)
	if challenge == nil && !needsPassword {
		return result, err
	}

	opts.Log.Debug("stored macaroons are missing or expired", "sent", len(c.credentials.cookies))
	if t.account.local() {
		err = c.askPassword(ctx)
	} else {
		c.credentials.cookies, err = c.renewMacaroons(ctx, challenge, opts.Visit)
	}
	if err != nil {
		return nil, err
	}
	result, err = c.sendLogin(ctx, clientVersion)
	if err == nil && result.challenge() != nil {
		cause := fmt.Sprintf("controller %q did not accept the renewed login", t.Controller.Name)
		return nil, fail(ErrRejected, cause, renewLogin(t.Controller.Name))
	}
	return result, err
}

func (c *Conn) sendLogin(ctx context.Context, clientVersion string) (*loginResult, error) {
	params := loginParams{
		AuthTag: c.credentials.user, Credentials: c.credentials.password.Reveal(),
		BakeryVersion: 3, ClientVersion: clientVersion, CLIArgs: "jtop",
	}
	for _, held := range c.credentials.cookies {
		params.Macaroons = append(params.Macaroons, held.macaroons())
	}
	result := new(loginResult)
	return result, c.admin(ctx, 3, "Login", params, result)
}

// allCookies returns those from earlier logins and those in the store.
func (c *Conn) allCookies(ctx context.Context) ([]cookie, error) {
	stored, err := c.target.readCookies(ctx)
	return append(stored, c.rpc.opts.Credentials.get(c.target).cookies...), err
}

func (c *Conn) loadCookies(ctx context.Context, into *loginCredentials) error {
	cookies, err := c.allCookies(ctx)
	controller := c.target.Controller
	into.cookies = cookiesFor(cookies, controller.UUID, controller.publicHost(), c.rpc.socket.route.base.Hostname())
	return err
}

func (c *Conn) askPassword(ctx context.Context) error {
	t, opts := c.target, c.rpc.opts
	const format = "the login of %s to controller %q has expired, and no password is stored"
	cause := fmt.Sprintf(format, t.account.User, t.Controller.Name)
	if opts.Password == nil {
		return fail(ErrRejected, cause, renewLogin(t.Controller.Name))
	}
	typed, err := opts.Password(ctx, t.account.User, t.Controller.Name)
	if err != nil {
		return fail(ErrRejected, "cannot read the password: "+err.Error(), renewLogin(t.Controller.Name), err)
	}
	if typed == "" {
		return fail(ErrRejected, cause, renewLogin(t.Controller.Name))
	}
	c.credentials.password = NewSecret(typed)
	c.credentials.cookies = nil
	opts.Credentials.update(t, func(saved *savedLogin) { saved.password = c.credentials.password })
	return nil
}
