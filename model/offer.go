package model

import "slices"

// Offer is a set of an application's endpoints that other models may relate to.
type Offer struct {
	Name string
	// Active counts the connections that are joined, and Total all of them.
	Active, Total int
	// Endpoints are in order of name, and have no Remotes.
	Endpoints []Endpoint
}

func (o Offer) equal(other Offer) bool {
	sameCounts := o.Active == other.Active && o.Total == other.Total
	return o.Name == other.Name && sameCounts && slices.EqualFunc(o.Endpoints, other.Endpoints, Endpoint.equal)
}

func (o Offer) cleaned() Offer {
	return Offer{Clean(o.Name), o.Active, o.Total, cleanEach(o.Endpoints, Endpoint.cleaned)}
}
