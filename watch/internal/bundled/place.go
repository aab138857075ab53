package bundled

import (
	"fmt"
	"slices"

	"jtop/internal/bundle"
	"jtop/internal/diagnose"
	"jtop/internal/diagnose/logscan"
	"jtop/model"
)

// placeOf is where an entity's log is best opened: at its last failure, or else with no Line, at its end.
func (s Source) placeOf(key model.Key) (model.Place, error) {
	if failure := lastFailure(s.Model.Logs, key); failure.File != "" {
		return failure, nil
	}
	var best *bundle.LogFile
	for i := range s.Model.LogFiles {
		file := &s.Model.LogFiles[i]
		if fit(file, key) > 0 && (best == nil || isBetter(file, best, key)) {
			best = file
		}
	}
	if best == nil {
		return model.Place{}, fmt.Errorf("the bundle has no log of %s", diagnose.Name(key))
	}
	return model.Place{File: best.File}, nil
}

// lastFailure prefers a failure that lasts to one that has passed.
func lastFailure(logs logscan.Result, key model.Key) model.Place {
	for _, unit := range logs.Units {
		if unit.Name == key.ID && unit.Traceback.File != "" {
			return model.Place{File: unit.Traceback.File, Line: unit.Traceback.Line}
		}
	}
	for _, finding := range logs.Findings {
		if slices.Equal(finding.Entities, []string{key.ID}) {
			return model.Place{File: finding.File, Line: finding.Line}
		}
	}
	for _, event := range slices.Backward(logs.Events) {
		if event.Unit == key.ID && !event.Recovered {
			return model.Place{File: event.File, Line: event.Line}
		}
	}
	return model.Place{}
}

// fit is higher for a file that says more of an entity, and 0 for one that says nothing.
func fit(file *bundle.LogFile, key model.Key) int {
	const none, other, shared, own = 0, 1, 2, 3
	isAgents := file.Kind == logscan.AgentLog
	switch {
	case file.Entity == key.ID && isAgents:
		return own
	case slices.Contains(file.Units, key.ID) && file.Kind != logscan.MachineLock && file.Kind != logscan.StatusLog:
		return shared
	case file.Entity == key.ID:
		return other
	case file.Entity == "" && isAgents && key.Kind.IsMachine(): // a debug-log
		return other
	}
	return none
}

// isBetter takes the shorter name of two that fit as well, since rotation makes a name longer.
func isBetter(a, b *bundle.LogFile, key model.Key) bool {
	if fit(a, key) != fit(b, key) {
		return fit(a, key) > fit(b, key)
	}
	return len(a.File) < len(b.File)
}
