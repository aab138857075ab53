// Package header says which model this is, how far its data can be trusted, and how it is doing.
package header

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/themes"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/paint"
)

// Header is the top lines of the screen, and the terminal's title.
type Header struct {
	Model   *facts.Model
	Settled diagnose.SettleState
}

func logo() paint.Line {
	return paint.Line{(paint.Accent | paint.Badge | paint.Bold).Of(" jtop "), paint.Gap(1)}
}

// Draw draws the header for a screen of a height.
func (h Header) Draw(c paint.Canvas, screenHeight int) []paint.Line {
	lines := []paint.Line{h.identity(c)}
	if !h.Model.Empty() || h.Model.Meta().Link.State == model.Live {
		lines = append(lines, h.totals(c))
	}
	return append(lines, banners(c, h.Model, max(screenHeight/6, 1))...)
}

func (h Header) identity(c paint.Canvas) paint.Line {
	meta := h.Model.Meta()
	parts := []part{
		left(0, paint.Bold.Of(h.Model.Name())),
		left(5, paint.Muted.Of(cmp.Or(meta.Cloud, meta.Context))),
		left(3, paint.Muted.Of(meta.Version)),
	}
	if meta.Origin == model.FromCLI {
		parts = append(parts, left(2, paint.Muted.Of("via juju")))
	}
	expendable := 0
	if c.Width < 50 { // on any wider screen these warnings stay, and a long name is cut instead
		expendable = 1
	}
	if meta.Simulated {
		parts = append(parts, right(expendable, paint.Blocked.Of("simulated")))
	}
	if h.Model.ReadOnly() {
		parts = append(parts, right(expendable, paint.Blocked.Of("read-only")))
	}
	parts = append(parts, right(4, paint.Muted.Of(h.lastProgress())), right(0, h.link()))
	return spread(c, logo(), parts)
}

func (h Header) lastProgress() string {
	engine, meta := h.Model.Engine, h.Model.Meta()
	last := engine.Snapshot().LastProgress
	known := !last.IsZero() && !meta.Untimed
	if !known || meta.Link.State != model.Live || engine.Settled() {
		return ""
	}
	ago := engine.Now().Sub(last)
	if run := h.run(); run.UnderWay() && !run.Elapsed.AtLeast && ago > run.Elapsed.Duration+time.Minute {
		return "" // it would read as a stall that is older than the trouble
	}
	return "last progress " + roughly(ago) + " ago"
}

// roughly leaves out the seconds, so that a quiet screen stays quiet.
func roughly(d time.Duration) string {
	switch {
	case d < time.Minute:
		return "<1m"
	case d < time.Hour:
		return fmt.Sprintf("%dm", d/time.Minute)
	}
	return diagnose.FormatDuration(d)
}

func (h Header) link() paint.Span {
	const alarm = paint.Badge | paint.Bold
	freshness := h.Model.Freshness()
	switch freshness.State {
	case model.Live:
		return paint.OK.Of(themes.GlyphOK + " " + freshness.Word)
	case model.Stale:
		return (paint.Stuck | alarm).Of(" " + themes.GlyphWarning + " " + freshness.Word + " ")
	case model.Gone:
		return (paint.Failed | alarm).Of(" " + themes.GlyphFailed + " " + freshness.Word + " ")
	}
	return paint.Progress.Of(themes.GlyphProgress + " " + freshness.Word)
}

// Title is the terminal's title.
func (h Header) Title() string {
	words := []string{"jtop"}
	if freshness := h.Model.Freshness(); freshness.State != model.Live {
		words = append(words, freshness.Word)
	}
	if h.Model.Engine.ProblemCount()+h.Model.Logged.Count() > 0 || h.Settled.Confirmed {
		for _, v := range h.verdicts() {
			words = append(words, v.text)
		}
	}
	if units := h.Model.Engine.Tally(model.Unit); units.Total > 0 && !h.Model.Meta().NoStatus {
		words = append(words, fmt.Sprintf("%d/%d units", units.OK, units.Total))
	}
	if name := h.Model.Name(); name != "" {
		words = append(words, name)
	}
	// Some terminals take a byte inside a character such as ✗ for the end of the title, and print the rest.
	return themes.ASCII(strings.Join(words, " | "))
}
