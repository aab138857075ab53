package diagnose

import (
	"fmt"
	"time"
)

// Age is how long something has been wrong or under way.
type Age struct {
	Duration time.Duration
	// AtLeast says that it may have begun earlier. Known is false where all is well or the source has no times.
	AtLeast, Known bool
}

// String writes an age as "14m02s", or "≥14m02s" for a minimum, and an unknown one as "".
func (a Age) String() string {
	switch {
	case !a.Known:
		return ""
	case a.AtLeast:
		return "≥" + FormatDuration(a.Duration)
	}
	return FormatDuration(a.Duration)
}

// FormatDuration writes a duration in its two largest units: "9s", "14m02s", "3h05m", "12d04h".
func FormatDuration(d time.Duration) string {
	const minute, hour, day = 60, 60 * 60, 24 * 60 * 60
	switch s := int64(max(d, 0) / time.Second); {
	case s < minute:
		return fmt.Sprintf("%ds", s)
	case s < hour:
		return fmt.Sprintf("%dm%02ds", s/minute, s%minute)
	case s < day:
		return fmt.Sprintf("%dh%02dm", s/hour, s%hour/minute)
	case s < 100*day:
		return fmt.Sprintf("%dd%02dh", s/day, s%day/hour)
	default:
		return fmt.Sprintf("%dd", s/day)
	}
}
