package sim

import (
	"net/netip"
	"strings"

	"gopkg.in/macaroon.v2"
)

// What the device flow tells the user.
const (
	DeviceURI  = "https://login.example.com/device"
	DeviceCode = "WDJB-MJHT"
)

func badLogin() *rpcError { return failure("unauthorized access", "invalid entity name or password") }

func (conn *apiConn) admin(req request) (any, error) {
	jimm := conn.controller.identity.method.viaJIMM()
	switch {
	case jimm && req.Method == "Login":
		return nil, failure("not supported", "JIMM does not support login from old clients")
	case jimm && req.Version == 4:
		return conn.loginToJIMM(req)
	case req.Version == 3 && req.Method == "Login":
		return conn.loginToJuju(req)
	case req.Version == 3 && req.Method == "RedirectInfo":
		if to, _ := conn.controller.modelByUUID(conn.modelUUID).destination(); to != nil {
			return object{"servers": to.servers(), "ca-cert": to.CACert()}, nil
		}
		return nil, failure("", "not redirected")
	}
	return nil, notImplemented(req)
}

func (conn *apiConn) loginToJuju(req request) (any, error) {
	var params struct {
		Tag           string           `json:"auth-tag"`
		Password      string           `json:"credentials"`
		Macaroons     []macaroon.Slice `json:"macaroons"`
		ClientVersion string           `json:"client-version"`
	}
	if err := req.decode(&params); err != nil {
		return nil, err
	}
	c := conn.controller
	to, migrated := c.modelByUUID(conn.modelUUID).destination()
	switch {
	case to != nil && !migrated:
		return nil, failure("redirection required", "redirection required")
	case to != nil && params.Tag != "":
		return nil, &rpcError{"redirection to alternative server required", "redirection required", object{
			"servers":          to.servers(),
			"ca-cert":          to.CACert(),
			"controller-tag":   "controller-" + to.uuid,
			"controller-alias": to.Name(),
		}}
	}
	switch c.authenticate(params.Tag, params.Password, params.Macaroons) {
	case rejected:
		return nil, badLogin()
	case needsDischarge:
		bare, wrapped := c.challenge()
		return object{
			"discharge-required": bare, "bakery-discharge-required": wrapped,
			"discharge-required-error": "invalid login macaroon",
		}, nil
	}
	return conn.completeLogin(c.Version().restrictionFor(params.ClientVersion))
}

type authResult int

const (
	accepted authResult = iota
	rejected
	needsDischarge
)

func (c *Controller) authenticate(tag, password string, macaroons []macaroon.Slice) authResult {
	want := c.Credentials()
	wantTag := "user-" + want.User
	if c.identity.method == ExternalUser {
		wantTag = ""
	}
	switch {
	case tag != wantTag:
		return rejected
	case tag != "" && password == want.Password:
		return accepted
	case password != "":
		return rejected
	case c.identity.accepts(macaroons):
		return accepted
	}
	return needsDischarge
}

func (conn *apiConn) loginToJIMM(req request) (any, error) {
	var params struct {
		Token  string `json:"session-token"`
		ID     string `json:"client-id"`
		Secret string `json:"client-secret"`
	}
	if err := req.decode(&params); err != nil {
		return nil, err
	}
	c := conn.controller
	want := c.Credentials()
	switch req.Method {
	case "LoginWithSessionToken":
		if c.identity.hasExpired(params.Token) {
			return nil, failure("session token invalid", "JIMM session token expired")
		}
		if params.Token != want.SessionToken {
			return nil, failure("fatal login error", "failed to verify token")
		}
	case "LoginWithClientCredentials":
		if params.ID != want.ClientID || params.Secret != want.ClientSecret {
			return nil, failure("fatal login error", "invalid client credentials")
		}
	case "LoginDevice":
		conn.mu.Lock()
		defer conn.mu.Unlock()
		conn.deviceLogin = true
		return object{"verification-uri": DeviceURI, "user-code": DeviceCode}, nil
	case "GetDeviceSessionToken":
		return conn.awaitDevice()
	default:
		return nil, notImplemented(req)
	}
	newClient := strings.HasPrefix(conn.header.Get("X-Juju-ClientVersion"), "4.")
	if conn.modelUUID != "" && c.Version() == Juju40 && !newClient {
		return nil, failure("incompatible client", "client incompatible with server %s", Juju40)
	}
	return conn.completeLogin(restriction{})
}

func (conn *apiConn) awaitDevice() (any, error) {
	conn.mu.Lock()
	begun := conn.deviceLogin
	conn.mu.Unlock()
	if !begun {
		return nil, failure("", "no device login was started on this connection")
	}
	select {
	case <-conn.controller.identity.approval:
		return object{"session-token": conn.controller.Credentials().SessionToken}, nil
	case <-conn.ctx.Done():
		return nil, conn.ctx.Err()
	}
}

// completeLogin follows a check of credentials that passed.
func (conn *apiConn) completeLogin(limit restriction) (any, error) {
	c := conn.controller
	c.mu.Lock()
	maintenance, access := c.maintenance, c.access
	c.mu.Unlock()
	switch maintenance {
	case RefuseLogins:
		return nil, failure("", "login failed - maintenance in progress")
	case RestrictLogins:
		limit = restriction{failure("upgrade in progress", "upgrade in progress"), true}
	}
	login := &loginState{model: c.modelByUUID(conn.modelUUID), restriction: limit}
	user := object{
		"identity":          "user-" + c.Credentials().User,
		"display-name":      "",
		"controller-access": "login",
		"model-access":      "",
	}
	if access == Admin {
		user["controller-access"] = "superuser"
	}
	result := object{"server-version": c.Version(), "controller-tag": "controller-" + c.uuid, "user-info": user}
	if conn.modelUUID != "" {
		if login.model == nil || login.model.isGone() {
			return nil, badLogin()
		}
		if access == NoAccess {
			return nil, permissionDenied()
		}
		user["model-access"] = access
		result["model-tag"] = "model-" + conn.modelUUID
	}
	if !c.identity.method.viaJIMM() {
		result["servers"] = c.servers()
	}
	if name := c.options.PublicHostname; name != "" {
		result["public-dns-name"] = name
	}
	result["facades"] = login.advertise(conn.facades())
	conn.mu.Lock()
	defer conn.mu.Unlock()
	conn.granted = login
	return result, nil
}

func (login *loginState) advertise(facades []facade) []object {
	var list []object
	for _, f := range facades {
		if !login.serves(f) {
			continue
		}
		var versions []int
		for v := f.oldest; v <= f.newest; v++ {
			versions = append(versions, v)
		}
		list = append(list, object{"name": f.name, "versions": versions})
	}
	return list
}

func (c *Controller) servers() [][]object {
	var nodes [][]object
	for _, address := range c.Addresses() {
		at := netip.MustParseAddrPort(address)
		nodes = append(nodes, []object{{"value": at.Addr(), "port": at.Port(), "type": "ipv4", "scope": "local-cloud"}})
	}
	return nodes
}
