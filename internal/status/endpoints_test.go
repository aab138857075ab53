package status

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"jtop/internal/juju"
	"jtop/model"
)

// endpointOf writes an endpoint as "interface role [{app endpoint id}]".
func endpointOf(s Status, app, name string) string {
	for _, e := range s.Entities {
		for _, endpoint := range e.Endpoints {
			if e.ID == app && endpoint.Name == name {
				return fmt.Sprintf("%s %s %v", endpoint.Interface, endpoint.Role, endpoint.Remotes)
			}
		}
	}
	return "absent"
}

func TestEndpointsInCaptures(t *testing.T) {
	const unrelated = "  []"
	for _, c := range []struct{ file, app, endpoint, want string }{
		{"2.8.3-fullstatus-hook-failed.json", "haproxy", "peer", "haproxy-peer peer [{haproxy peer 0}]"},
		{"2.8.3-fullstatus-hook-failed.json", "haproxy", "website", unrelated},
		{"2.8.3-fullstatus-hook-failed.json", "haproxy", "", "absent"},
		{"2.9.42-iaas-subordinates.json", "ubuntu", "juju-info", "  [{nrpe  }]"},
		{"2.9.42-iaas-subordinates.json", "nginx", "publish", unrelated},
		{"3.1.2-caas-cos.json", "alertmanager", "alerting", "  [{loki  } {prometheus  }]"},
		{"3.1.2-caas-cos.json", "alertmanager", "replicas", " peer [{alertmanager  }]"},
		{"3.1.2-caas-cos.txt", "loki", "alertmanager", "alertmanager_dispatch requirer [{alertmanager alerting }]"},
		{"3.1.2-caas-cos.txt", "alertmanager", "replicas", "alertmanager_replica peer [{alertmanager replicas }]"},
		{"2.9.42-iaas-openstack.txt", "ceph-mon", "osd", "ceph-osd provider [{ceph-osd mon }]"},
		{"3.6.1-caas-cos.yaml", "loki", "alertmanager", "alertmanager_dispatch  [{alertmanager  }]"},
		{"3.6.1-caas-cos.yaml", "alertmanager", "karma-dashboard", unrelated},
		{"3.6.5-caas-openstack.json", "cinder", "database", "mysql_client  [{cinder-mysql-router  }]"},
		{"3.6.5-caas-openstack.json", "cinder", "storage-backend", unrelated},
		{"3.6.5-caas-openstack.json", "cinder", "", "absent"},
		{"3.6.5-iaas-saas.json", "rabbitmq", "amqp", "rabbitmq provider [{openstack-hypervisor  }]"},
	} {
		if got := endpointOf(mustRead(t, load(t, c.file)), c.app, c.endpoint); got != c.want {
			t.Errorf("%s, %s:%s: got %q, want %q", c.file, c.app, c.endpoint, got, c.want)
		}
	}
}

func TestEndpointsAgreeWithRelations(t *testing.T) {
	for name := range samples() {
		for _, e := range mustRead(t, load(t, name)).Entities {
			var want, got []string
			for _, r := range e.Relations {
				want = append(want, r.Endpoint+" "+r.App)
			}
			for _, endpoint := range e.Endpoints {
				for _, remote := range endpoint.Remotes {
					got = append(got, endpoint.Name+" "+remote.App)
				}
			}
			if got = slices.Compact(got); !slices.Equal(got, want) {
				t.Errorf("%s, %s: got %q, want %q", name, e.ID, got, want)
			}
		}
	}
}

func TestEndpointsDoNotDependOnAReplysOrder(t *testing.T) {
	relation := func(id int, provider, endpoint string) string {
		return fmt.Sprintf(`{"id":%d,"interface":"sql","endpoints":[{"application":%q,"name":%q,"role":"provider"},`+
			`{"application":"web","name":"data","role":"requirer"}]}`, id, provider, endpoint)
	}
	relations := []string{relation(7, "db", "b"), relation(3, "cache", "a"), relation(12, "db", "a")}
	first := FromFullStatus(decodeReply(t, replyWithRelations("null", `{"data":["db","cache"]}`, relations...)))
	slices.Reverse(relations)
	second := FromFullStatus(decodeReply(t, replyWithRelations("null", `{"data":["cache","db"]}`, relations...)))
	if d := diff(first, second); d != "" {
		t.Error(d)
	}
	if got, want := endpointOf(first, "web", "data"), "sql requirer [{cache a 3} {db a 12} {db b 7}]"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestASAASHasItsUnrelatedEndpoints(t *testing.T) {
	const reply = `{"model":{"name":"m"},"remote-applications":` +
		`{"pg":{"endpoints":[{"name":"db","role":"provider","interface":"pgsql","limit":0}]}}}`
	const printed = `
application-endpoints:
  pg:
    url: admin/m.pg
    endpoints:
      db:
        interface: pgsql
        role: provider
`
	saved := strings.Replace(load(t, "3.6.1-caas-cos.yaml"), "\napplications:", printed+"applications:", 1)
	for name, s := range map[string]Status{"reply": FromFullStatus(decodeReply(t, reply)), "YAML": mustRead(t, saved)} {
		if got := endpointOf(s, "pg", "db"); got != "pgsql provider []" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestACutRowGivesNoInterface(t *testing.T) {
	if got := endpointOf(mustRead(t, relatedApps+"db:sql  web:data  mys"), "web", "data"); got != " requirer [{db sql }]" {
		t.Errorf("got %q", got)
	}
}

func TestOnlyAURLIsACharmURL(t *testing.T) {
	for _, c := range []struct{ file, app, want string }{
		{"2.8.3-fullstatus-hook-failed.json", "haproxy", "cs:haproxy-40"},
		{"3.6.5-caas-openstack.json", "cinder", ""},
		{"3.6.5-caas-openstack.txt", "cinder", ""},
	} {
		if got := find(t, mustRead(t, load(t, c.file)), model.Application, c.app).CharmURL; got != c.want {
			t.Errorf("%s: got %q, want %q", c.file, got, c.want)
		}
	}
	saved := load(t, "3.6.5-caas-openstack.json")
	local := strings.Replace(saved, `"charm":"cinder-k8s"`, `"charm":"local:cinder-k8s-3"`, 1)
	if got := find(t, mustRead(t, local), model.Application, "cinder").CharmURL; got != "local:cinder-k8s-3" {
		t.Errorf("a local charm: got %q", got)
	}
}

func TestFailedRelationIsTheSameByDeltaAndByReply(t *testing.T) {
	for _, c := range []struct{ status, data, want string }{
		{"error", `{"relation-id":0}`, "0"},
		{"error", `{"hook":"db-relation-changed","relation-id":12,"remote-unit":"pg/0"}`, "12"},
		{"error", `{"hook":"install"}`, ""},
		{"active", `{"relation-id":12}`, ""},
	} {
		reply := fmt.Sprintf(`{"applications":{"a":{"units":{"a/0":{"workload-status":{"status":%q,"data":%s}}}}}}`,
			c.status, c.data)
		polled := find(t, FromFullStatus(decodeReply(t, reply)), model.Unit, "a/0")
		var batch juju.Batch
		deltas := fmt.Sprintf(`[["unit","change",{"name":"a/0","workload-status":{"current":%q,"data":%s}}]]`,
			c.status, c.data)
		if err := json.Unmarshal([]byte(deltas), &batch); err != nil {
			t.Fatal(err)
		}
		pushed, _ := FromDelta(batch.Deltas[0])
		if polled.FailedRelation != c.want || pushed.FailedRelation != c.want {
			t.Errorf("%s %s: got %q and %q, want %q", c.status, c.data, polled.FailedRelation, pushed.FailedRelation, c.want)
		}
	}
}
