package dialog

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"jtop/ui/internal/keymap"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/scroll"
)

// Prompt asks before commands are run. It takes no letter to scroll, since any letter but its own cancels it.
type Prompt struct {
	scroll.Pager
	Title, Warning, Model string
	Style                 paint.Style
	Commands              []string
	// LeftOut says which targets get no command, and why.
	LeftOut []Paragraph

	Confirm, Copy func() tea.Cmd
	Cancel        func()

	// legible is set while the screen shows the title, a whole command and the question. Only then does y count.
	legible bool
	// bareHeight is that of the screen while the prompt has all of it, and otherwise 0.
	bareHeight int
}

// Runs writes out commands under the name of their model.
func Runs(modelName string, commands []string) []Paragraph {
	text := []Paragraph{{paint.Muted.Of("Model  "), paint.Bold.Of(modelName)}}
	lead := paint.Muted.Of("Runs   ")
	for _, command := range commands {
		text = append(text, Paragraph{lead, paint.Command.Of(command)})
		lead = paint.Gap(len(lead.Text))
	}
	return text
}

func (*Prompt) isBox() {}

// Bindings returns the keys that answer and scroll.
func (p *Prompt) Bindings() []keymap.Binding {
	return keymap.Typing.Of(
		keymap.Binding{Keys: "y", Help: "Confirm an action", Hint: keymap.Always("yes"), Run: keymap.Start(p.confirm)},
		keymap.Binding{
			Keys: "n enter esc q", Help: "Cancel it, as any other key does",
			Hint: keymap.Always("no (default)"), Run: keymap.Do(p.Cancel),
		},
		keymap.Binding{Keys: "up down", Help: "Scroll a long prompt", Run: keymap.Step("down", p.Move)},
		keymap.Binding{Keys: "pgup pgdown", Run: keymap.Step("pgdown", func(n int) { p.Move(n * p.PageSize()) })},
		copyBinding(p.Copy),
	)
}

func (p *Prompt) confirm() tea.Cmd {
	if !p.legible {
		return nil
	}
	return p.Confirm()
}

func question() paint.Line { return paint.Line{paint.Bold.Of("Go ahead? "), paint.Muted.Of("[y/N]")} }

// Layout fits the prompt into a box of at most the height, unless that would cut its title, warning or first command.
func (p *Prompt) Layout(c paint.Canvas, height int) {
	const titleMargin, positionAndQuestion = 6, 2
	width, room := c.Width-paint.BoxMargin, height-borders-positionAndQuestion
	warning := p.warning()
	titleFits := c.Measure(paint.Plain.Of(p.Title)) <= c.Width-titleMargin
	p.legible = titleFits && len(wrapped(c, width, warning, Runs(p.Model, []string{p.opening()}))) <= room
	p.bareHeight = 0
	if p.legible {
		p.SetLines(wrapped(c, width, warning, Runs(p.Model, p.Commands), p.LeftOut), room)
	}
}

// warning sets a warning of several paragraphs off from the commands.
func (p *Prompt) warning() []Paragraph {
	if strings.Contains(p.Warning, "\n\n") {
		return []Paragraph{Plain(p.Warning), {}}
	}
	return []Paragraph{Plain(p.Warning)}
}

// opening is what must be seen of the commands: the first, or its start if it holds a value such as a certificate.
func (p *Prompt) opening() string {
	const most = 240
	line, _, _ := strings.Cut(p.Commands[0], "\n")
	return line[:min(len(line), most)]
}

// Legible reports whether the last layout had room for all that y needs.
func (p *Prompt) Legible() bool { return p.legible }

// LayoutBare gives the prompt the whole of a screen that is too small for its box, with what matters most first.
func (p *Prompt) LayoutBare(c paint.Canvas, screenHeight int) {
	var commands []Paragraph
	for _, command := range p.Commands {
		commands = append(commands, Command(command))
	}
	room := screenHeight - len(p.bareTitle(c)) - 1
	opening := []Paragraph{Command(p.opening())}
	p.legible = len(wrapped(c, c.Width, opening)) <= room && c.Measure(question()...) <= c.Width
	p.bareHeight = screenHeight
	text := slices.Concat(commands[:1], p.warning(), commands[1:])
	if runs := Runs(p.Model, []string{p.opening()}); len(wrapped(c, c.Width, p.warning(), runs)) <= room {
		text = slices.Concat(p.warning(), Runs(p.Model, p.Commands))
	}
	p.SetLines(wrapped(c, c.Width, text, p.LeftOut), room)
}

func (p *Prompt) bareTitle(c paint.Canvas) []paint.Line {
	return c.Paragraph(nil, (p.Style | paint.Bold).Of(p.Title), c.Width)
}

// position counts the commands while not all are in view.
func (p *Prompt) position() string {
	if p.Scrolls() && len(p.Commands) > 1 {
		return fmt.Sprintf("%d commands · lines %s", len(p.Commands), p.Position("arrows"))
	}
	return p.Position("arrows")
}

// Draw draws the box, or the whole screen after LayoutBare.
func (p *Prompt) Draw(c paint.Canvas) []paint.Line {
	if !p.legible {
		const tooSmall = "Too small to show what would be run. Enlarge the window, or press esc."
		return c.Paragraph(nil, paint.Plain.Of(tooSmall), c.Width)
	}
	if p.bareHeight == 0 {
		return c.Box(p.Style, p.Title, append(p.Visible(), paint.Line{paint.Muted.Of(p.position())}, question()))
	}
	answer := question()
	if p.Scrolls() {
		answer = append(answer, paint.Muted.Of("  down: more"))
	}
	return append(paint.Padded(slices.Concat(p.bareTitle(c), p.Visible()), p.bareHeight-1), answer)
}
