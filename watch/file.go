package watch

import (
	"fmt"
	"io"
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/status"
	"jtop/model"
	"jtop/watch/internal/feed"
	"jtop/watch/internal/replay"
	"jtop/watch/internal/saved"
	"jtop/watch/internal/source"
)

// File is saved data to read.
type File struct {
	io.Reader
	// Name is shown, and ModTime, which may be zero, helps to date a status that has only a time of day.
	Name    string
	ModTime time.Time
}

// OpenSaved reads a saved status, or the last state of a recording. Time stands still at the data's own, or at asOf.
func OpenSaved(file File, asOf time.Time) (*Session, error) {
	builder, err := saved.Read(file.Reader, file.Name, file.ModTime, asOf)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", file.Name, err)
	}
	return startFile(feed.New(builder), saved.Source{}), nil
}

// Saved returns a builder that holds a status that has been read. asOf, if set, replaces the status's own time.
func Saved(read status.Status, asOf time.Time) *model.Builder { return saved.FromStatus(read, asOf) }

func startFile(into *feed.Feed, src source.Source) *Session {
	into.Started.Open()
	return start(source.Env{Feed: into}, src, nil)
}

// Player is a session that plays a recording.
type Player struct {
	*Session
	replay   *replay.Source
	diagnose diagnose.Options
}

// OpenPlayer starts playing a recording. The options decide what NextProblem takes for a problem.
func OpenPlayer(file File, options diagnose.Options) (*Player, error) {
	into := feed.New(model.NewBuilder(model.Meta{}))
	src, err := replay.New(into, file.Reader, file.Name)
	if err != nil {
		return nil, fmt.Errorf("cannot replay %s: %w", file.Name, err)
	}
	return &Player{Session: startFile(into, src), replay: src, diagnose: options}, nil
}

// TogglePause pauses or plays. At the end it plays again from the start.
func (p *Player) TogglePause() { p.replay.TogglePause() }

// SetSpeed sets how many times faster than life the recording plays.
func (p *Player) SetSpeed(speed float64) { p.replay.SetSpeed(speed) }

// Seek moves to a time, or to the nearest end of the recording.
func (p *Player) Seek(to time.Time) { p.replay.Seek(to) }

// NextProblem pauses at the moment that the next problem begins. If none does, it stays and returns false.
func (p *Player) NextProblem() bool { return p.replay.NextProblem(p.diagnose) }
