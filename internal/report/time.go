package report

import "time"

// FormatTime writes a time for a narrow column, in today's zone. Within a day of the data's present it is a time of
// day, and otherwise a date, with its year if that is not today's. The present of saved data is not today.
func FormatTime(t, present, today time.Time) string {
	t = t.In(today.Location())
	switch {
	case present.Sub(t).Abs() < 24*time.Hour:
		return t.Format(time.TimeOnly)
	case t.Year() != today.Year():
		return t.Format("2006-01-02 15:04")
	}
	return t.Format("Jan 02 15:04")
}
