package watch

import (
	"cmp"
	"context"
	"errors"
	"time"

	"jtop/internal/environ"
	"jtop/internal/juju"
	"jtop/internal/monitor"
	"jtop/internal/monitor/fleet"
	"jtop/watch/internal/jujucli"
	"jtop/watch/internal/pace"
	"jtop/watch/internal/roster"
	"jtop/watch/internal/source"
)

// Fleet starts watching every model that matches a pattern, [controller:][owner/]name with a shell's wildcards, on the
// named controller or with "" on all. It returns at once, and an error is one that needed no network.
// With ModeOnce each model is read once, for Fleet.Whole. It prompts only in Fleet.LogIn.
//
// If the session of First is still open and its model matches, the fleet takes it over, with its timers and events.
// The caller must then leave it open: the fleet closes it.
func (m *Models) Fleet(ctx context.Context, pattern, controller string, options monitor.Options) (*fleet.Fleet, error) {
	o := &m.options
	wanted, err := roster.ParsePattern(pattern, controller)
	if err != nil {
		return nil, err
	}
	listed, err := roster.New(roster.Options{
		Pattern: wanted,
		Getenv:  environ.List(o.Environ).Get,
		Timing:  o.timing,
		Periods: o.fleetPeriods(),
		Budgets: &o.shared.budgets,
		Follow:  o.Mode != ModeOnce,
		Dial:    o.dialController,

		RewritesLogin: o.ViaCLI,
	})
	if err != nil {
		return nil, err
	}
	return fleet.Start(ctx, &directory{models: m, roster: listed}, options), nil
}

func (o *Options) fleetPeriods() pace.Periods {
	return pace.Periods{
		Ill:     cmp.Or(o.Interval, o.timing.PollIll),
		Quiet:   max(o.Interval, o.timing.PollQuiet),
		Overdue: o.timing.Overdue,
	}
}

func (o *Options) dialController(ctx context.Context, target juju.Target, mayPrompt bool) (roster.Lister, error) {
	name := target.Controller.Name
	switch {
	case o.ViaCLI && mayPrompt:
		return nil, errors.New("--via-cli cannot log in; run `juju login -c " + name + "`")
	case o.ViaCLI:
		return &jujucli.Lister{Env: source.Env{Environ: o.Environ, Debug: o.Debug}, Controller: name}, nil
	}
	conn, err := o.login().Controller(ctx, target, mayPrompt)
	if err != nil {
		return nil, err
	}
	return conn, nil
}

// directory is a fleet.Directory over the client store.
type directory struct {
	models *Models
	roster *roster.Roster
}

func (d *directory) Cached() []fleet.Listing {
	var listings []fleet.Listing
	for _, listing := range d.roster.Cached() {
		listings = append(listings, listingOf(listing))
	}
	return listings
}

func (d *directory) Run(ctx context.Context, update func(fleet.Listing)) {
	d.roster.Run(ctx, func(listing roster.Listing) { update(listingOf(listing)) })
}

func (d *directory) NoMatch() error { return d.roster.NoMatch() }

func (d *directory) LogIn(ctx context.Context, controller string) error {
	c, err := d.roster.Controller(controller)
	if err != nil {
		return err
	}
	return c.LogIn(ctx)
}

func (d *directory) Open(controller string, m fleet.Listed, firstReading bool) (fleet.Session, error) {
	c, err := d.roster.Controller(controller)
	if err != nil {
		return nil, err
	}
	if first := d.takeFirst(controller + ":" + m.Name); first != nil {
		first.seat.Join(c.Queue, false)
		return first, nil
	}
	options := d.models.options
	if options.Mode != ModeOnce {
		options.Mode = modeFleet
	}
	options.Password, options.Visit = nil, nil
	options.Namespace = ""
	options.target = func() juju.Target { return c.Target(juju.Model{Name: m.Name, UUID: m.UUID}) }
	options.seat = pace.NewSeat()
	options.seat.SetOnScreen(false)
	options.seat.Join(c.Queue, firstReading)
	s, err := Open(options)
	if err != nil {
		options.seat.Leave()
		return nil, err
	}
	return &member{Session: s, seat: options.seat, recorder: options.shared.recorder}, nil
}

// takeFirst returns the session of Models.First, once, if that is still open on this model.
func (d *directory) takeFirst(fullName string) *member {
	first := d.models.first.Load()
	if first == nil || first.env.Feed.Err() != nil || first.Current().Meta.FullName() != fullName {
		return nil
	}
	return d.models.first.Swap(nil)
}

func listingOf(from roster.Listing) fleet.Listing {
	listing := fleet.Listing{Controller: from.Controller, Asked: from.Asked, Removed: from.Removed}
	for _, m := range from.Models {
		listing.Models = append(listing.Models, fleet.Listed{Name: m.Name, UUID: m.UUID})
	}
	err := cmp.Or(from.Outage, from.Unlisted)
	if err == nil {
		return listing
	}
	listing.Trouble = &fleet.Trouble{Kind: troubleKind(from), Reason: source.Cause(err), Since: time.Now()}
	if detailed, ok := errors.AsType[*juju.Error](err); ok {
		listing.Trouble.Next = detailed.Next
	}
	return listing
}

func troubleKind(listing roster.Listing) fleet.TroubleKind {
	switch err := listing.Outage; {
	case err == nil:
		return fleet.Unlisted
	case errors.Is(err, juju.ErrRejected):
		return fleet.NeedsLogin
	case errors.Is(err, juju.ErrCertificate), errors.Is(err, juju.ErrTemporary), errors.Is(err, juju.ErrProtocol):
		return fleet.Refusing
	}
	return fleet.Unreachable
}
