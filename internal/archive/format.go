package archive

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/mikelolasagasti/xz"
)

type format int

const (
	plain format = iota
	gzipped
	xzipped
	zstandard
	bzipped
	tarred
	zipped
)

const (
	bufferSize = 64 << 10
	// headSize is enough to tell any format: it is one header of a tar.
	headSize       = 512
	tarMagicOffset = 257
)

var (
	// archiveName allows for the number that a browser gives a second download.
	archiveName = regexp.MustCompile(`(?i)\.(zip|tgz|txz|tzst|tbz2?|tar( ?\(\d+\))?(\.(gz|xz|zst|zstd|bz2))?)$`)
	bzip2Magic  = regexp.MustCompile(`^BZh[1-9]1AY&SY`)
)

// IsArchiveName reports whether a file is named as an archive. If it is none, as after a failed download, Walk says so.
func IsArchiveName(name string) bool { return archiveName.MatchString(name) }

func formatOf(head []byte) format {
	starts := func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }
	switch {
	case isTarHeader(head):
		return tarred
	case starts("\x1f\x8b"):
		return gzipped
	case starts("\xfd7zXZ\x00"):
		return xzipped
	case starts("\x28\xb5\x2f\xfd"), starts("\x50\x2a\x4d\x18"): // pzstd starts with a frame to skip
		return zstandard
	case bzip2Magic.Match(head):
		return bzipped
	case starts(zipMemberMagic), starts("PK\x05\x06"):
		return zipped
	}
	return plain
}

func isTarHeader(head []byte) bool {
	magic := head[min(tarMagicOffset, len(head)):]
	return bytes.HasPrefix(magic, []byte("ustar\x00")) || bytes.HasPrefix(magic, []byte("ustar  \x00"))
}

// content is a stream with its compression taken off.
type content struct {
	io.Reader
	// format is what was inside, and compression what was taken off, or plain.
	format, compression format
}

// unpack takes off one layer of compression, if there is one.
func unpack(r io.Reader) (content, error) {
	r, outer := identify(r)
	var err error
	switch outer {
	case gzipped:
		r, err = gzip.NewReader(r)
	case xzipped:
		r, err = xz.NewReader(r, maxWindow)
	case zstandard: // with a concurrency of 1 it starts no goroutine, and so needs no closing
		r, err = zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	case bzipped:
		r = bzip2.NewReader(r)
	default:
		return content{r, outer, plain}, nil
	}
	if err != nil {
		return content{compression: outer}, describe(err)
	}
	r, inner := identify(described{r})
	return content{r, inner, outer}, nil
}

// identify returns all of r, and its format. An error of r comes when the result is read.
func identify(r io.Reader) (io.Reader, format) {
	buffered := bufio.NewReaderSize(&sticky{source: r}, bufferSize)
	head, _ := buffered.Peek(headSize)
	return buffered, formatOf(head)
}

// sticky repeats its first error, so that none is lost and a terminal is not asked for a second Ctrl-D.
type sticky struct {
	source io.Reader
	err    error
}

func (s *sticky) Read(p []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.source.Read(p)
	}
	return n, s.err
}

// Sniff reports whether r is an archive, or is compressed by anything but gzip, and returns a reader of all of it.
func Sniff(r io.Reader) (whole io.Reader, packed bool) {
	whole, outer := identify(r)
	if outer != gzipped {
		return whole, outer != plain
	}
	var seen bytes.Buffer
	inside, _ := unpack(io.TeeReader(io.LimitReader(whole, bufferSize), &seen)) // the next reader meets the error too
	return io.MultiReader(&seen, whole), inside.format != plain
}

var (
	errCutShort   = errors.New("it is cut short")
	errDamaged    = errors.New("it is damaged")
	errWindow     = fmt.Errorf("it needs more than %d MiB to decompress; unpack it first", maxWindow>>20)
	errNotArchive = errors.New("it is no tar or zip archive")
)

// describe words the error of a decompressor, or of an archive's reader, for the user.
func describe(err error) error {
	is := func(target error) bool { return errors.Is(err, target) }
	_, isSystem := errors.AsType[*fs.PathError](err)
	switch {
	case err == nil, is(io.EOF), is(errCutShort), is(errDamaged), is(errWindow):
		return err
	case isSystem:
		return withoutPath(err)
	case is(io.ErrUnexpectedEOF), is(xz.ErrBuf):
		return errCutShort
	case is(xz.ErrMemlimit), is(zstd.ErrWindowSizeExceeded), is(zstd.ErrDecoderSizeExceeded):
		return errWindow
	}
	return fmt.Errorf("%w (%w)", errDamaged, err)
}

func withoutPath(err error) error {
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		return inPath.Err
	}
	return err
}

// described is a reader whose errors are worded for the user.
type described struct{ source io.Reader }

func (d described) Read(p []byte) (int, error) {
	n, err := d.source.Read(p)
	return n, describe(err)
}
