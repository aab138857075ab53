package monitor

import (
	"jtop/internal/diagnose"
	"jtop/internal/diagnose/progress"
	"jtop/model"
)

// Recorded is a Source that plays a recording. It is optional. Its snapshots can skip time and go back in it, so
// the progress of a deploy is worked out from its frames.
type Recorded interface {
	// Frames returns a function that gives the recording's snapshots in turn from its start, and then nil.
	Frames() (next func() *model.Snapshot)
}

// recordingOf is nil unless the source is Recorded.
func recordingOf(source Source, engine *diagnose.Engine, options Options) *progress.Recording {
	recorded, plays := source.(Recorded)
	if !plays {
		return nil
	}
	return progress.NewRecording(recorded.Frames(), engine.Options, options.Settle)
}
