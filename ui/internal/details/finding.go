package details

import (
	"slices"

	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/pane"
)

// finding writes out what only a bundle's logs show. f may be nil.
func (w writer) finding(f *facts.Finding) []paint.Line {
	if f == nil {
		return nil
	}
	var traceback []string
	if f.Exception != nil {
		traceback = f.Exception.Lines
	}
	return slices.Concat(
		w.fact("Seen", f.Summary), w.advice(f.Advice), w.fact("File", f.Place().String()), w.quotes(&f.Description),
		w.fact("Shown by", look.Names(f.Entities)), w.fact("Signature", f.Signature),
		w.styled("Traceback", paint.Muted, traceback...))
}

// findingOfEntity is the finding of an entity that is in no problem, under its title.
func (w writer) findingOfEntity(subject facts.Subject) []paint.Line {
	f := w.model.FindingOf(subject)
	if f == nil {
		return nil
	}
	return append([]paint.Line{nil, append(paint.Line{paint.Gap(1)}, pane.FindingTitle(f)...)}, w.finding(f)...)
}

// quotes writes the lines of the logs that show a problem, each with its place. d may be nil.
func (w writer) quotes(d *diagnose.Description) []paint.Line {
	if d == nil {
		return nil
	}
	var texts []string
	for _, quote := range d.Quotes {
		texts = append(texts, model.Place{File: quote.File, Line: quote.Line}.String()+": "+quote.Text)
	}
	return w.styled("Logged", paint.Muted, texts...)
}
