package logscan

import (
	"strings"
	"time"

	"jtop/internal/diagnose/logscan/hookrun"
	"jtop/internal/diagnose/logscan/logline"
	"jtop/model"
)

// Record is one entry of a unit's log. Its message may have several lines.
type Record struct {
	Time                   time.Time
	Level, Module, Message string
}

// HookLog reads one unit's log, oldest first, for why its hook failed. It keeps only the hook that is running and the
// last that failed. The zero value is ready.
type HookLog struct {
	running hookrun.Run
	failed  failedHook
	// head is the record that a line with no prefix continues.
	head logline.Line
}

// failedHook is a hook that Juju has logged as failed. at is when it last said so.
type failedHook struct {
	name   string
	at     time.Time
	reason *hookrun.Reason
}

// AddLine reads a line of a log as text: a pod's, an agent's file, or what juju debug-log prints.
func (h *HookLog) AddLine(at time.Time, text string) {
	switch l := logline.Parse(0, text); {
	case l.Writer == logline.Pebble:
	case l.StartsRecord():
		l.Time = at
		h.addRecord(&l)
	default:
		h.addFurther(l.Whole)
	}
}

// Add reads a record.
func (h *HookLog) Add(r Record) {
	lines := strings.Split(strings.TrimRight(r.Message, "\r\n"), "\n")
	h.addRecord(new(logline.FromRecord(r.Time, r.Level, r.Module, strings.TrimRight(lines[0], " \r"))))
	for _, text := range lines[1:] {
		h.addFurther(strings.TrimRight(text, " \r"))
	}
}

func (h *HookLog) addFurther(text string) {
	if h.head.FromCharm() {
		h.head.Message = text
		h.running.Add(&h.head, true)
	}
}

func (h *HookLog) addRecord(l *logline.Line) {
	h.head = *l
	if l.FromCharm() {
		h.running.Add(l, false)
		return
	}
	switch end := hookrun.ParseEnd(l.Message); end.Outcome {
	case hookrun.Failed:
		*h = HookLog{failed: failedHook{end.Hook, l.Time, h.running.Explain(end, l)}}
	case hookrun.Passed:
		*h = HookLog{}
	case hookrun.Held:
		h.running = hookrun.Run{}
		if hookrun.SameHook(h.failed.name, end.Hook) {
			h.failed.at = l.Time
		}
	}
}

// Reaches reports whether the log has Juju's report of a hook's failure, and so all that the hook wrote.
// since is the time of the unit's status, and zero if that is not known.
func (h *HookLog) Reaches(hook string, since time.Time) bool {
	isRecent := since.IsZero() || since.Sub(h.failed.at) < hookrun.Reach
	return hookrun.SameHook(h.failed.name, hook) && isRecent
}

// Exception says why a hook failed, or is nil. From a log that does not reach the failure it takes only a traceback.
func (h *HookLog) Exception(hook string, since time.Time) *model.Exception {
	switch {
	case h.Reaches(hook, since):
		return h.failed.reason.Exception(hook)
	case since.IsZero(): // nothing then shows that a traceback is this failure's
		return nil
	}
	return h.running.Fatal(hook, since).Exception(hook)
}
