package record

import (
	"bytes"
	"io"
	"reflect"
	"time"

	"github.com/go-json-experiment/json"

	"jtop/model"
)

// Writer records the snapshots that it is given, each as its difference from the one before.
type Writer struct {
	out        io.Writer
	last       *model.Snapshot // nil until a whole model has been written, and again after a failed write
	lastAction uint64
	midLine    bool
}

// NewWriter returns a Writer that adds to out.
func NewWriter(out io.Writer) *Writer { return &Writer{out: out} }

// NewRun makes the next Write begin a new run, as for another model.
func (w *Writer) NewRun() { w.last, w.lastAction = nil, 0 }

// Write records a snapshot as of at, on its clock. After an error it may be called again, and starts afresh.
func (w *Writer) Write(snap *model.Snapshot, at time.Time) error {
	var lines bytes.Buffer
	if w.midLine {
		lines.WriteByte('\n')
	}
	actions := snap.ActionsAfter(w.lastAction)
	values := []any{w.frame(snap, actions, at)}
	if w.last == nil {
		values = []any{header{magic, Format}, values[0]}
	}
	for _, value := range values {
		if err := json.MarshalWrite(&lines, value); err != nil {
			return err
		}
		lines.WriteByte('\n')
	}
	n, err := w.out.Write(lines.Bytes())
	if n > 0 {
		w.midLine = lines.Bytes()[n-1] != '\n'
	}
	if err != nil {
		w.last = nil
		return err
	}
	w.last = snap
	if len(actions) > 0 {
		w.lastAction = actions[len(actions)-1].ID
	}
	return nil
}

func (w *Writer) frame(snap *model.Snapshot, actions []*model.Event, at time.Time) frame {
	f := frame{At: at.UTC(), Actions: each(actions, storedAction)}
	var before model.Meta
	if w.last != nil {
		before = w.last.Meta
	}
	if m := storedMeta(&snap.Meta); w.last == nil || !reflect.DeepEqual(m, storedMeta(&before)) {
		f.Meta = &m
	}
	if w.last == nil || snap.Meta.Link != before.Link {
		f.Link = new(link(snap.Meta.Link))
	}
	if snap.Meta.Cluster != before.Cluster {
		f.Cluster = new(link(snap.Meta.Cluster))
	}
	written := map[model.Key]bool{}
	for _, changed := range snap.ChangedSince(w.last) {
		if written[changed] {
			continue
		}
		written[changed] = true
		if e := snap.Get(changed); e != nil {
			f.Put = append(f.Put, storedEntity(e))
		} else {
			f.Remove = append(f.Remove, key(changed))
		}
	}
	return f
}
