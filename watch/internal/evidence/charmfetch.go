package evidence

import (
	"context"
	"errors"
	"maps"
	"time"

	"jtop/internal/juju"
	"jtop/internal/status"
	"jtop/model"
	"jtop/watch/internal/feed"
)

// maxDoublings bounds the rest between two reads of a charm that is not complete: about an hour, from 15 s.
const maxDoublings = 8

// charmFetcher reads charms and options into the feed.
type charmFetcher struct {
	caller
	feed   *feed.Feed
	reader CharmReader
	// unreadable has a charm by its URL, and options by their application's name.
	unreadable unreadable
}

func charmOf(app *application) string   { return "the charm of " + app.name }
func optionsOf(app *application) string { return "which options of " + app.name + " are set" }

// readCharm reads until the reply is complete. Juju downloads a charm after the deploy has returned, and until then
// its metadata may be refused, be empty, or lack the actions.
func (f *charmFetcher) readCharm(ctx context.Context, app *application) {
	c := app.charm
	var info *juju.CharmInfo
	err := f.charged(ctx, func(ctx context.Context) (err error) {
		info, err = f.reader.CharmInfo(ctx, c.url)
		return err
	})
	if wasNotSent(err) {
		c.reads.notBefore = time.Now().Add(f.timing.FirstRetry)
		return
	}
	if !app.started && mayBeDownloading(info, err) {
		info, err = nil, nil
	}
	c.reads.note(err, f.timing.LastRetry<<min(c.reads.made, maxDoublings))
	f.unreadable.set(c.url, charmOf(app), err)
	if info != nil {
		c.info = info
		c.reads.over = len(info.Actions.Specs) > 0 || app.started && !isEmpty(info)
	}
}

func mayBeDownloading(info *juju.CharmInfo, err error) bool {
	if refusal, refused := errors.AsType[*juju.APIError](err); refused {
		return refusal.Code == "not found" || refusal.Code == "not yet available; try again later"
	}
	return err == nil && isEmpty(info)
}

func isEmpty(info *juju.CharmInfo) bool {
	endpoints := len(info.Meta.Provides) + len(info.Meta.Requires) + len(info.Meta.Peers)
	return endpoints+len(info.Options)+len(info.Actions.Specs) == 0
}

func (f *charmFetcher) readSources(ctx context.Context, app *application) {
	var sources juju.OptionSources
	err := f.charged(ctx, func(ctx context.Context) (err error) {
		sources, err = f.reader.OptionSources(ctx, app.name)
		return err
	})
	if wasNotSent(err) {
		app.sourceReads.notBefore = time.Now().Add(f.timing.FirstRetry)
		return
	}
	app.sourceReads.note(err, f.timing.OptionsGap)
	f.unreadable.set(app.name, optionsOf(app), err)
	app.sourcesStale = err != nil
	app.reconfigured = app.reconfigured && err != nil
	if !maps.Equal(sources, app.sources) { // after a failure the old ones go too, since they may no longer hold
		app.sources = sources
		f.show(app)
	}
}

// show gives the feed all that is known of an application's charm.
func (f *charmFetcher) show(app *application) {
	app.shown = app.charm.info
	facts := status.CharmFactsOf(app.shown, app.sources)
	f.feed.Update(func(u *feed.Update) { u.SetCharmFacts(model.Key{Kind: model.Application, ID: app.name}, facts) })
}
