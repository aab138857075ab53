package ui

import (
	"slices"
	"sync"
)

// sourceSet sees to it that every Source is closed once, even one that is opened while the screen is closing.
type sourceSet struct {
	mu      sync.Mutex
	open    []Source
	ended   bool
	closing sync.WaitGroup
}

func (s *sourceSet) adopt(source Source) {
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
		_ = source.Close()
	}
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
	_ = source.Close() // nothing more is wanted of it
}

func (s *sourceSet) closeAll() {
	s.mu.Lock()
	open := slices.Clone(s.open)
	s.ended = true
	s.mu.Unlock()
	for _, source := range open {
		s.close(source)
	}
	s.closing.Wait()
}
