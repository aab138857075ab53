package kube

import (
	"cmp"
	"slices"
	"time"

	"jtop/internal/clock"
	"jtop/model"
)

const failedScheduling = "FailedScheduling"

// Citation is where a saved file speaks of an entity. Text is an event's message, or empty for the object itself.
type Citation struct {
	Key  model.Key
	Text string
	File string
	Line int
}

// FromSaved gives the entities that a watch would, of one namespace's objects as they were at now.
// Of two copies of an object it takes the JSON, or else the last. Citations of events come first.
func FromSaved(objects []SavedObject, now time.Time) ([]model.Entity, []Citation) {
	var all []SavedObject
	for _, s := range objects {
		if s.described != nil {
			all = append(all, s.described.savedEvents(s, now)...)
		}
		s.object = s.at(now)
		all = append(all, s)
	}
	slices.SortStableFunc(all, func(a, b SavedObject) int { return cmp.Compare(a.turn(), b.turn()) })

	store := newStore(func() time.Time { return now })
	var citations []Citation
	for _, s := range all {
		if s.resource == storageClasses && store.classes == nil {
			store.replace(storageClasses, nil)
		}
		store.put(s.resource, s.object)
		citations = append(citations, s.citation())
	}
	slices.Reverse(citations)
	entities, _ := store.flush()
	slices.SortFunc(entities, func(a, b model.Entity) int { return a.Compare(b.Key) })
	return entities, slices.DeleteFunc(citations, func(c Citation) bool { return c.Key.Kind == "" })
}

// turn puts descriptions before the JSON that replaces them, and events after the objects that they are about.
func (s *SavedObject) turn() int {
	switch {
	case s.resource == events:
		return 2
	case s.described == nil:
		return 1
	}
	return 0
}

func (s *SavedObject) citation() Citation {
	c := Citation{File: s.File, Line: s.Line}
	about, name := s.resource, s.object.meta().Name
	if e, isEvent := s.object.(*event); isEvent {
		n, resource, useful := e.note()
		if !useful && e.Reason != failedScheduling { // the pod's condition repeats that one
			return Citation{}
		}
		about, name, c.Text = resource, e.Object.Name, n.message
		if about == statefulSets {
			about, name = pods, n.subject
		}
	}
	if about == replicaSets {
		about = pods
	}
	c.Key = keyOf(about.describe().kind, name)
	return c
}

// LatestTime is the last moment that the objects name, and so the earliest at which they can have been saved.
func LatestTime(objects []SavedObject) (latest time.Time) {
	for _, s := range objects {
		o := s.at(time.Time{})
		latest = clock.Later(latest, o.meta().Created)
		switch o := o.(type) {
		case *event:
			n, _, _ := o.note()
			latest = clock.Later(latest, n.last)
		case *pod:
			latest = clock.Later(latest, o.latestTime())
		}
	}
	return latest
}

func (p *pod) latestTime() (latest time.Time) {
	for _, c := range p.Status.Conditions {
		latest = clock.Later(latest, c.Since)
	}
	for _, status := range p.statuses() {
		latest = clock.Later(latest, status.lastEnd().Finished)
		if running := status.State.Running; running != nil {
			latest = clock.Later(latest, running.Started)
		}
	}
	return latest
}
