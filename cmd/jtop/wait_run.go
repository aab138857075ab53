package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"syscall"
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/diagnose/progress"
	"jtop/internal/monitor"
	"jtop/internal/report"
	"jtop/model"
	"jtop/watch"
)

// waitSource is what a wait needs of a *watch.Session.
type waitSource interface {
	Wait(ctx context.Context, engine *diagnose.Engine, options watch.WaitOptions) error
	Current() *model.Snapshot
	Reached() bool
}

func (a *app) wait(ctx context.Context, w waitFlags) error {
	w.started = time.Now()
	ctx, cancel := context.WithTimeoutCause(ctx, time.Duration(w.timeout), errTimedOut)
	defer cancel()
	surviveBrokenPipes()
	a.queue = &stderrQueue{out: a.stderr}
	if err := a.configure(); err != nil {
		return err
	}
	options, done, err := a.watchOptions(watch.ModeWait)
	if err != nil {
		return err
	}
	defer done()
	session, err := watch.Open(options)
	if err != nil {
		return err
	}
	defer a.closeSession(session)

	document, err := a.awaitSettled(ctx, session, w)
	return errors.Join(err, a.writeWaitReport(ctx, document))
}

// awaitSettled waits, and returns the report and the error that gives the exit code.
// An update of the engine cannot be cancelled, and takes seconds for many thousands of distinct failures. If the
// overtime is not enough for it, the report goes without a diagnosis.
func (a *app) awaitSettled(ctx context.Context, source waitSource, w waitFlags) (report.Document, error) {
	late, stop := withOvertime(ctx)
	defer stop()
	a.diagnose.Goal = w.goal
	engine := diagnose.NewEngine(a.diagnose)
	teller := newProgress(a, engine, source.Reached)
	var summary progress.Summary
	options := watch.WaitOptions{
		Settle: w.settle, ErrorGrace: w.errorGrace, BlockedGrace: time.Duration(w.blockedGrace),
		Progress: teller.update, Summary: &summary,
	}
	engineIsFree, err := interruptible(late, func() (bool, error) {
		return true, source.Wait(ctx, engine, options)
	})
	teller.finish()
	if !engineIsFree {
		err = waitError(context.Cause(ctx), source)
		return a.undiagnosed(source.Current(), w.outcome(err), false), err
	}

	err = waitError(err, source)
	outcome, snap := w.outcome(err), engine.Snapshot()
	document, overrun := interruptible(late, func() (report.Document, error) {
		return report.FromWait(engine, outcome, err == nil), nil
	})
	if overrun != nil {
		return a.undiagnosed(snap, outcome, err == nil), err
	}
	document.SetProgress(summary)
	return document, err
}

func (w waitFlags) outcome(err error) string {
	elapsed := diagnose.FormatDuration(time.Since(w.started))
	if err != nil {
		return fmt.Sprintf("Gave up after %s: %v", elapsed, err)
	}
	return "Settled after " + elapsed + " of waiting."
}

// undiagnosed is a report that names the model and the outcome, and says that it has no more.
func (a *app) undiagnosed(snap *model.Snapshot, outcome string, confirmed bool) report.Document {
	engine := diagnose.NewEngine(a.diagnose)
	engine.Update(model.NewBuilder(snap.Meta).Snapshot(), time.Now())
	document := report.FromWait(engine, outcome, confirmed)
	reason := fmt.Sprintf("there was no time left to diagnose the model's %d entities; run `jtop status`", snap.Len())
	document.Notices = append(document.Notices, reason)
	document.Unsettled = nil
	if !confirmed {
		document.Unsettled = []report.Obstacle{{Reason: reason}}
		// An empty list of problems must not read as good news.
		document.Stale, document.Freshness = true, "not diagnosed"
	}
	return document
}

// writeWaitReport gives up on stdout only if it shares stderr's terminal or pipe, and that has lost its reader or is
// still stalled after the deadline. The exit code then has to tell the outcome alone.
func (a *app) writeWaitReport(ctx context.Context, document report.Document) error {
	a.queue.flush()
	if !a.sharesStderr() {
		return a.write(document)
	}
	late, stop := withOvertime(ctx)
	defer stop()
	_, err := interruptible(late, func() (struct{}, error) { return struct{}{}, a.write(document) })
	if errors.Is(err, errOvertime) || errors.Is(err, syscall.EPIPE) {
		return nil
	}
	return err
}

func waitError(err error, source waitSource) error {
	switch {
	case errors.Is(err, monitor.ErrErrorLasted), errors.Is(err, monitor.ErrBlockedLasted),
		errors.Is(err, monitor.ErrRemoved):
		return exitError{exitFailed, err}
	case !errors.Is(err, errTimedOut):
		return connectError(err)
	case source.Reached():
		return exitError{exitTimeout, errors.New("the model was not settled at the timeout")}
	}
	reason := cmp.Or(source.Current().Meta.Link.Reason, "there was no answer")
	return exitError{exitUnreachable, errors.New("could not connect before the timeout: " + reason)}
}
