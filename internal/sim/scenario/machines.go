package scenario

import (
	"fmt"

	"jtop/internal/sim"
)

const imageTypeMismatch = "Requested image's type 'virtual-machine' doesn't match instance type 'container'"

// imageDeleted is why a new container starts where the old ones could not.
const imageDeleted = `cached VM image "juju/ubuntu@22.04/amd64" was deleted; new containers will get a container image`

func openstack(run *Run, start cue) {
	begun := start.minutesBefore(21)
	for _, p := range [][2]string{
		{"ceph-osd/0", "0"}, {"ceph-osd/1", "1"}, {"ceph-osd/2", "2"},
		{"nova-compute/0", "0"}, {"nova-compute/1", "2"}, {"nova-compute/2", "3"}, {"nova-compute/3", "4"},
		{"mysql/0", "0/lxd/0"}, {"rabbitmq-server/0", "0/lxd/1"}, {"ceph-mon/0", "0/lxd/2"},
		{"vault/0", "2/lxd/0"},
	} {
		begun.place(p[0], p[1])
	}
	begun.do(func(m *sim.Model) { m.SetCharm("vault", vaultCharm()) })
	var up [4]cue
	for i := range up {
		up[i] = begun.boot(fmt.Sprint(i), 290+6*float64(i))
	}

	for host, applications := range map[int][]string{
		1: {"keystone", "glance", "cinder", "placement", "neutron-api", "nova-cloud-controller"},
		3: {"openstack-dashboard", "heat", "barbican", "designate", "ceph-radosgw"},
	} {
		for i, app := range applications {
			container := fmt.Sprintf("%d/lxd/%d", host, i)
			begun.place(app+"/0", container)
			up[host].after(float64(2+i)).failProvisioning(container, imageTypeMismatch)
		}
		start.minutesBefore(2).do(func(m *sim.Model) { m.Log(fmt.Sprint(host), "INFO", "juju.container.lxd", imageDeleted) })
	}
	begun.after(30).failOnQuota("nova-compute/3", "4")
	up[2].boot("2/lxd/0", 32).failInstall("vault/0")

	for i := range 3 {
		osd := fmt.Sprint("ceph-osd/", i)
		up[i].do(func(m *sim.Model) { m.AddStorage(fmt.Sprint("osd-devices/", i), osd) })
		up[i].deploy(osd, 150).subordinate(fmt.Sprint("ntp/", i), osd)
	}
	start.minutesBefore(4).do(func(m *sim.Model) { m.Disconnect("ceph-osd/2") })
	for i, unit := range []string{"mysql/0", "rabbitmq-server/0", "ceph-mon/0"} {
		up[0].boot(fmt.Sprint("0/lxd/", i), 40+10*float64(i)).deploy(unit, 120)
	}
	up[0].deploy("nova-compute/0", 400).subordinate("ovn-chassis/0", "nova-compute/0")

	// What is still under way when the scenario starts.
	up[2].deploy("nova-compute/1", 960).subordinate("ovn-chassis/1", "nova-compute/1")
	up[3].deploy("nova-compute/2", 975).subordinate("ovn-chassis/2", "nova-compute/2")
	up[2].after(600).workload("nova-compute/1", "maintenance", "Configuring libvirt")
	up[3].after(720).workload("nova-compute/2", "maintenance", "Configuring libvirt")
	start.after(-21).place("ovn-central/0", "2/lxd/1").boot("2/lxd/1", 30).deploy("ovn-central/0", 30)

	relateOpenStack(begun, start.minutesBefore(5))
	addNeighbour(run, start)
}

func relateOpenStack(begun, subordinatesAdded cue) {
	databaseUsers := []string{
		"keystone", "glance", "cinder", "placement", "neutron-api", "nova-cloud-controller", "vault",
	}
	for _, app := range databaseUsers {
		begun.relate("mysql-shared", app+":shared-db", "mysql:shared-db")
	}
	for _, app := range []string{"glance", "cinder", "neutron-api", "nova-cloud-controller", "openstack-dashboard"} {
		begun.relate("keystone", app+":identity-service", "keystone:identity-service")
	}
	begun.relate("rabbitmq", "nova-compute:amqp", "rabbitmq-server:amqp")
	begun.relate("ceph-osd", "ceph-osd:mon", "ceph-mon:osd")
	begun.do(func(m *sim.Model) { m.AddSAAS("prometheus", "admin/cos.prometheus") })
	begun.relate("prometheus_scrape", "prometheus:metrics-endpoint", "ceph-mon:metrics-endpoint")
	subordinatesAdded.relate("juju-info", "ntp:juju-info", "ceph-osd:juju-info")
	subordinatesAdded.relate("nova-compute", "nova-compute:neutron-plugin", "ovn-chassis:nova-compute")
}

func juju4(run *Run, start cue) {
	begun := start.minutesBefore(12)
	begun.place("postgresql/0", "0").boot("0", 180).deploy("postgresql/0", 90)
	begun.place("postgresql/1", "1").boot("1", 190).deploy("postgresql/1", 90)
	begun.place("postgresql/2", "2").failOnQuota("postgresql/2", "2")
	begun.place("vault/0", "3").boot("3", 200).failInstall("vault/0")
	begun.do(func(m *sim.Model) { m.SetCharm("vault", vaultCharm()) })
	begun.do(func(m *sim.Model) { m.AddStorage("pgdata/0", "postgresql/0") })
	start.minutesBefore(2).do(func(m *sim.Model) { m.Disconnect("1") })
	added := start.after(-100).place("pgbouncer/0", "4")
	added.relate("postgresql_client", "pgbouncer:backend-database", "postgresql:database")
	added.boot("4", 110).deploy("pgbouncer/0", 20)
	addNeighbour(run, start)
}

func healthy(run *Run, start cue) {
	begun := start.after(-45)
	begun.place("postgresql/0", "0").boot("0", 40).deploy("postgresql/0", 12)
	begun.place("haproxy/0", "1").boot("1", 48).deploy("haproxy/0", 5).subordinate("ntp/0", "haproxy/0")
	begun.place("wordpress/0", "2").boot("2", 52).deploy("wordpress/0", 9)
	begun.place("wordpress/1", "0/lxd/0").after(40).boot("0/lxd/0", 12).deploy("wordpress/1", 11)
	begun.relate("pgsql", "wordpress:db", "postgresql:db")
	begun.relate("http", "haproxy:reverseproxy", "wordpress:website")

	// Everything is active and idle by 24 s, and again between these hooks, but the deploy is not over.
	c := start.after(24)
	for _, turn := range [][2]string{
		{"postgresql/0", "db-relation-joined"}, {"wordpress/0", "db-relation-changed"},
		{"wordpress/1", "db-relation-changed"}, {"haproxy/0", "reverseproxy-relation-changed"},
	} {
		c = c.after(1.5).hook(turn[0], turn[1], 2.5).idle(turn[0])
	}
	addNeighbour(run, start)
}

func incident(run *Run, start cue) {
	begun := start.minutesBefore(3 * 24 * 60)
	for machine, unit := range []string{"postgresql/0", "wordpress/0", "wordpress/1", "haproxy/0"} {
		begun.place(unit, fmt.Sprint(machine)).boot(fmt.Sprint(machine), 60).deploy(unit, 30)
	}
	begun.relate("pgsql", "wordpress:db", "postgresql:db")
	begun.relate("http", "haproxy:reverseproxy", "wordpress:website")

	start.after(9).failOnFullDisk("wordpress/0")
	start.after(25).doTo("3", func(m *sim.Model) { m.Disconnect("3") })
	addNeighbour(run, start)
}
