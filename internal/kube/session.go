package kube

import (
	"context"
	"errors"
	"fmt"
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
	// teardownGrace is how long the deletion of a controller's objects is held back, to see if its namespace follows.
	teardownGrace = 3 * time.Second
)

// session is one connection's part of a Watch. Feeds run beside it, and only the session touches the store.
type session struct {
	*watcher
	client            *client
	running           sync.WaitGroup
	changes           chan change
	started, answered [resourceCount]bool
	// live is set once this session has published, and told holds the refusals that it has published.
	live bool
	told [resourceCount]bool
}

// runSession lists everything and applies changes, until the connection fails or the namespace is gone.
func (w *watcher) runSession(ctx context.Context) error {
	s := &session{watcher: w, changes: make(chan change, maxBatch)}
	defer s.running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var err error
	s.client, err = w.cluster.connect(ctx, w.pluginRuns)
	if err != nil {
		return err
	}
	if _, err := s.client.login(ctx); err != nil {
		return err
	}
	// A namespace that is already being deleted is still listed once, for what is left of it.
	ending := s.identify(ctx)
	if _, gone := errors.AsType[goneError](ending); ending != nil && (w.listed || !gone) {
		return ending
	}
	for r := range events {
		s.start(ctx, r)
	}
	beats := s.heartbeat(ctx)
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case err := <-beats:
			if err != nil && ending == nil {
				return err
			}
			if s.live {
				s.failures = 0
			}
			s.store.expireFaults()
		case first := <-s.changes:
			if err := s.applyBatch(ctx, first); err != nil {
				return err
			}
		}
		if err := s.advance(ctx, ending); err != nil {
			return err
		}
	}
}

func (s *session) start(ctx context.Context, r resource) {
	if s.started[r] {
		return
	}
	s.started[r] = true
	send := func(c change) {
		select {
		case s.changes <- c:
		case <-ctx.Done():
		}
	}
	f := &feed{client: s.client, resource: r, namespace: s.namespace, send: send}
	cached := !s.readable[r]
	s.running.Go(func() {
		for again := true; again; again = clock.Sleep(ctx, refusedRetry) { // any other error ends the session
			send(change{resource: r, err: f.run(ctx, cached)})
		}
	})
}

func (s *session) heartbeat(ctx context.Context) <-chan error {
	beats := make(chan error)
	s.running.Go(func() {
		for clock.Sleep(ctx, heartbeatPeriod) {
			select {
			case beats <- s.beat(ctx):
			case <-ctx.Done():
			}
		}
	})
	return beats
}

// beat checks the server. A 429 shows that it is alive, and listing everything again would only add to its load.
// But one that puts the next check far off would let a server that has died since read live.
func (s *session) beat(ctx context.Context) error {
	err := s.checkNamespace(ctx)
	if errors.Is(err, errThrottled) && time.Until(s.client.throttle.until()) <= answerTimeout {
		return nil
	}
	return err
}

// advance starts the feeds that are due and hands over what has changed.
func (s *session) advance(ctx context.Context, ending error) error {
	if len(s.store.unbound) > 0 || s.readable[storageClasses] {
		s.start(ctx, storageClasses)
	}
	classesIn := s.answered[storageClasses] == s.started[storageClasses]
	if !s.live && (slices.Contains(s.answered[:events], false) || !classesIn) {
		return nil
	}
	if s.refused[pods] && s.refused[services] && s.refused[claims] {
		return s.client.refused(pods.request(s.namespace, "list", nil).action)
	}
	s.heard = time.Now()
	wasComplete := s.complete
	s.complete = s.complete || s.answered[events] && classesIn
	if ending != nil && s.complete {
		return ending
	}
	if ending == nil && (!s.live || s.complete != wasComplete || len(s.store.dirty) > 0 || s.told != s.refused) {
		s.listed, s.live, s.told = true, true, s.refused
		s.publish(model.Link{State: model.Live})
	}
	s.start(ctx, events) // only now, so that the first table does not share the server and the CPU with them
	return nil
}

// applyBatch takes all the changes that are waiting. Before the first that takes anything away, it asks whether the
// namespace is going: that is decided before its contents are deleted, so no evidence can slip away unnoticed.
func (s *session) applyBatch(ctx context.Context, first change) error {
	batch := []change{first}
	for range len(s.changes) {
		batch = append(batch, <-s.changes)
	}
	checked := !s.listed
	for _, c := range batch {
		if !checked && s.mayRemove(&c) {
			if err := s.checkRemoval(ctx); err != nil {
				return err
			}
			checked = true
		}
		if err := s.apply(&c); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) mayRemove(c *change) bool {
	switch {
	case c.resource >= events || c.err != nil:
		return false
	case c.isListing():
		return true
	}
	return c.deleted || c.object.meta().Deleted != nil
}

func (s *session) apply(c *change) error {
	r := c.resource
	switch {
	case c.isListing():
		s.store.replace(r, c.listing)
		s.answered[r], s.readable[r], s.refused[r], s.refusals[r] = true, true, false, 0
	case c.deleted:
		s.store.remove(r, c.object)
	case c.err == nil:
		s.store.put(r, c.object)
	case !errors.Is(c.err, ErrRefused) && !errors.Is(c.err, ErrNotFound):
		return c.err
	case s.readable[r] && !s.mayForget(r):
		s.refusals[r]++
		return c.err
	default:
		s.store.forget(r)
		s.answered[r], s.readable[r], s.refused[r] = true, false, true
	}
	return nil
}

// mayForget reports whether to carry on without a resource that was readable and is now refused.
// Pods, and anything last seen unsettled, are kept instead, and the link stays stale.
func (s *session) mayForget(r resource) bool {
	if r == pods || s.refusals[r] < attemptsBeforeRefusal {
		return false
	}
	return !s.store.showsUnready(r)
}

// identify learns which namespace has the name, so that a later one of that name is not taken for it.
func (s *session) identify(ctx context.Context) error {
	if s.identity != nil {
		return s.checkNamespace(ctx)
	}
	namespace, err := s.client.namespace(ctx, s.namespace)
	switch {
	case errors.Is(err, ErrRefused):
		return nil
	case errors.Is(err, ErrNoNamespace) && s.listed:
		return s.deleted()
	case err != nil:
		return err
	}
	s.identity = namespace
	return s.judgeNamespace(namespace)
}

// checkNamespace shows that the server is alive and the namespace still there.
func (s *session) checkNamespace(ctx context.Context) error {
	if s.identity == nil {
		err := s.client.get(ctx, request{path: "/version", action: "get its version"}, &struct{}{})
		if errors.Is(err, ErrRefused) || errors.Is(err, ErrNotFound) {
			return nil
		}
		return err
	}
	namespace, err := s.client.namespace(ctx, s.namespace)
	if errors.Is(err, ErrNoNamespace) {
		return s.deleted()
	} else if err != nil {
		return err
	}
	return s.judgeNamespace(namespace)
}

func (s *session) judgeNamespace(now *metadata) error {
	if now.Deleted != nil || now.UID != s.identity.UID {
		return s.deleted()
	}
	return nil
}

func (s *session) deleted() error {
	return goneError(fmt.Sprintf("namespace %q has been deleted", s.namespace))
}

// checkRemoval returns a goneError if a removal is part of the end of the namespace or of a bootstrap.
func (s *session) checkRemoval(ctx context.Context) error {
	if s.identity != nil {
		if err := s.checkNamespace(ctx); err != nil {
			return err
		}
	}
	controller := lookup[*pod](s.store, pods, controllerPod)
	if !s.opts.Bootstrap && (s.identity == nil || controller != nil && controller.condition("Ready").holds()) {
		return nil
	}
	removed, err := s.removedControllerObject(ctx)
	switch {
	case removed == "":
		return err
	case s.opts.Bootstrap:
		return goneError(removed + " has been deleted, as Juju does when a bootstrap fails")
	}
	for deadline := time.Now().Add(teardownGrace); err == nil && time.Now().Before(deadline) && clock.Sleep(ctx, teardownGrace/10); {
		err = s.checkNamespace(ctx)
	}
	return err
}

// removedControllerObject names the controller's service or StatefulSet, if it was whole when last seen and no longer is.
func (s *session) removedControllerObject(ctx context.Context) (string, error) {
	for _, at := range []ref{{services, controllerService}, {statefulSets, controllerSet}} {
		seen := s.store.objects[at.resource][at.name]
		if seen == nil || seen.meta().Deleted != nil {
			continue
		}
		var list objectList[bare]
		if err := s.client.get(ctx, at.resource.request(s.namespace, "list", nil), &list); err != nil {
			return "", err
		}
		if !slices.ContainsFunc(list.Items, func(b bare) bool { return b.Metadata.Name == at.name && b.Metadata.Deleted == nil }) {
			return at.resource.describe().plural + "/" + at.name, nil
		}
	}
	return "", nil
}
