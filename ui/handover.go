package ui

import (
	"jtop/ui/internal/browser"
	"jtop/ui/internal/events"
	"jtop/ui/internal/keymap"
)

// handOverKey has its hint first in Events, where a small screen would otherwise have no room for it.
func (a *app) handOverKey() []keymap.Binding {
	s := a.session
	if b, browsing := s.stack.top().(*browser.Browser); browsing {
		if _, onEvents := b.Current().(*events.View); onEvents {
			return keymap.Find.Of(s.copier.HandOverBinding())
		}
	}
	return keymap.Act.Of(s.copier.HandOverBinding())
}
