package status

import "time"

// NearestTime dates the timestamp of a status that has just been taken, which is only a time of day, as the one
// nearest to now. It is zero if the timestamp cannot be read.
func NearestTime(timestamp string, now time.Time) time.Time {
	timeOfDay, _ := parseClock(timestamp)
	if timeOfDay.IsZero() {
		return time.Time{}
	}
	sinceMidnight := func(t time.Time) time.Duration { return t.Sub(t.Truncate(day)) }
	offset := sinceMidnight(timeOfDay) - sinceMidnight(now)
	return now.Add(offset - offset.Round(day))
}
