# Messages about the workload itself: its service is down, or its units do not form a cluster.
signatures:
- id: workload-unhealthy
  title: The workload is not healthy
  severity: warning
  tier: topic
  kinds: [unit, application]
  statuses: blocked
  key: "{app}"
  summary: "The service under the charm is down[[: {services}]]."
  why: The charm is running, but reports that the service it manages[[ ({services})]] is down or not healthy.
  check: Read the service's own log on the unit; Juju's log seldom has the reason.
  fix: Repair what that log shows and restart the service.
  cleared_by: 'ran "[\w-]+" hook'
  values: '(?:that should be|stopped services): (?P<services>[\w@., -]*\w)'
  commands:
  - {run: "juju ssh {-m} {unit} systemctl --failed", when: iaas}
  - {run: "juju ssh {-m} {unit} sudo journalctl -p err -n 50 --no-pager", when: iaas}
  - {run: "kubectl logs {-n} {pod} --all-containers --tail 50", when: caas}
  - juju debug-log {-m} --replay --no-tail --include {log_entity}
  rules:
  - match:
    - '\bservices? not running that should be'
    - '\bports which should be open, but are not'
    - '\bservices should be paused but'
    - '\bstopped services: '
    - '\berrored with \d+ known peers?'
    statuses: [blocked, failing, active, waiting]
    examples:
    - 'Services not running that should be: mysql'
    - 'Ports which should be open, but are not: 443'
    - 'Services should be paused but these services running: apache2, haproxy'
    - {text: 'Stopped services: kubelet', status: waiting}
    - {text: Errored with 1 known peer, status: active}
  - match:
    - '\bservices? (?:is |are |has )?(?:not running|stopped|inactive|failed)'
    - '\b(?:failed to|could not) (?:re)?start \S+ service'
    - '\bhealth.?checks? failed'
    - '^(?:\S+ ){1,3}not running\W*$'
    examples:
    - Exporter is not running
    - The metrics service is not running, see the log
    - Some services are not running, see the log
    - worker service is not running
    - Services are not running
    - The service has stopped
    - nagios-nrpe-server service inactive.
    - Service failed to restart
    - 'Failed to start Ratings service: exit 1'
    - Could not start opensearch service
    - '(container:nova-api) healthcheck failed: online'
  - match:
    - '^(?:errored|unhealthy|error:|failed to )'
    - '\b(?:service|daemon) (?:is )?not running'
    - '\bHEALTH_ERR\b'
    statuses: active
    loose: true
    examples:
    - Errored
    - UnHealthy with 3 known peers
    - 'Error: the exporter is down'
    - Failed to reload
    - Ready, but the service is not running
    - Ready; daemon not running
    - Ceph is HEALTH_ERR

- id: stuck-cluster-forming
  title: The cluster is not forming
  severity: warning
  needs_time: true
  tier: topic
  kinds: [unit, application]
  statuses: [overdue, blocked]
  key: "{app}"
  summary: Members are missing or cannot join one another.
  why: The units of {app|the application} have not formed a working cluster. Likely a member is missing or down, or they cannot reach one another.
  check: Look at the other units and their machines, then at the workload's own view of its cluster.
  fix: Bring the missing members back, or open the network between them. A member that cannot rejoin may need to be replaced.
  commands:
  - juju status {-m}[[ {status_filter}]]
  - juju debug-log {-m} --replay --no-tail --include {log_entity} --level WARNING
  rules:
  - match: '\binsufficient peer units'
    summary: It has fewer working units than its cluster needs.
    why: "{app|The application} has fewer working units than its cluster needs."
    fix: Add units, or repair those that have not come up. Some charms have an option for the size of the cluster.
    examples:
    - {text: Insufficient peer units for ha cluster (require 3), status: blocked}
  - match: '%{awaits} for \d* ?kube-system pods?'
    summary: The cluster's own pods have not started.
    why: The new Kubernetes cluster's own pods have not started. Likely no worker is ready, the network plugin is down, or images cannot be pulled.
    check: List the pods of kube-system, and describe one that is not running.
    fix: Repair what that pod's events show.
    commands: ["juju ssh {-m} {unit} kubectl get pods -n kube-system"]
    examples:
    - Waiting for 1 kube-system pod to start
  - match:
    - '\b(?:quorum|split.brain|majority|partitioned|consensus)\b'
    - '%{not-yet}(?:in|part of|joined|added to) (?:\w+ ){0,2}cluster'
    - '\bnot (?:yet )?(?:clustered|bootstrapped)'
    - '%{could-not} (?:to )?(?:(?:re)?join|form|cluster|(?:recover|bootstrap|create|initiali[sz]e) (?:the )?cluster)\b'
    - '\bjoin(?:ing)? (?:\w+ )?(?:failed|error)'
    - '(?:^no (?:\w+ )?members|\bno peers)\b'
    - '\bcluster\b.{0,30}%{not-yet}(?:ready|formed|initiali[sz]ed|healthy|created|joined|available)'
    - '\bcluster\b.{0,30}\b(?:inaccessible|incomplete|inconsistent|unavailable|unreachable|error)\b'
    - '%{awaits}.{0,40}\b(?:peers?|members?|primary|cluster(?:ing)?|replica ?set|other (?:units|nodes)|all units|to join)\b'
    - '\bno (?:primary|leader|node is up)\b'
    - '%{peer-relation}'
    - '\bshards?\b.{0,40}\b(?:not|need)\b'
    - '\b(?:not in|out of) sync\b'
    - '\bremoved from (?:the )?cluster'
    unless: '\bcluster (?:credentials|data|dns)\b'
    examples:
    - Waiting for mon quorum
    - {text: Split brain detected, status: blocked}
    - Waiting for majority
    - {text: The nodes are partitioned, status: blocked}
    - {text: No consensus, status: blocked}
    - Instance not yet in the cluster
    - {text: Unit is not part of a cluster, status: blocked}
    - {text: Unit has not joined the cluster, status: blocked}
    - {text: Instance not yet added to the cluster, status: blocked}
    - Node not Clustered
    - Ceph not bootstrapped yet
    - {text: Unit is not part of the OVN cluster, status: blocked}
    - {text: Unable to rejoin, status: blocked}
    - {text: Cannot form a ring, status: blocked}
    - {text: Could not cluster with the first unit, status: blocked}
    - {text: Cannot recover the cluster, status: blocked}
    - {text: Unable to bootstrap cluster, status: blocked}
    - {text: Could not create the cluster, status: blocked}
    - {text: Cannot initialize the cluster, status: blocked}
    - {text: Joining cluster failed, status: blocked}
    - {text: swarm join error, status: blocked}
    - {text: No online members, status: blocked}
    - {text: It has no peers, status: blocked}
    - 'cluster not ready: False'
    - {text: Cluster not yet formed, status: blocked}
    - {text: Cluster is not initialised, status: blocked}
    - {text: Cluster not bootstrapped, status: blocked}
    - {text: 'MySQL InnoDB Cluster not healthy: None', status: blocked}
    - {text: Cluster has not been created, status: blocked}
    - '(leader-elected) Raft cluster has not been joined'
    - {text: Cluster not available, status: blocked}
    - {text: The cluster is inaccessible, status: blocked}
    - {text: Cluster incomplete, status: blocked}
    - {text: '[consistency] Cluster inconsistent.', status: blocked}
    - {text: Cluster unavailable, status: blocked}
    - {text: Cluster unreachable, status: blocked}
    - {text: cluster management error, status: blocked}
    - {text: Waiting for peer secrets, status: blocked}
    - {text: Waiting for a member, status: blocked}
    - Waiting for primary from any unit
    - waiting for cluster uuid
    - Waiting for replica set sync
    - waiting for other units to be ready
    - {text: Waiting for other nodes, status: blocked}
    - {text: Waiting for all units, status: blocked}
    - {text: Waiting to join, status: blocked}
    - {text: no primary in the cluster, status: blocked}
    - {text: No leader elected, status: blocked}
    - {text: No node is up in this cluster., status: blocked}
    - {text: no peer relation yet, status: maintenance}
    - The shards logs-2024/0, logs-2024/1 need to complete building
    - {text: Unit is not in sync, status: blocked}
    - {text: Unit is out of sync, status: blocked}
    - {text: unit removed from cluster, status: blocked}
    - {text: Shard is not yet shard aware, status: blocked}
    counterexamples:
    - Waiting for Kafka cluster credentials
    - waiting for authentik-cluster data
    - Waiting for cluster DNS
  # The rest say only that one unit waits for the others.
  - match:
    - '%{member}'
    - '\b(?:leader(?:ship to)?|primary|standby|cluster(?:ed|ing)?|replica(?:tion| ?set)?|bootstrap(?:ping)?|raft)\b'
    - '\b(?:etcd|node|unit to complete) registration'
    - '%{awaits} for (?:\w+ )?(?:unit|node)\W*$'
    - '\brestart (?:lock|permission)'
    - '\block on operation'
    - '%{awaits} for (?:the )?(?:lock|permission to)\b'
    - '%{awaits} (?:for )?(?:password|secret)s?\b.{0,10} (?:creat|generat)'
    - '\binternal (?:\w+ )?(?:credentials|users?)\b'
    - '\bres_\S+ not yet configured'
    statuses: overdue
    unless:
    - '\bnon-leader\b'
    - '^not (?:a|the) leader'
    - '\bcluster (?:config|credentials|data|dns)'
    - '\bleav(?:e|ing)\b'
    loose: true
    summary: The unit waits for the application's other units.
    why: This unit of {app|the application} waits for its leader or its other units. Likely one of them is stuck or down.
    examples:
    - {text: not all units related, status: maintenance}
    - Waiting for leader to setup keys
    - Switching the primary
    - Standby is catching up
    - Clustered, but others lag
    - Clustering
    - Setting up replication
    - Reconfiguring the replicaset
    - waiting for bootstrap controller
    - Joining raft
    - Retrying etcd registration
    - Retrying node registration
    - Waiting for unit to complete registration.
    - Waiting for MGS unit
    - Waiting for seed node
    - Awaiting the restart lock
    - Waiting for restart permission
    - Waiting for the lock
    - Waiting for permission to start
    - waiting for passwords to be created
    - Awaiting password generation
    - Waiting for secrets creation
    - 'Requesting lock on operation: start'
    - internal credentials not yet added
    - Internal users not created
    - 'Resource: res_ks_haproxy not yet configured'
    counterexamples:
    - Standby (non-leader unit)
    - Not a leader
    - Not the leader, standing by
    - Ensure that the cluster configuration is up-to-date
    - Waiting for Kafka cluster credentials
    - waiting for authentik-cluster data
    - Waiting for cluster DNS
    - Preparing to leave the cluster
    - Leaving the cluster
  - match:
    - '\b(?:leader|primary|peers?)\b.{0,30}(?:%{not-yet}\w+|\b(?:failed|unreachable|unavailable)\b)'
    - '\b(?:failed|unable|timed out)\b.{0,30}\b(?:cluster(?:ed|ing)?|primary|leader)\b'
    - '%{awaits}.{0,30}\b(?:leader|node|units)\b'
    statuses: blocked
    loose: true
    examples:
    - Leader is not elected yet
    - The primary is unreachable
    - Peers unavailable
    - The leader failed to share its keys
    - Failed to get cluster members
    - Unable to get the cluster space address
    - Unable to find the primary
    - Failed to contact the leader
    - Timed out while clustering
    - Failed to become clustered
    - Waiting for the leader
    - Cannot run cluster with current roles. Waiting for data node...
    - Waiting for 2 units

- extends: workload-unhealthy
  tier: topic
  kinds: [unit, application]
  statuses: [blocked, overdue]
  rules:
  - match:
    - '%{not-yet}(?:running|healthy|respond(?:ing)?|answering|alive|serving|listening|active)\b'
    - '%{not-yet}up(?:$|[^\w-])'
    - '\b(?:health is red|error state|green health)\b'
    - '\b(?:unhealthy|unresponsive|unready|crashed|degraded|stopped|inactive|offline|down)\b'
    - '(?:%{could-not}|\bfails) (?:to )?(?:(?:re|\(re\))?start(?:ing|up)?|reload|replan)\b'
    - '\bfailed (?:\w+ )?health.?check'
    - '\b(?:readiness|liveness) checks? %{has-failed}'
    - '\bno (?:server|service) is running'
    - '%{could-not} (?:\w+ )?(?:during|while) (?:\w+ ){0,2}(?:(?:re)?start|reload)'
    - '\b(?:(?:re)?start|start-?up|reload|health.?checks?|probes?) (?:\w+ )?%{has-failed}'
    - '%{service}.{0,20}\b(?:failed|unreachable|unavailable|is unable)'
    - '\btimed out waiting for (?:\S+\W*$|.{0,30}to (?:start|be ready))'
    - '\bHEALTH_(?:ERR|WARN)\b'
    - '\b(?:server|service) is (?:healthy|up)\b'
    - '\bunreachable state\b'
    - '\b(?:deployment|daemonset)/\S+ is not \w'
    unless:
    - '\b(?:shutting|scaling) down\b'
    - '\bbe stopped\b'
    loose: true
    examples:
    - Broker not running. Please check logs.
    - Broker is not healthy
    - Dashboard not responding
    - The API is not answering
    - Workload is not alive
    - The API is not serving requests
    - Exporter not listening
    - Exporter is not active
    - {text: vrouter-agent is not up, status: waiting}
    - The agent is not up.
    - The OpenSearch service health is red
    - Service is an error state
    - {text: Service is not in a green health state, status: waiting}
    - Kafka unhealthy
    - Node unresponsive
    - {text: 'Unready pods: coredns-0', status: waiting}
    - Exporter crashed unexpectedly
    - Pool degraded
    - postfix stopped
    - Exporter inactive
    - {text: offline, status: maintenance}
    - node down (see logs)
    - Failed to replan
    - Error during start
    - Error while reloading the proxy
    - An error occurred during the start of the OpenSearch service.
    - Unable to reload OpenDKIM service
    - Update restart failed.
    - Startup failed
    - Reload failed
    - Health check is failing
    - Readiness probe fails
    - {text: Workload failed health check, status: maintenance}
    - The server is unreachable
    - Service unavailable
    - The server is unable to handle requests
    - Timed out waiting for Jenkins.
    - Timed out waiting for the broker to start
    - Timed out waiting for the broker to be ready
    - Ceph is HEALTH_ERR
    - 'Ceph cluster health: HEALTH_WARN'
    - Check that the server is healthy
    - Cannot tell whether the service is up
    - Instance is in an unreachable state
    - {text: 'Deployment/kube-system/coredns is not Available', status: waiting}
    - {text: 'DaemonSet/kube-system/cilium is not Ready', status: waiting}
    - Cassandra can't start
    - The agent fails to start
    - Failed to (re)start NiFi
    - Cassandra failed to startup
    - Unable to restart the agent
    - Error starting the agent
    - The mail server has failed
    - The API failed its health check
    - Readiness check failed
    - Liveness checks failing
    - No server is running
    - No service is running
    counterexamples:
    - {text: Shutting down, status: maintenance}
    - {text: Scaling down, status: maintenance}
    - {text: 'Backup service cannot be stopped: backup in progress.', status: waiting}
  # These are no sign of progress, however short the wait.
  - match:
    - '\bfailed to (?:re)?start'
    - '\b(?:unhealthy|unresponsive)\b'
    statuses: [waiting, maintenance]
    loose: true
    examples:
    - {text: Failed to start the exporter, fresh: true}
    - {text: Node 3 unresponsive, fresh: true}
    - {text: Exporter unhealthy, fresh: true}
  - match:
    - '%{could-not} (?:to )?(?:connect|reach|get \S+ status)'
    - '%{not-yet}(?:ready|available|reachable|started)'
    - '\b(?:unreachable|unavailable)\b'
    statuses: blocked
    when: names-workload
    when_not: names-related
    loose: true
    examples:
    - Error connecting to Loki. Check juju debug-log
    - Cannot reach Loki
    - failed to get pgbouncer status
    - Loki is not ready
    - Loki API not available
    - Loki is not reachable
    - Loki has not started
    - Loki is unreachable
    - Loki is unavailable
    counterexamples:
    - {text: Cannot reach Loki, facts: [names-related]}
