package logs

import (
	"context"
	"regexp"
	"slices"
	"sync"
	"time"

	"jtop/internal/diagnose/logscan"
	"jtop/model"
	"jtop/watch/internal/feed"
)

// exceptionFinder gives a failed unit the exception that ended its hook. The log and the status arrive apart, and
// either may come first.
type exceptionFinder struct {
	feed *feed.Feed
	unit model.Key

	// texts and times are those of the lines since a hook last ended. They belong to the log's goroutine.
	texts []string
	times []time.Time

	mu     sync.Mutex
	latest exception
}

type exception struct {
	text string
	at   time.Time
	// hook is empty until Juju has logged which hook failed.
	hook string
}

// hookEnded matches Juju's lines for a hook that succeeded, and for one that failed.
var hookEnded = regexp.MustCompile(`^(?:ran "[^"]+" hook|hook "([^"]+)" .*failed)`)

func (x *exceptionFinder) add(line model.LogLine) {
	previous := x.last()
	found := x.read(line, previous)
	if found == previous {
		return
	}
	x.mu.Lock()
	x.latest = found
	x.mu.Unlock()
	x.revise(previous)
}

// read returns the latest exception, given one more line.
func (x *exceptionFinder) read(line model.LogLine, latest exception) exception {
	if ended := hookEnded.FindStringSubmatch(line.Text); ended != nil {
		x.texts, x.times = nil, nil
		failedHook := ended[1]
		if failedHook == "" || latest.hook != "" {
			// A hook that succeeded has survived the exception. One that already has a hook is an earlier failure's.
			latest = exception{}
		}
		latest.hook = failedHook
		return latest
	}
	const kept = 400
	from := max(0, len(x.texts)-kept)
	x.texts = append(x.texts[from:], line.Text)
	x.times = append(x.times[from:], line.Time)
	if !slices.Contains([]string{"WARNING", "ERROR", "CRITICAL"}, line.Level) {
		return latest
	}
	if start, text, ok := logscan.Exception(x.texts); ok {
		return exception{text: text, at: x.times[start]}
	}
	return latest
}

func (x *exceptionFinder) last() exception {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.latest
}

// follow attaches the exception whenever the unit's status catches up with it, until stop is called.
func (x *exceptionFinder) follow(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var following sync.WaitGroup
	x.feed.Go(&following, func() {
		_, _ = x.feed.Await(ctx, func(snap *model.Snapshot) bool { // the log reports why the feed has ended
			x.attach(snap)
			return ctx.Err() != nil
		})
	})
	return func() {
		cancel()
		following.Wait()
	}
}

func (x *exceptionFinder) attach(snap *model.Snapshot) {
	found, unit := x.last(), snap.Get(x.unit)
	if found.explains(unit) && !slices.Equal(unit.Evidence, []string{found.text}) {
		x.revise(exception{})
	}
}

// revise gives the unit the latest exception if that explains it, and otherwise takes back the one that it replaces.
func (x *exceptionFinder) revise(replaced exception) {
	x.feed.Update(func(u *feed.Update) {
		var evidence []string
		found, unit := x.last(), u.Get(x.unit)
		if found.explains(unit) {
			evidence = []string{found.text}
		} else if !replaced.explains(unit) {
			return
		}
		if !slices.Equal(unit.Evidence, evidence) {
			revised := *unit
			revised.Evidence = evidence
			u.Restore(revised, u.Now)
		}
	})
}

// explains reports whether the exception is why the unit's hook failed.
func (x exception) explains(unit *model.Entity) bool {
	const reach = 2 * time.Minute // an exception further from the failure is another's
	if unit == nil || x.text == "" {
		return false
	}
	failure := unit.State()
	if unit.Timer.Held.Value != "" {
		failure = unit.Timer.Held
	}
	hook := model.FailedHook(failure.Message)
	sameHook := hook != "" && (x.hook == "" || x.hook == hook)
	return sameHook && x.at.Sub(failure.Since).Abs() < reach
}
