package scenario

import "jtop/internal/sim"

// The names of endpoints, interfaces, options and actions are the real charms'. The descriptions are not.
// The simulator adds the endpoints that are related.

func vaultCharm() sim.Charm {
	return sim.Charm{
		Endpoints: []sim.CharmEndpoint{
			sim.Provides("certificates", "tls-certificates"), sim.Provides("secrets", "vault-kv"),
			sim.Requires("shared-db", "mysql-shared"), sim.Requires("etcd", "etcd"), sim.Requires("ha", "hacluster"),
		},
		Options: []sim.CharmOption{
			{Name: "channel", Description: "The snap channel that Vault is installed from.", Default: "1.8/stable"},
			{Name: "vip", Description: "The address that clients reach a cluster at."},
		},
		Actions: []sim.CharmAction{
			{Name: "authorize-charm", Description: "Give the charm a token, with which it sets up its own access."},
			{Name: "generate-root-ca", Description: "Make a self-signed CA for the certificates relation."},
			{Name: "restart", Description: "Restart Vault, which leaves it sealed."},
		},
	}
}

func cascadeCharms() map[string]sim.Charm {
	endpoints := func(declared ...sim.CharmEndpoint) sim.Charm { return sim.Charm{Endpoints: declared} }
	placedBy := func(name, iface string) sim.CharmEndpoint {
		return sim.CharmEndpoint{Name: name, Interface: iface, Role: "provider", ContainerScope: true}
	}
	certificates := sim.Requires("certificates", "tls-certificates")
	return map[string]sim.Charm{
		"vault":       vaultCharm(),
		"octavia":     octaviaCharm(),
		"memcached":   endpoints(sim.Provides("cache", "memcache")),
		"designate":   endpoints(sim.Requires("coordinator-memcached", "memcache"), sim.Requires("ha", "hacluster")),
		"grafana":     endpoints(sim.Requires("grafana-source", "grafana-source"), sim.Provides("website", "http")),
		"cinder-ceph": endpoints(placedBy("storage-backend", "cinder-backend"), sim.Requires("ceph", "ceph-client")),
		"ovn-chassis": endpoints(placedBy("nova-compute", "neutron-plugin"), sim.Requires("ovsdb", "ovsdb"), certificates),
		"neutron-api-plugin-ovn": endpoints(
			placedBy("neutron-plugin", "neutron-plugin-api-subordinate"), sim.Requires("ovsdb-cms", "ovsdb-cms"),
		),
	}
}

func octaviaCharm() sim.Charm {
	return sim.Charm{
		Endpoints: []sim.CharmEndpoint{sim.Requires("neutron-api", "neutron-load-balancer")},
		Options: []sim.CharmOption{
			{Name: "lb-mgmt-issuing-cacert", Description: "The CA certificate that signs each load balancer's, in base64."},
			{Name: "lb-mgmt-issuing-ca-key-passphrase", Description: "The passphrase of that CA's private key."},
		},
		Actions: []sim.CharmAction{
			{Name: "configure-resources", Description: "Create the management network and its security groups."},
		},
	}
}
