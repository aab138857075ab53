package kube

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"jtop/internal/clock"
)

// teardownGrace is how long the deletion of a controller's objects is held back, to see if its namespace follows.
const teardownGrace = 3 * time.Second

// goneError ends a watch, and says what was deleted.
type goneError string

func (e goneError) Error() string { return string(e) }

// identify learns which namespace has the name, so that a later one of that name is not taken for it.
func (c *connection) identify(ctx context.Context) error {
	if c.identity != nil {
		return c.checkNamespace(ctx)
	}
	namespace, err := c.client.namespace(ctx, c.namespace)
	switch {
	case errors.Is(err, ErrRefused):
		return nil
	case errors.Is(err, ErrNoNamespace) && c.listed:
		return c.deleted()
	case err != nil:
		return err
	}
	c.identity = namespace
	return c.compareNamespace(namespace)
}

// checkNamespace shows that the server is alive and the namespace still there.
func (c *connection) checkNamespace(ctx context.Context) error {
	if c.identity == nil {
		err := c.client.get(ctx, request{path: "/version", action: "get its version"}, &struct{}{})
		if errors.Is(err, ErrRefused) || errors.Is(err, ErrNotFound) {
			return nil
		}
		return err
	}
	namespace, err := c.client.namespace(ctx, c.namespace)
	if errors.Is(err, ErrNoNamespace) {
		return c.deleted()
	} else if err != nil {
		return err
	}
	return c.compareNamespace(namespace)
}

func (c *connection) compareNamespace(now *metadata) error {
	if now.Deleted != nil || now.UID != c.identity.UID {
		return c.deleted()
	}
	return nil
}

func (c *connection) deleted() error {
	return goneError(fmt.Sprintf("namespace %q has been deleted", c.namespace))
}

// checkRemoval returns a goneError if a removal is part of the end of the namespace or of a bootstrap.
func (c *connection) checkRemoval(ctx context.Context) error {
	if c.identity != nil {
		if err := c.checkNamespace(ctx); err != nil {
			return err
		}
	}
	if !c.mayBeFailedBootstrap() {
		return nil
	}
	removed, err := c.removedControllerObject(ctx)
	switch {
	case removed == "":
		return err
	case c.opts.Bootstrap:
		return goneError(removed + " has been deleted, as Juju does when a bootstrap fails")
	}
	const checks = 10
	deadline := time.Now().Add(teardownGrace)
	for time.Now().Before(deadline) && clock.Sleep(ctx, teardownGrace/checks) {
		if err := c.checkNamespace(ctx); err != nil {
			return err
		}
	}
	return nil
}

// mayBeFailedBootstrap is false if the controller is up, or if the deletion of its namespace could not be seen.
func (c *connection) mayBeFailedBootstrap() bool {
	if c.opts.Bootstrap {
		return true
	}
	controller := lookup[*pod](c.store, pods, controllerPod)
	isUp := controller != nil && controller.condition("Ready").holds()
	return c.identity != nil && !isUp
}

// removedControllerObject names the controller's service or StatefulSet if it has been deleted since it was last seen.
func (c *connection) removedControllerObject(ctx context.Context) (string, error) {
	for _, at := range []ref{{services, controllerService}, {statefulSets, controllerSet}} {
		seen := c.store.objects[at.resource][at.name]
		if seen == nil || seen.meta().Deleted != nil {
			continue
		}
		var list objectList[bare]
		if err := c.client.get(ctx, at.resource.request(c.namespace, "list", nil), &list); err != nil {
			return "", err
		}
		exists := slices.ContainsFunc(list.Items, func(b bare) bool {
			return b.Metadata.Name == at.name && b.Metadata.Deleted == nil
		})
		if !exists {
			return at.resource.describe().plural + "/" + at.name, nil
		}
	}
	return "", nil
}
