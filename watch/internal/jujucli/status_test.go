package jujucli

import (
	"fmt"
	"testing"
	"time"
)

func TestControllerTimeFromATimeOfDay(t *testing.T) {
	near := time.Date(2026, 1, 1, 23, 59, 0, 0, time.UTC)
	for stamp, want := range map[string]time.Duration{
		"23:58:00Z":      -time.Minute,
		"00:04:00Z":      5 * time.Minute,
		"01:59:30+02:00": 30 * time.Second,
	} {
		output := fmt.Appendf(nil, `{"controller":{"timestamp":%q}}`, stamp)
		if got := controllerTime(output, near).Sub(near); got != want {
			t.Errorf("%s is %s from now, want %s", stamp, got, want)
		}
	}
}
