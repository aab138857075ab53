// Package act takes an action from its key, through its prompt, to the monitor, and shows what came of it.
//
// It names no verb: keys, hints and prompts all come from the records of package action.
package act

import (
	"context"
	"os/exec"
	"time"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/action"
	"jtop/internal/monitor"
	"jtop/model"
	"jtop/ui/internal/dialog"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/intent"
	"jtop/ui/internal/keymap"
	"jtop/ui/internal/marks"
	"jtop/ui/internal/rows"
	"jtop/ui/internal/task"
)

// Monitor is the only way in which an action leaves the screen. Its methods are those of package monitor.
type Monitor interface {
	Send(plans []action.Plan) *monitor.Batch
	Command(plan action.Plan) (*exec.Cmd, error)
	CommandEnded(plan action.Plan, err error, stderr string) action.Advice
}

// Screen is what an action needs of the rest of the screen.
type Screen interface {
	Selected() facts.Subject
	// ShowsMarks reports whether the keys belong to a view in which rows can be marked.
	ShowsMarks() bool
	// GoTo puts the cursor on an entity, if it can.
	GoTo(key model.Key) bool
	Ask(*dialog.Prompt)
	Tell(*dialog.Notice)
	CloseDialog()
	// ActionSent lets a log that is open follow again, since what the action does is written there.
	ActionSent()
}

// Config is what an Actor is handed.
type Config struct {
	Model   *facts.Model
	Trees   *rows.Views
	Marks   *marks.Set
	Monitor Monitor
	Screen  Screen
	Say     func(text string)
	Copy    func(commands string) tea.Cmd
	// Yes lets the verbs that allow it skip their prompt.
	Yes bool
}

// Actor holds the keys of the verbs.
type Actor struct {
	Config
	ctx   context.Context
	guard intent.Guard[request]
	sight intent.Sight[model.Key]
	// skipsWord is set while the rest of a word is ignored.
	skipsWord bool
}

// request is plans that the user has agreed to. They are pinned: nothing that happens in the model changes them.
type request struct {
	plans  []action.Plan
	marked bool
	// warning, applies and sent are those of an Offer.
	warning string
	applies func() bool
	sent    func(*monitor.Outcome)
}

// New returns an Actor, which sends nothing once ctx has ended.
func New(ctx context.Context, config Config) *Actor { return &Actor{Config: config, ctx: ctx} }

// Bindings returns a binding for each key of the verbs.
func (a *Actor) Bindings() []keymap.Binding {
	// The first keys in the list of verbs are offered before those that read and copy, and the others after.
	const leading = 2
	var bindings []keymap.Binding
	for i, key := range action.Keys() {
		bindings = append(bindings, keymap.Binding{
			Section: keymap.Act, Keys: key.Name, Help: key.Help, Brief: key.Brief,
			Hint: func() string { return a.hint(key) }, Place: keymap.BySubject, Late: i >= leading,
			ActsAtOnce: key.ActsAtOnce(a.Yes), Run: keymap.Start(func() tea.Cmd { return a.propose(key) }),
		})
	}
	return bindings
}

func (a *Actor) hint(key action.Key) string {
	if a.usesMarks(key) && key.MarkedHint != "" && action.Off(a.Model.Meta()) == nil {
		return key.MarkedHint
	}
	selected := a.Screen.Selected()
	words := key.Hint(a.Model.Engine.Snapshot(), selected.Key)
	onMany := key.MarkedHint != "" && selected.Problem != nil && selected.Problem.Len() > 1
	if words != "" && onMany {
		return words + " on all"
	}
	return words
}

// Watch must see every key first. If that is a repeat of one that has acted, it does not call handle.
// handle reports whether the key meant anything.
func (a *Actor) Watch(key tea.KeyPressMsg, handle func() (known bool)) {
	effect := a.guard.Press(key, a.Model.Clock())
	if effect == intent.Repeat {
		return
	}
	a.skipsWord = a.skipsWord && !a.guard.Alone() && (key.Text != "" || key.Code == tea.KeyEnter)
	if known := !a.skipsWord && handle(); !known && key.Text != "" {
		a.guard.Stray()
	}
	a.sight.Forget()
	if effect == intent.Dropped {
		a.Say("Nothing was sent: another key followed at once, as in typing.")
	}
}

// SkipRestOfWord has Watch ignore letters and enter until there is a pause. It keeps the rest of "yes" or "no" out of
// the form that a prompt covered.
func (a *Actor) SkipRestOfWord() { a.skipsWord = true }

// CursorMoved notes that a change in the model, not the user, moved the cursor.
func (a *Actor) CursorMoved(from, to model.Key) { a.sight.Moved(from, to, a.Model.Clock()) }

// CursorPlaced notes that the user has put the cursor where it is, with the mouse.
func (a *Actor) CursorPlaced() { a.sight.Forget() }

// propose is where every action starts. It ends in a refusal, a prompt, or a request that needs none.
func (a *Actor) propose(key action.Key) tea.Cmd {
	marked := a.usesMarks(key)
	deliberate := key.ActsAtOnce(a.Yes && !marked) && a.guard.Alone() && a.returnToSeenRow(key)
	subjects := a.subjects(key)
	if len(subjects) == 0 {
		a.Say("Nothing is selected.")
		return nil
	}
	proposal := action.Propose(a.Model.Engine, key, subjects, nil)
	switch {
	case a.refused(proposal, ""):
	case deliberate && !proposal.NeedsPrompt(a.Yes, marked):
		return a.hold(request{plans: proposal.Plans}, intent.AfterCommand)
	case proposal.Plans[0].Record.Confirm == action.Never:
		a.Say("Nothing was run. Pause, and press " + key.Name + " again.")
	default:
		a.ask(proposal, request{plans: proposal.Plans, marked: marked})
	}
	return nil
}

// returnToSeenRow puts the cursor back if it moved by itself just before the key. It reports whether the cursor is
// surely on the row that was meant.
func (a *Actor) returnToSeenRow(key action.Key) bool {
	current := a.Screen.Selected().Key
	seen, sure := a.sight.Seen(current, a.Model.Clock())
	if seen == current {
		return sure
	}
	worksThere := key.Hint(a.Model.Engine.Snapshot(), seen) != ""
	return worksThere && a.Screen.GoTo(seen)
}

func (a *Actor) confirm(r request) tea.Cmd {
	if !a.guard.Alone() {
		a.Say("That y came too soon, as in typing. Press y again to go ahead.")
		return nil
	}
	a.Screen.CloseDialog()
	return a.hold(r, intent.AfterAnswer)
}

// hold sends a request after a wait, unless its key turns out to have begun a word.
func (a *Actor) hold(r request, wait time.Duration) tea.Cmd {
	a.guard.Hold(r, wait)
	return a.releaseAfter(wait)
}

func (a *Actor) releaseAfter(wait time.Duration) tea.Cmd {
	return tea.Tick(wait, func(time.Time) tea.Msg { return task.Result(a.ctx, a.release) })
}

func (a *Actor) release() tea.Cmd {
	now := a.Model.Clock()
	if r, due := a.guard.Release(now); due {
		return a.perform(r)
	}
	if left := a.guard.Left(now); left > 0 { // the key is being held down
		return a.releaseAfter(left)
	}
	return nil
}
