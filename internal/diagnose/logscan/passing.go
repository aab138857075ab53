package logscan

import (
	"slices"
	"time"

	"jtop/internal/diagnose/logscan/history"
	"jtop/internal/diagnose/logscan/logline"
)

// copyOf gives a trace the times and the state that it has beside the other logs.
func (j *joined) copyOf(log *Log, original *trace) *trace {
	const outageLines, outage = 10, 10 * time.Minute
	t := *original
	t.log, t.evidence = log, slices.Clone(t.evidence)
	t.firstTime, t.lastTime = j.shifted(log, t.firstTime), j.shifted(log, t.lastTime)
	switch {
	case t.state != standing:
	case t.isStray() && j.passedSince(log, t.sighting), j.startedSince(&t):
		t.state = passed
	case !j.wentOn(log, original.sighting) && !j.fellSilent(log, original.sighting):
	case t.count >= outageLines && t.lastTime.Sub(t.firstTime) >= outage && !t.inHook && t.level == logline.Error:
		t.state = passed
	default:
		t.state = dropped
	}
	return &t
}

// passedSince reports whether another log shows a later hook of the same unit. seen has been shifted.
func (j *joined) passedSince(log *Log, seen sighting) bool {
	unit := j.units[seen.agent]
	return unit != nil && seen.agent != "" && unit.PassedElsewhere(seen.lastTime, log.source.File)
}

// startedSince is true of a machine that could not be started, and whose own agent has logged since.
func (j *joined) startedSince(t *trace) bool {
	isOfAnother := t.entity != "" && t.entity != t.agent && entityKey(t.entity).Kind.IsMachine()
	return isOfAnother && j.lastTimes[t.entity].After(dated(t.lastTime))
}

// wentOn reports whether an agent has left an error behind. seen has the log's own time.
func (j *joined) wentOn(log *Log, seen sighting) bool {
	const fewLines = 10 // a person who pastes an error often adds a few lines from later
	if !seen.passing || log.source.Kind == Paste && log.lines-seen.lastLine < fewLines {
		return false
	}
	if seen.isOvertakenAt(log.lastTimes[seen.agent]) {
		return true
	}
	seen.lastTime = j.shifted(log, seen.lastTime)
	inOtherLog := seen.agent != "" && seen.isOvertakenAt(j.lastTimes[seen.agent])
	return inOtherLog || j.passedSince(log, seen)
}

// fellSilent reports whether other agents have gone on long after an error that was its own agent's last word.
// A quiet agent has likely recovered, and a dead one shows in a status. seen has the log's own time.
func (j *joined) fellSilent(log *Log, seen sighting) bool {
	const elsewhereAfter = time.Hour // the logs of other machines may have been copied later
	if log.source.Kind == Paste || log.trust != history.Own {
		return false
	}
	onMachine := seen.isOvertakenAt(j.machineTimes[machineDirectory(log)])
	return onMachine || logline.IsDated(j.end) && seen.isOvertakenAt(j.end.Add(-elsewhereAfter))
}
