package logscan

import (
	"cmp"
	"slices"
	"time"

	"jtop/internal/clock"
	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

func (j *joined) finding(g *group) Finding {
	best := g.traces[0]
	f := Finding{
		Match: best.match, Key: g.key, File: model.Clean(best.first.File), Line: best.first.Line, Caught: best.caught,
		Pasted: j.logNamed(best.first.File).source.Kind == Paste,
	}
	var keys []model.Key
	for _, t := range g.counted() {
		f.Count += t.count
		f.Otherwise += t.otherwise
		f.First, f.Last = earlier(f.First, t.firstTime), clock.Later(f.Last, t.lastTime)
		if hook := model.Clean(t.hook()); hook != "" && !slices.Contains(f.Hooks, hook) {
			f.Hooks = append(f.Hooks, hook)
		}
	}
	f.Count = max(f.Count, 1)
	for _, t := range g.showing() {
		if t.entity != "" {
			keys = append(keys, entityKey(model.Clean(t.entity)))
		}
	}
	slices.SortFunc(keys, model.Key.Compare)
	for _, key := range slices.Compact(keys) {
		f.Entities = append(f.Entities, key.ID)
	}
	if best.log != nil {
		f.Scope = best.log.describedPod.scope(keys)
	} else {
		f.Scope = describedPod{}.scope(keys)
	}
	f.Scope = withModelType(f.Scope, j.logNamed(best.first.File).facts.ModelType)
	j.explain(&f, g)
	f.Match.Line, f.Cause.Match.Line = model.Clean(f.Match.Line), model.Clean(f.Cause.Match.Line)
	f.Evidence = g.evidence(j.errorsBeside(g))
	return f
}

// counted is the failures of a hook or the times of a traceback, or else all lines.
func (g *group) counted() []*trace {
	best, all := g.traces[0], slices.Concat(g.traces, g.consequences)
	switch {
	case best.isStray():
		return g.traces
	case best.hook() == "":
		return all
	}
	hooks := slices.DeleteFunc(all, func(t *trace) bool { return t.hook() == "" })
	isMention := func(t *trace) bool { return t.log != nil }
	if slices.ContainsFunc(hooks, func(t *trace) bool { return !isMention(t) }) {
		return slices.DeleteFunc(hooks, isMention)
	}
	return hooks
}

// showing is the traces whose entities have the problem themselves.
func (g *group) showing() []*trace {
	best := g.traces[0]
	isOwn := func(t *trace) bool {
		ofCharm := t.hook() != "" || t.isStray() || t.inHook && best.entity == ""
		return t.match.Signature == best.match.Signature || ofCharm && (best.hook() != "" || best.isStray())
	}
	own := slices.Clone(g.traces)
	for _, t := range g.consequences {
		if isOwn(t) {
			own = append(own, t)
		}
	}
	return own
}

func (g *group) lastTime() (last time.Time) {
	for _, t := range g.traces {
		last = clock.Later(last, t.lastTime)
	}
	return last
}

// explaining is the trace with the best reason, or nil.
func (g *group) explaining() *trace {
	best := g.traces[0]
	if best.reason.IsTyped() || best.hook() == "" && best.reason != nil {
		return best
	}
	for _, t := range g.consequences {
		if t.reason.IsTyped() && (!t.caught || best.reason == nil) {
			return t
		}
	}
	if best.reason == nil {
		return nil
	}
	return best
}

// explain gives a finding its exception and cause.
func (j *joined) explain(f *Finding, g *group) {
	best, t := g.traces[0], g.explaining()
	if t != nil {
		f.Exception = t.reason.Exception(model.Clean(cmp.Or(best.hook(), t.reason.Hook)))
	}
	if best.hook() == "" && (t == nil || t.isOfOtherProgram()) {
		return
	}
	f.Cause = causeOf(j.catalog, catalog.Facts{ModelType: f.Scope.ModelType}, f.Exception)
	if other := g.failureInHook(); other != nil && !isSpecific(f.Cause.Match) && f.Cause.Says == "" && mayHideCause(t) {
		f.Cause = catalog.Cause{Match: other.match}
	}
	switch {
	case !best.isStray() || f.Match.Signature == nil: // a failed hook keeps its signature, and a lead has none
	case f.Cause.Match.Signature != nil:
		f.Match = f.Cause.Match
	case f.Match.Signature.ID == charmException:
		f.Cause.Match = f.Match
	}
}

func (t *trace) isOfOtherProgram() bool {
	return t.match.Signature != nil && t.match.Signature.ID == unknownError && t.reason.IsTyped()
}

// mayHideCause is false of an exception that is a cause in itself, as a KeyError that ended a hook is.
func mayHideCause(t *trace) bool {
	if t == nil || !t.reason.IsTyped() {
		return true
	}
	return t.caught || t.reason.Traceback.Bare || t.reason.Traceback.IsOfCommand()
}

// failureInHook is the most specific of the known failures that the charm logged, or nil.
func (g *group) failureInHook() (best *trace) {
	for _, t := range g.consequences {
		isFailure := t.inHook && isSpecific(t.match) && t.confidence >= waiting
		if isFailure && (best == nil || t.isSurerThan(best)) {
			best = t
		}
	}
	return best
}

func (t *trace) isSurerThan(other *trace) bool {
	return cmp.Or(
		cmp.Compare(t.confidence, other.confidence), cmp.Compare(t.match.Precedence(), other.match.Precedence()),
	) > 0
}
