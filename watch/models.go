package watch

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"jtop/internal/juju"
	"jtop/model"
)

// Models lists and opens the models of every controller in the client store. Its sessions share their logins and their recording.
type Models struct{ options Options }

// NewModels returns a Models whose sessions are like one opened with the given options.
func NewModels(options Options) *Models {
	options.fillDefaults()
	return &Models{options}
}

// First opens the model that the options name.
func (m *Models) First() (*Session, error) { return Open(m.options) }

// Open opens another model, by its full name, and waits until it has Started. It never prompts.
func (m *Models) Open(ctx context.Context, fullName string) (*Session, error) {
	options := m.options
	options.Model, options.Controller, options.Password, options.Visit = fullName, "", nil, nil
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
	store, err := juju.LoadStore(m.options.getenv)
	if err != nil {
		update([]model.Summary{{Trouble: model.Clean(err.Error())}})
		return
	}
	controllers := store.Controllers()
	lists := make([][]model.Summary, len(controllers))
	for i, controller := range controllers {
		lists[i] = cachedModels(controller, "")
	}
	update(slices.Concat(lists...))
	if m.options.ViaCLI {
		return
	}
	var mu sync.Mutex
	var asking sync.WaitGroup
	for i, controller := range controllers {
		asking.Go(func() {
			list, err := m.ask(ctx, store, controller.Name)
			if err != nil {
				list = cachedModels(controller, brief(err))
			}
			mu.Lock()
			defer mu.Unlock()
			if lists[i] = list; ctx.Err() == nil {
				update(slices.Concat(lists...))
			}
		})
	}
	asking.Wait()
}

func (m *Models) ask(ctx context.Context, store *juju.Store, controller string) ([]model.Summary, error) {
	ctx, cancel := context.WithTimeout(ctx, m.options.timing.call)
	defer cancel()
	target, err := store.SelectController(controller)
	if err != nil {
		return nil, err
	}
	conn, err := m.options.connect(ctx, target, false)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	models, _, err := conn.ListModelSummaries(ctx)
	var list []model.Summary
	for _, each := range models {
		s := summaryOf(controller, each.Model)
		s.Cloud, s.Status = model.Clean(strings.TrimSuffix(each.Cloud+"/"+each.Region, "/")), model.Clean(each.Status.Status)
		s.Machines, s.Units = each.Machines, each.Units
		list = append(list, s)
	}
	return list, err
}

func cachedModels(controller juju.Controller, trouble string) []model.Summary {
	models := controller.Models
	if len(models) == 0 && trouble != "" {
		models = []juju.Model{{}} // a row to say it in
	}
	list := make([]model.Summary, len(models))
	for i, cached := range models {
		list[i] = summaryOf(controller.Name, cached)
		list[i].Trouble = model.Clean(trouble)
	}
	return list
}

func summaryOf(controller string, m juju.Model) model.Summary {
	var meta model.Meta
	nameAfter(&meta, juju.Target{Model: m})
	return model.Summary{Controller: model.Clean(controller), Owner: model.Clean(meta.Owner), Name: model.Clean(meta.Name), Type: model.Clean(m.Type)}
}
