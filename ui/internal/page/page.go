// Package page says what a page or dialog must do to be opened over the views.
package page

import (
	tea "charm.land/bubbletea/v2"

	"jtop/internal/monitor"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/scroll"
)

// Page covers the views, or as a dialog their lower part. The keys that move, go back and give help come with it.
type Page interface {
	scroll.Scroller
	Bindings() []keymap.Binding
	// Layout decides what is in view. Draw then changes nothing.
	Layout(c paint.Canvas, height int)
	Draw(c paint.Canvas) []paint.Line
}

// Refresher is a Page with work of its own. While it is open, covered or not, Refresh is called after each key and
// each change, and at least once a second.
type Refresher interface {
	Refresh() tea.Cmd
}

// Reporter is a Page that says itself what came of the last action, so the line above the footer need not.
type Reporter interface {
	Reports(*monitor.Batch) bool
}

// Input takes typed and pasted text. A Page that is one gets no key but its own.
type Input interface {
	// Takes reports whether a key was one that types or edits.
	Takes(key tea.KeyPressMsg) bool
	Paste(text string)
}

// Stack is where pages are opened.
type Stack interface {
	Open(Page)
	// Close closes a page and all that is over it. It does nothing if the page is not open.
	Close(Page)
}
