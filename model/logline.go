package model

import (
	"fmt"
	"time"
)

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
	// Place is set in a bundle's log. There Cited marks the line that the log was opened for.
	Place Place
	Cited bool
}

// Place is a line of a file in a bundle, counting from 1.
type Place struct {
	File string
	Line int
}

func (p Place) String() string { return fmt.Sprintf("%s:%d", Clean(p.File), p.Line) }
