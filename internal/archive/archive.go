// Package archive walks files, folders and the archives nested in them, within limits.
// It follows no link, opens no FIFO or device that it finds, and unpacks nothing to disk.
package archive

import (
	"context"
	"io"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"
)

// Input is a file, a folder or an archive that the user named.
type Input struct {
	Path string
	// Reader, if set, is read in place of Path, as for standard input.
	Reader io.Reader
}

// Type is what a member is.
type Type int

// The types of member. Directories are not members.
const (
	File Type = iota
	// Archive is a file with an archive's name.
	Archive
	// Link is a symbolic or a hard link.
	Link
	// Special is a FIFO, a socket or a device.
	Special
)

// Member is one thing that a walk finds.
type Member struct {
	// Path is the Input's path and then Name, with slashes. An archive counts as a directory.
	Path string
	// Name is the path within the Input. It is empty for a file that is the Input itself.
	Name    string
	Type    Type
	ModTime time.Time
}

// Visitor chooses the members that are opened, and reads them.
type Visitor interface {
	// Wants is asked of each member in turn. Only a File or an Archive can be opened, whatever it says.
	Wants(Member) bool
	// Read is given a wanted File's content, decompressed. It runs for several at once, and may stop early.
	Read(Member, io.Reader)
	// Failed is told of a member, a folder or an archive that could not be read, or not to its end.
	// It may be called from any goroutine.
	Failed(Member, error)
}

// Options may be zero.
type Options struct {
	// Limits are the DefaultLimits if zero.
	Limits   Limits
	Progress *Progress
}

// mostReaders bounds the files that are read at once, and so the memory of a walk.
const mostReaders = 4

// Walk shows the visitor all that is in the inputs. The error is that of ctx, of a limit, or of an input that cannot
// be opened. Any other trouble costs only the member or the archive that it is in, and goes to the visitor.
func Walk(ctx context.Context, inputs []Input, visitor Visitor, options Options) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	w := &walker{ctx: ctx, visitor: visitor, progress: options.Progress, budget: newBudget(options.Limits, cancel)}
	if w.progress == nil {
		w.progress = new(Progress)
	}
	w.readers = new(errgroup.Group)
	w.readers.SetLimit(min(runtime.GOMAXPROCS(0), mostReaders))
	if err := w.progress.measure(ctx, inputs); err != nil {
		return err
	}
	for _, input := range inputs {
		if err := w.input(input); err != nil {
			cancel(err)
			break
		}
	}
	_ = w.readers.Wait() // readers report to the visitor
	return context.Cause(ctx)
}
