package logscan

import (
	"cmp"
	"slices"

	"jtop/internal/diagnose/catalog"
	"jtop/internal/diagnose/logscan/history"
	"jtop/internal/diagnose/logscan/hookrun"
	"jtop/internal/diagnose/logscan/logline"
	"jtop/model"
)

// The signatures for what fits no other.
const (
	charmException = "charm-exception"
	unknownError   = "unknown-error"
	unknownStuck   = "unknown-stuck"
)

const maxStrays = 256

// strays are the tracebacks for which Juju reports no failed hook: those of actions, and those pasted alone.
type strays struct{ kept []*stray }

type stray struct {
	trace
	agent *agent
}

// isRetry is true of a traceback in a hook that has already failed for a known reason, as where a log ends in a retry.
func (s *stray) isRetry() bool {
	return slices.ContainsFunc(s.agent.history.Failing, func(failed history.Series) bool {
		return failed.Reason.IsTyped() && failed.Hook == s.reason.Hook && failed.Report.Line < s.lastLine
	})
}

// addFrom takes a run's uncaught tracebacks. With all set, it takes any that stand for want of those.
func (s *strays) addFrom(run *hookrun.Run, a *agent, all bool) {
	found := run.Tracebacks()
	hasUncaught := slices.ContainsFunc(found, func(t hookrun.Logged) bool { return t.Traceback.Uncaught })
	for _, t := range withoutLesser(found) {
		if hookrun.RunsAside(t.Hook) { // Juju ignores its failure
			continue
		}
		if t.Traceback.Uncaught || all && !hasUncaught {
			s.add(t, a, !t.Traceback.Uncaught && t.Hook == "")
		}
	}
}

// endsInCrash is true of a hook whose last words are a traceback on stderr.
func endsInCrash(run *hookrun.Run) bool {
	found := run.Tracebacks()
	if len(found) == 0 {
		return false
	}
	last := found[len(found)-1]
	return last.Hook != "" && !hookrun.RunsAside(last.Hook) && run.Fatal(last.Hook, last.Time) == last.Reason
}

// withoutLesser leaves out tracebacks with no exception if any has one, and exceptions with no frames if any has those.
func withoutLesser(found []hookrun.Logged) []hookrun.Logged {
	if slices.ContainsFunc(found, hookrun.Logged.IsTyped) {
		found = slices.DeleteFunc(found, func(t hookrun.Logged) bool { return !t.IsTyped() })
	}
	isBare := func(t hookrun.Logged) bool { return t.Traceback.Bare }
	if slices.ContainsFunc(found, func(t hookrun.Logged) bool { return !isBare(t) }) {
		found = slices.DeleteFunc(found, isBare)
	}
	return found
}

func (s *strays) add(t hookrun.Logged, a *agent, caught bool) {
	key := t.Key()
	i := slices.IndexFunc(s.kept, func(known *stray) bool {
		return known.agent == a && known.reasonKey == key && known.reason.Traceback.Unit == t.Traceback.Unit
	})
	if i < 0 {
		if len(s.kept) == maxStrays {
			s.kept = s.kept[1:]
		}
		i = len(s.kept)
		s.kept = append(s.kept, &stray{trace{reason: t.Reason, reasonKey: key, firstTime: t.Time, caught: caught}, a})
	}
	known := s.kept[i]
	known.count++
	known.lastTime, known.lastLine = t.Time, t.Start()
}

// traces leaves out a traceback that a charm only logged in a hook that then passed.
func (s *strays) traces(log *Log) (traces []*trace) {
	for _, kept := range s.kept {
		if kept.isRetry() {
			continue
		}
		t := reasonTrace(kept.reason, cmp.Or(kept.agent.name, kept.reason.Traceback.Unit), log.source.File)
		t.count, t.caught, t.firstTime = kept.count, kept.caught, kept.firstTime
		t.sighting = sighting{agent: t.entity, lastTime: kept.lastTime, lastLine: kept.lastLine}
		if kept.agent.lastPass > kept.lastLine || kept.agent.passedSilently(kept.lastTime) {
			if !kept.reason.Traceback.Uncaught {
				continue
			}
			t.state = passed
		}
		t.match = causeOf(log.catalog, log.facts, kept.reason.Exception("")).Match
		switch {
		case t.match.Signature != nil:
		case t.caught && !t.reason.IsTyped():
			t.match = log.catalog.Fallback(unknownError, t.first.Text)
		default:
			t.match = log.catalog.Fallback(charmException, t.first.Text)
		}
		traces = append(traces, t)
	}
	return traces
}

// reasonTrace has no match yet.
func reasonTrace(reason *hookrun.Reason, entity, file string) *trace {
	t := &trace{
		entity: entity, first: reason.Headline(), count: 1, level: logline.Error, confidence: confirmed,
		reason: reason, reasonKey: reason.Key(), reasonFile: file,
	}
	t.first.File = file
	return t
}

// causeOf is zero for nil.
func causeOf(c *catalog.Catalog, facts catalog.Facts, x *model.Exception) catalog.Cause {
	return c.CauseOf(facts, LinesToMatch(x)...)
}

// isSpecific is false of no match, and of one that only says that the charm raised an exception.
func isSpecific(m catalog.Match) bool {
	return m.Signature != nil && m.Signature.ID != charmException && m.Signature.ID != unknownError
}
