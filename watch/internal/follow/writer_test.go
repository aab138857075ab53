package follow

import (
	"slices"
	"testing"
	"time"

	"jtop/model"
	"jtop/watch/internal/feed"
	"jtop/watch/internal/merge"
)

type namelessConn struct{ Conn }

func (namelessConn) Describe(*model.Meta) {}

func TestTheFirstLiveSnapshotAlreadyAwaitsTheCluster(t *testing.T) {
	for modelType, want := range map[string]model.LinkState{"caas": model.Connecting, "iaas": ""} {
		w := writer{feed: feed.New(model.NewBuilder(model.Meta{})), readOnly: func(string) string { return "" }}
		reading := Reading{Meta: model.Meta{Type: modelType}, Entities: slices.Values([]model.Entity{}), Received: time.Now()}
		w.applyStatus(&merge.Merger{}, namelessConn{}, time.Now(), reading)
		if meta := w.feed.Current().Meta; meta.Link.State != model.Live || meta.Cluster.State != want {
			t.Errorf("%s: the link is %q and the cluster's %q, want %q", modelType, meta.Link.State, meta.Cluster.State, want)
		}
	}
}
