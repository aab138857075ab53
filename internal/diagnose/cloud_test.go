package diagnose

import (
	"os"
	"slices"
	"strings"
	"testing"

	"jtop/internal/fixture"
	jujustatus "jtop/internal/status"
	"jtop/model"
)

// deploy adds an application with some active units.
func (w *world) deploy(name, charm string, units ...string) {
	for _, number := range units {
		w.unit(name+"/"+number, "", "idle", "active")
	}
	w.change(appKey(name), func(e *model.Entity) { e.App, e.Charm, e.Derived = name, charm, true })
}

// declare gives an application's related endpoint a role.
func (w *world) declare(app, endpoint string, role model.Role) {
	w.change(appKey(app), func(e *model.Entity) {
		e.Endpoints = append(slices.Clone(e.Endpoints), model.Endpoint{Name: endpoint, Role: role})
	})
}

// separate removes every relation between two applications.
func (w *world) separate(a, b string) {
	for _, ends := range [][2]string{{a, b}, {b, a}} {
		w.change(appKey(ends[0]), func(e *model.Entity) {
			e.App = ends[0]
			e.Relations = filter(e.Relations, func(r model.Relation) bool { return r.App != ends[1] })
			e.Endpoints = slices.Clone(e.Endpoints)
			for i, endpoint := range e.Endpoints {
				e.Endpoints[i].Remotes = filter(endpoint.Remotes, func(r model.Remote) bool { return r.App != ends[1] })
			}
		})
	}
}

// say gives every unit of some applications one workload status.
func (w *world) say(workload string, apps ...string) {
	for e := range w.Snapshot().All() {
		if e.Kind == model.Unit && slices.Contains(apps, e.App) {
			w.change(e.Key, func(e *model.Entity) { e.Workload = w.status(workload, e.Workload) })
		}
	}
}

// ofCharm names the applications of a charm.
func (w *world) ofCharm(charm string) []string {
	var names []string
	for e := range w.Snapshot().All() {
		if e.Kind == model.Application && e.Charm == charm {
			names = append(names, e.ID)
		}
	}
	return names
}

// worldFrom holds a real status, and is judged at the time of its latest change.
func worldFrom(t *testing.T, path string) *world {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	saved, err := jujustatus.Read(file, epoch)
	if err != nil {
		t.Fatal(err)
	}
	w := newWorld(Options{})
	w.Meta.Untimed, w.Meta.Type = saved.Meta.Untimed, saved.Meta.Type
	for _, e := range saved.Entities {
		w.Put(e, w.now)
	}
	return w
}

func capturedWorld(t *testing.T, name string) *world {
	t.Helper()
	return worldFrom(t, fixture.Shared(t, "upstream", "captures", name))
}

var (
	// openStackAPIs each have a router and an hacluster.
	openStackAPIs = strings.Fields("aodh barbican cinder designate glance gnocchi heat ironic-api magnum manila " +
		"masakari neutron-api nova-cloud-controller octavia openstack-dashboard placement trove watcher")
	hypervisors = strings.Fields("nova-compute-a nova-compute-b nova-compute-c nova-compute-d nova-compute-e")
)

// openStack is a cloud of 90 machine applications, with relations as 2.9's juju command lists them.
func openStack() *world {
	w := newWorld(Options{})
	for _, name := range strings.Fields("keystone vault rabbitmq-server ceph-mon ceph-radosgw ceph-dashboard " +
		"cinder-ceph ovn-central neutron-api-plugin-ovn etcd easyrsa memcached designate-bind ceilometer ntp nrpe nagios") {
		w.deploy(name, name, "0", "1")
	}
	w.deploy("mysql", "mysql-innodb-cluster", "0", "1", "2")
	for _, name := range openStackAPIs {
		w.deploy(name, name, "0", "1", "2")
		w.integrate(name+":identity-service", "keystone:identity-service")
		w.integrate(name+":amqp", "rabbitmq-server:amqp")
	}
	for _, name := range append([]string{"keystone", "vault"}, openStackAPIs...) {
		w.deploy(name+"-mysql-router", "mysql-router", "0", "1")
		w.deploy(name+"-ha", "hacluster", "0", "1")
		w.integrate(name+":shared-db", name+"-mysql-router:shared-db")
		w.integrate(name+"-mysql-router:db-router", "mysql:db-router")
		w.integrate(name+":ha", name+"-ha:ha")
		w.integrate("nrpe:nrpe-external-master", name+":nrpe-external-master")
		if name != "vault" {
			w.integrate(name+":certificates", "vault:certificates")
		}
	}
	for _, name := range hypervisors {
		chassis := strings.Replace(name, "nova-compute", "ovn-chassis", 1)
		w.deploy(name, "nova-compute", "0", "1")
		w.deploy(chassis, "ovn-chassis", "0", "1")
		w.integrate("nova-cloud-controller:cloud-compute", name+":cloud-compute")
		w.integrate(name+":amqp", "rabbitmq-server:amqp")
		w.integrate(name+":image-service", "glance:image-service")
		w.integrate(name+":ceph", "ceph-mon:client")
		w.integrate(name+":neutron-plugin", chassis+":nova-compute")
		w.integrate(chassis+":ovsdb", "ovn-central:ovsdb")
		w.integrate(chassis+":certificates", "vault:certificates")
		w.integrate("ntp:juju-info", name+":juju-info")
	}
	for _, name := range strings.Fields("ceph-osd-a ceph-osd-b ceph-osd-c ceph-osd-d") {
		w.deploy(name, "ceph-osd", "0", "1")
		w.integrate(name+":mon", "ceph-mon:osd")
		w.integrate(name+":secrets-storage", "vault:secrets")
	}
	for line := range strings.Lines(`ovn-central:certificates vault:certificates
		neutron-api-plugin-ovn:ovsdb-cms ovn-central:ovsdb-cms
		neutron-api:neutron-plugin-api-subordinate neutron-api-plugin-ovn:neutron-plugin
		cinder:storage-backend cinder-ceph:storage-backend
		cinder-ceph:ceph ceph-mon:client
		ceph-radosgw:mon ceph-mon:radosgw
		ceph-dashboard:dashboard ceph-mon:dashboard
		ceph-dashboard:certificates vault:certificates
		vault:etcd etcd:db
		etcd:certificates easyrsa:client
		designate:dns-backend designate-bind:dns-backend
		designate:coordinator-memcached memcached:cache
		ceilometer:metric-service gnocchi:metric-service
		nagios:monitors nrpe:monitors
		keystone:cluster keystone:cluster`) {
		ends := strings.Fields(line)
		w.integrate(ends[0], ends[1])
	}
	return w
}
