package follow

import (
	"cmp"
	"slices"
	"time"

	"jtop/internal/juju"
	"jtop/internal/status"
	"jtop/model"
	"jtop/watch/internal/feed"
	"jtop/watch/internal/link"
	"jtop/watch/internal/merge"
)

// writer puts what a Follower learns into the feed. It belongs to the goroutine of Run.
type writer struct {
	feed     *feed.Feed
	readOnly func(controller string) string

	// These are on our clock. The first two are zero until the first full status.
	lastDataAt, lastStatusAt, lastBadDeltaAt time.Time
}

// applyStatus reports whether only another full status can tell what some entity now shows.
func (w *writer) applyStatus(merger *merge.Merger, conn Conn, requested time.Time, r Reading) (pollAgain bool) {
	w.feed.Update(func(u *feed.Update) {
		w.setClock(u, requested, r)
		meta := &u.Meta
		w.describe(meta, conn, r)

		if r.StorageRefused == "" {
			pollAgain = merger.Full(u.Builder, r.Entities, r.Unreadable, u.Now)
		} else {
			allStorage := model.Key{Kind: model.Storage}
			unread := append(slices.Clip(r.Unreadable), allStorage)
			pollAgain = merger.Full(u.Builder, r.Entities, unread, u.Now)
			merge.OutdateStorage(u.Builder, u.Now)
		}
		u.Link(link.Polled{Requested: meta.Clock(requested)})
		if w.lastStatusAt.IsZero() && meta.Type == "caas" {
			u.ClusterLink(link.Searching{}) // in this step, or the model would look settled with no cluster to wait for
		}

		u.SetNotice(statusTopic, summarise("could not read all of the status", r.Notes))
		u.SetNotice(storageTopic, storageNotice(r.StorageRefused))
		u.SetNotice(versionTopic, status.VersionCaveat(meta))
		if time.Since(w.lastBadDeltaAt) > deltaNoticeLasts {
			u.SetNotice(deltaTopic, "")
		}
	})
	w.lastDataAt, w.lastStatusAt = r.Received, r.Received
	return pollAgain
}

// describe fills in what the connection and a full status say of the model as a whole.
func (w *writer) describe(meta *model.Meta, conn Conn, r Reading) {
	meta.ActionsOff = ""
	conn.Describe(meta)
	meta.ActionsOff = cmp.Or(w.readOnly(meta.Controller), meta.ActionsOff)
	meta.Type, meta.Cloud, meta.Version = r.Meta.Type, r.Meta.Cloud, r.Meta.Version
	meta.Unreadable = len(r.Unreadable)
	meta.Steps = nil // a bootstrap is over
}

// setClock follows the controller's clock, and keeps a step of it out of every age.
func (w *writer) setClock(u *feed.Update, requested time.Time, r Reading) {
	was := u.Meta.Skew
	u.Meta.Skew = skew(was, requested, r)
	u.Now = u.Meta.Clock(time.Now())
	if u.Meta.Skew != was && !w.lastStatusAt.IsZero() {
		u.StepClock(controllerStep(u.Meta.Skew-was, ourStepSince(w.lastStatusAt)), u.Now)
	}
}

// applyDeltas reports whether only a full status can tell what some entity now shows.
func (w *writer) applyDeltas(merger *merge.Merger, deltas juju.Batch) (poll bool) {
	if len(deltas.Deltas)+len(deltas.Unreadable) == 0 {
		return false
	}
	w.feed.Update(func(u *feed.Update) {
		for _, delta := range deltas.Deltas {
			e, shown := status.FromDelta(delta)
			switch {
			case !shown:
			case delta.Removed:
				merger.Remove(u.Builder, e.Key, u.Now)
			case merger.Delta(u.Builder, e, u.Now):
				poll = true
			}
		}
		if len(deltas.Unreadable) > 0 {
			poll = true
			w.lastBadDeltaAt = time.Now()
			u.SetNotice(deltaTopic, deltaNotice(deltas.Unreadable))
		}
	})
	w.lastDataAt = time.Now()
	return poll
}

// showFailure says why the data is not current. retryIn is zero if no attempt is planned.
func (w *writer) showFailure(reason string, retryIn time.Duration) {
	w.feed.Update(func(u *feed.Update) {
		event := link.Failed{Reason: reason, LastData: w.lastDataOn(&u.Meta)}
		if retryIn > 0 {
			event.RetryAt = u.Now.Add(retryIn)
		}
		u.Link(event)
	})
}

// lastDataOn is when data last came, on the model's clock.
func (w *writer) lastDataOn(meta *model.Meta) time.Time {
	if w.lastDataAt.IsZero() {
		return time.Time{}
	}
	return meta.Clock(w.lastDataAt)
}
