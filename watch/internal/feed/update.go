package feed

import (
	"maps"
	"slices"
	"time"

	"jtop/model"
	"jtop/watch/internal/link"
)

// Update is the model during one step. It must not be kept.
type Update struct {
	*model.Builder
	// Now is the time on the model's clock.
	Now  time.Time
	feed *Feed
}

// Link reports what has happened to the main source.
func (u *Update) Link(event link.Event) { u.Meta.Link = link.Next(u.Meta.Link, event, u.Now) }

// ClusterLink reports what has happened to the Kubernetes watch.
func (u *Update) ClusterLink(event link.Event) {
	u.Meta.Cluster = link.Next(u.Meta.Cluster, event, u.Now)
}

// SetNotice sets the standing remark on a topic; "" withdraws it.
func (u *Update) SetNotice(topic, text string) {
	notices := u.feed.notices
	notices[topic] = text
	if text == "" {
		delete(notices, topic)
	}
	u.Meta.Notices = nil
	for _, topic := range slices.Sorted(maps.Keys(notices)) {
		u.Meta.Notices = append(u.Meta.Notices, notices[topic])
	}
}

// Replace shows another builder from now on, as when a recording is wound back.
func (u *Update) Replace(builder *model.Builder) {
	u.Builder = builder
	u.feed.builder = builder
}

// Fail ends the feed with this step, so that no reader sees the step and misses the error.
func (u *Update) Fail(err error) { u.feed.fail(err) }
