package scenario

import "jtop/internal/sim"

// The names of endpoints, interfaces, options and actions are the real charms'. The descriptions are not, and
// nor are vault's unseal and octavia's metrics-credentials.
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
			{
				Name: "authorize-charm", Description: "Give the charm a token, with which it sets up its own access.",
				Params: []sim.ActionParam{{Name: "token", Description: "A short-lived Vault token.", Required: true}},
			},
			{
				Name: "generate-root-ca", Description: "Make a self-signed CA for the certificates relation.",
				Params: []sim.ActionParam{
					{Name: "ttl", Description: "How long the CA is valid for.", Default: "87599h"},
					{Name: "key-bits", Description: "The size of its RSA key.", Type: "integer", Default: 2048},
					{Name: "format", Description: "How it is encoded.", Default: "pem", Enum: []string{"pem", "der"}},
				},
			},
			{Name: "restart", Description: "Restart the Vault service."},
		},
	}
}

func sealedVaultCharm() sim.Charm {
	charm := vaultCharm()
	charm.Actions = append(charm.Actions, sim.CharmAction{
		Name: "unseal", Description: "Unseal every unit of Vault. In the demo any key works.",
		Params: []sim.ActionParam{
			{Name: "key", Description: "The secret unseal key. In the demo any key works.", Required: true},
		},
	})
	return charm
}

func cascadeCharms() map[string]sim.Charm {
	endpoints := func(declared ...sim.CharmEndpoint) sim.Charm { return sim.Charm{Endpoints: declared} }
	placedBy := func(name, iface string) sim.CharmEndpoint {
		return sim.CharmEndpoint{Name: name, Interface: iface, Role: "provider", ContainerScope: true}
	}
	certificates := sim.Requires("certificates", "tls-certificates")
	return map[string]sim.Charm{
		"vault":       sealedVaultCharm(),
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
			{Name: "lb-mgmt-issuing-ca-key-passphrase", Description: "The passphrase of that CA's private key."},
			{Name: "lb-mgmt-issuing-ca-private-key", Description: "That CA's private key, in base64."},
			{
				Name:        issuingCA,
				Description: "The CA certificate that signs each load balancer's, in base64. In the demo any value works.",
			},
			{Name: "amp-image-tag", Description: "The Glance tag of the load balancers' image.", Default: "octavia-amphora"},
			{Name: "loadbalancer-topology", Description: "SINGLE, or ACTIVE_STANDBY for a pair.", Default: "SINGLE"},
			{Name: "region", Description: "The OpenStack region.", Default: "RegionOne"},
			{Name: "connection-max-retries", Type: "int", Description: "How often to try a new load balancer.", Default: 120},
			{Name: "spare-pool-size", Type: "int", Description: "How many load balancers to keep ready."},
			{Name: "worker-multiplier", Type: "float", Description: "API workers for each CPU core."},
			{Name: "create-mgmt-network", Type: "boolean", Description: "Let the charm make its network.", Default: true},
			{Name: "debug", Type: "boolean", Description: "Log in detail.", Default: false},
			{Name: "metrics-credentials", Type: "secret", Description: "A Juju secret with the exporter's login."},
		},
		Actions: []sim.CharmAction{
			{Name: "configure-resources", Description: "Create the management network and its security groups."},
		},
	}
}
