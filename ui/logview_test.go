package ui

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"jtop/model"
)

func TestLog(t *testing.T) {
	open := func(t *testing.T, id string) *screen {
		s := show(t, troubledModel(), Options{})
		s.fake.log = tracebackLog()
		s.at(unitKey(id))
		s.keys("l")
		return s
	}
	write := func(s *screen, text string) {
		s.fake.emit(model.LogLine{Level: "INFO", Text: text})
		s.wait(time.Second)
	}
	inBubble(t, "of a failed hook stays at the traceback", func(t *testing.T) {
		s := open(t, "nova-compute/0")
		write(s, "newer")
		s.shows("Traceback (most recent call last)", "Last traceback: KeyError: 'backend'")
		s.keys("G")
		s.shows("newer", "following")
		s.keys("t")
		s.shows("line 41")
	})
	inBubble(t, "follows, pauses, and stops when closed", func(t *testing.T) {
		s := open(t, "mysql/0")
		write(s, "first")
		s.shows("first")
		s.keys("p")
		write(s, "second")
		s.lacks("second")
		s.keys("f")
		s.shows("second")
		s.keys("esc")
		if s.fake.emit != nil {
			t.Error("the source is still following the log")
		}
	})
	inBubble(t, "follows once its hook is rerun", func(t *testing.T) {
		s := open(t, "nova-compute/0")
		s.keys("r y")
		write(s, "the second attempt")
		s.shows("following", "the second attempt")
	})
	inBubble(t, "hides low levels", func(t *testing.T) {
		s := open(t, "mysql/0")
		s.keys("v")
		s.shows("INFO and up", "before 39")
		s.lacks("after 39")
		s.keys("v v")
		s.shows("exit status 1")
		s.lacks("line 41")
	})
	inBubble(t, "searches round the ends", func(t *testing.T) {
		s := open(t, "mysql/0")
		s.keys("/ E space 3 enter")
		s.shows("▌23:55:39 INFO before 39")
		s.keys("n")
		s.shows("▌23:55:03 INFO before 3")
		s.keys("/ z enter")
		s.shows("not found")
	})
	inBubble(t, "wraps, or cuts", func(t *testing.T) {
		s := open(t, "nova-compute/0")
		s.shows("failed: exit status 1")
		s.keys("w")
		s.lacks("exit status 1")
	})
	inBubble(t, "is bounded, even while paused", func(t *testing.T) {
		const maxLogLines = 10_000
		s := open(t, "nova-compute/0")
		for i := range 3 * maxLogLines {
			s.fake.emit(model.LogLine{Text: fmt.Sprint("flood ", i)})
		}
		s.wait(time.Second)
		s.shows(fmt.Sprint(maxLogLines, " lines"), fmt.Sprint("flood ", 2*maxLogLines))
	})
	inBubble(t, "says why there is none", func(t *testing.T) {
		s := show(t, troubledModel(), Options{})
		s.fake.logErr = errors.New("a saved status has no logs")
		s.keys("l")
		s.shows("a saved status has no logs")
		s.lacks("following")
	})
}
