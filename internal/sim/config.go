package sim

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

const trustOption = "trust"

// describeWith adds the value in force. As in Juju, a user's value that equals the default reads "default".
func (o CharmOption) describeWith(setting any) object {
	described := o.describe()
	switch {
	case setting != nil && setting != o.Default:
		described["source"], described["value"] = "user", setting
	case o.Default != nil:
		described["source"], described["value"] = "default", o.Default
	default:
		described["source"] = "unset"
	}
	return described
}

func getConfig(m *Model, req request) (any, error) {
	var params struct {
		Application string `json:"application"`
	}
	if err := req.decode(&params); err != nil {
		return nil, err
	}
	defer m.lock()()
	app := m.applications[params.Application]
	if app == nil {
		return nil, failure("not found", "application %q not found", params.Application)
	}
	config := object{}
	for name, option := range app.options() {
		config[name] = option.describeWith(app.settings[name])
	}
	trust := CharmOption{Type: "bool", Description: "Whether the charm may use the cloud credential", Default: false}
	return object{
		"application": app.name, "charm": app.charm.Name, "channel": "latest/stable", "constraints": object{},
		"base":   object{"name": "ubuntu", "channel": "22.04/stable"},
		"config": config, "application-config": object{"trust": trust.describeWith(app.trusted)},
		"endpoint-bindings": app.bindings(m.version()),
	}, nil
}

type configArgs struct {
	Args []struct {
		Application string            `json:"application"`
		Config      map[string]string `json:"config"`
		YAML        string            `json:"config-yaml"`
		Options     []string          `json:"options"`
	} `json:"Args"`
}

func setConfigs(m *Model, req request) (any, error) {
	var params configArgs
	return m.act(req, &params, func() (results []errorResult) {
		for _, arg := range params.Args {
			var err *rpcError
			switch {
			case arg.YAML != "" && m.version() == Juju40:
				err = failure("not implemented", "config yaml not supported")
			case arg.YAML != "":
				err = failure("", "the simulator does not read config-yaml")
			default:
				err = configure(m, arg.Application, arg.Config, nil)
			}
			results = append(results, errorResult{err})
		}
		return results
	})
}

func unsetConfigs(m *Model, req request) (any, error) {
	var params configArgs
	return m.act(req, &params, func() (results []errorResult) {
		for _, arg := range params.Args {
			results = append(results, errorResult{configure(m, arg.Application, nil, arg.Options)})
		}
		return results
	})
}

// configure sets and resets options, all or none. No hook runs unless a value changes, and trust is in no delta.
func configure(m *Model, name string, set map[string]string, reset []string) *rpcError {
	app := m.applications[name]
	if app == nil {
		return failure("not found", "application %q not found", name)
	}
	values, err := parseSettings(app.options(), set, reset)
	if err != nil {
		return err
	}
	changed := false
	for option, value := range values {
		if option == trustOption {
			trusted := value == true
			changed = changed || trusted != app.trusted
			app.trusted = trusted
		} else if app.store(option, value) {
			changed = true
			m.publish(app)
		}
	}
	if changed {
		m.agents.tell(Configure, name)
	}
	return nil
}

// parseSettings gives each option its typed value, or nil for a reset.
func parseSettings(declared map[string]CharmOption, set map[string]string, reset []string) (object, *rpcError) {
	declared[trustOption] = CharmOption{Name: trustOption, Type: "boolean"}
	values := object{}
	for _, name := range slices.Concat(sortedKeys(set), reset) {
		option, known := declared[name]
		if !known {
			return nil, failure("", "unknown option %q", name)
		}
		values[name] = nil
		text, isSet := set[name]
		if !isSet {
			continue
		}
		value, fits := option.parse(text)
		if !fits {
			const format = "parsing settings for application: option %q expected %s, got %q"
			return nil, failure("", format, name, option.Type, text)
		}
		values[name] = value
	}
	return values, nil
}

func (o CharmOption) parse(text string) (value any, fits bool) {
	var err error
	switch cmp.Or(o.Type, "string") {
	case "int":
		value, err = strconv.Atoi(text)
	case "float":
		value, err = strconv.ParseFloat(text, 64)
		if strings.ContainsAny(text, "nN") { // NaN and Inf have no JSON.
			return nil, false
		}
	case "boolean":
		value, err = strconv.ParseBool(text)
	case "secret":
		return text, text == "" || strings.HasPrefix(text, "secret:") && text != "secret:"
	default:
		value = text
	}
	return value, err == nil
}

// store keeps a user's value, or with nil forgets it, and reports whether that changed anything.
func (app *application) store(option string, value any) bool {
	changed := app.settings[option] != value
	if value == nil {
		delete(app.settings, option)
	} else {
		app.settings[option] = value
	}
	return changed
}
