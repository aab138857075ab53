package follow

import (
	"context"
	"errors"
	"sync"
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/juju"
	"jtop/watch/internal/merge"
	"jtop/watch/internal/pace"
	"jtop/watch/internal/source"
)

// poller keeps the model current over one connection, until that fails. All its fields belong to run's goroutine.
type poller struct {
	env         source.Env
	conn        Conn
	seat        *pace.Seat
	writer      *writer
	requests    requests
	afterStatus func()
	schedule    schedule
	merger      merge.Merger

	tasks   sync.WaitGroup
	replies chan reply
	// batches and unsubscribe are nil unless the all-watcher is wanted.
	batches     chan batch
	unsubscribe func()
	// asked is what the queue was last asked for; nil if no turn is awaited. hasTurn is set from a turn to its reply.
	asked   *pace.Request
	hasTurn bool
	// liveSince is when the first full status was applied; zero until then.
	liveSince time.Time
	// requested is when the outstanding full status was asked for; zero if there is none.
	requested time.Time
	// overdue is set once that request, or the wait for its turn, has made the link stale.
	overdue bool
	// restUntil is passed on in the ending.
	restUntil time.Time
}

type reply struct {
	Reading
	err error
}

func (p *poller) run(ctx context.Context) ending {
	ctx, cancel := context.WithCancel(ctx)
	defer p.tasks.Wait()
	defer cancel()
	defer p.seat.Withdraw()

	p.replies = make(chan reply, 1)
	p.env.Feed.SetNotice(watcherTopic, "")
	broken := make(chan error, 1)
	p.env.Feed.Go(&p.tasks, func() { broken <- p.conn.Serve(ctx) })
	p.watchIfOnScreen(ctx)

	end := ending{err: p.loop(ctx, broken)}
	end.restUntil = p.restUntil
	if p.isLive() {
		end.wasLive = time.Since(p.liveSince)
	}
	return end
}

func (p *poller) isLive() bool { return !p.liveSince.IsZero() }

// watchIfOnScreen starts or stops the all-watcher, which only the model on screen has.
func (p *poller) watchIfOnScreen(ctx context.Context) {
	wanted := p.env.Policy.Follow && p.seat.OnScreen()
	switch {
	case wanted && p.batches == nil:
		// A status taken after the watcher's first batch leaves no gap for a change to fall into.
		p.schedule.want(time.Now().Add(p.env.Timing.Baseline))
		watching, stop := context.WithCancel(ctx)
		batches := make(chan batch)
		p.batches, p.unsubscribe = batches, stop
		p.env.Feed.Go(&p.tasks, func() { subscribe(watching, ctx, p.conn, p.env.Timing, batches) })
	case !wanted && p.batches != nil:
		p.unsubscribe()
		p.batches, p.unsubscribe = nil, nil
		p.schedule.watching, p.schedule.confirming = false, false
		p.env.Feed.SetNotice(watcherTopic, "")
	}
}

func (p *poller) loop(ctx context.Context, broken <-chan error) error {
	var err error
	for err == nil {
		controller := p.seat.Gate().State()
		if controller.Outage != nil && !p.seat.OnScreen() {
			return errControllerDown // an idle connection is not pinged, so it would not notice
		}
		p.askForTurn()
		deltas := p.batches
		if p.schedule.watching && !p.isLive() {
			deltas = nil // deltas need the first full status to apply to, and its reading of the clock
		}
		select {
		case <-ctx.Done():
			err = ctx.Err()
		case err = <-broken:
		case err = <-p.requests.redial:
		case <-controller.Changed:
		case <-p.seat.Moved:
			p.watchIfOnScreen(ctx)
		case <-p.seat.Granted():
			p.asked, p.hasTurn = nil, true
			p.request(ctx)
		case <-p.requests.confirm:
			p.schedule.confirming = true
		case <-p.requests.refresh:
			p.schedule.want(time.Now())
		case b := <-deltas:
			err = p.onBatch(b)
		case r := <-p.replies:
			err = p.onReply(r)
		case <-p.deadline():
			err = p.onDeadline(ctx)
		}
	}
	return err
}

// askForTurn keeps a queued model's request up to date.
func (p *poller) askForTurn() {
	needsNone := !p.requested.IsZero() || !p.env.Policy.Follow && p.isLive()
	if needsNone || !p.seat.IsQueued() {
		return
	}
	request := p.schedule.request()
	if p.asked == nil || *p.asked != request {
		p.asked = &request
		p.seat.Ask(request)
	}
}

// deadline fires when the next full status is due, or is late.
func (p *poller) deadline() <-chan time.Time {
	outstanding := !p.requested.IsZero()
	switch {
	case !p.env.Policy.Follow && (outstanding || p.isLive()):
		return nil // one status, for as long as the caller waits
	case p.asked != nil && (p.overdue || !p.isLive()):
		return nil
	case p.asked != nil:
		return time.After(time.Until(p.schedule.lastReply.Add(p.seat.StaleAfter())))
	case !outstanding:
		return time.After(time.Until(p.schedule.due()))
	case p.isLive() && !p.overdue:
		return time.After(time.Until(p.requested.Add(p.env.Timing.Overdue)))
	}
	return time.After(time.Until(p.requested.Add(p.env.Timing.Hung)))
}

func (p *poller) onDeadline(ctx context.Context) error {
	if p.asked != nil {
		if age := time.Since(p.schedule.lastReply); age >= p.seat.StaleAfter() {
			p.overdue = true
			p.writer.showFailure("the controller is too slow for its models to be read in their turn", 0)
		}
		return nil
	}
	if p.requested.IsZero() {
		if !p.schedule.due().After(time.Now()) { // another model may have used the controller's turn
			p.request(ctx)
		}
		return nil
	}
	waited := time.Since(p.requested)
	silence := "the full status has not been answered for " + diagnose.FormatDuration(waited)
	if waited >= p.env.Timing.Hung {
		return errors.New(silence)
	}
	// Deltas do not keep the link live: a controller that has hung sends none, just as a quiet one.
	p.overdue = true
	p.writer.showFailure(silence, 0)
	return nil
}

func (p *poller) request(ctx context.Context) {
	p.requested = time.Now()
	p.schedule.onRequest()
	p.merger.Requested()
	p.env.Feed.Go(&p.tasks, func() {
		reading, err := p.conn.Status(ctx)
		p.replies <- reply{reading, err}
	})
}

func (p *poller) onReply(r reply) error {
	if _, refused := errors.AsType[*juju.APIError](r.err); refused {
		if errors.Is(r.err, juju.ErrModelGone) {
			return ErrModelRemoved
		}
		p.endTurn(time.Now(), true)
		p.restUntil = p.schedule.budget.NextTurn()
	}
	if r.err != nil {
		return r.err
	}
	p.endTurn(r.Received, false)
	if p.writer.applyStatus(&p.merger, p.conn, p.requested, r.Reading) {
		p.schedule.wantSoon()
	}
	p.requested, p.overdue = time.Time{}, false
	if !p.isLive() {
		p.liveSince = time.Now()
	}
	p.afterStatus()
	p.env.Feed.Reached.Open()
	p.env.Feed.Started.Open()
	return nil
}

// endTurn charges for the status that has been answered or refused.
func (p *poller) endTurn(received time.Time, refused bool) {
	if p.hasTurn {
		p.seat.Done(p.requested, received, refused)
	} else {
		p.schedule.charge(p.requested, received)
	}
	p.hasTurn = false
	p.schedule.onReply(p.requested, received)
}

func (p *poller) onBatch(b batch) error {
	switch {
	case b.err != nil:
		return p.onWatcherFailure(b)
	case b.first:
		p.schedule.watching = true
		p.schedule.want(time.Now())
		p.env.Feed.SetNotice(watcherTopic, "")
		p.merger.Baseline(b.entities())
	case b.removesModel():
		return ErrModelRemoved
	case p.writer.applyDeltas(&p.merger, b.Batch):
		p.schedule.wantSoon()
	}
	return nil
}

func (p *poller) onWatcherFailure(b batch) error {
	p.schedule.watching = false
	p.schedule.want(time.Now())
	if errors.Is(b.err, errors.ErrUnsupported) {
		return nil
	}
	p.env.Debug.Debug("watcher failed", "error", b.err, "failures", b.failures)
	// A login made during an upgrade stays restricted, so log in again. Six backoffs take longer than LastRetry, so
	// the connection counts as one that worked, and the redial is quick.
	const refusalsBeforeRedial = 6
	restricted := errors.Is(b.err, juju.ErrTemporary) && b.failures > refusalsBeforeRedial
	if restricted || errors.Is(b.err, juju.ErrLoginExpired) {
		return b.err
	}
	if b.failures > 1 {
		p.env.Feed.SetNotice(watcherTopic, "polling only, because the all-watcher fails: "+source.Cause(b.err))
	}
	return nil
}
