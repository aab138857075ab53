package diagnose

import (
	"testing"
	"time"

	"jtop/model"
)

func TestFactsDecideWhatAMessageMeans(t *testing.T) {
	declares := &model.CharmFacts{
		Options: []model.CharmOption{{Name: "listen-port"}},
		Actions: []model.CharmAction{{Name: "reseed-replica"}},
	}
	for _, c := range []struct {
		app, modelType, status string
		facts                  *model.CharmFacts
		want                   string
	}{
		{"barbican", "iaas", "waiting: Waiting for vault", nil, relationData},
		{"vault", "iaas", "waiting: Waiting for vault", nil, workloadUnhealthy},
		{"vault", "caas", "waiting: Waiting for vault", nil, workloadUnhealthy},
		{"kube-ovn", "iaas", "waiting: Waiting for kube-ovn-controller", nil, workloadUnhealthy},
		{"web", "caas", "waiting: Waiting for the container to be ready", nil, "stuck-workload-container"},
		{"web", "iaas", "waiting: Waiting for pod startup to complete", nil, unknownStuck},
		{"web", "iaas", "blocked: listen-port clashes with the exporter", declares, blockedConfig},
		{"web", "iaas", "blocked: listen-port clashes with the exporter", nil, unknownBlocked},
		{"web", "iaas", "blocked: The replica is stale, try reseed-replica", declares, needsAction},
		{"web", "iaas", "blocked: Missing permissions on /var/lib/api", nil, unknownBlocked},
		{"web", "caas", "blocked: Too many object storage relations", nil, relationConflict},
	} {
		w := newWorld(Options{})
		w.Meta.Type = c.modelType
		w.deployCharm(c.app, c.status, c.facts)
		if got := w.after(time.Hour).ProblemAt(0).Signature(); got != c.want {
			t.Errorf("%s on %s, %q: got %s, want %s", c.app, c.modelType, c.status, got, c.want)
		}
	}
}

func TestABareWaitIsForARelationOnlyIfItsNameIsKnown(t *testing.T) {
	hive := withEndpoint("hive", model.Requirer, 0)
	for _, c := range []struct {
		message string
		facts   *model.CharmFacts
		want    string
	}{
		{"Waiting for MySQL", nil, relationData},
		{"waiting for redis", nil, relationData},
		{"waiting on hdfs", nil, relationData},
		{"Waiting for kubernetes-master to become ready", nil, relationData},
		{"waiting for hive", hive, relationData},
		{"waiting for hive", nil, unknownStuck},
		{"waiting for redis", hive, unknownStuck},
		{"Waiting for Multus to be ready", nil, unknownStuck},
	} {
		w := newWorld(Options{})
		w.deployCharm("web", "waiting: "+c.message, c.facts)
		if got := w.after(time.Hour).ProblemAt(0).Signature(); got != c.want {
			t.Errorf("%q, charm read %t: got %s, want %s", c.message, c.facts != nil, got, c.want)
		}
	}
}

func TestAMessageIsReadAgainWhenTheCharmHasBeenRead(t *testing.T) {
	w := newWorld(Options{})
	w.deployCharm("web", "blocked: listen-port clashes with the exporter", nil)
	w.expect(t, time.Minute, "warning unknown-blocked web/0 < web")
	w.SetCharmFacts(appKey("web"), &model.CharmFacts{URL: "ch:web", Options: []model.CharmOption{{Name: "listen-port"}}})
	w.expect(t, time.Minute, "warning blocked-config web/0 < web")
}

func TestAConflictOffersToRemoveEitherRelation(t *testing.T) {
	w := newWorld(Options{})
	w.deployCharm("web", "blocked: Cannot have both ingress and nginx-route relations", nil)
	w.deployCharm("traefik", "active", nil)
	w.deployCharm("nginx", "active", nil)
	w.integrate("web:ingress", "traefik:ingress")
	w.integrate("web:nginx-route", "nginx:route")
	wantAdvice(t, w.after(0), unitKey("web/0"), "!juju integrate",
		"juju remove-relation -m prod:admin/web web:ingress traefik",
		"juju remove-relation -m prod:admin/web web:nginx-route nginx")
}

func TestTheNearestOptionIsOnlyLikely(t *testing.T) {
	w := newWorld(Options{})
	options := []model.CharmOption{{Name: "maximum_retention_size"}, {Name: "retention_time"}, {Name: "log_level"}}
	w.deployCharm("db", "blocked: Invalid retention size", &model.CharmFacts{Options: options})
	wantAdvice(t, w.after(0), unitKey("db/0"), "It likely means the option maximum_retention_size.", "!retention_time")
}
