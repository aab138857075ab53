package kube

import (
	"maps"
	"slices"
	"time"

	"jtop/internal/clock"
	"jtop/model"
)

// ref names an object in the namespace.
type ref struct {
	resource resource
	name     string
}

// store holds a namespace's objects and turns changes to them into changes to entities.
// The work for one change does not depend on how many objects there are.
type store struct {
	objects [resourceCount]map[string]object
	// classes is nil until storage classes have been listed.
	classes map[string]*storageClass
	notes   map[ref][]note
	// mounts gives the pods that mount a claim, and unbound the claims that a storage class may explain.
	mounts  map[string]map[string]*pod
	unbound map[string]bool
	// expiring holds the pods whose fault will lapse with no word from the server.
	expiring map[string]*pod

	now   func() time.Time
	dirty map[ref]bool
	shown map[ref]shown
}

// shown is what must be remembered of an entity that has been handed over.
type shown struct {
	uid, value string
	ready      bool
	since      time.Time
}

func newStore(now func() time.Time) *store {
	s := &store{
		notes: map[ref][]note{}, mounts: map[string]map[string]*pod{}, unbound: map[string]bool{},
		expiring: map[string]*pod{}, now: now, dirty: map[ref]bool{}, shown: map[ref]shown{},
	}
	for r := range s.objects {
		s.objects[r] = map[string]object{}
	}
	return s
}

func lookup[T object](s *store, r resource, name string) T {
	found, _ := s.objects[r][name].(T)
	return found
}

// replace takes a complete listing of one resource.
func (s *store) replace(r resource, listing []object) {
	if r == events {
		maps.DeleteFunc(s.notes, func(at ref, _ []note) bool { return s.objects[at.resource][at.name] == nil })
	}
	if len(s.objects[r]) > 0 {
		absent := maps.Clone(s.objects[r])
		for _, o := range listing {
			delete(absent, o.meta().Name)
		}
		for _, o := range absent {
			s.remove(r, o)
		}
	}
	if r == storageClasses {
		s.classes = map[string]*storageClass{}
		s.touchUnbound()
	}
	for _, o := range listing {
		s.put(r, o)
	}
}

// forget drops a resource that may no longer be read.
func (s *store) forget(r resource) {
	s.replace(r, nil)
	if r == storageClasses {
		s.classes = nil
	}
}

func (s *store) put(r resource, o object) {
	if e, ok := o.(*event); ok {
		s.addNote(e)
		return
	}
	name := o.meta().Name
	old := s.objects[r][name]
	if old != nil && old.meta().UID != o.meta().UID {
		s.remove(r, old)
		old = nil
	}
	s.objects[r][name] = o
	s.touch(ref{r, name})
	switch o := o.(type) {
	case *pod:
		var before fault
		if old, ok := old.(*pod); ok {
			before = old.fault
		}
		s.updateFault(o, before)
		s.mount(o)
		s.podExists(name)
	case *replicaSet:
		if !o.lacksPods() { // or the old failure would return with the next change of scale
			delete(s.notes, ref{r, name})
		}
	case *claim:
		delete(s.unbound, name)
		if o.unbound() {
			s.unbound[name] = true
		}
	case *storageClass:
		s.classes[name] = o
		s.touchUnbound()
	}
}

func (s *store) remove(r resource, o object) {
	if e, ok := o.(*event); ok {
		// An expired event is kept as a note, unless there is nothing left for it to explain.
		if _, about, ok := e.note(); ok && s.objects[about][e.Object.Name] == nil {
			delete(s.notes, ref{about, e.Object.Name})
		}
		return
	}
	at := ref{r, o.meta().Name}
	s.touch(at)
	s.dropNotes(at, func(n note) bool { return n.isAbout(o) })
	delete(s.objects[r], at.name)
	switch o := o.(type) {
	case *pod:
		s.unmount(o)
		delete(s.expiring, at.name)
	case *claim:
		delete(s.unbound, at.name)
	case *storageClass:
		delete(s.classes, at.name)
		s.touchUnbound()
	}
}

func (s *store) updateFault(p *pod, before fault) {
	p.updateFault(before, s.now())
	delete(s.expiring, p.Metadata.Name)
	if !p.fault.lapses.IsZero() {
		s.expiring[p.Metadata.Name] = p
	}
}

// expireFaults ends the crash loops of containers that have stayed up.
func (s *store) expireFaults() {
	for name, p := range s.expiring {
		if !s.now().Before(p.fault.lapses) {
			s.updateFault(p, p.fault)
			s.touch(ref{pods, name})
		}
	}
}

func (s *store) mount(p *pod) {
	for _, claim := range p.claims() {
		if s.mounts[claim] == nil {
			s.mounts[claim] = map[string]*pod{}
		}
		s.mounts[claim][p.Metadata.Name] = p
		s.touch(ref{claims, claim})
	}
}

func (s *store) unmount(p *pod) {
	for _, claim := range p.claims() {
		delete(s.mounts[claim], p.Metadata.Name)
		if len(s.mounts[claim]) == 0 {
			delete(s.mounts, claim)
		}
		s.touch(ref{claims, claim})
	}
}

// podExists ends a StatefulSet's failure to create the pod, so that it does not return when the pod is next deleted.
func (s *store) podExists(name string) {
	if set, _, ok := splitOrdinal(name); ok {
		s.dropNotes(ref{statefulSets, set}, func(n note) bool { return n.subject == name })
	}
}

func (s *store) addNote(e *event) {
	n, about, ok := e.note()
	at := ref{about, e.Object.Name}
	if !ok || s.createdSince(at, n) {
		return
	}
	if about == statefulSets {
		s.touch(at) // a note may be pushed out
	}
	notes, changed := withNote(s.notes[at], n)
	s.notes[at] = notes
	if changed || about == claims {
		s.touch(at)
	}
}

// createdSince reports whether a note is a set's failure to create a pod that now exists.
func (s *store) createdSince(at ref, n note) bool {
	switch at.resource {
	case statefulSets:
		return s.objects[pods][n.subject] != nil
	case replicaSets:
		set := lookup[*replicaSet](s, replicaSets, at.name)
		return set != nil && !set.lacksPods()
	}
	return false
}

func (s *store) dropNotes(at ref, drop func(note) bool) {
	notes := slices.DeleteFunc(s.notes[at], drop)
	if len(notes) > 0 {
		s.notes[at] = notes
	} else {
		delete(s.notes, at)
	}
}

func (n *note) isAbout(o object) bool { return n.uid == "" || n.uid == o.meta().UID }

// notesOn leaves out the events of earlier objects of the same name.
func (s *store) notesOn(r resource, o object) []note {
	return slices.DeleteFunc(slices.Clone(s.notes[ref{r, o.meta().Name}]), func(n note) bool { return !n.isAbout(o) })
}

func (s *store) touch(at ref) {
	switch at.resource {
	case pods, services, claims:
		s.dirty[at] = true
	case statefulSets:
		for _, n := range s.notes[at] {
			s.dirty[ref{pods, n.subject}] = true
		}
	case replicaSets:
		s.dirty[ref{pods, at.name}] = true
	}
}

func (s *store) touchUnbound() {
	for name := range s.unbound {
		s.touch(ref{claims, name})
	}
}

// entity describes a pod, service or claim as it now is.
func (s *store) entity(at ref) (e model.Entity, uid string, ok bool) {
	switch o := s.objects[at.resource][at.name].(type) {
	case *pod:
		return o.entity(s.notesOn(pods, o)), o.Metadata.UID, true
	case *service:
		return o.entity(s.notesOn(services, o)), o.Metadata.UID, true
	case *claim:
		e = o.entity(s.notesOn(claims, o), s.classes)
		if mounting := s.mounts[at.name]; len(mounting) == 1 { // a shared claim is no one unit's
			for _, p := range mounting {
				if owner := p.identity(); owner.App != "" {
					e.App, e.Parent = owner.App, owner.Parent
				}
			}
		}
		return e, o.Metadata.UID, true
	}
	if at.resource == pods {
		e, ok = s.missingPod(at.name)
	}
	return e, "", ok
}

// missingPod describes a pod that a StatefulSet or ReplicaSet cannot create.
func (s *store) missingPod(name string) (model.Entity, bool) {
	if set := lookup[*replicaSet](s, replicaSets, name); set != nil {
		return set.missingPod(s.notesOn(replicaSets, set))
	}
	setName, _, _ := splitOrdinal(name)
	if set := lookup[*statefulSet](s, statefulSets, setName); set != nil {
		return set.missingPod(name, s.notesOn(statefulSets, set))
	}
	return model.Entity{}, false
}

// showsUnready reports whether an entity that is not ready would be lost with a resource.
func (s *store) showsUnready(r resource) bool {
	isSet := r == statefulSets || r == replicaSets
	for at, shown := range s.shown {
		if at.resource == r && !shown.ready {
			return true
		}
		if isSet && shown.value == "missing" {
			return true
		}
	}
	return false
}

// flush returns the entities that were touched since the last call.
func (s *store) flush() (changed []model.Entity, removed []model.Key) {
	if len(s.dirty) == 0 {
		return nil, nil
	}
	changed = make([]model.Entity, 0, len(s.dirty))
	for at := range s.dirty {
		before, wasShown := s.shown[at]
		e, uid, ok := s.entity(at)
		if !ok {
			if wasShown {
				delete(s.shown, at)
				removed = append(removed, keyOf(at.resource.describe().kind, at.name))
			}
			continue
		}
		if wasShown && before.uid == uid {
			e.Workload.Since = before.sinceFor(&e, s.now())
		}
		s.shown[at] = shown{uid, e.Workload.Value, e.Condition() == model.Ready, e.Workload.Since}
		changed = append(changed, e)
	}
	s.dirty = map[ref]bool{} // clearing would keep the first listing's buckets, and walk them at every flush
	return changed, removed
}

// sinceFor corrects the start of a condition where the object's own times predate a change that was seen to happen,
// as for an old service that is made a load balancer.
func (before shown) sinceFor(e *model.Entity, now time.Time) time.Time {
	since := e.Workload.Since
	leftReady := before.ready && e.Condition() != model.Ready
	gotConsumer := before.value == "waiting" && e.Workload.Value == "pending"
	if (leftReady || gotConsumer) && !since.After(before.since) {
		return now
	}
	return clock.Later(since, before.since)
}
