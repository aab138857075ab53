package juju

import (
	"context"
	"fmt"
	"regexp"
)

var (
	machineOrContainerID = regexp.MustCompile(`^\d+(/[a-z]+/\d+)*$`)
	scalableApplication  = regexp.MustCompile(`^[a-z][a-z0-9-]*$`)
	beforeDryRun         = regexp.MustCompile(`^(2|3\.0)\b`)
)

// firstWithDryRun is the MachineManager of Juju 3.1. An older one ignores the key, and removes the machine.
const firstWithDryRun = 10

// Placement says where a new unit goes. With the zero value, Juju starts a machine or takes an unused one.
type Placement struct {
	Scope     string `json:"scope"`
	Directive string `json:"directive"`
}

// OnMachine places a unit on a machine or container that exists.
func OnMachine(id string) Placement { return Placement{Scope: "#", Directive: id} }

// InNewContainer places a unit in a new LXD container on a host.
func InNewContainer(host string) Placement { return Placement{Scope: "lxd", Directive: host} }

type addUnitsParams struct {
	Application string      `json:"application"`
	Count       int         `json:"num-units"`
	Placement   []Placement `json:"placement"`
}

// AddUnit adds one unit to an application of a machine model, and returns its name.
// An error is ErrNotSent, ErrReplyLost or an *APIError. Sending it again would add another unit.
func (c *Conn) AddUnit(ctx context.Context, app string, to Placement) (string, error) {
	if !scalableApplication.MatchString(app) {
		return "", fail(ErrNotSent, fmt.Sprintf("%q is not an application's name", app), "")
	}
	params := addUnitsParams{Application: app, Count: 1, Placement: []Placement{}}
	if to != (Placement{}) {
		if err := checkMachineID(to.Directive); err != nil {
			return "", err
		}
		params.Placement = []Placement{to}
	}
	var reply struct {
		Units []string `json:"units"`
	}
	if err := c.call(ctx, "Application", "AddUnits", params, &reply); err != nil {
		return "", err
	}
	if len(reply.Units) != 1 || !unitName.MatchString(reply.Units[0]) {
		return "", withClass(ErrReplyLost, notUnderstood("its reply to Application.AddUnits does not name one unit"))
	}
	return reply.Units[0], nil
}

// Removal is what goes with a machine.
type Removal struct {
	Units []string
	// Storage is that which is destroyed, and that which is detached.
	Storage []string
	// Containers counts those on the machine itself.
	Containers int
}

type destroyMachineParams struct {
	Tags   []string `json:"machine-tags"`
	Force  bool     `json:"force,omitzero"`
	DryRun bool     `json:"dry-run,omitzero"`
}

type destroyMachineResult struct {
	Error *APIError `json:"error"`
	Info  *struct {
		Units            []taggedEntity `json:"destroyed-units"`
		DestroyedStorage []taggedEntity `json:"destroyed-storage"`
		DetachedStorage  []taggedEntity `json:"detached-storage"`
		Containers       []struct{}     `json:"destroyed-containers"`
	} `json:"info"`
}

// CanPreviewRemoval reports whether the controller knows what a dry run is, by both its facade and its version.
func (c *Conn) CanPreviewRemoval() bool {
	version, _ := c.Facade("MachineManager")
	return version >= firstWithDryRun && !beforeDryRun.MatchString(c.ServerVersion)
}

// PreviewRemoval asks what would go with a machine or container. Unless CanPreviewRemoval, it sends nothing.
func (c *Conn) PreviewRemoval(ctx context.Context, machine string) (Removal, error) {
	if !c.CanPreviewRemoval() {
		cause := fmt.Sprintf("Juju %s has no dry run, and would really remove %s", c.ServerVersion, machine)
		return Removal{}, fail(ErrNotSent, cause, "")
	}
	// With force, Juju would only log that it could not list the storage.
	return c.destroyMachine(ctx, machine, destroyMachineParams{DryRun: true})
}

// ForceRemoveMachine begins to destroy a machine or container with all that is on it. Errors are as for AddUnit.
func (c *Conn) ForceRemoveMachine(ctx context.Context, machine string) (Removal, error) {
	return c.destroyMachine(ctx, machine, destroyMachineParams{Force: true})
}

func (c *Conn) destroyMachine(ctx context.Context, machine string, params destroyMachineParams) (Removal, error) {
	if err := checkMachineID(machine); err != nil {
		return Removal{}, err
	}
	params.Tags = []string{MachineTag(machine)}
	var reply struct {
		Results []destroyMachineResult `json:"results"`
	}
	if err := c.call(ctx, "MachineManager", "DestroyMachineWithParams", params, &reply); err != nil {
		return Removal{}, err
	}
	var result destroyMachineResult
	if len(reply.Results) == 1 {
		result = reply.Results[0]
	}
	if result.Error != nil {
		return Removal{}, result.Error
	}
	if result.Info == nil {
		const what = "its reply to MachineManager.DestroyMachineWithParams has no result"
		return Removal{}, withClass(ErrReplyLost, notUnderstood(what))
	}
	return Removal{
		Units:      taggedIDs(result.Info.Units),
		Storage:    append(taggedIDs(result.Info.DestroyedStorage), taggedIDs(result.Info.DetachedStorage)...),
		Containers: len(result.Info.Containers),
	}, nil
}

func checkMachineID(id string) error {
	if !machineOrContainerID.MatchString(id) {
		return fail(ErrNotSent, fmt.Sprintf("%q is not the id of a machine or container", id), "")
	}
	return nil
}

func taggedIDs(entities []taggedEntity) []string {
	var ids []string
	for _, entity := range entities {
		ids = append(ids, TagID(entity.Tag))
	}
	return ids
}
