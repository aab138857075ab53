package diagnose

import (
	"slices"

	"jtop/model"
)

const (
	// mostSampled is how many of a problem's entities are looked at for a summary of them.
	mostSampled = 40
	mostQuotes  = 8
)

// quotes collects lines that differ in more than their numbers.
type quotes struct {
	lines []string
	// about has the entity that each line is from.
	about []model.Key
	seen  map[string]bool
}

func (q *quotes) full() bool { return len(q.lines) == mostQuotes }

func (q *quotes) add(about model.Key, prefix string, lines ...string) {
	for _, line := range lines {
		masked := model.Mask(line)
		if line != "" && !q.seen[masked] && !q.full() {
			q.seen[masked] = true
			q.lines, q.about = append(q.lines, prefix+line), append(q.about, about)
		}
	}
}

// Evidence quotes the distinct messages behind a problem, up to eight.
func (en *Engine) Evidence(p *Problem) []string {
	lines, _ := en.EvidenceAbout(p)
	return lines
}

// EvidenceAbout is Evidence, with the entity that each line is from.
func (en *Engine) EvidenceAbout(p *Problem) (lines []string, about []model.Key) {
	q := quotes{seen: map[string]bool{}}
	visited := 0
	p.roots.Scan(func(n *node) bool {
		isRelation := en.graph.nodes[n.entity.Key] != n // a relation's node is outside the graph
		if isRelation {
			q.add(n.entity.Key, n.entity.ID+": ", n.finding.match.Line)
		} else {
			en.quoteEntity(&q, n)
		}
		visited++
		return visited < mostSampled && !q.full()
	})
	// A machine says little of itself, and the message that a person has seen is often that of a unit on it.
	if n, found := p.affected.Min(); found && p.First().Kind.IsMachine() {
		q.add(n.entity.Key, Name(n.entity.Key)+": ", n.entity.State().Message)
	}
	return q.lines, q.about
}

func (en *Engine) quoteEntity(q *quotes, n *node) {
	e, status := n.entity, n.entity.State()
	if source := n.finding.evidenceSource; !source.IsZero() { // the line that names the cause comes first
		q.add(source, en.attribution(source), n.finding.match.Line)
	}
	// Juju's message for a machine that is down does not say so, and a table has none.
	if status.Message == "" && e.Condition() != model.Ready || status.Value == "down" {
		q.add(e.Key, "", Name(e.Key)+" is "+status.Value)
	}
	q.add(e.Key, "", e.Timer.Held.Message, status.Message, exceptionOf(e).String())
	if e.Kind != model.Unit {
		q.add(e.Key, "", e.Evidence...)
	}
	// A failed hook hides what its unit last said, which the application may still say.
	if app := en.snap.Get(appKey(e.App)); n.finding.isFailedHook() && app != nil && app.Workload.Value == "blocked" {
		q.add(app.Key, app.ID+": ", app.Workload.Message)
	}
	for _, support := range unreadySupports(n, en.graph) {
		q.add(support.Key, en.attribution(support.Key), support.Workload.Message)
		q.add(support.Key, en.attribution(support.Key), support.Evidence...)
	}
	q.add(e.Key, "", n.finding.match.Line)
}

// SupportingEvidence quotes what shows an entity's problem where its own status does not: the line of a unit's pod,
// claim, service or storage, or an application's relation. Otherwise it returns "".
func (en *Engine) SupportingEvidence(key model.Key) string {
	n := en.graph.nodes[key]
	switch {
	case n == nil:
		return ""
	case n.main() != n:
		return n.relations[0].summary
	case n.finding.evidenceSource.IsZero():
		return ""
	}
	return en.attribution(n.finding.evidenceSource) + n.finding.match.Line
}

// attribution names the source of a line, as in "pod/db-0: ".
func (m *moment) attribution(support model.Key) string {
	if m.outdated(support.Kind) {
		return support.ID + " (stale): "
	}
	return support.ID + ": "
}

// unreadySupports lists a unit's pods, claims, storage and services that are not ready, its evidence's source first.
func unreadySupports(n *node, g *graph) []*model.Entity {
	var supports []*model.Entity
	for _, key := range append([]model.Key{n.finding.evidenceSource}, g.childKeys(n.entity.Key)...) {
		support := g.nodes[key]
		if support == nil || !supportsUnit(key.Kind) {
			continue
		}
		if e := support.entity; e.Condition() != model.Ready && !slices.Contains(supports, e) {
			supports = append(supports, e)
		}
	}
	return supports
}
