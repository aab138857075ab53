package diagnose

// Health is how an entity is doing, worst last.
type Health int

// The healths.
const (
	OK Health = iota
	Progress
	Stuck
	Blocked
	Failed
)

func (h Health) String() string {
	return [...]string{"ok", "progress", "stuck", "blocked", "failed"}[h]
}

// Severity is how bad a problem is, worst last.
type Severity int

// The severities. A Hint would be stuck if it lasted, but its source has no times.
const (
	Hint Severity = iota + 1
	Warning
	Error
)

func (s Severity) String() string {
	return [...]string{"", "hint", "warning", "error"}[s]
}

func (h Health) severity() Severity {
	switch h {
	case Failed:
		return Error
	case Blocked, Stuck:
		return Warning
	}
	return Hint
}
