package logscan

import (
	"strings"
	"time"

	"jtop/internal/diagnose/logscan/history"
	"jtop/internal/diagnose/logscan/logline"
	"jtop/internal/diagnose/logscan/machinelock"
)

const maxHolds = 3

// lockReader also notes when each unit last ran update-status, which Juju does not run once another hook has failed.
type lockReader struct {
	file  string
	lock  machinelock.Log
	units map[string]*history.Unit
}

func (r *lockReader) add(l *logline.Line) {
	const zoneMargin = 15 * time.Hour // this log may be in the machine's time zone
	if !r.lock.Add(l, r.file) || l.Entity == "" || !strings.Contains(l.Text, "(run update-status hook)") {
		return
	}
	if r.units[l.Entity] == nil && len(r.units) < maxAgents {
		r.units[l.Entity] = &history.Unit{}
	}
	if unit := r.units[l.Entity]; unit != nil {
		unit.InferPass(l.Time, zoneMargin, r.file, l.Number)
	}
}

func (r *lockReader) finish(log *Log) { log.holds, log.histories = r.lock.Holds(maxHolds), r.units }
