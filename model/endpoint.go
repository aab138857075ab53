package model

import "slices"

// Role is the part that an endpoint plays in a relation.
type Role string

// The roles. The zero value means that the source does not say.
const (
	Provider Role = "provider"
	Requirer Role = "requirer"
	Peer     Role = "peer"
)

// Endpoint is one of an application's or a SAAS's endpoints, related or not, as far as a status tells.
// Entity.Relations has the status of each relation.
type Endpoint struct {
	Name string
	// Interface and Role are empty where the source does not give them, as for an endpoint with no relation.
	Interface string
	Role      Role
	// Remotes are the other ends of its relations. A peer's is the application itself.
	Remotes []Remote
}

// Remote is the other end of a relation.
type Remote struct {
	// App is an application or a SAAS.
	App string
	// Endpoint and RelationID are empty where the source does not give them.
	Endpoint, RelationID string
}

func (e Endpoint) equal(o Endpoint) bool {
	sameNames := e.Name == o.Name && e.Interface == o.Interface && e.Role == o.Role
	return sameNames && slices.Equal(e.Remotes, o.Remotes)
}

func (e Endpoint) cleaned() Endpoint {
	remotes := cleanEach(e.Remotes, func(r Remote) Remote {
		return Remote{Clean(r.App), Clean(r.Endpoint), Clean(r.RelationID)}
	})
	return Endpoint{Clean(e.Name), Clean(e.Interface), Role(Clean(string(e.Role))), remotes}
}
