package record

import (
	"slices"
	"sort"
	"time"

	"jtop/internal/clock"
	"jtop/model"
)

// Tape is a position in a recording, and the model as it was there. It is not safe for concurrent use,
// but several may play one recording at once.
type Tape struct {
	recording *Recording
	name      string
	builder   *model.Builder
	played    int // the builder holds the frames before this one
	decoded   int // frames decoded by every seek so far
}

// NewTape returns a tape that stands before the first frame. name is that of the file, as it is shown.
func NewTape(recording *Recording, name string) *Tape {
	t := &Tape{recording: recording, name: name}
	t.restore(checkpoint{})
	return t
}

// Builder holds the model at the tape's position. A seek may replace it.
func (t *Tape) Builder() *model.Builder { return t.builder }

// Position is the time that the tape stands at.
func (t *Tape) Position() time.Time { return t.builder.Meta.AsOf }

// AtEnd reports whether the tape stands at the end of the recording.
func (t *Tape) AtEnd() bool { return t.Position().Equal(t.recording.End()) }

// Upcoming is the time of the next frame, if there is one.
func (t *Tape) Upcoming() (time.Time, bool) {
	if t.played == len(t.recording.Frames) {
		return time.Time{}, false
	}
	return t.recording.Frames[t.played].At, true
}

// Seek moves to a time, or to the nearest end of the recording. It leaves checkpoints on the way.
func (t *Tape) Seek(to time.Time) { t.seek(to, true) }

// SeekOnce is Seek for a tape that will not move again, and so has no use for checkpoints.
func (t *Tape) SeekOnce(to time.Time) { t.seek(to, false) }

func (t *Tape) seek(to time.Time, leaveCheckpoints bool) {
	r := t.recording
	to = clock.Later(to, r.Start())
	if to.After(r.End()) {
		to = r.End()
	}
	target := sort.Search(len(r.Frames), func(i int) bool { return r.Frames[i].At.After(to) })

	nearest := r.checkpointBefore(target)
	skipsFarAhead := r.bytesBetween(t.played, nearest.played) > r.checkpointSpacing()
	if target < t.played || skipsFarAhead {
		t.restore(nearest)
	}
	for t.played < target {
		r.Frames[t.played].Apply(t.builder)
		t.played++
		t.decoded++
		if leaveCheckpoints {
			r.offerCheckpoint(t.played, t.builder)
		}
	}

	meta := &t.builder.Meta
	meta.AsOf = to
	for _, note := range r.Notes {
		if !slices.Contains(meta.Notices, note) {
			meta.Notices = append(meta.Notices, note)
		}
	}
}

func (t *Tape) restore(c checkpoint) {
	t.played = c.played
	if c.state == nil {
		t.builder = model.NewBuilder(model.Meta{Origin: model.FromRecording})
	} else {
		t.builder = model.ResumeBuilder(c.state)
	}
	t.builder.Meta.File = t.name
}
