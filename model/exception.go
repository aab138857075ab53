package model

import "cmp"

// Exception is what a unit's log says of why its hook failed.
type Exception struct {
	// Hook is the hook that failed.
	Hook string
	// Type and Message are those of the last exception of a Python traceback. With no traceback, Type is empty and
	// Message is the hook's last error line.
	Type, Message string
	// Causes are the exceptions that it was chained from, as "Type: message", the first one first.
	Causes []string
	// File, Line and Function are the last frame in the charm's own code, if there is one.
	File     string
	Line     int
	Function string
	// Lines are the traceback, or else the hook's last error lines.
	Lines []string
}

// FailingHook is the hook that has failed on a unit, also while it is retried, or "".
func (e *Entity) FailingHook() string {
	return cmp.Or(FailedHook(e.State().Message), FailedHook(e.Timer.Held.Message))
}

// SetException gives a unit the exception of its failed hook, or with nil takes that away. It does nothing if the
// unit has gone, or that hook is no longer the one failing.
func (b *Builder) SetException(key Key, exception *Exception) {
	prev, exception := b.Get(key), exception.cleaned()
	if prev == nil || exception != nil && exception.Hook != prev.FailingHook() {
		return
	}
	next := *prev
	next.Exception = exception
	b.set(&next)
}

// keptException is prev's, while the same hook fails or is retried. next must have its timer.
func keptException(prev, next *Entity) *Exception {
	if prev == nil || prev.Exception == nil || prev.Exception.Hook != next.FailingHook() {
		return nil
	}
	return prev.Exception
}

func (x *Exception) cleaned() *Exception {
	if x == nil {
		return nil
	}
	return &Exception{
		Hook: Clean(x.Hook), Type: Clean(x.Type), Message: Clean(x.Message), Causes: cleanEach(x.Causes, Clean),
		File: Clean(x.File), Line: x.Line, Function: Clean(x.Function), Lines: cleanEach(x.Lines, Clean),
	}
}
