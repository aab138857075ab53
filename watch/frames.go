package watch

import "jtop/model"

// Frames returns a function that gives the recording's snapshots in turn from its start, and then nil.
// It does not move the player, and the function is not safe for concurrent use.
func (p *Player) Frames() (next func() *model.Snapshot) { return p.replay.Frames() }
