package sim

import (
	"slices"
	"strings"
)

// candidate is an endpoint that a client's "application" or "application:endpoint" may mean.
type candidate struct {
	application string
	CharmEndpoint
}

func (c candidate) String() string { return c.application + ":" + c.Name }

func (c candidate) isImplicit() bool { return c.Name == implicitEndpoint && c.Role == "provider" }

// match is two endpoints that fit.
type match struct{ requirer, provider candidate }

func (p match) key() string { return p.requirer.String() + " " + p.provider.String() }

func (p match) ends() []candidate { return []candidate{p.requirer, p.provider} }

func addRelation(m *Model, req request) (any, error) {
	var params struct {
		Endpoints []string `json:"endpoints"`
	}
	return m.change(req, &params, func() (any, error) {
		found, err := inferMatch(m, params.Endpoints)
		if err == nil {
			err = found.check(m)
		}
		if err != nil {
			return nil, err
		}
		r := m.relate(found.provider.Interface, found.requirer.String(), found.provider.String())
		m.agents.tell(Integrate, r.key)
		if r.scope == "container" {
			placeSubordinates(m, found)
		}
		ends := object{}
		for _, end := range found.ends() {
			ends[end.application] = end.describe(r.scope)
		}
		return object{"endpoints": ends}, nil
	})
}

func inferMatch(m *Model, names []string) (match, error) {
	if len(names) != 2 {
		return match{}, failure("", "cannot relate %d endpoints", len(names))
	}
	first, err := candidates(m, names[0])
	if err != nil {
		return match{}, err
	}
	second, err := candidates(m, names[1])
	if err != nil {
		return match{}, err
	}
	all := append(matches(first, second), matches(second, first)...)
	explicit := slices.DeleteFunc(slices.Clone(all), func(p match) bool { return p.provider.isImplicit() })
	switch {
	case len(all) == 0:
		return match{}, failure("", "no relations found")
	case len(all) == 1:
		return all[0], nil
	case len(explicit) == 1:
		return explicit[0], nil
	}
	byKey := map[string]match{}
	for _, p := range all {
		byKey[p.key()] = p
	}
	listed := strings.ReplaceAll(quotedKeys(byKey), ",", ";")
	return match{}, failure("", "ambiguous relation: %q could refer to %s", strings.Join(names, " "), listed)
}

func candidates(m *Model, name string) ([]candidate, error) {
	appName, wanted, _ := strings.Cut(name, ":")
	var endpoints map[string]CharmEndpoint
	switch {
	case m.remotes[appName] != nil:
		endpoints = m.remotes[appName].endpoints()
	case m.applications[appName] != nil:
		endpoints = m.applications[appName].endpoints(m.version())
		if _, declared := endpoints[implicitEndpoint]; !declared {
			endpoints[implicitEndpoint] = Provides(implicitEndpoint, implicitEndpoint)
		}
	default:
		return nil, failure("not found", "application %q not found", appName)
	}
	var found []candidate
	for _, e := range endpoints {
		if wanted == "" || wanted == e.Name {
			found = append(found, candidate{appName, e})
		}
	}
	if found == nil && wanted != "" {
		return nil, failure("", "application %q has no %q relation", appName, wanted)
	}
	return found, nil
}

func matches(requirers, providers []candidate) (found []match) {
	for _, r := range requirers {
		for _, p := range providers {
			rolesFit := r.Role == "requirer" && p.Role == "provider"
			if rolesFit && r.Interface == p.Interface && r.application != p.application {
				found = append(found, match{r, p})
			}
		}
	}
	return found
}

func (p match) check(m *Model) error {
	refuse := func(code, format string, args ...any) error {
		return failure(code, "cannot add relation %q: %v", p.key(), failure("", format, args...))
	}
	if m.relations[p.key()] != nil {
		return refuse("already exists", "relation %s already exists", p.key())
	}
	hasSubordinate := m.isSubordinate(p.requirer.application) || m.isSubordinate(p.provider.application)
	for _, end := range p.ends() {
		switch {
		case m.entity(end.application).base().dying:
			return refuse("", "application %q is not alive", end.application)
		case end.ContainerScope && !hasSubordinate:
			return refuse("", "container scoped relation requires at least one subordinate application")
		case end.Limit > 0 && end.uses(m) >= end.Limit:
			return refuse("quota limit exceeded",
				"establishing a new relation for %s would exceed its maximum relation limit of %d", end, end.Limit)
		}
	}
	return nil
}

func (c candidate) uses(m *Model) (count int) {
	for _, r := range m.relationsOf(c.application) {
		if own, _ := r.sides(c.application); own.name == c.Name {
			count++
		}
	}
	return count
}

// placeSubordinates starts a unit of the subordinate beside each unit of the principal that lacks one.
func placeSubordinates(m *Model, p match) {
	subordinate, principal := m.applications[p.requirer.application], m.applications[p.provider.application]
	if subordinate == nil || principal == nil || subordinate.subordinate == principal.subordinate {
		return
	}
	if principal.subordinate {
		subordinate, principal = principal, subordinate
	}
	served := map[*unit]bool{}
	for _, u := range subordinate.units {
		served[u.principal] = true
	}
	for _, hostName := range sortedKeys(principal.units) {
		if host := principal.units[hostName]; !served[host] {
			name := m.numbers.next(subordinate.name + "/")
			m.addSubordinate(name, host)
			m.agents.tell(Deploy, name)
		}
	}
}
