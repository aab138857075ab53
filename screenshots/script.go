package main

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

const patience = time.Minute

// step is one move in a picture's script.
type step func(*terminal) error

// press pauses first, since jtop takes no action key from the middle of a burst of typing.
func press(keys string) step {
	return func(t *terminal) error {
		if err := t.run(500 * time.Millisecond); err != nil {
			return err
		}
		_, err := t.pty.WriteString(keys)
		return err
	}
}

// see waits for a frame that holds every part. That frame becomes the picture, or the first of an animation.
func see(parts ...string) step {
	return func(t *terminal) error {
		if err := t.await(parts); err != nil {
			return err
		}
		if !t.filming {
			t.film = t.film[len(t.film)-1:]
		}
		return nil
	}
}

// film lets the program run for the time that a viewer needs to read it. Every frame from here on is kept.
func film(length time.Duration) step {
	return func(t *terminal) error {
		t.filming = true
		return t.run(length)
	}
}

// run takes frames for a while.
func (t *terminal) run(length time.Duration) error {
	for end := time.After(length); ; {
		if more, err := t.next(end); !more {
			return err
		}
	}
}

func (t *terminal) await(parts []string) error {
	missing := func(part string) bool { return !strings.Contains(t.text(), part) }
	for end := time.After(patience); ; {
		at := slices.IndexFunc(parts, missing)
		if at < 0 {
			return nil
		}
		more, err := t.next(end)
		if more {
			continue
		}
		if err == nil {
			err = fmt.Errorf("it did not appear within %s", patience)
		}
		return fmt.Errorf("waiting for %q: %w\n%s", parts[at], err, t.text())
	}
}
