package ui

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/ui/internal/intent"
	"jtop/ui/internal/paint"
	"jtop/ui/internal/rows"
)

// refusal is a reason why a verb cannot work, and the targets that it holds for.
type refusal struct {
	reason  string
	targets []model.Key
}

// plan is diagnose.Plan, with Retry standing for whatever a retry means for the target.
func (s *session) plan(verb model.Verb, key model.Key) (model.Action, error) {
	if verb == model.Retry {
		verb = diagnose.RetryVerb(key.Kind)
	}
	return diagnose.Plan(s.engine.Snapshot(), verb, key)
}

func (s *session) usesMarks() bool { return len(s.marks) > 0 && s.top().mode() == inTable }

// targetsOf lists what a verb is meant for: the marks, every entity of the selected problem, or the selected entity.
func (s *session) targetsOf(verb model.Verb) []model.Key {
	chosen := []selection{s.selected()}
	if verb == model.Shell || verb == model.Restart {
		return either(chosen[0].key.IsZero(), nil, []model.Key{chosen[0].key})
	}
	if s.usesMarks() {
		chosen = nil
		for id := range s.marks {
			chosen = append(chosen, selectionOf(id))
		}
	}
	targets := map[model.Key]bool{}
	for _, c := range chosen {
		for _, key := range s.expand(c) {
			targets[key] = true
		}
	}
	return slices.SortedFunc(maps.Keys(targets), model.Key.Compare)
}

func (s *session) expand(c selection) []model.Key {
	if c.problem != nil && c.problem.Len() > 0 {
		return slices.Collect(c.problem.Entities())
	}
	var failedUnits []model.Key
	if row := s.rows.Apps.Get(rows.ID{Key: c.key}); row != nil && c.key.Kind == model.Application {
		for _, child := range row.Children() {
			if child.Key.Kind == model.Unit && s.engine.Verdict(child.Key).Health == diagnose.Failed {
				failedUnits = append(failedUnits, child.Key)
			}
		}
	}
	if len(failedUnits) > 0 || c.key.IsZero() {
		return failedUnits
	}
	return []model.Key{c.key}
}

func (s *session) planAll(verb model.Verb, targets []model.Key) (actions []model.Action, refusals []*refusal) {
	alike := map[string]*refusal{}
	for _, key := range targets {
		action, err := s.plan(verb, key)
		if err == nil {
			actions = append(actions, action)
			continue
		}
		reason := sentence(err.Error(), key.ID)
		if note := s.engine.Note(key); strings.HasPrefix(note, "held up") {
			reason += " It is " + note + "."
		}
		pattern := model.Mask(strings.ReplaceAll(reason, key.ID, "0"))
		if alike[pattern] == nil {
			alike[pattern] = &refusal{reason: reason}
			refusals = append(refusals, alike[pattern])
		}
		alike[pattern].targets = append(alike[pattern].targets, key)
	}
	return actions, refusals
}

// propose is where every action starts. It ends in a refusal or a prompt, unless Yes covers the action.
func (a *app) propose(verb model.Verb) tea.Cmd {
	atOnce := verb == model.Shell || verb == model.Retry && a.options.Yes && !a.usesMarks()
	atOnce = atOnce && a.guard.Alone() && a.returnToSeen(verb)
	targets := a.targetsOf(verb)
	if len(targets) == 0 {
		a.say("Nothing is selected.")
		return nil
	}
	actions, refusals := a.planAll(verb, targets)
	if err := diagnose.CanAct(a.meta()); err != nil {
		a.refuse(err, actions)
		return nil
	}
	switch {
	case len(actions) == 0:
		a.open(&notice{title: "Nothing was sent", style: paint.Stuck, text: fixed(describeRefusals(refusals, "")...)})
		return nil
	case atOnce && len(targets) == 1:
		return a.hold(held{actions: actions, subject: targets[0]}, intent.AfterCommand)
	case verb == model.Shell:
		a.say("No shell was opened. Pause, and press s again.")
		return nil
	}
	p := &prompt{actions: actions, subject: targets[0], title: titleFor(actions)}
	if len(refusals) > 0 {
		p.title += fmt.Sprintf(" (%d left out)", len(targets)-len(actions))
		p.leftOut = append([]paragraph{{}}, describeRefusals(refusals, "Left out: ")...)
	}
	a.open(p)
	return nil
}

func (a *app) confirm() tea.Cmd {
	p := a.top().(*prompt)
	if !p.legible {
		return nil
	}
	if !a.guard.Answers() {
		a.say("That y came too soon, as in typing. Press y again to go ahead.")
		return nil
	}
	a.closeOverlay()
	return a.hold(held{p.actions, p.subject, a.usesMarks() && p.actions[0].Verb != model.Restart}, intent.AfterAnswer)
}

// returnToSeen puts the cursor back if it moved by itself just before the key, and reports whether its row is
// surely the one that was meant.
func (a *app) returnToSeen(verb model.Verb) bool {
	current := a.selected().key
	seen, sure := a.sight.Seen(current, a.clock())
	if seen == current {
		return sure
	}
	_, err := a.plan(verb, seen)
	return err == nil && a.goTo(seen)
}

// held is actions that wait to see whether their key began a word.
type held struct {
	actions []model.Action
	subject model.Key
	marked  bool
}

type dueMsg struct{}

func due(after time.Duration) tea.Cmd {
	return tea.Tick(after, func(time.Time) tea.Msg { return dueMsg{} })
}

func (a *app) hold(work held, wait time.Duration) tea.Cmd {
	a.guard.Hold(work, wait)
	return due(wait)
}

func (a *app) release() tea.Cmd {
	work, ready := a.guard.Release(a.clock())
	if left := a.guard.Left(a.clock()); left > 0 {
		return due(left)
	}
	if !ready {
		return nil
	}
	if work.marked {
		clear(a.marks)
	}
	return a.perform(work.actions, work.subject)
}

// perform is the one gate through which actions leave the screen. The link may have gone while a prompt was open.
func (a *app) perform(actions []model.Action, subject model.Key) tea.Cmd {
	if err := diagnose.CanAct(a.meta()); err != nil {
		a.refuse(err, actions)
		return nil
	}
	if verb := actions[0].Verb; verb == model.Shell || verb == model.Restart {
		return a.prepareCommand(actions[0], subject)
	}
	return a.sendAll(actions)
}

// refuse says why actions are not taken, and offers their commands to copy.
func (a *app) refuse(err error, actions []model.Action) {
	text := []paragraph{plain(a.explainRefusal(err))}
	if len(actions) > 0 {
		text = append(append(text, paragraph{}, plain("To do it yourself:")), a.describeActions(actions)...)
	}
	a.open(&notice{title: "Nothing was sent", style: paint.Stuck, text: fixed(text...), commands: commandsOf(actions)})
}

// explainRefusal keeps the word "live" off a screen that is not.
func (s *session) explainRefusal(err error) string {
	if meta := s.meta(); meta.ActionsOff == "" && !isSaved(meta) && !meta.NamespaceOnly() && meta.Link.State != model.Live {
		return "Actions are off: the link is " + string(meta.Link.State) + "."
	}
	return sentence(model.Clean(err.Error()), "juju")
}

func (s *session) describeActions(actions []model.Action) []paragraph {
	text := []paragraph{{paint.Muted.Of("Model  "), paint.Bold.Of(s.modelName())}}
	for i, action := range actions {
		text = append(text, paragraph{paint.Muted.Of(either(i == 0, "Runs   ", "       ")), paint.Command.Of(action.Command())})
	}
	return text
}

func describeRefusals(refusals []*refusal, lead string) []paragraph {
	var text []paragraph
	for _, r := range refusals {
		text = append(text, paragraph{paint.Stuck.Of(lead), paint.Plain.Of(r.reason)})
		if len(r.targets) > 1 {
			text = append(text, paragraph{paint.Gap(len(lead)), paint.Muted.Of("Likewise " + listed(slices.Values(r.targets[1:])) + ".")})
		}
	}
	return text
}

func commandsOf(actions []model.Action) string {
	commands := make([]string, len(actions))
	for i, action := range actions {
		commands[i] = action.Command()
	}
	return strings.Join(commands, "\n")
}
