package record

import (
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"jtop/model"
)

// Frame is one moment of a recording.
type Frame struct {
	At time.Time
	// whole marks a frame that holds the entire model.
	whole bool
	// line is nil in a frame that marks the end of a run of jtop.
	line []byte
	// end counts the bytes of this frame and of all before it.
	end int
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
