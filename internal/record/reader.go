package record

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"jtop/model"
)

// headerSize is how much of a file Recognise needs to see.
const headerSize = 4096

// maxSize bounds a recording, which is held in memory so that it can be wound back.
const maxSize = 1 << 30

// Recognise reports whether a text begins as a recording does, of whatever format. whole gives all of the text.
func Recognise(text io.Reader) (whole io.Reader, isRecording bool) {
	buffered := bufio.NewReaderSize(text, headerSize)
	start, _ := buffered.Peek(headerSize) // an error comes again with the next read
	_, isRecording = firstHeader(start)
	return buffered, isRecording
}

func firstHeader(start []byte) (header, bool) {
	for line := range bytes.Lines(start) {
		if !isCutHeader(line) {
			return parseHeader(line)
		}
	}
	return header{}, false
}

// isCutHeader is true of a blank line, and of what a full disk leaves of a header.
func isCutHeader(line []byte) bool {
	return strings.HasPrefix(`{"jtop":"recording","format":1`, string(bytes.TrimSpace(line[:min(len(line), headerSize)])))
}

func parseHeader(line []byte) (header, bool) {
	var h header
	return h, len(line) <= headerSize && bytes.Contains(line, []byte(`"jtop"`)) && json.Unmarshal(line, &h) == nil && h.Jtop == magic
}

func (h header) check() error {
	if h.Format < 1 {
		return errors.New("it is a recording whose header has no format number; use a copy as jtop wrote it")
	}
	if h.Format > Format {
		return fmt.Errorf("it is a recording in format %d, and this jtop reads up to format %d; upgrade jtop", h.Format, Format)
	}
	return nil
}

// Frame is one moment of a recording.
type Frame struct {
	At time.Time
	// whole marks a frame that holds the entire model. A frame with no line marks the end of a run of jtop.
	whole bool
	line  []byte
}

// Recording is a file's frames in order of time, and notes on what could not be read.
type Recording struct {
	Frames []Frame
	Notes  []string
}

// Read reads a recording. A damaged line costs the frames up to the next run of jtop in the file, and is noted.
func Read(r io.Reader) (*Recording, error) {
	var rec Recording
	limited := &io.LimitedReader{R: r, N: maxSize + 1}
	lines := bufio.NewReader(limited)
	var started, whole, damaged bool
	var firstDamage int
	for number := 1; ; number++ {
		line, err := lines.ReadBytes('\n')
		if limited.N == 0 {
			return nil, fmt.Errorf("the recording is larger than the limit of %d MiB", maxSize>>20)
		}
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		h, isHeader := parseHeader(line)
		switch {
		case len(bytes.TrimSpace(line)) == 0, !started && isCutHeader(line):
		case isHeader:
			if err := h.check(); err != nil {
				return nil, err
			}
			started, whole, damaged = true, true, false
		case !started:
			return nil, errors.New("it is not a jtop recording; make one with --record FILE, or read a saved status with --from FILE")
		case damaged:
		case rec.add(line, whole):
			whole = false
		default:
			damaged = true
			firstDamage = cmp.Or(firstDamage, number)
			rec.Notes = append(rec.Notes, fmt.Sprintf("line %d of the recording is cut off or damaged; that run is shown up to the line before", number))
		}
		if err != nil {
			break
		}
	}
	switch {
	case len(rec.Frames) > 0:
		return &rec, nil
	case firstDamage > 0:
		return nil, fmt.Errorf("the recording's first frame, on line %d, is cut off or damaged, so there is nothing to show", firstDamage)
	}
	return nil, errors.New("the recording ends before its first frame")
}

func decodeFrame(line []byte) (f frame, ok bool) {
	err := json.Unmarshal(line, &f, jsontext.AllowInvalidUTF8(true))
	unknown := func(e entity) bool { return !isKind(e.Kind) }
	return f, err == nil && !f.At.IsZero() && !slices.ContainsFunc(f.Put, unknown)
}

func isKind(kind model.Kind) bool {
	return kind.IsMachine() || kind.InCluster() ||
		slices.Contains([]model.Kind{model.Model, model.Application, model.Unit, model.SAAS, model.Storage}, kind)
}

func (r *Recording) add(line []byte, whole bool) bool {
	f, ok := decodeFrame(line)
	if !ok {
		return false
	}
	if len(r.Frames) > 0 {
		previous := r.Frames[len(r.Frames)-1].At
		if whole {
			previous = previous.Add(time.Nanosecond)
			r.Frames = append(r.Frames, Frame{At: previous})
		}
		if f.At.Before(previous) { // the controller's clock was put back
			f.At = previous
		}
	}
	r.Frames = append(r.Frames, Frame{At: f.At, whole: whole, line: line})
	return true
}

// Apply plays a frame into a Builder that holds the frames before it.
func (f Frame) Apply(b *model.Builder) {
	if f.line == nil {
		b.Meta.Link = model.Link{State: model.Stale, Reason: "nothing was recorded", Since: f.At}
		if b.Meta.Cluster.State != "" {
			b.Meta.Cluster = b.Meta.Link
		}
		return
	}
	stored, _ := decodeFrame(f.line) // Read has checked it
	if f.whole {
		b.Meta.Cluster = model.Link{}
		removeAllBut(b, stored.Put, f.At)
	}
	for _, k := range stored.Remove {
		b.Remove(model.Key(k), f.At)
	}
	for i := range stored.Put {
		b.Restore(stored.Put[i].restored(), f.At)
	}
	for _, a := range stored.Actions {
		b.NoteAction(model.Key(a.Subject), a.Message, f.At)
	}
	if stored.Meta != nil {
		stored.Meta.restoreInto(&b.Meta)
	}
	if stored.Link != nil {
		b.Meta.Link = model.Link(*stored.Link)
	}
	if stored.Cluster != nil {
		b.Meta.Cluster = model.Link(*stored.Cluster)
	}
}

func removeAllBut(b *model.Builder, kept []entity, at time.Time) {
	keep := make(map[model.Key]bool, len(kept))
	for _, e := range kept {
		keep[model.Key{Kind: e.Kind, ID: e.ID}] = true
	}
	for e := range b.All() {
		if !keep[e.Key] {
			b.Remove(e.Key, at)
		}
	}
}
