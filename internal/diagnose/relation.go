package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

// downRelation is one application's side of a relation that is in error, suspended or broken. It has a node of its
// own, outside the graph, so that the application can be in the relation's problem and in another at once.
type downRelation struct {
	*node
	// other is the application or SAAS at the other end.
	other     string
	status    string
	endpoints []string
	// summary is such as "relation db with pg: suspended".
	summary string
}

func relationHealth(status string) Health {
	switch status {
	case "error":
		return Failed
	case "suspended", "broken":
		return Blocked
	}
	return OK
}

// downRelations judges the relations of an application or SAAS, and returns those that are down, worst first.
// A side does not know the other's endpoint, so all that two applications have in one status count as one.
func (j *judge) downRelations(e *model.Entity) []downRelation {
	type group struct{ other, status string }
	endpoints := map[group][]string{}
	for _, r := range e.Relations {
		if relationHealth(r.Status) != OK {
			g := group{r.App, r.Status}
			endpoints[g] = append(endpoints[g], r.Endpoint)
		}
	}
	var down []downRelation
	for g, names := range endpoints {
		summary := fmt.Sprintf("relation %s with %s: %s", strings.Join(names, ", "), g.other, g.status)
		found := j.matches.lookUp(catalog.Subject{Kind: e.Kind, Status: "error", Message: summary}, e.App, relationDown)
		bothSides := fmt.Sprintf("%s %s %s", min(e.ID, g.other), max(e.ID, g.other), g.status)
		side := &node{entity: e, indexed: e, own: noFinding, unfolded: noFinding, finding: &finding{
			health: relationHealth(g.status), problem: problemID{found.problem.signature, bothSides},
			match: found.match, known: true,
		}}
		down = append(down, downRelation{side, g.other, g.status, names, summary})
	}
	slices.SortFunc(down, func(a, b downRelation) int {
		return cmp.Or(cmp.Compare(b.finding.health, a.finding.health), cmp.Compare(a.summary, b.summary))
	})
	return down
}

// describeRelations names the first few of an entity's relations that are down.
func describeRelations(relations []downRelation) string {
	const most = 3
	var parts []string
	for _, relation := range relations[:min(len(relations), most)] {
		parts = append(parts, relation.summary)
	}
	if len(relations) > most {
		parts = append(parts, fmt.Sprintf("and %d more", len(relations)-most))
	}
	return strings.Join(parts, "; ")
}

// RelationProblems lists the problems of an application's or a SAAS's relations, worst first.
// An entity can be in several, and in one of its own too, while its Verdict names only one.
func (en *Engine) RelationProblems(key model.Key) []*Problem {
	n := en.graph.nodes[key]
	if n == nil {
		return nil
	}
	var problems []*Problem
	for _, relation := range n.relations {
		problems = append(problems, relation.problem)
	}
	return problems
}
