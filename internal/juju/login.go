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
	for _, value := range []jsontext.Value{r.BakeryDischarge, r.Discharge} {
		if value.Kind() == '{' {
			return value
		}
	}
	return nil
}

// proof is what a login succeeded with. The log stream presents it again.
type proof struct {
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
	c.ModelAccess, c.superuser = result.User.ModelAccess, result.User.ControllerAccess == "superuser"
	c.facades = map[string]int{}
	for _, facade := range result.Facades {
		if version, ok := chooseVersion(facade.Name, facade.Versions); ok {
			c.facades[facade.Name] = version
		}
	}
	c.link.opts.Log.Debug("logged in", "route", c.Endpoint(), "server-version", c.ServerVersion,
		"user", c.User, "model-access", c.ModelAccess, "facades", c.facades)
	return nil
}

// admin makes one call of a login.
func (c *Conn) admin(ctx context.Context, version int, method string, params, into any) error {
	ctx, cancel := context.WithTimeout(ctx, c.link.opts.LoginTimeout)
	defer cancel()
	err := c.link.call(ctx, request{Facade: "Admin", Version: version, Method: method, Params: params}, into)
	if refusal, ok := errors.AsType[*APIError](err); ok {
		refusal.Message = c.proof.redact(refusal.Message)
	}
	return err
}

// redact guards against a server that quotes what it was sent. A very short password is left,
// since masking it inside ordinary words would give it away.
func (p proof) redact(text string) string {
	const shortest = 6
	if secret := p.password.Reveal(); len(secret) >= shortest && !strings.Contains(badLogin, secret) {
		return strings.ReplaceAll(text, secret, redacted)
	}
	return text
}

// loginToJuju uses a password if one is known, and otherwise macaroons. When those have
// expired, a local user is asked for the password and an external one gets a new discharge.
func (c *Conn) loginToJuju(ctx context.Context, clientVersion string) (*loginResult, error) {
	t, opts := c.target, c.link.opts
	if t.account.local() {
		c.proof = proof{user: "user-" + t.account.User, password: cmp.Or(t.account.Password, opts.Credentials.get(t).password)}
	}
	if !c.proof.password.IsZero() {
		return c.present(ctx, clientVersion)
	}
	if err := c.loadCookies(ctx, &c.proof); err != nil {
		return nil, err
	}
	result, err := c.present(ctx, clientVersion)
	challenge := challengeIn(err)
	if err == nil {
		challenge = result.challenge()
	}
	if challenge == nil && (!t.account.local() || !errors.Is(err, ErrLoginExpired)) {
		return result, err
	}

	opts.Log.Debug("stored macaroons are missing or expired", "sent", len(c.proof.cookies))
	if t.account.local() {
		err = c.askPassword(ctx)
	} else {
		c.proof.cookies, err = c.renewMacaroons(ctx, challenge, opts.Visit)
	}
	if err != nil {
		return nil, err
	}
	if result, err = c.present(ctx, clientVersion); err == nil && result.challenge() != nil {
		return nil, fail(ErrRejected, fmt.Sprintf("controller %q did not accept the renewed login", t.Controller.Name), renewLogin(t.Controller.Name))
	}
	return result, err
}

func (c *Conn) present(ctx context.Context, clientVersion string) (*loginResult, error) {
	params := loginParams{
		AuthTag: c.proof.user, Credentials: c.proof.password.Reveal(),
		BakeryVersion: 3, ClientVersion: clientVersion, CLIArgs: "jtop",
	}
	for _, held := range c.proof.cookies {
		params.Macaroons = append(params.Macaroons, held.macaroons())
	}
	result := new(loginResult)
	return result, c.admin(ctx, 3, "Login", params, result)
}

// allCookies returns those from earlier logins and those in the store.
func (c *Conn) allCookies(ctx context.Context) ([]cookie, error) {
	stored, err := c.target.readCookies(ctx)
	return append(stored, c.link.opts.Credentials.get(c.target).cookies...), err
}

func (c *Conn) loadCookies(ctx context.Context, into *proof) error {
	cookies, err := c.allCookies(ctx)
	controller := c.target.Controller
	into.cookies = cookiesFor(cookies, controller.UUID, controller.publicHost(), c.link.socket.route.base.Hostname())
	return err
}

func (c *Conn) askPassword(ctx context.Context) error {
	t, opts := c.target, c.link.opts
	cause := fmt.Sprintf("the login of %s to controller %q has expired, and no password is stored", t.account.User, t.Controller.Name)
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
	c.proof.password, c.proof.cookies = NewSecret(typed), nil
	opts.Credentials.update(t, func(saved *savedLogin) { saved.password = c.proof.password })
	return nil
}
