package ui

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"jtop/themes"
	"jtop/ui/internal/fleetview"
	"jtop/ui/internal/intent"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/shell"
	"jtop/ui/internal/task"
)

// app is the root model. It routes messages and keys to components, and lays them out.
type app struct {
	ctx     context.Context
	options Options
	clock   func() time.Time
	sources *sourceSet
	session *session
	// models is nil if there is no other model to go to. list shows them, and news tells when one is worth a bell.
	models modelSet
	list   *fleetview.Page
	news   fleetview.News

	depth   colorprofile.Profile
	canvas  paint.Canvas
	height  int
	mouse   bool
	replies intent.Replies

	layout layout
	// frame is drawn in Update, since the engine can only be read there.
	frame tea.View
	// err is what Run returns.
	err error
}

func newApp(ctx context.Context, o Options, depth colorprofile.Profile, clock func() time.Time) *app {
	if o.Theme.Name == "" && o.DetectTheme {
		o.Theme = themes.Dark()
	}
	a := &app{
		ctx: ctx, options: o, clock: clock, sources: &sourceSet{}, depth: depth, mouse: !o.NoMouse,
		canvas: paint.Canvas{Palette: paint.NewPalette(o.Theme, depth), ASCII: o.ASCII},
	}
	a.options.Source = nil // or its model would stay in memory after a switch
	watching, stop := context.WithCancel(ctx)
	a.sources.adopt(watching, o.Source)
	a.session = newSession(opening{ctx: watching, stop: stop, source: o.Source}, a.options, clock)
	a.connectModels()
	return a
}

func (a *app) Init() tea.Cmd {
	var askBackground tea.Cmd
	if a.options.DetectTheme {
		askBackground = tea.RequestBackgroundColor
	}
	if a.session.source == nil {
		return tea.Batch(askBackground, a.showModels())
	}
	return tea.Batch(askBackground, a.session.awaitChange(0))
}

func (a *app) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if a.replies.Takes(msg, a.clock()) {
		return a, nil
	}
	var cmd tea.Cmd
	s := a.session
	s.watcher.read(func() {
		bell := s.catchUp()
		cmd = tea.Batch(a.handle(msg), s.stack.refresh())
		if bell && a.options.Bell {
			cmd = tea.Batch(cmd, tea.Raw("\a"))
		}
		if a.session == s {
			a.redraw()
		}
	})
	if next := a.session; next != s { // the model was switched, and the new one has a lock of its own
		next.watcher.read(func() {
			next.catchUp()
			a.redraw()
		})
	}
	return a, cmd
}

func (a *app) View() tea.View {
	frame := a.frame
	frame.AltScreen = true
	if a.mouse {
		frame.MouseMode = tea.MouseModeCellMotion
	}
	return frame
}

func (a *app) handle(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		return a.press(msg)
	case tea.PasteMsg: // all that pasted text can do is fill a field
		if in := a.session.stack.input(); in != nil {
			in.Paste(msg.Content)
		}
	case tea.MouseClickMsg:
		a.click(msg.Mouse())
	case tea.MouseWheelMsg:
		a.wheel(msg.Mouse())
	case tea.WindowSizeMsg:
		a.canvas.Width, a.height = msg.Width, msg.Height
	case tea.BackgroundColorMsg:
		a.suitBackground(msg.IsDark())
	case changedMsg:
		return a.changed(msg.session)
	case task.Done:
		return msg.Apply()
	case shell.Request:
		return shell.Run(a.ctx, msg, a.options.Lend)
	}
	return nil
}

func (a *app) suitBackground(dark bool) {
	switch {
	case !a.options.DetectTheme:
	case dark:
		a.canvas.Palette = paint.NewPalette(themes.Dark(), a.depth)
	default:
		a.canvas.Palette = paint.NewPalette(themes.Light(), a.depth)
	}
}

// changed waits for the next change, unless the source has failed.
func (a *app) changed(s *session) tea.Cmd {
	if s != a.session {
		return nil
	}
	err := s.watcher.Err
	switch {
	case err == nil:
		return s.awaitChange(changePace)
	case s.listedAs == "":
		return a.quit(err)
	}
	cmd := a.leaveModel() // another can be chosen
	a.list.Fail(err)
	return cmd
}

func (a *app) quit(err error) tea.Cmd {
	a.err = err
	return tea.Quit
}
