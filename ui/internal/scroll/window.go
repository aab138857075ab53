// Package scroll moves through lists and pages that are longer than the screen.
package scroll

import "slices"

// List is a sequence that can be walked both ways. The zero T stands for no item.
type List[T comparable] interface {
	First() T
	Last() T
	Next(T) T
	Prev(T) T
}

// Window is a cursor in a list and the part of the list round it. The cursor is an item, never a position.
// It only ever visits the items on screen, so a list may be of any length.
type Window[T comparable] struct {
	Cursor T
	// above is how many items are wanted on screen above the cursor.
	above int
	// scrolled is false while the list's first item is on screen, where it then stays for as long as it can.
	scrolled bool
	visible  []T
	height   int
	more     bool
}

// Move takes the cursor down by n items, or up if n is negative, as far as the list goes.
func (w *Window[T]) Move(list List[T], n int) {
	switch n {
	case ToEnd:
		w.Jump(list.Last())
		return
	case -ToEnd:
		w.Jump(list.First())
		return
	}
	step, direction := list.Next, 1
	if n < 0 {
		step, direction = list.Prev, -1
	}
	var none T
	for ; n != 0 && w.Cursor != none; n -= direction {
		next := step(w.Cursor)
		if next == none {
			return
		}
		w.Cursor, w.above = next, max(w.above+direction, 0)
	}
}

// Page is the number of items to move for one page.
func (w *Window[T]) Page() int { return max(len(w.visible)-1, 1) }

// Jump puts the cursor on an item, and scrolls only if that is not on screen.
func (w *Window[T]) Jump(item T) {
	w.Cursor = item
	w.above = slices.Index(w.visible, item)
	if w.above < 0 {
		w.above, w.scrolled = max(w.height/3, 2), true
	}
}

// Click puts the cursor on a line of the screen, in a list of one line to an item. It is false if no item is there.
func (w *Window[T]) Click(line int) bool {
	if line < 0 || line >= len(w.visible) {
		return false
	}
	w.Jump(w.visible[line])
	return true
}

// Visible returns the items that the last Layout found room for. The last may fit only in part.
func (w *Window[T]) Visible() []T { return w.visible }

// Layout finds the items that fit in height lines.
func (w *Window[T]) Layout(list List[T], height int, linesOf func(T) int) {
	var none T
	w.visible, w.height, w.more = w.visible[:0], height, false
	if w.Cursor == none || height <= 0 {
		return
	}
	room := height - linesOf(w.Cursor)
	top := w.Cursor
	climb := func(most int) {
		for range most {
			prev := list.Prev(top)
			if prev == none || linesOf(prev) > room {
				return
			}
			top, room = prev, room-linesOf(prev)
		}
	}
	if !w.scrolled {
		w.above = height
	}
	climb(w.above)
	bottom := w.Cursor
	for next := list.Next(bottom); next != none && room > 0; next = list.Next(next) {
		bottom, room = next, room-linesOf(next)
	}
	climb(height) // the list may have ended with room to spare
	for item := top; ; item = list.Next(item) {
		w.visible = append(w.visible, item)
		if item == bottom || item == none {
			break
		}
	}
	w.above, w.scrolled = slices.Index(w.visible, w.Cursor), list.Prev(top) != none
	w.more = list.Next(bottom) != none
}

// Beyond says where the last Layout left items out.
func (w *Window[T]) Beyond() string {
	switch {
	case w.more:
		return "more below"
	case w.scrolled && len(w.visible) > 0:
		return "more above"
	}
	return ""
}
