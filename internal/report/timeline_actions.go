package report

import (
	"slices"
	"strings"

	"jtop/internal/diagnose"
	"jtop/model"
)

// An action leaves up to four notes in a model's timeline. Recordings hold them as text, so they are read as text:
//
//	started: replace 1/lxd/0
//	requested: replace 1/lxd/0 (done: added keystone/1 on 1/lxd/6)
//	after the replacement, 1/lxd/0 is still there, and 1/lxd/6 is pending
//	after the replacement, 1/lxd/0 has gone, and 1/lxd/6 has started
//
// The second replaces the first, and the fourth the third.
const (
	startedPrefix = "started: "
	resultPrefix  = "after the "
)

// actions lists what was done, and the last that is known of what came of it.
func actions(snap *model.Snapshot) []happening {
	var happenings []happening
	// These hold the nearest later note of each subject.
	requests, results := map[model.Key]*model.Event{}, map[model.Key]*model.Event{}
	for _, e := range slices.Backward(snap.ActionsAfter(0)) {
		if strings.HasPrefix(e.Message, resultPrefix) {
			if !isInterim(snap, e, results[e.Subject], requests) {
				happenings = append(happenings, happening{Event: *e, what: result, likeness: model.Mask(e.Message)})
			}
			results[e.Subject] = e
			continue
		}
		if !isAnswered(e, requests[e.Subject]) {
			happenings = append(happenings, happening{Event: *e, what: doneOrTried(e), likeness: requestLikeness(e)})
		}
		requests[e.Subject] = e
	}
	return happenings
}

// isAnswered is true of the start of an action whose end is the next note, which may be nil.
func isAnswered(note, next *model.Event) bool {
	what, isStart := strings.CutPrefix(note.Message, startedPrefix)
	if !isStart || next == nil {
		return false
	}
	return !strings.HasPrefix(next.Message, startedPrefix) && strings.Contains(next.Message, ": "+what)
}

// isInterim is true of a result that has a later one, which may be nil, for the same action.
func isInterim(snap *model.Snapshot, note, later *model.Event, requests map[model.Key]*model.Event) bool {
	if later == nil || beforeComma(later.Message) != beforeComma(note.Message) {
		return false
	}
	// An action on a unit's machine or application has its result on the unit.
	targets := []model.Key{note.Subject}
	if e := snap.Get(note.Subject); e != nil {
		targets = append(targets, diagnose.MachineOf(snap, e), model.Key{Kind: model.Application, ID: e.App})
	}
	return !slices.ContainsFunc(targets, func(target model.Key) bool {
		return requests[target] != nil && requests[target].ID < later.ID
	})
}

func beforeComma(text string) string {
	before, _, _ := strings.Cut(text, ",")
	return before
}

func doneOrTried(note *model.Event) string {
	stage, _, _ := strings.Cut(note.Message, ": ")
	if slices.Contains([]string{"not done", "done in part", "outcome unknown"}, stage) {
		return tried
	}
	if strings.HasSuffix(stage, " failed") { // "restart of the agent failed"
		return tried
	}
	return done
}

// requestLikeness lets only the target differ, since commands that differ in a number are not the same thing done.
// The steps of an action that was carried out in full follow from its target.
func requestLikeness(note *model.Event) string {
	text := note.Message
	if strings.HasPrefix(text, "requested: ") {
		text, _, _ = strings.Cut(text, " (done: ")
	}
	words := slices.DeleteFunc(strings.Fields(text), func(word string) bool { return word == note.Subject.ID })
	return strings.Join(words, " ")
}
