package sim

import "time"

// keptHistory is how many entries of each status record StatusHistory can return.
const keptHistory = 500

// Status is one status of an entity.
type Status struct {
	Value, Message string
	Since          time.Time
}

// statusEntry is a status with its data.
type statusEntry struct {
	Status
	data statusData
}

type statusData struct {
	hook       string
	relation   *relation // of a relation hook
	remoteUnit string
	transient  bool // a retry of provisioning is wanted
}

// statusRecord is a stored status, which is not always the one shown.
type statusRecord struct {
	statusEntry
	history []statusEntry
}

// write stores a status and reports whether that changed anything. A repeat keeps its old time but
// moves the one in the history.
func (r *statusRecord) write(next statusEntry) bool {
	same := r.Value == next.Value && r.Message == next.Message && r.data == next.data
	if same && len(r.history) > 0 {
		r.history[len(r.history)-1].Since = next.Since
		return false
	}
	r.statusEntry = next
	r.history = keepLast(r.history, next, keptHistory)
	return true
}

// masked returns another status under this one's time, which is how Juju reports a lost agent.
func (r statusEntry) masked(value, message string) statusEntry {
	return statusEntry{Status: Status{value, message, r.Since}}
}
