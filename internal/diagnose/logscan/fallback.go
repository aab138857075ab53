package logscan

import (
	"slices"
	"strings"

	"jtop/internal/diagnose/logscan/logline"
	"jtop/internal/diagnose/logscan/traceback"
)

// finish falls back on weaker evidence, step by step, while a paste has shown nothing.
func (p *paste) finish(log *Log, isExcerpt bool) {
	log.describedPod, log.holds = p.describedPod, p.lock.Holds(maxHolds)
	m := p.matcher
	p.statuses.record(m)
	shown := m.shown()
	if slices.ContainsFunc(shown, func(t *trace) bool { return !t.inHook }) {
		log.traces = slices.DeleteFunc(log.traces, isUnexplainedFragment)
	}
	steps := []func() []*trace{
		p.unwrapped, p.quoted, p.inProse, p.inEveryHook, p.failedDownload, p.commandErrors, p.otherExceptions,
		p.failureAlone,
	}
	if isExcerpt {
		cutTraceback := func() []*trace { return p.cutTraceback(log.lines) }
		steps = append(steps, p.fatalError, cutTraceback, p.loopingWorker, p.lastWarnings, p.unstartedPods)
	}
	for _, step := range steps {
		if len(shown) == 0 && !log.showsFailure() {
			shown = step()
		}
	}
	isKnown := func(t *trace) bool { return t.match.Signature.ID != unknownError }
	if log.showsFailure() || slices.ContainsFunc(shown, isKnown) {
		shown = append(shown, p.unrelatedErrors(slices.Concat(log.traces, shown))...)
	}
	log.traces = append(log.traces, shown...)
}

// unrelatedErrors are the errors of commands that the known failures do not account for.
func (p *paste) unrelatedErrors(known []*trace) (unrelated []*trace) {
	for _, l := range p.commands.kept {
		text := logline.Collapse(l.Text)
		isPartOf := func(t *trace) bool { return t.first.Line == l.Number || shareCause(text, t.first.Text) }
		isAccountedFor := l.wrapsKnown || endsJob(text) || slices.ContainsFunc(known, isPartOf)
		if isClientError(&l.Line) && !isAccountedFor && p.matcher.catalog.Read(text).Match.Signature == nil {
			t := p.unknown(&l.Line)
			t.confidence = aside
			unrelated = append(unrelated, t)
		}
	}
	return unrelated
}

// isUnexplainedFragment is true of a line that only looks like an exception, as the errors of clouds can.
func isUnexplainedFragment(t *trace) bool {
	found := t.reason.Traceback
	mayBeAnyones := found.Bare && found.Origin == traceback.UnknownOrigin && t.entity == ""
	return (mayBeAnyones || !found.HasException()) && !isSpecific(t.match)
}

// shortInput keeps the lines of an input for as long as they could be one error that was wrapped.
type shortInput struct {
	first    logline.Line
	texts    []string
	ruledOut bool
}

func (in *shortInput) add(l *logline.Line) {
	const maxWrapped = 4
	startsAnother := len(in.texts) > 0 && l.Level != logline.Unmarked
	in.ruledOut = in.ruledOut || startsAnother || l.Level == logline.Quiet || len(in.texts) == maxWrapped
	if in.ruledOut {
		return
	}
	if len(in.texts) == 0 {
		in.first = *l
	}
	in.texts = append(in.texts, l.Text)
}

// unwrapped joins a few lines that match nothing apart, as when one names a download and the next its error.
func (p *paste) unwrapped() []*trace {
	if p.short.ruledOut || len(p.short.texts) < 2 || p.matcher.recovered {
		return nil
	}
	whole := p.short.first
	whole.Text = strings.Join(p.short.texts, " ")
	p.recordIfKnown(&whole)
	return p.matcher.shown()
}

func (p *paste) recordIfKnown(l *logline.Line) bool {
	m := p.matcher.catalog.Read(logline.Collapse(l.Text)).Match
	known := m.Signature != nil && !m.NeedsTime()
	if known {
		p.matcher.recordQuote(l, m)
	}
	return known
}

// quoted reads what a person has quoted, or has pasted alone.
func (p *paste) quoted() []*trace {
	if p.matcher.isLog || p.matcher.recovered {
		return nil
	}
	var taken []int
	for _, l := range p.quotes.candidates() {
		if m, ok := p.matcher.catalog.MatchQuoted(l.Text); ok && !slices.Contains(taken, l.Number) {
			p.matcher.recordQuote(&l, m)
			taken = append(taken, l.Number)
		} else if strings.HasPrefix(l.Text, "ERROR ") {
			l.Level = logline.Error
			p.commands.add(&l)
		}
	}
	return p.matcher.shown()
}

// inProse takes the lines that may be a person's.
func (p *paste) inProse() []*trace {
	if p.matcher.isLog && !p.matcher.failed {
		return nil
	}
	return slices.DeleteFunc(p.matcher.traces.inState(standing), func(t *trace) bool { return t.confidence != fromProse })
}

// inEveryHook takes a known failure that each of an excerpt's last hooks met. That they passed has not ended it.
func (p *paste) inEveryHook() []*trace {
	const enough = 3
	found := slices.DeleteFunc(p.matcher.traces.inState(dropped), func(t *trace) bool {
		return t.hooks < enough || t.confidence < waiting
	})
	for _, t := range found {
		t.state, t.passing = standing, false
	}
	return found
}

// failedDownload takes a piece of cloud-init's output.
func (p *paste) failedDownload() []*trace {
	if t := p.cloudInit.reason(p.matcher.catalog, ""); t != nil {
		return []*trace{t}
	}
	return nil
}

// commandErrors tries each once more, now that it has all its lines.
func (p *paste) commandErrors() []*trace {
	var unknown []*trace
	for _, l := range p.commands.kept {
		if !p.recordIfKnown(&l.Line) {
			unknown = append(unknown, p.unknown(&l.Line))
		}
	}
	if shown := p.matcher.shown(); len(shown) > 0 {
		return shown
	}
	return unknown
}

// otherExceptions takes the last exception of a test or a client.
func (p *paste) otherExceptions() []*trace {
	for _, found := range slices.Backward(p.loose.Tracebacks()) {
		if isOfOtherProgram(found) && found.IsTyped() {
			t := reasonTrace(found.Reason, "", p.matcher.source.File)
			t.match = p.matcher.catalog.Fallback(unknownError, t.first.Text)
			return []*trace{t}
		}
	}
	return nil
}

func (p *paste) failureAlone() []*trace {
	if l := p.quotes.failure(); l != nil && !p.matcher.isLog && !p.matcher.recovered {
		return []*trace{p.unknown(l)}
	}
	return nil
}

func (p *paste) fatalError() []*trace {
	if p.matcher.fatal.Number == 0 {
		return nil
	}
	return []*trace{p.unknown(&p.matcher.fatal)}
}

// cutTraceback takes an excerpt that ends where a charm's traceback would begin.
func (p *paste) cutTraceback(lines int) []*trace {
	l := &p.matcher.uncaught
	if l.Number == 0 || lines-l.Number > 1 { // a blank line or a fence may follow
		return nil
	}
	return []*trace{p.unknown(l)}
}

// loopingWorker takes an agent's worker that keeps failing up to an excerpt's end. Once or twice is routine.
// A charm's error is not taken so: a healthy charm may log one in every hook.
func (p *paste) loopingWorker() []*trace {
	const enough = 3
	m := p.matcher
	for _, l := range m.telling.kept {
		endsWorker := strings.Contains(l.Text, " manifold worker returned unexpected error: ")
		if endsWorker && l.count >= enough && m.outputLines-l.lastOutput <= endsWithin {
			t := unknownTrace(m.catalog, l.entity, l.Quote)
			t.count, t.firstTime, t.lastTime = l.count, l.firstTime, l.lastTime
			return []*trace{t}
		}
	}
	return nil
}

func (p *paste) lastWarnings() (found []*trace) {
	for _, l := range p.kubectl.warnings {
		found = append(found, p.unknown(&l))
	}
	return found
}

func (p *paste) unstartedPods() []*trace {
	for _, l := range p.kubectl.unstarted {
		p.matcher.recordQuote(&l, p.matcher.catalog.Fallback(unknownStuck, l.Text))
	}
	return p.matcher.shown()
}

func (p *paste) unknown(l *logline.Line) *trace {
	quote := l.Quote(p.matcher.source.File)
	if isTitled(l) {
		quote.Text = logline.Clip(logline.Collapse(l.Whole))
	}
	t := unknownTrace(p.matcher.catalog, l.Entity, quote)
	t.firstTime, t.lastTime = l.Time, l.Time
	return t
}
