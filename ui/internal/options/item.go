package options

import (
	"cmp"
	"strings"

	"jtop/internal/action"
	"jtop/internal/diagnose"
	"jtop/internal/inspect"
	"jtop/internal/printable"
	"jtop/internal/report"
	"jtop/ui/internal/dialog"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/pane"
)

// item is an option, with its value and its default as they may be shown unasked.
type item struct {
	inspect.Option
	value, fallback string
	hides           bool
}

func newItem(o inspect.Option) item {
	i := item{Option: o}
	if o.Source != "unset" {
		i.value = brief(o, o.Value)
	}
	if o.HasDefault {
		i.fallback = brief(o, o.Default)
	}
	i.hides = i.value == inspect.Hidden || i.fallback == inspect.Hidden
	return i
}

// brief writes a value on one line, unless it may be a secret.
func brief(o inspect.Option, value inspect.Value) string {
	text := value.Reveal()
	switch {
	case text == "":
		return `""`
	case action.IsSecretOption(o, text):
		return inspect.Hidden
	}
	if lines := strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1; lines > 1 {
		return "(" + diagnose.Count(lines, "line") + ") " + printable.Line(text)
	}
	return printable.Line(text)
}

func (i item) Key() string { return i.Name }

func (i item) Cells() []string { return []string{i.Type, i.Source, i.value} }

func (i item) Words() string { return i.Source + " " + i.Description }

func (i item) Pane() pane.Content {
	return pane.Content{
		Title: paint.Line{paint.Bold.Of(i.Name), paint.Muted.Of(" · " + i.facts())},
		Blocks: []pane.Block{
			{Label: "Value", Text: paint.Plain.Of(cmp.Or(i.value, "not set")), Least: 1},
			{Label: "About", Text: paint.Plain.Of(i.Description), Least: 6},
		},
	}
}

func (i item) facts() string {
	if !i.HasDefault {
		return report.Join(i.Type, "no default")
	}
	return report.Join(i.Type, "default "+i.fallback)
}

// inFull is all of the option, with nothing hidden.
func (i item) inFull() []dialog.Paragraph {
	text := []dialog.Paragraph{{Lead: paint.Muted.Of("Value    "), Text: paint.Muted.Of("not set")}}
	if i.Source != "unset" {
		text[0].Text = paint.Plain.Of(cmp.Or(i.Value.Reveal(), `""`))
	}
	if i.Source == "user" && i.HasDefault {
		fallback := paint.Plain.Of(cmp.Or(i.Default.Reveal(), `""`))
		text = append(text, dialog.Paragraph{Lead: paint.Muted.Of("Default  "), Text: fallback})
	}
	if i.Description != "" {
		text = append(text, dialog.Paragraph{Lead: paint.Muted.Of("About    "), Text: paint.Plain.Of(i.Description)})
	}
	return text
}
