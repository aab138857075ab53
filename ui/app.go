package ui

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"jtop/themes"
	"jtop/ui/internal/intent"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/terminal"
)

// surface is a view or an overlay: something that fills the body of the screen and takes the keys of its mode.
type surface interface {
	mode() mode
	// draw returns at most height lines.
	draw(a *app, height int) []paint.Line
	// move goes n lines down, or up if n is negative. It may be given toEnd.
	move(n int)
	pageSize() int
}

const toEnd = 1 << 30

// app is the root model. It routes messages and keys; all that belongs to one Juju model is in its session.
type app struct {
	*session

	ctx      context.Context
	options  Options
	clock    func() time.Time
	sources  *sourceSet
	bindings []binding

	depth         colorprofile.Profile
	painter       *paint.Painter
	width, height int
	mouse         bool
	drawn         frameMap
	replies       intent.Replies

	// err is what Run returns.
	err error
}

type tickMsg struct{}

func newApp(ctx context.Context, o Options, depth colorprofile.Profile, clock func() time.Time) *app {
	if o.Theme.Name == "" && o.DetectTheme {
		o.Theme = themes.Dark()
	}
	a := &app{
		ctx: ctx, options: o, clock: clock, sources: &sourceSet{}, bindings: allBindings(),
		depth: depth, painter: paint.New(o.Theme, depth, o.ASCII), mouse: !o.NoMouse,
	}
	a.session = newSession(ctx, o, o.Source)
	a.sources.adopt(o.Source)
	a.options.Source = nil // or its model would stay in memory after a switch
	return a
}

func (a *app) start() tea.Cmd {
	if a.source == nil {
		return tea.Batch(tick(), a.openPicker())
	}
	return tea.Batch(tick(), a.awaitSnapshot(nil))
}

func tick() tea.Cmd { return tea.Every(time.Second, func(time.Time) tea.Msg { return tickMsg{} }) }

func (a *app) update(msg tea.Msg) tea.Cmd {
	if a.replies.Takes(msg, a.clock()) {
		return nil
	}
	switch msg := msg.(type) {
	case dueMsg:
		return a.release()
	case tea.KeyPressMsg:
		return a.press(msg)
	case tea.PasteMsg:
		a.insertText(msg.Content)
	case tea.MouseClickMsg:
		a.click(msg.Mouse())
	case tea.MouseWheelMsg:
		a.wheel(msg.Mouse())
	case tea.BackgroundColorMsg:
		if a.options.DetectTheme {
			theme := themes.Light()
			if msg.IsDark() {
				theme = themes.Dark()
			}
			a.painter = paint.New(theme, a.depth, a.options.ASCII)
		}
	case tickMsg:
		return tea.Batch(tick(), a.advance(a.engine.Snapshot()))
	case sessionMsg:
		if msg.session == a.session {
			return msg.result.apply(a)
		}
	case result:
		return msg.apply(a)
	}
	return nil
}

func (a *app) render() terminal.Frame {
	return terminal.Frame{Content: a.painter.Render(a.frame(), a.width), Title: a.title(), Mouse: a.mouse}
}

func (a *app) quit(err error) tea.Cmd {
	a.err = err
	return request(quitMsg{})
}
