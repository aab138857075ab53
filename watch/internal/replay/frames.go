package replay

import (
	"jtop/internal/record"
	"jtop/model"
)

// Frames returns a function that gives the snapshot of each frame in turn, and then nil. It moves no playing tape.
func (s *Source) Frames() (next func() *model.Snapshot) {
	tape := record.NewTape(s.recording, "")
	return func() *model.Snapshot {
		at, more := tape.Upcoming()
		if !more {
			return nil
		}
		tape.Seek(at)
		return tape.Builder().Snapshot()
	}
}
