// Package replay is the keys that steer a recording.
package replay

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"jtop/ui/internal/facts"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/task"
)

// Player is a recording. Its methods may block.
type Player interface {
	TogglePause()
	SetSpeed(speed float64)
	Seek(to time.Time)
	NextProblem() bool
}

// Controls steer one Player.
type Controls struct {
	ctx    context.Context
	player Player
	model  *facts.Model
	say    func(string)
	// seeking is set while the recording is on its way to the next problem.
	seeking bool
}

// New returns the controls of a player.
func New(ctx context.Context, player Player, m *facts.Model, say func(string)) *Controls {
	return &Controls{ctx: ctx, player: player, model: m, say: say}
}

// Bindings returns the keys of a recording.
func (r *Controls) Bindings() []keymap.Binding {
	return keymap.Replay.Of(
		keymap.Binding{
			Keys: "p space", Help: "Pause or play", Brief: "pause or play",
			Hint: r.pauseHint, Run: keymap.Start(func() tea.Cmd { return background(r.player.TogglePause) }),
		},
		keymap.Binding{
			Keys: ">", Help: "Jump to the moment at which the next problem began", Brief: "jump to the next failure",
			Hint: keymap.Always("next failure"), Run: keymap.Start(r.seekProblem),
		},
		keymap.Binding{
			Keys: "[ ]", Label: "[ ]", Help: "Go back or forward 10 seconds", Brief: "seek 10 seconds",
			Hint: keymap.Always("seek"), Run: r.seekBy(10*time.Second, "["),
		},
		keymap.Binding{Keys: "{ }", Help: "Go back or forward 5 minutes", Run: r.seekBy(5*time.Minute, "{")},
		keymap.Binding{
			Keys: "- + =", Label: "- +", Help: "Halve or double the speed", Brief: "slower, faster",
			Hint: keymap.Always("speed"), Run: r.changeSpeed,
		},
		keymap.Binding{
			Keys: "<", Help: "Go back to the start", Brief: "go to the start",
			Hint: keymap.Always("start"), Run: keymap.Start(func() tea.Cmd { return r.seekTo(time.Time{}) }),
		},
	)
}

func background(work func()) tea.Cmd {
	return func() tea.Msg {
		work()
		return nil
	}
}

func (r *Controls) pauseHint() string {
	if r.model.Meta().Playback.Paused {
		return "play"
	}
	return "pause"
}

func (r *Controls) changeSpeed(key string) tea.Cmd {
	const slowest, fastest = 0.25, 1024
	factor := 2.0
	if key == "-" {
		factor = 0.5
	}
	speed := min(max(r.model.Meta().Playback.Speed*factor, slowest), fastest)
	return background(func() { r.player.SetSpeed(speed) })
}

func (r *Controls) seekBy(step time.Duration, backKey string) keymap.Handler {
	return func(key string) tea.Cmd {
		if key == backKey {
			return r.seekTo(r.model.Meta().AsOf.Add(-step))
		}
		return r.seekTo(r.model.Meta().AsOf.Add(step))
	}
}

// seekTo stops at the ends of the recording.
func (r *Controls) seekTo(to time.Time) tea.Cmd {
	switch play := r.model.Meta().Playback; {
	case to.Before(play.Start):
		to = play.Start
	case to.After(play.End):
		to = play.End
	}
	return background(func() { r.player.Seek(to) })
}

func (r *Controls) seekProblem() tea.Cmd {
	r.seeking = true
	return task.Run(r.ctx, func() task.Then {
		if r.player.NextProblem() {
			return nil
		}
		return func() tea.Cmd {
			r.seeking = false
			r.say("No later problem is in this recording. < goes back to its start.")
			return nil
		}
	})
}

// ProblemBegan reports whether this is the problem that the user asked to jump to.
func (r *Controls) ProblemBegan() bool {
	sought := r.seeking
	r.seeking = false
	return sought
}
