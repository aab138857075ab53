// Package picker chooses the model to watch.
package picker

import (
	"cmp"
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"jtop/model"
	"jtop/ui/internal/field"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/query"
	"jtop/ui/internal/scroll"
	"jtop/ui/internal/task"
)

// Config is what a picker is handed.
type Config struct {
	// Current is the full name that the cursor starts on.
	Current string
	// List calls update with the whole list whenever more of it is known, and returns when all is.
	List func(ctx context.Context, update func([]model.Summary))
	// Open starts to open a model. It ends in a switch to that model or in a call of failed, unless it is cancelled.
	Open func(name string, failed func(error)) (cmd tea.Cmd, cancel func())
	// Leave is what esc does, and LeaveHint the word for that.
	Leave     func() tea.Cmd
	LeaveHint string
}

// Page is the list of models, narrowed by what is typed.
type Page struct {
	config      Config
	field       *field.Field
	stopListing func()
	listing     bool
	all, shown  []model.Summary
	// chosen is the full name under the cursor, so that the cursor keeps its model while the list fills in.
	chosen string

	// cancelOpening is set while a model is being opened, and failure says why the last one could not be.
	cancelOpening func()
	failure       string

	// heading is the lines above the list. offset is the first model in view, and height the room for models.
	heading        []paint.Line
	offset, height int
}

// Open starts to list the models.
func Open(ctx context.Context, config Config) (*Page, tea.Cmd) {
	ctx, stop := context.WithCancel(ctx)
	p := &Page{config: config, stopListing: stop, listing: true, chosen: config.Current}
	p.field = field.New(":", "", func(string) {
		p.narrow()
		p.Move(-scroll.ToEnd)
	})
	lists := make(chan []model.Summary)
	return p, tea.Batch(p.await(ctx, lists), func() tea.Msg {
		defer close(lists)
		config.List(ctx, func(list []model.Summary) {
			select {
			case lists <- slices.Clone(list):
			case <-ctx.Done():
			}
		})
		return nil
	})
}

func (p *Page) await(ctx context.Context, lists <-chan []model.Summary) tea.Cmd {
	return task.Run(ctx, func() task.Then {
		list, more := <-lists
		return func() tea.Cmd {
			p.listing = more
			if !more {
				return nil
			}
			p.all = list
			p.narrow()
			return p.await(ctx, lists)
		}
	})
}

// Close stops listing, and gives up on a model that is being opened.
func (p *Page) Close() {
	p.stopListing()
	p.stopOpening()
}

func (p *Page) stopOpening() {
	if p.cancelOpening != nil {
		p.cancelOpening()
		p.cancelOpening = nil
	}
}

// Fail shows why a model could not be watched.
func (p *Page) Fail(err error) {
	p.stopOpening()
	p.failure = model.Clean(err.Error())
}

// Field is where typed text goes.
func (p *Page) Field() *field.Field { return p.field }

// Bindings returns the keys that open a model and leave.
func (p *Page) Bindings() []keymap.Binding {
	return keymap.Typing.Of(
		keymap.Binding{Keys: "enter", Help: "Open the chosen model", Hint: keymap.Always("open"), Run: keymap.Start(p.open)},
		keymap.Binding{Keys: "esc", Hint: keymap.Always(p.config.LeaveHint), Run: keymap.Start(p.config.Leave)},
	)
}

func (p *Page) open() tea.Cmd {
	name := p.field.Text() // a model that is not listed can still be named in full
	if len(p.shown) > 0 {
		name = p.shown[p.cursor()].FullName()
	}
	if name == "" {
		return nil
	}
	p.stopOpening()
	cmd, cancel := p.config.Open(name, p.Fail)
	p.cancelOpening, p.failure = cancel, ""
	return cmd
}

// nameOf also names a controller that could not list its models.
func nameOf(s model.Summary) string { return cmp.Or(s.FullName(), s.Controller+":") }

func (p *Page) cursor() int {
	return max(slices.IndexFunc(p.shown, func(s model.Summary) bool { return nameOf(s) == p.chosen }), 0)
}

// PageSize is the number of models to move for one page.
func (p *Page) PageSize() int { return max(p.height-1, 1) }

// Move moves the cursor.
func (p *Page) Move(n int) {
	if len(p.shown) > 0 {
		p.chosen = nameOf(p.shown[min(max(p.cursor()+n, 0), len(p.shown)-1)])
	}
}

// Click chooses a model. It takes enter to open it.
func (p *Page) Click(_, y int) {
	y -= len(p.heading)
	if visible := p.visible(); y >= 0 && y < len(visible) {
		p.chosen = nameOf(visible[y])
	}
}

func (p *Page) narrow() {
	q := query.Parse(p.field.Text())
	if len(q) == 0 {
		p.shown = p.all
		return
	}
	names := make([]string, len(p.all))
	for i, s := range p.all {
		names[i] = query.Fold(model.Clean(nameOf(s)))
	}
	p.shown = nil
	for _, i := range q.Rank(names) {
		if q.Matches(names[i], "") {
			p.shown = append(p.shown, p.all[i])
		}
	}
}
