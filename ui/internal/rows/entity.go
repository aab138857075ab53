package rows

import (
	"cmp"
	"strings"
	"unique"

	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/ui/internal/query"
)

// summariseEntity fills in all but the facts.
func summariseEntity(engine *diagnose.Engine, e *model.Entity, verdict diagnose.Verdict) summary {
	state := engine.State(e.Key)
	s := summary{
		// A filter's cost is in fetching these from memory: so names are copied side by side, and equal texts are shared.
		item: query.Item{
			Name:  strings.Clone(query.Fold(e.ID)),
			State: sharedText(stateWords(e, state, verdict)...),
			Text:  sharedText(otherWords(engine, e, state, verdict)...),
		},
		troubled: verdict.Problem != nil,
		counts:   countEntity(e, verdict),
		byState:  weightOfState(verdict),
		byTime:   weightless,
	}
	if state.Representative == e.Key { // otherwise the time is that of a unit, which is below
		s.byTime = weightOfTime(engine, e.Key)
	}
	return s
}

func sharedText(words ...string) string {
	return unique.Make(query.Fold(strings.TrimSpace(strings.Join(words, " ")))).Value()
}

// stateWords has no workload status beside the row's word, or "!state:active" would hide a unit whose agent failed.
func stateWords(e *model.Entity, state diagnose.State, verdict diagnose.Verdict) []string {
	var agent, health string
	if e.Kind == model.Unit {
		agent = e.Agent.Value
	}
	if verdict.Health >= diagnose.Stuck {
		health = verdict.Health.String()
	}
	return []string{state.Word, agent, health}
}

func otherWords(engine *diagnose.Engine, e *model.Entity, state diagnose.State, verdict diagnose.Verdict) []string {
	var signature, exception, heldUp string
	if !verdict.HeldUpBy.IsZero() {
		heldUp = engine.Note(e.Key)
	}
	if verdict.Problem != nil {
		signature = verdict.Problem.Signature()
	}
	if e.Exception != nil {
		exception = e.Exception.Type + " " + e.Exception.Message
	}
	message := e.State().Message
	if message == state.Message {
		message = ""
	}
	return []string{state.Message, message, e.Timer.Held.Message, signature, exception, heldUp}
}

func countEntity(e *model.Entity, verdict diagnose.Verdict) (counts Counts) {
	if e.Kind == model.Unit {
		counts.Units = 1
		if verdict.Health == diagnose.OK {
			counts.Ready = 1
		}
	}
	if verdict.Health != diagnose.OK || verdict.Problem != nil {
		counts.unwell = 1
	}
	if verdict.Health == diagnose.Failed {
		counts.Failed = 1
	} else if verdict.Health >= diagnose.Stuck {
		counts.Warned = 1
	}
	return counts
}

// addFacts gives an item the facts of its entity, and those that come from the rows of its application and machine.
// was is the item that it replaces.
func (v *Views) addFacts(item *query.Item, e *model.Entity, was query.Item) {
	parent := v.Machines.item(e.Parent)
	switch {
	case e.Kind.IsMachine():
		zone := cmp.Or(e.Zone, v.Machines.item(e.Host()).Shared.Get(query.Zone))
		item.Own, item.Shared = machineFacts(e, zone, was)
	case e.Kind == model.Application:
		item.Own = ownFacts(e, was)
		item.Shared = query.Pack(was.Shared, fact(query.Charm, e.Charm), fact(query.Channel, e.ChannelName()))
	case e.Kind == model.Unit:
		item.Own, item.Shared = ownFacts(e, was), v.Apps.item(appID(e.App).Key).Shared
		item.Host = parent.Host // a subordinate is where its principal is
		if e.Parent.Kind.IsMachine() {
			item.Host = parent.Shared
		}
	default:
		item.Own = ownFacts(e, was)
	}
}

func fact(field query.Field, value string) query.Fact { return query.Fact{Field: field, Value: value} }

func machineFacts(e *model.Entity, zone string, was query.Item) (own, shared *query.Facts) {
	own = query.Pack(was.Own, fact(query.Version, e.Version), fact(query.Other, e.Spec))
	shared = query.Pack(was.Shared,
		fact(query.Address, addresses(e)), fact(query.Hostname, e.Hostname), fact(query.Instance, e.ProviderID),
		fact(query.Zone, zone), fact(query.Base, e.Base))
	return own, shared
}

func ownFacts(e *model.Entity, was query.Item) *query.Facts {
	offers, offered := offerFacts(e.Offers)
	var machine string
	if e.Parent.Kind.IsMachine() {
		machine = e.Parent.ID
	}
	return query.Pack(was.Own,
		fact(query.App, e.App), fact(query.Address, addresses(e)), fact(query.Port, e.Ports),
		fact(query.Instance, e.ProviderID), fact(query.Base, e.Base), fact(query.Version, e.Version),
		fact(query.Revision, e.Revision), fact(query.Upgrade, e.Upgrade), fact(query.Offer, offers),
		fact(query.Offered, offered), fact(query.Machine, machine), fact(query.Other, otherFacts(e)))
}

func offerFacts(offers []model.Offer) (names, endpoints string) {
	var allNames, allEndpoints []string
	for _, offer := range offers {
		allNames = append(allNames, offer.Name)
		for _, endpoint := range offer.Endpoints {
			allEndpoints = append(allEndpoints, endpoint.Name, endpoint.Interface)
		}
	}
	return strings.Join(allNames, ","), strings.Join(allEndpoints, ",")
}

func otherFacts(e *model.Entity) string {
	if e.Kind == model.Unit {
		return e.Workload.Value // which the row's word hides while a hook runs
	}
	var exposed string
	if e.Exposed {
		exposed = "exposed"
	}
	extra := e.Extra.OrZero()
	return strings.TrimSpace(strings.Join([]string{e.Spec, exposed, extra.StorageType, extra.Mountpoint}, " "))
}

func addresses(e *model.Entity) string {
	if e.Address == "" || e.Addresses == "" || e.Address == e.Addresses {
		return cmp.Or(e.Address, e.Addresses)
	}
	return e.Address + "," + e.Addresses
}
