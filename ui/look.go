package ui

import (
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
	today := a.clock()
	t = t.In(today.Location())
	switch {
	case a.engine.Now().Sub(t) < 24*time.Hour:
		return t.Format(time.TimeOnly)
	case t.Year() != today.Year():
		return t.Format("2006-01-02 15:04")
	}
	return t.Format("Jan 02 15:04")
}
