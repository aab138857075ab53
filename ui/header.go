package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/report"
	"jtop/model"
	"jtop/themes"
	"jtop/ui/internal/paint"
)

// header says which model this is, how far its data can be trusted, and how it is doing.
func (a *app) header() []paint.Line {
	logo := paint.Line{(paint.Accent | paint.Badge | paint.Bold).Of(" jtop "), paint.Gap(1)}
	if a.source == nil {
		return []paint.Line{logo}
	}
	lines := []paint.Line{a.identityLine(logo)}
	if a.engine.Snapshot().Len() > 0 || a.meta().Link.State == model.Live {
		lines = append(lines, a.totalsLine())
	}
	return append(lines, a.banners()...)
}

// part is a piece of a header line. Those that matter least give way first; 0 never does.
type part struct {
	spans      paint.Line
	expendable int
	right      bool
}

func (a *app) spread(start paint.Line, parts []part) paint.Line {
	const gap = 2
	parts = slices.DeleteFunc(parts, func(p part) bool { return a.painter.Width(p.spans...) == 0 })
	needed := a.painter.Width(start...) - 1
	for _, p := range parts {
		needed += a.painter.Width(p.spans...) + gap
	}
	for needed > a.width && len(parts) > 0 {
		least := 0
		for i, p := range parts {
			if p.expendable >= parts[least].expendable {
				least = i
			}
		}
		if parts[least].expendable == 0 {
			break
		}
		needed -= a.painter.Width(parts[least].spans...) + gap
		parts = slices.Delete(parts, least, least+1)
	}
	spacing := paint.Gap(either(needed+len(parts) <= a.width, gap+1, gap))
	left, right := start, paint.Line{}
	for _, p := range parts {
		if p.right {
			right = append(append(right, spacing), p.spans...)
		} else {
			left = append(append(left, p.spans...), spacing)
		}
	}
	if len(left) > len(start) {
		left = left[:len(left)-1]
	}
	if len(right) > 0 {
		right[0] = paint.Gap(1)
	}
	// The right says whether to trust the screen, so it is the left that is cut.
	return append(a.painter.Fit(left, a.width-a.painter.Width(right...)-1), right...)
}

func (s *session) modelName() string {
	meta := s.meta()
	if meta.NamespaceOnly() {
		return "namespace " + meta.Namespace
	}
	return cmp.Or(meta.FullName(), meta.Controller)
}

func (a *app) identityLine(logo paint.Line) paint.Line {
	meta := a.meta()
	narrow := either(a.width < 50, 1, 0) // on any wider screen a long name is cut instead
	parts := []part{
		{spans: paint.Line{paint.Bold.Of(a.modelName())}},
		{spans: paint.Line{paint.Muted.Of(cmp.Or(meta.Cloud, meta.Context))}, expendable: 5},
		{spans: paint.Line{paint.Muted.Of(meta.Version)}, expendable: 3},
		{spans: paint.Line{paint.Muted.Of(either(meta.Origin == model.FromCLI, "via juju", ""))}, expendable: 2},
		{spans: paint.Line{paint.Blocked.Of(either(meta.Simulated, "simulated", ""))}, expendable: narrow, right: true},
	}
	if meta.ActionsOff != "" && !isSaved(meta) {
		parts = append(parts, part{spans: paint.Line{paint.Blocked.Of("read-only")}, expendable: narrow, right: true})
	}
	if last := a.engine.Snapshot().LastProgress; !last.IsZero() && !meta.Untimed && meta.Link.State == model.Live && !a.engine.Settled() {
		text := "last progress " + roughly(a.engine.Now().Sub(last)) + " ago"
		parts = append(parts, part{spans: paint.Line{paint.Muted.Of(text)}, expendable: 4, right: true})
	}
	word, _ := a.freshness()
	link := paint.Line{paint.Progress.Of(themes.GlyphProgress + " " + word)}
	switch model.LinkState(word) {
	case model.Live:
		link = paint.Line{paint.OK.Of(themes.GlyphOK + " " + word)}
	case model.Stale:
		link = paint.Line{(paint.Stuck | paint.Badge | paint.Bold).Of(" " + themes.GlyphWarning + " " + word + " ")}
	case model.Gone:
		link = paint.Line{(paint.Failed | paint.Badge | paint.Bold).Of(" " + themes.GlyphFailed + " " + word + " ")}
	}
	return a.spread(logo, append(parts, part{spans: link, right: true}))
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

func isSaved(meta *model.Meta) bool {
	return meta.Origin == model.FromFile || meta.Origin == model.FromRecording
}

func (s *session) freshness() (word, detail string) {
	word, detail = report.Freshness(s.meta(), s.engine.Now())
	return cmp.Or(word, string(model.Connecting)), detail
}

func (a *app) totalsLine() paint.Line {
	type total struct {
		kind       model.Kind
		name       string
		expendable int
	}
	totals, main := []total{{model.Machine, "machines", 3}, {model.Container, "containers", 4}, {model.Unit, "units", 1}}, model.Unit
	if a.engine.Tally(model.Unit).Total == 0 && a.onKubernetes() {
		totals, main = []total{{model.Pod, "pods", 1}, {model.Service, "services", 3}, {model.PVC, "claims", 4}}, model.Pod
	} else if a.onKubernetes() {
		totals = []total{{model.Application, "apps", 3}, {model.Pod, "pods", 4}, {model.Unit, "units", 1}}
	}
	var parts []part
	for _, t := range totals {
		tally := a.engine.Tally(t.kind)
		if tally.Total == 0 && (t.kind != main || len(a.meta().Steps) > 0) {
			continue
		}
		spans := paint.Line{paint.Muted.Of(t.name + " ")}
		if t.kind == main && a.width >= 60 {
			spans = append(append(spans, bar(paint.OK, float64(tally.OK)/float64(max(tally.Total, 1)), min(a.width/10, 20))...), paint.Gap(1))
		}
		parts = append(parts, part{spans: append(spans, paint.Plain.Of(fmt.Sprintf("%d/%d", tally.OK, tally.Total))), expendable: t.expendable})
	}
	for i, span := range a.verdicts() {
		parts = append(parts, part{spans: paint.Line{span}, expendable: min(2*i, 2), right: true})
	}
	line := a.spread(paint.Line{paint.Gap(1)}, parts)
	if a.outdated(main) {
		line.Dimmed()
	}
	return line
}

func bar(style paint.Style, fraction float64, width int) paint.Line {
	full := int(min(max(fraction, 0), 1) * float64(width))
	return paint.Line{style.Of(strings.Repeat(themes.GlyphFull, full)), paint.Border.Of(strings.Repeat(themes.GlyphEmpty, width-full))}
}

// verdicts counts the problems by severity or, where there are none, says how near the model is to being settled.
func (s *session) verdicts() []paint.Span {
	var spans []paint.Span
	for _, severity := range []diagnose.Severity{diagnose.Error, diagnose.Warning, diagnose.Hint} {
		if n := s.engine.CountOf(severity); n > 0 {
			look := severityLook(severity)
			spans = append(spans, (look.style | paint.Bold).Of(look.glyph+" "+diagnose.Count(n, severity.String())))
		}
	}
	switch {
	case s.settled.Confirmed, s.meta().Origin == model.FromFile && s.engine.Settled():
		return append(spans, (paint.OK | paint.Bold).Of(themes.GlyphDone+" settled"))
	case s.settled.Holding:
		left := either(s.settled.Left > 0, ", "+diagnose.FormatDuration(s.settled.Left+time.Second-1)+" to go", ", confirming")
		return append(spans, paint.Progress.Of(themes.GlyphProgress+" settling"+left))
	case len(spans) == 0 && !s.engine.Settled():
		return []paint.Span{paint.Progress.Of(themes.GlyphProgress + " not settled")}
	}
	return spans
}

// outdated is true where the screen holds only the last picture of a kind.
func (s *session) outdated(kind model.Kind) bool {
	meta := s.meta()
	state := either(kind.InCluster(), meta.Cluster.State, meta.Link.State)
	return state == model.Stale || state == model.Gone
}

func (s *session) title() string {
	if s.source == nil {
		return "jtop"
	}
	words := []string{"jtop"}
	if word, _ := s.freshness(); word != string(model.Live) {
		words = append(words, word)
	}
	if s.engine.ProblemCount() > 0 || s.settled.Confirmed {
		for _, span := range s.verdicts() {
			_, verdict, _ := strings.Cut(span.Text, " ") // less its glyph
			words = append(words, verdict)
		}
	}
	if units := s.engine.Tally(model.Unit); units.Total > 0 {
		words = append(words, fmt.Sprintf("%d/%d units", units.OK, units.Total))
	}
	if name := s.modelName(); name != "" {
		words = append(words, name)
	}
	// Some terminals take a byte inside a character such as ✗ for the end of the title, and print the rest.
	return themes.ASCII(strings.Join(words, " | "))
}
