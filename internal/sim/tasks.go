package sim

import (
	"context"
	"sync"
)

// tasks tracks goroutines so that Close can wait for them, and refuses new ones once cancelled.
type tasks struct {
	ctx     context.Context
	stop    context.CancelFunc
	mu      sync.Mutex
	running sync.WaitGroup
}

func newTasks() *tasks {
	ctx, stop := context.WithCancel(context.Background())
	return &tasks{ctx: ctx, stop: stop}
}

// enter registers the calling goroutine, which must call leave if it gets true.
func (t *tasks) enter() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.ctx.Err() != nil {
		return false
	}
	t.running.Add(1)
	return true
}

func (t *tasks) leave() { t.running.Done() }

func (t *tasks) spawn(f func(context.Context)) {
	if t.enter() {
		go func() {
			defer t.leave()
			f(t.ctx)
		}()
	}
}

func (t *tasks) cancel() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.stop()
}

func (t *tasks) wait() { t.running.Wait() }
