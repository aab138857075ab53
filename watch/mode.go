package watch

import "jtop/watch/internal/source"

// Mode says what a session is for, and so how it meets failure.
type Mode int

// The modes.
const (
	// ModeScreen fails if it cannot log in at first. After that nothing ends it: it shows what went wrong.
	ModeScreen Mode = iota
	// ModeOnce takes one full status and fails on any error.
	ModeOnce
	// ModeWait redials from the start, and fails only on what a retry cannot mend, such as rejected credentials.
	ModeWait
	// modeFleet is for one of a screen's many models. Nothing ends it, and it never prompts.
	modeFleet
)

// policy is all that sources know of a Mode. A failure that it leaves out ends the session.
func (m Mode) policy() source.Policy {
	switch m {
	case ModeOnce:
		return source.Policy{PromptAfterStart: true}
	case modeFleet:
		endure := ModeScreen.policy().AfterStart
		return source.Policy{BeforeStart: endure, AfterStart: endure, Follow: true}
	case ModeWait:
		retry := source.Responses{Transient: source.Retry}
		return source.Policy{
			BeforeStart:       retry,
			AfterStart:        retry,
			Follow:            true,
			PromptAfterStart:  true,
			NeedsNamedCluster: true,
		}
	}
	return source.Policy{
		AfterStart: source.Responses{Transient: source.Retry, Rejected: source.AwaitLogin, Permanent: source.Stop},
		Follow:     true,
	}
}
