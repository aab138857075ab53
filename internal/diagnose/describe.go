package diagnose

import (
	"maps"
	"slices"

	"jtop/internal/diagnose/catalog"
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
	// Count and Line are the number of a log's lines that show the problem, and the first. They are 0 without a log.
	Count, Line int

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
		d.namesCause = first.finding.known && !first.finding.match.Signature.NeedsTime()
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
