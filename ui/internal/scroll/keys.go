package scroll

import "jtop/ui/internal/keymap"

// ToEnd is a move to the end of a list, and -ToEnd to its start.
const ToEnd = 1 << 30

// Scroller is anything that the arrows and the wheel move.
type Scroller interface {
	// Move goes n lines down, or up if n is negative. It may be given ToEnd.
	Move(n int)
	PageSize() int
}

// Bindings returns the keys that move a Scroller.
func Bindings(s Scroller) []keymap.Binding {
	lines := func(n int) keymap.Handler { return keymap.Do(func() { s.Move(n) }) }
	pages := func(n int) keymap.Handler { return keymap.Do(func() { s.Move(n * s.PageSize()) }) }
	halves := func(n int) keymap.Handler { return keymap.Do(func() { s.Move(n * (s.PageSize() + 1) / 2) }) }
	return keymap.Move.Of(
		keymap.Binding{Keys: "down j ctrl+n", Help: "Down", Run: lines(1)},
		keymap.Binding{Keys: "up k ctrl+p", Help: "Up", Run: lines(-1)},
		keymap.Binding{Keys: "pgdown", Help: "Down a page", Run: pages(1)},
		keymap.Binding{Keys: "pgup", Help: "Up a page", Run: pages(-1)},
		keymap.Binding{Keys: "ctrl+d", Help: "Down half a page", Run: halves(1)},
		keymap.Binding{Keys: "ctrl+u", Help: "Up half a page", Run: halves(-1)},
		keymap.Binding{Keys: "g home", Help: "To the top", Run: lines(-ToEnd)},
		keymap.Binding{Keys: "G end", Help: "To the bottom", Run: lines(ToEnd)},
	)
}
