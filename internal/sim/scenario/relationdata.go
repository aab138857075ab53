package scenario

import (
	"crypto/sha256"
	"encoding/base64"
	"slices"
	"strings"

	"jtop/internal/sim"
)

// bag is relation data. In its keys and values {app} is the writer, {other} the other side, and {secret} made up.
type bag = map[string]string

// exchange is what the two sides of an interface write. Peers write as requirers do.
type exchange struct{ requirerUnits, providerUnits, providerApp bag }

const (
	madeUpCertificate = "-----BEGIN CERTIFICATE-----\n{secret}\n-----END CERTIFICATE-----"
	madeUpKey         = "-----BEGIN RSA PRIVATE KEY-----\n{secret}\n-----END RSA PRIVATE KEY-----"
)

func exchangeOn(iface string) exchange {
	switch iface {
	case "tls-certificates":
		return exchange{
			requirerUnits: bag{"common_name": "{app}.maas", "sans": `["{app}.maas"]`, "certificate_name": "{app}"},
			providerUnits: bag{
				"ca": madeUpCertificate, "{other}.server.cert": madeUpCertificate, "{other}.server.key": madeUpKey,
			},
		}
	case "vault-kv":
		return exchange{
			requirerUnits: bag{"secret_backend": "charm-{app}", "isolated": "true"},
			providerUnits: bag{"vault_url": "https://{app}.maas:8200", "{other}_role_id": "{other}", "token": "{secret}"},
		}
	case "keystone":
		return exchange{
			requirerUnits: bag{"service": "{app}", "region": "RegionOne", "public_url": "https://{app}.maas"},
			providerUnits: bag{"api_version": "3", "service_username": "{other}", "service_password": "{secret}"},
			providerApp:   bag{"auth-host": "{app}.maas", "auth-port": "35357", "auth-protocol": "https"},
		}
	case "mysql-shared", "pgsql":
		return exchange{
			requirerUnits: bag{"database": "{app}", "username": "{app}"},
			providerUnits: bag{"db_host": "{app}.maas", "password": "{secret}"},
		}
	case "postgresql_client":
		return exchange{
			requirerUnits: bag{"database": "{app}"},
			providerApp:   bag{"endpoints": "{app}.maas:5432", "username": "{other}", "password": "{secret}"},
		}
	case "rabbitmq":
		return exchange{
			requirerUnits: bag{"username": "{app}", "vhost": "openstack"},
			providerUnits: bag{"hostname": "{app}.maas", "password": "{secret}"},
		}
	case "ceph-osd", "ceph-mds", "ceph-client":
		return exchange{
			requirerUnits: bag{"application-name": "{app}"},
			providerUnits: bag{"auth": "cephx", "ceph-public-address": "{app}.maas", "key": "{secret}"},
		}
	case "memcache":
		return exchange{providerUnits: bag{"host": "{app}.maas", "port": "11211"}}
	}
	return exchange{requirerUnits: bag{"name": "{app}"}, providerUnits: bag{"hostname": "{app}.maas"}}
}

// shareData writes an application's side of each of its relations. As a provider it has nothing to give until it is
// active.
func (c cue) shareData(app string) cue {
	return c.doTo(app, func(m *sim.Model) {
		units := m.App(app).Units()
		isActive := func(id string) bool { return m.Entity(id).Workload.Value == "active" }
		canProvide := slices.ContainsFunc(units, isActive) || isActive(app)
		for _, key := range m.App(app).Relations() {
			writeSide(m.Relation(key), app, units, canProvide)
		}
	})
}

func writeSide(r sim.Relation, app string, units []string, canProvide bool) {
	ends := r.Ends()
	own, other := ends[0], ends[len(ends)-1]
	if own.Application != app {
		own, other = other, own
	}
	var ofUnits, ofApp bag
	switch usual := exchangeOn(own.Interface); {
	case own.Role != "provider":
		ofUnits = usual.requirerUnits
	case canProvide:
		ofUnits, ofApp = usual.providerUnits, usual.providerApp
	}
	r.SetData(app, fillIn(ofApp, app, other.Application))
	for _, unit := range units {
		r.SetData(unit, fillIn(ofUnits, app, other.Application))
	}
}

func fillIn(template bag, app, other string) bag {
	filled := bag{}
	for key, value := range template {
		names := strings.NewReplacer("{app}", app, "{other}", other, "{secret}", madeUpSecret(app, other, key))
		filled[names.Replace(key)] = names.Replace(value)
	}
	return filled
}

// madeUpSecret looks random, and repeats from run to run.
func madeUpSecret(names ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(names, " ")))
	return base64.RawURLEncoding.EncodeToString(sum[:24])
}
