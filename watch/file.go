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
	recording, err := record.Read(text)
	if err != nil {
		return nil, err
	}
	t := newTape(recording, file.Name)
	if asOf.IsZero() {
		asOf = t.end()
	}
	if asOf.Before(t.start().Truncate(time.Second)) {
		span := fmt.Sprintf("--as-of is before the recording, which runs from %s to %s", t.start().Format(time.RFC3339), t.end().Format(time.RFC3339))
		return nil, errors.New(strings.Join(append([]string{span}, recording.Notes...), "; "))
	}
	t.seek(asOf)
	return t.builder, nil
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
