package status

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"jtop/internal/juju"
	"jtop/internal/status/table"
	"jtop/model"
)

// offerSet gathers offers by their names, which are unique in a model.
type offerSet map[string]*offered

type offered struct {
	model.Offer
	app       string
	endpoints map[string]model.Endpoint
}

func (s offerSet) add(app string, offer model.Offer) *offered {
	s[offer.Name] = &offered{offer, app, map[string]model.Endpoint{}}
	return s[offer.Name]
}

func (o *offered) addEndpoint(name, iface, role string) {
	if name != "" {
		o.endpoints[name] = model.Endpoint{Name: name, Interface: iface, Role: roleOf(role)}
	}
}

// byApplication returns the sorted offers of each application.
func (s offerSet) byApplication() map[string][]model.Offer {
	all := map[string][]model.Offer{}
	for _, o := range s {
		offer := o.Offer
		offer.Endpoints = slices.SortedFunc(maps.Values(o.endpoints), compareEndpoints)
		all[o.app] = append(all[o.app], offer)
	}
	for _, offers := range all {
		slices.SortFunc(offers, func(a, b model.Offer) int { return cmp.Compare(a.Name, b.Name) })
	}
	return all
}

func offersIn(full *juju.FullStatus) map[string][]model.Offer {
	set := offerSet{}
	for name, o := range full.Offers {
		if o.Err != nil {
			continue
		}
		offer := set.add(o.Application, model.Offer{Name: name, Active: o.ActiveConnected, Total: o.TotalConnected})
		for endpoint, e := range o.Endpoints {
			offer.addEndpoint(endpoint, e.Interface, e.Role)
		}
	}
	return set.byApplication()
}

// addOffer reads the row of an offer, or of a further endpoint of the one above.
func (t *tabular) addOffer(row *table.Row) {
	c := &row.Cells
	if c[table.Name] != "" || row.AfterCut {
		t.offer = nil
	}
	if c[table.Connected] != "" { // a row that is cut before it would seem to have no connections
		active, total, isFraction := strings.Cut(c[table.Connected], "/")
		if !isFraction { // early 2.x
			total = active
		}
		offer := model.Offer{Name: c[table.Name]}
		offer.Active, _ = strconv.Atoi(active)
		offer.Total, _ = strconv.Atoi(total)
		t.offer = t.offers.add(c[table.Application], offer)
	}
	if t.offer != nil {
		t.offer.addEndpoint(c[table.Endpoint], c[table.Interface], c[table.Role])
		t.size += len(c[table.Name]) + len(c[table.Application]) + len(c[table.Endpoint]) + len(c[table.Interface])
	}
}
