package ui

import "jtop/internal/inspect"

// inspectorOf returns what reads a source's options, actions and tasks, or nil if it has none.
func inspectorOf(source Source) inspect.Reader {
	if s, reads := source.(interface{ Inspector() inspect.Reader }); reads {
		return s.Inspector()
	}
	return nil
}
