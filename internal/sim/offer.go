package sim

// Offer is a set of an application's endpoints that other models may relate to.
type Offer struct {
	Name      string
	Endpoints []CharmEndpoint
	// Connections are all active.
	Connections int
}

// AddOffer adds an offer to an application. Only FullStatus shows it, and no other model is tied to it.
func (m *Model) AddOffer(application string, offer Offer) {
	defer m.lock()()
	app := find(m.applications, application)
	app.offers = append(app.offers, offer)
}

func (m *modelState) encodeOffers(e *encoder) {
	e.object("offers")
	for _, app := range m.applications {
		for _, offer := range app.offers {
			e.object(offer.Name).text("offer-name", offer.Name).text("application-name", app.name).object("endpoints")
			for _, end := range offer.Endpoints {
				e.object(end.Name).text("name", end.Name).text("role", end.Role).text("interface", end.Interface)
				e.number("limit", end.Limit).end()
			}
			e.end().number("active-connected-count", offer.Connections).number("total-connected-count", offer.Connections)
			e.end()
		}
	}
	e.end()
}
