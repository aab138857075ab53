package ui

import (
	"context"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"jtop/model"
	"jtop/themes"
)

// fakeSource serves the snapshots of a Builder, and records everything that it is asked to do.
type fakeSource struct {
	*model.Builder

	mu       sync.Mutex
	current  *model.Snapshot
	changed  chan struct{}
	failure  error
	done     []string
	notes    []string
	polls    int
	closes   int
	closeErr error
	actErrs  map[string]error
	noJuju   error
	log      []model.LogLine
	logErr   error
	emit     func(model.LogLine)
	history  []model.Change
	holdActs chan struct{}
}

func newFakeSource(b *model.Builder) *fakeSource {
	return &fakeSource{Builder: b, current: b.Snapshot(), changed: make(chan struct{})}
}

func (f *fakeSource) locked(do func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	do()
}

func (f *fakeSource) publish() {
	f.locked(func() {
		close(f.changed)
		f.current, f.changed = f.Snapshot(), make(chan struct{})
	})
}

func (f *fakeSource) Next(ctx context.Context, after *model.Snapshot) (*model.Snapshot, error) {
	for {
		f.mu.Lock()
		current, changed, err := f.current, f.changed, f.failure
		f.mu.Unlock()
		if err != nil || current != after {
			return current, err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (f *fakeSource) Poll() { f.locked(func() { f.polls++ }) }

func (f *fakeSource) Act(_ context.Context, a model.Action) error {
	f.locked(func() { f.done = append(f.done, string(a.Verb)+" "+a.Target.ID) })
	if f.holdActs != nil {
		<-f.holdActs
	}
	return f.actErrs[a.Target.ID]
}

func (f *fakeSource) Command(a model.Action) (*exec.Cmd, error) {
	if f.noJuju != nil {
		return nil, f.noJuju
	}
	f.locked(func() { f.done = append(f.done, string(a.Verb)+" "+a.Target.ID) })
	return &exec.Cmd{}, nil
}

func (f *fakeSource) Note(subject model.Key, message string) {
	f.locked(func() { f.notes = append(f.notes, subject.ID+": "+message) })
}

func (f *fakeSource) Logs(ctx context.Context, _ model.Key, emit func(model.LogLine)) error {
	if f.logErr != nil {
		return f.logErr
	}
	for _, line := range f.log {
		emit(line)
	}
	f.locked(func() { f.emit = emit })
	<-ctx.Done()
	f.locked(func() { f.emit = nil })
	return nil
}

func (f *fakeSource) History(context.Context, model.Key) ([]model.Change, error) {
	return f.history, nil
}

func (f *fakeSource) Close() error {
	f.locked(func() { f.closes++ })
	return f.closeErr
}

// screen drives the app as Bubble Tea does, inside a synctest bubble, whose clock only moves when told to.
type screen struct {
	*app
	t    *testing.T
	fake *fakeSource

	mu    sync.Mutex
	inbox []tea.Msg
	// What has been asked of the terminal.
	sequences []string
	handOvers []handOverMsg
	quits     int
}

func now() time.Time { return time.Now().UTC() }

// inBubble runs a subtest on a clock of its own.
func inBubble(t *testing.T, name string, test func(t *testing.T)) {
	t.Run(name, func(t *testing.T) { synctest.Test(t, test) })
}

func show(t *testing.T, b *model.Builder, o Options) *screen {
	s := &screen{t: t}
	if b != nil {
		s.fake = newFakeSource(b)
		if o.Source == nil {
			o.Source = s.fake
		}
	}
	if o.Theme.Name == "" {
		o.Theme = themes.Dark()
	}
	ctx, cancel := context.WithCancel(t.Context())
	t.Cleanup(func() {
		cancel()
		time.Sleep(2 * time.Second) // for the last tick
	})
	s.app = newApp(ctx, o, colorprofile.TrueColor, now)
	s.resize(80, 24)
	s.run(s.start())
	s.settle()
	return s
}

func (s *screen) run(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	go func() {
		msg := cmd()
		s.mu.Lock()
		defer s.mu.Unlock()
		s.inbox = append(s.inbox, msg)
	}()
}

func (s *screen) settle() {
	for {
		synctest.Wait()
		s.mu.Lock()
		inbox := s.inbox
		s.inbox = nil
		s.mu.Unlock()
		if len(inbox) == 0 {
			return
		}
		for _, msg := range inbox {
			s.deliver(msg)
		}
	}
}

func (s *screen) deliver(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.BatchMsg:
		for _, cmd := range msg {
			s.run(cmd)
		}
	case sequenceMsg:
		s.sequences = append(s.sequences, string(msg))
	case handOverMsg:
		s.handOvers = append(s.handOvers, msg)
	case quitMsg:
		s.quits++
	}
	s.run(s.update(msg))
	s.render()
}

func (s *screen) send(msg tea.Msg) {
	s.deliver(msg)
	s.settle()
}

func (s *screen) resize(width, height int) {
	s.width, s.height = width, height
	s.render()
}

func keyPress(name string) tea.KeyPressMsg {
	special := map[string]rune{
		"enter": tea.KeyEnter, "esc": tea.KeyEscape, "tab": tea.KeyTab, "up": tea.KeyUp, "down": tea.KeyDown, "left": tea.KeyLeft,
		"right": tea.KeyRight, "backspace": tea.KeyBackspace, "pgdown": tea.KeyPgDown, "pgup": tea.KeyPgUp,
	}
	if letter, held := strings.CutPrefix(name, "ctrl+"); held {
		return tea.KeyPressMsg{Code: rune(letter[0]), Mod: tea.ModCtrl}
	}
	if code, found := special[name]; found {
		return tea.KeyPressMsg{Code: code}
	}
	name = either(name == "space", " ", name)
	return tea.KeyPressMsg{Code: []rune(name)[0], Text: name}
}

// keys presses keys that are separated by spaces. Like a person, it pauses round a key that may send something.
func (s *screen) keys(names string) {
	for name := range strings.FieldsSeq(names) {
		sends := name == "y" || name == "s" || name == "r" && s.options.Yes
		if sends {
			s.wait(time.Second)
		}
		s.send(keyPress(name))
		if sends {
			s.wait(time.Second / 2)
		}
		if name == "l" {
			s.wait(100 * time.Millisecond)
		}
	}
}

func (s *screen) wait(d time.Duration) {
	for ; d > 0; d -= time.Second {
		time.Sleep(min(d, time.Second))
		s.settle()
	}
}

func (s *screen) publish() {
	s.fake.publish()
	s.settle()
}

func (s *screen) put(entities ...model.Entity) {
	for _, e := range entities {
		s.fake.Put(e, now())
	}
	s.publish()
}

// at puts the cursor on an entity, as a click would.
func (s *screen) at(key model.Key) {
	s.t.Helper()
	if s.steered = true; !s.goTo(key) {
		s.t.Fatalf("no view holds %v", key)
	}
}

func (s *screen) text() string {
	lines := strings.Split(ansi.Strip(s.render().Content), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n") + "\n"
}

// prose is the screen with its line breaks, frames and padding reduced to single spaces.
func (s *screen) prose() string {
	return strings.Join(strings.Fields(strings.ReplaceAll(s.text(), "│", "")), " ")
}

func (s *screen) shows(texts ...string) {
	s.t.Helper()
	for _, text := range texts {
		if !strings.Contains(s.prose(), text) {
			s.t.Fatalf("the screen lacks %q:\n%s", text, s.text())
		}
	}
}

func (s *screen) lacks(texts ...string) {
	s.t.Helper()
	for _, text := range texts {
		if strings.Contains(s.prose(), text) {
			s.t.Fatalf("the screen shows %q:\n%s", text, s.text())
		}
	}
}

func (s *screen) cursorIsOn(id string) {
	s.t.Helper()
	if got := s.selected().key.ID; got != id {
		s.t.Fatalf("the cursor is on %q, want %q:\n%s", got, id, s.text())
	}
}

func (s *screen) did(want ...string) {
	s.t.Helper()
	if !slices.Equal(s.fake.done, want) {
		s.t.Fatalf("the source was asked for %q, want %q:\n%s", s.fake.done, want, s.text())
	}
}
