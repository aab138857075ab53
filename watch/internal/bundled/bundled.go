// Package bundled is the source that shows one model of a crashdump, a sosreport or a folder of logs.
package bundled

import (
	"context"
	"slices"

	"jtop/internal/bundle"
	"jtop/internal/diagnose"
	"jtop/internal/diagnose/logscan"
	"jtop/internal/status"
	"jtop/model"
)

// Source shows a model that has been read. Only its logs are read again, on demand.
type Source struct {
	Bundle *bundle.Bundle
	Model  *bundle.Model
}

// Run returns at once.
func (Source) Run(context.Context) error { return nil }

// Status is the model's own with the bundle's notices. With none, its units are those that the logs name.
func (s Source) Status() status.Status {
	m, read := s.Model, s.Model.Status
	read.Notes = slices.Concat(read.Notes, m.Logs.Notices, s.Bundle.Account.Notices)
	if m.Unread != "" {
		read.Notes = slices.Insert(read.Notes, 0, m.Unread)
	}
	if !m.HasStatus {
		read.Meta.NoStatus = true
		read.Entities = slices.Concat(read.Entities, entitiesOf(m.Logs.Units))
	}
	return read
}

// AddEvents puts the failures and recoveries of the logs in a timeline.
func (s Source) AddEvents(builder *model.Builder) {
	for _, e := range s.Model.Logs.Events {
		builder.NoteLogged(eventOf(e))
	}
}

// entitiesOf makes units and their applications. A unit has failed if its log ends so, and is otherwise unknown.
func entitiesOf(units []logscan.Unit) []model.Entity {
	var entities []model.Entity
	unknown := model.Status{Value: model.NoStatus}
	listed := map[string]bool{}
	for _, unit := range units {
		app := diagnose.AppOf(unit.Name)
		if !listed[app] {
			listed[app] = true
			key := model.Key{Kind: model.Application, ID: app}
			entities = append(entities, model.Entity{Key: key, App: app, Derived: true, Workload: unknown})
		}
		e := model.Entity{Key: model.Key{Kind: model.Unit, ID: unit.Name}, App: app, Workload: unknown}
		if unit.Hook != "" {
			e.Workload = model.Status{Value: "error", Message: `hook failed: "` + unit.Hook + `"`, Since: unit.Since}
		}
		entities = append(entities, e)
	}
	return entities
}

func eventOf(logged logscan.Event) model.Event {
	event := model.Event{
		Subject: model.Key{Kind: model.Unit, ID: logged.Unit}, To: "failed", Condition: model.Failed,
		Message: logged.Text, Last: logged.Time, Place: model.Place{File: logged.File, Line: logged.Line},
	}
	if logged.Recovered {
		event.To, event.Condition = "recovered", model.Ready
	}
	return event
}
