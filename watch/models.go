package watch

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"jtop/internal/environ"
	"jtop/internal/juju"
	"jtop/model"
	"jtop/watch/internal/jujuapi"
	"jtop/watch/internal/pace"
	"jtop/watch/internal/source"
)

// Models lists and opens the models of every controller in the client store. Its sessions share their logins, their
// recording, and the tenth of each controller's time that they may use.
type Models struct {
	options Options
	// first is the session of First, until a fleet takes it over.
	first atomic.Pointer[member]
}

// NewModels returns a Models whose sessions are like one opened with the given options.
func NewModels(options Options) *Models {
	options.fillDefaults()
	return &Models{options: options}
}

// First opens the model that the options name.
func (m *Models) First() (*Session, error) {
	options := m.options
	options.seat = pace.NewSeat()
	s, err := Open(options)
	if err == nil {
		m.first.Store(&member{Session: s, seat: options.seat})
	}
	return s, err
}

// CloseFirst closes the session of First, unless a fleet has taken it over.
func (m *Models) CloseFirst() error {
	if first := m.first.Swap(nil); first != nil {
		return first.Close()
	}
	return nil
}

// Open opens another model, by its full name, and waits until it has Started. It never prompts.
func (m *Models) Open(ctx context.Context, fullName string) (*Session, error) {
	options := m.options
	options.Model, options.Controller = fullName, ""
	options.Password, options.Visit = nil, nil
	s, err := Open(options)
	if err != nil {
		return nil, err
	}
	if err := s.Started(ctx); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// List calls update with the whole list: first as the store has it, and again as each controller answers.
func (m *Models) List(ctx context.Context, update func([]model.Summary)) {
	store, err := juju.LoadStore(environ.List(m.options.Environ).Get)
	if err != nil {
		update([]model.Summary{{Trouble: model.Clean(err.Error())}})
		return
	}
	controllers := store.Controllers()
	lists := make([][]model.Summary, len(controllers))
	for i, controller := range controllers {
		lists[i] = jujuapi.CachedModels(controller, "")
	}
	update(slices.Concat(lists...))
	if m.options.ViaCLI {
		return
	}
	var mu sync.Mutex
	var asking sync.WaitGroup
	for i, controller := range controllers {
		asking.Go(func() {
			list := m.ask(ctx, store, controller)
			mu.Lock()
			defer mu.Unlock()
			lists[i] = list
			if ctx.Err() == nil {
				update(slices.Concat(lists...))
			}
		})
	}
	asking.Wait()
}

// ask lists a controller's models, or those that the store has cached if it does not answer.
func (m *Models) ask(ctx context.Context, store *juju.Store, controller juju.Controller) []model.Summary {
	ctx, cancel := context.WithTimeout(ctx, m.options.timing.Call)
	defer cancel()
	list, err := jujuapi.ListModels(ctx, m.options.login(), store, controller.Name)
	if err != nil {
		return jujuapi.CachedModels(controller, source.Cause(err))
	}
	return list
}
