package archive

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

// walker finds members and decompresses archives on one goroutine. Its readers do the rest.
type walker struct {
	ctx      context.Context
	visitor  Visitor
	budget   *budget
	progress *Progress
	readers  *errgroup.Group
}

func (i Input) member() Member { return Member{Path: path.Clean(filepath.ToSlash(i.Path))} }

// child is a member of a folder or an archive. Its name is only a label, and cannot climb out of its parent.
func (m Member) child(name string, mode fs.FileMode, modTime time.Time) Member {
	name = path.Clean("/" + strings.ReplaceAll(name, `\`, "/"))[1:]
	child := Member{Path: path.Join(m.Path, name), Name: path.Join(m.Name, name), ModTime: modTime}
	switch {
	case mode&fs.ModeSymlink != 0:
		child.Type = Link
	case !mode.IsRegular():
		child.Type = Special
	case archiveName.MatchString(name):
		child.Type = Archive
	}
	return child
}

// wants counts a member, and reports whether it is to be opened.
func (w *walker) wants(m Member) bool {
	if w.ctx.Err() != nil || !w.budget.addMember(m.Path) {
		return false
	}
	wanted := w.visitor.Wants(m)
	canOpen := m.Type == File || m.Type == Archive
	return wanted && canOpen && w.budget.addOpened(m.Path)
}

// fail reports an error, unless it only comes of the end of the walk.
func (w *walker) fail(m Member, err error) {
	if err != nil && w.ctx.Err() == nil {
		w.visitor.Failed(m, err)
	}
}

func (w *walker) input(input Input) error {
	m := input.member()
	if input.Reader != nil {
		w.named(m, metered{w.ctx, input.Reader, w.progress.add})
		return nil
	}
	file, err := os.Open(input.Path)
	if err != nil {
		return fmt.Errorf("cannot %w", err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return fmt.Errorf("cannot %w", err)
	}
	if info.IsDir() {
		w.folder(m, input.Path)
		return nil
	}
	if info.Mode().IsRegular() {
		m.ModTime = info.ModTime()
		if w.zipFile(m, file, info.Size()) {
			return nil
		}
	}
	w.named(m, metered{w.ctx, file, w.progress.add})
	return nil
}

// named reads a file that the user named. Its content says whether it is an archive, whatever its name.
func (w *walker) named(m Member, r io.Reader) {
	c, err := unpack(r)
	switch {
	case err != nil:
		w.fail(m, err)
	case c.format != plain || archiveName.MatchString(m.Path):
		w.unpacked(m, c, 1)
	case w.wants(m):
		w.stream(m, w.charged(m, c))
	}
}

// asDirectory makes WalkDir enter a folder that the user named through a link.
func asDirectory(folder string) string { return folder + string(filepath.Separator) }

func (w *walker) folder(top Member, folder string) {
	_ = filepath.WalkDir(asDirectory(folder), func(location string, entry fs.DirEntry, err error) error {
		name, _ := filepath.Rel(folder, location) // one is under the other
		var info fs.FileInfo
		if err == nil && !entry.IsDir() {
			info, err = entry.Info()
		}
		if err != nil {
			w.fail(top.child(name, 0, time.Time{}), withoutPath(err))
		} else if info != nil {
			w.file(top.child(name, info.Mode(), info.ModTime()), location, info.Size())
		}
		return w.ctx.Err() // Walk returns its cause
	})
}

// file reads a member of a folder.
func (w *walker) file(m Member, location string, size int64) {
	if !w.wants(m) || !w.budget.addBytes(m.Path, size) {
		w.progress.add(size)
		return
	}
	file, err := os.Open(location)
	if err != nil {
		w.fail(m, withoutPath(err))
		return
	}
	source := metered{w.ctx, file, w.progress.add}
	if m.Type == File {
		w.readers.Go(func() error {
			defer file.Close()
			w.read(m, source)
			return nil
		})
		return
	}
	defer file.Close()
	if !w.zipFile(m, file, size) {
		w.archive(m, source, 1)
	}
}

// member reads a wanted member of an archive that is depth deep. It is done with r when it returns.
func (w *walker) member(m Member, r io.Reader, depth int) {
	if m.Type == File {
		w.stream(m, r)
	} else if w.budget.allowsDepth(m.Path, depth+1) {
		w.archive(m, r, depth+1)
	}
}

func (w *walker) archive(m Member, r io.Reader, depth int) {
	c, err := unpack(r)
	if err != nil {
		w.fail(m, err)
		return
	}
	w.unpacked(m, c, depth)
}

func (w *walker) unpacked(m Member, c content, depth int) {
	switch c.format {
	case tarred:
		w.fail(m, w.tar(m, c, depth))
	case zipped:
		w.fail(m, w.zipStream(m, c, depth))
	case plain:
		w.fail(m, whyNoArchive(c))
	default: // compressed twice, as by a web server
		if w.budget.allowsDepth(m.Path, depth+1) {
			w.archive(m, c, depth+1)
		}
	}
}

func whyNoArchive(r io.Reader) error {
	if _, err := io.Copy(io.Discard, io.LimitReader(r, headSize)); err != nil {
		return err
	}
	return errNotArchive
}

// stream hands a file to a reader, and returns when all that the reader wants has been taken from r.
func (w *walker) stream(m Member, r io.Reader) {
	p := newPipe()
	w.readers.Go(func() error {
		defer p.abandon()
		w.read(m, p)
		return nil
	})
	p.fill(r)
}

func (w *walker) read(m Member, r io.Reader) {
	c, err := unpack(r)
	if err != nil {
		w.fail(m, err)
		return
	}
	text := metered{ctx: w.ctx, source: c}
	if c.compression != plain {
		text = w.charged(m, c)
	}
	w.visitor.Read(m, text)
}

// charged counts what is read of a member against the limit on unpacked bytes.
func (w *walker) charged(m Member, r io.Reader) metered {
	return metered{w.ctx, r, func(n int64) { w.budget.addBytes(m.Path, n) }}
}
