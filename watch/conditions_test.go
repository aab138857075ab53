package watch

import (
	"strings"
	"testing"
	"time"

	"jtop/internal/clock"
	"jtop/internal/report"
	"jtop/model"
)

// await waits for a snapshot that meets a condition.
func await(t testing.TB, s *Session, what string, met func(*model.Snapshot) bool) *model.Snapshot {
	t.Helper()
	snap, err := s.env.Feed.Await(testContext(t), met)
	if err != nil {
		t.Fatalf("waiting for %s: %v\n%s", what, err, reportOf(t, s.Current(), report.Text))
	}
	return snap
}

// eventually waits for something that no snapshot announces.
func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for ctx := testContext(t); !holds(); {
		if !clock.Sleep(ctx, 2*time.Millisecond) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}

// polled waits for a full status that is requested from now on.
func polled(t testing.TB, s *Session) *model.Snapshot {
	t.Helper()
	now := time.Now()
	s.Poll()
	isNew := func(snap *model.Snapshot) bool { return !snap.Meta.Link.Polled.Before(snap.Meta.Clock(now)) }
	return await(t, s, "a new full status", isNew)
}

func linkIs(state model.LinkState) func(*model.Snapshot) bool {
	return func(snap *model.Snapshot) bool { return snap.Meta.Link.State == state }
}

func isLive(snap *model.Snapshot) bool { return snap.Meta.Link.State == model.Live }

func staleBecause(reason string) func(*model.Snapshot) bool {
	return func(snap *model.Snapshot) bool {
		return snap.Meta.Link.State == model.Stale && strings.Contains(snap.Meta.Link.Reason, reason)
	}
}

func reasonHas(text string) func(*model.Snapshot) bool {
	return func(snap *model.Snapshot) bool { return strings.Contains(snap.Meta.Link.Reason, text) }
}

func hasNotice(text string) func(*model.Snapshot) bool {
	return func(snap *model.Snapshot) bool { return strings.Contains(strings.Join(snap.Meta.Notices, "\n"), text) }
}

func shows(key model.Key, state string) func(*model.Snapshot) bool {
	return func(snap *model.Snapshot) bool { e := snap.Get(key); return e != nil && e.State().Value == state }
}
