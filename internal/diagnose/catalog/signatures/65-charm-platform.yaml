# Messages about what a charm runs on: packages, storage, Kubernetes and the workload's container.
signatures:
- extends: install-failed
  tier: topic
  kinds: [unit, application]
  statuses: blocked
  title: The workload could not be installed
  summary: A package, snap or plugin could not be installed.
  why: "{app|The charm} could not install its software. The unit's log has the installer's own words."
  check: Read the installer's lines in the unit's log. If the site needs a proxy, look at the model's proxy settings.
  fix: Repair the unit's route to the packages, or correct their source or channel.
  commands:
  - juju debug-log {-m} --replay --no-tail --include {log_entity}
  - juju model-config {-m}
  rules:
  - match:
    - '(?:%{could-not}|\btrouble).{0,15}\binstall'
    - '\b(?:snap|package) not found'
    - '(?:^| )install(?:ation|ing)?\b.{0,30}%{has-failed}'
    - '%{could-not} (?:to )?(?:refresh|update|download|fetch) .{0,30}\b(?:snaps?|apt|packages?)\b'
    - '\b(?:snap|apt|pip|npm) (?:\w+ )?%{has-failed}'
    - '\bmissing (?:\w+ )?(?:packages?|snaps?)\b'
    examples:
    - Error installing slurmd
    - Trouble installing OpenLDAP
    - 'snap not found: mysql-shell'
    - Package not found
    - Installation error
    - Lustre package installation failed
    - Installing the exporter failed
    - Failed to refresh debarchive snap
    - failed to update apt cache
    - Failed to download the snap
    - Unable to fetch packages
    - snap refresh failed
    - apt update failed
    - pip error
    - 'NPM error: npm ERR! code ENOTFOUND'
    - 'Missing required packages: ipmitool'
    - 'Missing snaps: kubelet'
    - Failure to install the snap
    - Couldn't install the snap
    - "Problem getting ruby-install: gpg: Can't check signature: No public key"
    - Installation failure
    - Package installation timed out
    - Installation unsuccessful
  - match:
    - '%{not-yet}installed'
    - '^(?:re)?installing\b.{0,40}\b(?:snaps?|packages?)\b'
    - '%{awaits} for (?:\S+ ){1,2}to be installed'
    - '%{awaits} for (?:the )?(?:package )?install(?:ation)?\b'
    statuses: [blocked, overdue]
    needs_time: true
    loose: true
    summary: The charm's software is still not installed.
    why: "{app|The charm} has not got its software installed. The unit's log says how far it came."
    examples:
    - SLURM NOT INSTALLED
    - {text: installing the kafka snap, status: maintenance}
    - {text: Installing apt packages, status: maintenance}
    - {text: Waiting for the snap to be installed., status: waiting}
    - {text: Waiting for package installation, status: waiting}

- extends: storage-failed
  tier: topic
  kinds: [unit, application]
  statuses: [blocked, overdue]
  rules:
  - match:
    - '(?:%{awaits}|\bmissing|\blocate) (?:\S+ ){0,3}(?:storages?|volumes?|pvc|filesystem)\b(?:$|[^-])'
    - '\b(?:storage|pvc) (?:\S+ )?(?:detached|lost)'
    - '\b(?:pvc?|volume) %{has-failed}'
    - '%{awaits} for /\S+ to be mounted'
    - '\b(?:storages?|volumes?|pvc) (?:\S+ ){0,2}%{not-yet}(?:attached|mounted|available|ready|writable)'
    - '%{not-yet}provisioned'
    unless:
    - '(?:%{awaits}|\bmissing).{0,20}\bstorage (?:backend|pool|type)'
    - '\bstorage locations?\b'
    needs_time: true
    loose: true
    summary: The charm is waiting for storage that has not been attached.
    why: "{app|The charm} is waiting for storage that has not been attached. Likely it was never asked for, or could not be created."
    commands:
    - juju storage {-m} --format yaml
    - juju storage-pools {-m}
    examples:
    - {text: Waiting for "config" storage, status: waiting}
    - Missing required storage
    - cannot locate attached storage
    - {text: Waiting for the data volume, status: waiting}
    - {text: Waiting for the PVC, status: waiting}
    - {text: Waiting for filesystem, status: waiting}
    - {text: Waiting for storage to be attached, status: waiting}
    - Persistent storage detached; reattach to resume
    - PVC lost. Check NFS backend
    - NFS PV failed. Check storage backend
    - Waiting for /srv/data to be mounted
    - Data volume failure
    - Storage not writable
    - {text: Data volume is not mounted, status: waiting}
    - {text: PVC has not been attached, status: waiting}
    - {text: storages not yet available, status: waiting}
    - {text: Storages are not ready, status: waiting}
    - {text: The `certs` storage is not provisioned, status: waiting}
    counterexamples:
    - Missing Object Storage backend
    - Missing storage type
    - Backup storage locations are not ready
    - {text: Waiting for Ceph storage pool creation, status: waiting}

- extends: k8s-loadbalancer-pending
  tier: topic
  kinds: [unit, application]
  statuses: [blocked, waiting]
  rules:
  - match:
    - '\bgateway address (?:is )?unavailable'
    - '\bgateway .{0,30}(?:has no|does not have an?) (?:external )?(?:ip|address)'
    - '\bload ?balancer.{0,40}(?:no (?:external )?(?:ip|address)|pending|unable to obtain)'
    - '(?:%{could-not}|%{lacks}).{0,30}(?:load ?balancer (?:ip|address)|external ip)'
    - '\bmetallb\b.{0,20}\benabled'
    - '\bservice has no (?:\w+ )?(?:ip|address)'
    when: caas
    examples:
    - {text: Gateway address unavailable, status: waiting}
    - {text: The gateway has no IP, status: waiting}
    - {text: Gateway Service does not have an address, status: waiting}
    - {text: Load balancer with no IP, status: waiting}
    - {text: LoadBalancer has no external address, status: waiting}
    - {text: LoadBalancer is pending, status: waiting}
    - Traefik load balancer is unable to obtain an IP or hostname from the cluster.
    - Unable to get the load balancer address
    - {text: Missing loadbalancer IP, status: waiting}
    - {text: No external IP, status: waiting}
    - Waiting for MetalLB to be enabled
    - {text: Service has no IP, status: waiting}
    - {text: Gateway Service has no ingress address, status: waiting}
  - match:
    - '%{awaits} for (?:an? |the )?(?:ip|gateway|external) (?:ip|address)'
    - '%{awaits} for (?:an? |the )?(?:ingress ip|load ?balancer)'
    when: caas
    when_not: names-related
    needs_time: true
    examples:
    - {text: Waiting for an IP address, status: waiting}
    - {text: Waiting for the gateway address, status: waiting}
    - {text: Waiting for external address, status: waiting}
    - Waiting for external IP to be assigned
    - {text: Waiting for a load balancer, status: waiting}
    - {text: Waiting for the ingress IP, status: waiting}

- extends: k8s-api-error
  tier: topic
  kinds: [unit, application]
  statuses: [blocked, overdue]
  rules:
  - match:
    - '\b(?:kubernetes|k8s) (?:api|resources?|services?|objects?)\b'
    - '\b%{k8s-object}\b'
    - '\b(?:patch(?:ing)?|manifest|lightkube)\b'
    also:
    - '%{could-not}'
    - '%{has-failed}'
    - '\b(?:forbidden|unauthori[sz]ed|not (?:found|patched))\b'
    examples:
    - Failed to get Kubernetes resources
    - K8s Service was not patched correctly. Check logs for details.
    - Failed to check if charm can access K8s API, check logs for details
    - Cannot render K8s objects
    - StatefulSet not found
    - Failed to patch the pod
    - {text: Manifest purge failed., status: waiting}
    - lightkube error
    - ConfigMap update is failing
    - Access to the namespace is forbidden
    - Unauthorized to list CRDs
  - match:
    - '%{awaits}.{0,30}\b(?:(?:kubernetes|k8s) (?:api|resources)|patch(?:ed)?|crds)\b'
    needs_time: true
    loose: true
    summary: A change that the charm asked of Kubernetes has not happened.
    why: "{app|The charm} waits for Kubernetes, which has not answered or has not made the change."
    examples:
    - {text: Waiting for Kubernetes API, status: waiting}
    - {text: Waiting K8s API, status: waiting}
    - {text: Waiting for K8s resources, status: waiting}
    - {text: waiting for resources patch to apply, status: waiting}
    - {text: Waiting for knative-operator CRDs to be present., status: waiting}

- extends: stuck-workload-container
  tier: topic
  kinds: [unit, application]
  statuses: [overdue, blocked]
  rules:
  - match:
    - '(?:%{awaits}|\bconnect(?:ion)? to|\breach).{0,40}\b(?:pebble|containers?|sidecar)\b'
    - '\b(?:pebble|containers?|pod)\b.{0,30}%{not-yet}(?:ready|available|started|reachable|connect|complete)'
    - '%{awaits} for (?:the )?pod\b'
    - '\bconnect to (?:the )?workload'
    - '\bcontainer (?:is )?starting'
    - '\bcontainers with (?:unready|incomplete) status'
    - '\b(?:PodInitializing|ContainerCreating)\b'
    - '\bcontainer unavailable'
    - '%{awaits} for (?:the )?workload\W*$'
    - '^workload (?:is )?%{not-yet}ready\W*$'
    unless: '\bcontainer.runtime'
    when: caas
    examples:
    - waiting for container
    - Cannot connect to container mlmd-grpc-server
    - Cannot reach the container
    - Waiting for the proxy sidecar
    - waiting for pebble api
    - {text: Pebble not ready, status: blocked}
    - Tempo container not ready
    - {text: Pod startup is not complete, status: maintenance}
    - Container not available
    - Containers not yet started
    - Pebble is not reachable
    - container not yet connectable
    - Waiting for pod startup to complete
    - Waiting to connect to the workload
    - Container is starting
    - 'containers with unready status: [web]'
    - 'containers with incomplete status: [charm-init]'
    - PodInitializing
    - ContainerCreating
    - Pod isn't ready
    - Unable to push config - container unavailable.
    - Waiting for workload
    - Workload not ready
    counterexamples:
    - {text: Container runtime not available., status: blocked}
  - match: '\bpebble\b'
    when: caas
    unless: '%{could-not} to stop\b.*\bapi\b'
    loose: true
    examples:
    - {text: Pebble error, status: blocked}
    counterexamples:
    - {text: 'Failed to stop service: Pebble API error', status: blocked}
