package sim

import "maps"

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
	summary := object{
		"controller-uuid":      m.controller.uuid,
		"is-controller":        m.options.Name == "controller",
		"provider-type":        m.provider(),
		"cloud-tag":            "cloud-" + m.options.Cloud,
		"cloud-region":         m.options.Region,
		"cloud-credential-tag": "cloudcred-" + m.options.Cloud + "_" + m.options.Owner + "_" + m.options.Cloud,
		"life":                 m.life(),
		"user-access":          access,
		"last-connection":      nil,
		"status":               object{"status": m.status.Value, "info": m.status.Message, "since": m.status.Since},
		"counts":               counts,
		"agent-version":        m.version(),
	}
	maps.Copy(summary, m.listing(facadeVersion))
	return summary
}
