package archive

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"
)

// Progress says how far a walk is, in bytes of its inputs as they are stored. Any goroutine may read it.
type Progress struct {
	done, total atomic.Int64
}

// Bytes returns how much has been passed, and of how much. total is 0 while it is not known, as for a pipe.
func (p *Progress) Bytes() (done, total int64) { return p.done.Load(), p.total.Load() }

// Track is for a file that is read with no walk. It returns a reader of r that moves the progress on.
func (p *Progress) Track(ctx context.Context, r io.Reader, size int64) io.Reader {
	p.total.Store(size)
	return metered{ctx, r, p.add}
}

func (p *Progress) add(n int64) { p.done.Add(n) }

// furthestRead moves a progress, once it has one, to the furthest byte that has been read. One goroutine uses it.
type furthestRead struct {
	source   io.ReaderAt
	progress *Progress
	reached  int64
}

func (f *furthestRead) ReadAt(p []byte, offset int64) (int, error) {
	n, err := f.source.ReadAt(p, offset)
	if n > 0 {
		f.reach(offset + int64(n))
	}
	return n, err
}

func (f *furthestRead) reach(offset int64) {
	if f.progress != nil && offset > f.reached {
		f.progress.add(offset - f.reached)
		f.reached = offset
	}
}

// measure finds the total. It fails on an input that is not there, before any other has been read.
func (p *Progress) measure(ctx context.Context, inputs []Input) error {
	var total int64
	known := true
	for _, input := range inputs {
		if input.Reader != nil {
			known = false
			continue
		}
		info, err := os.Stat(input.Path)
		switch {
		case err != nil:
			return fmt.Errorf("cannot open %s: %w", input.Path, withoutPath(err))
		case info.IsDir():
			total += folderSize(ctx, input.Path)
		case info.Mode().IsRegular():
			total += info.Size()
		default:
			known = false
		}
	}
	if known {
		p.total.Store(total)
	}
	return nil
}

func folderSize(ctx context.Context, folder string) (size int64) {
	_ = filepath.WalkDir(asDirectory(folder), func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return ctx.Err() // the walk itself reports what cannot be read
		}
		if info, err := entry.Info(); err == nil {
			size += info.Size()
		}
		return ctx.Err()
	})
	return size
}
