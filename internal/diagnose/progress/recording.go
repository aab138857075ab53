package progress

import (
	"sort"
	"time"

	"jtop/internal/diagnose"
	"jtop/model"
)

// Recording knows the runs of a recording at any position, however that was reached. It follows each frame once,
// with an engine of its own, and no further than it is asked. It is not safe for concurrent use.
type Recording struct {
	next    func() *model.Snapshot
	engine  *diagnose.Engine
	tracker *Tracker
	// chapters are in order of the time from which each was the latest.
	chapters []datedChapter
}

type datedChapter struct {
	chapter
	from time.Time
}

// NewRecording reads a recording through next, which gives the snapshot of each frame in turn, and then nil.
func NewRecording(next func() *model.Snapshot, options diagnose.Options, settle time.Duration) *Recording {
	return &Recording{next: next, engine: diagnose.NewEngine(options), tracker: NewTracker(settle)}
}

// At tells of the runs up to one of the recording's moments.
func (r *Recording) At(meta *model.Meta) History {
	for !r.engine.Now().After(meta.AsOf) {
		snapshot := r.next()
		if snapshot == nil {
			break
		}
		before := r.tracker.chapter
		r.tracker.Observe(r.engine, r.engine.Update(snapshot, snapshot.Meta.AsOf))
		if r.tracker.chapter != before {
			r.chapters = append(r.chapters, datedChapter{r.tracker.chapter, r.engine.Now()})
		}
	}
	after := sort.Search(len(r.chapters), func(i int) bool { return r.chapters[i].from.After(meta.AsOf) })
	if after == 0 {
		return History{}
	}
	return r.chapters[after-1].at(meta.KnownUntil(model.Unit, meta.AsOf), 0)
}
