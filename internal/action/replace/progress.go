package replace

import (
	"slices"
	"strings"

	"jtop/internal/diagnose"
	"jtop/model"
)

// Progress is what a replacement has changed.
type Progress struct {
	// Added are the new units, and Machine is theirs, once a status has shown it.
	Added   []string
	Machine model.Key
	// MayHaveAdded is the application of a request for a unit that was never answered.
	MayHaveAdded string
	// MayHaveRemoved says that the request for the removal was never answered.
	MayHaveRemoved bool
	// Unplaced is a unit that Juju added, though it refused the request, and that has no machine.
	Unplaced string
	// Storage went with the old units. Only Juju before 3.1 cannot tell of it beforehand.
	Storage []string
}

// Steps says what is known to have been done, in clauses such as "added keystone/1 on 1/lxd/6".
func (p Progress) Steps() []string {
	var steps []string
	if len(p.Added) > 0 {
		step := "added " + listed(p.Added)
		if !p.Machine.IsZero() {
			step += " on " + diagnose.Name(p.Machine)
		}
		steps = append(steps, step)
	}
	if p.Unplaced != "" {
		steps = append(steps, "added "+p.Unplaced+" with no machine")
	}
	if len(p.Storage) > 0 {
		steps = append(steps, "Juju detached or destroyed the storage "+listed(p.Storage))
	}
	return steps
}

// Stop is the error of a replacement that did not reach its end.
type Stop struct {
	Target   Target
	Progress Progress
	Cause    error
}

// Error says why, and what is left, as in "1/lxd/0 was not removed, because it has started; keystone/1 is spare".
func (s *Stop) Error() string {
	old, p := diagnose.Name(s.Target.Machine), s.Progress
	why := s.Cause.Error()
	spares := slices.Clone(p.Added)
	if p.Unplaced != "" {
		spares = append(spares, p.Unplaced)
	}
	switch {
	case p.MayHaveRemoved:
		return why + " to the removal of " + old
	case len(spares) == 0 && p.MayHaveAdded == "":
		return "nothing was changed, because " + why
	case p.MayHaveAdded != "":
		why += ", so a unit of " + p.MayHaveAdded + " may have been added"
	}
	if rest, isOfOld := strings.CutPrefix(why, old+" "); isOfOld {
		why = "it " + rest
	}
	text := old + " was not removed, because " + why
	switch len(spares) {
	case 0:
		return text
	case 1:
		return text + "; " + spares[0] + " is spare"
	}
	return text + "; " + listed(spares) + " are spare"
}

func (s *Stop) Unwrap() error { return s.Cause }

// ErrNoReply is a Controller's error for a call that was sent and never answered. It is a model.ErrOutcomeUnknown.
var ErrNoReply error = noReply{}

type noReply struct{}

func (noReply) Error() string { return "no reply came" }

func (noReply) Unwrap() error { return model.ErrOutcomeUnknown }
