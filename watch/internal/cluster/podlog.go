package cluster

import (
	"context"
	"errors"
	"strings"
	"time"

	"jtop/internal/clock"
	"jtop/internal/kube"
	"jtop/model"
	"jtop/watch/internal/source"
)

// OpenLog opens a pod's log.
func (w *Watcher) OpenLog(key model.Key, emit func(model.LogLine)) (source.LogStream, error) {
	if key.Kind != model.Pod {
		return nil, source.Unsupported("a " + string(key.Kind) + " has no log of its own; choose a pod")
	}
	found := w.found.Load()
	if found == nil {
		return nil, errors.New("jtop has no access to the pod's cluster")
	}
	pod := strings.TrimPrefix(key.ID, "pod/")
	var last time.Time
	return func(ctx context.Context) error {
		return found.Cluster.Logs(ctx, found.Namespace, pod, kube.LogOptions{After: last}, func(line model.LogLine) {
			last = clock.Later(last, line.Time)
			emit(line)
		})
	}, nil
}

// Tail reads the end of a container's log, once the search for the cluster is over. If that found none, there are no
// lines and no error: a notice already says why.
func (w *Watcher) Tail(ctx context.Context, pod, container string, lines int, each func(model.LogLine)) error {
	if w.found.Load() == nil {
		if err := w.complete.Wait(ctx); err != nil {
			return err
		}
	}
	found := w.found.Load()
	if found == nil {
		return nil
	}
	return found.Cluster.Tail(ctx, found.Namespace, pod, container, lines, each)
}
