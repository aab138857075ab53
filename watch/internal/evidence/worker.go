package evidence

import (
	"cmp"
	"context"
	"sync"
	"time"

	"jtop/internal/clock"
	"jtop/model"
	"jtop/watch/internal/budget"
	"jtop/watch/internal/feed"
)

// task keeps track of one kind of evidence. It belongs to its worker's goroutine.
type task interface {
	// track notes a change, in constant time, and reports whether that may have brought a new job.
	// e is nil for an entity that has gone.
	track(meta *model.Meta, key model.Key, e *model.Entity) (news bool)
	// jobs lists what is left to do. hurried says that a report is waiting.
	jobs(hurried bool) []job
	// notice says what could not be read, or is "".
	notice() string
}

// job is one step of a task.
type job struct {
	// what names the evidence, as in "the log of db".
	what string
	due  time.Time
	// rank orders the jobs that are due, lowest first.
	rank int
	// awaited marks a first attempt, which a report waits for.
	awaited bool
	run     func(context.Context)
}

// worker does a task's jobs one at a time, while the link is live and the budget allows.
type worker struct {
	feed   *feed.Feed
	topic  string
	budget *budget.Budget
	task   task
	// seen is the last snapshot that the task has tracked.
	seen *model.Snapshot

	mu sync.Mutex
	// joining are the reports that have begun to wait since the last plan, and waiting the earlier ones.
	joining, waiting []*feed.Latch
	// posted are the changes to the task that other goroutines have asked for.
	posted []func()
	// missing names the awaited jobs of the last plan.
	missing string
	stopped bool
}

func newWorker(f *feed.Feed, topic string, calls *budget.Budget, t task) *worker {
	return &worker{feed: f, topic: topic, budget: calls, task: t}
}

func (w *worker) run(ctx context.Context) {
	defer w.stop()
	for ctx.Err() == nil && w.feed.Err() == nil {
		hurried := w.admit() // first, so that the plan covers all that a report has seen
		posted := w.takePosted()
		w.catchUp(w.feed.Current()) // so that the task knows all that those who posted had seen
		for _, change := range posted {
			change()
		}
		next, missing := w.plan(hurried)
		w.report(missing)
		switch {
		case next == nil || !isLive(w.seen):
			w.sleep(ctx)
		case next.due.After(time.Now()):
			until, cancel := context.WithDeadline(ctx, next.due)
			w.sleep(until)
			cancel()
		default:
			w.budget.InBurst(ctx, next.run)
		}
	}
}

func isLive(snap *model.Snapshot) bool { return snap != nil && snap.Meta.Link.State == model.Live }

// catchUp reports whether the plan may have changed.
func (w *worker) catchUp(snap *model.Snapshot) (news bool) {
	news = isLive(snap) != isLive(w.seen)
	for _, key := range snap.ChangedSince(w.seen) {
		if w.task.track(&snap.Meta, key, snap.Get(key)) {
			news = true
		}
	}
	w.seen = snap
	w.feed.SetNotice(w.topic, w.task.notice())
	return news
}

// sleep follows the feed until there is a reason to plan again, or ctx ends.
func (w *worker) sleep(ctx context.Context) {
	for ctx.Err() == nil && !w.isCalled() {
		snap, err := w.feed.Next(ctx, w.seen)
		if err != nil || w.catchUp(snap) {
			return
		}
	}
}

// plan returns the next job, or nil, and names those that a report should wait for.
func (w *worker) plan(hurried bool) (next *job, missing string) {
	earliest := clock.Later(time.Now(), w.budget.BurstTurn())
	jobs := w.task.jobs(hurried)
	awaited := make(map[string]string, len(jobs))
	for i := range jobs {
		j := &jobs[i]
		j.due = clock.Later(j.due, earliest)
		if next == nil || j.before(next) {
			next = j
		}
		if j.awaited {
			awaited[j.what] = j.what
		}
	}
	return next, summarise(awaited)
}

func (j *job) before(other *job) bool {
	return cmp.Or(j.due.Compare(other.due), cmp.Compare(j.rank, other.rank), cmp.Compare(j.what, other.what)) < 0
}

// await is Gatherer.Gather for this worker. It may be called from any goroutine.
func (w *worker) await(ctx context.Context) {
	done := w.join()
	w.wake()
	_ = done.Wait(ctx) // however it ends, what counts is whether something is missing
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.missing != "" {
		w.feed.SetNotice(w.lateTopic(), "there was no time to read "+w.missing+", so a cause may be missing")
	}
}

func (w *worker) lateTopic() string { return w.topic + ", late" }

func (w *worker) join() *feed.Latch {
	w.mu.Lock()
	defer w.mu.Unlock()
	done := feed.NewLatch()
	w.joining = append(w.joining, done)
	if w.stopped {
		done.Open()
	}
	return done
}

// isCalled reports whether another goroutine wants a new plan.
func (w *worker) isCalled() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return len(w.joining) > 0 || len(w.posted) > 0
}

// post has the worker make a change to its task before the next plan. It may be called from any goroutine.
func (w *worker) post(change func()) {
	w.mu.Lock()
	w.posted = append(w.posted, change)
	w.mu.Unlock()
	w.wake()
}

func (w *worker) takePosted() []func() {
	w.mu.Lock()
	defer w.mu.Unlock()
	posted := w.posted
	w.posted = nil
	return posted
}

// wake ends the worker's sleep, with a new snapshot.
func (w *worker) wake() { w.feed.Update(func(*feed.Update) {}) }

// admit reports whether a report is waiting.
func (w *worker) admit() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.waiting, w.joining = append(w.waiting, w.joining...), nil
	return len(w.waiting) > 0
}

// report lets the waiting reports go once nothing is missing, or nothing can be read.
func (w *worker) report(missing string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.missing = missing
	if missing == "" {
		w.feed.SetNotice(w.lateTopic(), "")
	}
	if missing == "" || !isLive(w.seen) {
		w.release()
	}
}

func (w *worker) stop() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.stopped = true
	w.waiting = append(w.waiting, w.joining...)
	w.release()
}

func (w *worker) release() {
	for _, done := range w.waiting {
		done.Open()
	}
	w.waiting = nil
}
