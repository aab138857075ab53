// Package fleetview lists every model, worst first, and explains the selected one's problems.
package fleetview

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/monitor/fleet"
	"jtop/model"
	"jtop/ui/internal/field"
	"jtop/ui/internal/header"
	"jtop/ui/internal/scroll"
)

// Config is what a Page is handed.
type Config struct {
	// Open goes into a model, with the cursor on an entity unless that is zero. It ends in a switch, or in Fail.
	Open func(name string, at model.Key) tea.Cmd
	// LogIn asks for a controller's login, and then goes on with next, which may be nil.
	LogIn func(controller string, next func() tea.Cmd) tea.Cmd
	// Covers reports whether a model is under the page, and Back returns to it.
	Covers func() bool
	Back   func()
	// Closed is called when the page leaves the screen.
	Closed func()
	// Say answers a key in the footer.
	Say func(text string)
}

// Page is the list of models. It keeps its cursor from one showing to the next.
type Page struct {
	config  Config
	verdict *fleet.Verdict
	totals  header.Fleet

	list list
	// window's cursor is a row's name. It goes with the worst model until the user has placed it.
	window scroll.Window[string]
	placed bool
	// problemID is the selected model's problem that the pane explains. If it has no such, that is its worst.
	problemID string
	// following is the SAAS whose offering model is yet to be listed, or nil.
	following *Consumer

	search string
	// typing is the search's field, while it has the keys.
	typing *field.Field
	// unfolded has the controllers whose models are listed under their outage.
	unfolded map[string]bool
	// failure says why the models could not be listed, or the last one could not be opened.
	failure string

	layout layout
}

// New returns a page with no models yet.
func New(config Config) *Page {
	p := &Page{config: config, unfolded: map[string]bool{}}
	p.Show(&fleet.Verdict{})
	return p
}

// Show takes a newer verdict. This is the only work that follows the number of models, apart from a search.
func (p *Page) Show(v *fleet.Verdict) {
	p.verdict, p.totals = v, header.FleetOf(v)
	p.refresh()
	p.follow()
}

func (p *Page) refresh() {
	was := p.list
	p.list = newList(p.verdict, p.search, p.unfolded)
	switch {
	case !p.placed:
		p.window = scroll.Window[string]{Cursor: p.list.First()}
	case !p.list.Has(p.window.Cursor):
		p.window.Cursor = p.list.successor(was, p.window.Cursor)
	}
}

// Header sums the models up.
func (p *Page) Header() header.Fleet { return p.totals }

// Fail shows an error above the list, until the next model is opened.
func (p *Page) Fail(err error) { p.failure = model.Clean(err.Error()) }

// Close drops the search, and keeps the cursor.
func (p *Page) Close() {
	p.typing, p.search, p.failure = nil, "", ""
	p.following = nil
	p.refresh()
	p.config.Closed()
}

// Field is the search's while it is being typed, and otherwise nil.
func (p *Page) Field() *field.Field { return p.typing }

// StartSearch gives the letters to the search.
func (p *Page) StartSearch() { p.typing = field.New("find model: ", p.search, p.setSearch) }

func (p *Page) setSearch(text string) {
	p.search = text
	p.placed = text == "" // the best match comes first
	p.refresh()
}

// PageSize is the number of models to move for one page.
func (p *Page) PageSize() int { return p.window.Page() }

// Move moves the cursor.
func (p *Page) Move(n int) {
	p.window.Move(p.list, n)
	p.placed, p.problemID = true, ""
}

// Select puts the cursor on a model, and lifts whatever hides it.
func (p *Page) Select(name string) {
	m := p.verdict.Model(name)
	if m == nil {
		return
	}
	if !p.list.Has(name) {
		p.search, p.unfolded[m.Controller] = "", m.Outage != nil
		p.refresh()
	}
	p.window.Jump(name)
	p.placed = true
}

// Click selects a row. It takes enter to open it.
func (p *Page) Click(_, y int) {
	if p.window.Click(y - p.layout.aboveRows()) {
		p.placed, p.problemID = true, ""
	}
}

// selected is zero if the list is empty.
func (p *Page) selected() row { return p.list.rows[p.window.Cursor] }

// problem is the one that the pane explains, with its index. It is nil if the row has none that holds now.
func (p *Page) problem() (*fleet.Problem, int) {
	problems := p.selected().problems()
	if len(problems) == 0 {
		return nil, 0
	}
	i := max(slices.IndexFunc(problems, func(problem fleet.Problem) bool { return problem.ID == p.problemID }), 0)
	return &problems[i], i
}
