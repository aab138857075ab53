package ui

import (
	"cmp"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"jtop/ui/internal/intent"
)

// mode decides who gets a key. A binding can belong to several.
type mode uint16

const (
	inTable mode = 1 << iota
	inEvents
	inDetails
	inLog
	inHelp
	inPrompt
	inNotice
	inPicker
	inField

	inView     = inTable | inEvents
	onEntity   = inView | inDetails | inLog
	scrollable = onEntity | inHelp | inNotice
	movable    = scrollable | inPicker | inField
	anywhere   = movable | inPrompt
)

// place is where on screen a key is offered.
type place int

const (
	inFooter place = iota
	// bySubject is beside the explanation of the selected row, and in the footer when that is not shown.
	bySubject
	byTabs
)

// binding is one key. Dispatch, the hints on screen, the help and the manual's key page all read these records.
type binding struct {
	section string
	modes   mode
	keys    []string
	// label is how the keys are written, if not simply as a list.
	label string
	help  string
	// brief, if set, puts the key among the most used, with which help begins on a small screen.
	brief string
	// hint returns the words that offer the key on screen, or "" while it is not worth offering.
	hint  func(a *app) string
	place place
	// applies, if set, limits the binding further than its modes do.
	applies func(a *app) bool
	// actsAtOnce, if set, reports whether the key may send or run something without a prompt.
	actsAtOnce func(a *app) bool
	run        func(a *app, key string) tea.Cmd
}

func (b *binding) active(a *app, m mode) bool {
	return b.modes&m != 0 && (b.applies == nil || b.applies(a))
}

func (b *binding) keyLabel() string { return cmp.Or(b.label, strings.Join(b.keys, " ")) }

func (b *binding) shortLabel() string { return cmp.Or(b.label, b.keys[0]) }

func (a *app) mode() mode {
	if a.typing != nil {
		return inField
	}
	return a.top().mode()
}

func (a *app) press(msg tea.KeyPressMsg) tea.Cmd {
	a.steered = a.steered || a.hadData
	effect := a.guard.Press(msg, a.clock())
	if effect == intent.Repeat {
		return nil
	}
	if effect == intent.Dropped {
		defer a.say("Nothing was sent: another key followed at once, as in typing.")
	}
	defer a.sight.Forget()
	key := msg.String()
	b := a.bindingFor(key)
	if b == nil && msg.Text != "" && a.activeField() == nil {
		a.guard.Stray()
	}
	if b == nil && a.mode() == inPrompt {
		a.closeOverlay()
		return nil
	}
	if a.mode() == inNotice && (b == nil || b.section == moveSection && !a.top().(*notice).scrolls()) {
		// The key goes on to what the notice covered, but must not answer or start anything that the user has not seen.
		a.closeOverlay()
		if b = a.bindingFor(key); a.mode() == inPrompt || b != nil && b.actsAtOnce != nil && b.actsAtOnce(a) {
			return nil
		}
	}
	if msg.Text != "" && a.activeField() != nil {
		a.insertText(msg.Text)
		return nil
	}
	if b == nil {
		return nil
	}
	a.flash = flash{}
	view, overlays := a.view, len(a.overlays)
	cmd := b.run(a, key)
	a.steered = a.steered || a.view != view || len(a.overlays) > overlays
	return cmd
}

func (a *app) bindingFor(key string) *binding {
	m := a.mode()
	for i := range a.bindings {
		if b := &a.bindings[i]; slices.Contains(b.keys, key) && b.active(a, m) {
			return b
		}
	}
	return nil
}

// do adapts a handler that needs neither the key nor a command.
func do(handler func(a *app)) func(*app, string) tea.Cmd {
	return func(a *app, _ string) tea.Cmd {
		handler(a)
		return nil
	}
}

// start adapts a handler that does not need the key.
func start(handler func(a *app) tea.Cmd) func(*app, string) tea.Cmd {
	return func(a *app, _ string) tea.Cmd { return handler(a) }
}

func always(words string) func(*app) string { return func(*app) string { return words } }

func when(condition func(a *app) bool, words string) func(*app) string {
	return func(a *app) string { return either(condition(a), words, "") }
}

// either evaluates both of its choices, unlike an if.
func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
