// Package logview follows, filters and searches one entity's log.
package logview

import (
	"context"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/diagnose"
	"jtop/internal/diagnose/logscan"
	"jtop/model"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/field"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/scroll"
	"jtop/ui/internal/task"
)

// Source is where a log comes from.
type Source interface {
	Logs(ctx context.Context, key model.Key, emit func(model.LogLine)) error
}

// Page shows a log.
type Page struct {
	model *facts.Model
	key   model.Key
	stop  context.CancelFunc

	log buffer
	// ended says why no more lines will come.
	ended string
	// file is where a bundle's log is from, and whole says that it has been read.
	file  string
	whole bool

	following, wrap bool
	// level indexes levels: lines below it are hidden.
	level int
	// top is the number of the first line on screen, and shown how many are. atEnd is true if the last is among them.
	top, shown int
	atEnd      bool
	// laidOut is the page as the last Layout left it.
	laidOut []paint.Line

	typing *field.Field
	search string
	// match is the line that the search is on, if found.
	match int
	found bool

	// seeksTraceback keeps the last traceback in view until the user moves.
	seeksTraceback bool
	traceback      int
	exception      string
}

// longestTraceback is how many lines back the start of a traceback is looked for.
const longestTraceback = 500

func levels() []string { return []string{"all", "INFO", "WARNING", "ERROR", "CRITICAL"} }

// Open starts to follow an entity's log, until the page is closed or ctx ends.
func Open(ctx context.Context, source Source, m *facts.Model, e *model.Entity) (*Page, tea.Cmd) {
	p := &Page{model: m, key: e.Key, wrap: true, following: true, seeksTraceback: e.FailingHook() != ""}
	return p, p.start(ctx, func(ctx context.Context, emit func(model.LogLine)) error {
		return source.Logs(ctx, e.Key, emit)
	})
}

func (p *Page) start(ctx context.Context, read func(ctx context.Context, emit func(model.LogLine)) error) tea.Cmd {
	ctx, p.stop = context.WithCancel(ctx)
	lines := &feed{arrived: make(chan struct{}, 1)}
	return tea.Batch(p.await(ctx, lines), func() tea.Msg {
		lines.end(read(ctx, lines.add))
		return nil
	})
}

func (p *Page) await(ctx context.Context, lines *feed) tea.Cmd {
	return task.Run(ctx, func() task.Then {
		next := lines.next(ctx)
		return func() tea.Cmd {
			p.add(next.buffer)
			switch {
			case next.err != nil:
				p.ended = model.Clean(next.err.Error())
			case next.ended && p.model.Bundled:
				p.whole = true
			case next.ended:
				p.ended = "the log has ended"
			default:
				return p.await(ctx, lines)
			}
			return nil
		}
	})
}

// Close stops following the log.
func (p *Page) Close() { p.stop() }

// Selected is the entity whose log it is.
func (p *Page) Selected() facts.Subject { return facts.Subject{Key: p.key} }

// Field is the search's while it is being typed, and otherwise nil.
func (p *Page) Field() *field.Field { return p.typing }

func (p *Page) add(more buffer) {
	if more.dropped > 0 {
		p.log.add(model.LogLine{Notice: true, Text: diagnose.Count(more.dropped, "line") + " came too fast to keep"})
	}
	for _, line := range more.lines {
		p.log.add(line)
	}
	if p.model.Bundled {
		p.addBundled(max(p.log.end()-len(more.lines), p.log.dropped))
		return
	}
	from := max(p.log.end()-len(more.lines)-longestTraceback, p.log.dropped) // one may have begun in an earlier batch
	if start, exception, found := logscan.Exception(p.log.texts(from, p.log.end())); found {
		p.traceback, p.exception = from+start, exception
	}
	if p.seeksTraceback && p.exception != "" {
		p.top, p.following = p.traceback, false
	}
}

func (p *Page) passes(number int) bool {
	line := p.log.at(number)
	if line.Level == "" || line.Notice {
		return true
	}
	return p.level == 0 || slices.Index(levels(), line.Level) >= p.level
}

// step returns the nearest line past a number that the level lets through, and whether there is one.
func (p *Page) step(number, direction int) (int, bool) {
	for number += direction; p.log.dropped <= number && number < p.log.end(); number += direction {
		if p.passes(number) {
			return number, true
		}
	}
	return number, false
}

// PageSize is the number of lines to move for one page.
func (p *Page) PageSize() int { return max(p.shown-1, 1) }

// Move scrolls. Going to the end, or past it, follows the log again.
func (p *Page) Move(n int) {
	p.seeksTraceback = false
	p.following = n == scroll.ToEnd || (n > 0 && p.atEnd)
	direction := +1
	if n < 0 {
		direction = -1
	}
	for ; n != 0; n -= direction {
		next, exists := p.step(p.top, direction)
		if !exists {
			return
		}
		p.top = next
	}
}

func (p *Page) startSearch() {
	p.typing = field.New("/", p.search, func(text string) {
		p.search, p.match = text, p.log.end() // the newest match is the likeliest to be wanted
		p.stepMatch(-1)
	})
}

// stepMatch goes to the next line that holds the search, round the ends of the log.
func (p *Page) stepMatch(direction int) {
	p.found = false
	wanted, count := strings.ToLower(p.search), len(p.log.lines)
	from := max(p.match-p.log.dropped, 0)
	for i := 1; i <= count && wanted != ""; i++ {
		number := p.log.dropped + (from+i*direction+count)%count
		if p.passes(number) && strings.Contains(strings.ToLower(p.log.at(number).Text), wanted) {
			p.showMatch(number)
			return
		}
	}
}

func (p *Page) showMatch(number int) {
	p.match, p.found = number, true
	p.following, p.seeksTraceback = false, false
	if number < p.top || number >= p.top+p.shown-1 {
		p.top = number
		p.Move(-min(2, p.shown/4))
	}
}
