# Failures in a cluster, as Kubernetes words them and as Juju passes them on.
signatures:
- id: image-pull-tag-missing
  title: The image does not exist
  precedence: 86
  kinds: &cluster [log, unit, application, pod]
  statuses: &trouble [failing, overdue]
  key: "{app}"
  summary: The registry has no image with that name and tag.
  why: The registry answered, and has no image[[ {image}]] with that name and tag for this architecture.
  check: Look the tag up in the registry, and see where the reference comes from (a resource, the base, or caas-image-repo).
  fix: Correct the reference, or publish the image. The kubelet then pulls again by itself.
  values: &image ['image:? \\*"(?P<image>[^"\\\s]+)', 'reference \\*"(?P<image>[^"\\\s]+)']
  cleared_by: &pulled 'successfully pulled image \\*"(?P<image>[^"\\\s]+)'
  commands: &pod
  - kubectl describe {-n} pod {pod}
  - {run: "juju resources {-m} {app}", when: live}
  rules:
  - match: '(?P<image>[\w./:-]*jujud-operator:(?P<tag>(?P<release>\d+\.\d+(?:\.\d+|-[a-z]+\d+))\.\d+))\b'
    also: 'failed to pull|back-?off|ErrImagePull|pull error|failed to resolve|not found|manifest unknown'
    unless: 'too ?many ?requests|401 unauthorized|pull access denied'
    precedence: 93
    key: none
    title: Juju's agent image was never published
    summary: "The four-part tag[[ {tag}]] was likely never published."
    why: >-
      The image tag[[ {tag}]] was likely never published, as its four parts mark a locally built agent. A client
      that is not released yet falls back to one when the released stream has no agent for it. Any timeout in the message
      is beside the point.
    check: See whether your juju comes from a candidate or edge channel, and what agent-stream is set to.
    fix: Bootstrap again with --config agent-stream=proposed, or with the --agent-version of a released Juju.
    commands:
    - juju version
    - juju bootstrap <cloud> --config agent-stream=proposed
  - match:
    - 'manifest unknown|manifest for \S+ not found|code = NotFound|: not found\b|404 not found|name unknown|tag \S+ not found|repository \S+ not found'
    - 'no match for platform|no matching manifest for|no image found in (?:manifest list|image index)'
    also: '%{pull}'
    unless: 'pull access denied|may require'
  - match: '(?:jujud-operator|juju-db|charm-base)[:@]\S+(?: is)? not found'
  - match: 'InvalidImageName|invalid reference format|couldn.t parse image (?:reference|name)|ErrImageNeverPull'
    summary: The image reference is not usable as written.
    why: The image reference[[ {image}]] is not a valid one, or names an image that is not on the node and may not be pulled.

- id: image-pull-auth
  title: The registry refuses the pull
  precedence: 85
  kinds: *cluster
  statuses: *trouble
  key: "{app}"
  summary: The registry refused the credentials for this image.
  why: >-
    The registry refused to hand over {image|the image}. The credentials are missing, wrong or expired; some registries
    also answer this way when the repository's name is mistyped.
  check: Check the name, then pull the image by hand with the credentials from the image resource or caas-image-repo.
  fix: Attach the resource again with valid credentials, or correct those in caas-image-repo.
  values: *image
  cleared_by: *pulled
  commands: *pod
  rules:
  - match: 'pull access denied|may require .docker login|no basic auth credentials|requested access to the resource is denied|failed to authorize: '
    unless: &not-refused 'dial tcp|i/o timeout|no such host|handshake timeout|connection reset|x509: |: eof|\b50[0234] [a-z]'
  - match: 'unauthori[sz]ed|authentication required|403 forbidden|authorization failed|insufficient_scope|denied: |invalid username/password'
    also: '%{pull}|oci image|image resource|/manifests/'
    unless: *not-refused

- id: image-pull-rate-limit
  title: The registry's pull limit is reached
  precedence: 87
  kinds: *cluster
  statuses: *trouble
  key: none
  summary: The registry's rate limit is used up. It resets with time.
  why: The registry is limiting pulls[[ of {image}]]. The allowance for anonymous pulls is shared by everyone behind one address.
  check: See whether the nodes pull without logging in, and who else shares their address.
  fix: Log the nodes in to the registry, use a mirror, or change caas-image-repo. Otherwise wait; the kubelet keeps trying.
  values: *image
  cleared_by: *pulled
  commands: *pod
  rules:
  - match: 'toomanyrequests: |pull rate limit|pull QPS exceeded'
  - match: 'too many requests|rate.?limit|rate exceeded'
    also: '%{pull}|/manifests/'

- id: image-pull-backoff
  title: The image cannot be pulled
  precedence: 70
  kinds: *cluster
  statuses: *trouble
  key: "{app}"
  follows: [image-pull-tag-missing, image-pull-auth, image-pull-rate-limit]
  summary: The node cannot pull the image. The pod's events say why.
  why: >-
    The node cannot pull {image|the image}, and this message does not say why. It may be the tag, the credentials, a rate
    limit, the network or the node's disk.
  check: The pod's "Failed to pull image" event has the reason.
  fix: Repair what the event shows. The kubelet retries by itself, at most five minutes apart.
  values: *image
  cleared_by: *pulled
  commands: *pod
  rules:
  - match: &pull-failed 'failed to pull (?:and unpack )?image|ErrImagePull|image pull error|ImagePullBackOff|back-off pulling image|failed to resolve (?:reference|image)'
    also: '%{network}'
    precedence: 73
    summary: The node cannot reach the image's registry.
    why: The node cannot reach the registry to pull {image|the image}. The network is in the way, likely DNS, a proxy, a firewall or a certificate.
    check: Reach the registry from the node itself. The container runtime has proxy settings of its own; Juju's do not apply to it.
    fix: Repair the node's DNS or route, or give the container runtime the proxy. The kubelet retries by itself.
  - match: *pull-failed
    also: 'no space left on device'
    precedence: 73
    summary: The node has no disk space for the image.
    why: The node ran out of disk space while pulling {image|the image}.
    check: Look at the free space where the container runtime keeps its images.
    fix: Free or add disk on the node. The kubelet retries by itself.
  - {match: *pull-failed, statuses: [failing, waiting, allocating]}

- id: k8s-loadbalancer-pending
  title: The load balancer has no address
  precedence: 75
  kinds: [log, unit, application, service, pod]
  statuses: [failing, waiting]
  key: "{app}"
  summary: Nothing in the cluster gives the load balancer an address.
  why: >-
    The LoadBalancer service[[ {service}]] has no external address, likely because nothing in the cluster hands them out or
    the pool is used up. Kubernetes reports no error for this; it just waits.
  check: See whether the cluster has a load balancer provider, such as MetalLB or the cloud's own, with a free address.
  fix: Enable a load balancer provider, or widen its range of addresses.
  values:
  - 'load balancer (?P<service>\S+) has no address'
  - '(?:^|\s)(?:service/)?(?P<service>[\w-]+) +LoadBalancer +\S+ +<pending>'
  cleared_by: 'starting controller pod|downloading images'
  commands:
  - kubectl get services {-n}
  - kubectl describe {-n} service {service}
  rules:
  - match: 'waiting for controller service address fully provisioned'
    precedence: 88
    summary: &service-summary The controller's service gets no address. DNS is not at fault.
    why: &service-why >-
      Nothing gives the controller's LoadBalancer service an address. Juju chose that type of service from the kind of cloud,
      and calls the wait "polling DNS", but DNS is not at fault.
    fix: &service-fix Provide a load balancer, such as MetalLB or the cloud's own, or bootstrap again with another controller-service-type.
    commands: &service-commands
    - kubectl get services {--context} --all-namespaces
    - juju bootstrap <cloud> --config controller-service-type=cluster
  - match:
    - 'controller service address not provisioned|polling k8s controller svc DNS'
    - 'load balancer (?:service/)?controller-service has no address|\bcontroller-service +LoadBalancer +\S+ +<pending>'
    statuses: [failing, pending]
    needs_time: true
    precedence: 87
    summary: *service-summary
    why: *service-why
    fix: *service-fix
    commands: *service-commands
  - {kinds: service, statuses: pending, needs_time: true, precedence: 10}
  - match: 'load balancer \S+ has no address'
    statuses: [failing, overdue, pending]
    needs_time: true
  - match: 'LoadBalancer +\S+ +<pending>|SyncLoadBalancerFailed|error syncing load balancer|failed to allocate ip for'
    kinds: log
  - match:
    - 'gateway address (?:is )?unavailable|unable to (?:obtain|get|fetch|determine) .{0,30}(?:load ?balancer|external (?:ip|address))'
    - 'gateway .{0,30}(?:has no|does not have an?) (?:external )?(?:ip|address)'
    - 'load ?balancer.{0,40}(?:no (?:external )?(?:ip|address)|pending|unable to obtain|not (?:ready|available|assigned))'
    - '\b(?:missing|no) .{0,30}(?:load ?balancer.{0,12}(?:ip|address)|external ip)|\bmetallb\b.{0,20}(?:enabled|installed|missing|required)|(?:enable|is) metallb|service has no (?:\w+ )?(?:ip|address)'
    kinds: [unit, application]
    unless: 'relation|integration|loadbalancer-(?:in|ex)ternal'
    precedence: 49
  - match: '^waiting for (?:an? |the )?(?:ip|gateway|ingress|external|public|service) (?:ip )?address|waiting for .{0,30}(?:load ?balancer|external ip)'
    kinds: [unit, application]
    unless: 'relation|integration|kubeapi|loadbalancer-(?:in|ex)ternal'
    needs_time: true
    precedence: 48

- id: k8s-pvc-unbound
  title: The volume claim is not filled
  precedence: 80
  kinds: [log, unit, application, pod, pvc]
  statuses: *trouble
  key: "{app}"
  summary: No volume is being made for the claim, so the pod cannot start.
  why: >-
    Nothing has provided a volume for the claim[[ {claim}]], so its pod cannot start. Likely the storage class is wrong or
    missing, or its provisioner is not running.
  check: Compare the claim's storage class with those in the cluster, and see whether that class's provisioner is running.
  fix: Enable or repair the provisioner, or use a class that exists. juju add-k8s --storage takes the name of a class, not of a provisioner.
  values:
  - 'pvc (?P<claim>[\w.-]+) pending'
  - 'external provisioner \\?["''](?P<provisioner>[^"''\\]+)'
  cleared_by: 'successfully provisioned volume|successfully assigned'
  commands:
  - kubectl get {--context} storageclass
  - kubectl describe {-n} pvc[[ {claim}]]
  rules:
  - {kinds: pvc, statuses: error, precedence: 12}
  - {kinds: pvc, statuses: pending, needs_time: true, precedence: 10}
  - kinds: pvc
    statuses: lost
    precedence: 12
    title: The claim has lost its volume
    summary: The volume behind this claim no longer exists.
    why: The volume that was bound to the claim[[ {claim}]] no longer exists.
    check: Find out whether the disk behind it still exists in the storage system.
    fix: Create the volume again from that disk, or restore it from a backup.
  - match: 'storage class "(?P<class>[^"]+)" does not exist; it is the provisioner of class "(?P<meant>[^"]+)"'
    precedence: 91
    summary: "A provisioner was named in place of {meant|its storage class}."
    why: >-
      The claim asks for the storage class {class|by a wrong name}, but that is the name of a provisioner. The class that was
      meant is {meant|the one that uses it}.
    fix: Register the cluster again with juju add-k8s --storage {meant|CLASS}, then bootstrap or deploy again.
  - match: 'storage ?class(?:es)?(?:\.storage\.k8s\.io)? \\?"(?P<class>[^"\\]+)\\?" (?:not found|does not exist)'
    precedence: 84
    summary: "The storage class[[ {class}]] does not exist."
    why: The claim asks for a storage class[[, {class},]] that the cluster does not have.
  - match:
    - 'no persistent volumes available for this claim|no storage class is set|controller storage class not identified'
    - 'config without (?:operator|workload)-storage value|no (?:default|suitable) storage class|required addons not enabled for microk8s.*storage|storage.{0,2} is not enabled for microk8s|microk8s[ .]enable (?:hostpath-)?storage.$'
    - 'storage class for \w+ storage not found|no recommended storage configuration|storage-class \S+ not found'
    precedence: 83
    summary: The cluster has no storage class to use.
    why: No storage class was named and the cluster has no default one, so nothing makes a volume.
    fix: Enable a storage provider (on MicroK8s, hostpath-storage), and make its class the default or name it in juju add-k8s --storage.
  - match: 'waiting for a volume to be created|ExternalProvisioning'
    precedence: 82
    summary: The storage provisioner is not making the volume.
    why: The claim[[ {claim}]] is waiting for its provisioner[[, {provisioner},]] which has not made a volume. Likely it is not installed or not running.
    fix: Install or repair the provisioner, or use a storage class whose provisioner runs.
  - match:
    - 'pod has unbound|unbound (?:immediate )?PersistentVolumeClaims?|PersistentVolumeClaim is not bound|persistentvolumeclaim \\?"[^"]+" not found'
    - 'pvc \S+ pending due to|\bProvisioningFailed\b.*(?:volume|storage)|failed to provision volume|didn.t find available persistent volumes|plugin \\?"VolumeBinding'
  - match: '^(?:\S+ +)?(?:persistentvolumeclaim/)?(?P<claim>[a-z][\w.-]*) +Pending +(?:[\w./-]+ +)?(?:<unset> +)?\d+[smhd]\w*$'
    kinds: log

- id: k8s-controller-pod-timeout
  title: The controller's pod did not start
  precedence: 57
  kinds: log
  key: none
  retry: maybe
  follows: [k8s-pvc-unbound, k8s-unschedulable, k8s-crash-loop, k8s-loadbalancer-pending, image-pull-tag-missing, image-pull-backoff, image-pull-auth, image-pull-rate-limit]
  summary: The controller's pod did not start in time. Juju omits why.
  why: >-
    The controller's pod did not start in time, and Juju does not pass on the reason. Likely an image could not be pulled,
    or the cluster's storage or DNS was not ready.
  check: Juju deletes the evidence when it gives up, so look at the pod while bootstrap runs. Run jtop in a second terminal.
  fix: Wait until the cluster's own pods are ready, repair what the pod's events show, and bootstrap again.
  commands:
  - kubectl get pods --all-namespaces
  - kubectl describe {-n} pod controller-0
  rules:
  - match:
    - 'timed out waiting for controller pod|fetching pods. status for controller|controller pod .{0,20}not (?:found|running|ready)'
    - 'creating statefulset for controller: .*(?:pod .{0,30}not found|deadline exceeded|timed? ?out)'
  - match: 'creating statefulset for controller'
    also: 'failed to bootstrap|^ERROR'
    precedence: 30
    summary: The controller's pod did not start.
    why: Bootstrap failed while it waited for the controller's pod. Likely the pod could not be scheduled or one of its containers failed.

- id: k8s-crash-loop
  # Monitoring charms log the names of these states when they load their rules.
  unless: '\balert(?:ing)?[ _]rules?\b|\balertname\b'
  title: A container keeps exiting
  precedence: 72
  kinds: *cluster
  statuses: *trouble
  key: "{app}"
  summary: "{container|A container} keeps exiting. Its previous log says why."
  why: The container[[ {container}]] starts and then exits, and Kubernetes waits longer before each restart.
  check: Read the log of the run before this one, and the container's last state and exit code.
  fix: Repair the error that it exits with. Kubernetes restarts it by itself.
  values:
  - 'failed container[= ](?P<container>[\w-]+) (?:pod=|in pod )(?P<pod>[a-z0-9-]+)_(?P<namespace>[a-z0-9-]+)\('
  - 'failed container[= ](?P<container>[\w-]+) '
  - 'container (?P<container>[\w-]+) was last killed'
  commands:
  - kubectl logs {-n} {pod} --previous[[ -c {container}]]
  - kubectl describe {-n} pod {pod}
  - {run: "juju debug-log {-m} --replay --no-tail --include {unit}", when: live}
  rules:
  - match: 'OOMKilled|OOM-killed'
    precedence: 78
    title: A container runs out of memory
    summary: "{container|A container} was killed for using too much memory."
    why: The container[[ {container}]] was killed for using more memory than its limit, or than the node had left.
    check: Compare the container's memory limit with what the workload needs.
    fix: Raise the limit, by the mem constraint or the charm's own option, or make the workload use less.
  - match: 'CrashLoopBackOff|crash loop backoff|back-off (?:\S+ )?restarting failed container'
    statuses: [failing, waiting, maintenance, allocating]
  - match: ['^container error\b', 'RunContainerError|ContainerCannotRun|reason \\?"StartError|^StartError:']
    precedence: 69
  - {match: '^Error\b', kinds: pod, statuses: error, precedence: 20, loose: true}

- id: k8s-container-config
  title: A container cannot be created
  precedence: 71
  kinds: *cluster
  key: "{app}"
  summary: Kubernetes cannot create the container as it is specified.
  why: Kubernetes cannot create the container[[, because {missing} does not exist]]. The pod refers to a secret or config map that is not there, or its security settings do not fit the image.
  check: The pod's events name what is missing or refused.
  fix: Create what is missing, or mend the charm's setting that names it. Kubernetes retries by itself.
  values: '(?P<missing>(?:secret|configmap) "[^"]+") not found'
  commands: *pod
  rules:
  - match: 'CreateContainer(?:Config)?Error'

- id: k8s-unschedulable
  title: No node can take the pod
  precedence: 68
  kinds: *cluster
  statuses: *trouble
  key: "{app}"
  follows: k8s-pvc-unbound
  summary: "No node can take the pod[[: {reason}]]."
  why: No node can take the pod[[ ({reason})]]. The nodes are full, not ready, or ruled out by taints or affinity.
  check: Compare what the pod asks for with what each node has left, and look at the nodes' taints and conditions.
  fix: Add a node or free room on one, or lower the application's constraints.
  values: '(?P<reason>insufficient [\w./-]*\w|too many pods|untolerated taint|had taint|didn.t match [\w'' /-]*\w|volume node affinity conflict)'
  cleared_by: 'successfully assigned'
  commands:
  - kubectl describe {--context} nodes
  - kubectl describe {-n} pod {pod}
  rules:
  - {kinds: pod, statuses: unschedulable, precedence: 12}
  - match:
    - 'node was low on resource: (?P<resource>[\w-]+)|node had condition: \[?(?P<resource>\w+)|ephemeral local storage usage exceeds|usage of emptydir volume'
    - '^Evicted\b|reason \\?"(?:Evicted|OutOf\w+)|\d/\d+ +Evicted\b|node didn.t have enough resource'
    precedence: 74
    title: The node is short of resources
    summary: "The pod was evicted from a node that ran short[[ ({resource})]]."
    why: The node ran short of disk or memory[[ ({resource})]], and Kubernetes evicted or refused the pod to protect it.
    check: Look at the node's conditions and its free disk and memory.
    fix: Free or add disk or memory on the node. The pod is then made again by itself.
  - match:
    - '\d+/\d+ nodes are available|no nodes available to schedule|FailedScheduling|controller pod: unschedulable'
    - '\d insufficient (?:cpu|memory|pods|ephemeral)|\d too many pods|no nodes are available that match|didn.t trigger scale-up|node\(s\) (?:had (?:untolerated )?taint|didn.t match|were unschedulable)'

- id: stuck-workload-container
  title: The workload's container is not ready
  severity: warning
  needs_time: true
  precedence: 43
  kinds: [unit, application]
  statuses: [overdue, blocked]
  key: "{app}"
  follows: [k8s-crash-loop, k8s-pvc-unbound, k8s-unschedulable, image-pull-tag-missing, image-pull-backoff, image-pull-auth, image-pull-rate-limit]
  summary: The workload's container or its service has not come up.
  why: The workload's container has not started, or the service in it does not come up.
  check: Look at the pod's events. If the container runs, look at pebble services and pebble logs inside it.
  fix: Repair what the pod's events or the service's log show.
  cleared_by: 'ran "[\w-]+-pebble-ready" hook'
  commands:
  - {run: "kubectl describe {-n} pod {pod}", when: caas}
  - {run: "kubectl logs {-n} {pod} --all-containers --tail 50", when: caas}
  - {run: "juju debug-log {-m} --replay --no-tail --include {unit}", when: live}
  rules:
  - {kinds: pod, statuses: [pending, starting], precedence: 10}
  - match:
    - '(?:waiting|wait) (?:for|on|to connect to) .{0,40}(?:pebble|\bcontainers?\b)|(?:cannot|can.t|unable to|failed to|could not) connect to .{0,30}(?:pebble|container)'
    - '(?:pebble|containers?|\bpod)\b.{0,30}(?:not|isn.t) (?:yet )?(?:ready|available|started|up|reachable|connect)|waiting for (?:the )?pod\b|pod start-?up|workload (?:is )?not (?:yet )?(?:ready|available|up)|waiting for (?:the )?workload|containers with (?:unready|incomplete) status|container (?:is )?starting|waiting to connect to (?:the )?workload|resource limits? patch|PodInitializing|ContainerCreating'
    unless: 'container.runtime|relation|integration'
  - {match: 'pebble', precedence: 24, statuses: overdue, loose: true}
  - match:
    - '^(?:re)?starting\b|^initiali[sz]ing \S+$|^waiting to start\b'
    - '(?:waiting|awaiting) .{0,40} to (?:start|come up|be (?:up|running|started)|accept|become (?:healthy|active))|waiting (?:for|on) (?:the )?(?:[\w-]+ )?(?:services?|server|daemon|api)\b'
    - '\b(?:services?|server|daemon|api)\b.{0,20} not (?:yet )?(?:ready|available|started|up)\b|^\S+ (?:is )?not (?:yet )?ready(?: yet)?\.*$'
    unless: 'relation|integration'
    statuses: overdue
    precedence: 21
    loose: true
    title: The workload has not come up
    summary: The charm is still waiting for its service to come up.
    why: "{app|The charm} is still waiting for a service to come up. Likely it fails as it starts, or its container is not running."
    check: Read the service's own log on the unit. On Kubernetes, look at the pod's events too.
  - match: 'pebble poll failed|pebble\.ConnectionError|could not connect to pebble|pebble\.socket.{0,40}(?:no such file|connection refused|not found)'
    kinds: log

- id: k8s-api-error
  title: Kubernetes refused or did not answer
  precedence: 65
  kinds: [log, unit, application, pod, model]
  key: "{app}"
  retry: maybe
  summary: The Kubernetes API refused a change.
  why: The Kubernetes API refused a change. Likely another manager owns the field, the object is not valid, the login lacks a right, or an admission rule or quota forbids it.
  check: The log has the API's whole answer, which names the object and the rule.
  fix: Remove the conflict or change the setting that is refused.
  commands:
  - kubectl get events {-n} --sort-by=.lastTimestamp
  - juju debug-log {-m} --replay --no-tail --level ERROR
  rules:
  - match:
    - 'failed to open kubernetes client|unable to determine legacy status for namespace|kubernetes cluster unreachable'
    - 'the connection to the server \S+ was refused|unable to connect to the server: '
    key: none
    summary: The Kubernetes API cannot be reached or refuses the login.
    why: Juju cannot use the Kubernetes API at the address that it has for the cluster. An address that works from your computer, such as 127.0.0.1, may not work from the controller.
    check: Compare the cloud's endpoint, certificate and credential with those that the cluster has now.
    fix: Start the cluster, or register an endpoint that the controller can reach with juju update-k8s.
    commands: [kubectl cluster-info, juju clouds]
  - match: '(?:get|post|put|patch|delete) \\?"https://[^" ]+/(?:api/v1|apis/[\w.]+/v\w+|version)\b[^" ]*": '
    also: '%{network}'
    unless: 'MAAS'
    key: none
    precedence: 59
    summary: The Kubernetes API cannot be reached.
    why: A call to the Kubernetes API got no proper answer. The cluster is down or overloaded, or the route, a proxy or its certificate is wrong.
    check: Reach the cluster's endpoint from where the call was made.
    fix: Start the cluster or repair the route. Behind a proxy, add the cluster's addresses to the no-proxy settings.
  - match:
    - 'apply failed with \d+ conflicts?|admission webhook .{1,80}denied|failed calling webhook|violates PodSecurity|forbidden: exceeded quota|forbidden: failed quota'
    - 'field is immutable|updates to statefulset spec for fields other|because it is being terminated|server could not find the requested resource|no matches for kind'
    - '(?:kubernetes|k8s) resources? (?:\w+ )?failed|failed (?:to )?(?:apply|create|patch|creating|applying) .{0,20}(?:kubernetes|k8s) (?:resource|object|service)|failed to apply (?:resource limit patch|manifests)|(?:k8s|pod).spec failed'
    - '(?:failed|unable) to (?:connect to|reach|access|query) (?:the )?(?:kubernetes|k8s)\b|(?:kubernetes|k8s) (?:api|cluster)(?: server)? (?:is )?(?:error|unavailable|not (?:accessible|reachable))|server has asked for the client to provide credentials'
    - 'operation cannot be fulfilled on|\b(?:service|statefulset|deployment|ingress)(?:\.\w+)* \\?"[^"]+" is invalid: |(?:creating|ensuring|applying|patching) (?:or updating )?(?:custom resource definition|statefulset|service account|cluster role|namespace)s?\b[^:]{0,60}: .*(?:forbidden|invalid|already exists|unauthorized)'
    - '(?:failed|unable) to (?:apply|create|patch|update|delete|get|list|reconcile) (?:the |an? )?(?:\w+ )?%{k8s-object}\b|not all resources found in cluster|server is currently unable to handle the request|cannot load k8s cluster metadata'
    - 'is forbidden: user \\*"[^"]+" cannot|(?:creating|ensuring|applying|patching|listing|updating) %{k8s-object}\b[^:]{0,80}: .*(?:forbidden|invalid|unauthorized|conflict)'
  - {match: '\bApiError\b', kinds: [unit, application], precedence: 48}
  - {match: 'lightkube\.core\.exceptions\.ApiError|kubernetes\.client\.\w+\.ApiException', unless: 'not found|\(404\)', kinds: log, precedence: 48}
  - kinds: pod
    statuses: missing
    precedence: 12
    summary: Kubernetes refuses to create the pod.
    why: Kubernetes refuses to create the pod. Likely a quota, an admission rule or a missing service account forbids it.
    check: The StatefulSet's or ReplicaSet's FailedCreate event has the reason.
