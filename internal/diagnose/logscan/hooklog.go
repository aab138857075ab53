package logscan

import (
	"regexp"
	"strings"
	"time"

	"jtop/model"
)

// failureReach is how far apart the log's and the status's times for one failure may be. They are on two clocks.
const failureReach = 2 * time.Minute

// Record is one entry of a unit's log. Its message may have several lines.
type Record struct {
	Time                   time.Time
	Level, Module, Message string
}

// HookLog reads one unit's log, oldest first, for why its hook failed. It keeps only the hook that is running and the
// last that failed. The zero value is ready.
type HookLog struct {
	running hookRun
	failed  failedHook
	// head is the record that a line with no prefix continues.
	head Record
}

// failedHook is a hook that Juju has logged as failed. at is when it last said so.
type failedHook struct {
	name      string
	at        time.Time
	exception *model.Exception
}

var (
	// podPrefix is what Pebble puts before each line of a charm container's output.
	podPrefix = regexp.MustCompile(`^(?:\d\S+Z )?\[([a-z][\w-]*)\](?: |$)`)
	// recordPrefix matches an agent's log file, and the output of juju debug-log.
	recordPrefix = regexp.MustCompile(`^(?:unit-\S+: )?(?:\d{4}-\d\d-\d\d )?\d\d:\d\d:\d\d ` +
		`(TRACE|DEBUG|INFO|WARNING|ERROR|CRITICAL) (\S+)(?: \S+\.go:\d+)?(?: |$)`)
	// relationPrefix is what juju-log puts before a message in a relation hook, such as "db:3: ".
	relationPrefix = regexp.MustCompile(`^[a-z][\w-]*:\d+:(?: |$)`)

	hookFailed = regexp.MustCompile(`^hook "([^"]+)" (?:\(.*?\) )?failed: (.*)`)
	hookPassed = regexp.MustCompile(`^(?:ran|skipped) "[^"]+" hook`)
	hookHeld   = regexp.MustCompile(`^awaiting error resolution for "([^"]+)" hook`)
)

// AddLine reads a line of a log as text: a pod's, an agent's file, or what juju debug-log prints.
func (h *HookLog) AddLine(at time.Time, text string) {
	if prefix := podPrefix.FindStringSubmatch(text); prefix != nil {
		if prefix[1] == "pebble" {
			return
		}
		text = text[len(prefix[0]):]
	}
	if prefix := recordPrefix.FindStringSubmatch(text); prefix != nil {
		h.Add(Record{Time: at, Level: prefix[1], Module: prefix[2], Message: text[len(prefix[0]):]})
	} else if h.head.isFromCharm() {
		h.running.add(h.head.output(text, true))
	}
}

// Add reads a record.
func (h *HookLog) Add(r Record) {
	message := strings.TrimRight(r.Message, "\r\n")
	r.Message = ""
	h.head = r
	if !r.isFromCharm() {
		h.addAgentMessage(r.Time, message)
		return
	}
	if r.source() == jujuLog {
		message = message[len(relationPrefix.FindString(message)):]
	}
	continues := false
	for text := range strings.SplitSeq(message, "\n") {
		h.running.add(r.output(text, continues))
		continues = true
	}
}

// addAgentMessage looks for the end of a hook.
func (h *HookLog) addAgentMessage(at time.Time, message string) {
	if failure := hookFailed.FindStringSubmatch(message); failure != nil {
		name, reason := failure[1], failure[2]
		*h = HookLog{failed: failedHook{name, at, h.running.explain(name, reason, at)}}
	} else if hookPassed.MatchString(message) {
		*h = HookLog{}
	} else if held := hookHeld.FindStringSubmatch(message); held != nil {
		// Juju repeats this until the hook is resolved: before each retry, and after an action or a restart.
		h.running = hookRun{}
		if sameHook(h.failed.name, held[1]) {
			h.failed.at = at
		}
	}
}

// Reaches reports whether the log has Juju's report of a hook's failure, and so all that the hook wrote.
// since is the time of the unit's status, and zero if that is not known.
func (h *HookLog) Reaches(hook string, since time.Time) bool {
	isRecent := since.IsZero() || since.Sub(h.failed.at) < failureReach
	return sameHook(h.failed.name, hook) && isRecent
}

// Exception says why a hook failed, or is nil. From a log that does not reach the failure it takes only a traceback.
func (h *HookLog) Exception(hook string, since time.Time) *model.Exception {
	var exception *model.Exception
	if h.Reaches(hook, since) {
		exception = h.failed.exception
	} else if t := h.running.fatalTraceback(hook); t != nil && since.Sub(t.at).Abs() < failureReach {
		exception = t.exception()
	}
	if exception == nil {
		return nil
	}
	named := *exception
	named.Hook = hook
	return &named
}

// sameHook allows for a status that says "storage-attached" of the log's "data-storage-attached".
func sameHook(logged, inStatus string) bool {
	return logged == inStatus || strings.HasSuffix(logged, "-"+inStatus)
}

// name is the last part of the module: "unit.db/0.install" and, in a pod, "install" are both "install".
func (r Record) name() string { return r.Module[strings.LastIndexByte(r.Module, '.')+1:] }

func (r Record) isFromCharm() bool {
	if strings.Contains(r.Module, ".") {
		return strings.HasPrefix(r.Module, "unit.")
	}
	return r.Module != "" && r.Module != "juju"
}

func (r Record) source() outputSource {
	switch {
	case r.name() == "juju-log":
		return jujuLog
	case levelOf(r.Level) >= warning:
		return stderr
	}
	return stdout
}

func (r Record) output(text string, continues bool) outputLine {
	l := outputLine{
		text: strings.TrimRight(text, " \r"), at: r.Time, source: r.source(), level: levelOf(r.Level), continues: continues,
	}
	if l.source != jujuLog {
		l.hook = r.name()
	}
	return l
}
