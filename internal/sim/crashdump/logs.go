package crashdump

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"jtop/internal/sim"
)

// records are a model's log, in order of time.
type records []sim.LogRecord

func recordsOf(m *sim.Model) records {
	all := m.DebugLog()
	slices.SortStableFunc(all, func(a, b sim.LogRecord) int { return a.Time.Compare(b.Time) })
	return all
}

func tag(kind, id string) string { return kind + "-" + strings.ReplaceAll(id, "/", "-") }

// debugLog is "juju debug-log --date --replay", which has the user's time zone and no locations.
func (all records) debugLog(zone *time.Location) string {
	var text strings.Builder
	for _, r := range all {
		fmt.Fprintf(&text, "%s: %s %s %s %s\n", r.Tag, r.Time.In(zone).Format(time.DateTime), r.Level, r.Module, r.Message)
	}
	return text.String()
}

func (all records) of(agent string) records {
	return slices.DeleteFunc(slices.Clone(all), func(r sim.LogRecord) bool { return r.Tag != agent })
}

// agentLine is in UTC, and does not name its agent.
func agentLine(r sim.LogRecord) string {
	return fmt.Sprintf("%s %s %s %s %s\n", r.Time.UTC().Format(time.DateTime), r.Level, r.Module, r.Location, r.Message)
}

// agentLog is a file of /var/log/juju.
func (all records) agentLog() string {
	var text strings.Builder
	for _, r := range all {
		text.WriteString(agentLine(r))
	}
	return text.String()
}

// containerLog is the output of a pod's charm container, where Pebble puts a prefix on every line.
func (all records) containerLog() string {
	var text strings.Builder
	for _, r := range all {
		for line := range strings.Lines(agentLine(r)) {
			fmt.Fprintf(&text, "%s [container-agent] %s", r.Time.UTC().Format("2006-01-02T15:04:05.000Z"), line)
		}
	}
	return text.String()
}

// machineLockLog has a short hold for each hook that has run.
func (all records) machineLockLog(unit string) string {
	var text strings.Builder
	for _, r := range all {
		var hook string
		if _, err := fmt.Sscanf(r.Message, "ran %q hook", &hook); err == nil {
			fmt.Fprintf(&text, "%s %s: %s uniter (run %s hook), waited 0s, held 2s\n",
				r.Time.UTC().Format(time.DateTime), r.Tag, unit, hook)
		}
	}
	return text.String()
}
