package juju

import (
	"context"
	"fmt"
	"regexp"
)

var (
	hostMachineID = regexp.MustCompile(`^\d+$`)
	unitName      = regexp.MustCompile(`^[a-z][a-z0-9-]*/\d+$`)
)

type entityList struct {
	Entities []taggedEntity `json:"entities"`
}

type taggedEntity struct {
	Tag string `json:"tag"`
}

func oneEntity(tag string) entityList { return entityList{[]taggedEntity{{tag}}} }

type retryProvisioningParams struct {
	Machines []string `json:"machines"` // tags
	All      bool     `json:"all"`
}

type resolveParams struct {
	Tags  entityList `json:"tags"`
	Retry bool       `json:"retry"` // false skips the hook
	All   bool       `json:"all"`
}

// resultStyle is how a bulk call reports its items.
type resultStyle int

const (
	resultForEach resultStyle = iota
	failuresOnly
)

// RetryProvisioning asks for a failed machine to be provisioned again. Nil means only that the
// controller took the request; an error is ErrNotSent, ErrReplyLost or an *APIError.
func (c *Conn) RetryProvisioning(ctx context.Context, machine string) error {
	// The controller would answer success for a container, or an id that is none, and do nothing.
	if !hostMachineID.MatchString(machine) {
		cause := fmt.Sprintf("%q is not a machine that Juju can provision again", machine)
		return fail(ErrNotSent, cause, "remove a failed container and add its unit again")
	}
	tag := MachineTag(machine)
	if major(c.ServerVersion) == "2" {
		return c.act(ctx, "Client", "RetryProvisioning", oneEntity(tag), resultForEach)
	}
	params := retryProvisioningParams{Machines: []string{tag}}
	return c.act(ctx, "MachineManager", "RetryProvisioning", params, failuresOnly)
}

// ResolveUnit ends a unit's hook error, by running the hook again if retry is set and by skipping it
// if not. Its results mean the same as those of RetryProvisioning.
func (c *Conn) ResolveUnit(ctx context.Context, unit string, retry bool) error {
	if err := checkUnitName(unit); err != nil {
		return err
	}
	params := resolveParams{Tags: oneEntity(UnitTag(unit)), Retry: retry}
	return c.act(ctx, "Application", "ResolveUnitErrors", params, resultForEach)
}

// act makes a bulk call for one item.
func (c *Conn) act(ctx context.Context, facade, method string, params any, style resultStyle) error {
	var reply struct {
		Results []struct {
			Error *APIError `json:"error"`
		} `json:"results"`
	}
	if err := c.call(ctx, facade, method, params, &reply); err != nil {
		return err
	}
	for _, result := range reply.Results {
		if result.Error != nil {
			return result.Error
		}
	}
	if style == resultForEach && len(reply.Results) == 0 {
		return withClass(ErrReplyLost, notUnderstood("its reply to "+facade+"."+method+" has no result"))
	}
	return nil
}

func checkUnitName(unit string) error {
	if !unitName.MatchString(unit) {
		return fail(ErrNotSent, fmt.Sprintf("%q is not a unit's name", unit), "")
	}
	return nil
}
