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
		},
		Machines:           convertAll(p.Machines, (*printedMachine).wire),
		Applications:       convertAll(p.Applications, (*printedApplication).wire),
		RemoteApplications: convertAll(p.SAAS, (*printedApplication).wireSAAS),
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
		Series:          a.Series,
		Base:            a.Base,
		Life:            a.Life,
		Relations:       a.relations(),
		Interfaces:      a.interfaces(),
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
		offered = append(offered, juju.RemoteEndpoint{Name: name, Role: string(e.Role), Interface: string(e.Interface)})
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
		Leader:        strings.EqualFold(string(u.Leader), "true"),
		Subordinates:  convertAll(u.Subordinates, (*printedUnit).wire),
	}
}

func (p *printedStatus) addStorage(full *juju.FullStatus) {
	byID := map[string]*juju.Storage{}
	for _, entry := range p.Storage.Instances {
		if byID[entry.name] != nil {
			continue
		}
		storage := &juju.Storage{
			Tag:         "storage-" + strings.ReplaceAll(entry.name, "/", "-"),
			Life:        entry.value.Life,
			Status:      entry.value.Status.wire(cmp.Or(entry.failure(), statusError(entry.value.Error))),
			Attachments: map[string]juju.StorageAttachment{},
		}
		for unit := range entry.value.Attachments.Units {
			storage.Attachments[juju.UnitTag(unit)] = juju.StorageAttachment{}
		}
		byID[entry.name] = storage
		full.Storage = append(full.Storage, storage)
	}
	for _, entry := range p.Storage.Filesystems {
		fs := &entry.value
		full.Filesystems = append(full.Filesystems, &juju.Filesystem{
			VolumeTag: string(fs.Volume), Info: fs.info(), Status: fs.Status.wire(nil), Storage: byID[fs.Storage],
		})
	}
	for _, entry := range p.Storage.Volumes {
		volume := &entry.value
		full.Volumes = append(full.Volumes, &juju.Volume{
			Tag: entry.name, Info: volume.info(), Status: volume.Status.wire(nil), Storage: byID[volume.Storage],
		})
	}
}

func (s *printedStorage) info() juju.StorageInfo {
	size, _ := s.Size.count()
	return juju.StorageInfo{Pool: s.Pool, SizeMiB: uint64(size)}
}
