# Messages that name no topic. What is left to go by is their form, and what the model says of the names in them.
terms:
  # Kinds of service that come over a relation, for a message with no model behind it to ask.
  shared-service: '\b(?:database|db|ingress|backend|broker)\b'
  delivery: '\b(?:data|info|information|credentials|key|config|request)\b'
  is-starting: '^(?:re)?starting\b|\bstarting\W*$|\b(?:still starting|starting up)\b|^initiali[sz]ing \S+$'
  awaits-start: '%{awaits}.{0,40} to (?:(?:re)?start|come up|be (?:up|running|started)|accept|respond|listen|become (?:healthy|active))\b'
  awaits-service: '%{awaits} (?:[\w-]+ ){0,4}%{service}|(?:%{service}|\bapi ).{0,20}%{not-yet}(?:ready|available|started)\b'

signatures:
- extends: blocked-config
  tier: topic
  kinds: [unit, application]
  statuses: blocked
  summary: Likely an option is missing or wrong; the message says which.
  rules:
  # A value is judged, and values come from options.
  - match:
    - '\b(?:must|should|needs? to|has to) (?:not )?(?:only )?(?:be|have|start|contain)\b'
    - '\bone of\b'
    - '\bnot allowed\b'
    - '\b(?:invalid|incorrect|malformed|not (?:a )?valid|unrecogni[sz]ed|mismatched)\b'
    - '\b(?:bad|wrong|unknown|unsupported) [^.;]{0,30}\b(?:values?|level|mode|type|format|channel|source|roles?|provider)\b'
    - '(?:^|please |must )(?:set|configure|specify|provide|define|pass|enable) '
    - '[.;] (?:set|configure|specify|provide) (?:an?|the) '
    - '%{not-yet}(?:formatted|an? (?:\w+ )?(?:mapping|list|integer|number))\b'
    - '^neither .* nor '
    - '^unsupported \w+: '
    - '^(?:cannot|can.t) (?:enable|disable|provide) .*\b(?:while|when)\b'
    - '\bport \d* ?(?:is )?already in use'
    - '\bvalidation ?error'
    - '\b(?:mutually exclusive|immutable|(?:out of|outside) (?:\w+ )?range|too (?:short|long))\b'
    - '\b(?:cannot|can.t) (?:be )?(?:both|set|have more than)\b'
    - '%{could-not} to (?:parse|decode)\b'
    - '\b(?:token|password|secret|licen[sc]e|hostname|domain|username|e-?mail|vip)\b.{0,20}\b(?:missing|required|empty)'
    - '%{lacks} (?:\w+ )?(?:token|password|licen[sc]e|hostname|domain|username|vip)\b'
    - '\b%{identifier} (?:both )?configured\b'
    unless:
    - '^(?:failed|error)\b.*: '
    # The value may as well have come over the relation. A bare comparison is of versions.
    - '\b%{relation}\b'
    - '\bbe >=? ?\d+\.\d'
    # No value is judged.
    - '%{must-be-done}'
    - '%{is-bad} (?:\w+ )?(?:state|response)\b'
    loose: true
    examples:
    - nameservers must be set
    - Hubble Metrics should only contain valid metrics values.
    - The timeout needs to be positive
    - The port has to be above 1024
    - Each route must have a path
    - Paths must start with a slash
    - Need at least one of instance password or keypair name
    - Removal of cluster_manager role from deployment not allowed.
    - invalid plugin
    - Incorrect time zone
    - dns_slaves is malformed
    - example.com is not a valid main domain
    - unrecognized network interface
    - Mismatched bridge mappings
    - Bad value
    - 'Wrong log level: loud'
    - Unknown channel 1.99/stable
    - Unsupported mode
    - 'Unsupported datastore: sqlite'
    - Unsupported storage type
    - Wrong format for bridge-interface-mappings.
    - Unknown package source
    - Unknown role
    - Unknown provider
    - Enable Hubble to use Hubble port-forward service.
    - Nothing to serve. Set a site
    - Nothing to serve; configure the site
    - Nothing to serve. Specify a site
    - Nothing to serve. Provide a site
    - The key isn't formatted as PEM
    - labels is not a YAML mapping
    - hosts is not a list
    - The port is not an integer
    - The timeout is not a number
    - A client secret is required
    - Please configure an email.
    - Please specify either topic, index, database name, or prefix
    - Provide an email address
    - Please define a realm
    - Must set a passphrase
    - Please pass an acceptable topic value
    - Neither ceph-rbd nor cephfs is enabled.
    - Cannot enable central while in dataplane-only mode
    - Can't provide lxd-preseed when mode != standalone
    - Cannot disable routing while routers exist
    - Port 80 is already in use
    - 'ValidationError: 1 validation error for CharmConfig'
    - repo and org are mutually exclusive
    - The datastore is immutable
    - Port out of range
    - Retention is outside the range
    - password too short
    - The name is too long
    - Cannot set both 'raw' and 'url'; choose one
    - Can't have more than one role
    - cluster_manager and voting_only roles cannot be both set on the same nodes.
    - Failed to parse the scrape_jobs YAML
    - Unable to decode the key
    - Additional valid agent-token pairs required.
    - Admin password is missing
    - A license is required
    - Remote hostname is required
    - The domain is empty
    - Username required
    - An email address is required
    - A VIP is required
    - Unregistered due to missing token or URI
    - Missing admin password
    - Cannot register without a token
    - Needs a licence
    - Missing hostname
    - Missing domain
    - Missing username
    - No VIP
    - vip and access-record both configured
    counterexamples:
    - 'Failed to configure postfix: postconf: fatal: invalid parameter name'
    - "error in services config: invalid service 'bad-wolf'"
    - 'Client relation: the name is taken. Please provide another'
    - The server needs to be >= 3.8 for this plugin
    - The charm must be deployed beside its server
    - The driver needs to be installed first
    - The migration must be run first
    - The server must be restarted
    - The cluster must be upgraded first
    - The old pool must be removed
    - Invalid replica state
    - Malformed response
    - Disks are attached. Set done afterwards
  # A value is absent. "Not yet" tells of the charm's own progress, and an endpoint's values come over its relation.
  - match:
    - '\b(?:not|isn.t) (?:been )?(?:set|specified|provided|defined|configured)\b'
    - '\bno [\w -]{2,40} (?:configured|set|specified|provided|defined)\b'
    unless:
    - '^(?:failed|error)\b.*: '
    - '\bendpoints\b'
    loose: true
    examples:
    - required property is not set - 'dataDir'
    - The database name or topic name is not specified.
    - acme server was not provided
    - Realm is not defined
    - Nagios server not configured or related
    - No share backends configured
    - No email set
    - no keys specified for alice
    - No realm provided
    - No sites defined
    - The realm isn't set
    counterexamples:
    - Website not yet configured
    - No database endpoints provided
    - 'Failed to render: HOME is not set'
    - 'Error from the client: region not specified'

- extends: stuck-relation-data
  tier: topic
  kinds: [unit, application]
  statuses: [overdue, blocked]
  rules:
  - match:
    - '%{awaits}.{0,50}\b(?:data|info|information|details|credentials)\b'
    - '%{delivery}.{0,20}%{not-yet}(?:ready|created|present|received|available|complete)'
    - '%{delivery}.{0,20}(?:incomplete|missing)'
    - '\b(?:missing|no|not enough|incomplete) (?:\w+ )?(?:data|info|information)\b'
    - '%{awaits}.{0,40} from \w'
    - '^connecting to \w'
    statuses: overdue
    unless: '\bcloud credentials'
    examples:
    - Waiting for ingress data
    - Waiting for AMF database info to be available
    - Waiting for N2 information
    - Waiting for connection details
    - Waiting for Vault credentials
    - MongoDB config not ready.
    - kafka credentials not created yet
    - Keyring key not present
    - Broker info not received
    - Gateway information is not available
    - Pool request not complete
    - Ceph broker request incomplete
    - 'Data missing: transport_url'
    - Missing connection data
    - There is no enough info to provision.
    - Not enough information
    - Incomplete broker data
    - Waiting for image UUID from image builder
    - Connecting to the coordinator
    counterexamples:
    - Waiting for cloud credentials
  - match:
    - '%{awaits}'
    - '%{not-yet}(?:ready|available|connected|initiali[sz]ed|reachable|present)'
    - '%{could-not} (?:to )?(?:connect|reach|access)'
    - '\b(?:unavailable|unreachable|incomplete)\b'
    when: names-related
    loose: true
    examples:
    - Waiting for Flume Sink
    - MongoDB is not ready
    - Redis not available
    - unit not connected to zookeeper
    - Keystone has not been initialised
    - Redis is not reachable
    - OVN remote not present
    - Unable to connect to PostgreSQL
    - Cannot reach Redis
    - Could not access Vault
    - Redis unavailable
    - Redis unreachable
    - Ceph setup incomplete
  # What an endpoint should have brought is absent.
  - match:
    - '(?:\bno|%{awaits} for) (?:\S+ ){0,2}(?:endpoints|url|address|data)\b'
    - '\b(?:endpoints|url|address|data) (?:is |are )?%{not-yet}'
    statuses: blocked
    when: names-endpoint
    loose: true
    examples:
    - No database endpoints provided
    - Waiting for the ingress URL
    - No broker address
    - No Keystone data
    - Database endpoints are not available
    - ingress URL not available; waiting for provider
    - The broker address is not known
    - Keystone data not received
  - match: '^%{awaits} for .{0,40}\b(?:data|info)\W*$'
    statuses: blocked
    loose: true
    examples:
    - Waiting for hacluster data
    - Waiting for OAuth provider info
  - match: '%{not-yet}connected to\b'
    when_not: names-workload
    loose: true
    examples:
    - {text: unit not connected to kafka, status: blocked}

- extends: blocked-missing-relation
  tier: topic
  kinds: [unit, application]
  statuses: blocked
  summary: It lacks a service that likely comes over a relation.
  why: "{app|The charm} lacks a service that it likely gets over a relation."
  rules:
  - match:
    - '(?:^|[.,:;)] )%{lacks}(?: \S+){1,3}\W*$'
    - '\b(?:missing|required|needed)\W*$'
    - '^%{awaits}'
    when: names-endpoint
    when_not: names-workload
    unless:
    - '%{could-not}'
    - '^%{awaits}.* to \w'
    - '\bmigration\b'
    - '\b%{k8s-object}\b'
    loose: true
    examples:
    - Database required
    - Needs a database
    - Unit disabled. No ingress
    - Database missing
    - Ingress is needed
    - Waiting for PostgreSQL database
    counterexamples:
    - "Cannot migrate the database: no table"
    - {text: Database required, facts: [names-workload]}
    - Waiting for MySQL to start
    - Waiting for database migration
    - Missing namespace 'ceph'
  - match:
    - '\bconnection (?:is )?(?:missing|required)'
    - '(?:%{lacks}|%{awaits} for) (?:an? )?connection to\b'
    - '^connect (?:to )?an? '
    - '^(?:missing|needs?|%{awaits} for) (?:\w+ ){0,2}%{shared-service}\W*$'
    - '^%{shared-service} (?:is )?(?:required|missing)'
    when_not: names-workload
    loose: true
    examples:
    - Opensearch connection is missing
    - Broker connection required
    - Needs a connection to a broker
    - Waiting for connection to Flume Sink
    - Connect a container runtime.
    - Missing database
    - Needs a backend
    - Waiting for database
    - Database required
    - Ingress missing - routing only to leader; see debug-log
    - Missing the broker

- extends: workload-unhealthy
  tier: topic
  kinds: [unit, application]
  statuses: blocked
  summary: Likely the service, or one that it needs, is down.
  why: The charm cannot get a proper answer from a service. Likely that service is down or not healthy.
  rules:
  - match:
    - '^(?:\S+ ){1,3}not ready(?:$|[:,] | after )'
    - '%{service}.{0,5}%{not-yet}started'
    - '%{could-not} (?:to )?connect(?:ing)? to\b'
    - '%{not-yet}(?:reachable|connectable)'
    loose: true
    examples:
    - Broker not ready
    - Service not started
    - 'NodeAgent is not ready: not all pods are available'
    - Workload not ready after upgrade. Check logs.
    - Error connecting to Loki. Check juju debug-log
    - Patroni is not reachable
    - K8s service not connectable
  - match: '%{could-not} to (?:set up|configure) \S*exporter'
    loose: true
    summary: The charm could not bring one of its services up.
    why: "{app|The charm} could not bring one of its services up. Its log, or that service's, says why."
    examples:
    - Failed to configure node-exporter
    - Unable to set up mysqld_exporter

- id: charm-step-failed
  title: A step of the charm failed
  severity: warning
  tier: topic
  kinds: [unit, application]
  statuses: blocked
  retry: maybe
  summary: The charm says which step failed. Only its log says why.
  why: "{app|The charm} names a step that failed, but not the reason. jtop does not guess it."
  check: Read the unit's log from just before the status was set; the charm usually logs the exception that it caught.
  fix: Repair what the log shows. Many charms try the step again at the next change or update-status.
  commands:
  - juju debug-log {-m} --replay --no-tail --include {log_entity} --level WARNING
  - juju show-status-log {-m} {unit}
  rules:
  - match:
    - '\b(?:could(?:n.t| not)|failed|unable|problem|issue|trouble|failure) \w'
    - '(?:^|[.:)] )error \w'
    - '\b(?:cannot|can.t) (?:read|write|find|get|retrieve|create|apply|load|update|configure|determine|authori[sz]e)\b'
    - '\w (?:fail(?:ed|ure)|timed out)\b'
    - '\btime(?:d out|out) (?:\w+ )?(?:while|during)\b'
    - '\bcaught (?:\w+ )?(?:error|exception)'
    - '\b(?:error|exception) occurr?ed (?:while|during)\b'
    # These hint at a cause, so it would be untrue that only the log has one. No rule is sure of it, and none is given.
    unless:
    - '\b(?:from|without) (?:\S+ ){0,4}(?:%{relation}|related)\b'
    - '\b(?:check|are) (?:the |your )?credentials\b'
    - '\b(?:compatible|decod(?:e|ing)|unpack(?:ing)?)\b'
    loose: true
    examples:
    - Couldn't render the template
    - 'Could not initialise DB on takahe-background: cannot perform the following tasks'
    - Failed git describe.
    - Unable to create service
    - Problem rendering the template
    - Issue with setting up an ingress
    - Trouble uninstalling apptainer, please debug.
    - Failure in Multisite migration, Refer to Logs.
    - Error reloading NGINX
    - '(workload) Error enabling plugins'
    - Cannot apply node-labels
    - Can't write the unit file
    - 'cannot read controller API port from agent configuration: [Errno 2] No such file or directory'
    - Cannot find schema upgrade tool
    - Cannot get the version
    - Cannot retrieve the key
    - Cannot create the user
    - Cannot load the schema
    - Cannot update the index
    - Cannot configure the proxy
    - Cannot determine the version
    - Cannot authorize the role
    - DB sync failed
    - Netlinks parsing encountered failure; see logs
    - ipa-client-install timed out
    - Timeout while importing the schema
    - Timed out during the import
    - 'Caught unknown exception while checking readiness'
    - '[relation:db] Caught unknown error: data'
    - An error occurred while stopping the agent
    - exception occured during the import
    counterexamples:
    - Failed to get the token from the oauth relation
    - Cannot create the app without its services related
    - Login failed, please check your credentials
    - Failed to log in, are the credentials correct?
    - Failed to find a compatible version of the server
    - Error decoding JSON
    - Could not decode the reply
    - Error unpacking binaries
    - Failed to unpack the archive

- extends: workload-unhealthy
  tier: topic
  kinds: [unit, application]
  statuses: overdue
  needs_time: true
  title: The workload has not come up
  summary: The charm is still waiting for its service to come up.
  why: "{app|The charm} is still waiting for its service to come up. Likely it fails as it starts."
  check:
  - Read the service's own log.
  - {say: "See that its container is running, and look at the pod's events.", when: caas}
  rules:
  - match:
    - '%{is-starting}'
    - '%{awaits-start}'
    - '%{awaits-service}'
    - '%{awaits} for the api to\b'
    - '^node (?:\S+ )?%{not-yet}ready'
    - '%{awaits} for .{0,30}\breadiness\b'
    unless: '\block\b'
    when_not: names-related
    loose: true
    examples:
    - Starting Grafana
    - Waiting for kubelet to start.
    - {text: Workload not ready, facts: iaas}
    - Waiting for the daemon
    - Node not Ready
    - Waiting for the API to become ready
    - {text: Waiting for workload, facts: iaas}
    - Broker is still starting its threads
    - {text: Initialising mysqld, status: maintenance}
    - Waiting for Nginx to come up
    - Waiting for Nginx to be up
    - Waiting for Nginx to be running
    - Waiting for Nginx to be started
    - Waiting for Jenkins to accept requests
    - Waiting for Jenkins to become healthy
    - Waiting for Jenkins to become active
    - Jenkins API is not yet available
    - The service has not started
    - Waiting to restart Nginx
    - waiting for service
    - Collabora is starting up.
    - waiting for the web UI to respond
    - waiting for Mosquitto to listen
    - MySQL Router starting
    - Node worker-1 not yet ready
    - Waiting for Pyroscope readiness
    counterexamples:
    - Waiting on the lock for server restart
  - match:
    - '%{awaits} (?:for|on) (?:the )?\S+(?: api)?(?: to be(?:come)? \w+)?\W*$'
    - '%{not-yet}(?:ready|available|started)'
    when: names-workload
    loose: true
    examples:
    - Waiting for vault
    - Waiting on the Jenkins API to become reachable
    - Jenkins is not available
    - Grafana is not yet ready
    - MySQL Router not yet started
    counterexamples:
    - {text: Waiting for vault, facts: [names-related]}

- extends: stuck-relation-data
  tier: topic
  kinds: [unit, application]
  statuses: overdue
  summary: It waits for something else, likely a related application.
  why: "{app|The charm} is waiting for what its message names. That is not its own workload, so likely a related application."
  rules:
  - match:
    - '%{awaits}'
    - '%{not-yet}'
    - '%{lacks}'
    - '%{could-not} (?:to )?connect'
    when: names-endpoint
    unless:
    - '\bmigration\b'
    - '^%{awaits} to\b'
    - '\b%{k8s-object}\b'
    loose: true
    counterexamples:
    - Waiting for database migration to complete.
    - Waiting to configure the ingress
    - Waiting for namespace 'ceph'
    examples:
    - Cannot connect to the database, will retry
    - Waiting for database creation
    - Database not ready
    - No ingress address
  # "Waiting for X" alone is not enough: with no endpoint or relation of that name, X is often the charm's own.
  - match:
    - '%{awaits} (?:for|on) (?:the )?(?:\w+ )?%{shared-service}(?: to be (?:created|ready|available))?\W*$'
    - '^%{shared-service} (?:is )?%{not-yet}ready'
    - '^%{awaits} (?:for|on)(?:: | \S+ availability)'
    - '%{awaits} (?:for|on) [\w -]{2,30} (?:charm|application|to (?:provide|publish|send|share))\b'
    - '%{awaits}.{0,40} (?:endpoints?|urls?|tokens?|connection)(?: to be \w+)?\W*$'
    unless: '^%{awaits} to\b'
    loose: true
    examples:
    - waiting for postgresql database
    - Waiting on the main db
    - Waiting for the database to be created
    - Waiting for the backend to be ready
    - Waiting for the broker to be available
    - Ingress not ready yet
    - 'Waiting on: slurmctld'
    - Waiting for redis-broker availability
    - Waiting for the coordinator charm
    - Waiting for the principal application
    - Waiting on Keystone to publish its endpoint list
    - Waiting for HDFS to provide NameNode
    - Waiting for Keystone to send roles
    - Waiting for Keystone to share roles
    - Waiting for the API endpoint
    - Waiting for the ingress URL
    - Waiting for enrollment token
    - Waiting for the login URL to be available
    - Waiting for VPN connection
    counterexamples:
    - Waiting for Multus to be ready
    - Waiting to refresh the token
    # A key or a configuration is as often the charm's own, or its operator's to give.
    - Waiting for the signing key
    - Waiting for network configuration

- extends: charm-step-failed
  tier: status
  kinds: [unit, application]
  statuses: overdue
  needs_time: true
  rules:
  - match: '\b(?:failed|unable to)\b'
    unless: '\b(?:connect|fetch)\b'
    loose: true
    examples:
    - Migration failed, will retry
    - Unable to render the template
    counterexamples:
    - Unable to connect to takahe-web
    - Unable to fetch the archive (will retry)
