package inspector

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/go-cmp/cmp"

	"jtop/internal/inspect"
	"jtop/internal/juju"
	"jtop/model"
)

func parse[T any](t *testing.T, text string) (parsed T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &parsed); err != nil {
		t.Fatal(err)
	}
	return parsed
}

func wantEqual[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmp.Transformer("reveal", inspect.Value.Reveal)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func written(entries []inspect.Entry) string {
	var pairs []string
	for _, entry := range entries {
		pairs = append(pairs, entry.Key+"="+entry.Value.Reveal())
	}
	return strings.Join(pairs, ",")
}

func TestValuesAreWrittenAsTheyAreTyped(t *testing.T) {
	for raw, want := range map[string]string{
		`"a \"b\"\n"`: "a \"b\"\n", `""`: "", `null`: "", `true`: "true", `0.25`: "0.25", `3306.0`: "3306",
		`1e+06`: "1000000", `-2.147483648e+09`: "-2147483648", `9223372036854775807`: "9223372036854775807",
		`1e300`: "1e300", `1e999`: "1e999", `[1, {"a": "b"}]`: `[1,{"a":"b"}]`,
	} {
		wantEqual(t, textOf(jsontext.Value(raw)), want)
	}
}

func TestParametersFromAHandWrittenSchema(t *testing.T) {
	specs := parse[map[string]juju.ActionSpec](t, `{"bare":{},"tune":{"description":"Tu\u001b[31mne.","params":{
		"required":["size","ghost","size"],"properties":{
			"size":{"type":"integer","minimum":0,"maximum":"many","default":1e+06},
			"mode":{"type":["string","null"],"enum":["fast",2,null],"default":null},
			"either":{"type":["string","integer"],"description":7},
			"odd":"string"}}}}`)
	actions, err := actionsOf(specs)
	wantEqual(t, err, nil)
	million := inspect.NewValue("1000000")
	parameters := []inspect.Parameter{
		{Name: "ghost", Required: true},
		{Name: "size", Type: "integer", Required: true, Default: million, HasDefault: true, Minimum: new(0.0)},
		{Name: "either", Description: "7"},
		{Name: "mode", Type: "string", Choices: []string{"fast", "2"}},
		{Name: "odd"},
	}
	wantEqual(t, actions, []inspect.Action{{Name: "bare"}, {Name: "tune", Description: "Tune.", Parameters: parameters}})

	_, err = actionsOf(parse[map[string]juju.ActionSpec](t, `{"tune":{"params":{"properties":["size"]}}}`))
	wantEqual(t, fmt.Sprint(err), "the parameters of tune are not a JSON Schema")
}

func TestResultsAreFlatAndSpeltAsInJuju3(t *testing.T) {
	task := taskOf(parse[juju.Task](t, `{"action":{"receiver":"unit-ceph-osd-2"},"status":"error",
		"error":{"message":"lost"},"output":{"Code":"1","Stderr":"no","a":{"b":{"c":1},"d":{}},"list":[1]}}`))
	wantEqual(t, task.Unit+" "+task.Message.Reveal(), "ceph-osd/2 lost")
	wantEqual(t, written(task.Results), "a.b.c=1,a.d={},list=[1],return-code=1,stderr=no")
}

// canned is a controller that has one reply for each unit, and refuses the others.
type canned struct {
	Juju
	version string
	replies map[string][]juju.UnitRelation
}

func (c canned) ControllerVersion(context.Context) string { return c.version }

func (c canned) UnitRelations(_ context.Context, unit, _ string) ([]juju.UnitRelation, error) {
	if reply, ok := c.replies[unit]; ok {
		return reply, nil
	}
	return nil, errors.New("unit not found")
}

// twoClients has web and blog on db:server, as a status with no relation ids shows them.
func twoClients() *model.Snapshot {
	b := model.NewBuilder(model.Meta{})
	client := []model.Endpoint{{Name: "db", Remotes: []model.Remote{{App: "db"}}}}
	server := []model.Endpoint{{Name: "server", Remotes: []model.Remote{{App: "blog"}, {App: "web"}}}}
	for app, endpoints := range map[string][]model.Endpoint{"web": client, "blog": client, "db": server} {
		b.Put(model.Entity{Key: model.Key{Kind: model.Application, ID: app}, App: app, Endpoints: endpoints}, time.Time{})
		b.Put(model.Entity{Key: model.Key{Kind: model.Unit, ID: app + "/0"}, App: app}, time.Time{})
	}
	return b.Snapshot()
}

// entry has an id unless that is negative, the application data of author, and one unit.
func entry(id int, endpoint, author, unit string) juju.UnitRelation {
	e := juju.UnitRelation{
		Endpoint:        endpoint,
		RelatedEndpoint: map[string]string{"db": "server", "server": "db"}[endpoint],
		ApplicationData: map[string]jsontext.Value{"by": jsontext.Value(`"` + author + `"`)},
		Units:           map[string]juju.RelationUnit{unit: {InScope: true}},
	}
	if id >= 0 {
		e.ID = &id
	}
	return e
}

func TestARelationIsNeverTakenForAnother(t *testing.T) {
	type entries = []juju.UnitRelation
	const noID = -1
	const whole = "web:db by=web web/0 | db:server by=db db/0"
	for name, c := range map[string]struct {
		version string
		web, db entries
		want    string
	}{
		"2.9 with no ids": {
			"2.9.22", entries{entry(noID, "db", "db", "db/0")},
			entries{entry(noID, "server", "blog", "blog/0"), entry(noID, "server", "web", "web/0")}, whole,
		},
		"a client that prints 0 for every id": {
			"2.9.22", entries{entry(0, "db", "db", "db/0")},
			entries{entry(0, "server", "blog", "blog/0"), entry(0, "server", "web", "web/0")}, whole,
		},
		"2.9 when each side showed its own": {
			"2.9.9", entries{entry(noID, "db", "web", "db/0")},
			entries{entry(noID, "server", "for blog", "blog/0"), entry(noID, "server", "db", "web/0")}, whole,
		},
		"early 4.0, where only the id tells": {
			"4.0-beta7", entries{entry(2, "db", "web", "web/0")},
			entries{entry(1, "server", "for blog", "db/0"), entry(2, "server", "db", "db/0")}, whole,
		},
		"early 4.0 with one side unread": {
			"4.0.5", nil, entries{entry(1, "server", "for blog", "db/0"), entry(2, "server", "db", "db/0")}, "unit not found",
		},
		"one side unread": {
			"3.6.14", entries{entry(2, "db", "db", "db/0")}, nil,
			"web:db cannot read db/0: unit not found cannot read db/0: unit not found | db:server by=db db/0",
		},
		"removed meanwhile": {
			"3.6.14", entries{}, entries{entry(1, "server", "blog", "blog/0")},
			"the controller does not list this relation for web/0; it may have been removed",
		},
		"an unknown version": {
			"", entries{entry(2, "db", "db", "db/0")}, entries{entry(2, "server", "web", "web/0")},
			"web:db " + versionUnknown + " web/0 | db:server " + versionUnknown + " db/0",
		},
	} {
		t.Run(name, func(t *testing.T) {
			j := canned{version: c.version, replies: map[string]entries{}}
			for unit, reply := range map[string]entries{"web/0": c.web, "db/0": c.db} {
				if reply != nil {
					j.replies[unit] = reply
				}
			}
			relation := inspect.Relation{Local: inspect.End{App: "web", Endpoint: "db"}, Remote: inspect.End{App: "db"}}
			wantEqual(t, summary(relationData(t.Context(), j, twoClients(), relation)), c.want)
		})
	}
}

func summary(sides []inspect.Side, err error) string {
	if err != nil {
		return err.Error()
	}
	var all []string
	for _, side := range sides {
		text := fmt.Sprintf("%s %s%s %s", side.End, written(side.Application), side.ApplicationUnread, side.UnitsUnread)
		for _, unit := range side.Units {
			text += unit.Unit
		}
		all = append(all, text)
	}
	return strings.Join(all, " | ")
}
