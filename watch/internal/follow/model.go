package follow

import (
	"strings"

	"jtop/internal/juju"
	"jtop/model"
)

// SelectModel chooses a model from the client store, by the juju command's -m and -c. With juju.ErrBootstrapping the
// target is still filled in.
func SelectModel(getenv func(string) string, modelFlag, controllerFlag string) (juju.Target, error) {
	store, err := juju.LoadStore(getenv)
	if err != nil {
		return juju.Target{}, err
	}
	return store.Select(modelFlag, controllerFlag)
}

// Select chooses the model that the options name.
func (o Options) Select(getenv func(string) string) (juju.Target, error) {
	if o.Target != nil {
		return o.Target(), nil
	}
	return SelectModel(getenv, o.Model, o.Controller)
}

// SetName names the model in a Meta. name may be "owner/model".
func SetName(meta *model.Meta, controller, name string) {
	meta.Controller, meta.Name = controller, name
	if owner, bare, qualified := strings.Cut(name, "/"); qualified {
		meta.Owner, meta.Name = owner, bare
	}
}
