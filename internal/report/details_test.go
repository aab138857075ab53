package report

import (
	"testing"

	"github.com/go-json-experiment/json"

	"jtop/model"
)

func TestDetailsHaveOnlyWhatIsKnown(t *testing.T) {
	machine := model.Details{Address: "10.0.0.2", Addresses: "10.0.0.1,10.0.0.2", Hostname: "node-a", Zone: "az1"}
	offers := []model.Offer{{Name: "sql", Total: 1, Endpoints: []model.Endpoint{{Name: "db", Role: model.Provider}}}}
	for _, c := range []struct {
		entity model.Entity
		want   string
	}{
		{model.Entity{}, `{}`},
		{model.Entity{Details: machine}, `{"addresses":["10.0.0.2","10.0.0.1"],"hostname":"node-a","zone":"az1"}`},
		{
			model.Entity{Details: model.Details{Leader: true, Ports: "80/tcp,443/tcp"}},
			`{"leader":true,"ports":["80/tcp","443/tcp"]}`,
		},
		{
			model.Entity{Details: model.Details{Charm: "mysql", Channel: "edge rev 0", Revision: "0"}, Offers: offers},
			`{"charm":"mysql","channel":"edge","revision":0,"offers":[{"name":"sql","active_connections":0,` +
				`"total_connections":1,"endpoints":[{"name":"db","interface":"","role":"provider"}]}]}`,
		},
	} {
		if got, err := json.Marshal(detailsOf(&c.entity)); err != nil || string(got) != c.want {
			t.Errorf("got %s, want %s (%v)", got, c.want, err)
		}
	}
}
