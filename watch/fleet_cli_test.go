//go:build unix

package watch

import (
	"slices"
	"testing"

	"jtop/internal/monitor/fleet"
	"jtop/internal/sim"
)

func TestAFleetThroughTheJujuCommand(t *testing.T) {
	t.Parallel()
	e := newEstate(t, 0, sim.Options{}, sim.Options{})
	j := standIn{t, e.store}
	j.does("status", printStatus(true))
	j.does("models", `[ "$3" = c0 ] || { echo 'ERROR cannot connect' >&2; exit 1; }
		echo '{"models":[{"name":"admin/shop","model-uuid":"1234","model-type":"iaas"}]}'`)
	f := e.watch("", inMode(ModeOnce), func(o *Options) { o.ViaCLI = true })
	v, err := f.Whole(testContext(t))
	must(t, err)

	wantEqual(t, "the model that juju lists has failed", hasFailed(v.Model("c0:admin/shop")), true)
	wantEqual(t, "the other controller", v.Model("c1:admin/default").Outage.Kind, fleet.Unreachable)
	wantEqual(t, "the commands", slices.Sorted(slices.Values(j.read("calls"))), []string{
		"models -c c0 --format=json", "models -c c1 --format=json", "status -m c0:admin/shop --format=json",
	})
	wantEqual(t, "logins of jtop's own", e.controllers[0].Count("Login"), 0)
	wantError(t, f.LogIn(t.Context(), "c1"), "juju login -c c1")
}
