package report

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/charmbracelet/x/ansi"

	"jtop/internal/diagnose"
	"jtop/internal/diagnose/catalog"
	"jtop/model"
	"jtop/themes"
)

const (
	textWidth      = 100
	tracebackLines = 6
)

// writeText applies symbols to the ages in its tables before it aligns them, since "≥" is wider in ASCII.
func (d *Document) writeText(w *strings.Builder, symbols *strings.Replacer, ascii bool) {
	for _, line := range []string{d.Outcome, Join(d.title, d.Freshness), d.totals} {
		if line != "" {
			fmt.Fprintln(w, line)
		}
	}
	d.Read.writeText(w)
	d.writeModelsText(w, symbols)
	for _, notice := range d.Notices {
		fmt.Fprintln(w, "Note:", notice)
	}
	if len(d.Steps) > 0 {
		writeTable(w, "STEP\tSTATE\tFOR\tDETAIL", d.Steps, func(s Step) []string {
			return []string{s.Name, s.State, symbols.Replace(s.text), s.Detail}
		})
	}
	for _, p := range d.shownProblems() {
		fmt.Fprintln(w)
		p.writeText(w)
	}
	if len(d.Problems) == 0 {
		fmt.Fprintf(w, "\n%s\n", d.nothingFound())
	}
	d.writePastText(w)
	if len(d.Unexplained) > 0 {
		fmt.Fprintln(w, "\nError lines that no signature explains:")
		for _, line := range d.Unexplained {
			fmt.Fprintf(w, "  %s\n", line)
		}
	}
	d.Timeline.writeText(w, symbols)
	d.writeRowsText(w, symbols)
	d.writeSettledText(w)
	d.Progress.writeText(w, symbols, ascii)
}

func (d *Document) writeSettledText(w *strings.Builder) {
	if d.Settled == nil || len(d.Models) > 0 {
		return
	}
	fmt.Fprintf(w, "\n%s\n", d.verdict())
	shown, rest := listed(d.Unsettled)
	if !d.brief {
		shown, rest = d.obstaclesBeyondTable()
	}
	for _, o := range shown {
		fmt.Fprintf(w, "  %s\n", o)
	}
	if rest != "" {
		fmt.Fprintf(w, "  %s\n", rest)
	}
	if len(d.AllowBlocked) > 0 {
		fmt.Fprintln(w, "Allowed to be blocked:", model.Clean(strings.Join(d.AllowBlocked, ", ")))
	}
	if len(d.Ignored) > 0 {
		fmt.Fprintln(w, "Ignored:", model.Clean(strings.Join(d.Ignored, ", ")))
	}
}

// obstaclesBeyondTable leaves out the reasons that the table of entities already shows, and counts them.
func (d *Document) obstaclesBeyondTable() (shown []Obstacle, rest string) {
	for _, o := range d.Unsettled {
		if o.ID == "" || o.Kind == model.Application {
			shown = append(shown, o)
		}
	}
	if n := len(d.Unsettled) - len(shown); n > 0 {
		rest = "waiting for " + diagnose.Count(n, "row") + " of the table above"
	}
	return shown, rest
}

func (o Obstacle) String() string {
	switch {
	case o.ID == "":
		return o.Reason
	case o.text == "":
		return Label(o.Kind, o.ID) + ": " + o.Reason
	}
	return fmt.Sprintf("%s, for %s: %s", Label(o.Kind, o.ID), o.text, o.Reason)
}

// Label names an entity with its kind, which a Kubernetes id already has.
func Label(kind model.Kind, id string) string {
	if kind.InCluster() {
		return id
	}
	return string(kind) + " " + id
}

func writeTable[T any](w *strings.Builder, header string, rows []T, cells func(T) []string) {
	var padded strings.Builder
	table := tabwriter.NewWriter(&padded, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, header)
	for _, row := range rows {
		fmt.Fprintln(table, strings.Join(cells(row), "\t"))
	}
	_ = table.Flush() // a Builder takes every write
	fmt.Fprintln(w)
	for line := range strings.Lines(padded.String()) {
		fmt.Fprintln(w, strings.TrimRight(line, " \n"))
	}
}

func (p *Problem) writeText(w io.Writer) {
	glyph := map[string]string{
		diagnose.Error.String():   themes.GlyphFailed,
		diagnose.Warning.String(): themes.GlyphWarning,
		diagnose.Hint.String():    themes.GlyphProgress,
	}[p.Severity]
	fmt.Fprintf(w, "%s %s: %s\n", glyph, p.Severity, Join(p.Title+" ["+p.Signature+"]", p.extent, p.lasted()))
	writeProse(w, "Model", p.shownModel)
	writeProse(w, "Models", names(p.unreadModels()))
	writeLines(w, "Also in", p.alsoIn())
	writeProse(w, "Offer", p.Offer.describe())
	writeProse(w, "Why", p.Why)
	writeProse(w, "Check", p.Check)
	writeProse(w, "Fix", p.Fix)
	writeProse(w, "Retry", p.retryAdvice())
	writeLines(w, "Run", p.Commands)
	writeLines(w, "Evidence", withLongPlacesApart(p.shownEvidence()))
	label, logEnd := p.Exception.logEnd(tracebackLines)
	writeLines(w, label, logEnd)
	writeLines(w, "Holds up", p.chain())
	writeProse(w, "Entities", names(p.Entities))
	writeProse(w, "Affected", names(p.Affected))
	writeLines(w, "Rule", p.ruleLines())
}

func (p *Problem) lasted() string {
	if p.text == "" {
		return ""
	}
	return "for " + p.text
}

func names(ids []string) string {
	shown, rest := listed(ids)
	return strings.TrimSpace(strings.Join(shown, ", ") + " " + rest)
}

const labelWidth = 12

// writeProse wraps at spaces alone, and never inside backquotes,
// so that flags and commands can be copied and searched for.
func writeProse(w io.Writer, label, text string) {
	var lines []string
	width, quoted := 0, false // of the last line
	for word := range strings.FieldsSeq(text) {
		wordWidth := ansi.StringWidth(word)
		fits := len(lines) > 0 && width+wordWidth < textWidth-labelWidth
		if fits || quoted {
			lines[len(lines)-1] += " " + word
			width += 1 + wordWidth
		} else {
			lines = append(lines, word)
			width = wordWidth
		}
		if strings.Count(word, "`")%2 == 1 {
			quoted = !quoted
		}
	}
	writeLines(w, label, lines)
}

func writeLines(w io.Writer, label string, lines []string) {
	for _, line := range lines {
		fmt.Fprintf(w, "  %-*s%s\n", labelWidth-2, label, line)
		label = ""
	}
}

// SignatureList lists signatures, one a line.
func SignatureList(signatures []*catalog.Signature) string {
	var w strings.Builder
	writeTable(&w, "ID\tSEVERITY\tTITLE", signatures, func(s *catalog.Signature) []string {
		return []string{s.ID, s.Severity, s.Describe().Title}
	})
	return strings.TrimPrefix(w.String(), "\n")
}

// SignatureText explains one signature.
func SignatureText(s *catalog.Signature) string {
	var w strings.Builder
	p := advisedProblem(s.ID, s.Severity, s.Describe())
	p.writeText(&w)
	return w.String()
}
