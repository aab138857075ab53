package ui

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/monitor/fleet"
	"jtop/model"
	"jtop/ui/internal/task"
)

// listedModels is the models of a Models. They are only listed, so each is unread until it is opened.
type listedModels struct {
	models  Models
	sources *sourceSet
	events  modelEvents
	// stop ends the listing, and the opening of a model, when the list leaves the screen.
	stopListing, stopOpening func()
}

func (l *listedModels) start(ctx context.Context) tea.Cmd {
	ctx, l.stopListing = context.WithCancel(ctx)
	lists := make(chan []model.Summary)
	return tea.Batch(l.await(ctx, lists, nil), func() tea.Msg {
		defer close(lists)
		l.models.List(ctx, func(list []model.Summary) {
			select {
			case lists <- slices.Clone(list):
			case <-ctx.Done():
			}
		})
		return nil
	})
}

func (l *listedModels) await(ctx context.Context, lists <-chan []model.Summary, last []model.Summary) tea.Cmd {
	return task.Run(ctx, func() task.Then {
		list, more := <-lists
		return func() tea.Cmd {
			if !more {
				return l.events.judged(unreadVerdict(last, true))
			}
			return tea.Batch(l.events.judged(unreadVerdict(list, false)), l.await(ctx, lists, list))
		}
	})
}

func unreadVerdict(list []model.Summary, complete bool) *fleet.Verdict {
	v := &fleet.Verdict{Complete: complete}
	for _, s := range list {
		m := fleet.Model{
			Name: model.Clean(s.FullName()), Controller: model.Clean(s.Controller), Trouble: model.Clean(s.Trouble),
			Meta: model.Meta{Cloud: model.Clean(s.Cloud)},
		}
		if m.Name == "" { // a controller that could not list its models
			m.Name, m.Unknown = m.Controller+":*", true
		}
		v.Models = append(v.Models, m)
	}
	return v
}

func (l *listedModels) hidden() {
	cancel(&l.stopListing)
	cancel(&l.stopOpening)
}

func cancel(stop *func()) {
	if *stop != nil {
		(*stop)()
		*stop = nil
	}
}

// open leaves the old model on screen until the new one is open.
func (l *listedModels) open(ctx context.Context, name string, at model.Key) tea.Cmd {
	cancel(&l.stopOpening)
	watching, stop := context.WithCancel(ctx)
	l.stopOpening = stop
	return task.Run(watching, func() task.Then {
		source, err := l.models.Open(watching, name)
		if err != nil {
			return func() tea.Cmd {
				cancel(&l.stopOpening)
				l.events.failed(err)
				return nil
			}
		}
		l.sources.adopt(watching, source)
		return func() tea.Cmd {
			l.stopOpening = nil
			return l.events.opened(opening{ctx: watching, stop: stop, source: source, name: name, at: at})
		}
	})
}

// logIn is never called, since no listed model has an outage.
func (*listedModels) logIn(context.Context, string, func() tea.Cmd) tea.Cmd { return nil }
