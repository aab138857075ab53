// Package roster keeps the list of every controller's models, and tells those models whether their controller is up.
package roster

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"jtop/internal/clock"
	"jtop/internal/juju"
	"jtop/watch/internal/budget"
	"jtop/watch/internal/pace"
	"jtop/watch/internal/source"
)

// Lister is a login to a controller itself, as a *juju.Conn is.
type Lister interface {
	ListModels(context.Context) ([]juju.Model, error)
	// Done is closed, and Err set, when the connection has ended.
	Done() <-chan struct{}
	Err() error
	Close()
}

// Options say which models to list, and how.
type Options struct {
	Pattern Pattern
	Getenv  func(string) string
	Timing  source.Timing
	Periods pace.Periods
	Budgets *budget.Controllers
	// Follow keeps the lists current. Without it each controller is asked once.
	Follow bool
	// RewritesLogin says that Dial changes the stored login even when it fails, as the juju command does its cookies.
	RewritesLogin bool
	Dial          func(ctx context.Context, target juju.Target, mayPrompt bool) (Lister, error)
}

// Listing is what is known of one controller.
type Listing struct {
	Controller string
	// Models are those that match. Until the controller has answered they are as the client store has them.
	Models []juju.Model
	// Asked is false until the first attempt has ended.
	Asked bool
	// Outage is why the controller cannot be logged in to, and Unlisted why it did not list its models once it was.
	Outage, Unlisted error
	// Removed says that the controller has left the client store.
	Removed bool
}

// Roster is the controllers that match a pattern. It is safe for concurrent use.
type Roster struct {
	options Options

	mu          sync.Mutex
	controllers map[string]*Controller
}

// New reads the client store. An error is one that needed no network.
func New(options Options) (*Roster, error) {
	r := &Roster{options: options, controllers: map[string]*Controller{}}
	_, err := r.addNew()
	return r, err
}

// addNew adds the controllers that have come into the store.
func (r *Roster) addNew() (added []*Controller, err error) {
	store, err := juju.LoadStore(r.options.Getenv)
	if err != nil {
		return nil, err
	}
	names, err := r.options.Pattern.controllers(store)
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, name := range names {
		if r.controllers[name] == nil {
			target, _ := store.SelectController(name) // it is in the store, and a bootstrap shows at the first attempt
			r.controllers[name] = newController(target, &r.options)
			added = append(added, r.controllers[name])
		}
	}
	return added, err
}

func (r *Roster) all() []*Controller {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Collect(maps.Values(r.controllers))
}

// Controller returns one by name, or an error if it has left the store.
func (r *Roster) Controller(name string) (*Controller, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if c := r.controllers[name]; c != nil {
		return c, nil
	}
	return nil, fmt.Errorf("controller %q is no longer in the client store", name)
}

// Cached lists each controller as the client store has it.
func (r *Roster) Cached() []Listing {
	var listings []Listing
	for _, c := range r.all() {
		listings = append(listings, c.listing())
	}
	return listings
}

// Run calls update as each controller answers or fails, until ctx ends. Calls for one controller never overlap.
// A controller's models may log in only after update has returned.
func (r *Roster) Run(ctx context.Context, update func(Listing)) {
	var running sync.WaitGroup
	defer running.Wait()
	for added := r.all(); ; {
		for _, c := range added {
			running.Go(func() { r.keep(ctx, c, update) })
		}
		if !r.options.Follow || !clock.Sleep(ctx, r.options.Timing.List) {
			return
		}
		added, _ = r.addNew() // a store that cannot be read for now adds none
	}
}

func (r *Roster) keep(ctx context.Context, c *Controller, update func(Listing)) {
	if err := c.run(ctx, update); errors.Is(err, juju.ErrUnknownController) {
		update(Listing{Controller: c.name, Removed: true})
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.controllers, c.name)
	}
}

// NoMatch says that no model matches, and names the nearest.
func (r *Roster) NoMatch() error {
	var names []string
	for _, c := range r.all() {
		for _, m := range c.allModels() {
			names = append(names, c.name+":"+m.Name)
		}
	}
	slices.Sort(names)
	return r.options.Pattern.noMatch(names)
}
