package ui

import (
	"fmt"

	"jtop/internal/diagnose"
	"jtop/internal/report"
	"jtop/model"
	"jtop/themes"
	"jtop/ui/internal/paint"
)

// caveats lists all that limits what the screen shows or can do, the gravest first.
func (s *session) caveats() []paint.Span {
	var caveats []paint.Span
	meta := s.meta()
	switch word, detail := s.freshness(); {
	case meta.Origin == model.FromRecording:
		if meta.Link.State != model.Live {
			caveats = append(caveats, paint.Stuck.Of(detail))
		}
	case meta.Origin == model.FromFile:
		caveats = append(caveats, paint.Muted.Of(report.Join("Saved status", detail, "actions are off")))
	case meta.Link.State == model.Stale:
		caveats = append(caveats, paint.Stuck.Of(report.Join("Last known picture", detail, "actions are off")))
	case meta.Link.State == model.Gone:
		caveats = append(caveats, paint.Failed.Of(report.Join("Last known picture", detail)))
	case word == string(model.Live) && detail != "":
		caveats = append(caveats, paint.Stuck.Of(detail+": lost agents may not show yet"))
	case detail != "" && s.engine.Snapshot().Len() > 0 && len(meta.Steps) == 0:
		caveats = append(caveats, paint.Progress.Of(detail)) // otherwise the empty list or the steps say it
	}
	if !meta.NamespaceOnly() && s.outdated(model.Pod) && meta.Link.State != model.Gone {
		word, detail := report.LinkFreshness(meta.Cluster, s.engine.Now())
		caveats = append(caveats, paint.Stuck.Of(report.Join("Kubernetes data is "+word, detail)))
	}
	for _, notice := range meta.Notices {
		caveats = append(caveats, paint.Blocked.Of(notice))
	}
	if meta.ActionsOff != "" && !isSaved(meta) {
		caveats = append(caveats, paint.Muted.Of("Actions are off: "+meta.ActionsOff))
	}
	return caveats
}

// banners are the caveats as the header shows them. The model's details have them in full.
func (a *app) banners() []paint.Line {
	var lines []paint.Line
	if a.meta().Origin == model.FromRecording {
		lines = append(lines, a.playbackLine())
	}
	caveats := a.caveats()
	room := max(a.height/6, 1) - len(lines)
	for i, caveat := range caveats {
		glyph := either(caveat.Style == paint.Muted || caveat.Style == paint.Progress, themes.GlyphProgress, themes.GlyphWarning)
		wrapped := a.painter.Paragraph(paint.Line{paint.Gap(1), caveat.Style.Of(glyph + " ")}, caveat, a.width-1)
		shown := a.clipped(wrapped, min(max(room-(len(caveats)-i-1), 1), 3), "i for more")
		if room -= len(shown); room < 0 {
			if last := len(lines) - 1; last >= 0 {
				lines[last] = a.endedWith(lines[last], "i for more")
			}
			break
		}
		lines = append(lines, shown...)
	}
	return lines
}

// clipped keeps the first lines of a paragraph, and says where the rest is.
func (a *app) clipped(lines []paint.Line, most int, pointer string) []paint.Line {
	if len(lines) <= most || most <= 0 {
		return lines[:min(len(lines), max(most, 0))]
	}
	lines[most-1] = a.endedWith(append(lines[most-1], paint.Muted.Of(" "+themes.GlyphCut)), pointer)
	return lines[:most]
}

func (a *app) endedWith(line paint.Line, pointer string) paint.Line {
	if pointer == "" {
		return line
	}
	return append(a.painter.Fit(line, a.width-len(pointer)-2), paint.Gap(1), paint.Accent.Of(pointer))
}

func (a *app) playbackLine() paint.Line {
	meta := a.meta()
	play := meta.Playback
	at, length := meta.AsOf.Sub(play.Start), play.End.Sub(play.Start)
	state := either(play.Paused, "paused", "playing")
	if at >= length {
		state = "at the end"
	}
	return a.spread(paint.Line{paint.Gap(1)}, []part{
		{spans: paint.Line{(paint.Accent | paint.Bold).Of(state), paint.Plain.Of(fmt.Sprintf(" %g×", play.Speed))}},
		{spans: bar(paint.Accent, float64(at)/float64(max(length, 1)), a.width/4), expendable: 3},
		{spans: paint.Line{paint.Plain.Of(diagnose.FormatDuration(at) + " of " + diagnose.FormatDuration(length))}, expendable: 1},
		{spans: paint.Line{paint.Muted.Of(meta.AsOf.In(a.clock().Location()).Format("2006-01-02 15:04:05"))}, expendable: 2, right: true},
	})
}
