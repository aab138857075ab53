package diagnose

import (
	"slices"
	"strings"
	"testing"

	"jtop/internal/fixture/usage"
	"jtop/model"
)

// troubledModel has a problem for each kind of command that is built from the model's facts.
func troubledModel(m usage.Model) *Engine {
	w := newWorld(Options{})
	w.Meta.Version, w.Meta.Type, w.Meta.Access.Context = m.Version, m.Type, "lab"
	w.deployCharm("pg", "active", withEndpoint("database", model.Provider, 0))
	w.deployCharm("unrelated", "blocked: Missing relations: database", withEndpoint("db", model.Requirer, 1))
	w.deployCharm("related", "blocked: Missing relations: database", withEndpoint("db", model.Requirer, 1))
	w.integrate("related:db", "pg:database")
	w.deployCharm("blog", "blocked: Invalid config: site-url", &model.CharmFacts{
		Options: []model.CharmOption{{Name: "site-url", Source: "user"}},
	})
	w.deployCharm("wiki", "blocked: Run the create-admin action", &model.CharmFacts{
		Actions: []model.CharmAction{{Name: "create-admin"}},
	})
	w.consume("far", "prod:admin/data.pg", "blocked: Disk trouble")
	if m.Type == "iaas" {
		w.machine("0", down, "running")
	}
	return w.after(0)
}

func TestCommandsFromFactsWorkInEveryRelease(t *testing.T) {
	var names []string
	for _, m := range usage.Models() {
		for _, d := range DescribeAll(troubledModel(m)) {
			for _, command := range d.Commands {
				names = append(names, strings.Fields(command.Line)[1])
				if err := m.Check(command.Line); err != nil {
					t.Errorf("%q in %+v: %v", command.Line, m, err)
				}
			}
		}
	}
	const built = "status relate integrate show-unit config show-action run run-action add-ssh-key"
	for name := range strings.FieldsSeq(built) {
		if !slices.Contains(names, name) {
			t.Errorf("no problem has the command %s", name)
		}
	}
}
