//go:build unix

package watch

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func prints(text string) string { return "cat <<'END'\n" + text + "\nEND" }

// relatedStandIn has web:db related to db:server, in a model of that version.
func relatedStandIn(t *testing.T, version string) standIn {
	app := func(name, endpoint, other string) string {
		const active = `{"workload-status":{"current":"active"},"juju-status":{"current":"idle"}}`
		related := `"relations":{"` + endpoint + `":[{"related-application":"` + other + `","interface":"mysql"}]}`
		return `"` + name + `":{"charm":"` + name + `",` + related + `,"units":{"` + name + `/0":` + active + `}}`
	}
	identity := `{"name":"shop","type":"iaas","controller":"prod","version":"` + version + `"}`
	apps := app("web", "db", "db") + "," + app("db", "server", "web")
	j := newStandIn(t)
	j.does("status", prints(`{"model":`+identity+`,"machines":{},"applications":{`+apps+`}}`))
	return j
}

func (j standIn) live(changes ...func(*Options)) *Session {
	s := j.open(changes...)
	await(j.t, s, "a status", isLive)
	return s
}

func (j standIn) callsButStatus() []string {
	return slices.DeleteFunc(j.read("calls"), func(call string) bool { return strings.HasPrefix(call, "status") })
}

func TestViaCLIInspectsOptionsAndActions(t *testing.T) {
	t.Parallel()
	j := relatedStandIn(t, "3.6.14")
	reader := j.live().Inspector()
	j.does("config", prints(`Fetching the latest cloud list...
{"application":"web","settings":{"size":{"type":"int","source":"user","value":2e+06,"default":5}}}`))
	options, err := reader.Options(t.Context(), "web")
	must(t, err)
	wantEqual(t, "options", optionLines(options), []string{`size int user "2000000" default 5`})

	const backup = `{"description":"Back up.","properties":{"to":{"type":"string"}},"required":["to"]}`
	j.does("actions", prints(`{"backup":`+backup+`}`))
	actions, err := reader.Actions(t.Context(), "web")
	must(t, err)
	wantEqual(t, "actions", actionLines(actions), []string{"backup: Back up.", `to string true "" []`})
	wantEqual(t, "commands", j.callsButStatus(), []string{
		"config -m prod:shop web --format=json", "actions -m prod:shop web --schema --format=json",
	})

	j.does("actions", `echo 'No actions defined for web.' >&2`)
	actions, err = reader.Actions(t.Context(), "web")
	must(t, err)
	wantEqual(t, "no actions", len(actions), 0)

	j.does("config", prints(`{"application":"web","settings":{"size":plum`))
	_, err = reader.Options(t.Context(), "web")
	wantError(t, err, "run juju config -m prod:shop web")
	wantEqual(t, "the error repeats the output", strings.Contains(err.Error(), "plum"), false)

	_, err = reader.Task(t.Context(), "7")
	wantIs(t, err, errors.ErrUnsupported)
	wantError(t, err, "run juju show-operation -m prod:shop 7")
}

func TestViaCLITellsTheSidesByTheControllersVersion(t *testing.T) {
	t.Parallel()
	shown := func(unit, endpoint, related, other string) string {
		ends := `"relation-id":3,"endpoint":"` + endpoint + `","related-endpoint":"` + related + `"`
		units := `"local-unit":{"in-scope":false,"data":null},"related-units":{"` + other + `":{"in-scope":true,"data":{}}}`
		data := `,"application-data":{"shown-for":"` + unit + `"},`
		return `"` + unit + `":{"relation-info":[{` + ends + data + units + `}]}`
	}
	const unknown = " unread: the controller's version is not known"
	for name, c := range map[string]struct{ model, controller, web, db string }{
		"3.6":             {"3.6.14", "3.6.14", " shown-for=db/0", " shown-for=web/0"},
		"4.0":             {"4.0.12", "", " shown-for=web/0", " shown-for=db/0"},
		"migrated to 4.0": {"3.6.14", "4.0.12", " shown-for=web/0", " shown-for=db/0"},
		"not known":       {"3.6.14", "", unknown, unknown},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			j := relatedStandIn(t, c.model)
			both := shown("web/0", "db", "server", "db/0") + "," + shown("db/0", "server", "db", "web/0")
			j.does("show-unit", prints("{"+both+"}"))
			j.does("show-controller", prints(`{"prod":{"details":{"agent-version":"`+c.controller+`"}}}`))
			lines := relationLines(t, j.live(), "web:db", "db:server")
			wantEqual(t, "sides", lines, []string{"web:db" + c.web, "web/0 true", "db:server" + c.db, "db/0 true"})
			wantEqual(t, "command", j.callsButStatus()[0], "show-unit -m prod:shop web/0 --endpoint db --format=json")
		})
	}
}
