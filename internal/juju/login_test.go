package juju

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"jtop/internal/sim"
)

func readWholeLog(t *testing.T, conn *Conn, query LogQuery) (string, error) {
	t.Helper()
	var lines []string
	query.NoTail = true
	err := conn.DebugLog(t.Context(), query, func(r LogRecord) { lines = append(lines, r.Message) })
	return strings.Join(lines, " "), err
}

func TestEveryLoginOnEveryVersion(t *testing.T) {
	for name, login := range map[string]sim.LoginMethod{
		"password": sim.Password, "macaroon": sim.LocalMacaroon, "external": sim.ExternalUser,
		"token": sim.SessionToken, "client": sim.ClientCredentials,
	} {
		for _, version := range sim.Versions() {
			t.Run(name+"/"+string(version), func(t *testing.T) {
				controller, e := startSim(t, sim.Options{Login: login, Version: version})
				controller.Model().Fill(3)
				controller.Model().Log("0", "INFO", "juju.worker", "hello")
				var debug bytes.Buffer
				handler := slog.NewTextHandler(&debug, &slog.HandlerOptions{Level: slog.LevelDebug})
				conn := e.connect(t, Options{Log: slog.New(handler)})
				wantEqual(t, "version", conn.ServerVersion, string(version))
				wantEqual(t, "user", conn.User, controller.Credentials().User)
				wantEqual(t, "all-watcher", conn.CanWatch(), version != sim.Juju40)
				status, err := conn.FullStatus(t.Context())
				check(t, err)
				wantEqual(t, "machines", len(status.Machines), 1)
				if conn.CanWatch() {
					_, err = watch(t, conn).Next(t.Context())
					check(t, err)
				}
				log, err := readWholeLog(t, conn, LogQuery{})
				check(t, err)
				wantEqual(t, "log", log, "hello")

				conn.Close()
				for _, secret := range controller.Secrets() {
					wantEqual(t, "a secret in the debug log", strings.Contains(debug.String(), secret), false)
				}
				steps := []string{"msg=dial", "server-version=" + string(version), "Client:", "method=Client.FullStatus", "took="}
				for _, step := range steps {
					wantEqual(t, step+" in the debug log", strings.Contains(debug.String(), step), true)
				}
			})
		}
	}
}

func TestClientVersionIsRenegotiatedOnce(t *testing.T) {
	for _, version := range []sim.Version{sim.Juju29, sim.Juju31} {
		controller, e := startSim(t, sim.Options{Version: version})
		e.edit(t, "controllers.yaml", "agent-version: .*", "agent-version: 4.0.1")
		opts := Options{Credentials: new(Credentials)}
		watch(t, e.connect(t, opts))
		watch(t, e.connect(t, opts))
		wantEqual(t, "logins", controller.Count("Login"), 3)
	}
}

func TestLoginThatRefusesTheClientVersion(t *testing.T) {
	var tried int
	_, e, opts := serveTLS(t, scripted(func(scriptedCall) string {
		tried++
		return `"error":"client incompatible with server 9.0","error-code":"incompatible client"`
	}))
	_, err := e.dial(t, opts)
	wantError(t, err, ErrProtocol, "--via-cli")
	wantEqual(t, "versions tried", tried, 3)
}

func TestRejectedCredentialsAreNotTriedInALoop(t *testing.T) {
	for login, c := range map[sim.LoginMethod]struct {
		logins int
		phrase string
	}{
		sim.Password:          {2, "accounts.yaml"}, // the second tells it from a removed model
		sim.LocalMacaroon:     {1, "has expired"},
		sim.ExternalUser:      {1, "has expired"},
		sim.SessionToken:      {1, "juju logout"},
		sim.ClientCredentials: {1, "JUJU_CLIENT_SECRET"},
	} {
		controller, e := startSim(t, sim.Options{Login: login})
		controller.ChangeCredentials()
		_, err := e.dial(t, Options{})
		wantError(t, err, ErrRejected, c.phrase, "--via-cli")
		wantEqual(t, fmt.Sprint("calls of login ", login), controller.Count(""), c.logins)
	}
}

func TestAnExpiredTokenWithNobodyToAsk(t *testing.T) {
	controller, e := startSim(t, sim.Options{Login: sim.SessionToken})
	controller.ExpireSession()
	_, err := e.dial(t, Options{})
	wantError(t, err, ErrRejected, "has expired", "--via-cli")
	wantEqual(t, "calls", controller.Count(""), 1)
}

func TestPasswordPrompt(t *testing.T) {
	controller, e := startSim(t, sim.Options{Login: sim.LocalMacaroon})
	controller.ExpireSession()
	typed, prompts := "wrong", 0
	prompt := func(_ context.Context, user, name string) (string, error) {
		prompts++
		wantEqual(t, "prompt", user+"@"+name, "admin@sim")
		return typed, nil
	}
	opts := Options{Credentials: new(Credentials), Password: prompt}
	_, err := e.dial(t, opts)
	wantError(t, err, ErrRejected)
	wantEqual(t, "prompts", prompts, 1)

	typed = controller.Credentials().Password
	e.connect(t, opts)
	_, err = readWholeLog(t, e.connect(t, opts), LogQuery{})
	check(t, err)
	wantEqual(t, "prompts after a reconnect", prompts, 2)
}

func TestCookieRenewedByTheJujuCommand(t *testing.T) {
	controller, e := startSim(t, sim.Options{Login: sim.LocalMacaroon})
	conn := e.connect(t, Options{})
	controller.ExpireSession()
	_, err := readWholeLog(t, conn, LogQuery{})
	wantError(t, err, ErrRejected, "juju login -c sim")
	check(t, controller.WriteStore(e["JUJU_DATA"]))
	_, err = readWholeLog(t, conn, LogQuery{})
	check(t, err)
}

func TestDeviceFlow(t *testing.T) {
	controller, e := startSim(t, sim.Options{Login: sim.SessionToken})
	controller.ExpireSession()
	var notices []string
	visit := func(url, code string) { notices = append(notices, url+" "+code) }
	opts := Options{Credentials: new(Credentials), PingInterval: time.Millisecond, Visit: visit}
	result := background(func() error {
		_, err := e.dial(t, opts)
		return err
	})
	eventually(t, "the wait for the user", func() bool { return controller.Count("GetDeviceSessionToken") > 0 })
	controller.ApproveDevice()
	check(t, result())
	_, err := readWholeLog(t, e.connect(t, opts), LogQuery{})
	check(t, err)
	wantEqual(t, "notices", strings.Join(notices, ","), sim.DeviceURI+" "+sim.DeviceCode)
}

func TestJIMMIsPingedWhileTheUserIsAwayAndWhileTheConnectionIsBusy(t *testing.T) {
	controller, e := startSim(t, sim.Options{Login: sim.SessionToken})
	controller.ExpireSession()
	target, err := e.store(t).SelectController("")
	check(t, err)
	opts := Options{PingInterval: time.Hour, jimmPingInterval: time.Millisecond, Visit: func(string, string) {}}
	result := background(func() error {
		_, err := dialTarget(t, target, opts)
		return err
	})
	eventually(t, "pings while the user is away", func() bool { return controller.Count("Ping") > 1 })
	controller.ApproveDevice()
	check(t, result())
	pings := controller.Count("Ping")
	eventually(t, "pings with no silence", func() bool { return controller.Count("Ping") > pings+2 })
}

func TestModelGoneIsNotAWrongPassword(t *testing.T) {
	for _, login := range []sim.LoginMethod{sim.Password, sim.ExternalUser, sim.SessionToken, sim.ClientCredentials} {
		controller, e := startSim(t, sim.Options{Login: login})
		conn := e.connect(t, Options{})
		controller.Model().Destroy()
		_, err := conn.FullStatus(t.Context())
		wantError(t, err, ErrModelGone)
		_, err = e.dial(t, Options{})
		wantError(t, err, ErrModelGone, "juju models")
		wantEqual(t, "also rejected", errors.Is(err, ErrRejected), false)

		controller.AddModel(sim.ModelOptions{Name: "default"})
		_, err = e.dial(t, Options{})
		wantError(t, err, ErrModelGone, "a new model has its name")
	}
}

func TestAccess(t *testing.T) {
	controller, e := startSim(t, sim.Options{})
	for access, want := range map[sim.Access]bool{sim.Read: false, sim.Write: true, sim.Admin: true} {
		controller.SetAccess(access)
		wantEqual(t, string(access), e.connect(t, Options{}).CanWrite(), want)
	}
	controller.SetAccess(sim.NoAccess)
	_, err := e.dial(t, Options{})
	wantError(t, err, ErrRejected, "juju grant")
}

func TestModelMissingFromTheStore(t *testing.T) {
	for _, version := range sim.Versions() {
		controller, e := startSim(t, sim.Options{Version: version})
		added := controller.AddModel(sim.ModelOptions{Name: "openstack"})
		for _, name := range []string{"openstack", added.UUID()[:6]} {
			e["JUJU_MODEL"] = name
			wantEqual(t, "model", e.connect(t, Options{}).Target().Model, Model{"admin/openstack", added.UUID(), "iaas"})
		}
		e["JUJU_MODEL"] = "opnestack"
		_, err := e.dial(t, Options{})
		wantError(t, err, ErrUnknownModel, "did you mean admin/openstack?")

		controller.Stop()
		e["JUJU_MODEL"] = "defualt"
		_, err = e.dial(t, Options{})
		wantError(t, err, ErrUnreachable, "did you mean admin/default?", "cannot reach")
	}
}

func TestMigratedModel(t *testing.T) {
	controller, e := startSim(t, sim.Options{})
	other, _ := startSim(t, sim.Options{Name: "new"})
	target := e.connect(t, Options{}).Target()
	controller.Model().Migrate(other)
	_, err := dialTarget(t, target, Options{})
	wantError(t, err, ErrMigrated, other.Addresses()[0], "juju login")

	check(t, controller.WriteStore(e["JUJU_DATA"], other))
	target, err = target.Reload()
	check(t, err)
	_, err = dialTarget(t, target, Options{})
	wantError(t, err, ErrMigrated, "-m new:admin/default")
	migration, _ := errors.AsType[*Migration](err)
	wantEqual(t, "controller", migration.Controller, "new")
	wantEqual(t, "logins there", other.Count(""), 0)
}

func TestRedirectIsFollowedOnce(t *testing.T) {
	front, e := startSim(t, sim.Options{Login: sim.ExternalUser})
	back, _ := startSim(t, sim.Options{Name: "back", Identity: front, Login: sim.ExternalUser})
	moved := front.Model().Redirect(back)
	moved.Log("0", "INFO", "juju.worker", "behind")
	log, err := readWholeLog(t, e.connect(t, Options{}), LogQuery{})
	check(t, err)
	wantEqual(t, "log", log, "behind")

	third, _ := startSim(t, sim.Options{Name: "third", Identity: front, Login: sim.ExternalUser})
	moved.Redirect(third)
	_, err = e.dial(t, Options{})
	wantError(t, err, ErrProtocol, "--via-cli")
}

func TestMaintenanceIsTemporary(t *testing.T) {
	controller, e := startSim(t, sim.Options{})
	controller.SetMaintenance(sim.RefuseLogins)
	_, err := e.dial(t, Options{})
	wantError(t, err, ErrTemporary, "maintenance")
	controller.SetMaintenance(sim.RestrictLogins)
	_, err = e.connect(t, Options{}).WatchAll(t.Context())
	wantError(t, err, ErrTemporary)
}

func TestFaultsDuringLogin(t *testing.T) {
	for effect, class := range map[sim.Effect]error{
		sim.DropBefore: ErrUnreachable, sim.DropAfter: ErrUnreachable, sim.Hang: ErrUnreachable,
		sim.Garbage: ErrProtocol, sim.Misshapen: ErrProtocol,
	} {
		controller, e := startSim(t, sim.Options{})
		controller.Inject(sim.Fault{Method: "Login", Effect: effect})
		var opts Options
		if effect == sim.Hang {
			opts.LoginTimeout = 20 * time.Millisecond
		}
		_, err := e.dial(t, opts)
		wantError(t, err, class)
	}
}

func TestEchoedPasswordIsRedacted(t *testing.T) {
	_, e, opts := serveTLS(t, scripted(func(scriptedCall) string {
		return `"error":"hunter2-planted is wrong","error-code":"unauthorized access"`
	}))
	_, err := e.dial(t, opts)
	wantError(t, err, ErrRejected, "[redacted] is wrong")
}
