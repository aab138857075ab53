package logscan

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"jtop/internal/diagnose/logscan/logline"
)

// maxLineBytes is how much of a line is read. The rest is dropped.
const maxLineBytes = 64 << 10

// ParseLines visits each line of a log in turn, and counts them. The Line is used again for the next.
func ParseLines(r io.Reader, visit func(*logline.Line)) (count int, err error) {
	lines := bufio.NewReaderSize(r, maxLineBytes)
	var l logline.Line
	for overlong := false; ; {
		text, err := lines.ReadSlice('\n')
		if len(text) > 0 && !overlong {
			count++
			l = logline.Parse(count, string(bytes.TrimSuffix(text, []byte("\n"))))
			visit(&l)
		}
		overlong = errors.Is(err, bufio.ErrBufferFull)
		switch {
		case errors.Is(err, io.EOF):
			return count, nil
		case err != nil && !overlong:
			return count, err
		}
	}
}

// readAhead reads on another core. A paste's reader decodes it and looks for a status, which takes as long as a scan.
// The result must be read to its end.
func readAhead(r io.Reader) io.Reader {
	ahead, w := io.Pipe()
	go func() {
		blocks := bufio.NewWriterSize(w, maxLineBytes/2)
		_, err := blocks.ReadFrom(r)
		_ = blocks.Flush() // the pipe takes every write
		w.CloseWithError(err)
	}()
	return ahead
}
