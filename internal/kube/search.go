package kube

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"jtop/internal/clock"
)

// Search looks for one namespace as often as it takes. It is not safe for concurrent use.
type Search struct {
	// From lists the candidates as they are now. A Watch of the cluster that is found calls it too.
	From func() Candidates
	Want Want

	// tried holds the fingerprints of the last Find's candidates.
	tried      []string
	usesPlugin bool
}

// Find is the function Find, on the candidates as they are now.
func (s *Search) Find(ctx context.Context) (Found, error) {
	from, want := s.From, s.Want
	load := func() []*attempt { return from().attempts(want) }
	attempts := load()
	s.tried = fingerprints(attempts)
	s.usesPlugin = slices.ContainsFunc(attempts, func(a *attempt) bool {
		return a.cluster != nil && a.cluster.plugin != nil
	})
	found, err := tryAll(ctx, attempts, want)
	if err == nil {
		found.Cluster.renewal = &renewal{load: load, tried: s.tried}
	}
	return found, err
}

// AwaitRetry waits until another Find could go differently, after err has ended the last one or its Watch.
// That is after delay if err may pass by itself, and in any case once a kubeconfig or a stored login has changed, which
// it checks at the given period. It reports false if ctx ended first.
func (s *Search) AwaitRetry(ctx context.Context, err error, delay, period time.Duration) bool {
	waiting, cancel := context.WithCancel(ctx)
	defer cancel()
	switch {
	case s.mayPass(err):
		defer time.AfterFunc(delay, cancel).Stop()
	case errors.Is(err, ErrRefused):
		defer time.AfterFunc(refusedRetry, cancel).Stop()
	}
	for clock.Sleep(waiting, period) {
		if !slices.Equal(fingerprints(s.From().attempts(s.Want)), s.tried) {
			break
		}
	}
	return ctx.Err() == nil
}

func (s *Search) mayPass(err error) bool {
	if errors.Is(err, ErrRejected) || errors.Is(err, ErrBadConfig) {
		return s.usesPlugin // the user may install it or log in to it, and it limits its own runs
	}
	return errors.Is(err, ErrUnreachable) || errors.Is(err, ErrNoNamespace)
}

// fingerprints tell whether the candidates have changed. One that cannot be loaded is known by its error.
func fingerprints(attempts []*attempt) []string {
	prints := make([]string, len(attempts))
	for i, a := range attempts {
		if a.cluster != nil {
			prints[i] = a.cluster.fingerprint
		} else {
			prints[i] = a.err.Error()
		}
	}
	return prints
}

// renewal is how a cluster that was found looks for a newer login.
type renewal struct {
	load  func() []*attempt
	tried []string
}

// renewed returns the cluster to try after a failure: c, unless a new login for the same server has appeared and c's
// own has been replaced or rejected.
func (c *Cluster) renewed(failure error) *Cluster {
	if c.renewal == nil {
		return c
	}
	attempts := c.renewal.load()
	current := fingerprints(attempts)
	if slices.Contains(current, c.fingerprint) && !errors.Is(failure, ErrRejected) {
		return c
	}
	var best *Cluster
	for _, a := range attempts {
		other := a.cluster
		if other == nil || slices.Contains(c.renewal.tried, other.fingerprint) {
			continue
		}
		if other.address() != c.address() {
			continue // a namespace of this name there would be another one
		}
		if best == nil || other.origin == c.origin {
			best = other
		}
	}
	if best == nil {
		return c
	}
	best.renewal = &renewal{load: c.renewal.load, tried: current}
	return best
}

// Cache keeps what must outlast one Find: the tokens of credential plugins, and servers' requests to slow down.
// Its zero value is ready, and it is safe for concurrent use.
type Cache struct {
	plugins   sync.Map // *plugin, by its fingerprint
	throttles sync.Map // *throttle, by the server's address
}

// share gives a new cluster the plugin and throttle of earlier ones like it.
func (cache *Cache) share(c *Cluster) {
	known, _ := cache.throttles.LoadOrStore(c.address(), c.throttle)
	c.throttle = known.(*throttle)
	if c.plugin != nil {
		known, _ := cache.plugins.LoadOrStore(c.address()+" "+c.plugin.fingerprint(), c.plugin)
		c.plugin = known.(*plugin)
	}
}
