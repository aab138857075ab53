package jujuapi

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"jtop/internal/clock"
	"jtop/internal/juju"
	"jtop/model"
	"jtop/watch/internal/budget"
	"jtop/watch/internal/feed"
	"jtop/watch/internal/pace"
	"jtop/watch/internal/source"
)

const (
	// A hook that is retried every five minutes fills a short history in four hours, and a long one in three days.
	shortHistory, longHistory = 100, 2000
	// At most datedPerRound entities are asked about after each full status. Before Juju 4.0, where a call is cheap,
	// the first datedAtOnce need no rest between them.
	datedPerRound, datedAtOnce = 128, 32
	// datedInBackground replaces datedPerRound for a model that is not on screen.
	datedInBackground = 4
)

// backdater looks up when the episodes that were under way before jtop saw them began.
type backdater struct {
	feed   *feed.Feed
	budget *budget.Budget
	seat   *pace.Seat
	// rounds is raised after each full status, and firstRound opens when the first has been dealt with.
	rounds     feed.Signal
	firstRound *feed.Latch
	// asked holds the entities whose history has been read or refused. It belongs to run: there is one at a time.
	asked map[model.Key]bool
}

func newBackdater(env source.Env, calls *budget.Budget, seat *pace.Seat) *backdater {
	return &backdater{
		feed:       env.Feed,
		budget:     calls,
		seat:       seat,
		rounds:     feed.NewSignal(),
		firstRound: feed.NewLatch(),
		asked:      map[model.Key]bool{},
	}
}

// run makes a round after each full status, until ctx ends or the connection can give no history.
func (b *backdater) run(ctx context.Context, c *connection) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-b.rounds:
		}
		usable := b.round(ctx, c)
		b.firstRound.Open()
		if !usable {
			return
		}
	}
}

// round reports whether the connection can still be asked.
func (b *backdater) round(ctx context.Context, c *connection) (usable bool) {
	for i, e := range b.undated() {
		paced := c.juju4 || i >= datedAtOnce
		err := b.date(ctx, c, e.Key, paced)
		if ctx.Err() != nil || c.hasEnded() {
			return false
		}
		if errors.Is(err, juju.ErrTemporary) {
			return false // this login is restricted, but a later one may get an answer
		}
		b.asked[e.Key] = true // also after a refusal: the age then stays a minimum
	}
	return true
}

// undated lists the entities to ask about next, worst and then oldest first.
func (b *backdater) undated() []*model.Entity {
	snap := b.feed.Current()
	for key := range b.asked {
		if e := snap.Get(key); e == nil || !e.Timer.AtLeast {
			delete(b.asked, key)
		}
	}
	now := snap.Meta.Clock(time.Now())
	var undated []*model.Entity
	for e := range snap.All() {
		if worthDating(e, now) && !b.asked[e.Key] {
			undated = append(undated, e)
		}
	}
	slices.SortStableFunc(undated, func(x, y *model.Entity) int {
		return cmp.Or(cmp.Compare(y.Condition(), x.Condition()), x.Timer.Start.Compare(y.Timer.Start))
	})
	if !b.seat.OnScreen() {
		return undated[:min(len(undated), datedInBackground)]
	}
	return undated[:min(len(undated), datedPerRound)]
}

func worthDating(e *model.Entity, now time.Time) bool {
	switch {
	case !e.Timer.AtLeast, !e.Timer.Lost.IsZero(): // history never holds a lost agent
		return false
	case e.Agent.Value == "executing" && now.Sub(e.Timer.Start) < time.Minute:
		return false // it is only busy
	}
	return e.Kind == model.Unit || e.ProvisioningFailed()
}

// date reads a short history, and a long one if the episode goes back further. With paced, each waits for its turn.
func (b *backdater) date(ctx context.Context, c *connection, key model.Key, paced bool) error {
	for _, size := range []int{shortHistory, longHistory} {
		var changes []model.Change
		var err error
		read := func(ctx context.Context) { changes, err = readHistory(ctx, c, key, historyKinds(key.Kind)[:1], size) }
		if !b.inTurn(ctx, paced, read) {
			return ctx.Err()
		}
		if err != nil {
			return err
		}
		if b.apply(key, changes) || len(changes) < size {
			break
		}
	}
	return nil
}

// inTurn makes a call, and reports false if ctx ended before its turn.
func (b *backdater) inTurn(ctx context.Context, paced bool, call func(context.Context)) bool {
	charged := func(ctx context.Context) {
		started := time.Now()
		call(ctx)
		b.budget.Spend(started, time.Since(started))
	}
	switch {
	case !paced && b.seat.OnScreen():
		call(ctx)
	case b.seat.IsQueued():
		return b.budget.InBurst(ctx, charged)
	case clock.Sleep(ctx, time.Until(b.budget.NextTurn())):
		charged(ctx)
	default:
		return false
	}
	return true
}

func (b *backdater) apply(key model.Key, changes []model.Change) (exact bool) {
	b.feed.Update(func(u *feed.Update) {
		u.Backdate(key, changes)
		e := u.Get(key)
		exact = e == nil || !e.Timer.AtLeast
	})
	return exact
}
