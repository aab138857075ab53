package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

const description = "Watch a Juju model: what is stuck, why, and what to run next"

func newRootCommand(a *app) *cobra.Command {
	var describe, tellVersion bool
	root := &cobra.Command{
		Use:   "jtop",
		Short: description,
		Long: "jtop shows a Juju model live, with a timer on everything that is not ready " +
			"and the reason beside each failure.\n" +
			"Press ? for its keys. When its output is not a terminal, or TERM is dumb, it acts as `jtop status`.",
		Example: examples(
			"jtop                          # the current model",
			"jtop -m prod:admin/openstack --read-only",
			"jtop --all-models             # which model is ill, and why",
			"jtop --from status.json       # a saved `juju status`",
			"jtop demo                     # no Juju needed"),
		SilenceErrors: true,
		SilenceUsage:  true,
		Args:          noSubcommand,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if tellVersion {
				_, err := fmt.Fprintln(a.stdout, "jtop", version())
				return err
			}
			if describe {
				_, err := fmt.Fprintln(a.stdout, description)
				return err
			}
			if err := checkSource(cmd); err != nil {
				return err
			}
			return a.show(cmd.Context())
		},
		SuggestionsMinimumDistance: 2,
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	// Cobra's own flag needs a template to word this, and templates add 3 MB to the binary.
	root.Flags().BoolVarP(&tellVersion, "version", "v", false, "print the version and commit")
	root.Flags().BoolVar(&describe, "description", false, "print one line for Juju's list of plugins")
	a.addCommonFlags(root)
	a.addSourceFlags(root)
	a.addAllModelsFlag(root)
	a.addSavedFlags(root)
	a.addScreenFlags(root)
	a.addStatusFlags(root)
	root.AddCommand(newStatusCommand(a), newWaitCommand(a), newExplainCommand(a),
		newDemoCommand(a), newReplayCommand(a), newSignaturesCommand(a))
	addCompletionCommand(root)
	return root
}

func noSubcommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
		return fmt.Errorf("unknown command %q; did you mean %s?", args[0], strings.Join(near, " or "))
	}
	return fmt.Errorf("unknown command %q; name a model with -m, or see `jtop --help`", args[0])
}

// arguments bounds the number of a command's arguments, and says what it takes instead.
func arguments(least, most int, takes string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("%s %s", cmd.Name(), takes)
		}
		return nil
	}
}
