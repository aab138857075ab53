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
		d.addCommands(d.endpointCommands(app, related, unrelated))
	}
}

// endpointCommands are for a message that is about something else than the lack of a relation.
func (d *draft) endpointCommands(app *model.Entity, related, unrelated []Mention) []catalog.Command {
	named := related
	if len(related) == 0 {
		named = unrelated
	}
	var commands []catalog.Command
	for _, m := range named[:min(len(named), mostNamed)] {
		signature := d.problem.Signature()
		comesOverIt := signature == lacksCertificates || signature == objectStorage
		switch {
		case signature == relationConflict:
			commands = append(commands, d.removeCommand(app, m)...)
		case comesOverIt && m.App == "":
			commands = append(commands, d.relateCommands(app, m, findPartners(app, m, d.applications()))...)
		default:
			commands = append(commands, d.dataCommand(m)...)
		}
	}
	return commands
}

func (d *draft) removeCommand(app *model.Entity, m Mention) []catalog.Command {
	other := "{other}"
	if m.App == "" {
		other = otherApplication
	}
	values := map[string]string{"end": app.ID + ":" + m.Endpoint, "other": m.App}
	commands := d.command("juju remove-relation {-m} {end} "+other, values)
	for i := range commands {
		commands[i].Destroys = "the relation, and whatever the two charms made for it"
	}
	return commands
}

// dataCommand shows what the other side of a relation has sent.
func (d *draft) dataCommand(m Mention) []catalog.Command {
	if m.App != "" {
		d.remedies.Inspect = appendNew(d.remedies.Inspect, m)
	}
	// Juju 4 shows a unit's own application data, so there the other side's is seen on one of its units.
	if d.scope.IsJuju4() && m.App != "" {
		return d.command("juju show-unit {-m} {other}", map[string]string{"other": FirstUnitOf(d.engine.snap, m.App)})
	}
	return d.command("juju show-unit {-m} {unit} --endpoint {endpoint}", map[string]string{"endpoint": m.Endpoint})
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
	for _, m := range related[:min(len(related), mostPartners)] {
		d.addCommands(d.dataCommand(m))
	}
}

func (d *draft) adviseRelating(app *model.Entity, unrelated []Mention) {
	var names, fixes []string
	var commands []catalog.Command
	others := d.applications()
	for _, m := range unrelated {
		end := app.ID + ":" + m.Endpoint
		names = append(names, m.Endpoint)
		found := findPartners(app, m, others)
		fixes = append(fixes, found.describe(end, m))
		commands = append(commands, d.relateCommands(app, m, found)...)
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

const otherApplication = "<other-application>"

// relateCommands leaves a placeholder where no partner is known to fit.
func (d *draft) relateCommands(app *model.Entity, m Mention, found partners) []catalog.Command {
	run := "juju integrate {-m} {end} "
	if d.scope.IsJuju2() {
		run = "juju relate {-m} {end} "
	}
	for _, partner := range found.fit {
		d.remedies.Relate = append(d.remedies.Relate, Pairing{Endpoint: m.Endpoint, Partner: partner})
	}
	values := map[string]string{"end": app.ID + ":" + m.Endpoint}
	if len(found.fit) == 0 {
		return d.command(run+otherApplication, values)
	}
	var commands []catalog.Command
	for _, partner := range found.fit[:min(len(found.fit), mostPartners)] {
		values["partner"] = partner
		commands = append(commands, d.command(run+"{partner}", values)...)
	}
	return commands
}

// describe says what to relate an end to. It says "only" and "nothing" only if every charm has been read.
func (p partners) describe(end string, wanted Mention) string {
	if wanted.Interface == "" || wanted.Role == "" {
		return "Relate " + end + " to an application that fits it."
	}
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
