package archive

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/klauspost/compress/zip"
)

const (
	// mostInMemory is the largest zip that is kept in memory. A zip's index is at its end, so none can be streamed.
	mostInMemory  = 16 << 20
	encryptedFlag = 1 << 0
)

var errEncrypted = errors.New("it is encrypted; unpack the archive first")

// zipFile walks a file on disk if it is a zip, and reports whether it is.
func (w *walker) zipFile(m Member, file *os.File, size int64) bool {
	head := make([]byte, headSize)
	n, _ := file.ReadAt(head, 0) // the next reader meets the error too
	if formatOf(head[:n]) != zipped {
		return false
	}
	w.fail(m, w.zip(m, file, size, 1))
	return true
}

// zipStream walks a zip that is in another archive or comes from a pipe.
func (w *walker) zipStream(m Member, r io.Reader, depth int) error {
	r = &sticky{source: w.charged(m, r)}
	head, _ := io.ReadAll(io.LimitReader(r, mostInMemory)) // what is cut short is salvaged, and reported then
	if len(head) < mostInMemory {
		return w.copiedZip(m, bytes.NewReader(head), int64(len(head)), depth)
	}
	spool, err := os.CreateTemp("", "jtop-")
	if err != nil {
		return fmt.Errorf("it needs a temporary file: %w", err)
	}
	// With no name it goes when jtop does, however that ends. Windows refuses until it is closed.
	if os.Remove(spool.Name()) != nil {
		defer os.Remove(spool.Name())
	}
	defer spool.Close()
	size, copyErr := io.Copy(spool, io.MultiReader(bytes.NewReader(head), r))
	err = w.copiedZip(m, spool, size, depth)
	if copyErr != nil {
		return withoutPath(copyErr)
	}
	return err
}

// copiedZip takes back the progress that copying the zip made, since the work is still to come.
func (w *walker) copiedZip(parent Member, r io.ReaderAt, size int64, depth int) error {
	w.progress.add(-size)
	return w.zip(parent, r, size, depth)
}

// zip walks a zip by its index.
func (w *walker) zip(parent Member, r io.ReaderAt, size int64, depth int) error {
	source := &furthestRead{source: r}
	index, err := zip.NewReader(source, size)
	source.progress = w.progress // not sooner, as the index is at the end
	defer source.reach(size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // a name is only a label
		w.salvage(parent, metered{ctx: w.ctx, source: io.NewSectionReader(source, 0, size)}, depth)
		return errCutShort
	}
	for _, file := range index.File {
		if w.ctx.Err() != nil {
			break
		}
		w.zipMember(parent.child(file.Name, file.Mode(), file.Modified), file, depth)
	}
	return nil
}

func (w *walker) zipMember(m Member, file *zip.File, depth int) {
	if file.Mode().IsDir() || !w.wants(m) || !w.budget.addBytes(m.Path, int64(file.UncompressedSize64)) {
		return
	}
	if file.Flags&encryptedFlag != 0 {
		w.fail(m, errEncrypted)
		return
	}
	r, err := file.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		w.fail(m, errors.New("its compression is not deflate; unpack the archive first"))
		return
	} else if err != nil {
		w.fail(m, describe(err))
		return
	}
	defer r.Close()
	w.member(m, described{metered{ctx: w.ctx, source: indexed{r}}}, depth)
}

// indexed reads a member of a zip whose index is whole. That comes last, so a member that ends early is not cut short.
type indexed struct{ source io.Reader }

func (i indexed) Read(p []byte) (int, error) {
	n, err := i.source.Read(p)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errDamaged
	}
	return n, err
}
