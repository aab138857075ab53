package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"jtop/internal/sim/scenario"
)

// The screen restarts an agent by running a program. In the demo that is jtop itself, which asks the simulator.
const (
	demoProgramVariable = "JTOP_DEMO_PROGRAM" // package watch reads it
	demoRestartVariable = "JTOP_DEMO_RESTART"
	demoRestartTimeout  = 10 * time.Second
)

// serveRestarts takes the stand-in's requests on loopback, and returns the variables that lead to it.
func serveRestarts(run *scenario.Run) (variables []string, stop func() error, err error) {
	program, err := os.Executable()
	if err != nil {
		return nil, nil, fmt.Errorf("cannot find jtop's own program: %w", err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, nil, err
	}
	path := "/" + rand.Text() // Other users of this machine cannot guess it.
	mux := http.NewServeMux()
	mux.HandleFunc("POST "+path, func(w http.ResponseWriter, r *http.Request) {
		if err := run.RestartAgents(r.FormValue("model"), r.FormValue("machine")); err != nil {
			http.Error(w, err.Error(), http.StatusNotFound)
		}
	})
	server := &http.Server{Handler: mux, ReadHeaderTimeout: demoRestartTimeout}
	go func() { _ = server.Serve(listener) }() // A failure shows when the stand-in calls.
	return []string{
		demoProgramVariable + "=" + program,
		demoRestartVariable + "=http://" + listener.Addr().String() + path,
	}, server.Close, nil
}

func newDemoRestartCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:    "restart-agents MODEL MACHINE",
		Short:  "Stand in for juju ssh in a running demo",
		Hidden: true,
		Args:   arguments(2, 2, "takes a MODEL and a MACHINE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := requestRestart(cmd.Context(), a.getenv(demoRestartVariable), args[0], args[1]); err != nil {
				return err
			}
			fmt.Fprintf(a.stdout, "Demo: the simulator restarts the agents on machine %s. No juju or ssh was run.\n", args[1])
			return nil
		},
	}
}

func requestRestart(ctx context.Context, address, model, machine string) error {
	if address == "" {
		return errors.New("this command is only for the screen of a running demo")
	}
	query := url.Values{"model": {model}, "machine": {machine}}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address+"?"+query.Encode(), nil)
	if err != nil {
		return err
	}
	client := &http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: demoRestartTimeout}
	response, err := client.Do(request)
	if err != nil {
		return fmt.Errorf("cannot reach the simulator: %w", err)
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusOK {
		return nil
	}
	reason, _ := io.ReadAll(response.Body) // Even a part of it helps.
	return fmt.Errorf("the simulator refused: %s", strings.TrimSpace(string(reason)))
}
