package diagnose

import (
	"fmt"
	"strings"

	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

// mostPartners bounds the commands for one endpoint.
const mostPartners = 4

// addEndpoints says which of the endpoints that a message names are related. If the charm wants a relation, it also
// says how to make those that are not there.
func (d *draft) addEndpoints(app *model.Entity, named []Mention) {
	if len(named) == 0 {
		return
	}
	unrelated := filter(named, func(m Mention) bool { return m.App == "" })
	related := filter(named, func(m Mention) bool { return m.App != "" })
	signature := d.problem.Signature()
	switch wantsRelation := signature == missingRelation || signature == relationData; {
	case wantsRelation && len(unrelated) > 0:
		d.adviseRelating(app, unrelated[:min(len(unrelated), mostNamed)])
		d.Why = sentences(d.Why, describeRelated(app, related))
	case signature == missingRelation && d.listsAnotherAsMissing(app):
		d.Summary = "It needs a relation that is not there."
		d.Why = sentences(app.ID+" says that it lacks a relation.", describeRelated(app, related))
	case wantsRelation:
		d.adviseOnExisting(app, related)
	default:
		d.Why = sentences(d.Why, describeRelated(app, related), describeUnrelated(app, unrelated))
	}
}

// listsAnotherAsMissing is true of "Missing relations: database, foo" where only database is known to be related.
func (d *draft) listsAnotherAsMissing(app *model.Entity) bool {
	return newVocabulary(d.engine.snap, app).lacksListedRelation(d.root.finding.match.Line)
}

// adviseOnExisting is for a relation that the charm calls missing or waits for, and that is there.
func (d *draft) adviseOnExisting(app *model.Entity, related []Mention) {
	var others []string
	for _, m := range related {
		others = appendNew(others, m.App)
	}
	with := listOf(others, "and")
	d.Title = "Waiting for a related application"
	d.Summary = excerpt("The relation with "+with+" exists; the charm still waits for it.", catalog.SummaryCells)
	d.Why = sentences("The relation exists.", describeRelated(app, related),
		"The charm has likely not got what it needs.")
	d.Check = "Look at " + with + ", then at the relation's data."
	d.Fix = "Repair what keeps " + with + " from sending that. The charm then carries on by itself."
	d.Commands = d.command("juju status {-m} --relations", nil)
	d.addCommands(d.command("juju show-unit {-m} {unit}", nil))
}

func (d *draft) adviseRelating(app *model.Entity, unrelated []Mention) {
	var names, fixes []string
	var commands []catalog.Command
	others := d.applications()
	for _, m := range unrelated {
		end := app.ID + ":" + m.Endpoint
		names = append(names, m.Endpoint)
		if m.Interface == "" || m.Role == "" {
			fixes = append(fixes, "Relate "+end+" to an application that fits it.")
			commands = append(commands, d.relateCommand(end, "")...)
			continue
		}
		found := findPartners(app, m, others)
		fixes = append(fixes, found.describe(end, m))
		for _, partner := range found.fit[:min(len(found.fit), mostPartners)] {
			commands = append(commands, d.relateCommand(end, partner)...)
		}
	}
	needs := "needs a relation that is not there"
	if d.problem.Signature() == relationData { // its message says only that it waits
		d.Title, needs = "A relation is likely missing", "likely waits for a relation that is not there"
	}
	d.Summary = excerpt("It "+needs+": "+strings.Join(names, ", ")+".", catalog.SummaryCells)
	d.Why = sentences(app.ID+" "+needs+".", describeUnrelated(app, unrelated))
	d.Fix = sentences(fixes...)
	d.Commands = append(commands, d.command("juju status {-m} --relations", nil)...)
}

// applications lists the model's applications and SAAS, without visiting their units.
func (d *draft) applications() []*model.Entity {
	var all []*model.Entity
	for name := range d.engine.cascade.vertices {
		for _, kind := range []model.Kind{model.Application, model.SAAS} {
			if n := d.engine.graph.nodes[model.Key{Kind: kind, ID: name}]; n != nil {
				all = append(all, n.entity)
			}
		}
	}
	return all
}

// relateCommand leaves a placeholder for a partner that is "".
func (d *draft) relateCommand(end, partner string) []catalog.Command {
	verb, other := "integrate", "{partner}"
	if d.scope.IsJuju2() {
		verb = "relate"
	}
	if partner == "" {
		other = "<other-application>"
	}
	return d.command("juju "+verb+" {-m} {end} "+other, map[string]string{"end": end, "partner": partner})
}

// describe says what to relate an end to. It says "only" and "nothing" only if every charm has been read.
func (p partners) describe(end string, wanted Mention) string {
	offers := "provides " + wanted.Interface
	if wanted.Role == model.Provider {
		offers = "requires " + wanted.Interface
	}
	var fix, full, unread string
	switch {
	case len(p.fit) == 1 && p.unread == 0:
		fix = fmt.Sprintf("Relate %s to %s, the only endpoint in the model that fits.", end, p.fit[0])
	case len(p.fit) == 1:
		fix = fmt.Sprintf("%s can be related to %s.", end, p.fit[0])
	case len(p.fit) > 1:
		fix = fmt.Sprintf("Relate %s to one of those that fit: %s.", end, listOf(p.fit, "or"))
	case p.unread == 0:
		fix = fmt.Sprintf("Nothing in the model fits %s. Deploy or consume an application that %s.", end, offers)
	default:
		fix = fmt.Sprintf("Relate %s to an application that %s.", end, offers)
	}
	if len(p.fit) == 0 && len(p.full) > 0 {
		full = "No further relation can be made to " + listOf(p.full, "or") + "."
	}
	if p.unread > 0 {
		unread = "jtop has not read the endpoints of " + Count(p.unread, "application") + ", which may fit."
	}
	return sentences(fix, full, unread)
}

func describeRelated(app *model.Entity, related []Mention) string {
	var endpoints, all []string
	others := map[string][]string{}
	for _, m := range related {
		endpoints = appendNew(endpoints, m.Endpoint)
		others[m.Endpoint] = append(others[m.Endpoint], m.App)
	}
	for _, endpoint := range endpoints[:min(len(endpoints), mostNamed)] {
		all = append(all, app.ID+":"+endpoint+" is related to "+listOf(others[endpoint], "and")+".")
	}
	return sentences(all...)
}

func describeUnrelated(app *model.Entity, unrelated []Mention) string {
	var all []string
	for _, m := range unrelated[:min(len(unrelated), mostNamed)] {
		end := app.ID + ":" + m.Endpoint
		if m.Interface != "" {
			end += " (interface " + m.Interface + ")"
		}
		all = append(all, end+" has no relation.")
	}
	return sentences(all...)
}
