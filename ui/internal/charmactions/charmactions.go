// Package charmactions is the page of a charm's actions, from which one is run.
package charmactions

import (
	"context"
	"slices"
	"strings"

	"jtop/internal/inspect"
	"jtop/internal/monitor"
	"jtop/ui/internal/act"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/page"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/pane"
	"jtop/ui/internal/picker"
)

// Config is what a Page is handed.
type Config struct {
	Model  *facts.Model
	Reader inspect.Reader
	Pages  page.Stack
	Offer  func(act.Offer)
	// App is the application. First is the action to list first, and Unit the one to run it on; either may be "".
	App, First, Unit string
	// Units are some of the application's, to choose from.
	Units []string
	// Sent is told of a run that is on its way, and Accepted once Juju has taken it and this page has closed.
	Sent     func(*monitor.Outcome)
	Accepted func()
}

// Page lists the actions.
type Page struct {
	picker.List[item]
	config Config
}

// New returns the page, which reads the actions once it is open.
func New(ctx context.Context, config Config) *Page {
	read := func(ctx context.Context) ([]item, error) {
		actions, err := config.Reader.Actions(ctx, config.App)
		var items []item
		for _, a := range actions {
			if a.Name == config.First {
				items = slices.Insert(items, 0, item{a})
			} else {
				items = append(items, item{a})
			}
		}
		return items, err
	}
	return &Page{config: config, List: picker.New(ctx, picker.Config[item]{
		Model: config.Model, Title: "Actions of " + config.App, Columns: []string{"NAME", "DESCRIPTION"},
		Empty: "Its charm has no actions.", Read: read,
	})}
}

// Bindings returns the keys that work now.
func (p *Page) Bindings() []keymap.Binding {
	_, found := p.Current()
	return p.With(keymap.Binding{
		Keys: "enter", Help: "In the actions, open the form of one",
		Hint: keymap.When(func() bool { return found }, "fill in"), Run: p.OnCurrent(p.ask),
	})
}

// item is an action as a row.
type item struct{ inspect.Action }

func (i item) Key() string { return i.Name }

func (i item) Cells() []string { return []string{i.Description} }

func (i item) Words() string { return i.Description }

func (i item) Pane() pane.Content {
	var names []string
	for _, p := range i.Parameters {
		if p.Required {
			names = append(names, p.Name+" (required)")
		} else {
			names = append(names, p.Name)
		}
	}
	takes := "no parameters"
	if len(names) > 0 {
		takes = strings.Join(names, ", ")
	}
	return pane.Content{Title: paint.Line{paint.Bold.Of(i.Name)}, Blocks: []pane.Block{
		{Label: "About", Text: paint.Plain.Of(i.Description), Least: 4},
		{Label: "Takes", Text: paint.Plain.Of(takes), Least: 2},
	}}
}
