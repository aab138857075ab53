package browser

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"jtop/ui/internal/facts"
	"jtop/ui/internal/field"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/query"
	"jtop/ui/internal/view"
)

// Bindings returns the keys that work now.
func (b *Browser) Bindings() []keymap.Binding {
	if b.typing != nil {
		return append(syntaxHints(), b.typingBindings()...)
	}
	return slices.Concat(b.clearBinding(), b.view().Bindings(), b.findBindings(), b.viewBindings())
}

// AllBindings returns the keys of every view, for the help.
func (b *Browser) AllBindings() []keymap.Binding {
	all := b.clearBinding()
	for _, v := range b.Views {
		all = append(all, v.Bindings()...)
	}
	return slices.Concat(all, b.findBindings(), b.viewBindings(), syntaxHelp(), b.typingBindings())
}

func (b *Browser) typingBindings() []keymap.Binding {
	return field.Bindings(b.typing, func() { b.typing = nil })
}

// syntaxHints and syntaxHelp say how a filter is written. They run nothing.
func syntaxHints() []keymap.Binding {
	return keymap.Typing.Of(
		keymap.Binding{Label: "az: charm: state:", Hint: keymap.Always("by field")},
		keymap.Binding{Label: "!", Hint: keymap.Always("leave out")},
	)
}

func syntaxHelp() []keymap.Binding {
	return keymap.Typing.Of(
		keymap.Binding{Keys: "/", Label: "/az:AZ1", Help: "Filter by one field: " + query.FieldNames()},
		keymap.Binding{Keys: "/", Label: "/!ceph", Help: "Leave out what a word or a field matches"},
	)
}

func (b *Browser) clearBinding() []keymap.Binding {
	return keymap.Find.Of(keymap.Binding{
		Keys: "esc", Help: "Clear the marks, then the filter", Brief: "clear marks or filter; back",
		Hint: b.clearHint, Run: keymap.Do(b.clearMarksOrFilter),
	})
}

func (b *Browser) findBindings() []keymap.Binding {
	hasProblems := func() bool { return b.Model.Engine.ProblemCount() > 0 }
	return keymap.Find.Of(
		keymap.Binding{
			Keys: "n", Help: "Go to the next problem", Brief: "go to the next problem",
			Hint: keymap.When(hasProblems, "next problem"), Run: keymap.Step("n", b.stepProblem),
		},
		keymap.Binding{Keys: "N", Help: "Go to the previous problem", Run: keymap.Step("n", b.stepProblem)},
		keymap.Binding{
			Keys: "/", Help: "Filter by name, state, message, address or any other column", Brief: "filter",
			Hint: keymap.Always("filter"), Run: keymap.Do(b.startFilter),
		},
		keymap.Binding{
			Keys: "f", Help: "Show problems only, or everything", Brief: "show problems only",
			Hint: b.problemsOnlyHint, Run: keymap.Do(b.toggleProblemsOnly),
		},
	)
}

func (b *Browser) viewBindings() []keymap.Binding {
	var digits []string
	for i, v := range b.Views {
		if v != b.Logs {
			digits = append(digits, strconv.Itoa(i+1))
		}
	}
	return keymap.Move.Of(
		keymap.Binding{
			Keys: strings.Join(digits, " "), Label: fmt.Sprint("1-", len(digits)),
			Help: "Go to a view", Brief: "go to a view",
			Run: func(key string) tea.Cmd {
				b.show(slices.Index(digits, key))
				return nil
			},
		},
		keymap.Binding{Keys: "0", Help: "In a bundle, list what only the logs show", Run: keymap.Do(b.showLogs)},
		keymap.Binding{
			Keys: "tab shift+tab", Help: "Go to the next or the previous view",
			Run: keymap.Step("tab", func(step int) { b.show((b.current + step + len(b.Views)) % len(b.Views)) }),
		},
	)
}

func (b *Browser) showLogs() {
	if b.Logs != nil {
		b.show(len(b.Views) - 1)
	}
}

// show switches to a view.
func (b *Browser) show(index int) {
	if index == b.current {
		return
	}
	from, cameFromFinder := b.view().(view.Finder)
	b.current = index
	b.StopFollowing()
	b.Refresh()
	if to, finds := b.view().(view.Finder); finds && cameFromFinder {
		to.Enter(from.Selected())
	}
}

// stepProblem goes to the next or previous problem, in the order of the Problems view.
func (b *Browser) stepProblem(step int) {
	from := b.Selected()
	if from.Problem == nil && from.Key == b.steppedTo.Key {
		from = b.steppedTo
	}
	next := b.Trees.ProblemAfter(b.Model.ProblemOf(from), step)
	if next == nil && b.Model.Logged.Count() > 0 {
		b.showLogs()
		return
	}
	if next == nil {
		b.Say("There are no problems.")
		return
	}
	b.steppedTo = facts.Subject{Key: next.First(), Problem: next}
	b.goTo(b.steppedTo)
}

func (b *Browser) startFilter() {
	b.typing = field.New("/", b.filter.Text, func(text string) {
		b.setFilter(query.Filter{Text: text, ProblemsOnly: b.filter.ProblemsOnly})
		if finder, finds := b.view().(view.Finder); finds && text != "" {
			finder.GoToBestMatch()
		}
	})
}

func (b *Browser) toggleProblemsOnly() {
	b.setFilter(query.Filter{Text: b.filter.Text, ProblemsOnly: !b.filter.ProblemsOnly})
}

func (b *Browser) problemsOnlyHint() string {
	if b.filter.ProblemsOnly {
		return "show all"
	}
	return "problems only"
}

// clearMarksOrFilter takes back one thing that the user has set, the most fleeting first.
func (b *Browser) clearMarksOrFilter() {
	switch {
	case b.Marks.Len() > 0:
		b.Marks.Clear()
	case b.filter.Text != "":
		b.setFilter(query.Filter{ProblemsOnly: b.filter.ProblemsOnly})
	case b.filter.ProblemsOnly:
		b.setFilter(query.Filter{})
	default:
		b.Dismiss()
	}
}

// IsPlain reports whether there are no marks and no filter for esc to clear.
func (b *Browser) IsPlain() bool { return b.Marks.Len() == 0 && b.filter == query.Filter{} }

func (b *Browser) clearHint() string {
	switch {
	case b.Marks.Len() > 0:
		return "unmark"
	case b.filter.Text != "":
		return "clear filter"
	}
	return ""
}
