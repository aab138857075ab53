package diagnose

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

// Description is a problem written out in full, for a report.
type Description struct {
	catalog.Advice
	Signature string
	Severity  Severity
	// Extent says in a few words what shows the problem and what it holds up.
	Extent             string
	Evidence           []string
	Entities, Affected []string
	Age                Age
}

// Describe writes a problem out. Its cost follows the problem's size; a screen uses the parts.
func (en *Engine) Describe(p *Problem) Description {
	advice, _ := en.Advice(p.First())
	d := Description{
		Advice: advice, Signature: p.Signature(), Severity: p.Severity(),
		Extent: en.Extent(p), Evidence: en.Evidence(p), Age: en.ProblemAge(p),
	}
	for key := range p.Entities() {
		d.Entities = append(d.Entities, key.ID)
	}
	for key := range p.Affected() {
		d.Affected = append(d.Affected, key.ID)
	}
	for _, name := range slices.Sorted(maps.Keys(p.apps)) {
		if n := en.nodes[appKey(name)]; n != nil && n.problem != p {
			d.Affected = append(d.Affected, name)
		}
	}
	return d
}

// sampled is how many of a problem's entities are looked at for a summary of them.
const sampled = 40

// Evidence quotes the distinct messages behind a problem, up to eight.
func (en *Engine) Evidence(p *Problem) []string {
	const most = 8
	var lines []string
	seen := map[string]bool{}
	add := func(prefix, line string) {
		if masked := model.Mask(line); line != "" && !seen[masked] && len(lines) < most {
			seen[masked] = true
			lines = append(lines, prefix+line)
		}
	}
	visited := 0
	p.roots.Scan(func(n *node) bool {
		e := n.entity
		if witness := n.finding.witness; !witness.IsZero() { // the line that names the cause comes first
			add(en.attribution(witness), n.finding.match.Line)
		}
		add("", e.Timer.Held.Message)
		if status := e.State(); status.Message == "" && e.Condition() != model.Ready {
			add("", Name(e.Key)+" is "+status.Value)
		} else {
			add("", status.Message)
		}
		add("", exceptionOf(e))
		if e.Kind != model.Unit {
			for _, line := range e.Evidence {
				add("", line)
			}
		}
		for _, support := range en.supportsOf(n) {
			for _, line := range append([]string{support.Workload.Message}, support.Evidence...) {
				add(en.attribution(support.Key), line)
			}
		}
		add("", n.finding.match.Line)
		visited++
		return visited < sampled && len(lines) < most
	})
	return lines
}

// Testimony is the old name of SupportingEvidence.
func (en *Engine) Testimony(key model.Key) string { return en.SupportingEvidence(key) }

// SupportingEvidence quotes the line of a unit's pod, claim, service or storage that names its cause, or returns "".
func (en *Engine) SupportingEvidence(key model.Key) string {
	n := en.nodes[key]
	if n == nil || n.finding.witness.IsZero() {
		return ""
	}
	return en.attribution(n.finding.witness) + n.finding.match.Line
}

func (en *Engine) attribution(support model.Key) string {
	if en.outdated(support.Kind) {
		return support.ID + " (stale): "
	}
	return support.ID + ": "
}

// supportsOf lists the pods, claims, storage and services that are not ready behind a unit, the telling one first.
func (en *Engine) supportsOf(n *node) []*model.Entity {
	var supports []*model.Entity
	for _, key := range append([]model.Key{n.finding.witness}, en.Children(n.entity.Key)...) {
		if e := en.snap.Get(key); e != nil && supportsUnit(e.Kind) && e.Condition() != model.Ready && !slices.Contains(supports, e) {
			supports = append(supports, e)
		}
	}
	return supports
}

// Extent sums a problem up, as in "11 containers on machines 1, 3 · holds up 11 units".
func (en *Engine) Extent(p *Problem) string {
	extent := Name(p.First())
	if p.Len() > 1 {
		extent = countKinds(p.kinds, func(model.Kind) bool { return true }) + containerHosts(p) + application(p)
	}
	if first, found := p.roots.Min(); found {
		if hook := FailingHook(first.entity); hook != "" && strings.HasPrefix(p.id.signature, "hook-failed-") && !strings.HasSuffix(p.id.signature, hook) {
			extent += " · " + hook
		}
	}
	heldUp := countKinds(p.heldUp, func(kind model.Kind) bool { return !supportsUnit(kind) || p.First().Kind.InCluster() })
	if heldUp != "" {
		extent += " · holds up " + heldUp
	}
	return extent
}

func countKinds(counts map[model.Kind]int, wanted func(model.Kind) bool) string {
	kinds := slices.SortedFunc(maps.Keys(counts), func(a, b model.Kind) int { return model.Key{Kind: a}.Compare(model.Key{Kind: b}) })
	var parts []string
	for _, kind := range kinds {
		if wanted(kind) {
			parts = append(parts, Count(counts[kind], noun(kind)))
		}
	}
	return strings.Join(parts, ", ")
}

func noun(kind model.Kind) string {
	switch kind {
	case model.PVC:
		return "claim"
	case model.SAAS:
		return "remote application"
	case model.Storage:
		return "storage instance"
	}
	return string(kind)
}

// Count writes "1 unit" or "3 units".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// application names the one that all of a problem's units belong to.
func application(p *Problem) string {
	if len(p.apps) != 1 || p.kinds[model.Unit] == 0 {
		return ""
	}
	return " of " + slices.Collect(maps.Keys(p.apps))[0]
}

func containerHosts(p *Problem) string {
	const most = 4
	if p.kinds[model.Container] != p.Len() || p.Len() > sampled {
		return ""
	}
	var hosts []string
	for key := range p.Entities() {
		if host := key.Host().ID; !slices.Contains(hosts, host) {
			hosts = append(hosts, host)
		}
	}
	switch {
	case len(hosts) == 1:
		return " on machine " + hosts[0]
	case len(hosts) > most:
		return " on " + Count(len(hosts), "machine")
	}
	return " on machines " + strings.Join(hosts, ", ")
}

// Name is an entity's id as it reads in a sentence, where a machine's bare number would not.
func Name(key model.Key) string {
	if key.Kind == model.Machine || key.Kind == model.Model {
		return string(key.Kind) + " " + key.ID
	}
	return key.ID
}
