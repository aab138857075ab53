package sim

import (
	"encoding/json"
	"time"
)

// What a collector of crashdumps gets through the juju command, it gets from the simulator here.

// FullStatus returns the model's status as the API sends it.
func (m *Model) FullStatus() json.RawMessage {
	return must(m.fullStatus(request{Params: json.RawMessage("{}")})).(json.RawMessage)
}

// LogRecord is one record of the debug-log. Tag is its agent's, such as "unit-db-0".
type LogRecord struct {
	Tag                              string
	Time                             time.Time
	Level, Module, Location, Message string
}

// DebugLog returns the records that are kept, in the order in which they were written.
func (m *Model) DebugLog() []LogRecord {
	lines, _, _ := m.logs.after(0)
	records := make([]LogRecord, len(lines))
	for i, line := range lines {
		records[i] = LogRecord(line)
	}
	return records
}

// PastStatus is one entry of a status history. Kind is "juju-unit" or "workload".
type PastStatus struct {
	Status
	Kind string
}

// UnitHistory returns the last few statuses of a unit, oldest first.
func (m *Model) UnitHistory(name string, size int) []PastStatus {
	defer m.lock()()
	r := historyRequest{Kind: "unit", Tag: tag("unit", find(m.units, name).name)}
	r.Filter.Size = size
	entries, _ := m.history(r) // The unit exists.
	past := make([]PastStatus, len(entries))
	for i, entry := range entries {
		past[i] = PastStatus{entry.Status, entry.kind}
	}
	return past
}
