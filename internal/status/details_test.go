package status

import (
	"testing"

	"github.com/go-json-experiment/json"

	"jtop/internal/juju"
	"jtop/model"
)

const replyWithDetails = `{
"model":{"name":"m","available-version":"3.6.15","sla":"unsupported"},
"machines":{"0":{"hostname":"node-a"}},
"applications":{
 "db":{"charm":"ch:amd64/mysql-240","can-upgrade-to":"ch:amd64/mysql-313","exposed":true,
  "units":{"db/0":{"charm":"ch:amd64/mysql-196"}}},
 "ntp":{}},
"offers":{
 "sql":{"application-name":"db","active-connected-count":1,"total-connected-count":2,
  "endpoints":{"database":{"name":"database","interface":"mysql_client","role":"provider"}}},
 "broken":{"application-name":"db","err":{"message":"charm not found"}}},
"relations":[{"scope":"container","status":{"status":"suspended","info":"unpaid"},
 "endpoints":[{"application":"db","name":"juju-info"},{"application":"ntp","name":"host"}]}],
"storage":[{"storage-tag":"storage-data-0","kind":2}],
"filesystems":[{"storage":{"storage-tag":"storage-data-0"},"unit-attachments":{"unit-db-0":{"mount-point":"/data"}}}]}`

func TestAReplyGivesItsDetails(t *testing.T) {
	s := FromFullStatus(decodeReply(t, replyWithDetails))
	m, db := find(t, s, model.Model, "m"), find(t, s, model.Application, "db")
	endpoints := []model.Endpoint{{Name: "database", Interface: "mysql_client", Role: model.Provider}}
	relation := model.Relation{
		Endpoint: "juju-info", App: "ntp", Status: "suspended", Message: "unpaid", Type: "subordinate",
	}
	for _, c := range []struct{ got, want any }{
		{m.Upgrade, "3.6.15"},
		{m.Extra, &model.Extra{SLA: "unsupported"}},
		{find(t, s, model.Machine, "0").Hostname, "node-a"},
		{db.Details, model.Details{Charm: "mysql", Channel: "rev 240", Upgrade: "313", Exposed: true}},
		{find(t, s, model.Unit, "db/0").Channel, "rev 196"},
		{db.Offers, []model.Offer{{Name: "sql", Active: 1, Total: 2, Endpoints: endpoints}}},
		{s.Notes, []string{"offer broken could not be read: charm not found"}},
		{db.Relations, []model.Relation{relation}},
		{find(t, s, model.Storage, "data/0").Extra, &model.Extra{StorageType: "filesystem", Mountpoint: "/data"}},
	} {
		if d := diff(c.want, c.got); d != "" {
			t.Error(d)
		}
	}
}

func TestADeltaGivesAHostNameAndAZone(t *testing.T) {
	const deltas = `[["machine","change",
{"id":"0","hostname":"node-a","hardware-characteristics":{"mem":4096,"availability-zone":"rack 1"}}]]`
	var batch juju.Batch
	if err := json.Unmarshal([]byte(deltas), &batch); err != nil {
		t.Fatal(err)
	}
	e, _ := FromDelta(batch.Deltas[0])
	if want := (model.Details{Hostname: "node-a", Spec: `availability-zone="rack 1"`}); e.Details != want {
		t.Errorf("got %+v", e.Details)
	}
}

func TestAnOfferThatIsCutShortClaimsNothing(t *testing.T) {
	const header = "\nOffer  Application  Charm  Rev  Connected  Endpoint  Interface  Role\n"
	for rows, want := range map[string][]model.Offer{
		"sql    db           mysql  1\n":                     nil,
		"sql    db           mysql  1    2/3        datab\n": {{Name: "sql", Active: 2, Total: 3}},
	} {
		got := find(t, mustRead(t, relatedApps+header+rows), model.Application, "db").Offers
		if d := diff(want, got); d != "" {
			t.Errorf("%q: %s", rows, d)
		}
	}
}
