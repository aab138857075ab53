package document

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"jtop/internal/juju"
)

// document puts what the juju command printed back into the shape in which the controller sent it.
func (p *printedStatus) document() *Document {
	lacks := p.absentSection()
	full := &juju.FullStatus{
		Model: juju.ModelStatus{
			Name:     p.Model.Name,
			Type:     p.Model.Type,
			CloudTag: "cloud-" + p.Model.Cloud,
			Region:   p.Model.Region,
			Version:  string(p.Model.Version),
			Status:   p.Model.Status.wire(nil),
			SLA:      string(p.Model.SLA),

			AvailableVersion: string(p.Model.Upgrade),
		},
		Machines:           convertAll(p.Machines, (*printedMachine).wire),
		Applications:       convertAll(p.Applications, (*printedApplication).wire),
		RemoteApplications: convertAll(p.SAAS, (*printedApplication).wireSAAS),
		Offers:             convertAll(p.Offers, (*printedOffer).wire),
	}
	p.addStorage(full)
	return &Document{FullStatus: full, Controller: p.Model.Controller, Clock: string(p.Controller.Timestamp), Lacks: lacks}
}

func (p *printedStatus) absentSection() string {
	onMachine := func(unit *member[printedUnit]) bool { return unit.value.Machine != "" }
	usesMachines := func(app *member[printedApplication]) bool { return slices.ContainsFunc(app.value.Units, onMachine) }
	switch {
	case p.Model.Name == "":
		return "model"
	case p.Applications == nil:
		return "applications"
	case p.Machines == nil && slices.ContainsFunc(p.Applications, usesMachines):
		return "machines"
	}
	return ""
}

func convertAll[P, W any](printed members[P], convert func(*P, *juju.APIError) *W) map[string]*W {
	if len(printed) == 0 {
		return nil
	}
	converted := make(map[string]*W, len(printed))
	for i, entity := range printed {
		converted[entity.name] = convert(&entity.value, entity.failure())
		printed[i] = nil // so that a large model is not held twice
	}
	return converted
}

func (m *member[T]) failure() *juju.APIError {
	if m.malformed == nil {
		return nil
	}
	return &juju.APIError{Message: m.malformed.Error()}
}

func statusError(message *scalar) *juju.APIError {
	if message == nil {
		return nil
	}
	return &juju.APIError{Message: string(*message)}
}

// wire converts a status, and marks it with the error of the entity that it belongs to.
func (s *printedState) wire(err *juju.APIError) juju.Status {
	return juju.Status{
		Status:  s.Current,
		Message: s.Message,
		Since:   juju.Time(s.Since),
		Version: string(s.Version),
		Life:    s.Life,
		Err:     cmp.Or(err, statusError(s.Error)),
	}
}

func (s *printedState) blank() bool { return s.Current == "" && s.Error == nil }

func errIfBlank(a, b *printedState) *juju.APIError {
	if !a.blank() || !b.blank() {
		return nil
	}
	return &juju.APIError{Message: "it has no status"}
}

func (m *printedMachine) wire(err *juju.APIError) *juju.Machine {
	return &juju.Machine{
		Agent:        m.Agent.wire(cmp.Or(err, statusError(m.Error), errIfBlank(&m.Agent, &m.Instance))),
		Instance:     m.Instance.wire(nil),
		Modification: m.Modification.wire(nil),
		InstanceID:   string(m.InstanceID),
		DisplayName:  m.DisplayName,
		Hostname:     string(m.Hostname),
		DNSName:      m.DNSName,
		IPAddresses:  m.IPAddresses,
		Series:       m.Series,
		Base:         m.Base,
		Hardware:     m.Hardware,
		Containers:   convertAll(m.Containers, (*printedMachine).wire),
	}
}

func (a *printedApplication) wire(err *juju.APIError) *juju.Application {
	scale, _ := a.Scale.count()
	return &juju.Application{
		Charm:           a.charm(),
		CharmChannel:    a.CharmChannel,
		CanUpgradeTo:    string(a.CanUpgradeTo),
		Store:           string(a.CharmOrigin),
		OS:              string(a.OS),
		Exposed:         a.Exposed.isTrue(),
		Series:          a.Series,
		Base:            a.Base,
		Life:            a.Life,
		Relations:       a.relations(),
		Interfaces:      a.interfaces(),
		Scopes:          a.scopes(),
		Bindings:        a.bindings(),
		SubordinateTo:   a.SubordinateTo,
		Units:           convertAll(a.Units, (*printedUnit).wire),
		Status:          a.Status.wire(cmp.Or(err, statusError(a.Error))),
		WorkloadVersion: string(a.Version),
		Scale:           scale,
		ProviderID:      a.ProviderID,
		PublicAddress:   a.Address,
	}
}

func (a *printedApplication) wireSAAS(err *juju.APIError) *juju.RemoteApplication {
	return &juju.RemoteApplication{
		OfferURL:  a.URL,
		Life:      a.Life,
		Relations: a.relations(),
		Endpoints: a.offeredEndpoints(),
		Status:    a.Status.wire(cmp.Or(err, statusError(a.Error))),
	}
}

func (o *printedOffer) wire(err *juju.APIError) *juju.Offer {
	offer := &juju.Offer{
		Application: string(o.Application),
		Endpoints:   make(map[string]juju.RemoteEndpoint, len(o.Endpoints)),
		Err:         cmp.Or(err, statusError(o.Error)),
	}
	offer.ActiveConnected, _ = o.Active.count()
	offer.TotalConnected, _ = o.Total.count()
	for name, e := range o.Endpoints {
		offer.Endpoints[name] = e.wire(name)
	}
	return offer
}

func (e printedEndpoint) wire(name string) juju.RemoteEndpoint {
	return juju.RemoteEndpoint{Name: name, Role: string(e.Role), Interface: string(e.Interface)}
}

// charm is the charm's URL if that was printed, and otherwise its name and revision, as they end a URL.
func (a *printedApplication) charm() string {
	if a.CharmName == "" || strings.Contains(a.Charm, ":") {
		return a.Charm
	}
	if revision, known := a.CharmRev.count(); known {
		return a.CharmName + "-" + strconv.Itoa(revision)
	}
	return a.CharmName
}

func (a *printedApplication) interfaces() map[string]string {
	interfaces := map[string]string{}
	for endpoint, related := range a.Relations {
		for _, app := range related {
			interfaces[endpoint] = cmp.Or(interfaces[endpoint], string(app.Interface))
		}
	}
	return interfaces
}

func (a *printedApplication) scopes() map[[2]string]string {
	scopes := map[[2]string]string{}
	for endpoint, related := range a.Relations {
		for _, app := range related {
			scopes[[2]string{endpoint, app.Name}] = string(app.Scope)
		}
	}
	return scopes
}

func (a *printedApplication) bindings() map[string]string {
	spaces := make(map[string]string, len(a.Bindings))
	for name, space := range a.Bindings {
		spaces[name] = string(space)
	}
	return spaces
}

func (a *printedApplication) offeredEndpoints() []juju.RemoteEndpoint {
	var offered []juju.RemoteEndpoint
	for name, e := range a.Endpoints {
		offered = append(offered, e.wire(name))
	}
	return offered
}

func (a *printedApplication) relations() map[string][]string {
	names := make(map[string][]string, len(a.Relations))
	for endpoint, related := range a.Relations {
		for _, app := range related {
			names[endpoint] = append(names[endpoint], app.Name)
		}
	}
	return names
}

func (u *printedUnit) wire(err *juju.APIError) *juju.Unit {
	return &juju.Unit{
		Agent:         u.Agent.wire(cmp.Or(err, statusError(u.Error), errIfBlank(&u.Agent, &u.Workload))),
		Workload:      u.Workload.wire(nil),
		Machine:       string(u.Machine),
		OpenedPorts:   u.OpenPorts,
		PublicAddress: u.PublicAddress,
		Address:       u.Address,
		ProviderID:    u.ProviderID,
		Leader:        u.Leader.isTrue(),
		Charm:         string(u.UpgradingFrom),
		Subordinates:  convertAll(u.Subordinates, (*printedUnit).wire),
	}
}
