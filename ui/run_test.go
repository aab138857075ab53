package ui

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"jtop/model"
	"jtop/themes"
)

// watchedOutput tells when a text has been written.
type watchedOutput struct {
	mu     sync.Mutex
	text   strings.Builder
	wanted string
	seen   func()
}

func (w *watchedOutput) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.text.Write(p)
	if strings.Contains(string(p), w.wanted) {
		w.seen()
	}
	return len(p), nil
}

type panickySource struct{ *fakeSource }

func (panickySource) History(context.Context, model.Key) ([]model.Change, error) {
	panic("a panic that this test causes on purpose")
}

func TestRunRestoresTheTerminalWhateverEndsIt(t *testing.T) {
	rejected := errors.New("the password was rejected")
	incomplete := errors.New("the recording is incomplete")
	for name, c := range map[string]struct {
		typed     string
		cancel    bool
		sourceErr error
		closeErr  error
		ok        func(error) bool
	}{
		"q":       {typed: "q", ok: func(err error) bool { return err == nil }},
		"ctrl-c":  {typed: "/\x03", ok: func(err error) bool { return errors.Is(err, ErrInterrupted) }},
		"context": {cancel: true, ok: func(err error) bool { return errors.Is(err, context.Canceled) }},
		"source":  {sourceErr: rejected, ok: func(err error) bool { return errors.Is(err, rejected) }},
		"close":   {typed: "q", closeErr: incomplete, ok: func(err error) bool { return errors.Is(err, incomplete) }},
		"panic":   {typed: "\r", ok: func(err error) bool { return err != nil && strings.Contains(err.Error(), "panic") }},
	} {
		t.Run(name, func(t *testing.T) {
			keyboard, typist, err := os.Pipe()
			if err != nil {
				t.Fatal(err)
			}
			defer keyboard.Close()
			defer typist.Close()
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			source := newFakeSource(troubledModel())
			source.closeErr = c.closeErr
			out := &watchedOutput{wanted: "1/lxd/0", seen: sync.OnceFunc(func() {
				_, _ = io.WriteString(typist, c.typed)
				if c.sourceErr != nil {
					source.locked(func() { source.failure = c.sourceErr })
					source.publish()
				}
				if c.cancel {
					cancel()
				}
			})}
			err = Run(ctx, Options{
				Source: panickySource{source}, Theme: themes.Dark(), NoColor: true, Input: keyboard, Output: out,
				Environ: []string{"TERM=xterm-256color"},
			})
			if !c.ok(err) || source.closes != 1 {
				t.Errorf("Run returned %v and closed the source %d times", err, source.closes)
			}
			checkModesAreUndone(t, out.text.String())
		})
	}
}

func checkModesAreUndone(t *testing.T, written string) {
	t.Helper()
	for on, off := range map[string]string{
		ansi.SetModeAltScreenSaveCursor: ansi.ResetModeAltScreenSaveCursor,
		ansi.HideCursor:                 ansi.ShowCursor,
		ansi.SetModeMouseButtonEvent:    ansi.ResetModeMouseButtonEvent,
		ansi.SetModeBracketedPaste:      ansi.ResetModeBracketedPaste,
		ansi.SetModifyOtherKeys2:        ansi.ResetModifyOtherKeys,
		"\x1b]2;jtop":                   "\x1b[23;2t",
	} {
		if at := strings.LastIndex(written, on); at < 0 || strings.LastIndex(written, off) < at {
			t.Errorf("%q was not set and then undone", on)
		}
	}
	if strings.LastIndex(written, ansi.ResetModeAutoWrap) > strings.LastIndex(written, ansi.SetModeAutoWrap) {
		t.Error("wrapping was left off")
	}
}
