# Exceptions and log lines about the workload: its cluster, its service, and the charm's steps on it.
signatures:
- extends: stuck-cluster-forming
  tier: step
  needs_time: false
  kinds: [log, exception]
  rules:
  - match:
    - '\b(?:failed|unable) to (?:retry |re)?join\b.{0,30}\bcluster'
    - 'failed to add (?:instance|member|node)\b.{0,80}\bto (?:the )?cluster'
    - 'failed to get raft challenge'
    - 'join attempts were unsuccessful'
    - 'raft cluster is not healthy'
    - 'stuck raft (?:cluster detected|has no)'
    - 'cluster has no leader'
    - 'etcdserver: no leader'
    - '(?:cluster.manager|master).not.discovered'
    - 'MySQL(?:AddInstanceToCluster|RejoinInstanceToCluster|RebootFromCompleteOutage)Error'
    - 'pymongo\.errors\.NotPrimaryError'
    - 'ReplicaSetNoPrimary'
    - 'command \W+microk8s\W+join\b.*non-zero exit'
    # Juju's own controllers form a cluster too.
    unless: '^\w+ juju\.'
    examples:
    - 'ERROR juju-log Unable to join the cluster'
    - 'Error: 1 join attempts were unsuccessful.'
    - 'core: failed to retry join raft cluster: retry=2s'
    - 'ERROR juju-log Failed to rejoin instance to the cluster'
    - 'ERROR juju-log Failed to add instance 192.0.2.7 to cluster db on 192.0.2.5'
    - 'ERROR juju-log Failed to add member db-2 to the cluster'
    - 'ERROR juju-log Failed to add node to cluster'
    - 'core: failed to get raft challenge: leader_addr=https://192.0.2.5:8200'
    - 'ERROR juju-log Raft cluster is not healthy.'
    - 'WARNING juju-log Remove raft member: Stuck raft cluster detected'
    - 'WARNING juju-log Stuck raft has no candidate'
    - Cluster has no leader, can not reinitialize
    - 'Error: etcdserver: no leader'
    - '{"error":{"type":"cluster_manager_not_discovered_exception"},"status":503}'
    - '{"error":{"type":"master_not_discovered_exception"},"status":503}'
    - {text: charms.mysql.v0.mysql.MySQLAddInstanceToClusterError, kind: exception}
    - {text: charms.mysql.v0.mysql.MySQLRejoinInstanceToClusterError, kind: exception}
    - {text: charms.mysql.v0.mysql.MySQLRebootFromCompleteOutageError, kind: exception}
    - {text: 'pymongo.errors.NotPrimaryError: not primary', kind: exception}
    - {text: 'pymongo.errors.ServerSelectionTimeoutError: topology_type: ReplicaSetNoPrimary', kind: exception}
    - {text: 'CalledProcessError: Command ''[''microk8s'', ''join'']'' returned non-zero exit status 1.', kind: exception}
    counterexamples:
    - 'ERROR juju.worker.dbaccessor failed to join Dqlite cluster'
  # Each of these is also logged while a cluster starts.
  - match:
    - '\bwaiting on raft\b'
    - '\bwaiting for leader to bootstrap'
    - '\bunable to find primary cluster'
    kinds: log
    needs_time: true
    tier: topic
    examples:
    - waiting on raft
    - waiting for leader to bootstrap
    - 'ERROR juju-log ERROR: [056]: unable to find primary cluster - cannot proceed'

- extends: workload-unhealthy
  tier: step
  kinds: [exception, log]
  summary: The charm gets no answer from the service that it manages.
  why: >-
    {app|The charm} gets no answer from a service, most often the one that it manages. That service is down, restarting
    or not listening yet.
  rules:
  - match:
    - 'can.t connect to (?:local )?MySQL server'
    - 'lost connection to MySQL server'
    - 'MySQL Error \(2013\)'
    - 'mysqld daemon is down'
    - 'connection to server .{0,120}failed: (?:connection refused|no such file)'
    - 'could not connect to server: (?:connection refused|no such file)'
    - 'the database system is (?:starting up|shutting down)'
    - 'ServerSelectionTimeoutError'
    - 'KazooTimeoutError'
    - 'unable to perform an operation on node ''rabbit'
    - 'unable to connect to node \S*rabbit'
    - 'workload failed health check'
    examples:
    - 'ops.pebble.ExecError: stderr="ERROR 2003 (HY000): Can''t connect to MySQL server on ''192.0.2.5:3306'' (111)"'
    - 'pymysql.err.OperationalError: (2013, ''Lost connection to MySQL server during query'')'
    - 'mysqlsh.DBError: MySQL Error (2013): Shell.connect: Lost conn'
    - 'psycopg2.OperationalError: connection to server at "192.0.2.5", port 5432 failed: Connection refused'
    - 'psycopg2.OperationalError: connection to server on socket "/tmp/.s.PGSQL.5432" failed: No such file or directory'
    - 'psycopg2.OperationalError: could not connect to server: Connection refused'
    - 'psycopg2.OperationalError: could not connect to server: No such file or directory'
    - 'psycopg2.OperationalError: FATAL: the database system is starting up'
    - 'psycopg2.OperationalError: FATAL: the database system is shutting down'
    - 'pymongo.errors.ServerSelectionTimeoutError: localhost:27017: timed out'
    - 'kazoo.handlers.threading.KazooTimeoutError: Connection time-out'
    - {text: 'ERROR juju-log mysqld daemon is down', kind: log}
    - {text: 'Error: unable to perform an operation on node ''rabbit@host1''.', kind: log}
    - {text: 'Error: unable to connect to node ''rabbit@host1'': nodedown', kind: log}
    - {text: 'ERROR juju-log Failed update status with error: Workload failed health check', kind: log}
  - match:
    - '\[Errno 111\] Connection refused'
    - 'NotRunningError\b'
    - 'OpenSearchHttpError: .*response_code=(?:None|503)'
    kinds: exception
    # Those are calls to the Kubernetes API.
    unless: '^http(?:x|core)\.'
    retry: maybe
    examples:
    - 'ConnectionRefusedError: [Errno 111] Connection refused'
    - 'charms.mysql.v0.mysql.MySQLServiceNotRunningError: Connection with mysqld not established'
    - 'OpenSearchHttpError: HTTP error self.response_code=None'
    - 'OpenSearchHttpError: HTTP error self.response_code=503'
    counterexamples:
    - 'httpx.ConnectError: [Errno 111] Connection refused'
    - 'httpcore.ConnectError: [Errno 111] Connection refused'
  # Each of these is also logged while a service starts.
  - match:
    - 'restarted \S+ because it was not running'
    - 'cannot connect to (?:database|the \w+ server)'
    - 'juju-log .*failed to connect to (?:PostgreSQL|MySQL)'
    - '^ERROR \S*juju-log .*\b(?:service|daemon|snap|server) (?:is )?not running'
    kinds: log
    needs_time: true
    tier: topic
    examples:
    - restarted Patroni because it was not running
    - 'Defer on_peer_relation_changed: Cannot connect to database'
    - 'ERROR juju-log Cannot connect to the OpenSearch server...'
    - 'WARNING juju-log Failed to connect to PostgreSQL.'
    - 'ERROR juju-log Failed to connect to MySQL with mysqlsh'
    - 'ERROR juju-log Exporter service is not running'
    - 'ERROR juju-log Ceph daemon not running'
    - 'ERROR juju-log Kafka snap not running'
    - 'ERROR juju-log ZooKeeper server is not running'
    counterexamples:
    - 'Cannot connect to Pebble yet, deferring'

- extends: charm-step-failed
  kinds: [log, exception]
  rules:
  - match:
    - 'no pg_hba\.conf entry for'
    - 'pg_hba\.conf rejects connection'
    - 'password authentication failed for user'
    - 'access denied for user '''
    tier: topic
    title: A database refused the charm's login
    summary: A database answered, and refused the charm's login.
    why: A database answered, and refused the charm's login, for its password or for the address that it came from.
    check: Compare the user and the address in the message with those that the database allows.
    fix: Repair the database's application, which makes those users and rules. They may only be late.
    examples:
    - 'ERROR juju-log FATAL: no pg_hba.conf entry for host "192.0.2.7", user "relation-3"'
    - 'ERROR juju-log FATAL: pg_hba.conf rejects connection for host "192.0.2.7", user "operator"'
    - {text: 'psycopg2.OperationalError: FATAL: password authentication failed for user "operator"', kind: exception}
    - {text: 'pymysql.err.OperationalError: (1045, "Access denied for user ''web''@''192.0.2.7''")', kind: exception}
  # Only steps that change something: a charm that fails to read or to ask often just tries later.
  - match:
    - 'juju-log .{0,60}\b(?:failed|unable) to (?:initiali[sz]e|create|configure|set ?up|enable|bootstrap|restore)\b'
    - 'juju-log .{0,60}\b(?:backup|restore|migration) failed\b'
    also: '%{charm-error}'
    kinds: log
    needs_time: true
    tier: status
    examples:
    - 'ERROR juju-log Failed to initialize the replica set'
    - 'ERROR juju-log Failed to create user'
    - 'ERROR juju-log Unable to configure the instance'
    - 'ERROR juju-log Failed to set up the database'
    - 'ERROR juju-log Failed to enable plugin audit'
    - 'ERROR juju-log Failed to bootstrap the router'
    - 'ERROR juju-log Failed to restore the snapshot'
    - 'ERROR juju-log Backup failed: Cluster is in a blocking state'
    - 'ERROR juju-log Restore failed: Backup not found'
    - 'ERROR juju-log Database migration failed'
    counterexamples:
    - 'ERROR juju-log Failed to get pbm status.'
  # Reactive charms log this quietly, and try again and again within the one hook.
  - match: '^failed to .{1,120}\. will retry\.$'
    kinds: log
    needs_time: true
    tier: status
    examples:
    - Failed to apply label role=worker. Will retry.
