package main

import (
	"context"
	"slices"
	"time"

	"jtop/internal/bundle"
	"jtop/internal/diagnose"
	"jtop/internal/monitor/fleet"
	"jtop/internal/report"
	"jtop/watch"
)

// diagnoseBundle reports on some of a bundle's models. brief leaves the table of entities out of the text.
func (a *app) diagnoseBundle(b *bundle.Bundle, models []*bundle.Model, brief bool) report.Document {
	parts := make([]report.BundledModel, len(models))
	for i, m := range models {
		engine := diagnose.NewEngine(a.diagnose)
		engine.Update(watch.Bundled(m, time.Time(a.asOf)).Snapshot(), time.Now())
		parts[i] = report.BundledModel{
			Name: m.Name, Engine: engine, HasStatus: m.HasStatus, Unread: m.Unread, Logs: m.Logs, Locate: m.Locate,
		}
	}
	account := report.Account{Files: tallies(b.Account.Read), Skipped: tallies(b.Account.Skipped)}
	return report.FromBundle(parts, account, b.Account.Notices, brief)
}

func tallies(counted []bundle.Tally) []report.Tally {
	converted := make([]report.Tally, len(counted))
	for i, tally := range counted {
		converted[i] = report.Tally(tally)
	}
	return converted
}

// showSaved runs the screen on what --from names.
func (a *app) showSaved(ctx context.Context) error {
	from, err := a.openFrom(ctx)
	switch {
	case err != nil:
		return err
	case from.bundle == nil:
		return a.runScreen(ctx, from.session, nil)
	case len(from.bundle.Models) == 1:
		return a.runScreen(ctx, watch.OpenBundled(from.bundle, from.models[0], time.Time(a.asOf)), nil)
	}
	return a.showBundle(ctx, from.bundle, from.models)
}

// showBundle begins with the worst of some of a bundle's models, and lets the user go to any other.
func (a *app) showBundle(ctx context.Context, b *bundle.Bundle, models []*bundle.Model) error {
	f := watch.BundledFleet(ctx, b, time.Time(a.asOf), a.fleetOptions())
	defer a.closeSession(f)
	verdict, err := firstComplete(ctx, f)
	if err != nil {
		return err
	}
	isWorst := func(m *bundle.Model) bool { return watch.ListedName(m) == verdict.Models[0].Name }
	first := models[max(slices.IndexFunc(models, isWorst), 0)]
	return a.runScreen(ctx, watch.OpenBundled(b, first, time.Time(a.asOf)), func() (*fleet.Fleet, error) { return f, nil })
}
