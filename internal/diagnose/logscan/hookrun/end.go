package hookrun

import "strings"

// Outcome is what Juju says of a hook.
type Outcome int

// The outcomes.
const (
	None Outcome = iota
	Passed
	Failed
	// Held is repeated until a failed hook is resolved: before each retry, and after an action or a restart.
	Held
)

// End is a message of Juju's agent on how a hook ended.
type End struct {
	Outcome Outcome
	// Hook is only the kind of a held hook, as "relation-changed".
	Hook string
	// Exit is how a failed hook ended, as "exit status 1" or "signal: killed".
	Exit string
}

// ParseEnd reads an agent's message. Its Outcome is None for any other.
func ParseEnd(message string) End {
	before, rest, found := strings.Cut(message, ` "`)
	if !found {
		return End{}
	}
	hook, after, _ := strings.Cut(rest, `" `)
	switch before {
	case "ran", "skipped":
		if strings.HasPrefix(after, "hook") && !RunsAside(hook) {
			return End{Outcome: Passed, Hook: hook}
		}
	case "awaiting error resolution for":
		if strings.HasPrefix(after, "hook") {
			return End{Outcome: Held, Hook: hook}
		}
	case "unit": // it has been removed, and so has no failure any more
		if strings.HasSuffix(after, "agent should be terminated") {
			return End{Outcome: Passed}
		}
	case "hook":
		if _, exit, failed := strings.Cut(after, "failed: "); failed {
			return End{Outcome: Failed, Hook: hook, Exit: exit}
		}
	}
	return End{}
}

// RunsAside is true of the hooks that other workers than the uniter run, also while one of its own has failed.
func RunsAside(hook string) bool { return hook == "collect-metrics" || hook == "meter-status-changed" }

// SameHook allows for a status that says "storage-attached" of the log's "data-storage-attached".
func SameHook(exact, vague string) bool {
	return exact == vague || strings.HasSuffix(exact, "-"+vague)
}

// SameEitherWay is SameHook where either name may be the vague one.
func SameEitherWay(a, b string) bool { return SameHook(a, b) || SameHook(b, a) }
