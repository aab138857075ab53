package watch

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"jtop/internal/record"
	"jtop/internal/status"
	"jtop/model"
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
	builder, err := readSaved(file, asOf)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", file.Name, err)
	}
	builder.Meta.File = file.Name
	s := newSession(model.Meta{})
	s.feed.builder = builder
	s.started.open()
	return s, nil
}

func readSaved(file File, asOf time.Time) (*model.Builder, error) {
	decoded, err := status.Decode(file)
	if err != nil {
		return nil, err
	}
	text, isRecording := record.Recognise(decoded)
	if !isRecording {
		saved, err := status.Read(text, file.ModTime)
		if err != nil {
			return nil, err
		}
		return Saved(saved, asOf), nil
	}
	recording, err := record.Read(text, record.SizeOf(file.Reader))
	if err != nil {
		return nil, err
	}
	return recordedState(recording, file.Name, asOf)
}

// recordedState is the model as a recording has it at asOf, or at its end if that is zero.
func recordedState(recording *record.Recording, name string, asOf time.Time) (*model.Builder, error) {
	if asOf.IsZero() {
		asOf = recording.End()
	}
	if asOf.Before(recording.Start().Truncate(time.Second)) {
		span := fmt.Sprintf("--as-of is before the recording, which runs from %s to %s",
			recording.Start().Format(time.RFC3339), recording.End().Format(time.RFC3339))
		return nil, errors.New(strings.Join(append([]string{span}, recording.Notes...), "; "))
	}
	tape := record.NewTape(recording, name)
	tape.SeekOnce(asOf)
	return tape.Builder(), nil
}

// Saved holds a status that has been read. asOf, if set, replaces the status's own time.
func Saved(saved status.Status, asOf time.Time) *model.Builder {
	meta := saved.Meta
	meta.Origin, meta.Notices, meta.Unreadable = model.FromFile, saved.Notes, len(saved.Unreadable)
	if !asOf.IsZero() {
		if asOf.Before(meta.AsOf.Truncate(time.Second)) {
			meta.Notices = append(meta.Notices, "--as-of is before the status was taken, so its ages are too short")
		}
		meta.AsOf = asOf
	}
	meta.Untimed = meta.Untimed || meta.AsOf.IsZero()
	if meta.AsOf.IsZero() {
		meta.AsOf = time.Now()
	}
	b := model.NewBuilder(meta)
	for _, e := range saved.Entities {
		b.Put(e, meta.AsOf)
	}
	return b
}
