package diagnose

import (
	"time"

	"jtop/model"
)

// moment is a snapshot and the time, on its clock, at which it is judged.
type moment struct {
	snap *model.Snapshot
	now  time.Time
}

// knownUntil is now, or the time at which the source of a kind went stale.
func (m *moment) knownUntil(kind model.Kind) time.Time { return m.snap.Meta.KnownUntil(kind, m.now) }

// outdated is true of Kubernetes data that has gone stale beside a live Juju model, which knows better.
func (m *moment) outdated(kind model.Kind) bool {
	meta := &m.snap.Meta
	if !kind.InCluster() || meta.NamespaceOnly() {
		return false
	}
	return meta.Link.State == model.Live && meta.Cluster.State != model.Live
}

// invalidates reports whether even the entities that have not changed since before must be judged again.
func (m *moment) invalidates(before moment) bool {
	was, is := &before.snap.Meta, &m.snap.Meta
	rewound := m.now.Before(before.now.Add(-time.Second))
	otherFacts := was.Type != is.Type || was.Version != is.Version
	sameFreshness := equallyFresh(was.Link, is.Link) && equallyFresh(was.Cluster, is.Cluster)
	return rewound || otherFacts || !sameFreshness
}

func equallyFresh(a, b model.Link) bool {
	return a.State == b.State && (a.State == model.Live || a.Since.Equal(b.Since))
}
