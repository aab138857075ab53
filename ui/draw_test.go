package ui

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/vt"

	"jtop/model"
	"jtop/themes"
)

// state writes out every value that can be reached from the root through the screen's own types, by its path.
type state struct {
	values  map[string]string
	visited map[[2]any]bool
}

func stateOf(root *app) map[string]string {
	s := state{map[string]string{}, map[[2]any]bool{}}
	s.add("", reflect.ValueOf(root))
	return s.values
}

func (s state) add(path string, v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		s.values[path+"*"] = fmt.Sprint(v.Pointer())
		id := [2]any{v.Type(), v.Pointer()}
		if strings.HasPrefix(v.Type().Elem().PkgPath(), "jtop/ui") && !s.visited[id] {
			s.visited[id] = true
			s.add(path, v.Elem())
		}
	case reflect.Interface:
		s.add(path, v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			// The advice cache only saves work, the palette is large, and sources have goroutines of their own.
			name := v.Type().Field(i).Name
			if !slices.Contains([]string{"adviceCache", "fixCache", "Reader", "Palette", "source", "sources", "player"}, name) {
				s.add(path+"."+name, v.Field(i))
			}
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			s.add(fmt.Sprint(path, "/", i), v.Index(i))
		}
	case reflect.Map:
		s.values[path] = fmt.Sprint(v) // which sorts it, and follows no pointer
	default:
		s.values[path] = fmt.Sprint(v)
	}
}

// checkDrawingChangesNothing looks between a layout and its first drawing, and then draws again.
func (s *screen) checkDrawingChangesNothing() {
	s.t.Helper()
	root := s.root.(*app)
	var before, after map[string]string
	var first, second tea.View
	root.session.watcher.read(func() {
		root.session.catchUp()
		root.layOut()
		before = stateOf(root)
		first, second = root.draw(), root.draw()
		root.View()
		after = stateOf(root)
	})
	if first.Content != second.Content {
		s.t.Fatalf("the second drawing differs:\n%s\n%s", first.Content, second.Content)
	}
	for _, path := range slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after))) {
		if before[path] != after[path] {
			s.t.Fatalf("drawing changed %s from %q to %q", path, before[path], after[path])
		}
	}
}

func TestDrawingChangesNothing(t *testing.T) {
	for _, sc := range scenes() {
		inBubble(t, sc.name, func(t *testing.T) { sc.show(t, sc.model()).checkDrawingChangesNothing() })
	}
}

// wire is the output of a real Bubble Tea program.
type wire struct {
	mu      sync.Mutex
	written bytes.Buffer
}

func (w *wire) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.written.Write(p)
}

// after lets time pass, and returns all that has been written.
func (w *wire) after(d time.Duration) string {
	time.Sleep(d)
	synctest.Wait()
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.written.String()
}

func runOnWire(t *testing.T, b *model.Builder, width, height int) (*wire, *app) {
	ctx, cancel := context.WithCancel(t.Context())
	out := &wire{}
	root := newApp(ctx, Options{Source: newFakeSource(b), Theme: themes.Dark()}, colorprofile.TrueColor, now)
	program := tea.NewProgram(root, tea.WithContext(ctx), tea.WithoutSignalHandler(), tea.WithInput(nil),
		tea.WithOutput(out), tea.WithWindowSize(width, height), tea.WithFPS(framesPerSecond),
		tea.WithColorProfile(colorprofile.TrueColor), tea.WithEnvironment([]string{"TERM=xterm-256color"}))
	var running sync.WaitGroup
	running.Go(func() { _, _ = program.Run() }) // it ends with its context's error
	t.Cleanup(func() {
		cancel()
		running.Wait()
	})
	return out, root
}

func TestFiftyTimersCostUnderAKilobyteASecond(t *testing.T) {
	const width, height, seconds = 160, 70, 60
	var written, frame string
	synctest.Test(t, func(t *testing.T) {
		b := liveModel()
		for i := range 50 {
			pending := status("pending", "", time.Duration(60+7*i)*time.Second)
			b.Put(model.Entity{Key: model.MachineKey(fmt.Sprint(i)), Agent: pending}, now())
		}
		out, root := runOnWire(t, b, width, height)
		first := out.after(time.Second / 2)
		written = out.after(seconds * time.Second)
		frame = root.View().Content
		if rate := (len(written) - len(first)) / seconds; rate < 50 || rate > 1000 {
			t.Errorf("%d bytes a second", rate)
		}
	})
	// With no terminal, Bubble Tea counts on one that turns a line feed into a new line.
	onScreen := func(output string) string {
		emulator := vt.NewEmulator(width, height)
		go func() { _, _ = io.Copy(io.Discard, emulator) }() // its answers to queries
		defer emulator.InputPipe().(io.Closer).Close()
		_, _ = emulator.WriteString(strings.ReplaceAll(output, "\n", "\r\n"))
		return emulator.String()
	}
	if got, want := onScreen(written), onScreen(frame); got != want {
		t.Errorf("the updates leave\n%s\nand the whole frame\n%s", got, want)
	}
}

func TestAScreenThatDoesNotChangeWritesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := troubledModel()
		b.Meta.Origin, b.Meta.AsOf = model.FromFile, now()
		out, _ := runOnWire(t, b, 80, 24)
		first := out.after(time.Second / 2)
		if later := out.after(10 * time.Second); later != first || !strings.Contains(first, "1/lxd/0") {
			t.Errorf("it wrote %q, and then %q", first, later[len(first):])
		}
	})
}
