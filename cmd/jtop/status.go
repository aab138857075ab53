package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"jtop/internal/diagnose"
	"jtop/internal/monitor"
	"jtop/internal/report"
	"jtop/watch"
)

func newStatusCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Print one report on a model or on all, and exit",
		Long: "Prints the model's problems and entities, and whether it is settled at this instant.\n" +
			"With --all-models it prints a row for each model, worst first, and then their problems.\n\n" +
			"It exits 0 whatever it finds, and 3 if it could read nothing.\n" +
			"With --fail-on it exits 1 on a problem that bad, or else 3 if any model could not be read.",
		Example: examples(
			"jtop status",
			"jtop status -m openstack --format json",
			"jtop status --all-models -m 'prod:*' --fail-on error --format line",
			"juju status --format=json | jtop status --from - --format markdown",
			"jtop status --from sosreport.tar.xz -m openstack"),
		Args: arguments(0, 0, "takes no names; choose a model with -m"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := checkSource(cmd); err != nil {
				return err
			}
			return a.status(cmd.Context())
		},
	}
	a.addSourceFlags(cmd)
	a.addAllModelsFlag(cmd)
	a.addSavedFlags(cmd)
	a.addStatusFlags(cmd)
	return cmd
}

func (a *app) addStatusFlags(cmd *cobra.Command) {
	a.addFormatFlag(cmd, report.OneLine, report.Prometheus)
	addChoiceFlag(cmd, "fail-on", "SEVERITY", "exit 1 on a problem at least this bad", &a.failOn,
		diagnose.Error.String(), diagnose.Warning.String())
	cmd.Flags().BoolVar(&a.allRows, "all", false, "list the healthy rows of a large model too")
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
	if a.from != "" {
		return a.savedStatus(ctx)
	}
	if a.allModels {
		return a.fleetStatus(ctx, options)
	}
	session, err := watch.Open(options)
	if err != nil {
		return err
	}
	return a.reportOnce(ctx, session)
}

func (a *app) savedStatus(ctx context.Context) error {
	from, err := a.openFrom(ctx)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("timed out reading %s; check that it ends, or allow more time with --timeout", inputName(a.from))
	case err != nil:
		return err
	case from.bundle != nil:
		return a.deliver(a.diagnoseBundle(from.bundle, from.models, false), nil)
	}
	return a.reportOnce(ctx, from.session)
}

// reportOnce reports on a session's first whole snapshot, and closes it.
func (a *app) reportOnce(ctx context.Context, session *watch.Session) error {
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
	if a.from == "" { // otherwise there was nothing to connect to
		failure = connectError(failure)
	}
	switch {
	case document != nil:
		return a.deliver(*document, failure)
	case a.isReadByMonitor() && exitCode(failure) == exitUnreachable && !errors.Is(ctx.Err(), context.Canceled):
		return a.deliver(report.FromFailure(&session.Current().Meta, failure.Error()), failure)
	}
	return failure
}

// isReadByMonitor is true of the formats whose readers must be told of a model that could not be read.
func (a *app) isReadByMonitor() bool {
	return a.format == report.OneLine || a.format == report.Prometheus
}
