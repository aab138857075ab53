package watch

import (
	"testing"
	"time"

	"jtop/internal/clock"
	"jtop/internal/diagnose"
	"jtop/internal/juju"
	"jtop/internal/sim"
)

func TestRejectedCredentialsWaitForTheStoreToChange(t *testing.T) {
	t.Parallel()
	methods := map[string]sim.LoginMethod{
		"password": sim.Password, "macaroon": sim.LocalMacaroon, "token": sim.SessionToken,
	}
	for name, method := range methods {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := settledWorld(t, sim.Options{Login: method})
			w.m.SetWorkload("db/0", "waiting", "for a peer")
			s := w.live()
			waiting := waitForAll(t, w.live(inMode(ModeWait)))
			w.ChangeCredentials()
			w.DropConnections()
			wantIs(t, waiting.result(), juju.ErrRejected)
			snap := await(t, s, "a rejection", staleBecause("when the stored login changes"))
			wantEqual(t, "a planned attempt", snap.Meta.Link.NextAttempt.IsZero(), true)

			calls := w.Count("")
			clock.Sleep(t.Context(), 5*quick().LastRetry) // only time can show that nothing is tried
			wantEqual(t, "calls since", w.Count("")-calls, 0)
			must(t, w.WriteStore(w.store))
			w.converge(s)
		})
	}
}

func TestABrowserLoginOutlastsJIMMsSilence(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{Login: sim.SessionToken})
	w.ExpireSession()
	const silence = time.Second
	s := w.open(inMode(ModeWait), func(o *Options) {
		o.timing.Silence = silence
		o.Visit = func(string, string) { time.AfterFunc(2*silence, w.ApproveDevice) }
	})
	w.converge(s)
	wantEqual(t, "codes that the user was given", w.Count("LoginDevice"), 1)
}

func TestAFatalLoginErrorIsARejection(t *testing.T) {
	t.Parallel()
	for name, login := range map[string]sim.LoginMethod{"token": sim.SessionToken, "client": sim.ClientCredentials} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := settledWorld(t, sim.Options{Login: login})
			old := w.Credentials()
			w.ChangeCredentials()
			s := w.open(inMode(ModeWait), func(o *Options) {
				if login == sim.ClientCredentials {
					o.Environ = append(o.Environ, "JUJU_CLIENT_ID="+old.ClientID, "JUJU_CLIENT_SECRET="+old.ClientSecret)
				}
			})
			wantIs(t, s.Started(testContext(t)), juju.ErrRejected)
			wantEqual(t, "calls", w.Count(""), 1)
		})
	}
}

func TestOneStrangersCertificateDoesNotMakeAnOutageFinal(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	stranger := newWorld(t, sim.Options{}).Addresses()[0]
	w.AlsoAt(stranger)
	must(t, w.WriteStore(w.store))
	w.Stop()
	s := w.open(inMode(ModeWait))
	await(t, s, "a reason that names the stranger", reasonHas(stranger))
	must(t, w.Restart())
	must(t, startWait(t, s, diagnose.Goal{}, WaitOptions{Settle: settle}).result())
}
