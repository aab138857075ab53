# Messages that ask the operator for one thing: trust, room, another value, another host, fewer relations, another number of units.
signatures:
- id: blocked-needs-trust
  title: The application needs trust
  severity: warning
  tier: cause
  kinds: [unit, application]
  statuses: [blocked, failing, waiting]
  key: "{app}"
  summary: It needs access to the cloud, and was not given trust.
  why: "{app|The charm} needs to act on the cloud or cluster itself, and was likely deployed without --trust."
  check: See whether the application's trust setting is true.
  fix:
  - Grant trust if you accept that the charm gets that access.
  - {say: On machines it hands over the cloud's credential., when: iaas}
  - {say: On Kubernetes it is access to the whole cluster., when: caas}
  values:
  - 'juju trust (?P<app>[a-z][a-z0-9-]*) --scope'
  - 'serviceaccount:[\w-]+:(?P<app>[a-z][a-z0-9-]*)'
  commands:
  - juju config {-m} {app} trust
  - {run: "juju trust {-m} {app} --scope=cluster", when: caas}
  - {run: "juju trust {-m} {app}", when: iaas}
  rules:
  - match:
    - 'without trusting applications'
    - 'repeat the deploy command with the --trust'
    kinds: log
    summary: The bundle needs --trust.
    why: The bundle has applications that need your cloud credentials, and Juju will not deploy it without your consent.
    check: Read the list of applications under the message.
    fix: If you accept that, run the same deploy command with --trust.
    commands: [juju deploy <bundle> --trust]
    examples:
    - ERROR Bundle cannot be deployed without trusting applications with your cloud credentials.
    - Please repeat the deploy command with the --trust argument if you consent
  - match:
    - 'forbidden: user \\*"system:serviceaccount:[^"]+" cannot'
    - 'cannot access cloud credentials'
    - 'credential-get.{0,60}permission denied'
    kinds: [log, unit, application, exception]
    unless: 'kube-system:'
    examples:
    - {text: 'pods "db-0" is forbidden: User "system:serviceaccount:dev:db" cannot patch resource "pods"', kind: unit, status: blocked}
    - 'ERROR cannot access cloud credentials: permission denied'
    - 'ERROR credential-get: permission denied'
    counterexamples:
    - {text: 'nodes is forbidden: User "system:serviceaccount:kube-system:coredns" cannot list resource "nodes"', kind: unit, status: blocked}
    - {text: 'ApiError: pods "web-0" is forbidden: exceeded quota: small', kind: exception}
  - match:
    - '\b(?:try|run|with|without|use|needs?|requires?)\b.{0,30}(?:juju trust|--trust)\b'
    - 'juju trust.? this app'
    - 'was not trusted by'
    - 'is the app trusted'
    kinds: [log, unit, application, exception]
    examples:
    - {text: 'Insufficient cluster permissions. Try: juju trust --scope=cluster <app-name>', kind: unit, status: blocked}
    - {text: Run juju trust on this application to continue, kind: unit, status: blocked}
    - {text: "API Access Forbidden, deploy with --trust?", kind: unit, status: blocked}
    - {text: Deployed without --trust, kind: unit, status: blocked}
    - {text: Please use --trust, kind: unit, status: blocked}
    - Could not apply service, application needs `juju trust`
    - {text: The charm requires --trust, kind: unit, status: blocked}
    - {text: '`juju trust` this application', kind: unit, status: blocked}
    - ERROR the application "aws-integrator" was not trusted by the administrator
    - {text: "Unauthorized access to k8s resources. Is the app trusted? See logs", kind: unit, status: blocked}
  - match:
    - '(?:juju |--)trust\b'
    - '\b(?:app(?:lication)?|charm) (?:is not |must be )trusted'
    - '(?:%{lacks}|\b(?:with|use|check)) (?:cluster )?trust\b'
    - '\btrust (?:is )?(?:required|not granted)'
    - 'missing credentials access'
    - '\bwithout .trust\b'
    unless:
    - '%{certificate}'
    - '^checking'
    examples:
    - Cannot list nodes (juju trust missing?)
    - Cannot apply required resources. Charm may be missing `--trust`
    - Application is not trusted
    - The charm must be trusted
    - Charm requires trust to create CRDs
    - Charm needs to be deployed with trust
    - missing credentials; set credentials config or use trust
    - Failed to create K8s resources due to permission denied. Check trust
    - Trust is required to patch the statefulset
    - Trust not granted
    - missing credentials access
    - Charm deployed without `trust` option.
    counterexamples:
    - Missing trust anchor for the CA
    - {text: Checking that the charm was deployed with trust, status: waiting}

- extends: disk-full
  tier: cause
  kinds: [unit, application]
  statuses: [blocked, waiting]
  rules:
  - match:
    - '\b(?:free|disk|storage) space\b'
    - '\b(?:disk|storage|volume) (?:is )?(?:almost |nearly )?full\b'
    - '\b(?:out of|not enough|insufficient) (?:space|disk)\b'
    loose: true
    title: The disk is full, or nearly
    summary: The charm reports that its disk has too little room.
    why: "{app|The charm} reports that a disk or volume has too little room left."
    examples:
    - Less than 5% free space on the data volume
    - Low disk space
    - Out of storage space
    - Disk is full
    - Storage almost full
    - Data volume nearly full
    - The log volume is out of space
    - Not enough space for the restore
    - Insufficient disk for the image cache

- id: blocked-config
  title: An option is missing or wrong
  severity: warning
  tier: topic
  kinds: [unit, application]
  statuses: blocked
  summary: An option is missing or wrong; the message says which.
  why: "{app|The charm} cannot work with its options as they are. One is likely missing, or has a value that it does not accept."
  check: Compare the options that the message names with their descriptions.
  fix: Set the option. The charm then carries on by itself.
  commands:
  - juju config {-m} {app}
  rules:
  - match:
    - '\bno block devices detected'
    title: No usable disk
    summary: The machine has no usable disk among those configured.
    why: None of the disks that {app|the charm} was told to use is there and empty on this machine.
    check: Compare the option that lists the devices (osd-devices for Ceph) with the machine's disks.
    fix: Name disks that exist, or attach some. A disk that holds old data has to be wiped first.
    commands: ["juju config {-m} {app}", {run: "juju ssh {-m} {unit} lsblk -f", when: iaas}]
    examples:
    - No block devices detected
  # What follows, such as the values that are allowed, can mention any topic.
  - match:
    - '%{is-bad} (?:value (?:for|of) |%{quote}?%{identifier}%{quote}? (?:config|option|value))'
    - '^%{is-bad} config(?:uration)?(?: (?:option|value)s?)?(?::| for )'
    - '\b(?:possible|valid|allowed|supported) (?:values|options)\b'
    - '\bmust (?:be )?one of\b'
    - '\b(?:cannot|can.t) (?:be (?:changed|(?:an )?empty)|change|modify)\b'
    - '^%{identifier} config (?:is )?required'
    - '^(?:please )?set %{quote}?%{identifier}'
    unless: '\b(?:%{relation} data|databag)'
    examples:
    - Improper value for config enable-rgw
    - Invalid value of port
    - Invalid 'media-uri' config value.
    - Invalid 'storage-class' option
    - Invalid log-level value
    - 'Invalid config option: namespace'
    - Invalid configuration value for log_level
    - Model mode cluster is not supported. Possible values server, gateway
    - 'Unknown TLS mode. Valid options: none, strict'
    - 'Bucket policy rejected, allowed values: private, public'
    - "Invalid mode 'cluster'. Supported values: 'server', 'gateway'"
    - 'throttle_level must be one of: none permissive strict'
    - The config 'velero-image' cannot be empty
    - Can't modify mode after initialization
    - Namespace cannot be changed after deployment
    - role cannot change from 'worker' after deployment
    - vpn-provider config is required
    - Please set tls-cert, tls-key, and tls-ca
    - Bad value for bridge-mappings
    counterexamples:
    - Invalid value for port in relation data
    - Invalid value for port in the databag

- id: host-unsuitable
  title: The host does not suit the charm
  severity: warning
  tier: topic
  kinds: [unit, application]
  statuses: blocked
  key: "{app}"
  summary: The machine or cluster lacks something that the charm needs.
  why: "{app|The charm} cannot run where it was placed. Its message says what the machine or cluster lacks."
  check: Compare the host's architecture, release, kernel and hardware with the charm's requirements.
  fix:
  - {say: "Prepare the machine, or place the unit on one that fits.", when: iaas}
  - {say: "On Kubernetes, prepare the nodes, or deploy with constraints that pick ones that fit.", when: caas}
  commands:
  - {run: "juju show-machine {-m} {machine}", when: iaas}
  - {run: "kubectl get nodes {--context} -o wide", when: caas}
  - {run: "juju constraints {-m} {app}", when: juju3}
  - {run: "juju get-constraints {-m} {app}", when: juju2}
  rules:
  - match:
    - '\barchitecture\b'
    - '\b(?:arm64|aarch64|s390x|ppc64el)\b'
    also:
    - '\b(?:incompatible|unsupported|not (?:supported|compatible)|only)\b'
    summary: The charm does not run on this architecture.
    why: "{app|The charm} does not run on this processor architecture, or this revision was built for another."
    fix: Refresh to a revision for this architecture, or place the unit on another.
    examples:
    - Unsupported architecture
    - This revision is incompatible with arm64
    - aarch64 is not compatible with this image
    - s390x is not supported
    - ppc64el hosts are not supported
    - Runs only on the amd64 architecture
  - match:
    - '\bsysctl\b'
    - '\b(?:swappiness|max_map_count|hugepages?|avx\w*)\b'
    - '\bkernel (?:module|param|version)'
    - '\bsystem (?:requirements|settings)'
    unless: '\b(?:invalid|reboot\w*)\b'
    when_not: names-option
    examples:
    - Sysctl config failed
    - vm.swappiness should be at most 1
    - vm.max_map_count should be at least 262144
    - Not enough HugePages available
    - 'Please use a CPU that has the following capabilities: avx2, rdrand'
    - Cannot load kernel module nbd
    - Kernel parameters could not be applied
    - Kernel version 5.4 is too old
    - Missing system requirements
    - machine system settings are not optimal
    counterexamples:
    - Invalid sysctl config
    - Machine must be rebooted to apply kernel parameters
  - match:
    - '\bunsupported (?:series|base|(?:ubuntu )?release|platform|kernel)\b'
    - '\b(?:series|ubuntu|platform|lxd|containers?)\b.{0,20} not supported'
    - '\b(?:not supported|only supported) (?:on|in) .{0,40}\b(?:ubuntu|lxd|containers?|machines?)\b'
    - '%{could-not}.{0,20}\b(?:run|deploy\w*) (?:in|on) (?:an? )?(?:lxd|container)'
    - '\b(?:cannot|can.t|must not) (?:\w+ ){1,3}(?:in|into|inside|on) (?:an? (?:lx[cd] )?|lx[cd] )container'
    - '\b(?:insufficient|not enough) (?:memory|ram)\b'
    - '\b(?:cpu|kvm|virtuali[sz]ation|iommu|multus)\b.{0,30}%{not-yet}\w+'
    - '\bno (?:\w+ )?(?:gpu|hardware)s? (?:found|detected)'
    examples:
    - 'Unsupported series: trusty'
    - Unsupported base ubuntu@18.04
    - Unsupported Ubuntu release
    - Unsupported platform
    - Unsupported kernel
    - Series xenial is not supported
    - Ubuntu 18.04 is not supported
    - LXD is not supported
    - This platform is not supported
    - Unable to run in container
    - Cannot load modules in a container
    - Can't be placed into an LXD container
    - Must not be used inside a container
    - Cannot manage disks on LXC containers
    - containers are not supported
    - This charm is not supported on containers.
    - 'PKCS#11 HSM auto-unseal is only supported on machines'
    - Live patching is not supported in LXD
    - DPDK is only supported on Ubuntu 20.04 and later
    - Cannot run in a container
    - Cannot be deployed on LXD
    - 'Insufficient memory: 4 GB, 8 GB wanted'
    - Not enough RAM
    - CPU is not compatible, see logs for more details
    - KVM is not available
    - Virtualization not enabled
    - IOMMU not enabled
    - Multus is not installed or enabled
    - No NVIDIA GPU found
    - No supported hardware detected

- id: relation-conflict
  title: A relation has to be removed
  severity: warning
  tier: topic
  kinds: [unit, application]
  statuses: blocked
  key: "{app}"
  summary: It has a relation too many, or one that it cannot use.
  why: "{app|The charm} has a relation that it cannot use, or cannot use beside another. Adding one will not help."
  check: List the application's relations, and decide which to keep. Removing one can take away data or access.
  fix: Remove the relation that is too many. The charm then carries on by itself.
  commands:
  - juju status {-m} --relations
  rules:
  - match:
    - '\b(?:too many|multiple|more than (?:one|1)|only (?:one|1|a single)|at most one|both)\b.{0,60}\b%{relation}\b'
    - '\b(?:relate|related|integrate)\b.{0,20}\b(?:more than one|only one|multiple|both|all of them)\b'
    - '\b(?:both|too many|more than one)\b.{0,50}\brelated\b'
    - '\b%{relation}\b.{0,40}\b(?:mutually exclusive|at the same time|simultaneously)'
    - '\bconflicting %{relation}\b'
    - '\bcan only be related\b'
    - '^only one .{1,40} be related\b'
    - '\bcannot have (?:2|two) '
    - '^only .{1,30} (?:can|should) relate\b'
    - '\b%{relation} must be (?:created|established) with\b'
    - '\bremove (?:either )?one\b'
    - '\b(?:%{relation}|interface) (?:can only|cannot) be used by\b'
    - '\brelated applications - got [2-9]'
    unless:
    - '\b(?:missing|needs?|requires?|waiting for) (?:\w+ )?both\b'
    - '\bmultiple units\b'
    examples:
    - Too many ingress relations.
    - Multiple ceph-client relations
    - More than one database relation
    - More than 1 ingress relation
    - Only one ingress relation is allowed
    - Only 1 s3 relation is supported
    - Only a single database relation is supported
    - Supports at most one certificates integration
    - Cannot use both the mysql and database relations
    - Cannot relate to more than one grafana-agent
    - Spark History Server can be related to only one storage backend at a time.
    - Do not integrate with both proxies
    - Related to multiple principals
    - Relate one endpoint, not all of them
    - Both PgSQL and MySQL related. Please refer to the charm README on how to finish migration.
    - Too many clients related
    - Only one storage provider should be related
    - More than one backup storage integrator related; relate exactly one
    - The ha and lb relations are mutually exclusive
    - Relations db and mysql cannot be used at the same time
    - The db and database relations cannot be used simultaneously
    - 'Conflicting relations: s3, azure'
    - A cluster can only be related to 1 main and 1 failover-clusters at most.
    - Cannot have 2 'failover'-orchestrators. Relate to the existing failover.
    - Cannot have two ingress providers
    - Only Ranger admin can relate to OpenSearch.
    - Only orchestrator clusters should relate to S3.
    - OAuth relation must be created with Main-cluster-orchestrator
    - SMTP relations must be established with the main-orchestrator cluster.
    - Azure and S3 storages configured - please remove one
    - The cluster relation can only be used by config servers.
    - The sharding interface cannot be used by replica sets.
    - '[relation:db] Expected data from at most 1 related applications - got 2.'
    counterexamples:
    - Missing both etcd and cni relations
    - Needs both database and ingress relations
    - Requires both database and ingress relations
    - Waiting for both database and ingress relations
    - Multiple units require a redis relation
  - match:
    - '(?:^|[.,:;-] |please |must |to |and )remove\b[^.;]{0,50}\b%{relation}\b'
    - '\bunrelate\b'
    - 'juju remove-relation'
    - '\b(?:should|must|can) ?not be (?:related|integrated)\b'
    - '\b%{relation}\b.{0,30}\b(?:no longer (?:supported|managed)|deprecated|not (?:supported|allowed))'
    - '\b(?:unsupported|deprecated) (?:[\w-]+ )?%{relation}\b(?:$| [^d])'
    unless: '%{could-not} to remove'
    examples:
    - Remove the legacy db relation
    - Version mismatch. Check the logs and remove the relation
    - Cluster name don't match with related cluster. Remove relation.
    - 'To change database name: foo, please remove relation and add it again'
    - You must remove the mysql relation first
    - Need to remove the old db relation
    - Unrelate from the old cluster first
    - Retire the endpoint with juju remove-relation
    - This unit should not be related to S3
    - Workers must not be integrated with S3
    - A replica cannot be related to clients
    - The mysql relation is no longer supported
    - The aws relation is no longer managed
    - The shared-db relation is deprecated
    - smtp relation is not supported in juju < 3.0.3
    - Relation to a replica is not allowed
    - Unsupported CMR relation
    - Deprecated pgsql relation in use
    counterexamples:
    - Failed to remove user of the db relation
  - match:
    - '\b(?:multiple|too many) (?:\w+ )?(?:backends|providers)\b'
    loose: true
    examples:
    - Multiple database backends found
    - Too many identity providers

- id: wrong-scale
  title: The number of units is wrong
  severity: warning
  tier: topic
  kinds: [unit, application]
  statuses: [blocked, overdue]
  key: "{app}"
  summary: It has too few units, too many, or an even number.
  why: "{app|The charm} cannot work with the number of units that there are. Its message says what it needs."
  check: Count the units, and see whether some exist but have not come up.
  fix: Change the number of units. Removing a unit can take its data with it.
  commands:
  - juju status {-m}[[ {status_filter}]]
  rules:
  - match:
    - '\b(?:only|more than) (?:\w+ ){0,3}(?:one|1|single) (?:\w+ )?(?:unit|replica)\b'
    - '\b(?:scaling|multiple units|high.availability|ha)\b.{0,20}\bnot (?:yet )?(?:supported|implemented)'
    - '\b(?:does not support|cannot have) (?:scaling|multiple units|multi-unit)'
    - '\bscale (?:\w+ ){0,2}(?:down|to (?:one|1))\b'
    - '\b(?:too many|extra|additional) units?\b'
    - 'n[o'']t (?:\w+ ){0,3}scaled?\b(?:$|[.,]| >| when)'
    - '\b(?:singleton|max(?:imum)? (?:cluster )?size)\b'
    summary: It has more units than the charm supports.
    why: "{app|The application} has more units than its charm supports."
    fix: Scale the application down. Removing a unit can take its data with it.
    examples:
    - Only one Pyroscope unit is supported
    - Cannot run more than one unit
    - The Jenkins charm supports only 1 unit of deployment.
    - Only a single replica may run
    - Scaling is not implemented for this charm
    - {text: multiple units not supported, status: waiting}
    - slurmctld high-availability not supported
    - HA is not supported
    - Hockeypuck does not support multi-unit deployments
    - Cannot have multiple units
    - This charm does not support scaling
    - Please scale down
    - 'active-active is false: scale to one unit'
    - Scale to 1 unit (multiple gateways cause VXLAN conflicts)
    - Too many units
    - Extra unit in a single-node deployment.
    - Remove the additional units
    - This charm is not intended to be scaled
    - This charm doesn't support being scaled.
    - MetalLB charm cannot be scaled > n1.
    - This charm can't scale when deployed in app mode
    - Only singleton slurmctld is supported.
    - {text: Cluster reached max size of 9 units. Standby., status: waiting}
  - match:
    - '\b(?:odd|even) number\b'
    - '\b(?:unit count|number of units)\b'
    - '\bexactly \w+ units?\b'
    - 'juju scale-application'
    - '\badd-unit\b'
    examples:
    - An odd number of units is needed
    - Unsupported unit count 5
    - Invalid number of units
    - Must have exactly two units
    - Needs an odd number of members
    - Even number of members in quorum if current unit started. Add or remove 1 unit.
    - Try `juju scale-application web 3`
    - need to add-unit slurmd
  - match:
    - '\b(?:not enough|too few|insufficient|(?:less|fewer) than \d+|at least \d+) (?:[\w-]+ ){0,2}(?:%{member}|zones)'
    - '\b(?:needs?|requires?|add) (?:> ?)?(?:\d+|more) (?:[\w-]+ ){0,2}%{member}'
    - '\bscale (?:\w+ ){0,2}(?:up|out)\b'
    - '\bexpected scale\b'
    # The peers of an OpenStack charm may exist and only not have joined.
    unless: '\binsufficient peer\b'
    summary: It has fewer units than it needs.
    why: "{app|The charm} counts fewer units than it needs, of its own or of a related application."
    fix: Add units, or repair those that have not come up. Some charms have an option for the number.
    commands:
    - juju status {-m}[[ {status_filter}]]
    - juju add-unit {-m} {app}
    examples:
    - Not enough related storage nodes
    - Too few OSDs for the replica count
    - Insufficient peers to bootstrap cluster
    - Less than 3 monitors
    - Fewer than 3 members
    - At least 3 servers are needed
    - Not enough storage zones for minimum replicas
    - Need > 0 units of slurmd
    - Requires 3 replicas
    - Charm requires peers to operate, add more units. A minimum of 3 is required for HA
    - "1 or more 'replica' shards are not assigned, please scale your application up."
    - Scale out to tolerate a failure
    - {text: Not at the expected scale yet, status: waiting}
    - Not enough instances to form a cluster
    - Not enough brokers (or AZs, if customize-failure-domain is set)
    counterexamples:
    - Insufficient peer units for ha cluster (require 3)
