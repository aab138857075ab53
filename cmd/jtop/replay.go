package main

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"jtop/watch"
)

func newReplayCommand(a *app) *cobra.Command {
	var speed float64
	cmd := &cobra.Command{
		Use:     "replay FILE",
		Short:   "Play a recording made with --record",
		Long:    "Plays a recording on the screen, with its timers and gaps as they were. Press ? for the keys.",
		Example: examples("jtop --record deploy.jsonl", "jtop replay deploy.jsonl --speed 8"),
		Args:    arguments(1, 1, "takes one FILE, made with --record"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if !(speed > 0) {
				return errors.New("--speed must be above zero")
			}
			if !a.canDraw(a.stdout) {
				a.from = args[0]
				return a.status(cmd.Context())
			}
			if err := a.configure(); err != nil {
				return err
			}
			player, err := interruptible(cmd.Context(), func() (*watch.Player, error) {
				return a.openPlayer(args[0])
			})
			if err != nil {
				return err
			}
			player.SetSpeed(speed)
			if start := time.Time(a.asOf); !start.IsZero() {
				player.Seek(start)
			}
			return a.runScreen(cmd.Context(), player, nil)
		},
	}
	cmd.Flags().Float64Var(&speed, "speed", 1, "play `N` times faster")
	a.addAsOfFlag(cmd)
	a.addScreenFlags(cmd)
	return cmd
}

func (a *app) openPlayer(name string) (*watch.Player, error) {
	file, done, err := a.open(name)
	if err != nil {
		return nil, err
	}
	defer done()
	return watch.OpenPlayer(file, a.diagnose)
}
