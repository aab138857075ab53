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

func (s *session) admin(req request) (any, error) {
	jimm := s.controller.identity.method.viaJIMM()
	switch {
	case jimm && req.Method == "Login":
		return nil, failure("not supported", "JIMM does not support login from old clients")
	case jimm && req.Version == 4:
		return s.loginToJIMM(req)
	case req.Version == 3 && req.Method == "Login":
		return s.login(req)
	case req.Version == 3 && req.Method == "RedirectInfo":
		if to, _ := s.controller.modelByUUID(s.modelUUID).destination(); to != nil {
			return object{"servers": to.servers(), "ca-cert": to.CACert()}, nil
		}
		return nil, failure("", "not redirected")
	}
	return nil, notImplemented(req)
}

func (s *session) login(req request) (any, error) {
	var params struct {
		Tag           string           `json:"auth-tag"`
		Password      string           `json:"credentials"`
		Macaroons     []macaroon.Slice `json:"macaroons"`
		ClientVersion string           `json:"client-version"`
	}
	if err := req.decode(&params); err != nil {
		return nil, err
	}
	c := s.controller
	switch to, migrated := c.modelByUUID(s.modelUUID).destination(); {
	case to != nil && !migrated:
		return nil, failure("redirection required", "redirection required")
	case to != nil && params.Tag != "":
		return nil, &rpcError{"redirection to alternative server required", "redirection required", object{
			"servers": to.servers(), "ca-cert": to.CACert(), "controller-tag": "controller-" + to.uuid, "controller-alias": to.Name(),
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
	return s.welcome(c.Version().restrictionFor(params.ClientVersion))
}

type verdict int

const (
	accepted verdict = iota
	rejected
	needsDischarge
)

func (c *Controller) authenticate(tag, password string, macaroons []macaroon.Slice) verdict {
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

func (s *session) loginToJIMM(req request) (any, error) {
	var params struct {
		Token  string `json:"session-token"`
		ID     string `json:"client-id"`
		Secret string `json:"client-secret"`
	}
	if err := req.decode(&params); err != nil {
		return nil, err
	}
	c := s.controller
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
		s.mu.Lock()
		defer s.mu.Unlock()
		s.deviceLogin = true
		return object{"verification-uri": DeviceURI, "user-code": DeviceCode}, nil
	case "GetDeviceSessionToken":
		return s.awaitDevice()
	default:
		return nil, notImplemented(req)
	}
	if s.modelUUID != "" && c.Version() == Juju40 && !strings.HasPrefix(s.header.Get("X-Juju-ClientVersion"), "4.") {
		return nil, failure("incompatible client", "client incompatible with server %s", Juju40)
	}
	return s.welcome(restriction{})
}

func (s *session) awaitDevice() (any, error) {
	s.mu.Lock()
	begun := s.deviceLogin
	s.mu.Unlock()
	if !begun {
		return nil, failure("", "no device login was started on this connection")
	}
	select {
	case <-s.controller.identity.approval:
		return object{"session-token": s.controller.Credentials().SessionToken}, nil
	case <-s.ctx.Done():
		return nil, s.ctx.Err()
	}
}

// welcome completes a login whose credentials were good.
func (s *session) welcome(limit restriction) (any, error) {
	c := s.controller
	c.mu.Lock()
	maintenance, access := c.maintenance, c.access
	c.mu.Unlock()
	switch maintenance {
	case RefuseLogins:
		return nil, failure("", "login failed - maintenance in progress")
	case RestrictLogins:
		limit = restriction{failure("upgrade in progress", "upgrade in progress"), true}
	}
	g := &grant{model: c.modelByUUID(s.modelUUID), restriction: limit}
	user := object{"identity": "user-" + c.Credentials().User, "display-name": "", "controller-access": "login", "model-access": ""}
	if access == Admin {
		user["controller-access"] = "superuser"
	}
	result := object{"server-version": c.Version(), "controller-tag": "controller-" + c.uuid, "user-info": user}
	if s.modelUUID != "" {
		if g.model == nil || g.model.isGone() {
			return nil, badLogin()
		}
		if access == NoAccess {
			return nil, permissionDenied()
		}
		user["model-access"], result["model-tag"] = access, "model-"+s.modelUUID
	}
	if !c.identity.method.viaJIMM() {
		result["servers"] = c.servers()
	}
	if name := c.options.PublicHostname; name != "" {
		result["public-dns-name"] = name
	}
	result["facades"] = g.advertise(s.facades())
	s.mu.Lock()
	defer s.mu.Unlock()
	s.grant = g
	return result, nil
}

func (g *grant) advertise(facades []facade) []object {
	var list []object
	for _, f := range facades {
		if !g.serves(f) {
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
