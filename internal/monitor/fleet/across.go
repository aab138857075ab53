package fleet

import (
	"cmp"
	"slices"
	"strings"

	"jtop/internal/diagnose"
	"jtop/model"
)

// witnessOf is a problem's signature and message. A failed hook's own message says nothing of why it failed, so there
// the exception stands in.
func witnessOf(p *Problem, first *model.Entity) string {
	var message string
	switch {
	case p.Exception != nil:
		return "exception\n" + p.Exception.Type + "\n" + model.Mask(p.Exception.Message)
	case first != nil && first.FailingHook() == "":
		message = first.State().Message
	}
	if message == "" {
		return ""
	}
	return p.Signature + "\n" + model.Mask(message)
}

// findShared marks the problems that several models are known to have now. The models are in order of name.
func findShared(models []Model) []*Shared {
	byWitness := map[string][]*Problem{}
	names := map[string][]string{}
	for i := range models {
		m := &models[i]
		for j := range m.Problems {
			if p := &m.Problems[j]; p.witness != "" && m.IsCurrent() {
				byWitness[p.witness] = append(byWitness[p.witness], p)
				names[p.witness] = append(names[p.witness], m.Name)
			}
		}
	}
	var all []*Shared
	for witness, problems := range byWitness {
		first := problems[0]
		shared := &Shared{cmp.Or(first.Cause, first.Signature), first.Title, slices.Compact(names[witness])}
		if len(shared.Models) < 2 {
			continue
		}
		for _, p := range problems {
			p.Shared = shared
		}
		all = append(all, shared)
	}
	slices.SortFunc(all, func(a, b *Shared) int {
		return cmp.Or(
			cmp.Compare(len(b.Models), len(a.Models)), cmp.Compare(a.Title, b.Title), slices.Compare(a.Models, b.Models))
	})
	return all
}

// followOffers leads the problem of each SAAS to the offering model.
func (f *Fleet) followOffers(v *Verdict) {
	for i := range v.Models {
		m := &v.Models[i]
		for j := range m.Problems {
			if p := &m.Problems[j]; p.saas != nil {
				p.Offer = f.offerOf(v, cmp.Or(m.Controller, m.Meta.Controller), p.saas)
			}
		}
	}
}

// OfferingModel is the full name of a SAAS's model. An offer's URL leaves out the consumer's own controller.
func OfferingModel(consumersController string, saas *model.Entity) string {
	name := diagnose.OfferingModel(saas)
	if strings.Contains(name, ":") {
		return name
	}
	return consumersController + ":" + name
}

func (f *Fleet) offerOf(v *Verdict, controller string, saas *model.Entity) *Offer {
	name := OfferingModel(controller, saas)
	offerName := strings.TrimPrefix(saas.Spec, diagnose.OfferingModel(saas)+".")
	offering := v.Model(name)
	if offering == nil {
		return nil
	}
	offer := &Offer{Model: name}
	if !offering.IsCurrent() || len(offering.Problems) == 0 {
		return offer
	}
	var id string
	f.Read(name, func(en *diagnose.Engine) {
		if p := en.Verdict(offeredApplication(en.Snapshot(), offerName, saas.Workload)).Problem; p != nil {
			id = p.ID()
		}
	})
	if i := slices.IndexFunc(offering.Problems, func(p Problem) bool { return p.ID == id }); i >= 0 {
		offer.Problem = &offering.Problems[i].Description
	}
	return offer
}

// offeredApplication is the one that an offer is named after, as it is by default, or else the only one whose status
// the SAAS repeats. It is zero if there is none.
func offeredApplication(snap *model.Snapshot, offerName string, status model.Status) model.Key {
	if key := (model.Key{Kind: model.Application, ID: offerName}); snap.Get(key) != nil {
		return key
	}
	if status.Message == "" {
		return model.Key{}
	}
	var alike []model.Key
	for e := range snap.All() {
		if e.Kind == model.Application && e.Workload.Value == status.Value && e.Workload.Message == status.Message {
			alike = append(alike, e.Key)
		}
	}
	if len(alike) != 1 {
		return model.Key{}
	}
	return alike[0]
}
