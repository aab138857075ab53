package archive

import (
	"io"
	"sync"
)

// A pipe holds 4 MiB, so that an archive is decompressed on into the next file while the last is still being read.
const chunkSize, chunksAhead = 128 << 10, 32

type chunk = [chunkSize]byte

var spareChunks = sync.Pool{New: func() any { return new(chunk) }}

// pipe is io.Pipe with a buffer.
type pipe struct {
	chunks    chan []byte
	abandoned chan struct{}
	// err is how the source ended. It is set before chunks is closed.
	err error
	// current is the chunk that is being read, up to offset.
	current []byte
	offset  int
}

func newPipe() *pipe {
	return &pipe{chunks: make(chan []byte, chunksAhead), abandoned: make(chan struct{})}
}

// fill copies r into the pipe, until r ends or the pipe is abandoned.
func (p *pipe) fill(r io.Reader) {
	defer close(p.chunks)
	for p.err == nil {
		buffer := spareChunks.Get().(*chunk)
		size := 0
		for size < chunkSize && p.err == nil {
			var n int
			n, p.err = r.Read(buffer[size:])
			size += n
		}
		select {
		case p.chunks <- buffer[:size]:
		case <-p.abandoned:
			return
		}
	}
}

func (p *pipe) abandon() { close(p.abandoned) }

func (p *pipe) Read(into []byte) (int, error) {
	for p.offset == len(p.current) {
		if p.current != nil {
			spareChunks.Put((*chunk)(p.current[:chunkSize]))
		}
		p.current, p.offset = <-p.chunks, 0
		if p.current == nil {
			return 0, p.err
		}
	}
	n := copy(into, p.current[p.offset:])
	p.offset += n
	return n, nil
}
