// Package picker is a page that lists what has been read on request, with a search and a pane on the selected item.
package picker

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"jtop/ui/internal/facts"
	"jtop/ui/internal/field"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/pane"
	"jtop/ui/internal/query"
	"jtop/ui/internal/reading"
	"jtop/ui/internal/scroll"
)

// Item is one row.
type Item interface {
	// Key is its name, which is not empty and is no other item's.
	Key() string
	// Cells are the columns after the name. The search looks in Words, which holds no value.
	Cells() []string
	Words() string
	Pane() pane.Content
}

// Config is what a List is handed.
type Config[T Item] struct {
	Model *facts.Model
	Title string
	// Columns are the titles of the name and the cells. Empty stands in for a list with no items.
	Columns []string
	Empty   string
	// Start names the item that the cursor begins on, if it is there.
	Start string
	Read  func(context.Context) ([]T, error)
}

// List is the page. Its owner embeds it, and adds the keys that act on an item.
type List[T Item] struct {
	config  Config[T]
	Reading *reading.Reading[[]T]
	stop    context.CancelFunc

	search string
	typing *field.Field
	// listed is the number of the answer that the items are from.
	listed int
	// items are those that the search finds, and matches is their order.
	items   map[string]T
	matches scroll.Slice[string]
	window  scroll.Window[string]
	layout  layout
}

// New returns a list, which reads nothing once it is closed.
func New[T Item](ctx context.Context, config Config[T]) List[T] {
	ctx, stop := context.WithCancel(ctx)
	l := List[T]{config: config, Reading: reading.New(ctx, config.Model, config.Read), stop: stop}
	l.window.Cursor = config.Start
	return l
}

// Close ends any read.
func (l *List[T]) Close() { l.stop() }

// Refresh takes in an answer, and starts a read that is due.
func (l *List[T]) Refresh() tea.Cmd {
	if l.listed != l.Reading.Answers {
		l.listed = l.Reading.Answers
		l.list()
	}
	return l.Reading.Refresh()
}

// list finds the items that match, and returns their names.
func (l *List[T]) list() []string {
	words := query.Parse(l.search)
	l.items = map[string]T{}
	var names []string
	for _, item := range l.Reading.Value {
		_, listed := l.items[item.Key()]
		if !listed && (len(words) == 0 || words.Matches(query.Fold(item.Key()), query.Fold(item.Words()))) {
			l.items[item.Key()] = item
			names = append(names, item.Key())
		}
	}
	l.matches = scroll.SliceOf(names)
	if !l.matches.Has(l.window.Cursor) {
		l.window.Jump(l.matches.First())
	}
	return names
}

// Current returns the item under the cursor, if there is one.
func (l *List[T]) Current() (item T, found bool) {
	item, found = l.items[l.window.Cursor]
	return item, found
}

// OnCurrent makes the handler of a key that needs an item.
func (l *List[T]) OnCurrent(work func(T)) keymap.Handler {
	return keymap.Do(func() {
		if item, found := l.Current(); found {
			work(item)
		}
	})
}

// Move moves the cursor.
func (l *List[T]) Move(n int) {
	if len(l.items) > 0 {
		l.window.Move(l.matches, n)
	}
}

// PageSize is the number of items to move for one page.
func (l *List[T]) PageSize() int { return l.window.Page() }

// Field is the search's while it is being typed, and otherwise nil.
func (l *List[T]) Field() *field.Field { return l.typing }

// With returns the owner's keys and the list's, or only those that end a search while that is being typed.
func (l *List[T]) With(own ...keymap.Binding) []keymap.Binding {
	if l.typing != nil {
		return field.Bindings(l.typing, func() { l.typing = nil })
	}
	hasItems := func() bool { return len(l.Reading.Value) > 0 }
	return keymap.Inspect.Of(slices.Concat(own, []keymap.Binding{
		{
			Keys: "/", Help: "Search the names and descriptions", Hint: keymap.When(hasItems, "search"),
			Run: keymap.Do(func() { l.typing = field.New("/", l.search, l.setSearch) }),
		},
		{Keys: "r", Help: "Read them again", Hint: keymap.Always("reread"), Run: keymap.Do(func() { l.Reading.Again() })},
	})...)
}

func (l *List[T]) setSearch(text string) {
	l.search = text
	names := l.list()
	if ranked := query.Parse(text).Rank(names); len(ranked) > 0 {
		l.window.Jump(names[ranked[0]])
	}
}
