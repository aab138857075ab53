package watch

import (
	"slices"
	"time"

	"jtop/internal/record"
	"jtop/model"
)

// tape is a position in a recording, and the model as it was there.
type tape struct {
	recording *record.Recording
	name      string
	builder   *model.Builder
	played    int // frames applied
}

func newTape(recording *record.Recording, name string) *tape {
	t := &tape{recording: recording, name: name}
	t.rewind()
	return t
}

func (t *tape) rewind() {
	t.builder, t.played = model.NewBuilder(model.Meta{Origin: model.FromRecording, File: t.name}), 0
}

func (t *tape) start() time.Time    { return t.recording.Frames[0].At }
func (t *tape) end() time.Time      { return t.recording.Frames[len(t.recording.Frames)-1].At }
func (t *tape) position() time.Time { return t.builder.Meta.AsOf }

// upcoming is the time of the next frame, if there is one.
func (t *tape) upcoming() (time.Time, bool) {
	if t.played == len(t.recording.Frames) {
		return time.Time{}, false
	}
	return t.recording.Frames[t.played].At, true
}

// seek moves to a time, or to the nearest end of the recording.
func (t *tape) seek(to time.Time) {
	if to = maxTime(to, t.start()); to.After(t.end()) {
		to = t.end()
	}
	if to.Before(t.position()) {
		t.rewind()
	}
	for at, more := t.upcoming(); more && !at.After(to); at, more = t.upcoming() {
		t.recording.Frames[t.played].Apply(t.builder)
		t.played++
	}
	meta := &t.builder.Meta
	meta.AsOf = to
	for _, note := range t.recording.Notes {
		if !slices.Contains(meta.Notices, note) {
			meta.Notices = append(meta.Notices, note)
		}
	}
}
