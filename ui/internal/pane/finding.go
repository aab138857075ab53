package pane

import (
	"jtop/internal/diagnose"
	"jtop/internal/diagnose/catalog"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
)

// LookOfFinding gives a finding its look, and a word for its state.
func LookOfFinding(f *facts.Finding) (look.Look, string) {
	switch f.Kind {
	case facts.Lasting:
		return look.Severity(f.Severity), f.Severity.String()
	case facts.Passed:
		return look.Done(), "recovered"
	case facts.LongHold:
		return look.Neutral(), "machine lock"
	}
	return look.Health(diagnose.Stuck), "unexplained"
}

// FindingTitle names a finding.
func FindingTitle(f *facts.Finding) paint.Line {
	if f.Kind == facts.Lasting {
		return look.ProblemTitle(f.Severity, f.Title, "only in the logs")
	}
	kind, word := LookOfFinding(f)
	return paint.Line{kind.Mark(), paint.Bold.Of(word)}
}

// AboutFinding explains what only a bundle's logs show. What is over needs no fix.
func AboutFinding(f *facts.Finding) Content {
	blocks := []Block{{"Seen", paint.Plain.Of(f.Summary), 3}, {"Why", paint.Plain.Of(f.Why), 1}}
	if f.Kind == facts.Lasting {
		blocks = AdviceBlocks(f.Advice)
	}
	return Content{FindingTitle(f), append(blocks, Block{"File", paint.Muted.Of(f.Place().String()), 1})}
}

// AdviceBlocks says why, what to check, the fix, and the first command.
func AdviceBlocks(advice catalog.Advice) []Block {
	blocks := []Block{
		{"Why", paint.Plain.Of(advice.Why), 2},
		{"Check", paint.Plain.Of(advice.Check), 0},
		{"Fix", paint.Plain.Of(advice.Fix), 2},
	}
	if len(advice.Commands) > 0 {
		blocks = append(blocks, Block{"Run", paint.Command.Of(advice.Commands[0].Line), 2})
	}
	return blocks
}
