package main

import (
	"cmp"
	"context"
	"errors"

	"jtop/internal/config"
	"jtop/internal/diagnose"
	"jtop/internal/juju"
	"jtop/internal/report"
	"jtop/model"
	"jtop/themes"
	"jtop/ui"
	"jtop/watch"
)

// show runs the screen on the source that the flags name, or prints a report if there is no screen to run it on.
func (a *app) show(ctx context.Context) error {
	if !a.canDraw(a.stdout) || a.format != report.Text {
		return a.status(ctx)
	}
	if err := a.configure(); err != nil {
		return err
	}
	if a.from != "" {
		session, err := interruptible(ctx, a.openSaved)
		if err != nil {
			return err
		}
		return a.runScreen(ctx, session, nil)
	}
	options, done, err := a.watchOptions(watch.ModeScreen)
	if err != nil {
		return err
	}
	defer done()
	p := picker{watch.NewModels(options), make(chan error, 1)}
	defer func() {
		select {
		case err := <-p.closeFailed:
			a.warn(err)
		default:
		}
	}()
	session, err := p.First()
	switch {
	case errors.Is(err, juju.ErrNoModel) || errors.Is(err, juju.ErrNoController):
		return a.runScreen(ctx, nil, p)
	case err != nil:
		return err
	}
	// Prompts and a failure to connect belong on the plain terminal.
	if err := session.Started(ctx); err != nil {
		a.closeSession(session)
		return connectError(err)
	}
	if a.namespace != "" {
		return a.runScreen(ctx, p.shown(session), nil)
	}
	return a.runScreen(ctx, p.shown(session), p)
}

func (a *app) runScreen(ctx context.Context, source ui.Source, models ui.Models) error {
	options := ui.Options{
		Source: source, Models: models, Diagnose: a.diagnose, Settle: diagnose.DefaultSettle,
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

// picker gives the screen its list of models.
type picker struct {
	*watch.Models
	// closeFailed keeps the first error of closing a session, which is worth a word but not an exit code.
	closeFailed chan error
}

func (p picker) shown(session *watch.Session) ui.Source { return shownSession{session, p.closeFailed} }

type shownSession struct {
	*watch.Session
	closeFailed chan<- error
}

// Next gives a failure of the session its exit code here, since the screen's own failures have another.
func (s shownSession) Next(ctx context.Context, after *model.Snapshot) (*model.Snapshot, error) {
	snap, err := s.Session.Next(ctx, after)
	return snap, connectError(err)
}

func (s shownSession) Close() error {
	if err := s.Session.Close(); err != nil {
		select {
		case s.closeFailed <- err:
		default:
		}
	}
	return nil
}

func (p picker) Open(ctx context.Context, fullName string) (ui.Source, error) {
	session, err := p.Models.Open(ctx, fullName)
	if err != nil {
		return nil, err
	}
	return p.shown(session), nil
}
