package crashdump

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"jtop/internal/sim"
)

// status is read from FullStatus by its json keys, and written as "juju status --format=yaml" by its yaml keys.
// It has no offers, SAAS or storage.
type status struct {
	Model struct {
		Name       string `json:"name" yaml:"name"`
		Type       string `json:"type" yaml:"type"`
		Controller string `json:"-" yaml:"controller"`
		Cloud      string `json:"cloud-tag" yaml:"cloud"`
		Region     string `json:"region" yaml:"region"`
		Version    string `json:"version" yaml:"version"`
		Status     state  `json:"model-status" yaml:"model-status"`
		SLA        string `json:"sla" yaml:"sla,omitempty"`
	} `json:"model" yaml:"model"`
	Machines     map[string]*machine     `json:"machines" yaml:"machines"`
	Applications map[string]*application `json:"applications" yaml:"applications"`
	Relations    []relation              `json:"relations" yaml:"-"`
	Controller   struct {
		Timestamp string `yaml:"timestamp"`
	} `json:"-" yaml:"controller"`
}

type state struct {
	Current string    `json:"status" yaml:"current"`
	Message string    `json:"info" yaml:"message,omitempty"`
	Time    time.Time `json:"since" yaml:"-"`
	Since   string    `json:"-" yaml:"since"`
	Version string    `json:"version" yaml:"version,omitempty"`
}

type base struct {
	Name    string `json:"name" yaml:"name"`
	Channel string `json:"channel" yaml:"channel"`
}

type machine struct {
	ID         string              `json:"id" yaml:"-"`
	Agent      state               `json:"agent-status" yaml:"juju-status"`
	Hostname   string              `json:"hostname" yaml:"hostname,omitempty"`
	Address    string              `json:"dns-name" yaml:"dns-name,omitempty"`
	Addresses  []string            `json:"ip-addresses" yaml:"ip-addresses,omitempty"`
	InstanceID string              `json:"instance-id" yaml:"instance-id"`
	Instance   state               `json:"instance-status" yaml:"machine-status"`
	Base       base                `json:"base" yaml:"base"`
	Containers map[string]*machine `json:"containers" yaml:"containers,omitempty"`
	Hardware   string              `json:"hardware" yaml:"hardware,omitempty"`
}

type application struct {
	Charm         string               `json:"charm" yaml:"charm"`
	Base          base                 `json:"base" yaml:"base"`
	CharmName     string               `json:"-" yaml:"charm-name"`
	Revision      int                  `json:"charm-rev" yaml:"charm-rev"`
	Channel       string               `json:"charm-channel" yaml:"charm-channel"`
	Scale         int                  `json:"int" yaml:"scale,omitempty"`
	ProviderID    string               `json:"provider-id" yaml:"provider-id,omitempty"`
	Exposed       bool                 `json:"exposed" yaml:"exposed"`
	Status        state                `json:"status" yaml:"application-status"`
	Related       map[string][]related `json:"-" yaml:"relations,omitempty"`
	SubordinateTo []string             `json:"subordinate-to" yaml:"subordinate-to,omitempty"`
	Units         map[string]*unit     `json:"units" yaml:"units,omitempty"`
	Bindings      map[string]string    `json:"endpoint-bindings" yaml:"endpoint-bindings"`
}

type related struct {
	Application string `yaml:"related-application"`
	Interface   string `yaml:"interface"`
	Scope       string `yaml:"scope"`
}

type unit struct {
	Name          string           `json:"-" yaml:"-"`
	Workload      state            `json:"workload-status" yaml:"workload-status"`
	Agent         state            `json:"agent-status" yaml:"juju-status"`
	Leader        bool             `json:"leader" yaml:"leader,omitempty"`
	Machine       string           `json:"machine" yaml:"machine,omitempty"`
	Ports         []string         `json:"opened-ports" yaml:"open-ports,omitempty"`
	PublicAddress string           `json:"public-address" yaml:"public-address,omitempty"`
	Address       string           `json:"address" yaml:"address,omitempty"`
	ProviderID    string           `json:"provider-id" yaml:"provider-id,omitempty"`
	Subordinates  map[string]*unit `json:"subordinates" yaml:"subordinates,omitempty"`
}

type relation struct {
	ID               int
	Interface, Scope string
	// Endpoints has the requirer first, or one peer.
	Endpoints []struct{ Application, Name string }
}

const dateLayout = "02 Jan 2006 15:04:05Z07:00"

// statusOf gives times in the zone of now, as the juju command gives them in the user's.
func statusOf(c *sim.Controller, m *sim.Model, now time.Time) *status {
	s := new(status)
	if err := json.Unmarshal(m.FullStatus(), s); err != nil {
		panic(err) // The simulator wrote it.
	}
	s.Model.Controller, s.Model.Cloud = c.Name(), strings.TrimPrefix(s.Model.Cloud, "cloud-")
	s.Controller.Timestamp = now.Format("15:04:05Z07:00")
	states := []*state{&s.Model.Status}
	for _, mc := range s.allMachines() {
		states = append(states, &mc.Agent, &mc.Instance)
	}
	for _, app := range s.Applications {
		app.CharmName = app.Charm[strings.LastIndex(app.Charm, "/")+1 : strings.LastIndex(app.Charm, "-")]
		app.Charm, app.Related = app.CharmName, map[string][]related{}
		app.Base.Channel = strings.TrimSuffix(app.Base.Channel, "/stable")
		states = append(states, &app.Status)
	}
	for _, u := range s.allUnits() {
		states = append(states, &u.Agent, &u.Workload)
	}
	for _, each := range states {
		each.Since = each.Time.In(now.Location()).Format(dateLayout)
	}
	s.relate()
	return s
}

func (s *status) relate() {
	slices.SortFunc(s.Relations, func(a, b relation) int { return cmp.Compare(a.ID, b.ID) })
	for _, r := range s.Relations {
		for i, own := range r.Endpoints {
			other := r.Endpoints[len(r.Endpoints)-1-i]
			if app := s.Applications[own.Application]; app != nil {
				app.Related[own.Name] = append(app.Related[own.Name], related{other.Application, r.Interface, r.Scope})
			}
		}
	}
}

func sortedKeys[T any](byName map[string]T) []string { return slices.Sorted(maps.Keys(byName)) }

// allMachines has each host before its containers.
func (s *status) allMachines() (all []*machine) {
	for _, id := range sortedKeys(s.Machines) {
		host := s.Machines[id]
		all = append(all, host)
		for _, id := range sortedKeys(host.Containers) {
			all = append(all, host.Containers[id])
		}
	}
	return all
}

// allUnits has each principal before its subordinates, and fills in their names.
func (s *status) allUnits() (all []*unit) {
	for _, app := range sortedKeys(s.Applications) {
		all = appendUnits(all, s.Applications[app].Units)
	}
	return all
}

func appendUnits(all []*unit, units map[string]*unit) []*unit {
	for _, name := range sortedKeys(units) {
		units[name].Name = name
		all = appendUnits(append(all, units[name]), units[name].Subordinates)
	}
	return all
}

func (s *status) yaml() string {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	encoder.CompactSeqIndent()
	if err := encoder.Encode(s); err != nil {
		panic(err) // It has only strings, numbers and maps.
	}
	return text.String()
}
