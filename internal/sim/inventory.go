package sim

import (
	"strconv"
	"strings"
)

// zone spreads machines over three zones in turn. A container is in its host's.
func (mc *machine) zone() string {
	top, _, _ := strings.Cut(mc.id, "/")
	number, _ := strconv.Atoi(top)
	return "AZ" + strconv.Itoa(number%3+1)
}

// release is what the simulator knows of a charm that its scenarios use.
type release struct {
	workloadVersion string
	// newer is how many revisions the store is ahead.
	newer int
}

func releaseOf(charm string) release {
	switch strings.TrimSuffix(charm, "-k8s") {
	case "ceph-mon", "ceph-osd":
		return release{workloadVersion: "19.2.0"}
	case "keystone":
		return release{workloadVersion: "25.0.0", newer: 14}
	case "glance":
		return release{workloadVersion: "28.0.1"}
	case "nova-compute", "nova-cloud-controller":
		return release{workloadVersion: "29.2.0"}
	case "mysql", "mysql-innodb-cluster", "mysql-router":
		return release{workloadVersion: "8.0.41"}
	case "postgresql":
		return release{workloadVersion: "14.15"}
	case "rabbitmq-server":
		return release{workloadVersion: "3.9.27", newer: 6}
	case "vault":
		return release{workloadVersion: "1.8.8"}
	}
	return release{}
}

// upgradeURL is empty if the charm is the latest.
func (app *application) upgradeURL() string {
	newer := releaseOf(app.charm.Name).newer
	if newer == 0 {
		return ""
	}
	latest := *app.charm
	latest.Revision += newer
	return latest.url()
}
