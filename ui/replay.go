package ui

import (
	"time"

	tea "charm.land/bubbletea/v2"
)

func isReplay(a *app) bool {
	_, plays := a.source.(Player)
	return plays
}

func (s *session) control(command func(Player)) tea.Cmd {
	return s.background(func() result {
		command(s.source.(Player))
		return nil
	})
}

func (s *session) togglePause() tea.Cmd { return s.control(Player.TogglePause) }

func (s *session) scaleSpeed(factor float64) tea.Cmd {
	const slowest, fastest = 0.25, 1024
	speed := min(max(s.meta().Playback.Speed*factor, slowest), fastest)
	return s.control(func(p Player) { p.SetSpeed(speed) })
}

func (s *session) seekBy(step time.Duration) tea.Cmd { return s.seekTo(s.meta().AsOf.Add(step)) }

func (s *session) seekTo(to time.Time) tea.Cmd {
	if play := s.meta().Playback; to.Before(play.Start) {
		to = play.Start
	} else if to.After(play.End) {
		to = play.End
	}
	return s.control(func(p Player) { p.Seek(to) })
}

// seekProblem also has the cursor go to the problem that began, once the recording has got there.
func (s *session) seekProblem() tea.Cmd {
	s.awaitsProblem = true
	return s.background(func() result {
		if s.source.(Player).NextProblem() {
			return nil
		}
		return noProblemResult{}
	})
}

type noProblemResult struct{}

func (noProblemResult) apply(a *app) tea.Cmd {
	a.awaitsProblem = false
	a.say("No later problem is in this recording. < goes back to its start.")
	return nil
}
