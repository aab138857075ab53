package fleet

import (
	"context"
	"slices"
	"sync"
)

// Whole waits until every model has been read with its evidence, or has failed, or until ctx ends. It then stops the
// monitors, so that Read agrees with the verdict that it returns. That has whatever was read: each model that was not
// has a Trouble. The error is the verdict's NoMatch. Only Read and Close may be called afterwards.
func (f *Fleet) Whole(ctx context.Context) (*Verdict, error) {
	var gathering sync.WaitGroup
	awaited := map[*member]bool{}
	for asked := false; !asked; {
		shown := f.Verdict()
		asked = true
		for _, c := range f.copyControllers() {
			asked = asked && c.Asked
			for _, m := range c.members {
				if c.Asked && !awaited[m] {
					awaited[m] = true
					gathering.Go(func() { _, _ = m.session.Whole(ctx) }) // the link has the reason for a failure
				}
			}
		}
		if !asked && f.Wait(ctx, shown) != nil {
			break
		}
	}
	gathering.Wait()
	f.finish()
	v := *f.publish()
	v.Models = markLate(v.Models)
	return &v, v.NoMatch
}

// finish stops listing, and leaves each monitor with its session's newest snapshot.
func (f *Fleet) finish() {
	f.mu.Lock()
	f.finished = true
	f.mu.Unlock()
	for _, c := range f.copyControllers() {
		for _, m := range c.members {
			m.monitor.Finish()
		}
	}
}

// markLate returns a copy in which the models that were still awaited say so.
func markLate(models []Model) []Model {
	models = slices.Clone(models)
	for i := range models {
		if isAwaited(models[i]) {
			models[i].Trouble = "timed out before it was read; allow more time with --timeout"
		}
	}
	slices.SortStableFunc(models, worstFirst)
	return models
}
