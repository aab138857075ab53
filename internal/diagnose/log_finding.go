package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"jtop/internal/diagnose/catalog"
	"jtop/internal/diagnose/logscan"
	"jtop/model"
)

// collectionSlack is how much later than a status a failure may be logged, and still be taken to have come before it.
const collectionSlack = 2 * time.Minute

// scopeOfFinding adds what a status knows of the model and the entity. status may be nil.
func scopeOfFinding(f logscan.Finding, status *Engine) catalog.Scope {
	own := f.Scope
	if status == nil {
		return own
	}
	if n := status.graph.nodes[model.Key{Kind: own.Kind, ID: own.ID}]; n != nil {
		return scopeOf(n, status.snap, status.graph)
	}
	s := modelScope(&status.snap.Meta)
	s.Kind, s.ID, s.App, s.Unit = own.Kind, own.ID, own.App, own.Unit
	s.Machine, s.Host, s.Pod = own.Machine, own.Host, own.Pod
	s.Namespace, s.ModelType = cmp.Or(own.Namespace, s.Namespace), cmp.Or(s.ModelType, own.ModelType)
	return s
}

// namesCause is false of a finding that says only that something has failed or is waiting.
func namesCause(f logscan.Finding) bool {
	s := causeIn(f).Match.Signature
	return s != nil && !s.NeedsTime() && s.ID != charmException && s.ID != unknownError
}

// causeIn is that of a finding's exception, or else its own match.
func causeIn(f logscan.Finding) catalog.Cause {
	if f.Exception != nil || len(f.Hooks) > 0 {
		return f.Cause
	}
	return catalog.Cause{Match: f.Match}
}

func describeFinding(f logscan.Finding, status *Engine) Description {
	signature, scope := f.Match.Signature, scopeOfFinding(f, status)
	d := Description{
		Advice: f.Match.Advice(scope), ID: findingID(f, "log"), Signature: signature.ID, Severity: Error,
		Entities: f.Entities, Exception: f.Exception, Cause: idOf(f.Cause), Extent: extentOf(f),
	}
	raised := f.Exception != nil && f.Exception.Type != "" && !f.Caught
	d.namesCause = namesCause(f) || raised && signature.ID != unknownError
	if signature.Severity == Warning.String() || f.Caught && !namesCause(f) {
		d.Severity = Warning
	}
	switch {
	case len(f.Hooks) > 0:
		d.Advice = explainFailedHook(d.Advice, f.Exception, f.Cause, scope)
	case f.Exception != nil && signature.ID != unknownError:
		d.Advice = explainTraceback(d.Advice, f, scope)
	}
	d.addLines(f)
	return d
}

// explainTraceback words an exception that no failed hook is known for.
func explainTraceback(advice catalog.Advice, f logscan.Finding, scope catalog.Scope) catalog.Advice {
	ofCause := f.Cause.Advice(scope)
	verb := "raised"
	if f.Caught {
		verb = "logged"
	}
	if hook := f.Exception.Hook; hook != "" {
		verb += " in " + hook
	}
	said := fmt.Sprintf("%s %s: %s", cmp.Or(scope.Unit, "The charm"), verb, excerpt(f.Exception.String(), exceptionCells))
	whole := withFullStop(said + frameOf(f.Exception))
	advice.Why = sentences(whole, chainedCause(f.Exception, f.Cause), ofCause.Why)
	if f.Caught && !namesCause(f) {
		advice.Title = "The charm logged an exception"
		advice.Why = said + frameOf(f.Exception) + ". It may have gone on, since no failed hook is logged."
	}
	if len(ofCause.Commands) > 0 || scope.Unit != "" { // else the placeholders of a log's commands do better
		advice.Commands = ofCause.Commands
	}
	return advice
}

func quoteLog(text string) string {
	return "The log says: " + withFullStop(excerpt(text, exceptionCells))
}

func findingID(f logscan.Finding, origin string) string {
	return (&Problem{id: problemID{f.Match.Signature.ID, strings.TrimSpace(origin + " " + f.Key)}}).ID()
}

// join adds what a log shows to a problem of the status, which keeps its signature.
func (d *Description) join(f logscan.Finding) {
	cause := causeIn(f)
	switch {
	case d.IsFailedHook():
		d.joinToHook(f, cause)
	case d.Signature == idOf(cause) || !d.wantsCause():
	case namesCause(f):
		ofCause := cause.Advice(d.scope)
		if f.Exception == nil {
			ofCause = f.Match.Advice(d.scope)
		}
		ofCause.Commands = mergeCommands(ofCause.Commands, d.Commands)
		ofCause.Matches = slices.Concat(d.Matches, ofCause.Matches)
		d.Advice, d.Cause, d.namesCause = ofCause, idOf(cause), true
		d.Severity = max(d.Severity, Warning)
	case len(f.Evidence) > 0:
		d.Why = sentences(d.Why, quoteLog(f.Evidence[0].Text))
	}
	if d.Exception == nil && f.Exception != nil && f.Exception.Type != "" {
		d.Exception = f.Exception
	}
	d.addLines(f)
}

// joinToHook words a failed hook anew if the log knows more than the engine was told.
func (d *Description) joinToHook(f logscan.Finding, cause catalog.Cause) {
	if d.Exception == nil && f.Exception != nil {
		x := *f.Exception
		x.Hook = d.hook
		d.Exception = &x
	} else if isVague := d.Cause == "" || d.Cause == charmException; !isVague || !namesCause(f) {
		return
	}
	d.Advice, d.Cause, d.namesCause = explainFailedHook(d.Advice, d.Exception, cause, d.scope), idOf(cause), true
}

// addLines gives a problem the place of the first finding that shows it, and the evidence of all.
func (d *Description) addLines(f logscan.Finding) {
	if d.Count == 0 && f.Match.Signature != nil { // a lead is no sighting of the problem itself
		d.Count, d.File, d.Line, d.First, d.Last = f.Count, f.File, f.Line, f.First, f.Last
	}
	if isQuotedInParts(f) {
		d.Evidence = slices.DeleteFunc(d.Evidence, func(line string) bool { return line == f.Match.Line })
	}
	for _, quote := range f.Evidence {
		if !slices.Contains(d.Evidence, quote.Text) {
			d.Evidence = append(d.Evidence, quote.Text)
		}
		d.Quotes = appendNew(d.Quotes, quote)
	}
}

// isQuotedInParts is true where several lines were matched as one, as a download and its error are.
func isQuotedInParts(f logscan.Finding) bool {
	isLastPart := func(q logscan.Quote) bool { return strings.HasSuffix(f.Match.Line, " "+q.Text) }
	return slices.ContainsFunc(f.Evidence, isLastPart)
}

func extentOf(f logscan.Finding) string {
	place := fmt.Sprintf("line %d", f.Line)
	if f.File != "" {
		place = fmt.Sprintf("%s:%d", f.File, f.Line)
	}
	switch {
	case f.Otherwise > 0:
		place = fmt.Sprintf("%s from %s and %s for another reason",
			times(max(f.Count-f.Otherwise, 1)), place, times(f.Otherwise))
	case f.Count == 1:
	case len(f.Hooks) > 0 || f.Exception != nil:
		place = fmt.Sprintf("%d times from %s", f.Count, place)
	default:
		place = fmt.Sprintf("%d lines from %s", f.Count, place)
	}
	if period := formatPeriod(f.First, f.Last); period != "" {
		return place + ", " + period
	}
	return place
}
