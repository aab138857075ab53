package record

import (
	"sort"
	"sync"

	"jtop/model"
)

// The spacing of checkpoints bounds what a step back decodes, and their number bounds what they hold.
const (
	minCheckpointSpacing = 256 << 10 // bytes of frames
	maxCheckpoints       = 256
)

// checkpoint is the model after some frames have been played. The zero value is the start of the recording.
type checkpoint struct {
	played int
	state  *model.Snapshot
}

// checkpoints are shared by the tapes of a recording, in order.
type checkpoints struct {
	mu   sync.Mutex
	list []checkpoint
}

// before returns the last checkpoint that has played no more than this many frames.
func (c *checkpoints) before(played int) checkpoint {
	after := sort.Search(len(c.list), func(i int) bool { return c.list[i].played > played })
	if after == 0 {
		return checkpoint{}
	}
	return c.list[after-1]
}

func (r *Recording) checkpointBefore(played int) checkpoint {
	r.checkpoints.mu.Lock()
	defer r.checkpoints.mu.Unlock()
	return r.checkpoints.before(played)
}

// offerCheckpoint keeps the builder's state if it is far enough past the last checkpoint.
func (r *Recording) offerCheckpoint(played int, b *model.Builder) {
	c := &r.checkpoints
	c.mu.Lock()
	defer c.mu.Unlock()
	last := c.before(len(r.Frames))
	if r.bytesBetween(last.played, played) >= r.checkpointSpacing() {
		c.list = append(c.list, checkpoint{played, b.Snapshot()})
	}
}

func (r *Recording) checkpointSpacing() int {
	return max(minCheckpointSpacing, r.bytesBefore(len(r.Frames))/maxCheckpoints)
}

// bytesBetween is the size of Frames[from:to], and negative if to comes first.
func (r *Recording) bytesBetween(from, to int) int { return r.bytesBefore(to) - r.bytesBefore(from) }

func (r *Recording) bytesBefore(frame int) int {
	if frame == 0 {
		return 0
	}
	return r.Frames[frame-1].end
}
