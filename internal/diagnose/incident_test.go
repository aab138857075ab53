package diagnose

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"jtop/internal/fixture"
	"jtop/model"
)

const (
	sealed      = "blocked: Unit is sealed"
	noQuorum    = "blocked: MySQL InnoDB Cluster not healthy: Cluster has no quorum as visible from '10.5.0.11:3306'"
	noDatabase  = "waiting: Incomplete relations: database"
	noIdentity  = "waiting: Incomplete relations: identity"
	badOption   = "blocked: Invalid configuration: ipv4-ptr-zone-prefix-size"
	awaitsCerts = "waiting: 'ovsdb-peer' incomplete, 'certificates' awaiting server certificate data"
)

// roots writes each problem as its first entity's application, with the number of applications that it holds up.
func roots(en *Engine) string {
	var words []string
	for i := range en.ProblemCount() {
		p := en.ProblemAt(i)
		app, _, _ := strings.Cut(p.First().ID, "/")
		words = append(words, fmt.Sprint(app, "+", p.HeldUpApplications()))
	}
	return strings.Join(words, " ")
}

func (w *world) expectRoots(t *testing.T, after time.Duration, want string) {
	t.Helper()
	if got := roots(w.after(after)); got != want {
		t.Errorf("at %v the roots are %q, want %q\n%s", w.now.Sub(epoch), got, want, summary(w.engine))
	}
}

type incident struct {
	name, want string
	cause      func(*world)
}

// replay checks incidents as they are followed live, at once and when overdue, and as a saved status shows them.
func replay(t *testing.T, healthy func(*testing.T) *world, incidents []incident) {
	t.Helper()
	for _, c := range incidents {
		t.Run(c.name, func(t *testing.T) {
			w := healthy(t)
			w.expect(t, time.Hour)
			c.cause(w)
			w.expectRoots(t, 0, c.want)
			w.expectRoots(t, time.Hour, c.want)
			if w.engine.Settled() {
				t.Error("the model is settled")
			}
			w.engine = NewEngine(Options{})
			w.expectRoots(t, 0, c.want)
		})
	}
}

func loseQuorum(w *world) {
	w.say(noQuorum, "mysql")
	w.say("blocked: Failed to connect to MySQL", w.ofCharm("mysql-router")...)
	w.say(noDatabase, append([]string{"keystone"}, openStackAPIs...)...)
}

func TestIncidentsInAMachineCloudWithBareRelations(t *testing.T) {
	if apps := openStack().after(0).Tally(model.Application).Total; apps != 90 {
		t.Fatalf("the cloud has %d applications", apps)
	}
	replay(t, func(*testing.T) *world { return openStack() }, []incident{
		{"sealed vault", "vault+18", func(w *world) {
			w.declare("ceph-mon", "osd", model.Provider)
			w.say("waiting: Monitor bootstrapped but waiting for number of OSDs to reach expected-osd-count", "ceph-mon")
			w.say(sealed, "vault")
			w.say(awaitsCerts, "ovn-central")
			w.say("waiting: 'certificates' awaiting server certificate data, 'ovsdb' incomplete", w.ofCharm("ovn-chassis")...)
			w.say("waiting: Incomplete relation: vault", w.ofCharm("ceph-osd")...)
			w.say("waiting: 'ovsdb-cms' incomplete", "neutron-api-plugin-ovn")
			w.say("waiting: pondering", "neutron-api")
			w.say("waiting: Incomplete relations: neutron-plugin", hypervisors...)
		}},
		{"database behind its routers", "mysql+39", loseQuorum},
		{"routers that have not noticed", "mysql+19", func(w *world) {
			loseQuorum(w)
			w.say("active", w.ofCharm("mysql-router")...)
		}},
		{"database on lost agents", "mysql+39", func(w *world) {
			loseQuorum(w)
			for i := range 3 {
				w.unit(fmt.Sprint("mysql/", i), "", lost, "unknown")
			}
		}},
		{"missing relation two hops away", "keystone-mysql-router+24", func(w *world) {
			w.separate("keystone-mysql-router", "mysql")
			w.say("blocked: 'db-router' missing", "keystone-mysql-router")
			w.say("blocked: Missing relations: database", "keystone")
			w.say(noIdentity, openStackAPIs...)
			w.say("waiting: Incomplete relations: image", hypervisors...)
		}},
		{"two faults", "mysql+39 ceph-mon+5", func(w *world) {
			loseQuorum(w)
			w.say("blocked: Insufficient peer units to bootstrap cluster (require 3)", "ceph-mon")
			w.say("waiting: Incomplete relation: monitor", w.ofCharm("ceph-osd")...)
			w.say("waiting: Ceph broker request incomplete", "cinder-ceph")
		}},
		{"own config, own action and a relation that is missing", "mysql+37 neutron-api+0 glance+0 vault+0", func(w *world) {
			loseQuorum(w)
			w.say(badOption, "neutron-api")
			w.say(sealed, "vault")
			w.separate("glance", "rabbitmq-server")
			w.say("blocked: Missing relations: messaging; incomplete relations: database", "glance")
		}},
		{"one message from one charm", "aodh-mysql-router+1", func(w *world) {
			w.say("blocked: Failed to connect to MySQL", w.ofCharm("mysql-router")...)
			w.say(noDatabase, "glance")
		}},
	})
}

func TestIncidentsInAKubernetesCloud(t *testing.T) {
	apis := strings.Fields("cinder glance neutron nova placement")
	healthy := func(t *testing.T) *world {
		w := capturedWorld(t, "3.6.5-caas-openstack.json")
		w.say("active", "cinder")
		return w
	}
	loseDatabase := func(w *world) {
		w.say("blocked: failed to recover cluster.", "mysql")
		w.say("waiting: Waiting for mysql app on backend-database endpoint", w.ofCharm("mysql-router-k8s")...)
		w.say(noDatabase, append(apis, "keystone", "horizon")...)
	}
	replay(t, healthy, []incident{
		{"certificate provider", "certificate-authority+3", func(w *world) {
			w.say("blocked: The following configuration values are not valid: ['ca-common-name']", "certificate-authority")
			w.say("waiting: (certificates) integration incomplete", "ovn-central", "neutron")
			w.say("waiting: (ovsdb-cms) integration incomplete", "ovn-relay")
		}},
		{"database behind its routers", "mysql+16", loseDatabase},
		{"missing relation two hops away", "keystone-mysql-router+7", func(w *world) {
			w.separate("keystone-mysql-router", "mysql")
			w.say("blocked: Missing relation: backend-database", "keystone-mysql-router")
			w.say("blocked: (database) integration missing", "keystone")
			w.say("waiting: (identity-service) integration incomplete", apis...)
			w.say("waiting: (workload) Not all relations are ready", "horizon")
		}},
		{"the capture's own fault beside another", "mysql+15 cinder+0", func(w *world) {
			loseDatabase(w)
			w.say("blocked: (storage-backend) integration missing", "cinder")
		}},
	})
}

func TestIncidentsInAnObservabilityStack(t *testing.T) {
	healthy := func(t *testing.T) *world { return capturedWorld(t, "3.1.2-caas-cos.json") }
	loseIngress := func(w *world) {
		w.say("waiting: Waiting for ingress", "alertmanager", "loki", "prometheus")
		w.say("waiting: Waiting for grafana_source relation data", "grafana")
	}
	replay(t, healthy, []incident{
		{"certificate provider", "ca+5", func(w *world) {
			w.deploy("ca", "vault-k8s", "0")
			w.integrate("traefik:certificates", "ca:vault-pki")
			w.say("blocked: Please unseal Vault", "ca")
			w.say("waiting: Waiting for TLS certificate.", "traefik")
			loseIngress(w)
		}},
		{"database behind its router", "pg+3", func(w *world) {
			w.deploy("pg", "postgresql-k8s", "0")
			w.deploy("pool", "pgbouncer-k8s", "0")
			w.integrate("pool:backend-database", "pg:database")
			w.integrate("grafana:pgsql", "pool:database")
			w.say("blocked: failed to start Patroni", "pg")
			w.say("waiting: waiting for backend database relation to initialise", "pool")
			w.say(noDatabase, "grafana")
			w.say("waiting: Waiting for grafana", "catalogue")
		}},
		{"missing relation two hops away", "traefik+4", func(w *world) {
			w.say("blocked: Missing relation: certificates", "traefik")
			loseIngress(w)
		}},
		{"own config", "traefik+3 loki+0", func(w *world) {
			w.say("blocked: Missing relation: certificates", "traefik")
			loseIngress(w)
			w.say("blocked: Please provide a non-negative retention duration", "loki")
			w.say("waiting: Waiting for prometheus", "grafana")
		}},
	})
}

func TestASlowHealthyDeployRaisesNothing(t *testing.T) {
	w := openStack()
	routers := w.ofCharm("mysql-router")
	w.say("waiting: 'db-router' incomplete, Waiting for proxied DB creation from cluster", routers...)
	w.say(noDatabase, append([]string{"keystone"}, openStackAPIs...)...)
	for _, step := range []string{
		"maintenance: installing charm software", "maintenance: Configuring instance", "waiting: Waiting for peers",
		"waiting: waiting to get cluster primary from peers", "active",
	} {
		w.say(step, "mysql")
		w.expect(t, 0)
		w.expect(t, 15*time.Minute)
	}
	w.say("active", routers...)
	w.expect(t, 15*time.Minute)
	w.say(noIdentity, openStackAPIs...)
	w.expect(t, time.Minute)
	w.say("active", "keystone")
	w.expect(t, 19*time.Minute)
	w.say("active", openStackAPIs...)
	if !w.after(0).Settled() {
		t.Errorf("obstacles: %v", w.engine.Obstacles(3))
	}
}

// In none of the real statuses does one application wait for another that is unwell.
func TestNothingFoldsInTheRealCaptures(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(fixture.Shared(t, "upstream", "captures"), "*"))
	tables, _ := filepath.Glob(filepath.Join(fixture.Shared(t, "cases", "captures"), "*aas-*.txt"))
	problems := 0
	for _, path := range slices.Concat(paths, tables) {
		en := worldFrom(t, path).after(24 * time.Hour)
		problems += en.ProblemCount()
		t.Log(filepath.Base(path), roots(en))
		for i := range en.ProblemCount() {
			if p := en.ProblemAt(i); len(p.Links()) > 0 || p.CausedBy() != nil {
				t.Errorf("%s: %s holds up %v, and is caused by %v", path, p.First(), p.Links(), p.CausedBy())
			}
		}
	}
	if problems == 0 {
		t.Error("the captures show no problem at all")
	}
}
