package main

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"jtop/internal/diagnose"
	"jtop/internal/report"
	"jtop/watch"
)

func newStatusCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Print one report on a model, and exit",
		Long:  "Prints the model's entities and problems, and whether it is settled at this instant. It exits 0 whatever it finds.",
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
	a.statusTimeout = period(2 * time.Minute)
	cmd.Flags().Var(&a.statusTimeout, "timeout", "give up on a report after this long")
}

func (a *app) status(ctx context.Context) error {
	if err := a.configure(); err != nil {
		return err
	}
	options, done, err := a.watchOptions(watch.ModeOnce)
	if err != nil {
		return err
	}
	defer done()
	var session *watch.Session
	if a.from != "" {
		session, err = interruptible(ctx, a.openSaved)
	} else {
		session, err = watch.Open(options)
	}
	if err != nil {
		return err
	}
	defer a.closeSession(session)

	ctx, cancel := context.WithTimeout(ctx, time.Duration(a.statusTimeout))
	defer cancel()
	snap, failure := session.Whole(ctx)
	if snap != nil {
		engine := diagnose.NewEngine(a.diagnose)
		engine.Update(snap, time.Now())
		if err := a.write(report.FromStatus(engine)); err != nil {
			return err
		}
	}
	return connectError(failure)
}

// interruptible gives up on work that cannot be cancelled, such as reading standard input, when a signal comes.
func interruptible[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var result, none T
	finished := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		finished <- err
	}()
	select {
	case err := <-finished:
		return result, err
	case <-ctx.Done():
		return none, context.Cause(ctx)
	}
}
