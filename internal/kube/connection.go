package kube

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"jtop/internal/clock"
	"jtop/model"
)

const (
	maxBatch = 256
	// A restarting API server refuses everyone for a moment, so a refusal is believed only after this many attempts.
	attemptsBeforeRefusal = 3
	// refusedRetry is how often a refused resource is asked for again, in case access has been granted.
	refusedRetry = time.Minute
)

// connection is the part of a Watch between two failures. A goroutine for each resource sends it changes, and it alone
// touches the store.
type connection struct {
	*watcher
	client            *client
	running           sync.WaitGroup
	changes           chan change
	started, answered [resourceCount]bool
	// live is set once this connection has published, and publishedRefusals holds what it then said was refused.
	live              bool
	publishedRefusals [resourceCount]bool
	// gone is set for a namespace that was already being deleted. It is listed once, for what is left of it.
	gone error
}

// runConnection lists everything and applies changes, until the connection fails or the namespace is gone.
func (w *watcher) runConnection(ctx context.Context) error {
	c := &connection{watcher: w, changes: make(chan change, maxBatch)}
	defer c.running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if err := c.connect(ctx); err != nil {
		return err
	}
	for r := range events {
		c.start(ctx, r)
	}
	beats := c.heartbeat(ctx)
	for {
		var err error
		select {
		case <-ctx.Done():
			return ctx.Err()
		case result := <-beats:
			err = c.applyBeat(result)
		case first := <-c.changes:
			err = c.applyBatch(ctx, first)
		}
		if err != nil {
			return err
		}
		if err := c.advance(ctx); err != nil {
			return err
		}
	}
}

func (c *connection) connect(ctx context.Context) (err error) {
	c.client, err = c.cluster.connect(ctx, c.pluginRuns)
	if err != nil {
		return err
	}
	if _, err := c.client.login(ctx); err != nil {
		return err
	}
	err = c.identify(ctx)
	if _, isGone := errors.AsType[goneError](err); isGone && !c.listed {
		c.gone = err
		return nil
	}
	return err
}

// start begins to list and watch a resource, unless that has been done.
func (c *connection) start(ctx context.Context, r resource) {
	if c.started[r] {
		return
	}
	c.started[r] = true
	send := func(change change) {
		select {
		case c.changes <- change:
		case <-ctx.Done():
		}
	}
	source := &listWatch{client: c.client, resource: r, namespace: c.namespace, send: send}
	cached := !c.readable[r]
	c.running.Go(func() {
		for {
			send(change{resource: r, err: source.run(ctx, cached)})
			if !clock.Sleep(ctx, refusedRetry) { // any error but a refusal ends ctx
				return
			}
		}
	})
}

func (c *connection) heartbeat(ctx context.Context) <-chan error {
	beats := make(chan error)
	c.running.Go(func() {
		for clock.Sleep(ctx, heartbeatPeriod) {
			select {
			case beats <- c.beat(ctx):
			case <-ctx.Done():
			}
		}
	})
	return beats
}

// beat checks the server. A 429 shows that it is alive, and listing everything again would only add to its load.
// But one that puts the next check far off would let a server that has died since read live.
func (c *connection) beat(ctx context.Context) error {
	err := c.checkNamespace(ctx)
	if errors.Is(err, errThrottled) && time.Until(c.client.throttle.until()) <= answerTimeout {
		return nil
	}
	return err
}

func (c *connection) applyBeat(err error) error {
	if err != nil && c.gone == nil {
		return err
	}
	if c.live {
		c.failures = 0
	}
	c.store.expireFaults()
	return nil
}

// advance starts the watches that are due and hands over what has changed.
func (c *connection) advance(ctx context.Context) error {
	if len(c.store.unbound) > 0 || c.readable[storageClasses] {
		c.start(ctx, storageClasses)
	}
	awaitsClasses := c.started[storageClasses] && !c.answered[storageClasses]
	awaitsListing := awaitsClasses || slices.Contains(c.answered[:events], false)
	if !c.live && awaitsListing {
		return nil
	}
	if c.refused[pods] && c.refused[services] && c.refused[claims] {
		return c.client.refused(pods.request(c.namespace, "list", nil).action)
	}
	c.currentAt = time.Now()
	justCompleted := !c.complete && c.answered[events] && !awaitsClasses
	if justCompleted {
		c.complete = true
	}
	switch {
	case c.gone != nil && c.complete:
		return c.gone
	case c.gone != nil:
	case justCompleted || c.hasNews():
		c.listed, c.live = true, true
		c.publishedRefusals = c.refused
		c.publish(model.Link{State: model.Live})
	}
	c.start(ctx, events) // only now, so that the first table does not share the server and the CPU with them
	return nil
}

func (c *connection) hasNews() bool {
	return !c.live || len(c.store.dirty) > 0 || c.publishedRefusals != c.refused
}

// applyBatch takes all the changes that are waiting. Before the first removal, it asks whether the namespace is being
// deleted. Kubernetes marks a namespace before it empties it, so the objects that explain a failure are kept.
func (c *connection) applyBatch(ctx context.Context, first change) error {
	batch := []change{first}
	for range len(c.changes) {
		batch = append(batch, <-c.changes)
	}
	checked := !c.listed
	for _, next := range batch {
		if !checked && next.mayRemove() {
			if err := c.checkRemoval(ctx); err != nil {
				return err
			}
			checked = true
		}
		if err := c.apply(&next); err != nil {
			return err
		}
	}
	return nil
}

func (c *connection) apply(next *change) error {
	r := next.resource
	switch {
	case next.isListing():
		c.store.replace(r, next.listing)
		c.answered[r], c.readable[r] = true, true
		c.refused[r], c.refusals[r] = false, 0
	case next.deleted:
		c.store.remove(r, next.object)
	case next.err == nil:
		c.store.put(r, next.object)
	case !errors.Is(next.err, ErrRefused) && !errors.Is(next.err, ErrNotFound):
		return next.err
	case c.readable[r] && !c.mayForget(r):
		c.refusals[r]++
		return next.err
	default:
		c.store.forget(r)
		c.answered[r], c.refused[r] = true, true
		c.readable[r] = false
	}
	return nil
}

// mayForget reports whether to carry on without a resource that was readable and is now refused.
// Pods, and anything last seen unsettled, are kept instead, and the link stays stale.
func (c *connection) mayForget(r resource) bool {
	if r == pods || c.refusals[r] < attemptsBeforeRefusal {
		return false
	}
	return !c.store.showsUnready(r)
}
