package juju

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

const jimmAdmin = 4

// loginToJIMM uses client credentials if the environment has them, else a session token,
// else the device flow.
func (c *Conn) loginToJIMM(ctx context.Context) (*loginResult, error) {
	t, opts := c.target, c.link.opts
	if id, secret := t.store.getenv("JUJU_CLIENT_ID"), t.store.getenv("JUJU_CLIENT_SECRET"); id != "" || secret != "" {
		return c.loginAsClient(ctx, id, secret)
	}
	var refusal error
	for _, token := range slices.Compact([]Secret{opts.Credentials.get(t).token, t.account.Token}) {
		if token.IsZero() {
			continue
		}
		result, err := c.loginWithToken(ctx, token)
		if !errors.Is(err, ErrLoginExpired) && !hasCode(err, codeFatalLogin) {
			return result, err
		}
		refusal = err
	}
	if hasCode(refusal, codeFatalLogin) {
		return nil, fail(ErrRejected,
			fmt.Sprintf("controller %q rejected the session token: %s", t.Controller.Name, refusal),
			fmt.Sprintf("run `juju logout -c %s`, then %s", t.Controller.Name, renewLogin(t.Controller.Name)))
	}
	if opts.Visit == nil {
		return nil, fail(ErrRejected, fmt.Sprintf("the session with controller %q has expired", t.Controller.Name),
			"set JUJU_CLIENT_ID and JUJU_CLIENT_SECRET, "+renewLogin(t.Controller.Name))
	}
	token, err := c.deviceFlow(ctx)
	if err != nil {
		return nil, err
	}
	opts.Credentials.update(t, func(saved *savedLogin) { saved.token = token })
	return c.loginWithToken(ctx, token)
}

func (c *Conn) loginAsClient(ctx context.Context, id, secret string) (*loginResult, error) {
	const next = "check JUJU_CLIENT_ID and JUJU_CLIENT_SECRET"
	if id == "" || secret == "" {
		return nil, fail(ErrRejected, "only half of the client credentials is set", next)
	}
	c.proof = proof{user: id, password: NewSecret(secret)}
	result := new(loginResult)
	err := c.admin(ctx, jimmAdmin, "LoginWithClientCredentials", map[string]string{"client-id": id, "client-secret": secret}, result)
	if refusesClient(err) {
		cause := fmt.Sprintf("controller %q rejected the client credentials: %s", c.target.Controller.Name, err)
		return nil, fail(ErrRejected, cause, next+", or "+tryCLI)
	}
	return result, err
}

// refusesClient reports whether JIMM has passed on its identity provider's refusal. Older JIMM gives that no code.
func refusesClient(err error) bool {
	if errors.Is(err, ErrTemporary) || errors.Is(err, ErrModelGone) {
		return false
	}
	if hasCode(err, codeUnauthorized) {
		return err.Error() != badLogin // that comes from the controller behind JIMM
	}
	return hasCode(err, codeFatalLogin) || hasCode(err, "")
}

func (c *Conn) loginWithToken(ctx context.Context, token Secret) (*loginResult, error) {
	c.proof = proof{password: token} // JIMM would take a user name for a client id
	result := new(loginResult)
	return result, c.admin(ctx, jimmAdmin, "LoginWithSessionToken", map[string]string{"session-token": token.Reveal()}, result)
}

func (c *Conn) deviceFlow(ctx context.Context) (Secret, error) {
	var device struct {
		URL  string `json:"verification-uri"`
		Code string `json:"user-code"`
	}
	if err := c.admin(ctx, jimmAdmin, "LoginDevice", struct{}{}, &device); err != nil {
		return Secret{}, err
	}
	c.link.opts.Visit(device.URL, device.Code)
	// The user can take longer than JIMM keeps /api open without a ping. On a model's URL it answers nothing
	// meanwhile, so silence is no fault yet.
	if c.target.Model.UUID == "" {
		c.link.startPinging(true)
	}
	var session struct {
		Token Secret `json:"session-token"`
	}
	err := c.link.call(ctx, request{Facade: "Admin", Version: jimmAdmin, Method: "GetDeviceSessionToken", Params: struct{}{}}, &session)
	if _, refused := errors.AsType[*APIError](err); refused || errors.Is(err, context.DeadlineExceeded) {
		return Secret{}, fail(ErrRejected, "the login in the browser was not completed: "+err.Error(), renewLogin(c.target.Controller.Name))
	}
	return session.Token, err
}
