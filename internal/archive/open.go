package archive

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
)

// Reopen finds the file that a walk of the inputs gave as path, and calls read with its content.
// An input with a Reader has been used up, and is passed over.
func Reopen(ctx context.Context, inputs []Input, path string, read func(io.Reader) error) error {
	for _, input := range inputs {
		if input.Reader != nil || !holds(input.member().Path, path) {
			continue
		}
		walk, stop := context.WithCancel(ctx)
		f := &finder{path: path, read: read, stop: stop}
		err := Walk(walk, []Input{input}, f, Options{})
		stop()
		if f.found {
			return f.err
		}
		if err != nil {
			return err
		}
	}
	return fmt.Errorf("cannot read %s again: %w", path, errGone)
}

var errGone = errors.New("it came from a pipe, or is no longer there")

// holds reports whether path is container, or is in it.
func holds(container, path string) bool {
	return container == path || container == "." || strings.HasPrefix(path, strings.TrimSuffix(container, "/")+"/")
}

// finder is the Visitor that reads one file and ends the walk.
type finder struct {
	path string
	read func(io.Reader) error
	stop func()

	once  sync.Once
	found bool
	err   error
}

func (f *finder) Wants(m Member) bool { return holds(m.Path, f.path) }

func (f *finder) Read(m Member, r io.Reader) {
	if m.Path == f.path {
		f.finish(func() error { return f.read(r) })
	}
}

func (f *finder) Failed(m Member, err error) {
	if m.Path == f.path {
		f.finish(func() error { return fmt.Errorf("cannot read %s: %w", m.Path, err) })
	}
}

func (f *finder) finish(outcome func() error) {
	f.once.Do(func() { f.found, f.err = true, outcome() })
	f.stop()
}
