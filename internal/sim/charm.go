package sim

import (
	"cmp"
	"fmt"
	"maps"
)

// Charm is what a charm declares. It also has whatever endpoints its application's relations use, and an option
// "admin-password" whose default and value hold ConfigSecret.
type Charm struct {
	// Name and Revision make the charm's URL. They stay as they were if left zero; a new revision is a refresh.
	Name        string
	Revision    int
	Subordinate bool // an application that is given a subordinate unit is one anyway
	Endpoints   []CharmEndpoint
	Options     []CharmOption
	Actions     []CharmAction
}

// CharmEndpoint is an endpoint that a charm declares.
type CharmEndpoint struct {
	Name, Interface string
	Role            string // provider, requirer or peer
	Limit           int    // 0 is none
	ContainerScope  bool
}

// CharmOption is a configuration option.
type CharmOption struct {
	Name, Description string
	Type              string // string (or ""), int, float, boolean or secret
	Default           any    // a string, number or boolean; with nil the option starts unset
}

// CharmAction is an action that a charm offers.
type CharmAction struct {
	Name, Description string
	Params            []ActionParam
	Strict            bool // a parameter that is not declared is refused
}

// Provides declares a provider's endpoint.
func Provides(name, iface string) CharmEndpoint {
	return CharmEndpoint{Name: name, Interface: iface, Role: "provider"}
}

// Requires declares a requirer's endpoint.
func Requires(name, iface string) CharmEndpoint {
	return CharmEndpoint{Name: name, Interface: iface, Role: "requirer"}
}

type charm struct {
	record
	Charm
}

const (
	plantedOption    = "admin-password"
	implicitEndpoint = "juju-info"
	extraBinding     = "public"
)

func (c *charm) url() string { return fmt.Sprintf("ch:amd64/jammy/%s-%d", c.Name, c.Revision) }

func defaultRevision(charmName string) int { return 100 + 37*len(charmName)%600 }

// SetCharm says what an application's charm declares, and adds the application if need be.
func (m *Model) SetCharm(name string, declared Charm) {
	defer m.lock()()
	app := m.applications[name]
	if app == nil {
		app = m.addApplication(name, false)
	}
	before := app.charm.url()
	declared.Name = cmp.Or(declared.Name, app.charm.Name)
	if declared.Name == app.charm.Name {
		declared.Revision = cmp.Or(declared.Revision, app.charm.Revision)
	}
	declared.Revision = cmp.Or(declared.Revision, defaultRevision(declared.Name))
	app.charm.Charm = declared
	becomesSubordinate := declared.Subordinate && !app.subordinate
	app.subordinate = app.subordinate || declared.Subordinate
	if app.charm.url() != before || becomesSubordinate {
		m.publish(app.charm)
		m.publish(app)
	}
}

// SetOption gives one of an application's options a string, number or boolean, or with nil resets it.
func (m *Model) SetOption(name, option string, value any) {
	defer m.lock()()
	app := find(m.applications, name)
	if _, declared := app.options()[option]; !declared {
		panic(fmt.Sprintf("sim: the charm of %q has no option %q", name, option))
	}
	if app.store(option, value) {
		m.publish(app)
	}
}

func (app *application) options() map[string]CharmOption {
	options := map[string]CharmOption{
		plantedOption: {Name: plantedOption, Description: "The admin's password.", Default: ConfigSecret + "-default"},
	}
	for _, option := range app.charm.Options {
		options[option.Name] = option
	}
	return options
}

// endpoints are the charm's, by name. Only 4.0 lists the one that every charm provides.
func (app *application) endpoints(v Version) map[string]CharmEndpoint {
	endpoints := map[string]CharmEndpoint{}
	if v == Juju40 {
		endpoints[implicitEndpoint] = Provides(implicitEndpoint, implicitEndpoint)
	}
	for _, r := range app.relations {
		own, _ := r.sides(app.name)
		if own.name == implicitEndpoint && own.role == "provider" {
			continue
		}
		endpoints[own.name] = CharmEndpoint{
			Name: own.name, Interface: r.iface, Role: own.role, ContainerScope: app.subordinate && r.scope == "container",
		}
	}
	for _, declared := range app.charm.Endpoints {
		endpoints[declared.Name] = declared
	}
	return endpoints
}

// bindings have every endpoint, mixed with the default binding and one that is no endpoint.
func (app *application) bindings(v Version) map[string]string {
	bindings := map[string]string{"": "alpha", extraBinding: "alpha"}
	for name := range app.endpoints(v) {
		bindings[name] = "alpha"
	}
	return bindings
}

func (m *Model) charmInfo(req request) (any, error) {
	var params struct {
		URL string `json:"url"`
	}
	if err := req.decode(&params); err != nil {
		return nil, err
	}
	defer m.lock()()
	var info *application
	endpoints := map[string]CharmEndpoint{}
	for _, name := range sortedKeys(m.applications) {
		if app := m.applications[name]; app.charm.url() == params.URL {
			info = app
			maps.Copy(endpoints, app.endpoints(m.version()))
		}
	}
	if info == nil {
		return nil, failure("not found", "charm %q not found", params.URL)
	}
	config, specs := object{}, object{}
	for name, option := range info.options() {
		config[name] = option.describe()
	}
	for _, action := range info.charm.Actions {
		specs[action.Name] = object{"description": action.Description, "params": action.schema()}
	}
	return object{
		"url": params.URL, "revision": info.charm.Revision, "meta": info.meta(endpoints),
		"config": config, "actions": object{"specs": specs},
	}, nil
}

func (app *application) meta(endpoints map[string]CharmEndpoint) object {
	meta := object{
		"name": app.charm.Name, "summary": "", "description": "", "subordinate": app.subordinate,
		"extra-bindings": object{extraBinding: extraBinding},
	}
	sections := map[string]string{"provider": "provides", "requirer": "requires", "peer": "peers"}
	for name, e := range endpoints {
		section, started := meta[sections[e.Role]].(object)
		if !started {
			section = object{}
			meta[sections[e.Role]] = section
		}
		scope := "global"
		if e.ContainerScope {
			scope = "container"
		}
		section[name] = e.describe(scope)
	}
	return meta
}

func (e CharmEndpoint) describe(scope string) object {
	return object{
		"name": e.Name, "role": e.Role, "interface": e.Interface, "optional": false, "limit": e.Limit, "scope": scope,
	}
}

func (o CharmOption) describe() object {
	described := object{"type": cmp.Or(o.Type, "string"), "description": o.Description}
	if o.Default != nil {
		described["default"] = o.Default
	}
	return described
}
