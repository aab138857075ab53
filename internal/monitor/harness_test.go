package monitor

import (
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"jtop/internal/action"
	"jtop/model"
)

const settlePeriod = 1500 * time.Millisecond

// source is a live model that a test changes. Each Act waits for a reply that the test sends.
type source struct {
	replies chan error

	mu       sync.Mutex
	builder  *model.Builder
	snapshot *model.Snapshot
	changed  chan struct{}
	err      error
	log      []string
}

func newSource(units int) *source {
	meta := model.Meta{Name: "web", Version: "4.0.1", Origin: model.FromController, Link: model.Link{State: model.Live}}
	s := &source{replies: make(chan error), builder: model.NewBuilder(meta), changed: make(chan struct{})}
	s.change(func(b *model.Builder) {
		for i := range units {
			b.Put(unitEntity(fmt.Sprint("db/", i), "idle", "active"), time.Now())
		}
	})
	return s
}

func unit(id string) model.Key { return model.Key{Kind: model.Unit, ID: id} }

// unitEntity takes each status as "value" or "value: message".
func unitEntity(id, agent, workload string) model.Entity {
	status := func(text string) model.Status {
		value, message, _ := strings.Cut(text, ": ")
		return model.Status{Value: value, Message: message, Since: time.Now()}
	}
	return model.Entity{
		Key: unit(id), App: "db", Parent: model.MachineKey("0"), Agent: status(agent), Workload: status(workload),
	}
}

func (s *source) change(change func(*model.Builder)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(s.builder)
	s.snapshot = s.builder.Snapshot()
	close(s.changed)
	s.changed = make(chan struct{})
}

func (s *source) set(id, agent, workload string) {
	s.change(func(b *model.Builder) { b.Put(unitEntity(id, agent, workload), time.Now()) })
}

func (s *source) setLink(state model.LinkState) {
	s.change(func(b *model.Builder) { b.Meta.Link.State = state })
}

func (s *source) Next(ctx context.Context, after *model.Snapshot) (*model.Snapshot, error) {
	for {
		s.mu.Lock()
		snapshot, changed, err := s.snapshot, s.changed, s.err
		s.mu.Unlock()
		if snapshot != after {
			return snapshot, nil
		}
		if err != nil {
			return nil, err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (s *source) Poll() {
	s.record("poll")
	s.change(func(b *model.Builder) { b.Meta.Link.Polled = time.Now() })
}

func (s *source) Act(ctx context.Context, a model.Action) error {
	s.record("act " + a.Target.ID)
	select {
	case err := <-s.replies:
		return err
	case <-ctx.Done():
		return &action.Unanswered{Why: "no reply came"}
	}
}

func (s *source) Command(a model.Action) (*exec.Cmd, error) { return &exec.Cmd{Args: a.Args}, nil }

func (s *source) Note(subject model.Key, message string) { s.record(subject.ID + ": " + message) }

func (s *source) Close() error {
	s.record("close")
	return nil
}

func (s *source) record(call string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.log = append(s.log, call)
}

// expectCalls checks what the source has been asked since the last check.
func (s *source) expectCalls(t *testing.T, want ...string) {
	t.Helper()
	synctest.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Equal(s.log, want) {
		t.Errorf("the source got %q, want %q", s.log, want)
	}
	s.log = nil
}

func start(t *testing.T, s Source) (*Monitor, *Reader) {
	m := Start(t.Context(), s, Options{Settle: settlePeriod})
	t.Cleanup(m.Stop)
	return m, m.NewReader()
}

// read copies the view once the monitor has nothing left to do. It stays valid until the test changes something.
func read(r *Reader) (view View) {
	synctest.Wait()
	r.Read(func(v *View) { view = *v })
	return view
}
