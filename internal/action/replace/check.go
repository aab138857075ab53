// Package replace gives the units of a machine or container that never started a new one, and then destroys it.
//
// [Check] says whether that is safe. [Run] takes the steps: it checks a fresh status, previews the removal, adds the
// new units, checks again, and only then removes. It sends no request twice, and stops at the first that fails.
//
// Juju has no call that removes a machine only if it has not started. One that starts between the last status and the
// removal is destroyed all the same.
package replace

import (
	"errors"
	"fmt"
	"strings"

	"jtop/internal/diagnose"
	"jtop/model"
)

// ErrNoUnits is wrapped by the error for a machine that would be replaced by nothing.
var ErrNoUnits = errors.New("has no units, so there is nothing to replace")

// Target is a machine or container, and the units that go with it.
type Target struct {
	Machine model.Key
	// Units are in Juju's order.
	Units []string
}

// Check returns the target if a machine can be replaced with no loss. The error is a clause that says why not.
func Check(m Model, machine model.Key) (Target, error) {
	if err := checkModel(m); err != nil {
		return Target{}, err
	}
	units, err := unstartedUnits(m, machine)
	if err != nil {
		return Target{}, err
	}
	if len(units) == 0 {
		return Target{}, fmt.Errorf("%s %w", diagnose.Name(machine), ErrNoUnits)
	}
	if machine.Kind == model.Container {
		if err := checkHost(m, machine); err != nil {
			return Target{}, err
		}
	}
	return Target{Machine: machine, Units: units}, nil
}

func checkModel(m Model) error {
	switch {
	case m.Meta.Type == "caas":
		return errors.New("a Kubernetes model has no machines to replace")
	case m.Meta.Type != "iaas" || m.Meta.Name == "":
		return errors.New("jtop cannot tell that this is not the controller model, where it replaces nothing")
	case mayHostController(m):
		return errors.New("jtop replaces nothing in the controller model")
	}
	return nil
}

// mayHostController goes by the name, which Juju gives that model in every version, and which its status carries
// through JAAS too. A user's own model of that name is refused with it. From Juju 3 the charm is a second sign.
func mayHostController(m Model) bool {
	app := m.Get(model.Key{Kind: model.Application, ID: "controller"})
	return m.Meta.Name == "controller" || app != nil && app.Charm == "juju-controller"
}

func checkHost(m Model, container model.Key) error {
	key := container.Host()
	if key.Kind != model.Machine || !strings.HasPrefix(container.ID, key.ID+"/lxd/") {
		return fmt.Errorf("%s is not an LXD container on a machine, the only kind that jtop replaces", container.ID)
	}
	if host := m.Get(key); host == nil || host.Condition() != model.Ready {
		return fmt.Errorf("the host of %s is not up, so a new container could not start", container.ID)
	}
	return nil
}

// unstartedUnits lists the units of a machine, if neither it nor anything on it can hold data.
func unstartedUnits(m Model, machine model.Key) ([]string, error) {
	if err := checkMachine(machine, m.Get(machine)); err != nil {
		return nil, err
	}
	var units []string
	for _, child := range m.Children(machine) {
		if child.Kind != model.Unit {
			return nil, fmt.Errorf("%s holds %s, which would be destroyed with it", diagnose.Name(machine), child.ID)
		}
		if err := checkUnit(m, m.Get(child)); err != nil {
			return nil, err
		}
		units = append(units, child.ID)
	}
	return units, nil
}

func checkMachine(key model.Key, e *model.Entity) error {
	name := diagnose.Name(key)
	switch {
	case !key.Kind.IsMachine():
		return fmt.Errorf("%s is not a machine or container", name)
	case e == nil:
		return fmt.Errorf("%s is no longer in the model", name)
	case e.Dying:
		return fmt.Errorf("%s is already being removed", name)
	case e.Agent.Value == "started":
		return fmt.Errorf("%s has started", name)
	case e.ProviderID != "":
		return fmt.Errorf("%s has an instance (%s), which may hold data", name, e.ProviderID)
	case !e.ProvisioningFailed():
		return fmt.Errorf("%s is being provisioned, and may yet start", name)
	}
	return nil
}

func checkUnit(m Model, unit *model.Entity) error {
	app := m.Get(model.Key{Kind: model.Application, ID: unit.App})
	switch {
	case unit.Dying || app == nil || app.Dying:
		return fmt.Errorf("%s is being removed", unit.ID)
	case unit.Agent.Value != "allocating":
		return fmt.Errorf("%s is no longer allocating, so it may hold data", unit.ID)
	}
	if held := m.Children(unit.Key); len(held) > 0 {
		return fmt.Errorf("%s has the %s %s, which a new unit would not get", unit.ID, held[0].Kind, held[0].ID)
	}
	return nil
}
