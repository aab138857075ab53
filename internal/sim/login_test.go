package sim_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"jtop/internal/sim"
	"jtop/internal/sim/simtest"
)

func readStore(t *testing.T, dir, name string) tree {
	t.Helper()
	var content tree
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err == nil {
		err = yaml.Unmarshal(data, &content.value)
	}
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestStoreIsEnoughToLogIn(t *testing.T) {
	_, dir := simtest.Start(t, sim.Options{Name: "prod", PathPrefix: "/jimm"})
	controllers := readStore(t, dir, "controllers.yaml")
	controllers.expect(t, "current-controller", "prod")
	details, models := controllers.at("controllers", "prod"), readStore(t, dir, "models.yaml").at("controllers", "prod")
	uuid := models.at("models", models.at("current-model").String(), "uuid").String()
	url, ca := details.at("api-endpoints", "0").String()+"/model/"+uuid+"/api", details.at("ca-cert").String()

	if _, err := dialURL(t, url, trusting(ca, ""), nil); err == nil {
		t.Error("the certificate is good without Juju's server name")
	}
	if _, err := dialURL(t, strings.Replace(url, "/jimm", "", 1), trusting(ca, "juju-apiserver"), nil); err == nil {
		t.Error("the API is served outside its prefix")
	}
	cl, err := dialURL(t, url, trusting(ca, "juju-apiserver"), nil)
	if err != nil {
		t.Fatal(err)
	}
	cl.call("Client.FullStatus", "{}").expect(t, "error-code", "not implemented")
	cl.login(`{"auth-tag":"user-admin","credentials":"guess"}`).expect(t, "error-code", "unauthorized access")
	password := readStore(t, dir, "accounts.yaml").at("controllers", "prod", "password")
	welcome := cl.login(fmt.Sprintf(`{"auth-tag":"user-admin","credentials":%q}`, password))
	welcome.expect(t, "response.model-tag", "model-"+uuid)
	cl.call("ModelManager.ListModels", "{}").expect(t, "error-code", "not supported")
	cl.facades["Client"]++
	cl.call("Client.FullStatus", "{}").expect(t, "error-code", "not implemented")
}

func TestPublicHostname(t *testing.T) {
	c, _ := start(t, sim.Options{PublicHostname: "ctl.example.com"})
	if _, err := dialURL(t, c.Addresses()[0]+"/api", trusting(c.CACert(), "juju-apiserver"), nil); err == nil {
		t.Error("the stored CA worked")
	}
	if _, err := dialURL(t, c.Addresses()[0]+"/api", trusting(c.PublicCA(), "ctl.example.com"), nil); err != nil {
		t.Error(err)
	}
}

func TestClientVersion(t *testing.T) {
	const refused = "incompatible client"
	for _, tc := range []struct {
		server, client sim.Version
		status, other  string
	}{
		{sim.Juju29, "", absent, absent},
		{sim.Juju29, "3.0.2", absent, absent},
		{sim.Juju29, "3.6.0", absent, refused},
		{sim.Juju29, "4.0.0", refused, refused},
		{sim.Juju31, "", refused, refused},
		{sim.Juju31, "2.9.47", absent, refused},
		{sim.Juju31, "3.6.0", absent, absent},
		{sim.Juju36, "2.9.47", absent, absent},
		{sim.Juju40, "", absent, absent},
	} {
		t.Run(fmt.Sprint(tc.client, " to ", tc.server), func(t *testing.T) {
			c, _ := start(t, sim.Options{Version: tc.server})
			cl := dial(t, c, modelAPI(c), nil)
			cl.login(passwordLogin(c, tc.client)).expect(t, "error", absent)
			cl.call("Client.FullStatus", "{}").expect(t, "error-code", tc.status)
			cl.call("ModelConfig.ModelGet", "{}").expect(t, "error-code", tc.other)
		})
	}
}

func TestMacaroons(t *testing.T) {
	for method, tag := range map[sim.LoginMethod]string{sim.LocalMacaroon: "user-admin", sim.ExternalUser: ""} {
		c, dir := simtest.Start(t, sim.Options{Login: method})
		readStore(t, dir, "accounts.yaml").expect(t, "controllers.sim.password", absent)
		login := func() tree {
			cookie := readStore(t, dir, "cookies/sim.json").at("0")
			cookie.expect(t, "Domain", c.UUID())
			macaroons, _ := base64.StdEncoding.DecodeString(cookie.at("Value").String())
			return dial(t, c, modelAPI(c), nil).login(fmt.Sprintf(`{"auth-tag":%q,"macaroons":[%s]}`, tag, macaroons))
		}
		login().expect(t, "response.user-info.identity", "user-"+c.Credentials().User)
		c.ExpireSession()
		login().expect(t, "error", absent, "response.facades", absent, "response.bakery-discharge-required.v", "3")
		if err := c.WriteStore(dir); err != nil {
			t.Fatal(err)
		}
		login().expect(t, "response.server-version", "3.6.14")
	}
}

func TestJIMM(t *testing.T) {
	c, dir := simtest.Start(t, sim.Options{Login: sim.SessionToken, Version: sim.Juju40})
	readStore(t, dir, "controllers.yaml").expect(t, "controllers.sim.oidc-login", "true")
	open := func(clientVersion string) *client {
		cl := dial(t, c, modelAPI(c), http.Header{"X-Juju-Clientversion": {clientVersion}})
		cl.facades["Admin"] = 4
		return cl
	}
	withToken := func(cl *client, token tree) tree {
		return cl.call("Admin.LoginWithSessionToken", fmt.Sprintf(`{"session-token":%q}`, token))
	}
	stored := readStore(t, dir, "accounts.yaml").at("controllers", "sim", "access-token")
	withToken(open(""), stored).expect(t, "error-code", "incompatible client")
	withToken(open("4.0.13"), stored).expect(t, "response.server-version", "4.0.12", "response.servers", absent)

	c.ExpireSession()
	cl := open("4.0.13")
	cl.login("{}").expect(t, "error-code", "not supported")
	withToken(cl, stored).expect(t, "error-code", "session token invalid")
	cl.result("Admin.LoginDevice", "{}").expect(t, "user-code", sim.DeviceCode)
	open("").call("Admin.GetDeviceSessionToken", "{}").expect(t, "response.session-token", absent)
	cl.send("Admin.GetDeviceSessionToken", "{}")
	c.ApproveDevice()
	withToken(cl, cl.receive().at("response", "session-token")).expect(t, "error", absent)

	secret := fmt.Sprintf(`{"client-id":%q,"client-secret":%q}`, c.Credentials().ClientID, c.Credentials().ClientSecret)
	open("4.0.13").result("Admin.LoginWithClientCredentials", secret)
	c.ChangeCredentials()
	open("4.0.13").call("Admin.LoginWithClientCredentials", secret).expect(t, "error-code", "fatal login error")
	withToken(open("4.0.13"), stored).expect(t, "error-code", "fatal login error")
}

func TestRedirects(t *testing.T) {
	c, m := start(t, sim.Options{})
	other, _ := start(t, sim.Options{Name: "new", Identity: c})
	m.Migrate(other)
	dial(t, c, modelAPI(c), nil).login(passwordLogin(c, "")).expect(t,
		"error-code", "redirection required", "error-info.controller-tag", "controller-"+other.UUID())

	m.Redirect(other)
	cl := dial(t, c, modelAPI(c), nil)
	cl.login(passwordLogin(c, "")).expect(t, "error-code", "redirection required", "error-info", absent)
	cl.result("Admin.RedirectInfo", "{}").expect(t, "ca-cert", other.CACert(), "servers.0.0.value", "127.0.0.1")
	dial(t, other, modelAPI(c), nil).login(passwordLogin(c, "")).expect(t, "response.model-tag", "model-"+m.UUID())
}

func TestMaintenance(t *testing.T) {
	c, _ := start(t, sim.Options{})
	c.SetMaintenance(sim.RefuseLogins)
	dial(t, c, modelAPI(c), nil).login(passwordLogin(c, "")).expect(t, "error", "login failed - maintenance in progress")
	c.SetMaintenance(sim.RestrictLogins)
	cl := connect(t, c)
	c.SetMaintenance(sim.NoMaintenance)
	cl.status()
	cl.call("Client.WatchAll", "{}").expect(t, "error-code", "upgrade in progress")
	connect(t, c).watch()
}
