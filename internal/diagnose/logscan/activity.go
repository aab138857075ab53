package logscan

import (
	"strings"
	"time"

	"jtop/internal/diagnose/logscan/hookrun"
	"jtop/internal/diagnose/logscan/logline"
)

// activity is when a charm last wrote in one of the uniter's hooks.
type activity struct {
	// ofHook is on a hook's stdout or stderr. ofAny may also be from juju-log, which does not say in which hook.
	ofHook, ofAny written
	// runsAside is set once the charm has run a hook that is not the uniter's.
	runsAside bool
}

type written struct {
	at   time.Time
	line int
}

func (a *activity) note(l *logline.Line) {
	switch here := (written{l.Time, l.Number}); {
	case hookrun.RunsAside(hookNamedBy(l)):
		a.runsAside = true
	case l.Writer == logline.Hook && !logline.IsHookName(l.HookName()):
		// An action or juju exec can run while a hook has failed.
	case l.Writer == logline.Hook:
		a.ofHook, a.ofAny = here, here
	default:
		a.ofAny = here
	}
}

func (a *activity) last() written {
	if a.runsAside {
		return a.ofHook
	}
	return a.ofAny
}

// hookNamedBy takes the last word of a juju-log line, where frameworks name the hook that they are starting.
func hookNamedBy(l *logline.Line) string {
	if l.Writer == logline.Hook {
		return l.HookName()
	}
	word := l.Message[strings.LastIndexByte(l.Message, ' ')+1:]
	word = strings.TrimSuffix(strings.TrimPrefix(word, "hooks/"), ".")
	return strings.ReplaceAll(word, "_", "-")
}
