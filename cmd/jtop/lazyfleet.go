package main

import (
	"errors"
	"sync"

	"jtop/internal/monitor/fleet"
)

// lazyFleet is a fleet that may never be started.
type lazyFleet struct {
	begin func() (*fleet.Fleet, error)

	mu      sync.Mutex
	started *fleet.Fleet
	closed  bool
}

func (l *lazyFleet) start() (f *fleet.Fleet, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed {
		return nil, errors.New("the screen has closed")
	}
	l.started, err = l.begin()
	return l.started, err
}

func (l *lazyFleet) Close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closed = true
	if l.started == nil {
		return nil
	}
	return l.started.Close()
}
