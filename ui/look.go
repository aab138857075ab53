package ui

import (
	"strings"
	"time"

	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/themes"
	"jtop/ui/internal/paint"
)

// look is a colour and the glyph that always goes with it.
type look struct {
	glyph string
	style paint.Style
}

func (l look) mark() paint.Span { return l.style.Of(l.glyph + " ") }

func healthLook(health diagnose.Health) look {
	return [...]look{
		diagnose.OK:       {themes.GlyphOK, paint.OK},
		diagnose.Progress: {themes.GlyphProgress, paint.Progress},
		diagnose.Stuck:    {themes.GlyphWarning, paint.Stuck},
		diagnose.Blocked:  {themes.GlyphWarning, paint.Blocked},
		diagnose.Failed:   {themes.GlyphFailed, paint.Failed},
	}[health]
}

func severityLook(severity diagnose.Severity) look {
	switch severity {
	case diagnose.Error:
		return healthLook(diagnose.Failed)
	case diagnose.Warning:
		return healthLook(diagnose.Stuck)
	}
	return healthLook(diagnose.Progress)
}

func conditionLook(condition model.Condition) look {
	switch condition {
	case model.Ready:
		return healthLook(diagnose.OK)
	case model.Working:
		return healthLook(diagnose.Progress)
	case model.Blocked:
		return healthLook(diagnose.Blocked)
	}
	return healthLook(diagnose.Failed)
}

// timeOfDay writes a time in the user's zone, with the date in place of the seconds unless it is within a day of now.
func (a *app) timeOfDay(t time.Time) string {
	if t.IsZero() || a.meta().Untimed {
		return ""
	}
	return t.In(a.clock().Location()).Format(either(a.engine.Now().Sub(t) < 24*time.Hour, time.TimeOnly, "Jan 02 15:04"))
}

// named writes "machine 3", where the id alone would be a bare number, and otherwise the id.
func named(key model.Key) string {
	return either(key.Kind == model.Machine, "machine ", "") + key.ID
}

// remarkOn is the engine's note on an entity, with a machine named as one.
func (s *session) remarkOn(key model.Key) string {
	note := s.engine.Note(key)
	if cause := s.engine.Verdict(key).Follows; note == "held up by "+cause.ID {
		return "held up by " + named(cause)
	}
	return note
}

// extent is the engine's, with a machine named as one.
func (s *session) extent(p *diagnose.Problem) string {
	extent := s.engine.Extent(p)
	if rest, found := strings.CutPrefix(extent, p.First().ID); found && p.Len() == 1 {
		return named(p.First()) + rest
	}
	return extent
}

func hasFailedHook(e *model.Entity) bool {
	return model.FailedHook(e.State().Message) != "" || model.FailedHook(e.Timer.Held.Message) != ""
}
