package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"jtop/internal/monitor"
	"jtop/internal/monitor/fleet"
	"jtop/internal/report"
	"jtop/watch"
)

// fleetStatus reports on every model that has been read by ctx's deadline, and on why the others have not.
func (a *app) fleetStatus(ctx context.Context, options watch.Options) error {
	late, stop := withOvertime(ctx) // what has been read must outlive the deadline
	defer stop()
	f, err := watch.NewModels(options).Fleet(late, a.model, a.controller, monitor.Options{Diagnose: a.diagnose})
	if err != nil {
		return err
	}
	defer a.closeSession(f)

	var verdict *fleet.Verdict
	document, err := interruptible(late, func() (report.Document, error) {
		whole, err := f.Whole(ctx)
		if err != nil {
			return report.Document{}, err
		}
		verdict = whole
		return report.FromFleet(f, verdict), nil
	})
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
		return context.Cause(ctx)
	case errors.Is(err, errOvertime):
		return connectError(err)
	case err != nil:
		return err
	}
	return a.deliver(document, a.nothingRead(f, verdict, &document))
}

// nothingRead is the failure of a report that has no model's status, and otherwise nil.
func (a *app) nothingRead(f *fleet.Fleet, v *fleet.Verdict, document *report.Document) error {
	if slices.ContainsFunc(v.Models, func(m fleet.Model) bool { return m.IsCurrent() }) {
		return nil
	}
	err := unreadError("no model could be read", document)
	anyMatches := slices.ContainsFunc(v.Models, func(m fleet.Model) bool { return !m.Unknown })
	anyListed := slices.ContainsFunc(document.Controllers, func(c report.Controller) bool { return c.Listed })
	if !anyMatches && anyListed {
		return fmt.Errorf("%w; on the other controllers, %w", err, f.NoMatch())
	}
	return err
}
