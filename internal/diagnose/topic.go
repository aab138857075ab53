package diagnose

import (
	"slices"
	"strings"
)

// topic is a kind of service that charms call by other words than the names of their endpoints. An OpenStack charm
// says "messaging" for its endpoint amqp, for example.
type topic struct {
	// words are what messages say, endpoints are names of endpoints and interfaces, and charms provide the service.
	words, endpoints, charms []string
}

func newTopic(words, endpoints, charms string) topic {
	return topic{phrases(words), phrases(endpoints), phrases(charms)}
}

var topics = []topic{
	newTopic("database db mysql postgresql postgres pgsql",
		"database db shared-db db-router backend-database relational-db pgsql mysql mysql-shared mysql-client "+
			"mysql-router postgresql-client",
		"mysql mysql-innodb-cluster percona-cluster mariadb postgresql mongodb mysql-router pgbouncer mongos"),
	newTopic("messaging message-bus message-queue amqp rabbitmq transport-url", "amqp rabbitmq",
		"rabbitmq rabbitmq-server"),
	newTopic("identity keystone", "identity-service identity-credentials cloud-credentials keystone keystone-credentials",
		"keystone"),
	newTopic("certificate cert tls certificate-authority", "certificates tls-certificates",
		"vault easyrsa self-signed-certificates manual-tls-certificates lego"),
	newTopic("vault", "secrets-storage vault-kv", "vault"),
	newTopic("monitor ceph storage-backend", "mon ceph ceph-client", "ceph-mon microceph ceph-proxy"),
	newTopic("image glance", "image-service glance", "glance"),
	newTopic("compute", "cloud-compute nova-compute", "nova-compute"),
	newTopic("ovn ovsdb", "ovsdb ovsdb-cms", "ovn-central ovn-relay"),
	newTopic("ingress", "ingress ingress-per-unit ingress-internal ingress-public traefik-route nginx-route",
		"traefik nginx-ingress-integrator istio-pilot"),
	newTopic("load-balancer", "loadbalancer lb-provider", "kubeapi-load-balancer"),
	newTopic("s3 object-storage", "s3 s3-credentials s3-parameters object-storage", "s3-integrator minio"),
	newTopic("kafka", "kafka kafka-client", "kafka"),
	newTopic("zookeeper", "zookeeper", "zookeeper"),
	newTopic("etcd", "etcd etcd-client", "etcd charmed-etcd"),
	newTopic("redis", "redis", "redis"),
	newTopic("mongo mongodb", "mongo mongodb mongodb-client", "mongodb"),
	newTopic("elasticsearch opensearch", "elasticsearch opensearch opensearch-client", "elasticsearch opensearch"),
	newTopic("hadoop hdfs yarn", "hadoop namenode resourcemanager", "hadoop-namenode hadoop-resourcemanager"),
	newTopic("prometheus remote-write", "prometheus send-remote-write prometheus-remote-write", "prometheus"),
	newTopic("loki", "logging log-proxy loki-push-api", "loki"),
	newTopic("control-plane kubernetes-master kubeconfig", "control-plane kube-control",
		"kubernetes-control-plane kubernetes-master"),
}

// A relay is a charm that stands between an application and its database. It reaches that by a backend endpoint.
var (
	relays           = phrases("mysql-router pgbouncer mongos")
	backendEndpoints = phrases("db-router backend-database cluster")
)

// observerEndpoints are those by which monitoring and other add-ons attach to an application that does not need them.
var observerEndpoints = phrases("juju-info nrpe-external-master local-monitors cos-agent")

// commonWords are in too many names to point to one of them.
var commonWords = phrases("agent api app backend ca charm client cluster config data default endpoint external for " +
	"info integration internal juju k8s kube leader node of operator peer per provider public receive relation " +
	"require self send server service storage to unit workload")

// isRelay also knows a relay by an application's name, such as keystone-mysql-router, for a status with no charms.
func isRelay(charm string) bool {
	return slices.ContainsFunc(relays, func(relay string) bool { return strings.HasSuffix(charm, relay) })
}

// phrase is the form in which names are compared: "TLS_Certificates" and "tls-certificate" are both "tls certificate".
func phrase(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == '-' || r == '_' })
	for i, word := range words {
		if len(word) > 3 && !strings.HasSuffix(word, "ss") { // not "has", "tls" or "ingress"
			words[i] = strings.TrimSuffix(word, "s")
		}
	}
	return strings.Join(words, " ")
}

func phrases(names string) []string {
	all := strings.Fields(names)
	for i, name := range all {
		all[i] = phrase(name)
	}
	return all
}
