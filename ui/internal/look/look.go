// Package look gives each state its glyph and colour, and holds the small phrases that several components share.
package look

import (
	"iter"
	"strings"
	"unicode"

	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/themes"
	"jtop/ui/internal/paint"
)

// Look is a colour and the glyph that always goes with it.
type Look struct {
	Glyph string
	Style paint.Style
}

// Mark is the glyph and a space.
func (l Look) Mark() paint.Span { return l.Style.Of(l.Glyph + " ") }

// Done is the look of something that has finished well.
func Done() Look { return Look{themes.GlyphDone, paint.OK} }

// Neutral is the look of something that has no state.
func Neutral() Look { return Look{"·", paint.Muted} }

// Health is the look of a health.
func Health(health diagnose.Health) Look {
	return [...]Look{
		diagnose.OK:       {themes.GlyphOK, paint.OK},
		diagnose.Progress: {themes.GlyphProgress, paint.Progress},
		diagnose.Stuck:    {themes.GlyphWarning, paint.Stuck},
		diagnose.Blocked:  {themes.GlyphWarning, paint.Blocked},
		diagnose.Failed:   {themes.GlyphFailed, paint.Failed},
	}[health]
}

// Severity is the look of a problem.
func Severity(severity diagnose.Severity) Look {
	switch severity {
	case diagnose.Error:
		return Health(diagnose.Failed)
	case diagnose.Warning:
		return Health(diagnose.Stuck)
	}
	return Health(diagnose.Progress)
}

// Condition is the look of a status that has no verdict.
func Condition(condition model.Condition) Look {
	switch condition {
	case model.Ready:
		return Health(diagnose.OK)
	case model.Working:
		return Health(diagnose.Progress)
	case model.Blocked:
		return Health(diagnose.Blocked)
	}
	return Health(diagnose.Failed)
}

// GutterWidth is the width of a Gutter.
const GutterWidth = 2

// Gutter is the margin of a row, which holds the cursor and the mark.
func Gutter(selected, marked bool) paint.Line {
	line := paint.Line{paint.Gap(1), paint.Gap(1)}
	if selected {
		line[0] = paint.Accent.Of(themes.GlyphCursor)
	}
	if marked {
		line[1] = (paint.Accent | paint.Bold).Of(themes.GlyphDone)
	}
	return line
}

// ColumnTitle is the style of the titles above a list.
const ColumnTitle = paint.Muted | paint.Bold

// EntityTitle names an entity with its kind. The id of a Kubernetes object already has that.
func EntityTitle(key model.Key) paint.Line {
	if key.Kind.InCluster() {
		return paint.Line{paint.Bold.Of(key.ID)}
	}
	return paint.Line{paint.Muted.Of(string(key.Kind) + " "), paint.Bold.Of(key.ID)}
}

// ProblemTitle names a problem and says how far it reaches.
func ProblemTitle(severity diagnose.Severity, title, extent string) paint.Line {
	l := Severity(severity)
	return paint.Line{l.Mark(), (l.Style | paint.Bold).Of(title), paint.Muted.Of(" · " + extent)}
}

// Status writes a value and its message.
func Status(value, message string) string {
	if message == "" {
		return value
	}
	return value + ": " + message
}

// Link says why an application is held up, as in "certificates → vault".
func Link(link diagnose.Link) string {
	if !link.Certain {
		return "likely through " + link.To
	}
	return strings.TrimSpace(link.Endpoint + " " + themes.GlyphArrow + " " + link.To)
}

// MostListed bounds each list on screen, so that a frame does not grow with the model.
const MostListed = 40

// List joins the ids of the first keys.
func List(keys iter.Seq[model.Key]) string {
	var ids []string
	for key := range keys {
		if len(ids) == MostListed {
			return strings.Join(ids, ", ") + " and more"
		}
		ids = append(ids, key.ID)
	}
	return strings.Join(ids, ", ")
}

// Names joins the first of some entities' ids, and says of a bare number that it is a machine.
func Names(ids []string) string {
	names := List(func(yield func(model.Key) bool) {
		for _, id := range ids {
			if !yield(model.Key{ID: id}) {
				return
			}
		}
	})
	if names != "" && unicode.IsDigit(rune(names[0])) {
		return "machine " + names
	}
	return names
}
