package diagnose

import (
	"strings"
	"testing"

	"jtop/model"
)

// commandsFor gives the commands of blog's message, with those that destroy marked by "!".
func commandsFor(t *testing.T, key model.Key, message string, facts *model.CharmFacts) string {
	t.Helper()
	w := newWorld(Options{})
	w.deployCharm("blog", "active", facts)
	if key.Kind == model.Unit {
		w.unit(key.ID, "", "idle", "blocked: "+message)
	} else {
		w.app(key.ID, "blocked: "+message)
	}
	advice, _ := w.after(0).Advice(key)
	var lines strings.Builder
	for _, command := range advice.Commands {
		if command.Destroys != "" {
			lines.WriteString("!")
		}
		lines.WriteString(strings.Replace(command.Line, " -m prod:admin/web", "", 1) + "\n")
	}
	return lines.String()
}

func TestAnActionRunsOnTheRightUnit(t *testing.T) {
	unit, app := unitKey("blog/3"), appKey("blog")
	for _, c := range []struct {
		key                   model.Key
		action, where, begins string
	}{
		{unit, "create-admin", "", "juju run blog/leader"},
		{app, "create-admin", "", "juju run blog/leader"},
		{app, "create-admin", " on unit 1", "juju run blog/1"},
		{unit, "create-admin", " on blog/1", "juju run blog/1"},
		{unit, "create-admin", " on this unit", "juju run blog/3"},
		{unit, "resume", "", "juju run blog/3"},
		{unit, "resume", " on the leader", "juju run blog/leader"},
		{app, "resume", "", "juju run <unit>"},
		{unit, "recreate-cluster", "", "!juju run blog/leader"},
		{unit, "zap-disk", " on this unit", "!juju run blog/3"},
	} {
		message := "Please run the `" + c.action + "` action" + c.where
		want := "juju show-action blog " + c.action + "\n" + c.begins + " " + c.action + "\n"
		for _, facts := range []*model.CharmFacts{nil, {Actions: []model.CharmAction{{Name: c.action}}}} {
			got := commandsFor(t, c.key, message, facts)
			if !strings.HasPrefix(got, want) || strings.Count(got, "juju run") != 1 {
				t.Errorf("%s says %q, read: %t. Got\n%swant\n%s", c.key.ID, message, facts != nil, got, want)
			}
		}
	}
}

func TestAnActionThatTheCharmLacksIsNotOffered(t *testing.T) {
	facts := &model.CharmFacts{Actions: []model.CharmAction{{Name: "backup"}}}
	got := commandsFor(t, unitKey("blog/0"), "Please run the `create-admin` action", facts)
	if got == "" || strings.Contains(got, "juju run") {
		t.Errorf("got\n%s", got)
	}
}
