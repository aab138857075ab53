package report

import (
	"slices"
	"strconv"
	"strings"

	"jtop/model"
)

// Details has what is known of an entity itself. A unit's zone is its machine's, and its charm its application's.
type Details struct {
	Charm   string `json:"charm,omitempty"`
	Channel string `json:"channel,omitempty"`
	// Revision is a pointer because a local charm's first is 0.
	Revision  *int      `json:"revision,omitempty"`
	Upgrade   string    `json:"upgrade,omitempty"`
	Version   string    `json:"version,omitempty"`
	Base      string    `json:"base,omitempty"`
	Leader    bool      `json:"leader,omitzero"`
	Exposed   bool      `json:"exposed,omitzero"`
	Addresses []string  `json:"addresses,omitempty"`
	Ports     []string  `json:"ports,omitempty"`
	Hostname  string    `json:"hostname,omitempty"`
	Zone      string    `json:"zone,omitempty"`
	Offers    []Offered `json:"offers,omitempty"`
}

// Offered is one of an application's offers.
type Offered struct {
	Name      string            `json:"name"`
	Active    int               `json:"active_connections"`
	Total     int               `json:"total_connections"`
	Endpoints []OfferedEndpoint `json:"endpoints"`
}

// OfferedEndpoint is an endpoint of an offer.
type OfferedEndpoint struct {
	Name      string     `json:"name"`
	Interface string     `json:"interface"`
	Role      model.Role `json:"role"`
}

func detailsOf(e *model.Entity) Details {
	d := Details{
		Charm: e.Charm, Channel: e.ChannelName(), Upgrade: e.Upgrade, Version: e.Version, Base: e.Base,
		Leader: e.Leader, Exposed: e.Exposed, Hostname: e.Hostname, Zone: e.Zone,
		Addresses: distinctItems(e.Address + "," + e.Addresses), Ports: distinctItems(e.Ports),
	}
	if revision, err := strconv.Atoi(e.Revision); err == nil {
		d.Revision = &revision
	}
	for _, offer := range e.Offers {
		offered := Offered{Name: offer.Name, Active: offer.Active, Total: offer.Total}
		for _, end := range offer.Endpoints {
			offered.Endpoints = append(offered.Endpoints, OfferedEndpoint{end.Name, end.Interface, end.Role})
		}
		d.Offers = append(d.Offers, offered)
	}
	return d
}

// distinctItems splits a comma-separated list, and keeps its order.
func distinctItems(list string) []string {
	var items []string
	for item := range strings.SplitSeq(list, ",") {
		item = strings.TrimSpace(item)
		if item != "" && !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	return items
}
