# Messages about a relation: it is missing, its data is unusable, or its data has not come.
signatures:
- id: blocked-missing-relation
  title: A relation is missing
  severity: warning
  tier: topic
  kinds: [unit, application]
  statuses: [blocked, overdue]
  summary: "It needs a relation that is not there[[: {endpoint}]]."
  why: "{app|The charm} cannot work without a relation[[ ({endpoint})]] that has not been made."
  check: See which relations it has, and whether an application that provides the missing one is deployed.
  fix: Deploy that application if need be, and relate the two.
  values:
  - 'missing (?:required )?%{relation}(?:\(s\))?(?::| to| with| for):? *\[?(?P<endpoint>[\w:'', -]*\w)'
  - '^\[relation:(?P<endpoint>[\w-]+)\]'
  - '^\((?P<endpoint>[\w-]+)\) integration'
  - '^.(?P<endpoint>[\w-]+). missing'
  - 'missing (?:required )?(?P<endpoint>[\w-]+) %{relation}'
  commands:
  - juju status {-m} --relations
  - {run: "juju integrate {-m} {app} <other-application>", when: juju3}
  - {run: "juju relate {-m} {app} <other-application>", when: juju2}
  rules:
  - match:
    - '\b(?:missing|needs?|requires?|required)\b[^.;]{0,60}\b%{relation}\b'
    - '\b(?:no|without|add|create|provide) (?:[^ .;]+ ){0,4}%{relation}\b'
    - '\brelated applications - got 0'
    - '^pending \S+ %{relation}'
    - '\b%{relation}\b[^.;]{0,50}\b(?:required|needed|should be created|does not exist)'
    - '\b%{relation}\b[^.;]{0,50}%{not-yet}(?:found|established|created|present)'
    - '\b%{relation}(?:\(s\))?:? (?:\S+ ){0,4}(?:missing|removed|broken)(?:$|[.,;:]| with | before )'
    - '\b(?:missing|add) [^.;]{0,80}\b(?:rel|integ)\w*\.\.\.'
    - '\b%{relation}:? (?:is )?not available'
    unless:
    - '%{relation} (?:data|info|versions)'
    - '\b(?:in|from|provided by) (?:the )?(?:\S+ )?%{relation}\b'
    - '\b%{relation} \d+\b'
    - '\bis missing, '
    - '\bdata not\b'
    - '%{peer-relation}'
    - '\boptional\b'
    - '^- add relation'
    - '\brequired for \S+ %{relation}'
    - '^(?:failed|unable) to (?:add|create)\b'
    - '\bvalidation ?error'
    - '\bno relations found'
    examples:
    - Missing S3 relation
    - Pending etcd relation
    - 'Need relations: slurmctld'
    - requires a database relation (postgresql)
    - 'Required relations: [send-loki-logs]'
    - No ceph-mon relation
    - can't setup mTLS client without a TLS relation first.
    - Add a database relation
    - Please create a relation with InfluxDB.
    - Please provide image integration.
    - Expected data from exactly 1 related applications - got 0.
    - Ingress relation required.
    - A database relation is needed
    - Relations with a Kafka cluster should be created
    - Ingress relation does not exist
    - relation not found
    - Database integration not established
    - The nrf relation is not created
    - Relation with etcd not present
    - Integration consul-cluster missing
    - Backend integration (`pg-database` or `ldap-client`) missing
    - Adopt relation removed before cluster bootstrap could be performed
    - Relation broken with the TLS Operator while TLS not fully configured. Stopping OpenSearch.
    - Database relation not available
    - 'db relation: not available'
    - haproxy-route relation missing.
    - Missing the fiveg_nrf, certificates and database rel...
    - 'Charm is not in an active state: please add the mysql rel...'
    - Missing database, ingress, certificates, logging, tracing, metrics integ...
    - The cluster relation with the config-server is missing.
    counterexamples:
    - Missing relation data
    - No relation info yet
    - 'Missing relation versions: ingress'
    - {text: Missing keys in the database relation, status: waiting}
    - {text: No address from ingress relation, status: waiting}
    - {text: No VIP provided by hacluster relation, status: blocked}
    - 'SMTP relation 12 parameters missing: sender'
    - hostname is missing, check the relation or config
    - 'Required relation: data not sent'
    - {text: no peer relation yet, status: maintenance}
    - {text: 'Missing optional relation: tracing', status: waiting}
    - '- add relation mysql:db - wordpress:db'
    - The 'openid' scope is required for OAuth integration, please add it to the scopes.
    - failed to create users for opensearch-client relation 7
    - Unable to add user to the db relation
    - Failed to create the client relation user
    - "Got ValidationError on the db relation: 'port' is a required property"
    - no relations found
  - match:
    - '\b(?:not|be) (?:yet )?(?:related|integrated)\b'
    - '\bbe connected to an? '
    - '(?:^|[.:;,] |\b(?:please|must|to) )(?:relate|integrate)\b'
    - 'juju (?:add-relation|relate|integrate)\b'
    - '\bno (?:[\w-]+ ){1,3}related\b'
    - '\bmissing (?:required )?(?:interface|endpoint)s?\b'
    statuses: blocked
    examples:
    - Keystone is not related
    - Awaiting to be related via ingress-per-unit.
    - Must be integrated with vault to enable encryption at rest.
    - need to be connected to a ceph cluster
    - relate to a v4 TLS certificates provider
    - No store configured; relate with a `parca_store` provider to start sending profiles to a parca backend.
    - Please relate a SSL Termination client
    - You must integrate with a database
    - Need to relate with PostgreSQL
    - Try juju add-relation web db
    - Try juju relate web db
    - Try juju integrate web db
    - Main-cluster-orchestrator removed, and no failover cluster related.
    - 'Missing required interface: pgsql'
    - 'Missing required endpoint: ingress'
  # As the libraries of OpenStack's charms and of the observability agents list endpoints.
  - match:
    - '(?:^|, )''[\w-]+'' missing(?:,|$)'
    - '^(?:missing )?\[''[\w'', -]+\](?:\|\[[\w'', -]+\])*(?: for |\|?\[?[\w''-]*\.\.\.)'
    - '^[\w-]+: off(?:, [\w-]+: off)+$'
    statuses: blocked
    when_not: names-option
    examples:
    - "'ovsdb' missing"
    - "'ovsdb-peer' incomplete, 'certificates' missing"
    - "'shared-db' missing, 'amqp' incomplete"
    - "['cloud-config']|['send-loki-logs'] for receive-loki-logs"
    - "Missing ['grafana-cloud-config']|['logging-consumer']|['send-rem..."
    - 'grafana-cloud-config: off, logging-consumer: off'
  - match: '%{awaits}.{0,60}\b%{relation} to be (?:created|established|added)'
    when_not: names-related
    unless: '%{peer-relation}'
    loose: true
    examples:
    - {text: Waiting for the db relation to be created, status: waiting}
    - {text: Waiting for the ingress integration to be established, status: waiting}
    - {text: Waiting for relations to be added, status: waiting}
    counterexamples:
    - {text: Waiting for the peer relation to be created, status: waiting}
    - {text: Waiting for the db relation to be created, status: waiting, facts: [names-related]}
  - match: '%{awaits}.{0,60}\b%{relation}\b'
    statuses: blocked
    unless:
    - '%{relation} (?:data|to be ready)'
    - '%{peer-relation}'
    loose: true
    examples:
    - Waiting for etcd relation.
    counterexamples:
    - Waiting for relation data from db
    - Waiting for the db relation to be ready
    - Waiting for peer relation

- id: relation-data-invalid
  title: A related application sent unusable data
  severity: warning
  tier: topic
  kinds: [unit, application]
  statuses: [blocked, overdue]
  summary: The other side sent data that it cannot use. Waiting will not help.
  why: "{app|The charm} got data over a relation that it cannot use. Waiting will not help."
  check: Read the unit's log for what was refused, and compare that with the relation's data.
  fix: Correct the settings of the application that sent it, or refresh the two charms to revisions that agree.
  commands:
  - juju debug-log {-m} --replay --no-tail --include {log_entity}
  - juju status {-m} --relations
  rules:
  - match:
    - '%{is-bad}'
    - '\b(?:validat(?:e|ion)(?:error)?|parse|incompatible|not compatible)\b'
    - '\brequested\b'
    - '\berror (?:in|handling)\b'
    also:
    - '\b%{relation}\b'
    - '\bdatabag\b'
    - '\bon \S+ endpoint\b'
    unless:
    - '\bconfig(?:uration)? option'
    - '%{awaits}'
    - '\bunknown error'
    - '\btransient\b'
    loose: true
    examples:
    - Invalid S3 relation data
    - Cannot validate the databag
    - Validation of the ingress relation failed
    - Failed to parse relation data
    - Incompatible data on the db relation
    - 'Relation version not compatible: ingress'
    - Client requested a role over the relation that is not offered
    - Client asked for an unsupported role on database endpoint
    - {text: Incorrect data found in relation relational-db, status: waiting}
    - Unknown protocol in the relation
    - 'Unexpected error with db relation: check logs'
    - Version mismatch on the cluster relation
    - Error in the ingress relation
    - 'Error handling relation: ingress'
    counterexamples:
    - Invalid config option for the ingress relation
    - {text: Waiting for the requested database on the relation, status: waiting}
    - '[relation:db] Caught unknown error: data'
    - Relation is missing attributes. This is likely transient, or something is wrong.
  - match:
    - '\b%{relation} \d+ .{0,20}is missing\b'
    - '^invalid (?:[\w-]+ ){0,2}(?:data|info)$'
    - '\bno compatible \S+ versions'
    loose: true
    examples:
    - llm-provider relation 9 is missing provider or model
    - Invalid ingress data
    - Invalid tracing info
    - 'No compatible ingress versions found for apps: web'
  # What another unit or application sent is no option of this one.
  - match:
    - '%{is-bad}.{0,60}\b(?:from|by) (?:unit )?%{unit}'
    - '%{is-bad}.{0,60}\bfrom (?:the |an? )?(?:related|remote|requirer|provider)\b'
    - '(?:%{is-bad}|\bconflicting) (?:\S+ ){0,2}requests\b'
    unless: '\b(?:resource|cpu|memory) requests'
    when_not: names-option
    loose: true
    examples:
    - Invalid port from web/0
    - Malformed key sent by unit db/2
    - Unsupported protocol from a related application
    - Invalid address from the remote side
    - Invalid route from the requirer
    - Bad schema from provider
    - Invalid mount requests
    - Conflicting route requests
    counterexamples:
    - Invalid resource requests
    - Invalid CPU requests
    - Invalid memory requests
  # Rules and scrape jobs come from the applications that are monitored.
  - match: '\b(?:alert rules?|scrape jobs?)\b'
    also:
    - '%{is-bad}'
    - '\b(?:verify|validate|errors in)\b'
    unless: 'https?://'
    when_not: names-option
    loose: true
    summary: A related application likely sent rules that are not valid.
    why: "{app|The charm} refused alert rules or scrape jobs. They come over its relations, from what it monitors."
    examples:
    - invalid alert rules, check unit logs
    - Invalid scrape jobs
    - Could not verify the alert rules
    - Failed to validate alert rules
    - Errors in alert rule groups. Check juju debug-log
    counterexamples:
    - 'Could not verify the alert rules at http://localhost:3100/rules'

- id: stuck-relation-data
  title: Waiting for a related application
  severity: warning
  needs_time: true
  tier: topic
  kinds: [unit, application]
  statuses: [overdue, blocked]
  summary: The other side of a relation has not sent what it needs.
  why: "{app|The charm} is waiting for data from a related application. Likely that one is not ready itself, or the relation was never made."
  check: See that the relation exists, then look at the application on its other side.
  fix: Repair the other application, or relate the two. This one then carries on by itself.
  commands:
  - juju status {-m} --relations
  - juju show-unit {-m} {unit}
  rules:
  - match:
    - '(?:%{awaits}|\b(?:incomplete|empty|missing|no)\b).{0,70}\b%{relation}\b'
    - '\b%{relation}\b.{0,50}(?:\bincomplete|%{not-yet}(?:ready|complete|available)|\bno |\bempty|\bmissing)'
    - '\bnot all %{relation} are ready'
    - '\bversions not found for apps'
    - '\bverify \S+ %{relation}'
    - '%{awaits}.{0,30}\brelated app'
    - '\bin related '
    - '(?:^|, )''[\w-]+'' incomplete'
    unless:
    - '%{peer-relation}'
    - '\boptional\b'
    - '\bis missing, '
    - '\bno relations found'
    examples:
    - Waiting for CNI relation
    - 'Incomplete relations: identity, messaging'
    - Empty data on the grpc relation
    - {text: Missing relation data, status: blocked}
    - no legend db info present in relation yet
    - {text: Ingress proxy relation incomplete, status: blocked}
    - {text: Relation not ready yet, status: blocked}
    - The db relation is not complete
    - {text: 'admin:temporal relation: database connections info not available', status: blocked}
    - {text: 'visibility:pgsql relation: no database connection available', status: blocked}
    - The db relation is empty
    - Ceph relation is missing data.
    - '(workload) Not all relations are ready'
    - 'List of object-storage versions not found for apps: minio'
    - {text: Could not verify vault relation, status: blocked}
    - 'Waiting for related app on endpoint: backend-database'
    - {text: TLS not fully configured in related 'main-orchestrator'., status: blocked}
    - "'ovsdb' incomplete"
    - Unit is ready, 'amqp' incomplete
    - Wait for the db relation
    - Relations aren't ready
    - The db relation is not fully ready
    counterexamples:
    - {text: no peer relation yet, status: maintenance}
    - 'Missing optional relation: tracing'
    - {text: "hostname is missing, check the relation or config", status: blocked}
    - Waiting for replicas relation to be created
    - Waiting for the restart relation
    - upgrade relation not ready
    - "'cluster' incomplete, Instance not yet in the cluster"
    - "'ovsdb-peer' incomplete"
    - no relations found on either relation
