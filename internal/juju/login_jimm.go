package juju

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// jimmAdmin is the version of the Admin facade that JIMM serves.
const jimmAdmin = 4

type clientLoginParams struct {
	ID     string `json:"client-id"`
	Secret string `json:"client-secret"`
}

type tokenLoginParams struct {
	Token string `json:"session-token"`
}

// loginToJIMM uses client credentials if the environment has them, else a session token,
// else the device flow.
func (c *Conn) loginToJIMM(ctx context.Context) (*loginResult, error) {
	t, opts := c.target, c.rpc.opts
	id, secret := t.store.getenv("JUJU_CLIENT_ID"), t.store.getenv("JUJU_CLIENT_SECRET")
	if id != "" || secret != "" {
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
	name := t.Controller.Name
	if hasCode(refusal, codeFatalLogin) {
		cause := fmt.Sprintf("controller %q rejected the session token: %s", name, refusal)
		return nil, fail(ErrRejected, cause, fmt.Sprintf("run `juju logout -c %s`, then %s", name, renewLogin(name)))
	}
	if opts.Visit == nil {
		cause := fmt.Sprintf("the session with controller %q has expired", name)
		return nil, fail(ErrRejected, cause, "set JUJU_CLIENT_ID and JUJU_CLIENT_SECRET, "+renewLogin(name))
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
	c.credentials = loginCredentials{user: id, password: NewSecret(secret)}
	result := new(loginResult)
	err := c.admin(ctx, jimmAdmin, "LoginWithClientCredentials", clientLoginParams{id, secret}, result)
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
	c.credentials = loginCredentials{password: token} // JIMM would take a user name for a client id
	result := new(loginResult)
	return result, c.admin(ctx, jimmAdmin, "LoginWithSessionToken", tokenLoginParams{token.Reveal()}, result)
}

func (c *Conn) deviceFlow(ctx context.Context) (Secret, error) {
	var device struct {
		URL  string `json:"verification-uri"`
		Code string `json:"user-code"`
	}
	if err := c.admin(ctx, jimmAdmin, "LoginDevice", struct{}{}, &device); err != nil {
		return Secret{}, err
	}
	c.rpc.opts.Visit(device.URL, device.Code)
	// JIMM closes /api after 90 s without a ping, and the user may take longer. On a model's URL it
	// answers no ping until the user is done, so none is sent there.
	if c.target.Model.UUID == "" {
		c.rpc.startPinging(true)
	}
	var reply struct {
		Token Secret `json:"session-token"`
	}
	// Not through c.admin, whose timeout is too short for a person.
	wait := request{Facade: "Admin", Version: jimmAdmin, Method: "GetDeviceSessionToken", Params: struct{}{}}
	err := c.rpc.call(ctx, wait, &reply)
	if _, refused := errors.AsType[*APIError](err); refused || errors.Is(err, context.DeadlineExceeded) {
		cause := "the login in the browser was not completed: " + err.Error()
		return Secret{}, fail(ErrRejected, cause, renewLogin(c.target.Controller.Name))
	}
	return reply.Token, err
}
