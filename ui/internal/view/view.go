// Package view says what a numbered view must do to get its digit, tab, footer and help.
package view

import (
	"slices"

	"jtop/ui/internal/facts"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/pane"
	"jtop/ui/internal/query"
	"jtop/ui/internal/scroll"
)

// View is a list under the tabs. After each key or change it gets Refresh, then Layout, then Draw.
type View interface {
	scroll.Scroller
	// Title is the text of its tab.
	Title() string
	// Bindings are its own keys. Those that move, filter and act come with every view.
	Bindings() []keymap.Binding
	// Refresh catches up with the model and the filter. Match rows with filter.Query and filter.About.
	Refresh(filter query.Filter)
	// Selected is what is under the cursor. It is zero if nothing is.
	Selected() facts.Subject
	// Layout decides what is in view.
	Layout(c paint.Canvas, height int)
	// Draw returns the lines of the last Layout, and changes nothing.
	Draw(c paint.Canvas) []paint.Line
}

// Clicker is a View that answers the mouse. y counts from its first line.
type Clicker interface {
	Click(x, y int)
}

// Explainer is a View with a pane under it, about the selected row.
type Explainer interface {
	// PaneHeight is how much of the view's room the pane gets. It must not depend on the selected row, so that the
	// list stays still.
	PaneHeight(c paint.Canvas, room int) int
	Pane() pane.Content
}

// Finder is a View in which the cursor can be sent to an entity or a problem.
type Finder interface {
	View
	// IsHome reports whether it says most about this model. The first that does is where the screen opens.
	IsHome() bool
	// Lists reports whether it has a row for the subject, whatever the filter.
	Lists(subject facts.Subject) bool
	// Reveal puts the cursor on a subject that it Lists. It returns false if the filter hides that.
	Reveal(subject facts.Subject) bool
	// Enter tells it what was selected in the Finder that the user has come from.
	Enter(from facts.Subject)
	// Matches counts the rows that match the filter, and GoToBestMatch selects the one that fits best.
	Matches() int
	GoToBestMatch()
	// ScrollToTrouble brings as many problems as it can into view with the cursor. It comes before Layout.
	ScrollToTrouble(c paint.Canvas, height int)
}

// TitleLines is the number of lines that WithTitles takes of a height.
func TitleLines(height int) int {
	if height < 3 {
		return 0
	}
	return 1
}

// WithTitles puts the titles of columns over rows, with a remark at their right on what is out of sight.
func WithTitles(c paint.Canvas, height int, titles paint.Line, beyond string, rows []paint.Line) []paint.Line {
	if TitleLines(height) == 0 {
		return rows
	}
	if beyond != "" && c.Width >= 72 {
		titles = append(c.Fit(titles, c.Width-len(beyond)-1), paint.Muted.Of(beyond))
	}
	return slices.Concat([]paint.Line{titles}, rows)
}
