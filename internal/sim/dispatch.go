package sim

import "slices"

// grant is what a login has established.
type grant struct {
	model *Model // nil on /api
	restriction
}

func (g *grant) serves(f facade) bool {
	switch f.scope {
	case controllerURL:
		return g.model == nil
	case modelURL:
		return g.model != nil
	case machineModelURL:
		return g.model != nil && !g.model.options.Kubernetes
	}
	return true
}

func notImplemented(req request) error {
	return failure("not implemented", "no such request - method %s(%d).%s is not implemented", req.Facade, req.Version, req.Method)
}

func (s *session) dispatch(req request) (any, error) {
	s.mu.Lock()
	g := s.grant
	s.mu.Unlock()
	switch {
	case req.Facade == "Admin" && g != nil:
		return nil, failure("", "already logged in")
	case req.Facade == "Admin":
		return s.admin(req)
	case s.idle != nil && req.Facade == "Pinger": // JIMM takes it before a login too
		s.idle.Reset(s.controller.options.IdleLimit)
		return nil, nil
	case g == nil:
		return nil, failure("not implemented", "unknown object type %q", req.Facade)
	}
	if err := g.admit(req, s.facades()); err != nil {
		return nil, err
	}
	switch req.Facade + "." + req.Method {
	case "Pinger.Ping":
		return nil, nil
	case "AllWatcher.Next", "AllWatcher.Stop":
		return s.useWatcher(req)
	case "ModelManager.ListModels":
		return s.controller.listModels(req)
	case "ModelManager.ListModelSummaries":
		return s.controller.listModelSummaries(req)
	}
	if g.model == nil {
		return nil, notImplemented(req)
	}
	return s.callModel(g.model, req)
}

func (g *grant) admit(req request, facades []facade) error {
	i := slices.IndexFunc(facades, func(f facade) bool { return f.name == req.Facade })
	switch {
	case i < 0:
		return failure("not implemented", "unknown object type %q", req.Facade)
	case !g.serves(facades[i]):
		return failure("not supported", "facade %q not supported for this API connection", req.Facade)
	case req.Version < facades[i].oldest || req.Version > facades[i].newest:
		return failure("not implemented", "unknown version (%d) of interface %q", req.Version, req.Facade)
	case g.refusal == nil, g.allowStatus && (req.Method == "FullStatus" || req.Method == "Ping"):
		return nil
	}
	return g.refusal
}

// facades lists what the other end of the connection has. On /api JIMM answers for itself.
func (s *session) facades() []facade {
	if s.idle != nil {
		return []facade{{"ModelManager", controllerURL, 9, 10}, {"Pinger", everywhere, 1, 1}}
	}
	return s.controller.Version().facades()
}

func (s *session) callModel(m *Model, req request) (any, error) {
	if m.isGone() {
		return nil, failure("model not found", "unknown model: %q", m.UUID())
	}
	if s.controller.userAccess() == NoAccess {
		return nil, permissionDenied()
	}
	switch req.Facade + "." + req.Method {
	case "Client.FullStatus":
		return m.fullStatus(req)
	case "Client.WatchAll":
		return s.watchAll(m)
	case "Client.StatusHistory":
		return m.statusHistory(req)
	case "ModelConfig.ModelGet":
		return m.modelGet(), nil
	case "Client.RetryProvisioning":
		if m.version() == Juju29 {
			return m.retryEntities(req)
		}
	case "MachineManager.RetryProvisioning":
		return m.retryMachines(req)
	case "Application.ResolveUnitErrors":
		return m.resolveUnits(req)
	}
	return nil, notImplemented(req)
}
