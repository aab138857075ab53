package sim

func encodeDelta(e *encoder, m *modelState, changed entity) {
	verb := "change"
	if changed.base().removed {
		verb = "remove"
	}
	e.begin('[').item(changed.deltaKind()).item(verb).begin('{').text("model-uuid", m.options.UUID)
	changed.encodeDelta(e, m)
	e.end().endList()
}

func (e *encoder) deltaStatus(key string, r statusEntry, agentVersion Version) {
	e.object(key).text("current", r.Value).text("message", r.Message)
	if !r.Since.IsZero() {
		e.time("since", r.Since)
	}
	e.text("version", string(agentVersion))
	if r.data != (statusData{}) {
		e.statusData(r.data)
	}
	e.end()
}

func (e *encoder) statusData(data statusData) {
	e.object("data").optional("hook", data.hook)
	if data.relation != nil {
		e.number("relation-id", data.relation.id)
	}
	e.optional("remote-unit", data.remoteUnit)
	if data.transient {
		e.flag("transient", true)
	}
	e.end()
}

const garbledAgent = `"agent-status":42`

// agentVersion is known only once the agent has run.
func (e *encoder) agentVersion(hasRun bool) Version {
	if hasRun {
		return e.version
	}
	return ""
}

func (e *encoder) deltaBase() {
	if e.version == Juju29 {
		e.raw(`"series":"jammy"`)
	}
	e.raw(`"base":"ubuntu@22.04"`)
}

func (m *modelState) deltaKind() string { return "model" }

func (m *modelState) encodeDelta(e *encoder, _ *modelState) {
	e.text("name", m.options.Name).text("life", m.life()).text("owner", m.options.Owner)
	e.text("controller-uuid", m.controller.uuid).flag("is-controller", m.options.Name == "controller")
	e.value("config", m.fullConfig())
	e.deltaStatus("status", m.status.statusEntry, "")
	e.raw(`"constraints":{},"sla":{"level":"unsupported","owner":""}`)
	if e.version == Juju36 {
		e.text("type", m.modelType()).text("cloud", m.options.Cloud).text("cloud-region", m.options.Region)
		e.text("version", string(e.version))
	}
}

const hardware = `"arch":"amd64","mem":65536,"cpu-cores":16,"tags":["virtual"]`

func (mc *machine) deltaKind() string { return "machine" }

func (mc *machine) encodeDelta(e *encoder, m *modelState) {
	e.text("id", mc.id).text("instance-id", mc.instanceID)
	if mc.garbled {
		e.raw(garbledAgent)
	} else {
		e.deltaStatus("agent-status", mc.agent.statusEntry, e.agentVersion(mc.booted))
	}
	e.deltaStatus("instance-status", mc.instance.statusEntry, "")
	e.text("life", mc.life()).deltaBase()
	if mc.host != nil {
		e.raw(`"container-type":"lxd","supported-containers":null`)
	} else {
		e.raw(`"container-type":"","supported-containers":["lxd"]`)
	}
	e.flag("supported-containers-known", mc.booted)
	if mc.instanceID == "" {
		e.raw(`"addresses":null`)
	} else {
		e.object("hardware-characteristics").raw(hardware).text("availability-zone", mc.zone()).end()
		e.list("addresses").begin('{').text("value", mc.address).raw(`"type":"ipv4","scope":"local-cloud"`).end()
		e.raw(`{"value":"127.0.0.1","type":"ipv4","scope":"local-machine"}`)
		e.raw(`{"value":"::1","type":"ipv6","scope":"local-machine"}`).endList()
	}
	e.jobs(m).optional("hostname", mc.hostname)
}

func (e *encoder) jobs(m *modelState) *encoder {
	if m.options.Name == "controller" {
		return e.raw(`"jobs":["JobManageModel","JobHostUnits"],"has-vote":true,"wants-vote":true`)
	}
	return e.raw(`"jobs":["JobHostUnits"],"has-vote":false,"wants-vote":false`)
}

func (u *unit) deltaKind() string { return "unit" }

func (u *unit) hasRun() bool { return u.agent.Value != "allocating" }

func (u *unit) encodeDelta(e *encoder, _ *modelState) {
	e.text("name", u.name).text("application", u.application.name).deltaBase()
	if u.hasRun() {
		e.text("charm-url", u.application.charm.url())
		e.raw(`"ports":[{"protocol":"tcp","number":8080}]`)
		e.raw(`"port-ranges":[{"from-port":8080,"to-port":8080,"protocol":"tcp"}]`)
	} else {
		e.raw(`"charm-url":"","ports":null,"port-ranges":null`)
	}
	e.text("life", u.life()).text("public-address", u.address()).text("private-address", u.address())
	principal := ""
	if u.principal != nil {
		principal = u.principal.name
	}
	e.text("machine-id", u.machineID()).text("principal", principal).flag("subordinate", u.principal != nil)
	agent, workload := u.deltaStatus(e.version)
	e.deltaStatus("workload-status", workload, "")
	if u.garbled {
		e.raw(garbledAgent)
	} else {
		e.deltaStatus("agent-status", agent, e.agentVersion(u.hasRun()))
	}
}

const (
	plainSettings = `"debug":false,"region":"RegionOne","worker-multiplier":0.25`
	charmConfig   = `"config":{"admin-password":"` + ConfigSecret + `",` + plainSettings + `}`
)

func (app *application) deltaKind() string { return "application" }

func (app *application) encodeDelta(e *encoder, _ *modelState) {
	e.text("name", app.name).raw(`"exposed":false`).text("charm-url", app.charm.url()).raw(`"owner-tag":""`)
	e.text("life", app.life()).raw(`"min-units":0,"constraints":{"arch":"amd64"}`).value("config", app.settings)
	e.flag("subordinate", app.subordinate)
	status := app.status.statusEntry
	if status.Value == "" || status.Value == "unset" {
		status = statusEntry{Status: Status{Value: "unset"}}
	}
	e.deltaStatus("status", status, "")
	e.text("workload-version", releaseOf(app.charm.Name).workloadVersion)
}

func (c *charm) deltaKind() string { return "charm" }

func (c *charm) encodeDelta(e *encoder, _ *modelState) {
	e.text("charm-url", c.url()).raw(`"charm-version":"","life":"alive","profile":null`).raw(charmConfig)
}

func (r *relation) deltaKind() string { return "relation" }

func (r *relation) encodeDelta(e *encoder, _ *modelState) {
	e.text("key", r.key).number("id", r.id).list("endpoints")
	for _, end := range r.ends {
		e.begin('{').text("application-name", end.application).object("relation")
		e.text("name", end.name).text("role", end.role).text("interface", r.iface)
		e.raw(`"optional":false,"limit":0`).text("scope", r.scope).end().end()
	}
	e.endList()
}

func (r *remoteApplication) deltaKind() string { return "remoteApplication" }

func (r *remoteApplication) encodeDelta(e *encoder, _ *modelState) {
	e.text("name", r.name).text("offer-url", r.url).text("life", r.life())
	e.deltaStatus("status", r.status.statusEntry, "")
}
