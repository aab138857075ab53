package evidence

import (
	"context"
	"strings"
	"time"

	"jtop/model"
	"jtop/watch/internal/source"
)

// The ranks of this task's jobs.
const (
	needsNoCall = iota
	forTrouble
	forPartner
)

// charms is the task that reads the charms of applications in trouble, and of those that they could be related to.
type charms struct {
	fetcher *charmFetcher
	apps    map[string]*application
	byURL   map[string]*charm
	// troubles holds troubleOf each unit and application that has one.
	troubles map[model.Key]string
	// seekers are the applications that seek a partner. While there is one, every charm is wanted.
	seekers map[string]bool
	// queue holds the applications of interest that may have work, and unread all whose charm may.
	queue, unread map[string]*application
}

func newCharms(env source.Env, reader CharmReader, calls caller) *charms {
	return &charms{
		fetcher:  &charmFetcher{caller: calls, feed: env.Feed, reader: reader},
		apps:     map[string]*application{},
		byURL:    map[string]*charm{},
		troubles: map[model.Key]string{},
		seekers:  map[string]bool{},
		queue:    map[string]*application{},
		unread:   map[string]*application{},
	}
}

func (c *charms) notice() string {
	if len(c.troubles) == 0 {
		return ""
	}
	return c.fetcher.unreadable.notice
}

func (c *charms) track(_ *model.Meta, key model.Key, e *model.Entity) bool {
	if key.Kind != model.Unit && key.Kind != model.Application {
		return false
	}
	name, _, _ := strings.Cut(key.ID, "/")
	app := c.apps[name]
	if app == nil {
		app = &application{name: name}
		c.apps[name] = app
	}
	wantedAll := len(c.seekers) > 0
	var charmNews bool
	if key.Kind == model.Application {
		charmNews = c.trackCharm(app, e)
		app.unrelated = hasUnrelatedEndpoint(e)
	} else if e != nil && hasAgent(e) {
		charmNews = app.start()
	}
	troubleNews := c.trackTrouble(app, key, troubleOf(e))

	delete(c.seekers, name)
	if app.seeksPartner() {
		c.seekers[name] = true
	}
	if e == nil && app.charm == nil && app.troubles == 0 {
		delete(c.apps, name)
	}
	if app.troubles > 0 && (charmNews || troubleNews) {
		c.queue[name] = app
		return true
	}
	partnerNews := charmNews || !wantedAll
	return partnerNews && len(c.seekers) > 0 && len(c.unread) > 0
}

// trackCharm reports whether an application has a new charm.
func (c *charms) trackCharm(app *application, e *model.Entity) bool {
	url := ""
	if e != nil {
		url = e.CharmURL
	}
	readded := e != nil && app.shown != nil && e.CharmFacts == nil // between two snapshots
	if app.charm != nil && app.charm.url == url && !readded {
		return false
	}
	if app.charm != nil {
		c.dropCharm(app)
	}
	if url == "" {
		return false
	}
	if c.byURL[url] == nil {
		c.byURL[url] = &charm{url: url}
	}
	app.charm = c.byURL[url]
	app.charm.users++
	c.unread[app.name] = app
	return true
}

func (c *charms) dropCharm(app *application) {
	app.charm.users--
	if app.charm.users == 0 {
		delete(c.byURL, app.charm.url)
		c.fetcher.unreadable.clear(app.charm.url)
	}
	c.fetcher.unreadable.clear(app.name)
	delete(c.unread, app.name)
	*app = application{name: app.name, troubles: app.troubles, sourcesStale: true}
}

// trackTrouble reports whether an application has to join the queue, to have its options read again.
func (c *charms) trackTrouble(app *application, key model.Key, trouble string) bool {
	was := c.troubles[key]
	if trouble == was {
		return false
	}
	if trouble == "" {
		delete(c.troubles, key)
		app.troubles--
		return false
	}
	if was == "" {
		app.troubles++
	}
	c.troubles[key] = trouble
	isQueued := app.sourcesStale && c.queue[app.name] == app
	app.sourcesStale = true
	return !isQueued
}

// reread has an application's options read at once, also if it is not in trouble.
func (c *charms) reread(name string) {
	app := c.apps[name]
	if app == nil {
		return
	}
	app.reconfigured, app.sourcesStale = true, true
	app.sourceReads = attempts{made: app.sourceReads.made}
	c.queue[name] = app
}

func (c *charms) jobs(bool) []job {
	jobs := c.jobsIn(c.queue, forTrouble)
	if len(c.seekers) > 0 {
		jobs = append(jobs, c.jobsIn(c.unread, forPartner)...)
	}
	return jobs
}

// jobsIn also drops the applications that have none.
func (c *charms) jobsIn(apps map[string]*application, rank int) []job {
	all := make([]job, 0, 2*len(apps))
	for name, app := range apps {
		var jobs []job
		isWanted := rank == forPartner || app.isOfInterest()
		if isWanted && app.charm != nil {
			jobs = c.jobsOf(app, rank)
		}
		if len(jobs) == 0 {
			delete(apps, name)
		}
		all = append(all, jobs...)
	}
	return all
}

func (c *charms) jobsOf(app *application, rank int) (jobs []job) {
	if reads := app.charm.reads; !reads.over {
		run := func(ctx context.Context) { c.fetcher.readCharm(ctx, app) }
		jobs = append(jobs, job{charmOf(app), reads.notBefore, rank, reads.made == 0, run})
	}
	if app.shown != app.charm.info {
		run := func(context.Context) { c.fetcher.show(app) }
		jobs = append(jobs, job{charmOf(app), time.Time{}, needsNoCall, true, run})
	}
	if reads := app.sourceReads; app.wantsSources() {
		run := func(ctx context.Context) { c.fetcher.readSources(ctx, app) }
		jobs = append(jobs, job{optionsOf(app), reads.notBefore, forTrouble, reads.made == 0, run})
	}
	return jobs
}
