# Exceptions and log lines about what a charm was given: storage, certificates, relations, options and its host.
signatures:
- extends: object-storage
  tier: cause
  kinds: [exception, log]
  rules:
  - match:
    - 'when calling the (?:\w*Bucket\w*|\w+Objects?(?:V2)?|\w+MultipartUpload) operation'
    - '\b(?:NoSuchBucket|InvalidAccessKeyId|InvalidBucketName)\b'
    - 'S3 operation failed'
    - 'bucket \S+ doesn.t exist or you don.t have access'
    - 'could(?:n.t| not) create bucket'
    - 'invalid bucket name'
    # A charm asks after a bucket or an object in order to create it.
    unless: '\((?:404|NoSuchKey)\) when calling'
    examples:
    - 'botocore.exceptions.ClientError: An error occurred (403) when calling the HeadBucket operation: Forbidden'
    - 'botocore.exceptions.ClientError: An error occurred (AccessDenied) when calling the ListObjectsV2 operation'
    - 'ClientError: An error occurred (AccessDenied) when calling the CreateMultipartUpload operation'
    - 'minio.error.S3Error: S3 operation failed; code: AccessDenied, message: Access Denied.'
    - {text: 'err="NoSuchBucket: The specified bucket does not exist"', kind: log}
    - {text: 'InvalidAccessKeyId: The Access Key Id you provided does not exist in our records.', kind: log}
    - {text: 'InvalidBucketName: The specified bucket is not valid.', kind: log}
    - {text: 'WARNING juju-log Bucket backups doesn''t exist or you don''t have access to it.', kind: log}
    - {text: 'ERROR juju-log Couldn''t create bucket named ''backups'' in region=us-west-2.', kind: log}
    - {text: 'ERROR juju-log Could not create bucket', kind: log}
    - 'botocore.exceptions.ParamValidationError: Parameter validation failed: Invalid bucket name ""'
    counterexamples:
    - {text: 'An error occurred (404) when calling the HeadObject operation: Not Found', kind: log}
    - {text: 'An error occurred (NoSuchKey) when calling the GetObject operation', kind: log}
  # pgBackRest numbers its errors. These are about its repository.
  - match:
    - 'ERROR: \[0(?:28|39|49|82)\]: '
    - '\bstanza (?:was )?not initiali[sz]ed'
    - 'ERROR: \[055\]: unable to load info file'
    - 'failed to initiali[sz]e stanza'
    examples:
    - 'ops.pebble.ExecError: stderr=''ERROR: [039]: HTTP request failed with 403 (Forbidden)'''
    - {text: 'ERROR: [028]: backup and archive info files exist but do not match the database', kind: log}
    - {text: 'ERROR: [049]: unable to get address for ''s3.example.com'': [-2] Name or service not known', kind: log}
    - {text: 'ERROR: [055]: unable to load info file ''/db/backup/db/backup.info''', kind: log}
    - {text: 'ERROR juju-log failed to initialize stanza', kind: log}
    - {text: 'ERROR: [082]: WAL segment 0A60 was not archived before the 60000ms timeout', kind: log}
    - {text: 'Backup failed: Stanza was not initialised', kind: log}
    counterexamples:
    - {text: 'ERROR: [037]: server command requires option: tls-server-auth', kind: log}
  - match:
    - 'botocore\.exceptions\.\w*(?:Connect|Credentials)\w*Error'
    - '^[\w.]*(?:(?-i:S3)|Bucket)\w*Error\b'
    kinds: exception
    tier: step
    examples:
    - 'botocore.exceptions.EndpointConnectionError: Could not connect to the endpoint URL: "http://192.0.2.1:9000/a"'
    - 'botocore.exceptions.NoCredentialsError: Unable to locate credentials'
    - 'coordinator.S3NotFoundError: s3 integration inactive'
    - exceptions.BucketCreationError
  - match:
    - '\b(?:failed|unable) to .{0,40}\b(?:s3|bucket)\b'
    - 'backup failed: failed to '
    also: '%{charm-error}'
    kinds: log
    tier: step
    examples:
    - 'ERROR juju-log Failed to upload content to S3 bucket=backups, path=a'
    - 'ERROR juju-log Unable to create the bucket'
    - 'ERROR juju-log Failed to create a session for S3'
    - 'ERROR juju-log Backup failed: Failed to upload metadata'
    counterexamples:
    - 'ERROR juju-log Backup failed: Unit cannot perform backups as it is the cluster primary'

- extends: tls-certificates
  tier: cause
  kinds: [exception, log]
  summary: A certificate or key is missing, or cannot be read.
  why: A certificate or key that {app|the charm} needs is missing, is not valid PEM, or does not belong with the other.
  rules:
  - match:
    - 'unable to load (?:PEM file|certificate|private key)'
    - 'could not deserialize key data'
    - 'could not find a suitable TLS CA certificate bundle'
    - 'failed to find any PEM data'
    - 'private key does not match public key'
    - 'key.values.mismatch'
    - '\[SSL\] PEM lib'
    - 'NO_CERTIFICATE_OR_CRL_FOUND'
    - 'cannot load certificate '
    - '\bTLSCertificatesError'
    examples:
    - 'ValueError: Unable to load PEM file. MalformedFraming'
    - 'ValueError: Unable to load certificate. See the FAQ for more details.'
    - 'ValueError: (''Could not deserialize key data. The data may be in an incorrect format'')'
    - 'OSError: Could not find a suitable TLS CA certificate bundle, invalid path: /var/lib/juju/storage/certs/0/ca.pem'
    - 'ssl.SSLError: [X509: KEY_VALUES_MISMATCH] key values mismatch (_ssl.c:3895)'
    - 'ssl.SSLError: [SSL] PEM lib (_ssl.c:3874)'
    - 'ssl.SSLError: [X509: NO_CERTIFICATE_OR_CRL_FOUND] no certificate or crl found (_ssl.c:4123)'
    - 'charms.tls_certificates_interface.v4.tls_certificates.TLSCertificatesError: Invalid private key'
    - {text: unable to load Private Key, kind: log}
    - {text: 'tls: failed to find any PEM data in certificate input', kind: log}
    - {text: 'tls: private key does not match public key', kind: log}
    - {text: 'nginx: [emerg] cannot load certificate "/etc/nginx/certs/server.cert"', kind: log}
  - match: '^(?:FileNotFoundError|ops\.pebble\.PathError): .*\.(?:pem|crt|cert)\b'
    kinds: exception
    tier: step
    examples:
    - 'FileNotFoundError: [Errno 2] No such file or directory: ''/etc/web/ca.crt'''
    - 'ops.pebble.PathError: not-found - stat /etc/web/server.pem: no such file or directory'
    - 'ops.pebble.PathError: not-found - stat /etc/web/server.cert: no such file or directory'

- extends: relation-conflict
  tier: cause
  kinds: [exception, log]
  rules:
  - match:
    - 'TooManyRelatedAppsError'
    - 'too many remote applications on'
    - 'exceed its maximum relation limit'
    examples:
    - ops.model.TooManyRelatedAppsError
    - {text: 'ERROR juju-log Too many remote applications on ingress (2 > 1)', kind: log}
    - {text: 'ERROR establishing a new relation for web:db would exceed its maximum relation limit of 1', kind: log}

- extends: relation-data-invalid
  tier: cause
  kinds: exception
  rules:
  - match:
    - '\bDataValidationError'
    - 'RelationData(?:Validation)?Error'
    - 'NoCompatibleVersions'
    - 'failed to validate databag'
    examples:
    - 'charms.traefik_k8s.v2.ingress.DataValidationError: invalid databag contents: expecting json.'
    - 'serialized_data_interface.errors.RelationDataError: Invalid data on relation ingress:3 from web'
    - 'exceptions.RelationDataValidationError: port'
    - 'paas_charm.exceptions.InvalidRelationDataError: Invalid S3RelationData: bucket'
    - 'serialized_data_interface.errors.NoCompatibleVersions: No compatible ingress versions found for apps: web'
    - 'ValueError: failed to validate databag: {''port'': ''a''}'
    counterexamples:
    # That is the charm's own mistake in writing.
    - 'ops.model.RelationDataTypeError: relation data values must be strings, not <class ''int''>'
  # Libraries also log a databag that is still empty, and one of an older version that they go on to read.
  - match:
    - 'failed to validate databag: \{[^}]'
    - 'invalid relation data'
    - 'relation data (?:is invalid|failed (?:JSON Schema )?validation)'
    also: '%{charm-error}'
    kinds: log
    tier: step
    examples:
    - 'ERROR juju-log failed to validate databag: {''port'': ''a''}'
    - 'ERROR juju-log Invalid relation data from web'
    - 'ERROR juju-log Provider relation data is invalid'
    - 'ERROR juju-log Relation data failed JSON Schema validation'
    counterexamples:
    - 'ERROR juju-log failed to validate databag: {}'
    - 'ERROR juju-log invalid databag contents: expecting json. {''port'': ''9093''}'

- extends: stuck-relation-data
  tier: step
  kinds: exception
  rules:
  - match:
    - 'NoVersionsListed'
    - 'Relation\w*DataMissingError'
    - 'PrematureDataAccessError'
    retry: maybe
    examples:
    - 'serialized_data_interface.errors.NoVersionsListed: List of ingress versions not found for apps: web'
    - 'charms.mlops_libs.v0.k8s_service_info.KubernetesServiceInfoRelationDataMissingError: No data found'
    - 'charms.data_platform_libs.v0.data_interfaces.PrematureDataAccessError: Premature access to relation data'
  # Kubeflow's charms log the status that ends a hook as an error.
  - match: '%{charm-error} .*\bwaiting for \S+ (?:relation )?data\b'
    kinds: log
    needs_time: true
    tier: topic
    examples:
    - 'ERROR juju-log Failed to handle <UpdateStatusEvent> with error: Waiting for relational-db data'

- extends: blocked-config
  tier: step
  kinds: exception
  rules:
  - match:
    - 'validation errors? for \w*Config\b'
    - '^[\w.]*Config(?:uration)?(?:Invalid|Validation)?Error\b'
    unless: '^(?:lightkube|kubernetes)\.'
    examples:
    - 'pydantic.error_wrappers.ValidationError: 1 validation error for CharmConfig profile'
    - 'exceptions.CharmConfigInvalidError: invalid options: port'
    - 'state.InvalidConfigError: port'
    - 'config.ConfigValidationError: port'
    - 'errors.ConfigurationError: Missing token configuration'
    counterexamples:
    - 'lightkube.core.exceptions.ConfigError: Configuration file ~/.kube/config not found'
    - 'kubernetes.config.ConfigError: Service host/port is not set.'
  - match: '\binvalid config(?:uration)?\b'
    also: '%{charm-error}'
    kinds: log
    tier: topic
    examples:
    - 'ERROR juju-log Invalid configuration: Value is not between 1 and 100'

- extends: blocked-needs-action
  tier: cause
  kinds: [exception, log]
  rules:
  - match:
    - 'hvac\.exceptions\.VaultDown'
    - 'please unseal vault'
    set: {step: unseal}
    title: Vault is sealed
    summary: Vault is sealed, and waits for its unseal keys.
    why: Vault is sealed, as it is after every start, and serves nothing until it is given its unseal keys.
    check: Run vault status against each unit.
    fix: Run vault operator unseal on each unit, with as many different keys as the threshold asks for.
    commands: ["juju status {-m}"]
    examples:
    - 'hvac.exceptions.VaultDown: Vault is sealed, on get https://192.0.2.1:8200/v1/sys/mounts'
    - {text: 'Adding unit status BlockedStatus(''Please unseal Vault'')', kind: log}

- extends: charm-refresh
  tier: step
  kinds: [exception, log]
  rules:
  - match:
    - 'upgrade\.(?:Version|ClusterNotReady)Error'
    - '\bPrecheckFailed\b'
    - '\b(?:refresh|upgrade) incompatible\b'
    - '\bpre-(?:refresh|upgrade) check failed'
    - '%{charm-error} .*\bupgrade failed\b'
    examples:
    - 'charms.data_platform_libs.v0.upgrade.VersionError: Versions incompatible'
    - 'charms.data_platform_libs.v0.upgrade.ClusterNotReadyError: Not all units are online'
    - 'charm_refresh.PrecheckFailed: Backup in progress'
    - {text: 'Refresh incompatible. Rollback by running `juju refresh db --revision 10`', kind: log}
    - {text: 'Upgrade incompatible. If you accept potential *data loss* and *downtime*, you can continue', kind: log}
    - {text: 'ERROR juju-log Pre-refresh check failed: Backup in progress', kind: log}
    - {text: 'ERROR juju-log Pre-upgrade check failed: Cluster is not healthy', kind: log}
    - {text: 'ERROR juju-log Cluster upgrade failed, ensure pre-upgrade checks are ran first.', kind: log}
  - &redeploy
    match:
    - 'does not support updating deployment info'
    - 'updating storage (?:declarations )?on a StatefulSet'
    kinds: log
    summary: Juju cannot refresh to that revision.
    why: The new revision has another kind of deployment or other storage on Kubernetes, which a refresh cannot change.
    check: Read the charm's notes on moving to that revision, and see what data the application holds.
    fix: Deploy the new revision as a new application, and move the relations to it.
    commands: ["juju status {-m} --relations"]
    examples:
    - ERROR Juju on containers does not support updating deployment info for services.
    - ERROR updating storage declarations on a StatefulSet during charm upgrade is not supported
    - ERROR Juju on containers does not support updating storage on a statefulset.
  - match:
    - 'would break relation '
    - 'new charm version imposes a maximum relation limit'
    kinds: log
    summary: Juju refuses the refresh because of a relation.
    why: The new revision lacks an endpoint that is in use, or allows it fewer relations. Nothing has been changed.
    check: Find the relation that the message names, and read the charm's notes on what replaces it.
    fix: Remove that relation, refresh, and relate the new endpoint. Removing a relation can take away data or access.
    commands: ["juju status {-m} --relations"]
    examples:
    - 'ERROR cannot upgrade application "db" to charm "ch:db-12": would break relation "web:db db:db"'
    - 'ERROR setting application "db" charm: new charm version imposes a maximum relation limit of 1 for "db"'
  - <<: *redeploy
    match:
    - 'cannot upgrade application \S+ to charm \S+: (?:required|in-use|existing) storage '
    - 'cannot change an application.s subordinacy'
    - 'cannot change a charm.s deployment '
    why: >-
      The new revision declares other storage, or is deployed in another way, which a refresh cannot change. Nothing has
      been changed.
    examples:
    - 'ERROR cannot upgrade application "db" to charm "ch:db-12": required storage "data" removed'
    - 'ERROR cannot upgrade application "db" to charm "ch:db-12": in-use storage "logs" removed'
    - 'ERROR cannot upgrade application "db" to charm "ch:db-12": existing storage "data" type changed'
    - 'ERROR cannot upgrade application "db" to charm "ch:db-12": cannot change an application''s subordinacy'
    - 'ERROR cannot upgrade application "db" to charm "ch:db-12": cannot change a charm''s deployment type'

- extends: host-unsuitable
  tier: cause
  kinds: [exception, log]
  rules:
  - match:
    - 'exec format error'
    # Juju says so of a hook that has no #! line.
    unless: 'fork/exec \S*/charm/'
    summary: A program was built for another architecture.
    why: A program that {app|the charm} runs was built for another processor architecture.
    fix: Refresh to a revision and image for this architecture, or place the unit on another.
    examples:
    - 'OSError: [Errno 8] Exec format error: ''./istioctl'''
    counterexamples:
    - {text: 'fork/exec /var/lib/juju/agents/unit-a-0/charm/hooks/install: exec format error', kind: log}
  - match:
    - 'vm\.max_map_count \S+ is too low'
    - '\b(?:vm|net)\.[\w.]+ should be (?:at (?:least|most) )?\d'
    - 'requires a CPU with AVX support'
    - 'died with <Signals\.SIGILL'
    - 'sysctl\.ApplyError'
    - 'command \W+(?:modprobe|sysctl)\b.*non-zero exit'
    why: "{app|The charm} needs a kernel setting, a kernel module or a processor feature that it cannot have here."
    examples:
    - {text: 'max virtual memory areas vm.max_map_count [65530] is too low, increase to at least [262144]', kind: log}
    - {text: 'ERROR juju-log vm.swappiness should be at most 1', kind: log}
    - {text: 'ERROR juju-log vm.max_map_count should be at least 262144', kind: log}
    - {text: 'ERROR juju-log net.ipv4.tcp_retries2 should be 5', kind: log}
    - {text: 'WARNING: MongoDB 5.0+ requires a CPU with AVX support', kind: log}
    - 'subprocess.CalledProcessError: Command ''[''mongod'']'' died with <Signals.SIGILL: 4>.'
    - 'charms.operator_libs_linux.v0.sysctl.ApplyError: Unable to set params: [''vm.swappiness'']'
    - 'subprocess.CalledProcessError: Command ''[''modprobe'', ''nbd'']'' returned non-zero exit status 1.'
    - 'subprocess.CalledProcessError: Command ''[''sysctl'', ''-p'']'' returned non-zero exit status 255.'
    counterexamples:
    # Charms in containers log these and carry on.
    - {text: 'sysctl: permission denied on key "vm.swappiness"', kind: log}
    - {text: 'modprobe: FATAL: Module nbd not found in directory /lib/modules/5.15.0', kind: log}
