package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"jtop/internal/diagnose"
)

type waitFlags struct {
	timeout, blockedGrace durationFlag
	settle, errorGrace    time.Duration
	goal                  diagnose.Goal
	// started is when the timeout began.
	started time.Time
}

func newWaitCommand(a *app) *cobra.Command {
	w := waitFlags{timeout: durationFlag(30 * time.Minute)}
	cmd := &cobra.Command{
		Use:   "wait [APP...]",
		Short: "Wait until the model has settled",
		Long: "Waits until the whole model has been settled for --settle, " +
			"and each named application is there with its units.\n" +
			"Progress goes to standard error and the final report to standard output, whatever ends the wait.\n\n" +
			"Exit codes: 0 settled; 1 --error-grace or --blocked-grace ran out, or the model was removed; 2 bad usage;\n" +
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
	f.Var(&w.blockedGrace, "blocked-grace", "fail once a unit has been blocked this long (default: never)")
	f.StringSliceVar(&w.goal.AllowBlocked, "allow-blocked", nil,
		"accept the blocked units of `APP`; may be repeated")
	f.StringSliceVar(&w.goal.Ignore, "ignore", nil,
		"leave out an application, or a machine and all on it, by `NAME`; may be repeated")
	a.addSourceFlags(cmd)
	a.addFormatFlag(cmd)
	return cmd
}

func (w waitFlags) check() error {
	switch timeout := time.Duration(w.timeout); {
	case w.settle < 0 || w.errorGrace < 0:
		return errors.New("--settle and --error-grace cannot be negative")
	case w.settle >= timeout:
		return fmt.Errorf("--settle (%s) must be shorter than --timeout (%s), or the wait could never succeed",
			w.settle, timeout)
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
