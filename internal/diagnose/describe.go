package diagnose

import (
	"maps"
	"slices"
	"time"

	"jtop/internal/diagnose/catalog"
	"jtop/internal/diagnose/logscan"
	"jtop/model"
)

// Description is a problem written out in full, for a report.
type Description struct {
	catalog.Advice
	ID, Signature string
	Severity      Severity
	// Exception is why a hook failed, if that has been read, and Cause the id of the signature that it matches, if any.
	Exception *model.Exception
	Cause     string
	// CausedBy is the ID of a failed hook's likely root, if it has one.
	CausedBy string
	Links    []Link
	// Extent says in a few words what shows the problem and what it holds up.
	Extent             string
	Evidence           []string
	Entities, Affected []string
	Age                Age

	// These are as in a logscan.Finding, and zero without a log. Quotes are the lines of Evidence that are a log's.
	Count, Line int
	File        string
	First, Last time.Time
	Quotes      []logscan.Quote

	// scope is that of the first entity of a status's problem, and hook the one that has failed on it.
	scope catalog.Scope
	hook  string
	// namesCause is false where all that is known is that something is stuck or has failed.
	namesCause bool
}

// Describe writes a problem out. Its cost follows the problem's size; a screen uses the parts.
func (en *Engine) Describe(p *Problem) Description {
	d := Description{
		ID: p.ID(), Signature: p.Signature(), Severity: p.Severity(), Links: p.Links(),
		Extent: en.Extent(p), Evidence: en.Evidence(p), Age: en.ProblemAge(p),
	}
	if root := p.CausedBy(); root != nil {
		d.CausedBy = root.ID()
	}
	if first, lasts := p.roots.Min(); lasts {
		a := advise(en, first, p)
		d.Advice, d.Exception, d.Cause = a.Advice, a.exception, a.cause
		d.scope, d.hook = a.scope, first.entity.FailingHook()
		d.namesCause = !first.finding.isSymptom()
	}
	for key := range p.Entities() {
		d.Entities = append(d.Entities, key.ID)
	}
	for key := range p.Affected() {
		d.Affected = append(d.Affected, key.ID)
	}
	for _, name := range slices.Sorted(maps.Keys(p.apps)) {
		if n := en.graph.nodes[appKey(name)]; n != nil && n.problem != p {
			d.Affected = append(d.Affected, name)
		}
	}
	return d
}

// DescribeAll writes out every problem of an engine, in order.
func DescribeAll(en *Engine) []Description {
	descriptions := make([]Description, en.ProblemCount())
	for i := range descriptions {
		descriptions[i] = en.Describe(en.ProblemAt(i))
	}
	return descriptions
}
