package ui

import (
	"context"
	"errors"
	"slices"
	"sync"
)

// sourceSet sees to it that every Source is closed once, even one that is opened while the screen is closing.
type sourceSet struct {
	mu      sync.Mutex
	open    []Source
	ended   bool
	closing sync.WaitGroup
	// failures are those of every Close so far, such as a recording that was left incomplete.
	failures error
}

// adopt closes a source when ctx ends.
func (s *sourceSet) adopt(ctx context.Context, source Source) {
	if source == nil {
		return
	}
	s.mu.Lock()
	ended := s.ended
	if !ended {
		s.open = append(s.open, source)
	}
	s.mu.Unlock()
	if ended {
		_ = source.Close() // it was never shown
		return
	}
	context.AfterFunc(ctx, func() { s.close(source) })
}

func (s *sourceSet) close(source Source) {
	s.mu.Lock()
	at := slices.Index(s.open, source)
	if at < 0 {
		s.mu.Unlock()
		return
	}
	s.open = slices.Delete(s.open, at, at+1)
	s.closing.Add(1)
	s.mu.Unlock()
	defer s.closing.Done()
	err := source.Close()
	s.mu.Lock()
	s.failures = errors.Join(s.failures, err)
	s.mu.Unlock()
}

func (s *sourceSet) closeAll() error {
	s.mu.Lock()
	open := slices.Clone(s.open)
	s.ended = true
	s.mu.Unlock()
	for _, source := range open {
		s.close(source)
	}
	s.closing.Wait()
	return s.failures
}
