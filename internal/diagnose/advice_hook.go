package diagnose

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"jtop/internal/diagnose/catalog"
	"jtop/internal/diagnose/logscan"
	"jtop/model"
)

// The most cells that an exception takes in a row, and in a sentence.
const (
	gistCells      = 60
	exceptionCells = 240
)

// explainHook words a failed hook by its exception, where that has been read, and by the other side of its relation.
func (d *draft) explainHook() {
	var others []string
	for _, side := range OtherSide(d.engine.snap, d.root.entity) {
		others = append(others, side.App)
	}
	if len(others) == 1 {
		d.scope.Remote = others[0]
	}
	d.Advice = d.root.finding.match.Advice(d.scope)
	d.addException()
	if len(others) > 1 {
		d.Why += " The other side is " + listOf(others, "or") + "."
	}
}

func (d *draft) addException() {
	own := exceptionOf(d.root.entity)
	shared, readOn := d.problem.Exception()
	d.exception = cmp.Or(own, shared)
	if d.exception == nil {
		return
	}
	cause := d.engine.Catalog.CauseOf(factsOf(&d.engine.snap.Meta), logscan.LinesToMatch(d.exception)...)
	d.Advice, d.cause = explainFailedHook(d.Advice, d.exception, cause, d.scope), idOf(cause)

	readOn, units := max(readOn, 1), d.problem.kinds[model.Unit]
	if readOn < units {
		d.Why += fmt.Sprintf(" The log was read on %d of the %d units.", readOn, units)
	}
	if own == nil {
		d.Summary = "on another unit, " + d.Summary
	}
}

// explainFailedHook rewords the advice for a failed hook by its exception and that one's cause. x may be nil.
func explainFailedHook(advice catalog.Advice, x *model.Exception, cause catalog.Cause, s catalog.Scope) catalog.Advice {
	ofCause := cause.Advice(s)
	if cause.Match.IsOnlyKind() && cause.Says == "" {
		ofCause.Summary = "" // the exception's own words say more, even cut short
	}
	if x == nil {
		advice.Why = cmp.Or(ofCause.Why, advice.Why)
	} else {
		advice.Summary = summariseException(x, ofCause.Summary)
		advice.Why = sentences(describeException(x, s.Remote), chainedCause(x, cause), ofCause.Why)
	}
	if cause.Match.Signature != nil {
		advice.Title, advice.Check, advice.Retry = ofCause.Title, cmp.Or(ofCause.Check, advice.Check), ofCause.Retry
		advice.Fix = ofCause.Fix + " Then run the hook again."
		advice.Commands = mergeCommands(ofCause.Commands, advice.Commands)
		advice.Matches = append(advice.Matches[:1:1], ofCause.Matches...)
	}
	return advice
}

// chainedCause quotes the earlier error that a cause was found in. It is "" if that is the exception itself.
func chainedCause(x *model.Exception, cause catalog.Cause) string {
	line := cause.Match.Line
	if line == x.String() || !slices.Contains(x.Causes, line) {
		return ""
	}
	return "Before that came: " + withFullStop(excerpt(line, exceptionCells))
}

// idOf is "" for a cause with no signature.
func idOf(cause catalog.Cause) string {
	if cause.Match.Signature == nil {
		return ""
	}
	return cause.Match.Signature.ID
}

// HookFailure says in one line why a unit's hook failed, as in "install failed: KeyError: 'port' (charm.py:88)".
// It is "" if that has not been read.
func HookFailure(e *model.Entity) string {
	x := exceptionOf(e)
	if x == nil {
		return ""
	}
	return x.Hook + " failed: " + excerpt(x.String(), exceptionCells) + frameOf(x)
}

// exceptionOf returns why a unit's hook failed, or nil. Older recordings have only its line, as evidence.
func exceptionOf(e *model.Entity) *model.Exception {
	switch {
	case e.Kind != model.Unit || e.FailingHook() == "":
		return nil
	case e.Exception == nil && len(e.Evidence) > 0:
		return &model.Exception{Hook: e.FailingHook(), Message: e.Evidence[0]}
	}
	return e.Exception
}

func frameOf(x *model.Exception) string {
	if x.File == "" {
		return ""
	}
	name := x.File[strings.LastIndex(x.File, "/")+1:]
	return fmt.Sprintf(" (%s:%d)", name, x.Line)
}

func describeException(x *model.Exception, remote string) string {
	hook := "The " + x.Hook + " hook"
	if remote != "" {
		hook += ", on the relation with " + remote + ","
	}
	text := hook + " ended in: " + excerpt(x.String(), exceptionCells) + frameOf(x)
	return withFullStop(text)
}

var errnoPrefix = regexp.MustCompile(`^\[Errno -?\d+\] `)

// summariseException prefers the exception's own words, less its module or errno. If those are too long for a row,
// the summary of its cause says more than their beginning would.
func summariseException(x *model.Exception, ofCause string) string {
	short := *x
	short.Type = x.Type[strings.LastIndex(x.Type, ".")+1:]
	if errno := errnoPrefix.FindString(x.Message); errno != "" {
		short.Type, short.Message = "", x.Message[len(errno):]
	}
	gist := short.String()
	if ansi.StringWidth(gist) > gistCells && ofCause != "" {
		return x.Hook + " failed: " + strings.TrimSuffix(ofCause, ".") + frameOf(x)
	}
	return x.Hook + " failed: " + excerpt(gist, gistCells) + frameOf(x)
}
