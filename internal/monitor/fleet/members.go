package fleet

import (
	"context"
	"strings"
	"sync/atomic"

	"jtop/internal/monitor"
	"jtop/model"
)

// controller is a listing, and the sessions that it has led to. It is guarded by the fleet's lock.
type controller struct {
	Listing
	// members are by full name.
	members map[string]*member
	// listed is set once the controller has listed its models. Those that come later wait for their turn.
	listed bool
}

// member is one model with its session and monitor, which last for as long as it does.
type member struct {
	Listed
	name, controller string
	session          Session
	monitor          *monitor.Monitor
	reader           *monitor.Reader
	stop             context.CancelFunc
	// entered counts the entries that have not left. It is guarded by the fleet's lock.
	entered int
	// ended is set once the session will bring no more.
	ended atomic.Bool
	// summary belongs to whoever is publishing.
	summary summary
}

// fullName is only the listed name for a bundle's model, whose controller has none.
func fullName(controller string, m Listed) string {
	return model.Clean(strings.TrimPrefix(controller+":"+m.Name, ":"))
}

func (f *Fleet) update(listing Listing) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.finished {
		return
	}
	c := f.controllers[listing.Controller]
	if c == nil {
		c = &controller{members: map[string]*member{}}
		f.controllers[listing.Controller] = c
	}
	if c.Trouble != nil && listing.Trouble != nil {
		listing.Trouble.Since = c.Trouble.Since
	}
	c.Listing = listing
	f.reconcile(c)
	if listing.Asked && listing.Trouble == nil {
		c.listed = true
	}
}

// reconcile closes the sessions of models that have gone, and opens those of new ones. The lock is held.
func (f *Fleet) reconcile(c *controller) {
	defer f.signal()
	wanted := map[string]Listed{}
	for _, m := range c.Models {
		wanted[fullName(c.Controller, m)] = m
	}
	for name, m := range c.members {
		// One that has ended but is still listed, as after a migration that was aborted, is opened anew.
		outdated := wanted[name] != m.Listed || m.ended.Load() && c.listed && c.Trouble == nil
		if outdated && m.entered == 0 {
			m.session.Cancel() // or one that only the store knew could be dialled before it is closed
			m.stop()
			delete(c.members, name)
		}
	}
	for name, m := range wanted {
		if c.members[name] == nil && f.running.Err() == nil {
			f.open(c, name, m)
		}
	}
	if c.Removed && len(c.members) == 0 {
		delete(f.controllers, c.Controller)
	}
}

func (f *Fleet) open(c *controller, name string, listed Listed) {
	session, err := f.directory.Open(c.Controller, listed, !c.listed)
	if err != nil {
		return // it shows as unread, and the next listing tries again
	}
	ctx, stop := context.WithCancel(f.running)
	m := &member{Listed: listed, name: name, controller: c.Controller, session: session, stop: stop}
	m.summary.bundled, _ = session.(monitor.Bundled)
	session.SetOnScreen(false)
	m.monitor = monitor.Start(ctx, session, f.options)
	m.reader = m.monitor.NewReader()
	c.members[name] = m
	f.tasks.Go(func() {
		for m.reader.Wait(ctx) == nil {
			f.signal()
		}
		<-ctx.Done() // a monitor that has been finished for a report leaves its session open
		f.noteLoss(m.monitor.Close())
	})
}
