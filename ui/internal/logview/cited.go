package logview

import (
	"context"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/diagnose/logscan"
	"jtop/model"
	"jtop/ui/internal/facts"
)

// Bundle is where a saved log comes from.
type Bundle interface {
	// LogAt emits the lines round a place, or with a zero one round the entity's last failure, and returns.
	LogAt(ctx context.Context, key model.Key, at model.Place, emit func(model.LogLine)) error
}

// OpenBundled shows a bundle's log, at a subject's place if it has one.
func OpenBundled(ctx context.Context, bundle Bundle, m *facts.Model, subject facts.Subject) (*Page, tea.Cmd) {
	p := &Page{model: m, key: subject.Key, wrap: true, following: true}
	if subject.Place.File == "" {
		p.key = m.LogOwner(subject.Key)
		if e := m.Entity(p.key); e != nil {
			p.exception = e.Exception.String()
		}
	}
	return p, p.start(ctx, func(ctx context.Context, emit func(model.LogLine)) error {
		return bundle.LogAt(ctx, p.key, subject.Place, emit)
	})
}

// addBundled goes to the cited line when that comes. from is the number of the first new line.
func (p *Page) addBundled(from int) {
	for number := from; number < p.log.end(); number++ {
		line := p.log.at(number)
		if line.Place.File != "" {
			p.file = line.Place.File
		}
		if line.Cited {
			p.traceback = number
			if p.exception == "" {
				p.findTracebackBefore(number)
			}
			p.top, p.following = p.traceback, false
		}
	}
}

// findTracebackBefore finds the traceback that ends at a line, or just before it as before Juju's report of a failure.
func (p *Page) findTracebackBefore(number int) {
	const nearLines, enoughBytes = 8, 40
	from := max(number-longestTraceback, p.log.dropped)
	texts := p.log.texts(from, number+1)
	start, exception, found := logscan.Exception(texts)
	endsIt := func(text string) bool { return strings.Contains(text, exception[:min(len(exception), enoughBytes)]) }
	if found && slices.ContainsFunc(texts[max(len(texts)-nearLines, 0):], endsIt) {
		p.traceback, p.exception = from+start, exception
	}
}
