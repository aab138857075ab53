package status

import (
	"fmt"
	"strings"
	"testing"

	"jtop/model"
)

// relationStatusesIn lists each side of each relation as "app:endpoint other status".
func relationStatusesIn(s Status) string {
	var sides []string
	for _, e := range s.Entities {
		for _, r := range e.Relations {
			sides = append(sides, fmt.Sprintf("%s:%s %s %s", e.ID, r.Endpoint, r.App, r.Status))
		}
	}
	return strings.Join(sides, "; ")
}

func relationOnWire(dbEndpoint, status string) string {
	return fmt.Sprintf(`{"endpoints":[{"application":"db","name":%q},{"application":"web","name":"data"}],`+
		`"status":{"status":%q,"info":"no access"}}`, dbEndpoint, status)
}

func replyWithRelations(db, web string, relations ...string) string {
	return fmt.Sprintf(`{"model":{"name":"m"},"applications":{"db":{"relations":%s},"web":{"relations":%s}},`+
		`"relations":[%s]}`, db, web, strings.Join(relations, ","))
}

const relatedApps = `App  Version  Status  Scale  Charm    Channel  Rev  Exposed  Message
db            active      0  mysql    stable     1  no
web           active      0  apache2  stable     1  no

Integration provider  Requirer  Interface  Type     Message
`

func TestAFailedRelationReachesBothApplications(t *testing.T) {
	for _, status := range []string{"error", "suspended", "broken"} {
		row := "db:sql                web:data  mysql      regular  " + status
		listed := replyWithRelations(`{"sql":["web"]}`, `{"data":["db"]}`, relationOnWire("sql", status))
		unlisted := replyWithRelations("null", "{}", relationOnWire("sql", status))
		for name, s := range map[string]Status{
			"FullStatus":                     FromFullStatus(decodeReply(t, listed)),
			"applications that list nothing": FromFullStatus(decodeReply(t, unlisted)),
			"a table":                        mustRead(t, relatedApps+row+"  \n"),
			"a table with a message":         mustRead(t, relatedApps+row+"   - no access\n"),
			"a collapsed table":              mustRead(t, relatedApps+"db:sql web:data mysql regular "+status+" - no access\n"),
		} {
			if got, want := relationStatusesIn(s), "db:sql web "+status+"; web:data db "+status; got != want {
				t.Errorf("%s: got %q, want %q", name, got, want)
			}
		}
	}
}

// Here web:data is related to two endpoints of db, and has room for one status.
func TestAFailedRelationIsNotHiddenByAnother(t *testing.T) {
	for _, failed := range []string{"error", "suspended", "broken"} {
		for _, other := range []string{"joined", "joining", "suspending"} {
			for _, pair := range [][2]string{{failed, other}, {other, failed}} {
				reply := replyWithRelations(`{"a":["web"],"b":["web"]}`, `{"data":["db"]}`,
					relationOnWire("a", pair[0]), relationOnWire("b", pair[1]))
				rows := fmt.Sprintf("db:a  web:data  mysql  regular  %s\ndb:b  web:data  mysql  regular  %s\n", pair[0], pair[1])
				for _, s := range []Status{FromFullStatus(decodeReply(t, reply)), mustRead(t, relatedApps+rows)} {
					if got := find(t, s, model.Application, "web").Relations; len(got) != 1 || got[0].Status != failed {
						t.Errorf("%s: got %v", pair, got)
					}
				}
			}
		}
	}
}
