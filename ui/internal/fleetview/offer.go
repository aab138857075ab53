package fleetview

import (
	"jtop/internal/diagnose"
	"jtop/internal/monitor/fleet"
	"jtop/model"
)

// Consumer is a SAAS, and the model that it is in.
type Consumer struct {
	Model, Controller string
	SAAS              *model.Entity
}

// FollowOffer puts the cursor on the model that offers a SAAS, as soon as that is listed.
func (p *Page) FollowOffer(from Consumer) {
	p.following, p.placed = &from, false
	p.follow()
}

// follow gives up once the user has placed the cursor.
func (p *Page) follow() {
	if p.following == nil || p.placed {
		p.following = nil
		return
	}
	switch name := fleet.OfferingModel(p.following.Controller, p.following.SAAS); {
	case p.verdict.Model(name) != nil:
		p.selectOffer(fleet.Offer{Model: name, Problem: p.causeOf(*p.following)})
		p.following = nil
	case allHaveAnswered(p.verdict):
		p.failure = name + ", which offers " + p.following.SAAS.ID + ", is not among the models that are listed"
		p.following = nil
	}
}

// allHaveAnswered does not wait for the models' readings, which add none to the list.
func allHaveAnswered(v *fleet.Verdict) bool {
	return v.Complete || len(v.Controllers) > 0 && len(v.Awaited) == 0
}

// causeOf is the problem in the offering model, or nil if the fleet knows of none.
func (p *Page) causeOf(c Consumer) *diagnose.Description {
	consumer := p.verdict.Model(c.Model)
	if consumer == nil {
		return nil
	}
	for _, problem := range consumer.Problems {
		if problem.Offer != nil && problem.First == c.SAAS.Key {
			return problem.Offer.Problem
		}
	}
	return nil
}

func (p *Page) offer() *fleet.Offer {
	if problem, _ := p.problem(); problem != nil {
		return problem.Offer
	}
	return nil
}

func (p *Page) goToOffer() {
	offer := p.offer()
	if offer == nil {
		p.config.Say("This is no problem of a SAAS whose model is listed.")
		return
	}
	p.selectOffer(*offer)
}

func (p *Page) selectOffer(offer fleet.Offer) {
	p.Select(offer.Model)
	p.problemID = ""
	if offer.Problem != nil {
		p.problemID = offer.Problem.ID
	}
}
