package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"jtop/internal/diagnose"
	"jtop/internal/report"
	"jtop/watch"
)

type waitFlags struct {
	timeout            period
	settle, errorGrace time.Duration
	goal               diagnose.Goal
}

func newWaitCommand(a *app) *cobra.Command {
	w := waitFlags{timeout: period(30 * time.Minute)}
	cmd := &cobra.Command{
		Use:   "wait [APP...]",
		Short: "Wait until the model has settled",
		Long: "Waits until the whole model has been settled for --settle, and each named application is there with its units.\n" +
			"Progress goes to standard error and the final report to standard output, whatever ends the wait.\n\n" +
			"Exit codes: 0 settled; 1 an error outlasted --error-grace, or the model was removed; 2 bad usage;\n" +
			"3 cannot connect or log in; 4 not settled at the timeout; 130 and 143 interrupted and terminated.",
		Example: examples(
			"jtop wait --timeout 45m",
			"jtop wait mysql keystone --allow-blocked vault --format json > report.json"),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			w.goal.Apps = args
			if err := errors.Join(checkSource(cmd), w.check()); err != nil {
				return err
			}
			return a.wait(cmd.Context(), w)
		},
	}
	f := cmd.Flags()
	f.Var(&w.timeout, "timeout", "give up after this long, dialling and logging in included")
	f.DurationVar(&w.settle, "settle", diagnose.DefaultSettle, "how long the model must stay settled, a `DURATION`")
	f.DurationVar(&w.errorGrace, "error-grace", 5*time.Minute, "fail once an error has lasted this `DURATION`")
	f.StringSliceVar(&w.goal.AllowBlocked, "allow-blocked", nil, "accept the blocked units of `APP`; may be repeated")
	f.StringSliceVar(&w.goal.Ignore, "ignore", nil, "leave out an application, or a machine and all on it, by `NAME`; may be repeated")
	a.addSourceFlags(cmd)
	a.addFormatFlag(cmd)
	return cmd
}

func (w waitFlags) check() error {
	switch timeout := time.Duration(w.timeout); {
	case w.settle < 0 || w.errorGrace < 0:
		return errors.New("--settle and --error-grace cannot be negative")
	case w.settle >= timeout:
		return fmt.Errorf("--settle (%s) must be shorter than --timeout (%s), or the wait could never succeed", w.settle, timeout)
	}
	for _, name := range slices.Concat(w.goal.Apps, w.goal.AllowBlocked, w.goal.Ignore) {
		app, _, hasSlash := strings.Cut(name, "/")
		if _, notMachine := strconv.Atoi(app); hasSlash && notMachine != nil {
			return fmt.Errorf("%s is a unit; name its application, %s", name, app)
		}
	}
	for _, name := range w.goal.Apps {
		if slices.Contains(w.goal.Ignore, name) {
			return fmt.Errorf("%s is both waited for and ignored", name)
		}
	}
	return nil
}

var errTimedOut = errors.New("timed out")

func (a *app) wait(ctx context.Context, w waitFlags) error {
	started := time.Now()
	ctx, cancel := context.WithTimeoutCause(ctx, time.Duration(w.timeout), errTimedOut)
	defer cancel()
	if err := a.configure(); err != nil {
		return err
	}
	options, done, err := a.watchOptions(watch.ModeWait)
	if err != nil {
		return err
	}
	defer done()
	session, err := watch.Open(options)
	if err != nil {
		return err
	}
	defer a.closeSession(session)

	a.diagnose.Goal = w.goal
	engine := diagnose.NewEngine(a.diagnose)
	progress := newProgress(a, engine, session.Reached)
	err = session.Wait(ctx, engine, watch.WaitOptions{Settle: w.settle, ErrorGrace: w.errorGrace, Progress: progress.update})
	progress.finish()

	err = waitError(err, session)
	elapsed := diagnose.FormatDuration(time.Since(started))
	outcome := "Settled after " + elapsed + "."
	if err != nil {
		outcome = fmt.Sprintf("Gave up after %s: %v", elapsed, err)
	}
	return errors.Join(err, a.write(report.FromWait(engine, outcome, err == nil)))
}

func waitError(err error, session *watch.Session) error {
	switch reason := session.Current().Meta.Link.Reason; {
	case errors.Is(err, watch.ErrErrorLasted) || errors.Is(err, watch.ErrRemoved):
		return exitError{exitFailed, err}
	case !errors.Is(err, errTimedOut):
		return connectError(err)
	case session.Reached():
		return exitError{exitTimeout, errors.New("the model was not settled at the timeout")}
	case reason == "":
		return exitError{exitUnreachable, errors.New("could not connect before the timeout: there was no answer")}
	default:
		return exitError{exitUnreachable, errors.New("could not connect before the timeout: " + reason)}
	}
}
