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
	// For a command that failed, its last lines of stderr come before them.
	Causes []string
	// File, Line and Function are the last frame in the charm's own code, if there is one.
	File     string
	Line     int
	Function string
	// Lines are the traceback, or else the hook's last error lines.
	Lines []string
}

// String is the exception's line as Python prints it, and "" for nil.
func (x *Exception) String() string {
	switch {
	case x == nil:
		return ""
	case x.Type == "" || x.Message == "":
		return x.Type + x.Message
	}
	return x.Type + ": " + x.Message
}

// FailingHook is the hook that has failed on a unit, also while it is retried, or "".
func (e *Entity) FailingHook() string {
	return cmp.Or(FailedHook(e.State().Message), FailedHook(e.Timer.Held.Message))
}

// SetException gives a unit the exception of its failed hook, and that one's line as Evidence, or with nil takes both
// away. It does nothing if the unit has gone, or that hook is no longer the one failing.
func (b *Builder) SetException(key Key, exception *Exception) {
	prev, exception := b.Get(key), exception.cleaned()
	if prev == nil || exception != nil && exception.Hook != prev.FailingHook() {
		return
	}
	next := *prev
	next.setException(exception)
	b.set(&next)
}

// setException keeps the Evidence in step.
func (e *Entity) setException(exception *Exception) {
	e.Exception, e.Evidence = exception, nil
	if exception != nil {
		e.Evidence = []string{exception.String()}
	}
}

// keepException takes over prev's, while the same hook fails or is retried. e must have its timer.
func (e *Entity) keepException(prev *Entity) {
	switch {
	case prev == nil || prev.Exception == nil:
		e.Exception = nil
	case prev.Exception.Hook == e.FailingHook():
		e.setException(prev.Exception)
	default:
		e.setException(nil)
	}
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
