# Messages about what the operator gives a charm: secrets, options, object storage, certificates and resources.
signatures:
- extends: juju-secret
  tier: topic
  kinds: [unit, application]
  statuses: [blocked, overdue]
  rules:
  # The word alone may mean any password. A Juju secret has a name or an id, is looked up, is granted, and has keys.
  - match:
    - '(?:^|[^\w-])secrets?(?:$|[^\w-])'
    - '\bgrant-secret\b'
    - '\b(?:access|read) \S+-secret\b'
    - '^\S+-secret lacks\b'
    also:
    - '\b(?:juju secret|secret(?::\w| id| uri))'
    - '%{is-bad} %{quote}?%{identifier}%{quote}? secret'
    - '%{not-yet}(?:found|exist|accessible|available)'
    - '\b(?:grant(?:ed)?|permissions?|missing|lacks|empty|contents?|contain|fields?)\b'
    - '%{could-not} (?:to |be )?(?:access|read|retriev|find|found)'
    unless:
    - '\bsecrets? engine\b'
    - '%{quote} config\b'
    loose: true
    summary: A secret is missing, not granted, or lacks what the charm needs.
    why: A Juju secret that {app|the charm} was told to use does not exist, is not granted to it, or has the wrong content.
    check: See that the option holds the secret's id, that the secret is granted to the application, and which keys it has.
    fix: Correct the secret or the option. If the secret is yours and meant for this application, grant it.
    commands:
    - {run: "juju secrets {-m}", when: juju3}
    - {run: "juju grant-secret {-m} {secret|<secret>} {app}", when_not: juju<3.3}
    examples:
    - Secret not found or missing private-key
    - A Juju secret is required
    - Invalid secret:d1k4q0nmp25c7a8b2c3g
    - Invalid secret ID
    - Malformed secret URI
    - The secret was not found
    - The secret could not be found
    - The secret does not exist
    - The secret is not accessible
    - The secret is missing a key
    - The secret has no password field
    - 'See juju grant-secret: access is missing'
    - Unable to access requested-entities-secret
    - Cannot read client-secret
    - pki-secret lacks the key
    - invalid system-users secret
    - plugin configuration secret is not available
    - Grant the secret to this application
    - Permission denied for the secret
    - storage password secret is empty
    - Check the secret's content
    - oidc secret must contain 'google-client-id' and 'google-client-secret' keys
    - "signing keys secret 'secret:d1k4q0nmp25c7a8b2c3g' cannot be found."
    - cannot read the storage password secret
    - Issue retrieving secret hosting airflow keys
    - Cannot find the secret
    counterexamples:
    - Cannot read the PKI secrets engine
    - A client secret is required
    - The shared secret must be 32 characters long
    - 'Incorrectly formatted `secrets` config: mapping values are not allowed here'
    - 'Missing `secrets` config'

- extends: blocked-config
  tier: topic
  kinds: [unit, application]
  statuses: blocked
  rules:
  - match:
    - '\bconfig(?:uration)? (?:option|value|item|key|param(?:eter)?)s?\b'
    - '\b(?:juju|charm) config(?:uration)?\b'
    - '%{quote}[\w.-]+%{quote} (?:config|option)\b'
    - '\b(?:config|option) %{quote}[\w.-]+%{quote}'
    unless: '%{could-not} to (?:write|push|reload|unset)'
    examples:
    - Config option conf-secrets needs to be set.
    - Failed to configure NGINX context. Check config values.
    - Config item `namespace` must be set
    - Look at config key port
    - configuration parameters not valid.
    - Please set the main domain with `juju config`
    - 'Invalid charm configuration: port'
    - Missing 'hostname' config
    - The 'port' option is taken
    - Config 'domain' is not valid
    - Option 'port' is taken
    counterexamples:
    - Failed to write the charm configuration
    - Failed to push config 'web.yaml'
    - Failed to reload config 'web.yaml'
    - Failed to unset config keys of the snap
  - statuses: blocked
    when: names-option
    unless: '^%{could-not} to (?:install|start|restart|connect)'
    examples: ["listen-port clashes with the exporter"]
    counterexamples:
    - Failed to install the snap from snap-channel
    - Failed to start the service on listen-port
    - Failed to restart the service on listen-port
    - Unable to connect to upstream-url
    - {text: listen-port clashes with the exporter, facts: []}

- id: object-storage
  title: The object storage is wrong or out of reach
  severity: warning
  tier: topic
  kinds: [unit, application]
  statuses: [blocked, overdue]
  key: "{app}"
  summary: S3 or a backup repository is likely set up wrongly, or out of reach.
  why: >-
    {app|The charm} reports trouble with its object storage or its backups. Likely the storage is set up wrongly or out of
    reach. The endpoint, bucket and keys are usually options of
    the related integrator, not of this application.
  check: Read the unit's log for the storage's answer, and compare it with the integrator's options.
  fix: Correct the endpoint, bucket, path or keys on the integrator, or open the route to the storage.
  commands:
  - juju debug-log {-m} --replay --no-tail --include {log_entity}
  - juju status {-m} --relations
  rules:
  - match:
    - '%{bucket}'
    - '\bbackups?\b.{0,30}%{has-failed}'
    - '%{could-not} (?:to )?(?:create |restore |list )(?:the )?backup'
    - '\b(?:restore|pitr) (?:\w+ )?failed'
    unless:
    - '^%{identifier} must\b'
    - '\b(?:creating|restoring)\b'
    - '%{is-bad} [\w -]+%{quote}%{bucket}%{quote}'
    loose: true
    examples:
    - Invalid S3 credentials
    - Backup setup failed, check logs for details
    - Unable to create the backup
    - Could not restore backup 3
    - Cannot list backups
    - Restore verification failed - etcd cluster still running, restore cancelled, check debug-log
    - PITR failed
    - Missing Object Storage backend
    - Object store unreachable
    - 'failed to create buckets: An error occurred (AccessDenied) when calling the CreateBucket operation: Access Denied'
    - The stanza does not match this cluster
    - pgBackRest cannot reach its repository
    - PBM status is an error
    - Azure Storage refused the key
    - Missing or invalid backup storage credentials
    - GCS refused the key
    counterexamples:
    - os-public-hostname must have a value when virtual hosted bucket is enabled
    - {text: creating backup in S3, status: maintenance}
    - {text: restoring from S3, status: maintenance}
    - Unrecognized backend "s3"

- extends: blocked-config
  tier: topic
  kinds: [unit, application]
  statuses: blocked
  rules:
  - match:
    - '(?:%{is-bad}|%{lacks}|\b(?:incomplete|conflicting|check|set|provide|add|error in|validat(?:e|ing)))[^;]{0,60}%{setting}'
    - '%{setting}[^;]{0,60}(?:%{is-bad}|\b(?:missing|required|unset|empty|incomplete|conflict|must|needs)\b)'
    - '%{setting}[^;]{0,40}%{not-yet}(?:set|provided|specified|supported|found)'
    - '^(?:charm )?config(?:uration)?(?::| error)'
    - '\bconfig(?:uration)? validation %{has-failed}'
    - '%{awaits} (?:for|on) (?:some |valid )?config(?:uration)?\W*$'
    - '\bmisconfigur'
    unless:
    - '\b(?:ssl|tls) (?:mis)?config'
    - '^(?:failed|unable) to (?:(?:re)?start|set)\b'
    examples:
    - Invalid config
    - "Missing config(s): 'profile'"
    - Incomplete LDAP configuration
    - Conflicting settings
    - Check the configuration
    - missing credentials; set credentials config
    - Provide the SMTP settings
    - Please add a connectors configuration to proceed without a static login.
    - Error in the proxy settings
    - Failed to validate the configuration
    - Error validating bgp-speakers config
    - Config is not valid
    - osm-config missing
    - Setting a username is required!
    - 'Mandatory config is unset: domain'
    - config_yaml setting is empty
    - multi-site configuration incomplete (realm=replicated, zonegroup=None, zone=us-east)
    - ignore-loose-rpf config is in conflict with rp_filter value
    - Option port must differ from the metrics port
    - forgejo__server__domain config needs to be set
    - config site-name not set
    - SMTP settings not provided
    - 'Parameter not specified: port'
    - This configuration is not supported
    - Option profile not found
    - 'config: port'
    - 'Configuration error: port out of range'
    - Configuration validation failed
    - Waiting for configuration
    - Waiting on valid configuration
    - Waiting for some configuration
    - Proxy is misconfigured
    - The charm lacks its settings
    - Wrong opendkim configuration. See logs
    - malformed users config. gecos for alice malformed or absent
    counterexamples:
    - Invalid SSL configuration
    - "TLS misconfigured: the ingressed endpoints are https, but the coordinator didn't give us a certificate (yet)."
    - failed to set charm tracing config
    - Unable to start, check the config
  - match:
    - '(?:^|[.,;] |please )(?:set|configure|specify|provide) (?:the )?%{quote}?%{identifier}'
    - '(?:%{awaits}.*|\bneeds?) to set %{identifier}'
    - '%{identifier}=\S'
    - '%{identifier} (?:config|option)\b'
    - '%{identifier}%{quote}? (?:(?:is|are|needs to be) )?(?:not |un)?(?:set|specified|configured|required|empty)\b'
    - '%{is-bad} (?:value for )?%{quote}?%{identifier}'
    - '^%{identifier} contains %{is-bad}'
    - '%{identifier}%{quote}? (?:must|should|cannot be|requires?|is (?:invalid|immutable|missing))\b'
    - '%{quote}[a-z]+_\w+%{quote}'
    - '^missing (?:required )?%{quote}?%{identifier}%{quote}?(?:$|[.,]| in | or | and )'
    - '^no [a-z]+_\w+'
    - '^%{identifier} missing'
    - '\brequires %{identifier}'
    - '^%{identifier} %{quote}'
    unless:
    - '^fail'
    - '%{must-be-done}'
    when_not: names-endpoint
    loose: true
    summary: &likely-an-option Likely an option is missing or wrong; the message says which.
    examples:
    - configure environment-key-pairs
    - Not ready. Specify pool-name
    - Service disabled, please set livepatch_key to activate
    - Please provide admin-password
    - Waiting for an operator to set site-url
    - You need to set site-url
    - Expected bootstrap-pod-cidr='10.1.0.0/16' not '10.2.0.0/16'
    - primary-unit is required
    - The scrape_timeout config takes a duration
    - The log-level option takes a name
    - Ensure FSID and admin-key are set
    - site_url needs to be set
    - storage-class not configured
    - site_url is unset
    - flavor-name not specified
    - site_url is empty
    - 'invalid catalog-exclusions: expected a list'
    - acme-ca-certificates contains invalid PEM data
    - receive-maximum must be 1 to 65535, not 0
    - port-range should look like 1-2
    - tls-mode cannot be off here
    - "'s3_enabled' requires 's3_bucket'"
    - tls-mode is invalid
    - bootstrap-datastore is immutable; revert to 'managed-etcd'
    - tls-key is missing
    - Unable to decode `ssl_cert` or `ssl_key` - must be b64-encoded
    - Missing 'driver-service-image-name'
    - Missing api-key, api-url
    - Missing api-key in the profile
    - "Missing 'signing-key' or 'roles-key' con... Run `status-detail`: 0 action required; 1 additional statuses."
    - Missing api-key and api-url
    - No openstack_clouds_yaml
    - data-log-dir missing, please define it
    - App login requires app-client-id
    - juju-admin-unix-account 'jujumanage' does not exist
    counterexamples:
    - Failed to call 'join_cluster'
    - node-agent must be deployed beside its server
  - match:
    - '^please (?:set|provide|specify|configure) '
    - '^set %{identifier}'
    - '(?:\bmissing|%{is-bad}) (?:required )?config'
    - '%{awaits} (?:for|on) charm config'
    - '%{setting}(?:\S+ ){0,2}not set\b'
    statuses: overdue
    needs_time: true
    loose: true
    summary: *likely-an-option
    examples:
    - Please set the external hostname
    - Set claim-token first
    - Please provide database or topic name!
    - Please specify a topic
    - Please configure a domain
    - 'Missing required config: domain'
    - 'Invalid config: domain'
    - Waiting for charm config
    - Config domain is not set
    - Waiting on charm configuration
  - match:
    - '%{is-bad}'
    - '\b(?:missing|not set|required)\b'
    statuses: overdue
    needs_time: true
    when: names-option
    when_not: names-endpoint
    examples:
    - 'Incorrect log-level: loud'
    - site-url is missing
    - site-url is not set
    - site-url is required

- id: tls-certificates
  title: Certificates are missing or unusable
  severity: warning
  tier: topic
  kinds: [unit, application]
  statuses: [blocked, overdue]
  key: "{app}"
  summary: The charm lacks its certificates, or was given bad ones.
  why: >-
    {app|The charm} has no certificates that it can use. They come over a relation with a certificate authority, or from
    its options.
  check: See whether it is related to a provider of certificates, and whether that is active and has signed the request.
  fix: Relate or repair the provider, or give the charm a certificate, key and CA that belong together.
  commands:
  - juju status {-m} --relations
  - juju debug-log {-m} --replay --no-tail --include {log_entity}
  rules:
  - match: '%{certificate}'
    unless:
    - '%{not-yet}provisioned'
    # The message is about the thing of that name, which may be an option or another charm's object.
    - '^%{identifier} (?:\w+ )?(?:not found|does not exist)'
    loose: true
    examples:
    - Old CSR not found
    - No certificates found
    - {text: waiting for TLS setup, status: waiting}
    - Unknown SSL source.
    counterexamples:
    - mesh-root-cert certificate not found
    - ca-bundle does not exist
    - {text: The `certs` storage is not provisioned, status: waiting}

- id: blocked-missing-resource
  title: A charm resource is missing
  severity: warning
  tier: topic
  kinds: [unit, application]
  statuses: blocked
  key: "{app}"
  summary: A file or image that the charm needs is not attached.
  why: "{app|The charm} needs a resource, a file or image that comes apart from the charm, and it was never attached or could not be fetched."
  check: List the application's resources, and look for one that is missing or empty.
  fix: Attach the resource. If it should come from Charmhub, check the controller's route to it.
  commands:
  - juju resources {-m} {app}
  - juju attach-resource {-m} {app} <resource>=<file>
  rules:
  - match:
    - '(?:%{lacks}|\b(?:attach|upload|invalid|incomplete|empty))[^.;]{0,40}\bresources?\b'
    - '\bresources?\b[^.;]{0,50}(?:%{not-yet}(?:found|attached|provided|available|complete)|\b(?:missing|empty)|%{is-bad})'
    - '(?:%{could-not}|went wrong).{0,10} (?:fetch|get|download|claim|unpack)\w* .{0,40}(?:resource|image info)'
    - '\bmissing (?:oci|docker) image'
    - '(?:^|please )(?:attach|upload) .{0,30}\b(?:file|snap)\b'
    unless:
    - '\b(?:kubernetes|k8s|custom) resource'
    - '\bresource (?:limit|group)'
    - '\bresource: res_'
    examples:
    - Missing nhc resource
    - Attach the installer resource
    - Upload foundryvtt resource to proceed
    - Invalid snap resource
    - 'Incomplete resource: calico'
    - Empty installer resource
    - 'cannot install aar: snap resource not found'
    - The installer resource is not attached
    - Resource core not provided
    - Resource core is not available
    - The easyrsa resource is not complete.
    - CLI resources missing.
    - The core resource is empty
    - The core resource is invalid
    - Error fetching image information
    - Something went wrong when claiming resource; run `juju debug-log` for more info'
    - Failed to get pushgateway snap resource.
    - Failed to download the core resource
    - Could not unpack the cni resource
    - Missing OCI image
    - Missing Docker image
    - Upload the agent snap
    - Please attach the license file
    counterexamples:
    - Failed to get Kubernetes resources
    - Failed to get K8s resources
    - Failed to get the custom resource
    - Invalid resource limits
    - Missing resource group name, set it
    - 'Resource: res_vip not available, stopped'
  - match:
    - '%{awaits}.{0,30}\bresources? to be (?:attached|uploaded)'
    - '(?:%{awaits}|missing).{0,20}\b(?:snap|image|container) resources?\b'
    - '%{could-not} to fetch \S+-image\b'
    statuses: [overdue, blocked]
    needs_time: true
    examples:
    - Waiting for the resource to be attached
    - Waiting for resources to be uploaded
    - Awaiting for container resource
    - Missing snap resource
    - Waiting for the image resource
    - Unable to fetch oci-image
  - match:
    - 'could not download resource'
    - 'resource#\S+ not found'
    - 'local charm missing OCI images'
    - 'getting resource from charmhub: resource \S+ not found'
    kinds: log
    tier: step
    examples:
    - 'ERROR could not download resource: HTTP request failed'
    - 'ERROR resource#web/oci-image not found'
    - 'ERROR local charm missing OCI images for: web-image'
    - 'ERROR exited "web": while getting resource from charmhub: resource "web-image" not found'
  - match:
    - 'resource-get'
    - 'could not download resource'
    kinds: exception
    tier: step
    why: A charm resource could not be fetched; it may not be attached.
    examples:
    - "subprocess.CalledProcessError: Command '['resource-get', 'core']' returned non-zero exit status 1."
    - 'ops.model.ModelError: ERROR could not download resource: HTTP request failed'
