// Package form asks for the values of an action, and keeps them until Juju has accepted it.
package form

import (
	tea "charm.land/bubbletea/v2"

	"jtop/internal/monitor"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/page"
)

// Config is what a Form is handed.
type Config struct {
	Model *facts.Model
	Pages page.Stack
	// Title names what is to be done, and About says more.
	Title, About string
	// Questions must not be empty. First is the index of the one that has the cursor.
	Questions []Question
	First     int
	// Submit gets answers that have passed their checks, in order. It opens a prompt, or says what is wrong.
	Submit func(answers []string) error
	// Accepted, if set, is called once the form has closed because Juju took the request.
	Accepted func()
}

// Form is a page of questions.
type Form struct {
	Config
	entries []*entry
	current int
	// fault says why the answers as a whole were refused.
	fault string
	// sent is the request that awaits its reply. Nothing can be typed or submitted until that comes.
	sent *monitor.Outcome

	view view
}

// New returns a form.
func New(config Config) *Form {
	f := &Form{Config: config, current: config.First}
	for _, q := range config.Questions {
		f.entries = append(f.entries, newEntry(q))
	}
	return f
}

func (f *Form) entry() *entry { return f.entries[f.current] }

// Takes gives a key to the current answer.
func (f *Form) Takes(key tea.KeyPressMsg) bool { return f.sent == nil && f.entry().takes(key) }

// Paste inserts text in the current answer.
func (f *Form) Paste(text string) {
	if f.sent == nil {
		f.entry().insert(text)
	}
}

// Move goes to a later question, or an earlier one.
func (f *Form) Move(n int) { f.current = max(min(f.current+n, len(f.entries)-1), 0) }

// PageSize is one question.
func (*Form) PageSize() int { return 1 }

// Bindings returns the keys that are not text.
func (f *Form) Bindings() []keymap.Binding {
	back := keymap.Binding{Keys: "esc", Hint: keymap.Always("back"), Run: keymap.Do(func() { f.Pages.Close(f) })}
	if f.sent != nil {
		return keymap.Inspect.Of(back)
	}
	several := func() bool { return len(f.entries) > 1 }
	hasChoices := func() bool { return len(f.entry().Choices) > 0 }
	canClear := func() bool { return f.entry().canClear() }
	canBreakLine := func() bool { return f.entry().canBreakLine() }
	return keymap.Inspect.Of(
		keymap.Binding{
			Keys: "tab shift+tab", Help: "In a form, go to the next or the previous value",
			Hint: keymap.When(several, "next"),
			Run:  keymap.Step("tab", func(n int) { f.current = (f.current + n + len(f.entries)) % len(f.entries) }),
		},
		keymap.Binding{Keys: "down up", Run: keymap.Step("down", f.stepLine)},
		keymap.Binding{
			Keys: "right left", Help: "Step through a value's choices", Hint: keymap.When(hasChoices, "next choice"),
			Run: keymap.Step("right", func(n int) { f.entry().stepChoice(n) }),
		},
		keymap.Binding{
			Keys: "ctrl+x", Help: "Clear the value", Hint: keymap.When(canClear, "clear"),
			Run: keymap.Do(func() { f.entry().put("") }),
		},
		keymap.Binding{
			Keys: "ctrl+j alt+enter", Help: "Begin a new line in the value", Hint: keymap.When(canBreakLine, "new line"),
			Run: keymap.Do(func() { f.Paste("\n") }),
		},
		keymap.Binding{Keys: "pgdown pgup", Run: keymap.Step("pgdown", f.view.scroll)},
		// A narrow footer keeps its last two hints.
		keymap.Binding{
			Keys: "enter", Help: "Check the values and go on to the prompt",
			Hint: keymap.Always("review"), Run: keymap.Do(f.submit),
		},
		back,
	)
}

func (f *Form) stepLine(direction int) {
	if e := f.entry(); e.masked || !e.area.StepLine(direction) {
		f.Move(direction)
	}
}

func (f *Form) submit() {
	f.fault = ""
	answers := make([]string, len(f.entries))
	firstWrong := -1
	for i, e := range f.entries {
		answers[i] = e.area.Text()
		if !e.check() && firstWrong < 0 {
			firstWrong = i
		}
	}
	if firstWrong >= 0 {
		f.current = firstWrong
		return
	}
	if err := f.Submit(answers); err != nil {
		f.fault = err.Error()
	}
}

// Await tells the form that its request is on its way.
func (f *Form) Await(sent *monitor.Outcome) { f.sent = sent }

// Reports is true, since an earlier action's outcome would be read as this form's.
func (*Form) Reports(*monitor.Batch) bool { return true }

// Refresh closes the form once Juju has accepted its request. Any other end leaves it as it was typed.
func (f *Form) Refresh() tea.Cmd {
	sent := f.sent
	if sent == nil || sent.Stage == monitor.Sending {
		return nil
	}
	f.sent = nil
	if sent.Stage.WentWrong() {
		f.fault = sent.Describe()
		if sent.Stage == monitor.Unanswered {
			f.fault += ". It may have been done, so look before you send it again."
		}
		return nil
	}
	f.Pages.Close(f)
	if f.Accepted != nil {
		f.Accepted()
	}
	return nil
}
