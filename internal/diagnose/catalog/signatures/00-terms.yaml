# Parts of patterns that several files use. Users' files may use them too, so their names stay.
terms:
  dns: 'no such host|server misbehaving|temporary failure (?:in name resolution|resolving)|could not resolve|name or service not known|lookup \S+ on \S+:53|no address associated with hostname'
  tls: 'x509: |certificate verify failed|certificate signed by unknown|ssl certificate problem|failed to verify certificate|server gave http response to https'
  network: '%{dns}|%{tls}|timeout|timed out|deadline ?exceeded|connection (?:refused|reset)|no route to host|network is unreachable|dial (?:tcp|udp)|proxyconnect|failed to connect|cannot connect|bad gateway|service unavailable|unexpected eof|: eof|request canceled while waiting|host is (?:down|unreachable)'
  # Any mention of pulling an image.
  pull: 'failed to pull|pulling image|ErrImagePull|ImagePullBackOff|image pull error|failed to resolve (?:reference|image)|error response from daemon|reading manifest|failed to copy: httpRead'
  unit: '[a-z][a-z0-9-]*/\d+'
  name: '[a-z][a-z0-9_-]*'
  relation: '(?:relation(?:ship)?|integration)s?'
  # The last word of a command or of a machine's provisioning, as against the chatter of an agent's log.
  command-error: '^ERROR (?:juju\.cmd\S* |cmd |[^\s.]+(?: |$))|cannot start instance for machine|failed to start machine|, got error: '
  # Only for users' files. The built-in rules ask the model instead, by names-endpoint.
  related: 'databases?|db|mysql|postgres(?:ql)?|mongo(?:db)?|redis|rabbitmq|amqp|kafka|zookeeper|etcd|ingress|certificates?|certs?|tls|keystone|identity|s3|object.storage|ceph|vault|ldap|oidc|oauth|nrf|cni|flannel|calico|kube-control|control.plane|kubernetes-master|container runtime|loki|prometheus|grafana|opensearch|elasticsearch|slurm\w+|backend|namenode|hdfs|hadoop|spark|minio|nats|memcached?|nfs|ovn|ovsdb|mon(?:itor)?s|message.bus|messaging|smtp|saml|hydra|kratos|openfga|temporal|alertmanager|tempo|mimir|istio|traefik|haproxy|cluster dns|credentials|certificate authority|workers?|masters?|broker|principal|provider|integrator|coordinator|orchestrator|gateway|(?:reverse.)?proxy|object.store|sdn|yarn|mlflow|keycloak|dex|upstream(?: \w+)?'
  # A line that a charm has logged as an error.
  charm-error: '^ERROR \S*juju-log'
  # What Kubernetes stores, as its API and its clients name it.
  k8s-object: 'statefulsets?|daemonsets?|custom ?resource(?: ?definition)?s?|crds?|config ?maps?|service ?accounts?|cluster ?role(?: ?binding)?s?|role ?bindings?|(?:mutating|validating) ?webhook\w*|namespaces?|manifests'
