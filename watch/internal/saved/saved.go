// Package saved is the source that shows a saved status, or one moment of a recording.
package saved

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"jtop/internal/record"
	"jtop/internal/status"
	"jtop/model"
)

// Source has nothing to do: all that it shows was in the builder that its feed was made with.
type Source struct{}

// Run returns at once.
func (Source) Run(context.Context) error { return nil }

// Read reads a status or a recording. modTime and asOf may be zero.
func Read(file io.Reader, name string, modTime, asOf time.Time) (*model.Builder, error) {
	decoded, err := status.Decode(file)
	if err != nil {
		return nil, err
	}
	text, isRecording := record.Recognise(decoded)
	if isRecording {
		recording, err := record.Read(text, record.SizeOf(file))
		if err != nil {
			return nil, err
		}
		return fromRecording(recording, name, asOf)
	}
	read, err := status.Read(text, modTime)
	if err != nil {
		return nil, err
	}
	builder := FromStatus(read, asOf)
	builder.Meta.File = name
	return builder, nil
}

// fromRecording is the model as a recording has it at asOf, or at its end if that is zero.
func fromRecording(recording *record.Recording, name string, asOf time.Time) (*model.Builder, error) {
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
	tape.Builder().Meta.Playback = model.Playback{Start: recording.Start(), End: recording.End(), Paused: true}
	return tape.Builder(), nil
}

// FromStatus returns a builder that holds a status. asOf, if set, replaces the status's own time.
func FromStatus(read status.Status, asOf time.Time) *model.Builder {
	meta := read.Meta
	meta.Origin = model.FromFile
	meta.Notices = read.Notes
	meta.Unreadable = len(read.Unreadable)
	if caveat := status.VersionCaveat(&meta); caveat != "" {
		meta.Notices = append(meta.Notices, caveat)
	}
	if !asOf.IsZero() {
		if asOf.Before(meta.AsOf.Truncate(time.Second)) {
			meta.Notices = append(meta.Notices, "--as-of is before the status was taken, so its ages are too short")
		}
		meta.AsOf = asOf
	}
	if meta.AsOf.IsZero() {
		meta.Untimed = true
		meta.AsOf = time.Now()
	}
	builder := model.NewBuilder(meta)
	for _, e := range read.Entities {
		builder.Put(e, meta.AsOf)
	}
	return builder
}
