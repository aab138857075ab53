package inspect

import (
	"slices"
	"time"
)

// Task is one run of a charm's action on one unit.
type Task struct {
	// Unit is the one that runs it, also where the leader was asked for.
	Unit string
	// Status is "pending", "running" or "aborting", and at the end "completed", "failed", "cancelled", "aborted" or
	// "error".
	Status string
	// Message is the charm's reason for a failure.
	Message Value
	Log     []TaskLine
	// Results are in order of key. Nested ones are joined with dots, as in "backup.id".
	Results []Entry
}

// TaskLine is a line that an action has logged.
type TaskLine struct {
	Time time.Time
	Text Value
}

// Ended reports whether the task will change no more. A status that jtop does not know has not ended.
func (t Task) Ended() bool {
	return slices.Contains([]string{"completed", "failed", "cancelled", "aborted", "error"}, t.Status)
}
