package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"jtop/internal/monitor"
	"jtop/internal/report"
	"jtop/watch"
)

func newStatusCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Print one report on a model, and exit",
		Long: "Prints the model's entities and problems, and whether it is settled at this instant. " +
			"It exits 0 whatever it finds.",
		Example: examples(
			"jtop status",
			"jtop status -m openstack --format json",
			"juju status --format=json | jtop status --from - --format markdown"),
		Args: arguments(0, 0, "takes no names; choose a model with -m"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := checkSource(cmd); err != nil {
				return err
			}
			return a.status(cmd.Context())
		},
	}
	a.addSourceFlags(cmd)
	a.addSavedFlags(cmd)
	a.addStatusFlags(cmd)
	return cmd
}

func (a *app) addStatusFlags(cmd *cobra.Command) {
	a.addFormatFlag(cmd)
	a.statusTimeout = durationFlag(2 * time.Minute)
	cmd.Flags().Var(&a.statusTimeout, "timeout", "give up on a report after this long")
}

func (a *app) status(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, time.Duration(a.statusTimeout))
	defer cancel()
	if err := a.configure(); err != nil {
		return err
	}
	options, done, err := a.watchOptions(watch.ModeOnce)
	if err != nil {
		return err
	}
	defer done()
	session, err := a.openOnce(ctx, options)
	if err != nil {
		return err
	}
	defer a.closeSession(session)

	late, stop := withOvertime(ctx)
	defer stop()
	document, failure := interruptible(late, func() (*report.Document, error) {
		engine, err := monitor.Once(ctx, session, monitor.Options{Diagnose: a.diagnose})
		if engine == nil {
			return nil, err
		}
		return new(report.FromStatus(engine)), err
	})
	if document != nil {
		if err := a.write(*document); err != nil {
			return err
		}
	}
	if a.from != "" {
		return failure // there was nothing to connect to
	}
	return connectError(failure)
}

func (a *app) openOnce(ctx context.Context, options watch.Options) (*watch.Session, error) {
	if a.from == "" {
		return watch.Open(options)
	}
	session, err := interruptible(ctx, a.openSaved)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("timed out reading %s; check that it ends, or allow more time with --timeout",
			inputName(a.from))
	}
	return session, err
}
