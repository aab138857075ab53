package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"jtop/internal/sim/scenario"
	"jtop/model"
)

func newDemoCommand(a *app) *cobra.Command {
	var speed float64
	var serve string
	long := "Shows the live screen on a simulated controller, which runs inside jtop on loopback.\n\nScenarios:"
	for _, s := range scenario.List() {
		long += fmt.Sprintf("\n  %-11s %s", s.Name, s.Description)
	}
	cmd := &cobra.Command{
		Use:               "demo [SCENARIO]",
		Short:             "Try jtop on a simulated controller",
		Long:              long,
		Example:           examples("jtop demo", "jtop demo healthy --speed 4", "jtop demo --serve /tmp/juju-demo"),
		Args:              arguments(0, 1, "plays one SCENARIO"),
		ValidArgsFunction: completeArgument(scenarioNames),
		RunE: func(cmd *cobra.Command, args []string) error {
			name := append(args, scenario.Default)[0]
			if cmd.Flags().Changed("serve") {
				return a.serveDemo(cmd.Context(), name, speed, serve)
			}
			return a.showDemo(cmd.Context(), name, speed)
		},
	}
	cmd.Flags().Float64Var(&speed, "speed", 1, "play the scenario `N` times faster")
	cmd.Flags().StringVar(&serve, "serve", "",
		"show no screen: write a Juju client store into the empty or new `DIR`, and serve until interrupted")
	a.addSessionFlags(cmd)
	a.addScreenFlags(cmd)
	a.addStatusFlags(cmd)
	cmd.AddCommand(newDemoRestartCommand(a))
	return cmd
}

func (a *app) showDemo(ctx context.Context, name string, speed float64) error {
	dir, err := os.MkdirTemp("", "jtop-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	run, err := scenario.Start(name, speed, dir)
	if err != nil {
		return err
	}
	standIn, stopRestarts, err := serveRestarts(run)
	if err != nil {
		return errors.Join(err, run.Close())
	}
	// Nothing of the user's own Juju or Kubernetes may reach the demo.
	isJujus := func(entry string) bool { return strings.HasPrefix(entry, "JUJU_") }
	kubeconfig := cmp.Or(run.Kubeconfig, filepath.Join(dir, "no-kubeconfig"))
	a.environ = slices.DeleteFunc(slices.Clone(a.environ), isJujus)
	a.environ = append(a.environ, "JUJU_DATA="+dir, "KUBECONFIG="+kubeconfig)
	a.environ = append(a.environ, standIn...)
	a.simulated = true
	a.allModels = name == scenario.Fleet
	return errors.Join(a.show(ctx), stopRestarts(), run.Close())
}

func (a *app) serveDemo(ctx context.Context, name string, speed float64, dir string) error {
	entries, err := os.ReadDir(dir)
	switch {
	case dir == "":
		return errors.New("--serve is empty; name a directory")
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("cannot serve: %w", err)
	case len(entries) > 0:
		return fmt.Errorf("%s is not empty, and jtop never overwrites a client store; name an empty or new directory", dir)
	}
	dir, err = filepath.Abs(dir)
	if err != nil {
		return err
	}
	run, err := scenario.Start(name, speed, dir)
	if err != nil {
		return err
	}
	fmt.Fprintf(a.stdout, "Serving the simulated %s scenario until interrupted. In another terminal:\n\n", name)
	fmt.Fprintf(a.stdout, "  JUJU_DATA=%s jtop\n", model.Quote(dir))
	<-ctx.Done()
	return errors.Join(context.Cause(ctx), run.Close())
}
