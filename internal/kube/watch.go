package kube

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"jtop/internal/clock"
	"jtop/model"
)

const maxRetryDelay = 8 * time.Second

// WatchOptions adjust Watch.
type WatchOptions struct {
	// Bootstrap has updates carry Steps, and takes the deletion of the controller's service or StatefulSet for the end.
	Bootstrap bool
}

// Update is what has changed in a namespace. All but Changed and Removed is given in full every time.
type Update struct {
	// Changed holds entities that are new or may have changed. Apply them, and Removed, before Link.
	Changed []model.Entity
	Removed []model.Key
	// Listed is set once every entity has been handed over, and Complete once their events have been too.
	Listed, Complete bool
	// Link is Connecting (with the reason, after a failed attempt), Live, Stale or Gone. Its times are local.
	Link model.Link
	// Notices say what the credentials may not read. They come no sooner than Complete.
	Notices []string
	Steps   []model.Step
	// Cluster has the login in use, which is replaced if its kubeconfig changes while the watch is failing.
	Cluster *Cluster
}

// Watch follows a namespace and calls deliver, from the calling goroutine, with each update.
//
// It returns ctx's error when that ends, and nil after an update that says Gone: what was handed over until then is the
// namespace as it stood before its deletion. Before the first listing it gives up with any Cause but ErrUnreachable.
// In every other case it keeps trying. It leaves no goroutine behind.
func (c *Cluster) Watch(ctx context.Context, namespace string, opts WatchOptions, deliver func(Update)) error {
	w := &watcher{cluster: c, namespace: namespace, opts: opts, deliver: deliver, store: newStore(time.Now)}
	w.pluginRuns = newTaskGroup(ctx)
	defer w.pluginRuns.stop()
	for {
		err := w.runConnection(ctx)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if gone, ok := errors.AsType[goneError](err); ok {
			w.listed, w.complete = true, true
			w.publish(model.Link{State: model.Gone, Reason: string(gone), Since: w.currentAt})
			return nil
		}
		if !w.listed && !errors.Is(err, ErrUnreachable) {
			return err
		}
		delay := min(time.Second<<min(w.failures, 8)/2, maxRetryDelay)
		delay = max(delay, time.Until(w.cluster.throttle.until()))
		w.failures++
		link := model.Link{State: model.Connecting, Reason: err.Error(), NextAttempt: time.Now().Add(delay)}
		if w.listed {
			link.State, link.Since = model.Stale, w.currentAt
		}
		w.publish(link)
		if !clock.Sleep(ctx, delay) {
			return ctx.Err()
		}
		w.cluster = w.cluster.renewed(err)
	}
}

// watcher is the state of a Watch that lasts through reconnections.
type watcher struct {
	cluster   *Cluster
	namespace string
	opts      WatchOptions
	deliver   func(Update)
	store     *store
	// pluginRuns lets a slow credential plugin outlast the connection that gave up waiting for it.
	pluginRuns *taskGroup

	// identity is the namespace as first seen. It stays nil for credentials that may not read it.
	identity         *metadata
	listed, complete bool
	readable         [resourceCount]bool
	refused          [resourceCount]bool
	// refusals counts the attempts in a row at which a resource that was readable has been refused.
	refusals [resourceCount]int
	// currentAt is when the data was last known to be current.
	currentAt time.Time
	// failures counts the connections since one lasted for a heartbeat.
	failures int
	steps    []model.Step
}

func (w *watcher) publish(link model.Link) {
	update := Update{Listed: w.listed, Complete: w.complete, Link: link, Cluster: w.cluster}
	// A reconnection that listed only some resources would mix old objects with new, so it hands over none.
	if link.State == model.Live || link.State == model.Gone {
		update.Changed, update.Removed = w.store.flush()
		if w.opts.Bootstrap {
			w.steps = w.store.steps(w.created(), w.steps)
		}
	}
	if w.complete {
		update.Notices = w.notices()
	}
	update.Steps = w.steps
	w.deliver(update)
}

func (w *watcher) created() time.Time {
	if w.identity == nil {
		return time.Time{}
	}
	return w.identity.Created
}

func (w *watcher) notices() []string {
	var names, notices []string
	for r := range storageClasses {
		if w.refused[r] {
			names = append(names, r.describe().plural)
		}
	}
	if len(names) > 0 {
		notices = append(notices, fmt.Sprintf("Kubernetes at %s refuses to list %s in namespace %q, "+
			"so causes there are not shown: grant that, or name other credentials with --kubeconfig",
			w.cluster, strings.Join(names, ", "), w.namespace))
	}
	if w.refused[storageClasses] {
		notices = append(notices, fmt.Sprintf("Kubernetes at %s refuses to list storageclasses, "+
			"so claims are judged by their events alone", w.cluster))
	}
	return notices
}
