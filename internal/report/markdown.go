package report

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"

	"jtop/internal/diagnose"
	"jtop/model"
)

// ProblemMarkdown writes one problem, with its model and time, for pasting into a ticket.
func ProblemMarkdown(en *diagnose.Engine, problem *diagnose.Problem) string {
	return DescriptionMarkdown(en, en.Describe(problem), problem.First().Kind)
}

// DescriptionMarkdown is ProblemMarkdown for a problem that is written out already. kind is that of what shows it.
func DescriptionMarkdown(en *diagnose.Engine, d diagnose.Description, kind model.Kind) string {
	var w strings.Builder
	meta := &en.Snapshot().Meta
	p := problemOf(d)
	p.writeMarkdown(&w)
	var asOf string
	if !meta.Untimed {
		asOf = meta.KnownUntil(kind, en.Now()).UTC().Format(time.RFC3339)
	}
	fmt.Fprintf(&w, "\n%s\n", escape(Join(title(meta), asOf, FreshnessOf(meta, en.Now()).String())))
	return w.String()
}

func (d *Document) writeMarkdown(w *strings.Builder) {
	fmt.Fprintf(w, "# %s\n\n", escape(cmp.Or(d.title, "Juju diagnosis")))
	var asOf string
	if d.AsOf != nil {
		asOf = d.AsOf.Format(time.RFC3339)
	}
	bullet(w, "Outcome", escape(d.Outcome))
	bullet(w, "As of", asOf)
	bullet(w, "Data", escape(d.Freshness))
	bullet(w, "Totals", escape(d.totals))
	d.Read.writeMarkdown(w)
	bullet(w, "Allowed to be blocked", codeList(d.AllowBlocked))
	bullet(w, "Ignored", codeList(d.Ignored))
	for _, step := range d.Steps {
		bullet(w, "Bootstrap, "+escape(step.Name), escape(Join(step.State, step.text, step.Detail)))
	}
	for _, notice := range d.Notices {
		bullet(w, "Note", escape(notice))
	}
	d.writeModelsMarkdown(w)
	for _, p := range d.shownProblems() {
		fmt.Fprintln(w)
		p.writeMarkdown(w)
	}
	if len(d.Problems) == 0 {
		fmt.Fprintf(w, "\n%s\n", d.nothingFound())
	}
	d.writePastMarkdown(w)
	var quoted []string
	for _, line := range d.Unexplained {
		quoted = append(quoted, line.String())
	}
	block(w, "Error lines that no signature explains", "text", quoted)
	d.Timeline.writeMarkdown(w, time.UTC, math.MaxInt)
	d.writeRowsMarkdown(w)
	d.writeSettledMarkdown(w)
	d.Progress.writeMarkdown(w)
}

func (d *Document) writeSettledMarkdown(w *strings.Builder) {
	if d.Settled == nil || len(d.Models) > 0 {
		return
	}
	fmt.Fprintf(w, "\n**%s**\n", d.verdict())
	shown, rest := listed(d.Unsettled)
	if len(shown) > 0 {
		fmt.Fprintln(w)
	}
	for _, o := range shown {
		fmt.Fprintf(w, "- %s\n", escape(o.String()))
	}
	if rest != "" {
		fmt.Fprintf(w, "- %s\n", rest)
	}
}

func (p *Problem) writeMarkdown(w *strings.Builder) {
	fmt.Fprintf(w, "## %s\n\n", escape(p.Title))
	bullet(w, "Severity", p.Severity)
	bullet(w, "Signature", code(p.Signature))
	if p.Cause != nil {
		bullet(w, "Cause", code(*p.Cause))
	}
	bullet(w, "Model", escape(p.shownModel))
	bullet(w, "Models", codeList(p.unreadModels()))
	bullet(w, "Offer", escape(p.Offer.describe()))
	bullet(w, "Where", escape(p.extent))
	bullet(w, "For", p.text)
	bullet(w, "Entities", codeList(p.Entities))
	bullet(w, "Affected", codeList(p.Affected))
	bullet(w, "Why", escape(p.Why))
	bullet(w, "Check", escape(p.Check))
	bullet(w, "Fix", escape(p.Fix))
	bullet(w, "Retry", p.retryAdvice())
	block(w, "Also in", "text", p.alsoIn())
	block(w, "Evidence", "text", p.shownEvidence())
	label, logEnd := p.Exception.logEnd(mostListed)
	block(w, label, "text", logEnd)
	block(w, "Holds up", "text", p.chain())
	block(w, "Commands", "sh", p.Commands)
	block(w, "Rule", "text", p.ruleLines())
}

func bullet(w *strings.Builder, label, markdown string) {
	if markdown != "" {
		fmt.Fprintf(w, "- **%s:** %s\n", label, markdown)
	}
}

func block(w *strings.Builder, label, language string, lines []string) {
	if len(lines) > 0 {
		text := strings.Join(lines, "\n")
		fence := backquotes(text, "```")
		fmt.Fprintf(w, "\n%s:\n\n%s%s\n%s\n%s\n", label, fence, language, text, fence)
	}
}

// backquotes returns a run of backquotes, no shorter than least, that the text cannot close.
func backquotes(text, least string) string {
	for strings.Contains(text, least) {
		least += "`"
	}
	return least
}

func code(text string) string {
	text = model.Clean(text)
	quotes := backquotes(text, "`")
	if len(quotes) > 1 {
		text = " " + text + " "
	}
	return quotes + text + quotes
}

func codeList(ids []string) string {
	shown, rest := listed(ids)
	spans := make([]string, len(shown))
	for i, id := range shown {
		spans[i] = code(id)
	}
	return strings.TrimSpace(strings.Join(spans, ", ") + " " + rest)
}

// escape makes text inert within a line: no emphasis, link, HTML, table cell, mention or autolink.
func escape(text string) string {
	var escaped strings.Builder
	for i, r := range text {
		autolink := strings.HasPrefix(text[i:], "://") || r == '.' && strings.HasSuffix(text[:i], "www")
		if autolink || strings.ContainsRune("\\`*_[]<>|~#&@$!", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}
