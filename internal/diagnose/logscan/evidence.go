package logscan

import (
	"slices"
	"strings"

	"jtop/internal/diagnose/logscan/logline"
	"jtop/model"
)

// errorsBeside are the unexplained errors of a pasted unit whose charm has failed.
func (j *joined) errorsBeside(g *group) (quotes []Quote) {
	best := g.traces[0]
	log := j.logNamed(best.first.File)
	isOfCharm := best.hook() != "" || best.reason != nil || best.inHook
	if log.source.Kind != Paste || best.state != standing || !isOfCharm {
		return nil
	}
	for _, l := range log.telling {
		// One error of several units is kept once, under the last of them.
		isOfPeers := l.count > 1 && appOf(l.agent) != "" && appOf(l.agent) == appOf(best.entity)
		if l.inHook && (l.agent == best.entity || l.agent == "" || isOfPeers) {
			quotes = append(quotes, l.Quote)
		}
	}
	return quotes
}

const maxQuoted = 8

// evidence puts the exception and the known failures of its hook straight after the first line.
func (g *group) evidence(further []Quote) (quotes []Quote) {
	best := g.traces[0]
	lines := []Quote{best.first}
	if t := g.explaining(); t != nil {
		for _, q := range append([]Quote{t.reason.Headline()}, t.reason.CommandErrors()...) {
			lines = append(lines, Quote{File: t.reasonFile, Line: q.Line, Text: q.Text})
		}
	}
	if t := g.failureInHook(); t != nil {
		lines = append(lines, t.first)
	}
	for _, t := range slices.Concat(g.traces, g.consequences) {
		lines = append(append(lines, t.first), t.evidence...)
	}
	lines = append(lines, further...)
	size := logline.MaxQuoteBytes
	if best.match.Signature != nil && best.match.Signature.ID == unknownError {
		size = logline.MaxMessageBytes // it is all that there is to say
	}
	var chosen []Quote
	for _, q := range lines {
		repeated := slices.ContainsFunc(chosen, func(seen Quote) bool {
			return compareQuotes(seen, q) == 0 || logline.SameRecord(seen.Text, q.Text)
		})
		if !repeated && len(chosen) < maxQuoted {
			chosen, quotes = append(chosen, q), append(quotes, cleaned(q, size))
		}
	}
	return quotes
}

// isQuoted reports whether a line is a finding's evidence, or part of its exception.
func isQuoted(findings []Finding, q Quote) bool {
	text := model.Clean(q.Text)
	return slices.ContainsFunc(findings, func(f Finding) bool {
		isLine := func(e Quote) bool { return e.Line == q.Line && e.File == model.Clean(q.File) }
		endsLine := func(line string) bool {
			line = logline.Collapse(line)
			return line != "" && strings.HasSuffix(text, line)
		}
		inException := f.Exception != nil && slices.ContainsFunc(f.Exception.Lines, endsLine)
		return inException || slices.ContainsFunc(f.Evidence, isLine)
	})
}

func cleaned(q Quote, most int) Quote {
	return Quote{File: model.Clean(q.File), Line: q.Line, Text: logline.Excerpt(q.Text, most)}
}
