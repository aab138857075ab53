package record

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"jtop/model"
)

// File is a recording that is being written. If it is truncated or deleted meanwhile, it starts again with a header
// and the whole model, since changes alone cannot be read.
type File struct {
	path   string
	out    *countedFile // nil while the path cannot be opened again
	opened fs.FileInfo
	writer *Writer
	loss   error
}

// countedFile knows how large it is if nobody else has changed it.
type countedFile struct {
	*os.File
	size, lastWrite int64
}

func (c *countedFile) Write(p []byte) (int, error) {
	n, err := c.File.Write(p)
	c.lastWrite = int64(n)
	c.size += c.lastWrite
	return n, err
}

// Open opens a file to record to. It creates a new one, appends to a recording, and refuses any other file.
func Open(path string) (*File, error) {
	f := &File{path: path}
	if err := f.open(); err != nil {
		return nil, err
	}
	return f, nil
}

func (f *File) open() error {
	file, err := os.OpenFile(f.path, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return fmt.Errorf("cannot record: %w", err)
	}
	err = prepare(file)
	if err == nil {
		f.opened, err = file.Stat()
	}
	if err != nil {
		return errors.Join(fmt.Errorf("cannot record to %s: %w", f.path, err), file.Close())
	}
	f.out = &countedFile{File: file, size: f.opened.Size()}
	f.writer = NewWriter(f.out)
	return nil
}

// prepare checks that a file is empty or a recording, and makes it ready for a new run.
func prepare(file *os.File) error {
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return err
	}
	if info.Size() > 0 {
		start := make([]byte, headerSize)
		n, _ := file.ReadAt(start, 0) // what cannot be read is not recognised
		if err := checkAppendable(start[:n]); err != nil {
			return err
		}
	}
	if err := lock(file); err != nil {
		return err
	}
	if err := file.Chmod(0o600); err != nil || info.Size() == 0 {
		return err
	}
	last := make([]byte, 1)
	if _, err := file.ReadAt(last, info.Size()-1); err != nil || last[0] == '\n' {
		return err
	}
	_, err = file.WriteString("\n") // end the line that an earlier run was cut off in
	return err
}

func checkAppendable(start []byte) error {
	line := firstLine(start)
	if line == nil && start[0] == '{' {
		return nil // it was cut off within its header
	}
	h, found := parseHeader(line)
	if !found {
		return errors.New("it exists and is not a jtop recording; choose another name")
	}
	return h.check()
}

// NewRun makes the next Write begin a new run, as for another model.
func (f *File) NewRun() { f.writer.NewRun() }

// Write records a snapshot as of at, on its clock. After an error it may be called again.
func (f *File) Write(snap *model.Snapshot, at time.Time) error {
	if f.out != nil {
		f.closeIfLost(at)
	}
	if f.out == nil {
		if err := f.open(); err != nil {
			return err
		}
	}
	return f.writer.Write(snap, at)
}

// closeIfLost lets go of a file that is no longer at its path, or no longer holds what was written.
func (f *File) closeIfLost(at time.Time) {
	if !f.opened.Mode().IsRegular() {
		return
	}
	var fate string
	info, err := os.Stat(f.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		fate = "deleted or moved"
	case err != nil:
		return // nothing shows that it is lost
	case !os.SameFile(info, f.opened):
		fate = "replaced"
	case info.Size() < f.out.size:
		fate = "truncated"
		if info.Size() == f.out.lastWrite && f.holdsNoHeader() {
			// It was emptied between the last check and the last write. If this fails, open refuses the file.
			_ = f.out.Truncate(0)
		}
	default:
		return
	}
	f.loss = fmt.Errorf("%s was %s while jtop was recording to it, and starts again at %s",
		f.path, fate, at.UTC().Format(time.RFC3339))
	_ = f.out.Close() // what it held is lost already
	f.out = nil
}

// holdsNoHeader reports whether the file begins with a frame.
func (f *File) holdsNoHeader() bool {
	const frameStart = `{"at":`
	start := make([]byte, len(frameStart))
	n, _ := f.out.ReadAt(start, 0) // a short read does not compare equal
	return string(start[:n]) == frameStart
}

// Loss says when the file last lost what had been recorded, and is nil if it never has.
func (f *File) Loss() error { return f.loss }

// Close closes the file.
func (f *File) Close() error {
	if f.out == nil {
		return nil
	}
	return f.out.Close()
}
