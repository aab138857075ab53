// Package browser holds the numbered views, with what they share: the tabs, the filter and the way to a problem.
package browser

import (
	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/field"
	"jtop/ui/internal/marks"
	"jtop/ui/internal/query"
	"jtop/ui/internal/rows"
	"jtop/ui/internal/scroll"
	"jtop/ui/internal/view"
)

// Config is what a Browser is handed.
type Config struct {
	Model *facts.Model
	Trees *rows.Views
	Marks *marks.Set
	// Views are in the order of their digits.
	Views []view.View
	// Logs is the view of what only a bundle's logs show, or nil. It comes last, and its digit is 0.
	Logs view.View
	// Say answers a key in the footer.
	Say func(text string)
	// Dismiss is what esc does once there are no marks and no filter to clear.
	Dismiss func()
}

// Browser shows one view at a time.
type Browser struct {
	Config
	current int
	filter  query.Filter
	// typing is the filter's field, while it has the keys.
	typing *field.Field
	// userMovedCursor is set by the user's first key or click. Until then the cursor goes to the worst problem.
	userMovedCursor bool
	// steppedTo is the problem that n last went to. Its row cannot tell: an application may be the first of several.
	steppedTo facts.Subject
	heights   heights
	// briefTabs leaves out the titles of the other views, for want of room.
	briefTabs bool
}

// New returns a Browser on its first view.
func New(config Config) *Browser {
	b := &Browser{Config: config}
	if b.Logs != nil {
		b.Views = append(b.Views, b.Logs)
	}
	b.Refresh()
	return b
}

func (b *Browser) view() view.View { return b.Views[b.current] }

// Selected is what is under the cursor.
func (b *Browser) Selected() facts.Subject { return b.view().Selected() }

// Move moves the cursor.
func (b *Browser) Move(n int) { b.view().Move(n) }

// PageSize is the number of rows to move for one page.
func (b *Browser) PageSize() int { return b.view().PageSize() }

// Field is the filter's while it is being typed, and otherwise nil.
func (b *Browser) Field() *field.Field { return b.typing }

// StopFollowing leaves the cursor to the user from now on.
func (b *Browser) StopFollowing() { b.userMovedCursor = true }

// Refresh brings the current view up to date.
func (b *Browser) Refresh() { b.view().Refresh(b.Trees.Resolve(b.filter)) }

// ModelChanged takes the cursor to the worst problem, unless the user has taken it over.
func (b *Browser) ModelChanged() {
	if b.userMovedCursor {
		b.Refresh()
		return
	}
	b.current = b.home()
	b.Refresh()
	switch {
	case b.Model.Engine.ProblemCount() > 0:
		b.GoTo(b.Model.Engine.ProblemAt(0).First())
	case b.Model.Logged.Count() > 0, b.Model.Empty() && len(b.Model.Logged.Findings) > 0:
		b.showLogs()
	default:
		b.Move(-scroll.ToEnd)
	}
}

func (b *Browser) home() int {
	for i, v := range b.Views {
		if finder, finds := v.(view.Finder); finds && finder.IsHome() {
			return i
		}
	}
	return 0
}

// GoTo puts the cursor on an entity, and reports whether any view lists it.
func (b *Browser) GoTo(key model.Key) bool { return b.goTo(facts.Subject{Key: key}) }

// Visit is GoTo for a key press: it says why if there is nowhere to go.
func (b *Browser) Visit(key model.Key) {
	switch {
	case b.GoTo(key):
	case b.Model.Entity(key) == nil:
		b.Say(diagnose.Name(key) + " is no longer in the model.")
	default:
		b.Say(diagnose.Name(key) + " has no row while all is well with it. Press i.")
	}
}

// goTo prefers the current view, and then the home view.
func (b *Browser) goTo(subject facts.Subject) bool {
	order := []int{b.current, b.home()}
	for i := range b.Views {
		order = append(order, i)
	}
	for _, i := range order {
		if finder, finds := b.Views[i].(view.Finder); finds && finder.Lists(subject) {
			b.current = i
			b.reveal(finder, subject)
			return true
		}
	}
	return false
}

// reveal lifts as little of the filter as it must.
func (b *Browser) reveal(finder view.Finder, subject facts.Subject) {
	for _, filter := range []query.Filter{b.filter, {ProblemsOnly: b.filter.ProblemsOnly}, {}} {
		b.setFilter(filter)
		if finder.Reveal(subject) {
			return
		}
	}
}

func (b *Browser) setFilter(filter query.Filter) {
	if filter != b.filter {
		b.filter = filter
		b.Marks.ForgetActedOn()
	}
	b.Refresh()
}

// ShowsMarks reports whether the current view is one of rows that can be marked.
func (b *Browser) ShowsMarks() bool {
	_, finds := b.view().(view.Finder)
	return finds
}
