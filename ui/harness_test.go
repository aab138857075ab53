package ui

import (
	"context"
	"fmt"
	"reflect"
	"regexp"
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
	"jtop/ui/internal/shell"
)

// screen drives the root as Bubble Tea does, inside a synctest bubble, whose clock only moves when told to.
// It sends messages and reads frames.
type screen struct {
	root          tea.Model
	t             *testing.T
	fake          *fakeSource
	options       Options
	width, height int

	mu    sync.Mutex
	inbox []tea.Msg
	// What has been asked of the terminal.
	sequences, copied []string
	handOvers         []shell.Request
	quits             int
}

func now() time.Time { return time.Now().UTC() }

// inBubble runs a subtest on a clock of its own.
func inBubble(t *testing.T, name string, test func(t *testing.T)) {
	t.Run(name, func(t *testing.T) { synctest.Test(t, test) })
}

func show(t *testing.T, b *model.Builder, o Options) *screen {
	return showAtDepth(t, b, o, colorprofile.TrueColor)
}

func showAtDepth(t *testing.T, b *model.Builder, o Options, depth colorprofile.Profile) *screen {
	s := &screen{t: t, options: o}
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
		time.Sleep(2 * time.Second) // for the last timer
	})
	s.root = newApp(ctx, o, depth, now)
	s.run(s.root.Init())
	s.resize(80, 24)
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
	case nil:
	case tea.BatchMsg:
		for _, cmd := range msg {
			s.run(cmd)
		}
	case tea.RawMsg:
		s.sequences = append(s.sequences, fmt.Sprint(msg.Msg))
	case shell.Request:
		s.handOvers = append(s.handOvers, msg)
	case tea.QuitMsg:
		s.quits++
	default:
		if reflect.TypeOf(msg) == reflect.TypeOf(tea.SetClipboard("")()) {
			s.copied = append(s.copied, fmt.Sprint(msg))
		}
		_, cmd := s.root.Update(msg)
		s.run(cmd)
	}
}

func (s *screen) send(msg tea.Msg) {
	s.deliver(msg)
	s.settle()
}

func (s *screen) resize(width, height int) {
	s.width, s.height = width, height
	s.send(tea.WindowSizeMsg{Width: width, Height: height})
}

func keyPress(name string) tea.KeyPressMsg {
	special := map[string]rune{
		"enter": tea.KeyEnter, "esc": tea.KeyEscape, "tab": tea.KeyTab, "up": tea.KeyUp, "down": tea.KeyDown,
		"left": tea.KeyLeft, "right": tea.KeyRight, "backspace": tea.KeyBackspace, "delete": tea.KeyDelete,
		"pgdown": tea.KeyPgDown, "pgup": tea.KeyPgUp, "home": tea.KeyHome, "end": tea.KeyEnd,
	}
	if letter, held := strings.CutPrefix(name, "ctrl+"); held {
		return tea.KeyPressMsg{Code: rune(letter[0]), Mod: tea.ModCtrl}
	}
	if code, found := special[name]; found {
		return tea.KeyPressMsg{Code: code}
	}
	if name == "space" {
		name = " "
	}
	return tea.KeyPressMsg{Code: []rune(name)[0], Text: name}
}

// keys presses keys that are separated by spaces. Like a person, it pauses round a key that may send something.
func (s *screen) keys(names string) {
	for name := range strings.FieldsSeq(names) {
		sends := name == "y" || name == "s"
		sends = sends || (name == "r" && s.options.Yes)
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
	s.wait(changePace)
}

func (s *screen) put(entities ...model.Entity) {
	for _, e := range entities {
		s.fake.Put(e, now())
	}
	s.publish()
}

// at steps through the current view, Machines and Apps until the cursor is on an entity.
func (s *screen) at(key model.Key) {
	s.t.Helper()
	for _, view := range []string{"", "1", "2"} {
		s.keys(view + " g")
		for range 40 {
			if s.cursor() == key.ID {
				return
			}
			s.keys("down")
		}
	}
	s.t.Fatalf("no view holds %v", key)
}

var cursorName = regexp.MustCompile(`(?m)^▌.*?[●○▲✗·→] (?:machine )?([^\s*]+)`)

// cursor reads the name on the selected row.
func (s *screen) cursor() string {
	if match := cursorName.FindStringSubmatch(s.text()); match != nil {
		return match[1]
	}
	return ""
}

func (s *screen) title() string { return s.root.View().WindowTitle }

func (s *screen) content() string { return s.root.View().Content }

func (s *screen) text() string {
	lines := strings.Split(ansi.Strip(s.content()), "\n")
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
	if got := s.cursor(); got != id {
		s.t.Fatalf("the cursor is on %q, want %q:\n%s", got, id, s.text())
	}
}

func (s *screen) did(want ...string) {
	s.t.Helper()
	if !slices.Equal(s.fake.done, want) {
		s.t.Fatalf("the source was asked for %q, want %q:\n%s", s.fake.done, want, s.text())
	}
}
