package sim

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

func (m *Model) fullStatus(req request) (any, error) {
	var params struct {
		Patterns []string `json:"patterns"`
		Storage  bool     `json:"include-storage"`
	}
	if err := req.decode(&params); err != nil {
		return nil, err
	}
	if len(params.Patterns) > 0 {
		return nil, failure("not implemented", "patterns are not implemented")
	}
	defer m.lock()()
	withStorage := params.Storage && req.Version >= 7 && len(m.storage) > 0
	if withStorage {
		if err := m.storageRefusal(); err != nil {
			return nil, err
		}
	}
	expectedSize := max(m.statusSize+m.statusSize/16, 800*len(m.units))
	e := &encoder{buf: make([]byte, 0, expectedSize), version: m.version()}
	e.begin('{')
	m.encodeStatus(e)
	e.object("machines")
	for _, mc := range m.machines {
		if mc.host == nil {
			mc.encodeStatus(e, m.modelState)
		}
	}
	e.end().object("applications")
	for _, app := range m.applications {
		app.encodeStatus(e, m.modelState)
	}
	e.end().object("remote-applications")
	for _, remote := range m.remotes {
		remote.encodeStatus(e)
	}
	m.encodeOffers(e.end())
	e.list("relations")
	for _, r := range m.relations {
		r.encodeStatus(e, m.modelState)
	}
	e.endList().time("controller-timestamp", m.controller.Now()).raw(`"branches":{}`)
	if withStorage {
		m.encodeStorage(e)
	}
	m.statusSize = len(e.end().buf)
	return json.RawMessage(e.buf), nil
}

// detailedStatus writes a status as FullStatus has it: of its data, only the relation's id is kept.
func (e *encoder) detailedStatus(key string, r statusEntry, agentVersion Version, life string) {
	e.object(key).text("status", r.Value).text("info", r.Message)
	e.statusData(statusData{relation: r.data.relation})
	e.time("since", r.Since).raw(`"kind":""`).text("version", string(agentVersion)).text("life", life).end()
}

// statusLife leaves "alive" out, as FullStatus does before 4.0.
func (e *encoder) statusLife(r *record) string {
	if r.dying || e.version == Juju40 {
		return r.life()
	}
	return ""
}

func (e *encoder) statusBase() {
	if e.version == Juju29 {
		e.raw(`"series":"jammy"`)
	}
	e.raw(`"base":{"name":"ubuntu","channel":"22.04/stable"}`)
}

func (m *modelState) encodeStatus(e *encoder) {
	e.object("model").text("name", m.options.Name).text("type", m.modelType())
	e.text("cloud-tag", "cloud-"+m.options.Cloud)
	e.text("region", m.options.Region).text("version", cmp.Or(m.options.AgentVersion, string(e.version)))
	e.raw(`"available-version":""`)
	e.detailedStatus("model-status", m.status.statusEntry, "", "")
	if e.version != Juju40 {
		e.raw(`"meter-status":{"color":"","message":""},"sla":"unsupported"`)
	}
	e.end()
}

func (mc *machine) encodeStatus(e *encoder, m *modelState) {
	e.object(mc.id)
	modification := statusEntry{Status: mc.added}
	if e.version == Juju40 {
		modification = statusEntry{}
	}
	if mc.garbled {
		e.raw(garbledAgent)
	} else {
		version := e.agentVersion(mc.booted && e.version != Juju40) // 4.0 leaves it empty
		e.detailedStatus("agent-status", mc.shownAgent(e.version), version, e.statusLife(&mc.record))
	}
	e.detailedStatus("instance-status", mc.instance.statusEntry, "", "")
	e.detailedStatus("modification-status", modification, "", "")
	e.optional("hostname", mc.hostname).text("dns-name", mc.address)
	e.text("instance-id", cmp.Or(mc.instanceID, "pending"))
	if mc.host == nil {
		e.text("display-name", mc.hostname)
	} else {
		e.text("display-name", "")
	}
	e.text("id", mc.id).statusBase()
	if mc.instanceID == "" {
		e.raw(`"hardware":""`)
	} else {
		e.list("ip-addresses").item(mc.address).endList()
		e.object("network-interfaces").object("eth0")
		e.list("ip-addresses").item(mc.address).endList().text("mac-address", mc.mac)
		e.raw(`"gateway":"10.20.0.1","dns-nameservers":["10.20.0.2"],"space":"alpha","is-up":true`).end().end()
		e.text("hardware", "arch=amd64 cores=16 mem=65536M tags=virtual availability-zone="+mc.zone())
	}
	e.object("containers")
	for _, container := range mc.containers {
		container.encodeStatus(e, m)
	}
	e.end().raw(`"constraints":"arch=amd64"`).jobs(m).end()
}

func (app *application) encodeStatus(e *encoder, m *modelState) {
	e.object(app.name).text("charm", app.charm.url())
	e.raw(`"charm-version":"","charm-profile":"","charm-channel":"latest/stable"`)
	if e.version == Juju36 || e.version == Juju40 {
		e.number("charm-rev", app.charm.Revision)
	}
	e.statusBase()
	e.raw(`"exposed":false`).text("can-upgrade-to", app.upgradeURL()).text("life", e.statusLife(&app.record))
	e.value("relations", relatedByEndpoint(app.name, app.relations)).value("subordinate-to", app.principals())
	if app.subordinate {
		e.raw(`"units":null`)
	} else {
		e.units("units", app.units, m)
	}
	if e.version != Juju40 {
		e.raw(`"meter-statuses":null`)
	}
	e.detailedStatus("status", app.shownStatus(m, e.version), "", "")
	e.text("workload-version", releaseOf(app.charm.Name).workloadVersion)
	e.value("endpoint-bindings", app.bindings(e.version))
	if m.options.Kubernetes {
		if scale := cmp.Or(app.scale, len(app.units)); scale > 0 {
			e.number("int", scale)
		}
		e.text("provider-id", app.name)
	}
	e.text("public-address", app.address).end()
}

func relatedByEndpoint(application string, relations map[string]*relation) map[string][]string {
	related := map[string][]string{}
	for _, r := range relations {
		own, other := r.sides(application)
		related[own.name] = append(related[own.name], other.application)
		slices.Sort(related[own.name])
	}
	return related
}

func (app *application) principals() []string {
	names := []string{}
	for _, u := range app.units {
		if u.principal != nil {
			names = append(names, u.principal.application.name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (e *encoder) units(key string, units map[string]*unit, m *modelState) {
	if len(units) == 0 {
		e.key(key).raw("null")
		return
	}
	e.object(key)
	for _, u := range units {
		u.encodeStatus(e, m)
	}
	e.end()
}

func (u *unit) encodeStatus(e *encoder, m *modelState) {
	e.object(u.name)
	agent, workload := u.shownStatus(m, e.version)
	if u.garbled {
		e.raw(garbledAgent)
	} else {
		e.detailedStatus("agent-status", agent, e.agentVersion(u.hasRun()), e.statusLife(&u.record))
	}
	e.detailedStatus("workload-status", workload, "", "")
	if u.principal == nil {
		e.text("machine", u.machineID())
	} else {
		e.raw(`"machine":""`)
	}
	if u.hasRun() {
		e.raw(`"opened-ports":["8080/tcp"]`)
	} else {
		e.raw(`"opened-ports":null`)
	}
	if m.options.Kubernetes {
		pod := strings.ReplaceAll(u.name, "/", "-")
		e.text("public-address", "").text("provider-id", pod).text("address", u.podAddress)
	} else {
		e.text("public-address", u.address())
	}
	e.raw(`"workload-version":"","charm":""`).units("subordinates", u.subordinates, m)
	if u.application.leader == u && u.hasRun() {
		e.flag("leader", true)
	}
	e.end()
}

func (r *remoteApplication) encodeStatus(e *encoder) {
	offerName := r.url[strings.LastIndex(r.url, ".")+1:]
	e.object(r.name).text("offer-url", r.url).text("offer-name", offerName).list("endpoints")
	for _, end := range r.endpoints() {
		e.begin('{').text("name", end.Name).text("role", end.Role).text("interface", end.Interface)
		e.number("limit", end.Limit).end()
	}
	e.endList().text("life", e.statusLife(&r.record)).value("relations", relatedByEndpoint(r.name, r.relations))
	e.detailedStatus("status", r.status.statusEntry, "", "")
	e.end()
}

func (r *relation) encodeStatus(e *encoder, m *modelState) {
	e.begin('{').number("id", r.id).text("key", r.key).text("interface", r.iface).text("scope", r.scope).list("endpoints")
	for _, end := range r.ends {
		e.begin('{').text("application", end.application).text("name", end.name).text("role", end.role)
		e.flag("subordinate", m.isSubordinate(end.application)).end()
	}
	e.endList().detailedStatus("status", statusEntry{Status: r.status}, "", "")
	e.end()
}

func (m *modelState) encodeStorage(e *encoder) {
	e.list("storage")
	for _, s := range m.storage {
		s.encodeStatus(e)
	}
	e.endList().list("filesystems")
	for _, s := range m.storage {
		e.begin('{').text("filesystem-tag", tag("filesystem", s.id[strings.LastIndex(s.id, "/")+1:]))
		e.raw(`"info":{"filesystem-id":"","pool":"rootfs","size":10240},"life":"alive"`).entityStatus(s.status)
		s.encodeStatus(e.key("storage"))
		e.end()
	}
	e.endList()
}

func (s *storage) encodeStatus(e *encoder) {
	storageTag, unitTag := tag("storage", s.id), tag("unit", s.owner.name)
	e.begin('{').text("storage-tag", storageTag).text("owner-tag", unitTag)
	e.raw(`"kind":2,"life":"alive","persistent":false`).entityStatus(s.status)
	e.object("attachments").object(unitTag).text("storage-tag", storageTag).text("unit-tag", unitTag)
	machineTag := ""
	if s.owner.machine != nil {
		machineTag = tag("machine", s.owner.machine.id)
	}
	e.text("machine-tag", machineTag).text("location", "/srv/"+s.id).raw(`"life":"alive"`).end().end().end()
}

func (e *encoder) entityStatus(s Status) {
	e.object("status").text("status", s.Value).text("info", s.Message).time("since", s.Since).end()
}
