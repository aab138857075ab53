// Package relationdata is the page of what each side of a relation has sent. It shows a value only on request.
package relationdata

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/action"
	"jtop/internal/action/fix"
	"jtop/internal/diagnose"
	"jtop/internal/inspect"
	"jtop/ui/internal/dialog"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/page"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/reading"
	"jtop/ui/internal/scroll"
)

// Config is what a Page is handed.
type Config struct {
	Model *facts.Model
	// Reader is nil if the source has none.
	Reader inspect.Reader
	Pages  page.Stack
	// Copy is only ever given juju commands.
	Copy func(commands string) tea.Cmd
	// Relation's Local end is an application of this model.
	Relation inspect.Relation
}

// Page shows one relation's data.
type Page struct {
	config  Config
	reading *reading.Reading[*sheet]
	stop    context.CancelFunc
	// units is how many each end has, for a read to take off the key loop.
	units atomic.Pointer[map[string]int]

	// sheet is nil until there has been an answer. health is that of the two ends when it came.
	sheet  *sheet
	health [2]diagnose.Health
	window scroll.Window[rowID]
	head   []paint.Line
}

// New returns the page, which reads the data once it is open.
func New(ctx context.Context, config Config) *Page {
	ctx, stop := context.WithCancel(ctx)
	p := &Page{config: config, stop: stop}
	unreadable := p.whyUnreadable()
	p.reading = reading.New(ctx, config.Model, func(ctx context.Context) (*sheet, error) {
		if unreadable != nil {
			return nil, unreadable
		}
		sides, err := config.Reader.RelationData(ctx, config.Relation)
		return newSheet(sides, *p.units.Load()), err
	})
	return p
}

// whyUnreadable is nil unless no read can ever work.
func (p *Page) whyUnreadable() error {
	switch {
	case p.config.Model.Saved():
		return errors.New("saved data holds no relation data")
	case p.config.Reader == nil:
		return errors.New("this source cannot read relation data")
	}
	return nil
}

// Close ends any read.
func (p *Page) Close() { p.stop() }

// Refresh takes in an answer, and starts a read that is due.
func (p *Page) Refresh() tea.Cmd {
	if p.reading.Value != p.sheet {
		p.sheet, p.health = p.reading.Value, p.healthNow()
		if !p.sheet.order.Has(p.window.Cursor) {
			p.window = scroll.Window[rowID]{Cursor: p.sheet.start()}
		}
	}
	units := map[string]int{}
	for _, end := range p.ends() {
		units[end.App] = p.config.Model.Engine.Units(end.App).Total
	}
	p.units.Store(&units)
	return p.reading.Refresh()
}

// ends has one for a peer relation.
func (p *Page) ends() []inspect.End {
	r := p.config.Relation
	if r.Local.App == r.Remote.App {
		return []inspect.End{r.Local}
	}
	return []inspect.End{r.Local, r.Remote}
}

func (p *Page) healthNow() (health [2]diagnose.Health) {
	for i, end := range p.ends() {
		health[i] = p.config.Model.Engine.Verdict(p.config.Model.RelatedKey(end.App)).Health
	}
	return health
}

// doubt says why the data on the page may be out of date, or is "".
func (p *Page) doubt() string {
	if doubt := p.reading.Doubt(); doubt != "" {
		return doubt
	}
	if !fix.Applies(p.config.Model.Engine, fix.Fix{Kind: fix.ShowRelation, Relation: p.config.Relation}) {
		return "the relation is no longer in the model"
	}
	health := p.healthNow()
	for i, end := range p.ends() {
		if health[i] != p.health[i] {
			return end.App + " is in another state now. Press r"
		}
	}
	return ""
}

// Move moves the cursor.
func (p *Page) Move(n int) {
	if p.sheet != nil {
		p.window.Move(p.sheet.order, n)
	}
}

// PageSize is the number of rows to move for one page.
func (p *Page) PageSize() int { return p.window.Page() }

// Bindings returns the keys that work now. The zero Page gives them for the help.
func (p *Page) Bindings() []keymap.Binding {
	canRead := func() bool { return p.whyUnreadable() == nil }
	bindings := []keymap.Binding{
		{
			Keys: "v enter", Help: "Reveal the value of one key",
			Hint: keymap.When(func() bool { return len(p.selectedValues()) > 0 }, "reveal"), Run: keymap.Do(p.reveal),
		},
		{
			Keys: "r", Help: "Read the data again", Hint: keymap.When(canRead, "reread"),
			Run: keymap.Do(func() { p.reading.Again() }),
		},
	}
	if commands := p.commands(); len(commands) > 0 {
		bindings = append(bindings, keymap.Binding{
			Keys: "y", Hint: keymap.Always("copy command"),
			Run: keymap.Start(func() tea.Cmd { return p.config.Copy(strings.Join(commands, "\n")) }),
		})
	}
	return keymap.RelationData.Of(bindings...)
}

func (p *Page) selectedValues() []value {
	if p.sheet == nil {
		return nil
	}
	return p.sheet.rows[p.window.Cursor].values
}

func (p *Page) reveal() {
	values := p.selectedValues()
	if len(values) == 0 {
		return
	}
	text := revealed(values)
	p.config.Pages.Open(&dialog.Notice{
		Title: p.window.Cursor.key + ", as read at " + p.reading.Time(), Style: paint.Accent,
		Text: func() []dialog.Paragraph { return text },
	})
}

// commands show the data where jtop has failed to. Juju shows a unit half of a relation, so there is one for each side.
func (p *Page) commands() (commands []string) {
	if p.reading == nil || p.reading.Known() || p.reading.Err == nil {
		return nil
	}
	m := p.config.Model
	for _, end := range p.ends() {
		unit := diagnose.FirstUnitOf(m.Engine.Snapshot(), end.App)
		if unit == "" {
			continue
		}
		args := []string{unit}
		if end.Endpoint != "" {
			args = append(args, "--endpoint", end.Endpoint)
		}
		commands = append(commands, action.JujuCommand(m.Meta(), "show-unit", args...))
	}
	return commands
}
