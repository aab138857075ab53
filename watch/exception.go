package watch

import (
	"context"
	"regexp"
	"slices"
	"sync"
	"time"

	"jtop/internal/diagnose/logscan"
	"jtop/model"
)

// exceptionFinder gives a failed unit the exception that ended its hook. The log and the status arrive apart, and
// either may come first.
type exceptionFinder struct {
	feed *feed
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
	const kept = 400
	found := x.last()
	if ended := hookEnded.FindStringSubmatch(line.Text); ended != nil {
		x.texts, x.times = nil, nil
		if ended[1] == "" || found.hook != "" {
			found = exception{} // that hook survived it, or it was an earlier failure's
		}
		found.hook = ended[1]
	} else {
		from := max(0, len(x.texts)-kept)
		x.texts, x.times = append(x.texts[from:], line.Text), append(x.times[from:], line.Time)
		if line.Level != "WARNING" && line.Level != "ERROR" && line.Level != "CRITICAL" {
			return
		}
		if start, text, ok := logscan.Exception(x.texts); ok {
			found = exception{text: text, at: x.times[start]}
		}
	}
	x.mu.Lock()
	x.latest = found
	x.mu.Unlock()
	x.attach(x.feed.current())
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
	following.Go(func() {
		defer x.feed.catchPanic()
		_, _ = x.feed.await(ctx, func(snap *model.Snapshot) bool { // the log reports why the feed has ended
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
	if !x.last().isNewsFor(snap.Get(x.unit)) {
		return
	}
	x.feed.update(func(b *model.Builder, now time.Time) {
		if found, e := x.last(), b.Get(x.unit); found.isNewsFor(e) {
			explained := *e
			explained.Evidence = []string{found.text}
			b.Restore(explained, now)
		}
	})
}

// isNewsFor reports whether the exception explains a unit's failure, and the unit does not have it yet.
func (x exception) isNewsFor(unit *model.Entity) bool {
	if unit == nil || x.text == "" || slices.Equal(unit.Evidence, []string{x.text}) {
		return false
	}
	failure := unit.State()
	if unit.Timer.Held.Value != "" {
		failure = unit.Timer.Held
	}
	hook := model.FailedHook(failure.Message)
	return hook != "" && (x.hook == "" || x.hook == hook) && x.at.Sub(failure.Since).Abs() < exceptionReach
}

// exceptionReach is how far from a failure an exception may be. Any other is another's.
const exceptionReach = 2 * time.Minute
