# What a cluster has to provide before a pod is of use: a volume for its claim, an address for its load balancer.
signatures:
- id: k8s-loadbalancer-pending
  title: The load balancer has no address
  tier: cause
  kinds: [log, unit, application, service, pod]
  statuses: [failing, waiting]
  key: "{app}"
  summary: Nothing in the cluster gives the load balancer an address.
  why: >-
    The LoadBalancer service[[ {service}]] has no external address, likely because nothing in the cluster hands them out
    or the pool is used up. Kubernetes reports no error for this; it just waits.
  check: See whether the cluster has a load balancer provider, such as MetalLB or the cloud's own, with a free address.
  fix: Enable a load balancer provider, or widen its range of addresses.
  values:
  - 'load balancer (?P<service>\S+) has no address'
  - '(?:^|\s)(?:service/)?(?P<service>[\w-]+) +LoadBalancer +\S+ +<pending>'
  cleared_by:
  - 'starting controller pod'
  - 'downloading images'
  commands:
  - kubectl get services {-n}
  - kubectl describe {-n} service {service}
  rules:
  - &controller-service
    match: 'waiting for controller service address fully provisioned'
    summary: The controller's service gets no address. DNS is not at fault.
    why: >-
      Nothing gives the controller's LoadBalancer service an address. Juju chose that type of service from the kind of
      cloud, and calls the wait "polling DNS", but DNS is not at fault.
    fix: >-
      Provide a load balancer, such as MetalLB or the cloud's own, or bootstrap again with another
      controller-service-type.
    commands:
    - {run: "kubectl get services {--context} --all-namespaces", when: caas}
    - juju bootstrap {cloud|<cloud>} --config controller-service-type=cluster
    examples:
    - 'ERROR creating service for controller: waiting for controller service address fully provisioned timeout'
  - <<: *controller-service
    match:
    - 'controller service address not provisioned'
    - 'polling k8s controller svc DNS'
    - 'load balancer (?:service/)?controller-service has no address'
    - '\bcontroller-service +LoadBalancer +\S+ +<pending>'
    statuses: [failing, pending]
    needs_time: true
    examples:
    - 'ERROR creating service for controller: attempt count exceeded: controller service address not provisioned'
    - 'polling k8s controller svc DNS, in 3 attempt'
    - {text: load balancer controller-service has no address, kind: service, status: pending}
    - 'controller-service LoadBalancer 192.0.2.17 <pending> 17070:31194/TCP 4m'
    counterexamples:
    - {text: load balancer controller-service has no address, kind: service, status: pending, fresh: true}
  - match: 'load balancer \S+ has no address'
    statuses: [failing, overdue, pending]
    needs_time: true
    examples:
    - {text: load balancer traefik-lb has no address, kind: service, status: pending}
  - match:
    - 'LoadBalancer +\S+ +<pending>'
    - 'error syncing load balancer'
    - 'failed to allocate ip for'
    kinds: log
    examples:
    - 'traefik LoadBalancer 192.0.2.170 <pending> 443:30557/TCP,80:31194/TCP 4m52s'
    - 'Warning SyncLoadBalancerFailed 1m service-controller Error syncing load balancer: failed to ensure load balancer'
    - 'Warning AllocationFailed 3m metallb-controller Failed to allocate IP for "cos/traefik": no available IPs'
    counterexamples:
    - 'traefik LoadBalancer 192.0.2.17 192.0.2.200 80:31194/TCP 4m'
  - kinds: service
    statuses: pending
    needs_time: true
    tier: status
    examples:
    - 'EnsuringLoadBalancer: Ensuring load balancer'

- id: k8s-pvc-unbound
  title: The volume claim is not filled
  tier: cause
  kinds: [log, unit, application, pod, pvc]
  statuses: [failing, overdue]
  key: "{app}"
  summary: No volume is being made for the claim, so the pod cannot start.
  why: >-
    Nothing has provided a volume for the claim[[ {claim}]], so its pod cannot start. Likely the storage class is wrong
    or missing, or its provisioner is not running.
  check: Compare the claim's storage class with those in the cluster, and see whether that class's provisioner is running.
  fix: >-
    Enable or repair the provisioner, or use a class that exists. Juju's --storage and workload-storage take the name of
    a class, not of a provisioner.
  values:
  - 'pvc (?P<claim>[\w.-]+) pending'
  - 'external provisioner \\?["''](?P<provisioner>[^"''\\]+)'
  cleared_by:
  - 'successfully provisioned volume'
  - 'successfully assigned'
  commands:
  - {run: "kubectl get {--context} storageclass", when: caas}
  - {run: "kubectl describe {-n} pvc[[ {claim}]]", when: caas}
  - {run: "juju debug-log {-m} --replay --no-tail --include {log_entity}", when: [live, iaas]}
  rules:
  # jtop writes this message itself.
  - match: 'storage class "(?P<class>[^"]+)" does not exist; it is the provisioner of class "(?P<meant>[^"]+)"'
    tier: certain
    summary: "A provisioner was named in place of {meant|its storage class}."
    why: >-
      The claim asks for the storage class {class|by a wrong name}, but that is the name of a provisioner. The class
      that was meant is {meant|the one that uses it}.
    fix:
    - For an application, set the model's workload-storage to {meant|that class} and deploy it again.
    - say: >-
        For a controller, run juju remove-k8s, then juju add-k8s --storage {meant|CLASS}, and bootstrap again.
      when_not: juju4
    - {say: "On Juju 4, add-k8s --storage does not choose a controller's class.", when: juju4}
    examples:
    - {text: 'storage class "a.io/b" does not exist; it is the provisioner of class "fast"', kind: pvc, status: error}
  - match: 'storage ?class(?:es)?(?:\.storage\.k8s\.io)? \\?"(?P<class>[^"\\]+)\\?" not found'
    summary: "The storage class[[ {class}]] does not exist."
    why: The claim asks for a storage class[[, {class},]] that the cluster does not have.
    examples:
    - 'Warning ProvisioningFailed 11s persistentvolume-controller storageclass.storage.k8s.io "node-local" not found'
    - 'ERROR storage class "fast" not found'
  - match:
    - 'no storage class is set'
    - 'controller storage class not identified'
    - 'config without (?:operator|workload)-storage value'
    - 'no default storage class'
    - 'required addons not enabled for microk8s.*storage'
    - 'storage.{0,2} is not enabled for microk8s'
    - 'microk8s[ .]enable (?:hostpath-)?storage.$'
    - 'storage class for \w+ storage not found'
    - 'no recommended storage configuration'
    summary: The cluster has no storage class to use.
    why: No storage class was named and the cluster has no default one, so nothing makes a volume.
    fix: Enable a storage provider (on MicroK8s, hostpath-storage), and make its class the cluster's default.
    examples:
    - no persistent volumes available for this claim and no storage class is set
    - 'ERROR failed to bootstrap model: controller storage class not identified'
    - ERROR config without operator-storage value not valid.
    - ERROR config without workload-storage value not valid.
    - ERROR no default storage class found
    - 'ERROR required addons not enabled for microk8s, run ''microk8s enable dns storage'''
    - 'ERROR "storage" is not enabled for microk8s'
    - 'please run ''microk8s.enable storage'''
    - ERROR suitable Kubernetes storage class for workload storage not found in cluster
    - ERROR No recommended storage configuration is defined on this cluster.
  - match:
    - 'waiting for a volume to be created'
    - 'ExternalProvisioning'
    summary: The storage provisioner is not making the volume.
    why: >-
      The claim[[ {claim}]] is waiting for its provisioner[[, {provisioner},]] which has not made a volume. Likely it is
      not installed or not running.
    fix: Install or repair the provisioner, or use a storage class whose provisioner runs.
    examples:
    - 'waiting for a volume to be created, either by external provisioner "microk8s.io/hostpath" or manually'
    - 'ERROR unschedulable: pvc storage-controller-0 pending due to ExternalProvisioning'
    counterexamples:
    - {text: 'ExternalProvisioning: waiting for a volume to be created', kind: pvc, status: pending, fresh: true}
  - match:
    - 'pod has unbound'
    - 'PersistentVolumeClaim is not bound'
    - 'persistentvolumeclaim \\?"[^"]+" not found'
    - 'pvc \S+ pending due to'
    - 'failed to provision volume'
    - 'didn.t find available persistent volumes'
    - 'plugin \\?"VolumeBinding'
    examples:
    - {text: '0/1 nodes are available: pod has unbound immediate PersistentVolumeCl...', kind: unit, status: blocked}
    - 'Warning FailedScheduling 1m default-scheduler PersistentVolumeClaim is not bound: "data-db-0"'
    - '0/1 nodes are available: persistentvolumeclaim "data-db-0" not found'
    - 'ERROR unschedulable: pvc storage-controller-0 pending due to WaitForPodScheduled'
    - 'Failed to provision volume with StorageClass "default": invalid AccessModes [ReadWriteMany]'
    - '0/3 nodes are available: 3 node(s) didn''t find available persistent volumes to bind.'
    - 'running PreBind plugin "VolumeBinding": binding volumes: timed out waiting for the condition'
  # A row of kubectl get pvc.
  - match: '^(?:\S+ +)?(?:\w+/)?(?P<claim>[a-z][\w.-]*) +Pending +(?:[\w./-]+ +)?(?:<unset> +)?\d+[smhd]\w*$'
    kinds: log
    examples:
    - 'persistentvolumeclaim/database-0a1b-db-0 Pending microk8s-hostpath 14m'
    counterexamples:
    - 'db-0 0/2 Pending 0 14m'
  - kinds: pvc
    statuses: lost
    tier: status
    title: The claim has lost its volume
    summary: The volume behind this claim no longer exists.
    why: The volume that was bound to the claim[[ {claim}]] no longer exists.
    check: Find out whether the disk behind it still exists in the storage system.
    fix: Create the volume again from that disk, or restore it from a backup.
    examples:
    - 'ClaimLost: Bound claim has lost its PersistentVolume.'
  - kinds: pvc
    statuses: error
    tier: status
    examples:
    - 'VolumeMismatch: Cannot bind to requested volume "pv-1": incompatible accessMode'
  - kinds: pvc
    statuses: pending
    needs_time: true
    tier: status
    examples:
    - waiting for a volume of class "fast"
