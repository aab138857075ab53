package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"jtop/internal/diagnose"
	"jtop/internal/diagnose/catalog"
	"jtop/themes"
)

// Format is a way to write a Document.
type Format string

// The formats.
const (
	Text     Format = "text"
	JSON     Format = "json"
	Markdown Format = "markdown"
	// OneLine and Prometheus are for a status alone.
	OneLine    Format = "line"
	Prometheus Format = "prometheus"
)

// Write writes the document. With ascii, jtop's own symbols in text are written in ASCII.
func (d *Document) Write(w io.Writer, format Format, ascii bool) error {
	if format == JSON {
		// This encoder writes a nil list as [], which the format promises.
		if err := json.MarshalWrite(w, d, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true)); err != nil {
			return err
		}
		_, err := io.WriteString(w, "\n")
		return err
	}
	symbols := strings.NewReplacer()
	if ascii && format != Prometheus {
		symbols = asciiSymbols()
	}
	var text strings.Builder
	switch format {
	case Markdown:
		d.writeMarkdown(&text)
	case OneLine:
		d.writeLine(&text)
	case Prometheus:
		d.writeMetrics(&text)
	default:
		d.writeText(&text, symbols, ascii)
	}
	_, err := io.WriteString(w, symbols.Replace(text.String()))
	return err
}

// asciiSymbols rewrites only the symbols that reports use, so that messages and commands stay as they are.
func asciiSymbols() *strings.Replacer {
	var pairs []string
	for _, symbol := range []string{
		"≥", "·", themes.GlyphCut, themes.GlyphArrow, themes.GlyphFailed, themes.GlyphWarning, themes.GlyphProgress,
	} {
		pairs = append(pairs, symbol, themes.ASCII(symbol))
	}
	return strings.NewReplacer(pairs...)
}

// mostListed bounds each list of names or reasons in text and Markdown. JSON has them all.
const mostListed = 30

// listed returns the items to show, and a note on the rest.
func listed[T any](items []T) (shown []T, rest string) {
	if len(items) <= mostListed {
		return items, ""
	}
	return items[:mostListed], fmt.Sprintf("and %d more", len(items)-mostListed)
}

// verdict sums a status up in a sentence. A log has none.
func (d *Document) verdict() string {
	if *d.Settled {
		return "Settled."
	}
	return "Not settled:"
}

// nothingFound is what is said in place of problems.
func (d *Document) nothingFound() string {
	switch {
	case d.Settled == nil && d.Read != nil:
		return "The logs show no problem that lasts. With no status, jtop cannot say that all is well."
	case d.Stale && (d.Read != nil || len(d.Models) > 0):
		return "No problems are known, but a status could not be read."
	case d.Settled == nil && len(d.Recovered)+len(d.Holds) > 0:
		return "The log shows no problem that lasts."
	case d.Settled == nil:
		return "No known signature matches this text."
	case d.Stale:
		return "No problems are known, but the data is not live."
	}
	return "No problems."
}

// logEnd returns a label for an exception's lines, and the last few of them.
func (x *Exception) logEnd(most int) (label string, lines []string) {
	if x == nil {
		return "", nil
	}
	label = "Traceback"
	if x.Type == "" {
		label = "Log"
	}
	if len(x.Traceback) <= most {
		return label, x.Traceback
	}
	return label, append([]string{themes.GlyphCut}, x.Traceback[len(x.Traceback)-most:]...)
}

// chain has a line for each application that is held up, nearest the root first.
func (p *Problem) chain() []string {
	var lines []string
	shown, rest := listed(p.Links)
	for _, link := range shown {
		lines = append(lines, link.From+": "+diagnose.Link(link).Reason())
	}
	if rest != "" {
		lines = append(lines, rest)
	}
	return lines
}

func (p *Problem) retryAdvice() string {
	switch p.Retry {
	case catalog.RetryYes:
		return "A retry can help."
	case catalog.RetryMaybe:
		return "A retry may help."
	}
	return "A retry cannot help until the cause is fixed."
}
