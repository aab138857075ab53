package status

import (
	"slices"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"jtop/internal/juju"
	"jtop/model"
)

func decodeReply(t testing.TB, body string) *juju.FullStatus {
	t.Helper()
	full, err := juju.DecodeFullStatus([]byte(body))
	if err != nil {
		t.Fatal(err)
	}
	return full
}

func TestFromFullStatus(t *testing.T) {
	reply := load(t, "shop.reply.json")
	is := func(value, message string) model.Status { return model.Status{Value: value, Message: message} }
	want := Status{
		Meta: model.Meta{
			Name: "shop", Type: "iaas", Cloud: "maas/default", Version: "3.6.14",
			AsOf: time.Date(2026, 1, 1, 10, 14, 2, 0, time.UTC),
		},
		Entities: []model.Entity{
			{
				Key: model.Key{Kind: model.Model, ID: "shop"}, Workload: is("available", ""),
				Details: model.Details{Version: "3.6.14"},
			},
			{
				Key: model.MachineKey("0"), Dying: true, Instance: is("running", ""),
				Agent:   model.Status{Value: "started", Since: time.Date(2026, 1, 1, 10, 0, 0, 0, time.UTC)},
				Details: model.Details{ProviderID: "x7k2", Addresses: "192.0.2.9,192.0.2.10"},
			},
			{
				Key: model.MachineKey("0/lxd/0"), Parent: model.MachineKey("0"), Agent: is("pending", ""),
				Modification: is("error", "bad profile"),
			},
			{
				Key: appKey("ntp"), App: "ntp", Workload: is("waiting", "no peers"), Derived: true,
				Details: model.Details{Subordinate: true},
			},
			{
				Key: appKey("web"), App: "web", Workload: is("blocked", "needs a database"),
				Details: model.Details{Scale: 3, Charm: "apache2", Channel: "latest/edge rev 38"},
				Relations: []model.Relation{
					{Endpoint: "db", App: "cache"}, {Endpoint: "db", App: "db", Status: "suspended"},
					{Endpoint: "logs", App: "ntp"}, {Endpoint: "peers", App: "web", Status: "joined", Type: "peer"},
				},
				CharmURL: "ch:amd64/jammy/apache2-38",
				Endpoints: []model.Endpoint{
					{Name: "db", Remotes: []model.Remote{{App: "cache"}, {App: "db", Endpoint: "sql", RelationID: "0"}}},
					{Name: "logs", Remotes: []model.Remote{{App: "ntp"}}},
					{Name: "peers", Role: model.Peer, Remotes: []model.Remote{{App: "web", Endpoint: "peers", RelationID: "1"}}},
				},
			},
			{
				Key: unitKey("ntp/0"), Parent: unitKey("web/0"), App: "ntp", Agent: is("idle", ""),
				Workload: is("waiting", "no peers"),
				Details:  model.Details{Subordinate: true},
			},
			{
				Key: unitKey("web/0"), Parent: model.MachineKey("0/lxd/0"), App: "web", Agent: is("idle", ""),
				Workload: is("active", ""),
				Details:  model.Details{Leader: true, Ports: "80/tcp,443/tcp"},
			},
			{
				Key: model.Key{Kind: model.SAAS, ID: "db"}, Workload: is("active", ""),
				Details:   model.Details{Spec: "other:admin/m.db"},
				Extra:     &model.Extra{Store: "other"},
				Relations: []model.Relation{{Endpoint: "sql", App: "web", Status: "suspended"}},
				Endpoints: []model.Endpoint{{Name: "sql", Remotes: []model.Remote{{App: "web", Endpoint: "db", RelationID: "0"}}}},
			},
			{
				Key: model.Key{Kind: model.Storage, ID: "web-data/0"}, Parent: unitKey("web/0"),
				Workload: is("pending", "quota exceeded"),
				Details:  model.Details{Spec: "ebs 1.5 GiB"},
			},
		},
		Unreadable: []model.Key{model.MachineKey("1"), model.MachineKey("2"), appKey("gone")},
	}
	for name, got := range map[string]Status{
		"decoded":  FromFullStatus(decodeReply(t, reply)),
		"body":     mustRead(t, reply),
		"envelope": mustRead(t, `{"request-id":4,"response":`+reply+"}"),
	} {
		if len(got.Notes) != 3 || got.Notes[0] != "application gone could not be read: charm not found" {
			t.Errorf("%s: notes are %q", name, got.Notes)
		}
		got.Notes = nil
		if diff(want, got) != "" {
			t.Errorf("%s:\n%s", name, diff(want, got))
		}
	}
}

func TestEntitiesStopsWhenAsked(t *testing.T) {
	for range Entities(decodeReply(t, load(t, "shop.reply.json"))) {
		break // the runtime panics if the iterator goes on
	}
}

func TestFromDelta(t *testing.T) {
	var batch juju.Batch
	if err := json.Unmarshal([]byte(`[
["unit","change",{"name":"ntp/0","machine-id":"0","principal":"web/0","life":"dying","private-address":"192.0.2.9",
 "agent-status":{"current":"idle"},"workload-status":{"current":"error","message":"hook failed: \"stop\""}}],
["machine","change",{"id":"0/lxd/1","agent-status":{"current":"error"},
 "instance-status":{"current":"provisioning error"},
 "addresses":[{"value":"127.0.0.1","scope":"local-machine"},{"value":"192.0.2.9","scope":"local-cloud"}]}],
["application","change",{"name":"web","charm-url":"cs:~team/web-app-3","status":{"current":"unset"}}],
["remoteApplication","remove",{"name":"db","status":{"current":"terminated"}}],
["model","change",{"name":"shop","status":{"current":"busy"}}]]`), &batch); err != nil {
		t.Fatal(err)
	}
	want := []model.Entity{
		{
			Key: unitKey("ntp/0"), Parent: unitKey("web/0"), App: "ntp", Dying: true, Agent: model.Status{Value: "idle"},
			Workload: model.Status{Value: "error", Message: `hook failed: "stop"`},
			Details:  model.Details{Subordinate: true, Address: "192.0.2.9"},
		},
		{
			Key: model.MachineKey("0/lxd/1"), Parent: model.MachineKey("0"), Agent: model.Status{Value: "error"},
			Instance: model.Status{Value: "provisioning error"},
			Details:  model.Details{Address: "192.0.2.9", Addresses: "192.0.2.9"},
		},
		{
			Key: appKey("web"), App: "web", Derived: true, Workload: model.Status{Value: "unknown"},
			Details: model.Details{Charm: "web-app", Channel: "rev 3"}, CharmURL: "cs:~team/web-app-3",
		},
		{Key: model.Key{Kind: model.SAAS, ID: "db"}, Workload: model.Status{Value: "terminated"}},
		{Key: model.Key{Kind: model.Model, ID: "shop"}, Workload: model.Status{Value: "busy"}},
	}
	var got []model.Entity
	for _, delta := range slices.Concat(batch.Deltas, []juju.Delta{{Kind: juju.KindRelation}}) {
		if e, shown := FromDelta(delta); shown {
			got = append(got, e)
		}
	}
	if d := diff(want, got); d != "" {
		t.Error(d)
	}
}

func TestAsOf(t *testing.T) {
	at := func(text string) time.Time {
		parsed, _ := time.Parse(time.DateTime, text)
		return parsed
	}
	const newest = "2026-01-01 22:00:00"
	for _, c := range []struct{ name, clock, fileTime, want string }{
		{"later that day", "23:30:00Z", "", "2026-01-01 23:30:00"},
		{"past midnight", "01:00:00Z", "", "2026-01-02 01:00:00"},
		{"in another zone", "01:00:00+02:00", "", "2026-01-01 23:00:00"},
		{"with --utc", "22:10:00", "", "2026-01-01 22:10:00"},
		{"a clock a little behind", "21:59:58Z", "", "2026-01-01 21:59:58"},
		{"copied months later", "23:30:00Z", "2026-06-01 09:00:00", "2026-01-01 23:30:00"},
		{"the original, of a model quiet for days", "23:30:00Z", "2026-01-05 23:30:02", "2026-01-05 23:30:00"},
		{"a file older than its content", "23:30:00Z", "2025-01-05 23:30:02", "2026-01-01 23:30:00"},
		{"no timestamp", "", "2026-06-01 09:00:00", newest},
	} {
		if got := asOf(c.clock, at(newest), at(c.fileTime)); !got.Equal(at(c.want)) {
			t.Errorf("%s: got %v, want %s", c.name, got, c.want)
		}
	}
	if got := mustRead(t, load(t, "shop.json")).Meta.AsOf; !got.Equal(at("2026-01-01 10:14:02")) {
		t.Errorf("shop.json is as of %v", got)
	}
}
