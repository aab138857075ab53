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

// RetryProvisioning asks for a failed machine to be provisioned again. Nil means only that the
// controller took the request; an error is ErrNotSent, ErrReplyLost or an *APIError.
func (c *Conn) RetryProvisioning(ctx context.Context, machine string) error {
	// The controller would answer success for a container, or an id that is none, and do nothing.
	if !hostMachineID.MatchString(machine) {
		return fail(ErrNotSent, fmt.Sprintf("%q is not a machine that Juju can provision again", machine), "remove a failed container and add its unit again")
	}
	tag := MachineTag(machine)
	if major(c.ServerVersion) == "2" {
		return c.act(ctx, "Client", "RetryProvisioning", oneEntity(tag), true)
	}
	return c.act(ctx, "MachineManager", "RetryProvisioning", map[string]any{"machines": []string{tag}, "all": false}, false)
}

// ResolveUnit ends a unit's hook error, by running the hook again if retry is set and by skipping it
// if not. Its results mean the same as those of RetryProvisioning.
func (c *Conn) ResolveUnit(ctx context.Context, unit string, retry bool) error {
	if !unitName.MatchString(unit) {
		return fail(ErrNotSent, fmt.Sprintf("%q is not a unit's name", unit), "")
	}
	return c.act(ctx, "Application", "ResolveUnitErrors", map[string]any{"tags": oneEntity(UnitTag(unit)), "retry": retry, "all": false}, true)
}

// act makes a bulk call for one item. Some such calls list failures only, and do not confirm.
func (c *Conn) act(ctx context.Context, facade, method string, params any, confirms bool) error {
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
	if confirms && len(reply.Results) == 0 {
		return also(ErrReplyLost, notUnderstood("its reply to "+facade+"."+method+" has no result"))
	}
	return nil
}
