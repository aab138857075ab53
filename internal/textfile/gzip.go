package textfile

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
)

const gzipMagic = "\x1f\x8b"

// gunzip decompresses r if it is gzipped.
func gunzip(r io.Reader) (io.Reader, error) {
	r, head, err := peek(r, len(gzipMagic))
	if err != nil || string(head) != gzipMagic {
		return r, err
	}
	unzipped, err := gzip.NewReader(r)
	if err != nil {
		return nil, gzipError(err)
	}
	return gzipReader{unzipped}, nil
}

// gzipReader words the errors of a gzip stream for the user.
type gzipReader struct{ unzipped *gzip.Reader }

func (g gzipReader) Read(p []byte) (int, error) {
	n, err := g.unzipped.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = gzipError(err)
	}
	return n, err
}

func gzipError(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the gzip data is truncated: copy the file again")
	}
	return fmt.Errorf("the gzip data is damaged: %w", err)
}
