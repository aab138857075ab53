// Package options is the page of an application's options, from which one is set or reset.
package options

import (
	"context"
	"errors"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/action"
	"jtop/internal/inspect"
	"jtop/internal/monitor"
	"jtop/model"
	"jtop/ui/internal/act"
	"jtop/ui/internal/dialog"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/form"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/page"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/picker"
)

// Config is what a Page is handed.
type Config struct {
	Model  *facts.Model
	Reader inspect.Reader
	Pages  page.Stack
	Offer  func(act.Offer)
	Say    func(text string)
	// App is the application, and Start the option to open at, or "".
	App, Start string
}

// Page lists the options.
type Page struct {
	picker.List[item]
	config Config
	// change is the last one that was sent, until its reply has come.
	change *monitor.Outcome
}

// New returns the page, which reads the options once it is open.
func New(ctx context.Context, config Config) *Page {
	read := func(ctx context.Context) ([]item, error) {
		options, err := config.Reader.Options(ctx, config.App)
		items := make([]item, len(options))
		for i, option := range options {
			items[i] = newItem(option)
		}
		return items, err
	}
	return &Page{config: config, List: picker.New(ctx, picker.Config[item]{
		Model: config.Model, Title: "Options of " + config.App, Columns: []string{"NAME", "TYPE", "SOURCE", "VALUE"},
		Empty: "Its charm has no options.", Start: config.Start, Read: read,
	})}
}

// Refresh reads again after a change, also one whose reply was lost.
func (p *Page) Refresh() tea.Cmd {
	if p.change != nil && p.change.Stage != monitor.Sending {
		p.change = nil
		p.Reading.Again()
	}
	return p.List.Refresh()
}

// Bindings returns the keys that work now.
func (p *Page) Bindings() []keymap.Binding {
	current, found := p.Current()
	canSet := func() bool { return found }
	canReset := func() bool { return current.Source == "user" }
	viewHint := func() string {
		switch {
		case !found:
			return ""
		case current.hides:
			return "reveal"
		}
		return "view"
	}
	return p.With(
		keymap.Binding{
			Keys: "enter", Help: "In the options, set one", Hint: keymap.When(canSet, "set"),
			Run: p.OnCurrent(p.set),
		},
		keymap.Binding{
			Keys: "d", Help: "Reset it to its default", Hint: keymap.When(canReset, "reset"), Run: p.OnCurrent(p.reset),
		},
		keymap.Binding{
			Keys: "v", Help: "View one option or result in full, also if it is hidden", Hint: viewHint,
			Run: p.OnCurrent(p.view),
		},
	)
}

func (p *Page) view(option item) {
	p.config.Pages.Open(&dialog.Notice{
		Title: option.Name + ", as read at " + p.Reading.Time(), Style: paint.Accent, Text: option.inFull,
	})
}

func (p *Page) reset(option item) {
	switch option.Source {
	case "user":
		p.offer(action.ResetOption, map[string]string{action.ParamOption: option.Name}, func(*monitor.Outcome) {})
	case "unset":
		p.config.Say(option.Name + " is not set, so there is nothing to reset.")
	default:
		p.config.Say(option.Name + " is at its default already.")
	}
}

func (p *Page) set(option item) {
	var asking *form.Form
	asking = form.New(form.Config{
		Model: p.config.Model, Pages: p.config.Pages, Title: "Set an option of " + p.config.App,
		Questions: []form.Question{question(option)},
		Submit: func(answers []string) error {
			p.offer(action.SetOption, action.OptionParams(option.Option, answers[0]), asking.Await)
			return nil
		},
	})
	p.config.Pages.Open(asking)
}

func (p *Page) offer(verb model.Verb, params map[string]string, sent func(*monitor.Outcome)) {
	p.config.Offer(act.Offer{
		Verb: verb, Subjects: []model.Key{{Kind: model.Application, ID: p.config.App}}, Params: params,
		Sent: func(change *monitor.Outcome) {
			p.change = change
			sent(change)
		},
	})
}

// question starts from the present value, unless that is hidden.
func question(option item) form.Question {
	hidden := option.value == inspect.Hidden
	q := form.Question{
		Name: option.Name, Facts: option.facts(), Description: option.Description, Lines: option.Type == "string",
		Secret: func(text string) bool { return action.IsSecretOption(option.Option, text) },
		Check: func(text string) error {
			if hidden && text == "" { // or enter alone would wipe a password
				return errors.New("type the new value; to remove the present one, go back and reset the option")
			}
			return action.CheckOption(option.Option, text)
		},
	}
	if !hidden {
		q.Start = option.Value.Reveal()
	}
	if option.Type == "boolean" {
		q.Choices = []string{"true", "false"}
	}
	return q
}
