// Package taskview follows one run of a charm's action to its end, and shows its log and results.
package taskview

import (
	"context"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/inspect"
	"jtop/internal/monitor"
	"jtop/ui/internal/dialog"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/page"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/reading"
	"jtop/ui/internal/scroll"
)

const (
	// pace is the least time between two reads. It is under a second, since that is how often a page is refreshed.
	pace = 900 * time.Millisecond
	// A status that is older than fresh is not shown as current.
	fresh = 5 * time.Second
)

// Page is one task. It only reads while it is open, and may be opened again.
type Page struct {
	scroll.Pager
	model *facts.Model
	pages page.Stack
	sent  *monitor.Outcome
	// operation is the task's number, once Juju has accepted it.
	operation string
	reading   *reading.Reading[task]
	asked     time.Time
	// following keeps the newest line of the log in view, until the user scrolls or the task ends.
	following bool
	head      []paint.Line
}

// New returns the page of a run that has been sent.
func New(ctx context.Context, m *facts.Model, reader inspect.Reader, pages page.Stack, sent *monitor.Outcome) *Page {
	p := &Page{model: m, pages: pages, sent: sent, following: true}
	run := sent.Plan // the outcome may only be looked at on the key loop
	p.reading = reading.New(ctx, m, func(ctx context.Context) (task, error) {
		read, err := reader.Task(ctx, p.operation) // which is set once, before the first read
		return newTask(read, run), err
	})
	return p
}

// Refused reports whether the run is known not to have begun.
func (p *Page) Refused() bool { return p.sent.Stage == monitor.Rejected }

// Reports is true of the batch that began the task.
func (p *Page) Reports(batch *monitor.Batch) bool { return slices.Contains(batch.Outcomes, p.sent) }

// Refresh reads the task again until it has ended.
func (p *Page) Refresh() tea.Cmd {
	if p.operation == "" {
		p.operation = p.sent.Result.Output
	}
	if p.operation == "" || p.reading.Value.ended {
		return nil
	}
	if now := p.model.Clock(); !p.reading.Busy() && now.Sub(p.asked) >= pace {
		p.reading.Again()
	}
	cmd := p.reading.Refresh()
	if cmd != nil {
		p.asked = p.model.Clock()
	}
	return cmd
}

// Move scrolls. The end of the log is followed again once it is asked for.
func (p *Page) Move(n int) {
	p.Pager.Move(n)
	p.following = n == scroll.ToEnd && !p.reading.Value.ended
}

// Bindings returns the key that shows a result.
func (p *Page) Bindings() []keymap.Binding {
	hint := func() string {
		results := p.reading.Value.results
		switch {
		case slices.ContainsFunc(results, result.isHidden):
			return "reveal a result"
		case len(results) > 0:
			return "view a result"
		}
		return ""
	}
	return keymap.Inspect.Of(keymap.Binding{Keys: "v", Hint: hint, Run: keymap.Do(p.chooseResult)})
}

func (p *Page) chooseResult() {
	results := p.reading.Value.results
	if len(results) == 0 {
		return
	}
	menu := &dialog.Menu{Title: "Show which result?", Cursor: max(slices.IndexFunc(results, result.isHidden), 0)}
	for _, r := range results {
		menu.Items = append(menu.Items, r.key)
	}
	menu.Choose = func(index int) tea.Cmd {
		p.pages.Close(menu)
		chosen := results[index]
		p.pages.Open(&dialog.Notice{Title: chosen.key, Style: paint.Accent, Text: func() []dialog.Paragraph {
			return []dialog.Paragraph{dialog.Plain(chosen.value.Reveal())}
		}})
		return nil
	}
	p.pages.Open(menu)
}
