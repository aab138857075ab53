package sim

// visibleModels returns the models that the user in a request may list.
func (c *Controller) visibleModels(userTag string) ([]*Model, error) {
	user, err := untag("user", userTag)
	switch {
	case err != nil:
		return nil, err
	case user != c.Credentials().User:
		return nil, permissionDenied()
	case c.userAccess() == NoAccess:
		return nil, nil
	}
	return c.Models(), nil
}

func (m *Model) listing(facadeVersion int) object {
	entry := object{"name": m.options.Name, "uuid": m.UUID(), "type": m.modelType()}
	if facadeVersion >= 11 {
		entry["qualifier"] = m.options.Owner
	} else {
		entry["owner-tag"] = "user-" + m.options.Owner
	}
	return entry
}

func (c *Controller) listModels(req request) (any, error) {
	var params struct {
		Tag string `json:"tag"`
	}
	if err := req.decode(&params); err != nil {
		return nil, err
	}
	models, err := c.visibleModels(params.Tag)
	var list []object
	for _, m := range models {
		list = append(list, object{"model": m.listing(req.Version), "last-connection": nil})
	}
	return object{"user-models": list}, err
}

func (c *Controller) listModelSummaries(req request) (any, error) {
	var params struct {
		Tag string `json:"user-tag"`
	}
	if err := req.decode(&params); err != nil {
		return nil, err
	}
	models, err := c.visibleModels(params.Tag)
	var list []object
	for _, m := range models {
		list = append(list, object{"result": m.summary(req.Version, c.userAccess())})
	}
	return object{"results": list}, err
}

func (m *Model) summary(facadeVersion int, access Access) object {
	defer m.lock()()
	counts := []object{}
	if n := len(m.machines); n > 0 {
		counts = append(counts, object{"entity": "machines", "count": n})
	}
	if n := len(m.units); n > 0 {
		counts = append(counts, object{"entity": "units", "count": n})
	}
	s := m.listing(facadeVersion)
	s["controller-uuid"], s["is-controller"] = m.controller.uuid, m.options.Name == "controller"
	s["provider-type"], s["cloud-tag"], s["cloud-region"] = m.provider(), "cloud-"+m.options.Cloud, m.options.Region
	s["life"], s["user-access"], s["last-connection"] = m.life(), access, nil
	s["status"] = object{"status": m.status.Value, "info": m.status.Message, "since": m.status.Since}
	s["cloud-credential-tag"] = "cloudcred-" + m.options.Cloud + "_" + m.options.Owner + "_" + m.options.Cloud
	s["counts"], s["agent-version"] = counts, m.version()
	return s
}
