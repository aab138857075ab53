package sim

import "slices"

// loginState is what a login has established.
type loginState struct {
	model *Model // nil on /api
	restriction
}

func (login *loginState) serves(f facade) bool {
	switch f.scope {
	case controllerURL:
		return login.model == nil
	case modelURL:
		return login.model != nil
	case machineModelURL:
		return login.model != nil && !login.model.options.Kubernetes
	}
	return true
}

func notImplemented(req request) error {
	const format = "no such request - method %s(%d).%s is not implemented"
	return failure("not implemented", format, req.Facade, req.Version, req.Method)
}

func (conn *apiConn) dispatch(req request) (any, error) {
	conn.mu.Lock()
	login := conn.granted
	conn.mu.Unlock()
	switch {
	case req.Facade == "Admin" && login != nil:
		return nil, failure("", "already logged in")
	case req.Facade == "Admin":
		return conn.admin(req)
	case conn.idle != nil && req.Facade == "Pinger": // JIMM takes it before a login too
		conn.idle.Reset(conn.controller.options.IdleLimit)
		return nil, nil
	case login == nil:
		return nil, failure("not implemented", "unknown object type %q", req.Facade)
	}
	if err := login.checkAllowed(req, conn.facades()); err != nil {
		return nil, err
	}
	switch req.Facade + "." + req.Method {
	case "Pinger.Ping":
		return nil, nil
	case "AllWatcher.Next", "AllWatcher.Stop":
		return conn.useWatcher(req)
	case "ModelManager.ListModels":
		return conn.controller.listModels(req)
	case "ModelManager.ListModelSummaries":
		return conn.controller.listModelSummaries(req)
	}
	if login.model == nil {
		return nil, notImplemented(req)
	}
	return conn.callModel(login.model, req)
}

func (login *loginState) checkAllowed(req request, facades []facade) error {
	i := slices.IndexFunc(facades, func(f facade) bool { return f.name == req.Facade })
	switch {
	case i < 0:
		return failure("not implemented", "unknown object type %q", req.Facade)
	case !login.serves(facades[i]):
		return failure("not supported", "facade %q not supported for this API connection", req.Facade)
	case req.Version < facades[i].oldest || req.Version > facades[i].newest:
		return failure("not implemented", "unknown version (%d) of interface %q", req.Version, req.Facade)
	case login.refusal == nil:
		return nil
	case login.allowStatus && (req.Method == "FullStatus" || req.Method == "Ping"):
		return nil
	}
	return login.refusal
}

// facades lists the controller's facades or, on JIMM's /api, JIMM's own.
func (conn *apiConn) facades() []facade {
	if conn.idle != nil {
		return []facade{{"ModelManager", controllerURL, 9, 10}, {"Pinger", everywhere, 1, 1}}
	}
	return conn.controller.Version().facades()
}

func (conn *apiConn) callModel(m *Model, req request) (any, error) {
	if m.isGone() {
		return nil, failure("model not found", "unknown model: %q", m.UUID())
	}
	if conn.controller.userAccess() == NoAccess {
		return nil, permissionDenied()
	}
	switch req.Facade + "." + req.Method {
	case "Client.FullStatus":
		return m.fullStatus(req)
	case "Client.WatchAll":
		return conn.watchAll(m)
	case "Client.StatusHistory":
		return m.statusHistory(req)
	case "Charms.CharmInfo":
		return m.charmInfo(req)
	case "Application.Get":
		return getConfig(m, req)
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
	case "Application.SetConfigs":
		return setConfigs(m, req)
	case "Application.UnsetApplicationsConfig":
		return unsetConfigs(m, req)
	case "Application.AddRelation":
		return addRelation(m, req)
	case "Application.UnitsInfo":
		return unitsInfo(m, req)
	case "Application.AddUnits":
		return addUnits(m, req)
	case "Application.DestroyUnit":
		return destroyUnits(m, req)
	case "MachineManager.DestroyMachineWithParams":
		return destroyMachines(m, req)
	case "Action.EnqueueOperation":
		return enqueueOperation(m, req)
	case "Action.Operations":
		return describeOperations(m, req)
	}
	return nil, notImplemented(req)
}
