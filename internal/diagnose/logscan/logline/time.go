package logline

import (
	"strings"
	"time"
)

// IsDated reports whether a line's time has a date. A time of day alone is in the year 0.
func IsDated(t time.Time) bool { return t.After(time.Time{}) }

// isTime is true of dates and times such as 2026-01-02, 10:14:02.5 and [2026-01-02T10:14:02Z].
func isTime(word string) bool {
	word = strings.TrimPrefix(word, "[")
	if len(word) < len("10:14:02") || !isDigit(word[0]) {
		return false
	}
	hasSeparator := word[2] == ':' || word[4] == '-' || word[4] == '/'
	if !hasSeparator {
		return false
	}
	for i := range len(word) {
		if !isTimeByte(word[i]) {
			return false
		}
	}
	return true
}

func isTimeByte(c byte) bool {
	switch c {
	case '+', ',', '-', '.', '/', ':', 'T', 'Z', ']':
		return true
	}
	return isDigit(c)
}

// parseTime is zero if there is no clock. It is not time.Parse, which would take longer than all else for a line.
func parseTime(date, clock string) time.Time {
	if len(clock) < len("10:14:02") {
		return time.Time{}
	}
	hour, minute, second := number(clock[:2]), number(clock[3:5]), number(clock[6:8])
	if min(hour, minute, second) < 0 {
		return time.Time{}
	}
	year, month, day := 0, 1, 1
	if len(date) == len("2006-01-02") {
		year, month, day = number(date[:4]), number(date[5:7]), number(date[8:])
		second -= zoneSeconds(clock)
	}
	if min(year, month, day) < 0 {
		return time.Time{}
	}
	return time.Date(year, time.Month(month), day, hour, minute, second, 0, time.UTC)
}

// zoneSeconds reads the end of "10:14:02+05:30". It is 0 for any other.
func zoneSeconds(clock string) int {
	zone := clock[len(clock)-len("+05:30"):]
	seconds := number(zone[1:3])*60*60 + number(zone[4:])*60
	switch zone[0] {
	case '+':
		return seconds
	case '-':
		return -seconds
	}
	return 0
}

// number is -1 for what is not all digits.
func number(digits string) (n int) {
	for i := range len(digits) {
		if !isDigit(digits[i]) {
			return -1
		}
		n = n*10 + int(digits[i]-'0')
	}
	return n
}
