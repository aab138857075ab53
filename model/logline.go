package model

import "time"

// LogLine is one line of an entity's log, already passed through Clean.
type LogLine struct {
	Time time.Time
	// Level is TRACE, DEBUG, INFO, WARNING, ERROR or CRITICAL; a pod's log has none.
	Level string
	// Source is the module or container that wrote the line.
	Source string
	Text   string
	// Notice marks a line that jtop adds, such as that the stream was interrupted or has resumed.
	Notice bool
}
