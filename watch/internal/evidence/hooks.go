package evidence

import (
	"context"
	"time"

	"jtop/model"
	"jtop/watch/internal/feed"
	"jtop/watch/internal/source"
)

// longestLag is the age at which a failure that is not in the log is taken never to reach it.
const longestLag = time.Minute

// hooks is the task that reads why hooks have failed.
type hooks struct {
	env     source.Env
	fetcher *logFetcher
	units   map[model.Key]*failedUnit
	failing map[hookID]*failingHook
	// queue holds the hooks that may have work.
	queue      map[hookID]*failingHook
	unreadable unreadable
}

func newHooks(env source.Env, fetcher *logFetcher) *hooks {
	return &hooks{
		env:     env,
		fetcher: fetcher,
		units:   map[model.Key]*failedUnit{},
		failing: map[hookID]*failingHook{},
		queue:   map[hookID]*failingHook{},
	}
}

func (h *hooks) notice() string { return h.unreadable.notice }

func (h *hooks) track(meta *model.Meta, key model.Key, e *model.Entity) (news bool) {
	if key.Kind != model.Unit {
		return false
	}
	if u := h.units[key]; u != nil {
		if u.continuesAs(e) {
			u.Entity = e
			return false
		}
		news = h.remove(u)
	}
	if e != nil && e.FailingHook() != "" {
		news = h.add(meta, e) || news
	}
	return news
}

func (h *hooks) add(meta *model.Meta, e *model.Entity) (news bool) {
	id := hookID{e.App, e.FailingHook()}
	f := h.failing[id]
	if f == nil {
		f = &failingHook{hookID: id, units: map[model.Key]*failedUnit{}, logsLeft: maxRequests}
		f.onKubernetes = meta.Type == "caas"
		if f.onKubernetes {
			f.podsLeft = maxRequests
		}
		h.failing[id] = f
	}
	u := &failedUnit{Entity: e, of: f}
	now := time.Now()
	if age := meta.Clock(now).Sub(failure(e).Since); age < longestLag {
		u.logged = now.Add(h.env.Timing.LogLag - max(age, 0))
	}
	h.units[e.Key] = u
	f.add(u)
	return h.enqueue(f)
}

func (h *hooks) remove(u *failedUnit) (news bool) {
	f := u.of
	delete(h.units, u.Key)
	f.remove(u)
	if len(f.units) > 0 {
		return h.enqueue(f)
	}
	delete(h.failing, f.hookID)
	delete(h.queue, f.hookID)
	h.unreadable.clear(f.String())
	return false
}

func (h *hooks) enqueue(f *failingHook) (isNew bool) {
	if h.queue[f.hookID] != nil || !f.hasWork() {
		return false
	}
	h.queue[f.hookID] = f
	return true
}

func (h *hooks) jobs(hurried bool) []job {
	jobs := make([]job, 0, len(h.queue))
	for id, f := range h.queue {
		if !f.hasWork() {
			delete(h.queue, id)
			continue
		}
		due, awaited := f.next(hurried)
		run := func(ctx context.Context) { h.read(ctx, f) }
		jobs = append(jobs, job{what: logOf(f), due: due, awaited: awaited, run: run})
	}
	return jobs
}

func logOf(f *failingHook) string { return "the log of " + f.app + "'s failed " + f.hook + " hook" }

// read makes one attempt at the samples that have not been explained.
func (h *hooks) read(ctx context.Context, f *failingHook) {
	f.chooseSamples()
	started := time.Now()
	findings, err := h.fetcher.fetch(ctx, f)
	if wasNotSent(err) {
		f.notBefore = time.Now().Add(h.env.Timing.FirstRetry)
		return
	}
	for _, found := range findings {
		h.conclude(found, started, err)
	}
	h.unreadable.set(f.String(), logOf(f), err)
}

// conclude keeps what a log has said of a unit, or else sets the next attempt.
func (h *hooks) conclude(found finding, asked time.Time, err error) {
	u := found.unit
	tooEarly := asked.Before(u.logged)
	if tooEarly && !found.final && err == nil { // what there is may be half a traceback
		u.hurried = true
		return
	}
	u.reads++
	mayLag := !u.logged.IsZero() && u.reads == 1
	switch {
	case found.exception != nil:
		u.done = true
		h.keep(u, found.exception)
	case isTransient(err):
		u.of.notBefore = time.Now().Add(h.env.Timing.LastRetry)
	case mayLag && !found.final && err == nil:
		u.of.notBefore = time.Now().Add(2 * h.env.Timing.LogLag)
	default:
		u.done = true
	}
}

func (h *hooks) keep(u *failedUnit, exception *model.Exception) {
	h.env.Feed.Update(func(update *feed.Update) {
		if u.continuesAs(update.Get(u.Key)) {
			update.SetException(u.Key, exception)
			u.Entity = update.Get(u.Key)
		}
	})
}
