package ui

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"jtop/model"
)

const moveSection, replaySection = "Move", "Replay"

// allBindings is the one table of keys. The first binding that fits a key gets it, and hints are offered in this order.
func allBindings() []binding {
	var all []binding
	for _, section := range []struct {
		name     string
		bindings []binding
	}{
		{replaySection, replayBindings()}, {"Find", findBindings()}, {"Act", actBindings()}, {moveSection, moveBindings()},
		{"Log", logBindings()}, {"Prompts and typing", answerBindings()}, {"General", generalBindings()},
	} {
		for _, b := range section.bindings {
			b.section = section.name
			all = append(all, b)
		}
	}
	return all
}

func keys(names ...string) []string { return names }

func actBindings() []binding {
	act := func(verb model.Verb) func(*app, string) tea.Cmd {
		return start(func(a *app) tea.Cmd { return a.propose(verb) })
	}
	return []binding{
		{modes: onEntity, keys: keys("r"), help: "Retry a failed machine, or rerun a failed hook; also for a problem or the marks",
			brief: "retry a machine, rerun a hook", hint: (*app).retryHint, place: bySubject, run: act(model.Retry),
			actsAtOnce: func(a *app) bool { return a.options.Yes }},
		{modes: onEntity, keys: keys("A"), help: "Restart a lost agent, and with it every unit agent on its machine",
			brief: "restart a lost agent", hint: offer(model.Restart, "restart agent"), place: bySubject, run: act(model.Restart)},
		{modes: inView | inDetails, keys: keys("l"), help: "Read the log; a failed hook's opens at its traceback",
			brief: "read the log or traceback", hint: (*app).logHint, place: bySubject, run: start((*app).openLog)},
		{modes: onEntity, keys: keys("y"), help: "Copy the suggested command",
			brief: "copy the suggested command", hint: when(hasCommand, "copy command"), place: bySubject, run: start(func(a *app) tea.Cmd { return a.copyCommand(0) })},
		{modes: onEntity, keys: keys("Y"), help: "Copy the problem as Markdown, for a ticket",
			brief: "copy the problem as Markdown", hint: when(hasProblem, "copy summary"), place: bySubject, run: start((*app).copyProblem)},
		{modes: inDetails, keys: keys("1", "2", "3", "4", "5", "6", "7", "8", "9"), label: "1-9", help: "In details, copy the command of that number",
			run: func(a *app, key string) tea.Cmd { return a.copyCommand(int(key[0] - '1')) }},
		{modes: onEntity, keys: keys("R"), help: "Skip a failed hook; also for a problem or the marks",
			brief: "skip a failed hook", hint: offer(model.Skip, "skip hook"), place: bySubject, run: act(model.Skip)},
		{modes: onEntity, keys: keys("s"), help: "Open a shell with juju ssh, and come back",
			brief: "open a shell", hint: offer(model.Shell, "shell"), place: bySubject, run: act(model.Shell),
			actsAtOnce: func(*app) bool { return true }},
		{modes: inTable, keys: keys("space"), help: "Mark or unmark the row, to act on many",
			brief: "mark, to act on many", hint: when(func(a *app) bool { return canAct(a) && hasSelection(a) }, "mark"), place: bySubject, run: do((*app).toggleMark)},
	}
}

func findBindings() []binding {
	return []binding{
		{modes: inView, keys: keys("esc"), help: "Clear the marks, then the filter",
			brief: "clear marks or filter; back", hint: (*app).clearHint, run: do((*app).undoNarrowing)},
		{modes: inTable, keys: keys("enter"), help: "Show details: the whole explanation, statuses, relations, history",
			brief: "show details", hint: when(hasSelection, "details"), run: start((*app).openDetails)},
		{modes: inEvents, keys: keys("enter"), help: "In Events, go to the entity",
			hint: when(hasSelection, "go to it"), run: do((*app).goToEvent)},
		{modes: inView, keys: keys("n"), help: "Go to the next problem",
			brief: "go to the next problem", hint: when(hasProblems, "next problem"), run: do(func(a *app) { a.stepProblem(+1) })},
		{modes: inView, keys: keys("N"), help: "Go to the previous problem", run: do(func(a *app) { a.stepProblem(-1) })},
		{modes: inView, keys: keys("/"), help: "Filter: fuzzy on names, exact on states, messages and signatures",
			brief: "filter", hint: always("filter"), run: do((*app).startFilter)},
		{modes: inView, keys: keys("f"), help: "Show problems only, or everything",
			brief: "show problems only", hint: func(a *app) string { return either(a.filter.ProblemsOnly, "show all", "problems only") },
			run: do(func(a *app) { a.filter.ProblemsOnly = !a.filter.ProblemsOnly })},
		{modes: inView, keys: keys("i"), help: "Show the model: why it is not settled, and what jtop cannot see",
			brief: "why it is not settled", hint: always("info"), place: byTabs, run: do((*app).openModelInfo)},
		{modes: inView, keys: keys(":"), help: "Switch to another model",
			brief: "switch model", hint: when(func(a *app) bool { return a.options.Models != nil }, "models"), place: byTabs, run: start((*app).openPicker)},
	}
}

func logBindings() []binding {
	log := func(a *app) *logView { return a.top().(*logView) }
	return []binding{
		{modes: inLog, keys: keys("f", "p", "space"), help: "Follow the log, or pause it",
			hint: func(a *app) string {
				return either(log(a).ended != "", "", either(log(a).following, "pause", "follow"))
			},
			run: do(func(a *app) { log(a).toggleFollow() })},
		{modes: inLog, keys: keys("/"), help: "Search the log", hint: always("search"),
			run: do(func(a *app) { a.typing = log(a).searchField() })},
		{modes: inLog, keys: keys("n", "N"), help: "Go to the next or the previous match",
			hint: when(func(a *app) bool { return log(a).search != "" }, "next match"),
			run: func(a *app, key string) tea.Cmd {
				log(a).stepMatch(either(key == "n", +1, -1))
				return nil
			}},
		{modes: inLog, keys: keys("v"), help: "Raise the lowest level shown, and round again", hint: always("level"),
			run: do(func(a *app) { log(a).cycleLevel() })},
		{modes: inLog, keys: keys("w"), help: "Wrap long lines, or cut them", hint: always("wrap"),
			run: do(func(a *app) { log(a).wrap = !log(a).wrap })},
		{modes: inLog, keys: keys("t"), help: "Go to the last traceback",
			hint: when(func(a *app) bool { return log(a).exception != "" }, "traceback"),
			run:  do(func(a *app) { log(a).showTraceback() })},
	}
}

func answerBindings() []binding {
	edit := func(change func(*field)) func(*app, string) tea.Cmd {
		return do(func(a *app) { change(a.activeField()) })
	}
	return []binding{
		{modes: inPrompt, keys: keys("y"), help: "Confirm an action", hint: always("yes"), run: start((*app).confirm)},
		{modes: inPrompt, keys: keys("n", "enter", "esc", "q"), help: "Cancel it, as any other key does", hint: always("no (default)"), run: do((*app).closeOverlay)},
		{modes: inPrompt, keys: keys("up", "down"), help: "Scroll a long prompt", run: func(a *app, key string) tea.Cmd {
			a.top().move(either(key == "up", -1, 1))
			return nil
		}},
		{modes: inPrompt | inNotice, applies: offersCommands, keys: keys("c"), help: "Copy the juju command instead of running it",
			hint: always("copy command"), run: start((*app).copyFromDialog)},
		{modes: inField, keys: keys("enter"), help: "Keep the filter or search", hint: always("keep"), run: do(func(a *app) { a.typing = nil })},
		{modes: inField, keys: keys("esc"), help: "Drop it", hint: always("clear"), run: do(func(a *app) {
			a.typing.set("")
			a.typing = nil
		})},
		{modes: inPicker, keys: keys("enter"), help: "Open the chosen model", hint: always("open"), run: start((*app).openPicked)},
		{modes: inField | inPicker, keys: keys("backspace", "ctrl+h"), help: "Delete a letter", run: edit((*field).deleteLetter)},
		{modes: inField | inPicker, keys: keys("ctrl+w"), help: "Delete a word", run: edit((*field).deleteWord)},
		{modes: inField | inPicker, keys: keys("ctrl+u"), help: "Delete the line", run: edit(func(f *field) { f.set("") })},
	}
}

func moveBindings() []binding {
	by := func(lines func(page int) int) func(*app, string) tea.Cmd {
		return do(func(a *app) { a.top().move(lines(a.top().pageSize())) })
	}
	return []binding{
		{modes: movable, keys: keys("down", "j", "ctrl+n"), help: "Down", run: by(func(int) int { return 1 })},
		{modes: movable, keys: keys("up", "k", "ctrl+p"), help: "Up", run: by(func(int) int { return -1 })},
		{modes: anywhere, keys: keys("pgdown"), help: "Down a page", run: by(func(page int) int { return page })},
		{modes: anywhere, keys: keys("pgup"), help: "Up a page", run: by(func(page int) int { return -page })},
		{modes: scrollable, keys: keys("ctrl+d"), help: "Down half a page", run: by(func(page int) int { return (page + 1) / 2 })},
		{modes: scrollable, keys: keys("ctrl+u"), help: "Up half a page", run: by(func(page int) int { return -(page + 1) / 2 })},
		{modes: movable, keys: keys("g", "home"), help: "To the top", run: by(func(int) int { return -toEnd })},
		{modes: movable, keys: keys("G", "end"), help: "To the bottom", run: by(func(int) int { return toEnd })},
		{modes: inTable, keys: keys("o"), help: "Fold or unfold the row",
			brief: "fold or unfold", hint: (*app).foldHint, place: bySubject,
			run: do(func(a *app) { a.table().toggleFold() })},
		{modes: inTable, keys: keys("left", "h"), help: "Fold the row, or go to its parent", run: do(func(a *app) { a.table().foldOrClimb() })},
		{modes: inTable, keys: keys("right"), help: "Unfold the row", run: do(func(a *app) { a.table().unfold() })},
		{modes: inTable, keys: keys("z"), help: "Fold or unfold every row",
			brief: "fold or unfold all", hint: always("fold all"), run: do(func(a *app) { a.table().tree.ToggleAll() })},
		{modes: inView, keys: keys("1", "2", "3", "4"), label: "1-4", help: "Go to a view",
			brief: "go to a view", run: func(a *app, key string) tea.Cmd {
				a.showView(viewID(key[0] - '1'))
				return nil
			}},
		{modes: inView, keys: keys("tab", "shift+tab"), help: "Go to the next or the previous view", run: func(a *app, key string) tea.Cmd {
			a.showView(a.view + either[viewID](key == "tab", +1, -1))
			return nil
		}},
	}
}

func replayBindings() []binding {
	const onReplay = inView | inDetails
	seek := func(step time.Duration, back string) func(*app, string) tea.Cmd {
		return func(a *app, key string) tea.Cmd { return a.seekBy(either(key == back, -step, step)) }
	}
	return []binding{
		{modes: onReplay, applies: isReplay, keys: keys("p", "space"), help: "Pause or play",
			brief: "pause or play", hint: func(a *app) string { return either(a.meta().Playback.Paused, "play", "pause") }, run: start((*app).togglePause)},
		{modes: onReplay, applies: isReplay, keys: keys(">"), help: "Jump to the moment at which the next problem began",
			brief: "jump to the next failure", hint: always("next failure"), run: start((*app).seekProblem)},
		{modes: onReplay, applies: isReplay, keys: keys("[", "]"), label: "[ ]", help: "Go back or forward 10 seconds",
			brief: "seek 10 seconds", hint: always("seek"), run: seek(10*time.Second, "[")},
		{modes: onReplay, applies: isReplay, keys: keys("{", "}"), help: "Go back or forward 5 minutes", run: seek(5*time.Minute, "{")},
		{modes: onReplay, applies: isReplay, keys: keys("-", "+", "="), label: "- +", help: "Halve or double the speed",
			brief: "slower, faster", hint: always("speed"),
			run: func(a *app, key string) tea.Cmd { return a.scaleSpeed(either(key == "-", 0.5, 2)) }},
		{modes: onReplay, applies: isReplay, keys: keys("<"), help: "Go back to the start",
			brief: "go to the start", hint: always("start"),
			run: start(func(a *app) tea.Cmd { return a.seekTo(a.meta().Playback.Start) })},
	}
}

func generalBindings() []binding {
	return []binding{
		{modes: onEntity, keys: keys("?"), help: "Show this help", hint: always("help"), run: do(func(a *app) { a.open(&help{}) })},
		{modes: inDetails | inLog | inHelp | inNotice, keys: keys("esc", "q"), help: "Go back", hint: always("back"), run: do((*app).closeOverlay)},
		{modes: inDetails | inHelp | inNotice, keys: keys("enter"), run: do((*app).closeOverlay)},
		{modes: inHelp, keys: keys("?"), run: do((*app).closeOverlay)},
		{modes: inPicker, keys: keys("esc"), hint: func(a *app) string { return either(a.source == nil, "quit", "back") }, run: start((*app).leavePicker)},
		{modes: onEntity | inHelp, keys: keys("m"), help: "Turn the mouse off, to select text, or on again",
			brief: "mouse off, to select text", run: do((*app).toggleMouse)},
		{modes: inView, keys: keys("q"), help: "Quit",
			brief: "quit", hint: always("quit"), run: start(func(a *app) tea.Cmd { return a.quit(nil) })},
		{modes: anywhere, keys: keys("ctrl+c"), help: "Quit from anywhere", run: start(func(a *app) tea.Cmd { return a.quit(ErrInterrupted) })},
		{modes: anywhere, keys: keys("ctrl+z"), help: "Suspend to the shell", run: start(func(*app) tea.Cmd { return request(suspendMsg{}) })},
	}
}
