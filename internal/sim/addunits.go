package sim

import (
	"strconv"
	"strings"
)

// numbering holds the next number after each prefix: "" for machines, "3/lxd/" or "db/". Juju never uses one twice.
type numbering map[string]int

func (n numbering) use(id string) {
	cut := strings.LastIndex(id, "/") + 1
	if number, err := strconv.Atoi(id[cut:]); err == nil {
		n[id[:cut]] = max(n[id[:cut]], number+1)
	}
}

func (n numbering) next(prefix string) string { return prefix + strconv.Itoa(n[prefix]) }

type placement struct {
	Scope     string `json:"scope"`
	Directive string `json:"directive"`
}

func addUnits(m *Model, req request) (any, error) {
	var params struct {
		Application string      `json:"application"`
		Count       int         `json:"num-units"`
		Placement   []placement `json:"placement"`
	}
	return m.change(req, &params, func() (any, error) {
		if err := checkAddUnits(m, params.Application, params.Count, params.Placement); err != nil {
			return nil, err
		}
		var added []string
		for i := range params.Count {
			var where placement
			if i < len(params.Placement) {
				where = params.Placement[i]
			}
			mc := where.provide(m)
			u := m.newUnit(m.numbers.next(params.Application+"/"), false)
			u.machine = mc
			mc.units[u.name] = u
			m.agents.tell(Deploy, u.name)
			added = append(added, u.name)
		}
		return object{"units": added}, nil
	})
}

func checkAddUnits(m *Model, name string, count int, placements []placement) error {
	app := m.applications[name]
	switch {
	case m.options.Kubernetes:
		return failure("not supported", "adding units to a container-based model not supported")
	case count < 1:
		return failure("", "must add at least one unit")
	case app == nil:
		return failure("not found", "application %q not found", name)
	case app.subordinate:
		return failure("", "cannot add unit to application %q: application is a subordinate", name)
	case app.dying:
		return failure("", "cannot add unit to application %q: application is not found or not alive", name)
	}
	for _, p := range placements {
		if err := p.check(m); err != nil {
			return err
		}
	}
	return nil
}

func (p placement) check(m *Model) error {
	switch {
	case p.Scope == m.UUID(), p == placement{Scope: "lxd"}:
		return nil
	case p.Scope != "#" && p.Scope != "lxd":
		return failure("", "placement scope: invalid model UUID %q", p.Scope)
	case m.machines[p.Directive] == nil:
		return failure("not found", "machine %s not found", p.Directive)
	case m.machines[p.Directive].dying:
		return failure("", "cannot assign unit to machine %s: machine is not found or not alive", p.Directive)
	}
	return nil
}

// provide finds or makes the machine that a checked placement asks for.
func (p placement) provide(m *Model) *machine {
	create := func(prefix string) *machine {
		mc := m.addMachine(m.numbers.next(prefix))
		m.agents.tell(Provision, mc.id)
		return mc
	}
	switch {
	case p.Scope == "#":
		return m.machines[p.Directive]
	case p.Scope != "lxd":
		return create("")
	case p.Directive == "":
		return create(create("").id + "/lxd/")
	}
	return create(p.Directive + "/lxd/")
}
