package sim

import (
	"encoding/json"
	"slices"
	"time"
)

type historyRequest struct {
	Kind   string `json:"historyKind"`
	Tag    string `json:"tag"`
	Filter struct {
		Size  int            `json:"size"`
		Date  *time.Time     `json:"date"`
		Delta *time.Duration `json:"delta"`
	} `json:"filter"`
}

type historyEntry struct {
	statusEntry
	kind string
}

func (m *Model) statusHistory(req request) (any, error) {
	var params struct {
		Requests []historyRequest `json:"requests"`
	}
	if err := req.decode(&params); err != nil {
		return nil, err
	}
	if m.version() == Juju40 && len(params.Requests) > 1 {
		return nil, failure("not supported", "multiple requests not supported")
	}
	defer m.lock()()
	e := new(encoder).begin('{').list("results")
	for _, r := range params.Requests {
		entries, err := m.history(r)
		e.begin('{').object("history").list("statuses")
		for _, entry := range entries {
			e.begin('{').text("status", entry.Value).text("info", entry.Message).statusData(entry.data)
			e.time("since", entry.Since).text("kind", entry.kind).raw(`"version":"","life":""`).end()
		}
		e.endList().end()
		if err != nil {
			e.value("error", err)
		}
		e.end()
	}
	return json.RawMessage(e.endList().end().buf), nil
}

func (m *Model) history(r historyRequest) ([]historyEntry, *rpcError) {
	var from time.Time
	limits := 0
	if r.Filter.Size > 0 {
		limits++
	}
	if r.Filter.Date != nil {
		from = *r.Filter.Date
		limits++
	}
	if r.Filter.Delta != nil {
		from = m.now().Add(-*r.Filter.Delta)
		limits++
	}
	if limits != 1 {
		const rule = "exactly one of size, date and delta is needed"
		return nil, failure("not valid", "cannot validate status history filter: %s", rule)
	}
	records, err := m.historyRecords(r.Kind, r.Tag)
	var entries []historyEntry
	// Of two entries with one time, the workload's comes before the agent's.
	for _, kind := range slices.Backward(sortedKeys(records)) {
		for _, past := range records[kind].history {
			if past.Since.After(from) {
				entries = append(entries, historyEntry{past, kind})
			}
		}
	}
	slices.SortStableFunc(entries, func(a, b historyEntry) int { return a.Since.Compare(b.Since) })
	if r.Filter.Size > 0 {
		entries = entries[max(len(entries)-r.Filter.Size, 0):]
	}
	return entries, err
}

// historyRecords returns the records that a kind of history covers, by the kind of their entries.
func (m *Model) historyRecords(kind, entityTag string) (map[string]*statusRecord, *rpcError) {
	tagKind, known := map[string]string{
		"unit": "unit", "juju-unit": "unit", "workload": "unit",
		"machine": "machine", "container": "machine", "juju-machine": "machine", "juju-container": "machine",
		"application": "application", "saas": "application", "model": "model",
	}[kind]
	if !known {
		return nil, failure("not valid", "status history kind %q not valid", kind)
	}
	id, err := untag(tagKind, entityTag)
	if err != nil {
		return nil, err
	}
	var record *statusRecord
	u, mc := m.units[id], m.machines[id]
	switch {
	case u != nil && kind == "unit":
		return map[string]*statusRecord{"juju-unit": &u.agent, "workload": &u.workload}, nil
	case u != nil && kind == "juju-unit":
		record = &u.agent
	case u != nil && kind == "workload":
		record = &u.workload
	case mc != nil && (kind == "machine" || kind == "container"):
		record = &mc.instance
	case mc != nil && tagKind == "machine":
		record = &mc.agent
	case m.applications[id] != nil && kind == "application":
		record = &m.applications[id].status
	case m.remotes[id] != nil && kind == "saas":
		record = &m.remotes[id].status
	case id == m.UUID() && kind == "model":
		record = &m.status
	default:
		return nil, failure("not found", "fetching status history for %q: %s %q not found", entityTag, tagKind, id)
	}
	return map[string]*statusRecord{kind: record}, nil
}
