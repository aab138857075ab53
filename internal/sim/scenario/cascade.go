package scenario

import (
	"fmt"

	"jtop/internal/sim"
)

// member is an application of the cascade scenario, and the status that its units end in.
type member struct {
	name      string
	units     int
	principal string // of a subordinate
	status    string
	message   string
	minutes   float64 // how long before the start it came to that status
}

const (
	unitReady     = "Unit is ready"
	noCertificate = "'certificates' awaiting server certificate data"
	noIdentity    = "Incomplete relations: identity"
	tooFewOSDs    = "Monitor bootstrapped but waiting for number of OSDs to reach expected-osd-count (3)"
	noCoordinator = "'coordinator-memcached' missing"
	issuingCA     = "lb-mgmt-issuing-cacert"
	unsetOption   = "The following mandatory config is unset: " + issuingCA
)

// members lists principals before their subordinates.
func members() []member {
	return []member{
		{"mysql-innodb-cluster", 3, "", "active", "Unit is ready: Mode: R/W", 52},
		{"rabbitmq-server", 1, "", "active", unitReady, 52},
		{"memcached", 1, "", "active", unitReady, 52},
		{"nova-compute", 3, "", "active", unitReady, 50},
		{"grafana", 1, "", "active", "Ready", 50},

		{"vault", 3, "", "blocked", "Unit is sealed", 46},

		// These wait for vault.
		{"keystone", 1, "", "waiting", "Incomplete relations: certificates", 44},
		{"ovn-central", 3, "", "waiting", "'ovsdb-peer' incomplete, " + noCertificate, 43},
		{"ceph-osd", 3, "", "waiting", "Incomplete relation: vault", 41},
		{"ovn-chassis", 3, "nova-compute", "waiting", noCertificate, 42},

		// These wait for those that do.
		{"glance", 1, "", "waiting", noIdentity, 40},
		{"cinder", 1, "", "waiting", noIdentity, 40},
		{"neutron-api", 1, "", "waiting", noIdentity, 40},
		{"openstack-dashboard", 1, "", "waiting", noIdentity, 39},
		{"nova-cloud-controller", 1, "", "waiting", noIdentity, 39},
		{"placement", 1, "", "waiting", "'identity-service' incomplete", 39},
		{"ceph-mon", 3, "", "waiting", tooFewOSDs, 38},
		{"ceph-fs", 1, "", "waiting", "'ceph-mds' incomplete", 37},
		{"cinder-ceph", 1, "cinder", "waiting", "Incomplete relations: ceph", 37},
		{"neutron-api-plugin-ovn", 1, "neutron-api", "waiting", "'ovsdb-cms' incomplete", 38},

		// These are related to vault too, but have faults of their own.
		{"designate", 1, "", "blocked", noCoordinator, 31},
		{"octavia", 1, "", "blocked", unsetOption, 27},
	}
}

func cascade(run *Run, start cue) {
	const hosts = 3
	begun := start.minutesBefore(65)
	begun.do(func(m *sim.Model) {
		for app, charm := range cascadeCharms() {
			m.SetCharm(app, charm)
		}
		m.SetOption("octavia", "lb-mgmt-issuing-ca-key-passphrase", sim.ConfigSecret)
		m.SetOption("octavia", "lb-mgmt-issuing-ca-private-key", madeUpSecret("octavia", "ca"))
		m.SetOption("octavia", "loadbalancer-topology", "ACTIVE_STANDBY")
		m.SetOption("octavia", "worker-multiplier", 0.25)
		for host := range hosts {
			m.AddMachine(fmt.Sprint(host))
		}
	})
	for host := range hosts {
		begun.boot(fmt.Sprint(host), 240)
	}
	var containers [hosts]int
	for i, app := range members() {
		for n := range app.units {
			unit, host := fmt.Sprint(app.name, "/", n), (i+n)%hosts
			switch {
			case app.principal != "":
				begun.do(func(m *sim.Model) { m.AddSubordinate(unit, fmt.Sprint(app.principal, "/", n)) })
			case app.name == "nova-compute" || app.name == "ceph-osd":
				begun.place(unit, fmt.Sprint(n))
			default:
				container := fmt.Sprintf("%d/lxd/%d", host, containers[host])
				containers[host]++
				begun.place(unit, container).after(250).boot(container, 60)
			}
			begun.after(320).deploy(unit, 90)
			updated := start.minutesBefore(app.minutes).after(-2).hook(unit, "update-status", 2)
			updated.workload(unit, app.status, app.message).idle(unit)
		}
	}
	relateCascade(begun)

	start.minutesBefore(12).failOnFullDisk("grafana/0")
	makeMendable(start.agents())
	addNeighbour(run, start)
}

func relateCascade(c cue) {
	for _, shared := range []struct {
		iface, provider, endpoint string
		requirers                 []string
	}{
		{"tls-certificates", "vault:certificates", "certificates", []string{
			"keystone", "ovn-central", "ovn-chassis", "designate", "octavia",
		}},
		{"keystone", "keystone:identity-service", "identity-service", []string{
			"glance", "cinder", "neutron-api", "openstack-dashboard", "nova-cloud-controller", "placement", "designate",
			"octavia",
		}},
		{"mysql-shared", "mysql-innodb-cluster:shared-db", "shared-db", []string{
			"vault", "keystone", "glance", "cinder", "neutron-api", "nova-cloud-controller", "placement", "designate",
			"octavia",
		}},
		{"rabbitmq", "rabbitmq-server:amqp", "amqp", []string{
			"cinder", "neutron-api", "nova-cloud-controller", "nova-compute", "designate", "octavia",
		}},
	} {
		for _, app := range shared.requirers {
			c.relate(shared.iface, app+":"+shared.endpoint, shared.provider)
		}
	}
	c.relate("vault-kv", "ceph-osd:secrets-storage", "vault:secrets")
	c.relate("ceph-osd", "ceph-osd:mon", "ceph-mon:osd")
	c.relate("ceph-mds", "ceph-fs:ceph-mds", "ceph-mon:mds")
	c.relate("ceph-client", "cinder-ceph:ceph", "ceph-mon:client")
	c.relate("cinder-backend", "cinder:storage-backend", "cinder-ceph:storage-backend")
	c.relate("ovsdb", "ovn-chassis:ovsdb", "ovn-central:ovsdb")
	c.relate("ovsdb-cms", "neutron-api-plugin-ovn:ovsdb-cms", "ovn-central:ovsdb-cms")
	c.relate("neutron-plugin", "nova-compute:neutron-plugin", "ovn-chassis:nova-compute")
	c.relate("neutron-plugin-api-subordinate",
		"neutron-api:neutron-plugin-api-subordinate", "neutron-api-plugin-ovn:neutron-plugin")
	c.relate("nova-compute", "nova-cloud-controller:cloud-compute", "nova-compute:cloud-compute")
	c.relate("placement", "nova-cloud-controller:placement", "placement:placement")
	c.relate("glance", "nova-compute:image-service", "glance:image-service")
	c.do(func(m *sim.Model) {
		m.Relate("vault-ha", "vault:cluster")
		m.Relate("ovsdb-cluster", "ovn-central:ovsdb-peer")
		m.Relate("ceph", "ceph-mon:mon")
		m.Relate("mysql-innodb-cluster", "mysql-innodb-cluster:cluster")
	})
}
