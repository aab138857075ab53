package main

import (
	"cmp"
	"context"
	"errors"

	"jtop/internal/config"
	"jtop/internal/diagnose"
	"jtop/internal/juju"
	"jtop/internal/monitor"
	"jtop/internal/monitor/fleet"
	"jtop/model"
	"jtop/themes"
	"jtop/ui"
	"jtop/watch"
)

// show runs the screen on the source that the flags name, or prints a report if there is no screen to run it on.
func (a *app) show(ctx context.Context) error {
	if !a.canDraw(a.stdout) || a.wantsReport() {
		return a.status(ctx)
	}
	if err := a.configure(); err != nil {
		return err
	}
	if a.from != "" {
		return a.showSaved(ctx)
	}
	options, done, err := a.watchOptions(watch.ModeScreen)
	if err != nil {
		return err
	}
	defer done()
	if a.allModels {
		return a.showFleet(ctx, watch.NewModels(options))
	}
	return a.showModel(ctx, watch.NewModels(options))
}

// showModel reads no other model until the user asks for the list.
func (a *app) showModel(ctx context.Context, models *watch.Models) error {
	all := &lazyFleet{begin: func() (*fleet.Fleet, error) { return models.Fleet(ctx, "", "", a.fleetOptions()) }}
	defer func() { // with no time limit, since the fleet may have taken over a model that is being recorded
		if err := all.Close(); err != nil {
			a.warn(err)
		}
	}()
	session, err := models.First()
	switch {
	case errors.Is(err, juju.ErrNoModel) || errors.Is(err, juju.ErrNoController):
		return a.runScreen(ctx, nil, all.start)
	case err != nil:
		return err
	}
	// Prompts and a failure to connect belong on the plain terminal.
	if err := session.Started(ctx); err != nil {
		a.closeSession(session)
		return connectError(err)
	}
	first := &firstSession{Session: session, models: models}
	defer func() {
		if first.closeErr != nil {
			a.warn(first.closeErr)
		}
	}()
	if a.namespace != "" {
		return a.runScreen(ctx, first, nil)
	}
	return a.runScreen(ctx, first, all.start)
}

// showFleet starts in the list of models. It ends if a pattern proves to match none.
func (a *app) showFleet(ctx context.Context, models *watch.Models) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	f, err := models.Fleet(ctx, a.model, a.controller, a.fleetOptions())
	if err != nil {
		return err
	}
	defer a.closeSession(f)
	go func() {
		if v, err := firstComplete(ctx, f); err == nil && v.NoMatch != nil && a.model != "" {
			cancel(v.NoMatch)
		}
	}()
	return a.runScreen(ctx, nil, func() (*fleet.Fleet, error) { return f, nil })
}

func (a *app) fleetOptions() monitor.Options {
	return monitor.Options{Diagnose: a.diagnose, Settle: diagnose.DefaultSettle}
}

// firstComplete waits until every model has been read or has failed.
func firstComplete(ctx context.Context, f *fleet.Fleet) (*fleet.Verdict, error) {
	for {
		v := f.Verdict()
		if v.Complete {
			return v, nil
		}
		if err := f.Wait(ctx, v); err != nil {
			return nil, err
		}
	}
}

// runScreen takes a source, a way to start a fleet, or both.
func (a *app) runScreen(ctx context.Context, source ui.Source, startFleet func() (*fleet.Fleet, error)) error {
	options := ui.Options{
		Source: source, Fleet: startFleet, Diagnose: a.diagnose, Settle: diagnose.DefaultSettle,
		Theme: themes.Dark(), DetectTheme: true,
		ASCII: a.ascii, NoColor: a.getenv("NO_COLOR") != "", Yes: a.yes,
		Bell: a.bell, NoMouse: a.noMouse,
		Lend: a.lendTerminal, Output: a.stdout, Environ: a.environ,
	}
	if _, typed := terminal(a.stdin); typed { // otherwise the screen opens the terminal itself
		options.Input = a.stdin
	}
	if name := cmp.Or(a.theme, a.settings.Theme, config.AutoTheme); name != config.AutoTheme {
		var err error
		options.Theme, err = a.config.Theme(name)
		if err != nil {
			if source != nil {
				err = errors.Join(err, source.Close())
			}
			return err
		}
		options.DetectTheme = false
	}
	if err := ui.Run(ctx, options); err != nil && ctx.Err() == nil {
		return err
	}
	return context.Cause(ctx)
}

// firstSession is the model that the screen begins with. A fleet may take it over.
type firstSession struct {
	*watch.Session
	models *watch.Models
	// closeErr is worth a word, but not an exit code.
	closeErr error
}

// Next gives a failure of the session its exit code here, since the screen's own failures have another.
func (s *firstSession) Next(ctx context.Context, after *model.Snapshot) (*model.Snapshot, error) {
	snap, err := s.Session.Next(ctx, after)
	return snap, connectError(err)
}

func (s *firstSession) Close() error {
	s.closeErr = s.models.CloseFirst()
	return nil
}
