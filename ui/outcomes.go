package ui

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/diagnose"
	"jtop/internal/report"
	"jtop/model"
	"jtop/themes"
	"jtop/ui/internal/paint"
)

type stage int

const (
	sending stage = iota
	// watched is an action that was accepted, and whose effect has yet to end.
	watched
	recovered
	// ended is an accepted action that left its target unwell.
	ended
	unanswered
	rejected
)

// outcome follows one action from being sent until the model shows what came of it.
type outcome struct {
	action model.Action
	stage  stage
	// seen is the target as it last was, and news what the model has done since, or why the action was not accepted.
	seen *model.Entity
	news string
	at   time.Time
}

type outcomes struct {
	// latest are those of the last key press, which the strip above the footer shows.
	latest []*outcome
	// pending holds each accepted action, by target, until there is no more to wait for.
	pending map[model.Key]*outcome
}

func (a *app) sendAll(actions []model.Action) tea.Cmd {
	batch := make([]*outcome, len(actions))
	for i, action := range actions {
		batch[i] = &outcome{action: action}
		a.keep(action.Target)
	}
	a.outcomes.latest = batch
	if log, reading := a.top().(*logView); reading {
		log.move(toEnd) // what the action does is written there
	}
	if len(batch) > 1 {
		a.open(&notice{title: titleFor(actions) + ": results", style: paint.Accent, text: func() []paragraph {
			text := make([]paragraph, len(batch))
			for i, o := range batch {
				text[i] = paragraph{o.look().mark(), paint.Plain.Of(diagnose.Name(o.action.Target) + ": " + o.describe())}
			}
			return text
		}})
	}
	return a.sendFirst(batch)
}

// sentResult is the reply to the first of a queue of actions. They go one at a time, to spare the controller.
type sentResult struct {
	queue []*outcome
	err   error
}

func (a *app) sendFirst(queue []*outcome) tea.Cmd {
	if len(queue) == 0 {
		return nil
	}
	if err := diagnose.CanAct(a.meta()); err != nil {
		for _, o := range queue {
			o.stage, o.news, o.at = rejected, "not sent. "+a.explainRefusal(err), a.clock()
		}
		return nil
	}
	s, action := a.session, queue[0].action
	queue[0].seen = s.entity(action.Target)
	return s.background(func() result { return sentResult{queue, s.source.Act(s.watching, action)} })
}

func (r sentResult) apply(a *app) tea.Cmd {
	o := r.queue[0]
	if r.err == nil {
		return tea.Batch(a.requested(o), a.sendFirst(r.queue[1:]))
	}
	o.stage, o.news, o.at = rejected, "failed: "+model.Clean(r.err.Error()), a.clock()
	if errors.Is(r.err, model.ErrOutcomeUnknown) {
		why := strings.TrimPrefix(r.err.Error(), model.ErrOutcomeUnknown.Error()+": ")
		o.stage, o.news = unanswered, "sent once, outcome unknown: "+model.Clean(why)
	}
	return a.sendFirst(r.queue[1:])
}

func (a *app) requested(o *outcome) tea.Cmd {
	o.stage, o.at = watched, a.clock()
	if o.seen == nil {
		return nil
	}
	if a.outcomes.pending == nil {
		a.outcomes.pending = map[model.Key]*outcome{}
	}
	a.outcomes.pending[o.action.Target] = o
	return a.followOutcomes([]model.Key{o.action.Target}) // the model may have been quicker than the reply
}

// followOutcomes notes what has become of the targets of accepted actions.
func (a *app) followOutcomes(changed []model.Key) tea.Cmd {
	if len(a.outcomes.pending) == 0 {
		return nil
	}
	var notes []tea.Cmd
	for _, key := range changed {
		o, now := a.outcomes.pending[key], a.entity(key)
		if o == nil || now == o.seen {
			continue
		}
		news, done := diagnose.Aftermath(o.action, o.seen, now)
		if o.seen = now; news == "" {
			continue
		}
		if done || o.news == "" {
			notes = append(notes, a.note(key, "after the "+verbNoun(o.action.Verb)+", "+news))
		}
		o.news, o.at = news, a.clock()
		if done {
			o.stage = either(now != nil && now.Condition() == model.Ready, recovered, ended)
			delete(a.outcomes.pending, key)
		}
	}
	return tea.Batch(notes...)
}

func (s *session) note(subject model.Key, message string) tea.Cmd {
	return s.background(func() result {
		s.source.Note(subject, message)
		return nil
	})
}

func verbNoun(verb model.Verb) string {
	return either(verb == model.Resolve, "rerun", string(verb))
}

func (o *outcome) describe() string {
	noun := verbNoun(o.action.Verb)
	switch {
	case o.stage == sending:
		return "sending the " + noun + themes.GlyphCut
	case o.stage == rejected || o.stage == unanswered:
		return noun + " " + o.news
	case o.news == "":
		return noun + " requested; no change seen yet"
	}
	return noun + " requested; " + o.news
}

func (o *outcome) look() look {
	switch {
	case o.stage == recovered:
		return look{themes.GlyphDone, paint.OK}
	case o.stage == rejected:
		return healthLook(diagnose.Failed)
	case o.stage == unanswered:
		return healthLook(diagnose.Stuck)
	case o.stage == ended && o.seen != nil:
		return conditionLook(o.seen.Condition())
	}
	return healthLook(diagnose.Progress)
}

// outcomeStrip reports on the last action until a while after its last news. One that went wrong stays until esc.
func (a *app) outcomeStrip() []paint.Line {
	const linger = 30 * time.Second
	batch := a.outcomes.latest
	current := func(o *outcome) bool { return o.stage != recovered && o.stage != ended || a.clock().Sub(o.at) < linger }
	if !slices.ContainsFunc(batch, current) {
		return nil
	}
	if len(batch) == 1 {
		o := batch[0]
		text := o.look().style.Of(diagnose.Name(o.action.Target) + ": " + o.describe())
		return a.clipped(a.painter.Paragraph(paint.Line{paint.Gap(1), o.look().mark()}, text, a.width-1), either(o.stage > ended, 4, 2), "")
	}
	var counts [rejected + 1]int
	for _, o := range batch {
		counts[o.stage]++
	}
	var parts []string
	for stage, words := range []string{"to send", "requested", "recovered", "still unwell", "unknown", "failed"} {
		if counts[stage] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[stage], words))
		}
	}
	text := diagnose.Count(len(batch), "target") + ": " + report.Join(append(parts, "each is in 4 Events")...)
	return []paint.Line{{paint.Gap(1), paint.Accent.Of(themes.GlyphArrow + " " + text)}}
}
