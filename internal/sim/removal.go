package sim

// entity finds a machine, unit, application or SAAS. The empty id is the model itself.
func (m *modelState) entity(id string) entity {
	switch {
	case id == "":
		return m
	case m.machines[id] != nil:
		return m.machines[id]
	case m.units[id] != nil:
		return m.units[id]
	case m.remotes[id] != nil:
		return m.remotes[id]
	}
	return find(m.applications, id)
}

// SetDying begins the removal of an entity or, given "", of the model.
func (m *Model) SetDying(id string) {
	defer m.lock()()
	e := m.entity(id)
	e.base().dying = true
	m.publish(e)
	if id == "" {
		m.set(e, &m.status, "destroying", "")
	}
}

// Remove removes a machine, container, application, unit or SAAS, with everything that it holds.
func (m *Model) Remove(id string) {
	defer m.lock()()
	m.remove(m.entity(id))
}

// Clear removes everything in the model.
func (m *Model) Clear() {
	defer m.lock()()
	m.clear()
}

func (m *modelState) clear() {
	removeAll(m, m.applications)
	removeAll(m, m.machines)
	removeAll(m, m.remotes)
}

func removeAll[E entity](m *modelState, entities map[string]E) {
	for _, e := range entities {
		m.remove(e)
	}
}

func (m *modelState) remove(e entity) {
	switch e := e.(type) {
	case *modelState:
		m.clear()
	case *machine:
		removeAll(m, e.units)
		removeAll(m, e.containers)
		delete(m.machines, e.id)
		if e.host != nil {
			delete(e.host.containers, e.id)
		}
	case *application:
		removeAll(m, e.units)
		removeAll(m, e.relations)
		m.remove(e.charm)
		delete(m.applications, e.name)
	case *remoteApplication:
		removeAll(m, e.relations)
		delete(m.remotes, e.name)
	case *relation:
		delete(m.relations, e.key)
		for _, end := range e.ends {
			delete(m.relationsOf(end.application), e.key)
		}
	case *unit:
		removeAll(m, e.subordinates)
		m.detach(e)
	}
	e.base().removed = true
	m.publish(e)
}

func (m *modelState) detach(u *unit) {
	delete(m.units, u.name)
	delete(u.application.units, u.name)
	if u.principal != nil {
		delete(u.principal.subordinates, u.name)
	} else if u.machine != nil {
		delete(u.machine.units, u.name)
	}
	for _, id := range u.storage {
		delete(m.storage, id)
	}
	if app := u.application; app.leader == u {
		app.leader = nil
		for _, successor := range app.units {
			app.leader = successor
			break
		}
	}
}

// Destroy removes the model. Watchers are told, other calls fail, and new logins are refused with
// the message of a wrong password. Connections stay open.
func (m *Model) Destroy() {
	defer m.lock()()
	m.remove(m.modelState)
}

func (m *Model) isGone() bool {
	defer m.lock()()
	return m.removed || m.movedTo != nil
}

// Migrate moves the model away. Watchers are told that it has been removed, just as if it had been destroyed, and only
// a new login gets the redirection that names the other controller. It returns the model there, which has the same UUID
// and is empty.
func (m *Model) Migrate(to *Controller) *Model {
	arrived := m.move(to, true)
	m.Destroy()
	return arrived
}

// Redirect moves the model in the manner of older JAAS: connections drop, and the client has to ask RedirectInfo where
// to go. Start the other controller with Options.Identity so that the same login works there.
func (m *Model) Redirect(to *Controller) *Model {
	arrived := m.move(to, false)
	m.controller.DropConnections()
	return arrived
}

func (m *Model) move(to *Controller, migrated bool) *Model {
	arrived := to.modelByUUID(m.UUID())
	if arrived == nil {
		arrived = to.AddModel(m.options)
	}
	defer m.lock()()
	m.movedTo, m.migrated = to, migrated
	return arrived
}

// destination returns where the model has moved, if it exists and has.
func (m *Model) destination() (to *Controller, migrated bool) {
	if m == nil {
		return nil, false
	}
	defer m.lock()()
	return m.movedTo, m.migrated
}
