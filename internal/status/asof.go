package status

import (
	"fmt"
	"time"

	"jtop/internal/status/document"
	"jtop/model"
)

const (
	day = 24 * time.Hour
	// clockSlack is how far a status may seem to have been written after the timestamp, as controller nodes' clocks
	// differ, without being taken for the day before's.
	clockSlack = 5 * time.Minute
	// saveDelay is how closely a file's time must match the timestamp to show that it is the original.
	saveDelay = 10 * time.Second
)

func fromDocument(doc *document.Document, fileTime time.Time) Status {
	s := FromFullStatus(doc.FullStatus)
	s.Meta.Controller = doc.Controller
	if doc.Lacks != "" {
		s.lacks("this is only part of a status, with no %s section", doc.Lacks)
	}
	if doc.BadTimes.Count > 0 {
		s.note("%s, so some ages may be too short", describeBadTimes(doc.BadTimes))
	}
	timeOfDay, note := parseClock(doc.Clock)
	s.HasClock = !timeOfDay.IsZero()
	if note != "" {
		s.note("%s, so ages are measured up to the newest status and may be too short", note)
	}
	if s.Meta.AsOf.IsZero() {
		s.Meta.AsOf = asOf(doc.Clock, newestSince(s.Entities), fileTime)
	}
	s.Meta.Untimed = s.Meta.AsOf.IsZero()
	return s
}

// CapturedAt dates a status by when its collector ran, which is within hours of it. Without that, a status in which
// nothing has changed for days is taken to be that much older than it is.
func (s *Status) CapturedAt(captured time.Time) {
	late := captured.Sub(s.Meta.AsOf)
	switch {
	case s.Meta.Untimed || late <= 0:
	case s.HasClock:
		s.Meta.AsOf = s.Meta.AsOf.Add(late.Round(day))
	default:
		s.Meta.AsOf = captured
	}
}

func describeBadTimes(times document.BadTimes) string {
	text := "a time could not be read"
	if times.Count > 1 {
		text = fmt.Sprintf("%d times could not be read", times.Count)
	}
	if times.First != "" {
		text += fmt.Sprintf(", such as %.40q", times.First)
	}
	return text
}

func newestSince(entities []model.Entity) (newest time.Time) {
	for i := range entities {
		e := &entities[i]
		for _, since := range [...]time.Time{e.Agent.Since, e.Instance.Since, e.Workload.Since, e.Modification.Since} {
			if since.After(newest) {
				newest = since
			}
		}
	}
	return newest
}

// parseClock reads the controller's time of day, which has no zone with --utc. The time is zero if there is none,
// and note is set if that is because the text cannot be read.
func parseClock(text string) (timeOfDay time.Time, note string) {
	if text == "" {
		return time.Time{}, ""
	}
	for _, layout := range [...]string{"15:04:05Z07:00", time.TimeOnly} {
		if parsed, err := time.Parse(layout, text); err == nil {
			return parsed, ""
		}
	}
	return time.Time{}, fmt.Sprintf("the timestamp %.40q could not be read", text)
}

// asOf gives a date to the controller's time of day. It takes the first date on which that is after the newest status,
// so that ages are not overstated. A file that was written at that time of day is the original, and gives its own.
func asOf(clock string, newest, fileTime time.Time) time.Time {
	timeOfDay, _ := parseClock(clock)
	if timeOfDay.IsZero() || newest.IsZero() {
		return newest
	}
	firstFrom := func(from time.Time) time.Time {
		at := from.Truncate(day).Add(timeOfDay.Sub(timeOfDay.Truncate(day)))
		if at.Before(from) {
			at = at.Add(day)
		}
		return at.UTC()
	}
	earliest := firstFrom(newest.Add(-clockSlack))
	if saved := firstFrom(fileTime.Add(-saveDelay)); saved.After(earliest) && saved.Sub(fileTime) <= saveDelay {
		return saved
	}
	return earliest
}
