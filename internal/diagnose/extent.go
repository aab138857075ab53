package diagnose

import (
	"maps"
	"slices"
	"strings"

	"jtop/model"
)

// Extent sums a problem up, as in "11 containers on machines 1, 3 · holds up 11 units".
func (en *Engine) Extent(p *Problem) string {
	extent := Name(p.First())
	switch {
	case p.Len() == 2 && p.id.signature == relationDown:
		ends := slices.Collect(p.Entities())
		extent = ends[0].ID + " and " + ends[1].ID
	case p.Len() > 1:
		extent = countKinds(p.kinds) + onHosts(p) + ofApplication(p)
	}
	if hook := hookToName(p); hook != "" {
		extent += " · " + hook
	}
	if heldUp := countHeldUp(p); heldUp != "" {
		extent += " · holds up " + heldUp
	}
	return extent
}

// countHeldUp counts a cascade in applications, and anything else by kind.
func countHeldUp(p *Problem) string {
	if n := p.HeldUpApplications(); n > 0 {
		return Count(n, "application")
	}
	heldUp := maps.Clone(p.heldUp)
	if !p.First().Kind.InCluster() { // a unit's pod or storage is its cause
		maps.DeleteFunc(heldUp, func(kind model.Kind, _ int) bool { return supportsUnit(kind) })
	}
	return countKinds(heldUp)
}

// hookToName is a problem's failed hook, unless its signature already names that.
func hookToName(p *Problem) string {
	first, lasts := p.roots.Min()
	if !lasts || !strings.HasPrefix(p.id.signature, hookFailedPrefix) {
		return ""
	}
	hook := first.entity.FailingHook()
	if strings.HasSuffix(p.id.signature, hook) {
		return ""
	}
	return hook
}

func countKinds(counts map[model.Kind]int) string {
	inKeyOrder := func(a, b model.Kind) int { return model.Key{Kind: a}.Compare(model.Key{Kind: b}) }
	var parts []string
	for _, kind := range slices.SortedFunc(maps.Keys(counts), inKeyOrder) {
		parts = append(parts, CountKind(counts[kind], kind))
	}
	return strings.Join(parts, ", ")
}

// ofApplication names the one that all of a problem's units belong to.
func ofApplication(p *Problem) string {
	if len(p.apps) != 1 || p.kinds[model.Unit] == 0 {
		return ""
	}
	return " of " + slices.Collect(maps.Keys(p.apps))[0]
}

// onHosts names the machines of a problem that only containers show.
func onHosts(p *Problem) string {
	const most = 4
	if p.kinds[model.Container] != p.Len() || p.Len() > mostSampled {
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
