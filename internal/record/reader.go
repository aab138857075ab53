package record

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"time"
)

// Recording is a file's frames in order of time, and notes on what could not be read.
type Recording struct {
	Frames []Frame
	Notes  []string

	checkpoints checkpoints
}

// Start is the time of the first frame.
func (r *Recording) Start() time.Time { return r.Frames[0].At }

// End is the time of the last frame.
func (r *Recording) End() time.Time { return r.Frames[len(r.Frames)-1].At }

var errNotARecording = errors.New(
	"it is not a jtop recording; make one with --record FILE, or read a saved status with --from FILE")

// Read reads a recording. A damaged line costs the frames up to the next run of jtop in the file, and is noted.
// fileSize is that of the file that the text comes from, or 0 if it is not known: see SizeOf.
func Read(text io.Reader, fileSize int64) (*Recording, error) {
	return defaultLimits.read(text, fileSize)
}

func (l limits) read(text io.Reader, fileSize int64) (*Recording, error) {
	buffered := bufio.NewReaderSize(text, headerSize)
	start, err := buffered.Peek(headerSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if line := firstLine(start); line != nil {
		if _, isHeader := parseHeader(line); !isHeader {
			return nil, errNotARecording
		}
	}
	all, err := l.readAll(buffered, fileSize)
	if err != nil {
		return nil, err
	}
	p := parser{recording: &Recording{}}
	for line := range bytes.Lines(all) {
		if err := p.line(line); err != nil {
			return nil, err
		}
	}
	return p.result()
}

// parser turns a recording's lines into frames.
type parser struct {
	recording   *Recording
	number      int
	started     bool // a header has been read
	newRun      bool // the next frame is its run's first
	damaged     bool // the rest of this run is skipped
	firstDamage int
}

func (p *parser) line(line []byte) error {
	p.number++
	h, isHeader := parseHeader(line)
	switch {
	case len(bytes.TrimSpace(line)) == 0, !p.started && isCutHeader(line):
		return nil
	case isHeader:
		p.started, p.newRun, p.damaged = true, true, false
		return h.check()
	case !p.started:
		return errNotARecording
	case p.damaged:
		return nil
	}
	stored, ok := decodeFrame(line)
	if !ok {
		p.damaged = true
		p.firstDamage = cmp.Or(p.firstDamage, p.number)
		p.recording.Notes = append(p.recording.Notes, fmt.Sprintf(
			"line %d of the recording is cut off or damaged; that run is shown up to the line before", p.number))
		return nil
	}
	p.recording.add(Frame{At: stored.At, whole: p.newRun, line: line})
	p.newRun = false
	return nil
}

func (p *parser) result() (*Recording, error) {
	switch {
	case len(p.recording.Frames) > 0:
		return p.recording, nil
	case p.firstDamage > 0:
		return nil, fmt.Errorf(
			"the recording's first frame, on line %d, is cut off or damaged, so there is nothing to show", p.firstDamage)
	}
	return nil, errors.New("the recording ends before its first frame")
}

func (r *Recording) add(f Frame) {
	if len(r.Frames) > 0 {
		previous := r.Frames[len(r.Frames)-1]
		if f.whole {
			previous = Frame{At: previous.At.Add(time.Nanosecond), end: previous.end}
			r.Frames = append(r.Frames, previous)
		}
		if f.At.Before(previous.At) { // the controller's clock was put back
			f.At = previous.At
		}
		f.end = previous.end
	}
	f.end += len(f.line)
	r.Frames = append(r.Frames, f)
}
