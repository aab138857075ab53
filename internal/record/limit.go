package record

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// limits bound what is read, in bytes.
type limits struct {
	// size bounds a recording, which is held in memory so that it can be wound back.
	size int64
	// memory bounds what is held of a stream before it is known to fit. The rest waits in a temporary file.
	memory int64
}

var defaultLimits = limits{size: 1 << 30, memory: 256 << 20}

// SizeOf returns the size of a reader that is a regular file, and otherwise 0.
func SizeOf(r io.Reader) int64 {
	file, isFile := r.(fs.File)
	if !isFile {
		return 0
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return 0
	}
	return info.Size()
}

func (l limits) tooLarge() error {
	return fmt.Errorf("the recording is larger than the limit of %d MiB", l.size>>20)
}

// readAll reads a text that is within the limits. It decodes nothing, so one that is not costs little to refuse.
func (l limits) readAll(text io.Reader, fileSize int64) ([]byte, error) {
	if fileSize > l.size {
		return nil, l.tooLarge()
	}
	// Unlike one buffer that grows, chunks leave no garbage behind.
	const firstChunk, largestChunk = 32 << 10, 4 << 20
	var chunks [][]byte
	var held int64
	for size := int64(firstChunk); held <= max(l.memory, fileSize); size = min(2*size, largestChunk) {
		chunk := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		n, err := io.CopyN(chunk, text, size)
		chunks = append(chunks, chunk.Bytes())
		held += n
		switch {
		case held > l.size:
			return nil, l.tooLarge()
		case errors.Is(err, io.EOF):
			return bytes.Join(chunks, nil), nil
		case err != nil:
			return nil, err
		}
	}
	return l.readRest(text, chunks, held)
}

// readRest measures the rest of a text by copying it to a temporary file, and joins it to the chunks if all fits.
func (l limits) readRest(text io.Reader, chunks [][]byte, held int64) ([]byte, error) {
	spool, err := os.CreateTemp("", "jtop-recording-")
	if err != nil {
		return nil, fmt.Errorf("a large recording needs a temporary file; set TMPDIR, or unpack it to a file: %w", err)
	}
	// Removed while open, it cannot outlive a killed jtop. Windows removes only a closed file.
	if os.Remove(spool.Name()) != nil {
		defer os.Remove(spool.Name())
	}
	defer spool.Close()

	rest, err := io.Copy(spool, io.LimitReader(text, l.size-held+1))
	if err != nil {
		return nil, err
	}
	if held+rest > l.size {
		return nil, l.tooLarge()
	}
	all := make([]byte, 0, held+rest)
	for _, chunk := range chunks {
		all = append(all, chunk...)
	}
	all = all[:held+rest]
	_, err = spool.ReadAt(all[held:], 0)
	return all, err
}
