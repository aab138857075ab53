# Pods that are not placed, do not start, or keep exiting.
signatures:
- id: k8s-crash-loop
  title: A container keeps exiting
  tier: cause
  kinds: &cluster [log, unit, application, pod]
  statuses: &trouble [failing, overdue]
  key: "{app}"
  summary: "{container|A container} keeps exiting. Its previous log says why."
  why: The container[[ {container}]] starts and then exits, and Kubernetes waits longer before each restart.
  check: Read the log of the run before this one, and the container's last state and exit code.
  fix: Repair the error that it exits with. Kubernetes restarts it by itself.
  values:
  - 'container (?P<container>[\w-]+) was last killed'
  - 'failed container[= ](?P<container>[\w-]+) (?:pod=|in pod )(?P<pod>[a-z0-9-]+)_(?P<namespace>[a-z0-9-]+)\('
  - 'failed container[= ](?P<container>[\w-]+) '
  - '\(container (?P<container>[\w-]+)'
  commands:
  # Without -c, kubectl reads the charm's container, which is seldom the one that failed.
  - {run: "kubectl logs {-n} {pod} --previous -c {container}", when: caas}
  - &describe {run: "kubectl describe {-n} pod {pod}", when: caas}
  - &log {run: "juju debug-log {-m} --replay --no-tail --include {log_entity}", when: live}
  rules:
  - match: 'OOM-?Killed'
    # Monitoring charms log the names of these states when they load their rules.
    unless: &alerts
    - '\balert(?:ing)?[ _]rules?\b'
    - '\balertname\b'
    title: A container runs out of memory
    summary: "{container|A container} was killed for using too much memory."
    why: The container[[ {container}]] was killed for using more memory than its limit, or than the node had left.
    check: Compare the container's memory limit with what the workload needs.
    fix:
    - Raise the limit by the charm's own option, if it has one, or make the workload use less.
    - say: The mem constraint sets it too, but not for the charm container, which later 3.6 releases limit apart.
      when_not: juju>=4.0.11
    - {say: "The mem constraint may not help: Juju 4.0.11 stopped applying it to workloads.", when: juju>=4.0.11}
    commands: [*describe, *log]
    examples:
    - {text: 'unknown container reason "OOMKilled": ', kind: unit, status: error}
    counterexamples:
    - Setting alert rule OOMKilled
    - '{"alertname": "KubeContainerOOMKilled"}'
  - match:
    - 'CrashLoopBackOff'
    - 'crash loop backoff'
    - 'back-off (?:\S+ )?restarting failed container'
    unless: *alerts
    statuses: [failing, waiting, maintenance, allocating]
    examples:
    - 'pod/zookeeper-0 0/1 CrashLoopBackOff 1 13m'
    - {text: 'crash loop backoff: back-off 5m0s rest...', kind: unit, status: error}
    - 'Warning BackOff 2m kubelet Back-off restarting failed container web in pod web-0_m(0a1b)'
    counterexamples:
    - Setting alert rule for CrashLoopBackOff
    - '{"alertname": "PodCrashLoopBackOff"}'
  - &failed-once
    match:
    - '^container error\b'
    - 'RunContainerError'
    - 'ContainerCannotRun'
    - '(?:^|reason \\?")StartError\b'
    kinds: [pod, unit, application, log]
    tier: step
    title: A container has failed
    summary: "{container|A container} has exited with an error. Its log says why."
    why: The container[[ {container}]] could not be started, or has exited with an error.
    check: Read the container's log, and its state and exit code.
    commands:
    - {run: "kubectl logs {-n} {pod} -c {container}", when: caas}
    - *describe
    - *log
    examples:
    - {text: 'container error: ', kind: unit, status: error}
    - 'RunContainerError: failed to create containerd task (container web)'
    - 'ContainerCannotRun: exit code 128 (container web)'
    - 'StartError: exit code 128 (container web)'
    - {text: 'unknown container reason "StartError": ', kind: unit, status: error}
  - <<: *failed-once
    match: '^Error\b'
    kinds: pod
    statuses: error
    tier: topic
    loose: true
    examples:
    - 'Error: exit code 1 (container web)'

- id: k8s-container-config
  title: A container cannot be created
  tier: cause
  kinds: *cluster
  key: "{app}"
  summary: Kubernetes cannot create the container as it is specified.
  why: >-
    Kubernetes cannot create the container[[, because {missing} does not exist]]. The pod refers to a secret or config
    map that is not there, or its security settings do not fit the image.
  check: The pod's events name what is missing or refused.
  fix: Create what is missing, or mend the charm's setting that names it. Kubernetes retries by itself.
  values: '(?P<missing>(?:secret|configmap) "[^"]+") not found'
  commands: [*describe, *log]
  rules:
  - match: 'CreateContainer(?:Config)?Error'
    unless: 'no space left on device'
    examples:
    - {text: 'CreateContainerConfigError: secret "db" not found', kind: pod, status: error}
    counterexamples:
    - 'CreateContainerError: failed to create containerd container: no space left on device'

- id: k8s-unschedulable
  title: No node can take the pod
  tier: cause
  kinds: *cluster
  statuses: *trouble
  key: "{app}"
  follows: k8s-pvc-unbound
  summary: "No node can take the pod[[: {reason}]]."
  why: No node can take the pod[[ ({reason})]]. The nodes are full, not ready, or ruled out by taints or affinity.
  check: Compare what the pod asks for with what each node has left, and look at the nodes' taints and conditions.
  fix: Add a node or free room on one, or lower the application's constraints.
  values:
  - '(?P<reason>insufficient [\w./-]*\w|too many pods|untolerated taint|had taint)'
  - '(?P<reason>didn.t match [\w'' /-]*\w|volume node affinity conflict)'
  cleared_by: 'successfully assigned'
  commands:
  - {run: "kubectl describe {--context} nodes", when: caas}
  - *describe
  - {run: "juju debug-log {-m} --replay --no-tail --include {log_entity}", when: [live, iaas]}
  rules:
  - match:
    - 'node was low on resource: (?P<resource>[\w-]+)'
    - 'node had condition: \[?(?P<resource>\w+)'
    - 'ephemeral local storage usage exceeds'
    - 'usage of emptydir volume'
    - 'node didn.t have enough resource'
    - '^Evicted\b'
    - 'reason \\?"(?:Evicted|OutOf\w+)'
    - '\d/\d+ +Evicted\b'
    title: The node is short of resources
    summary: "The pod was evicted from a node that ran short[[ ({resource})]]."
    why: The node ran short of disk or memory[[ ({resource})]], and Kubernetes evicted or refused the pod to protect it.
    check: Look at the node's conditions and its free disk and memory.
    fix: Free or add disk or memory on the node. The pod is then made again by itself.
    examples:
    - 'The node was low on resource: memory.'
    - 'Pod was rejected: The node had condition: [MemoryPressure].'
    - Pod ephemeral local storage usage exceeds the total limit of containers 1Gi.
    - Usage of EmptyDir volume "cache" exceeds the limit "1Gi".
    - 'Pod was rejected: Node didn''t have enough resource: memory'
    - {text: Evicted, kind: pod, status: error}
    - {text: 'unknown container reason "Evicted": ', kind: unit, status: error}
    - {text: 'unknown container reason "OutOfcpu": ', kind: unit, status: error}
    - 'web-5d9c 0/1 Evicted 0 3h'
  - match:
    - '\d+/\d+ nodes are available'
    - 'no nodes available to schedule'
    - 'no nodes are available that match'
    - 'FailedScheduling'
    - 'controller pod: unschedulable'
    - '\d (?:insufficient (?:cpu|memory)|too many pods)'
    - 'didn.t trigger scale-up'
    - 'node\(s\) (?:had (?:untolerated )?taint|didn.t match)'
    examples:
    - '0/2 nodes are available: 2 node(s) were unschedulable.'
    - no nodes available to schedule pods
    - 'No nodes are available that match all of the predicates: Insufficient pods (3).'
    - 'Warning FailedScheduling 3m default-scheduler skip schedule deleting pod: m/db-0'
    - 'ERROR timed out waiting for controller pod: unschedulable:'
    - 2 Insufficient cpu.
    - 3 Insufficient memory.
    - 1 Too many pods.
    - 'pod didn''t trigger scale-up: 1 max node group size reached'
    - '1 node(s) had untolerated taint {node.kubernetes.io/disk-pressure: }'
    - 3 node(s) didn't match Pod's node affinity/selector.
    counterexamples:
    - '0/2 nodes are available: pod has unbound immediate PersistentVolumeClaims.'
  - kinds: pod
    statuses: unschedulable
    tier: status
    examples:
    - Scheduling is blocked due to non-empty scheduling gates

- id: k8s-controller-pod-timeout
  title: The controller's pod did not start
  tier: step
  kinds: log
  key: none
  retry: maybe
  follows: &pod-faults
  - k8s-pvc-unbound
  - k8s-unschedulable
  - k8s-crash-loop
  - k8s-loadbalancer-pending
  - image-pull-tag-missing
  - image-pull-backoff
  - image-pull-auth
  - image-pull-rate-limit
  summary: The controller's pod did not start in time. Juju omits why.
  why: >-
    The controller's pod did not start in time, and Juju does not pass on the reason. Likely an image could not be
    pulled, or the cluster's storage or DNS was not ready.
  check: >-
    Juju deletes the evidence when it gives up, so look at the pod while bootstrap runs. Run jtop in a second terminal.
  fix: Wait until the cluster's own pods are ready, repair what the pod's events show, and bootstrap again.
  commands:
  - kubectl get pods {--context} --all-namespaces
  - kubectl describe {-n} pod controller-0
  rules:
  - match:
    - 'timed out waiting for controller pod'
    - 'fetching pods. status for controller'
    - 'creating statefulset for controller: .*(?:deadline exceeded|timeout)'
    examples:
    - 'timed out waiting for controller pod: pending: -'
    - 'ERROR fetching pods'' status for controller: pod "controller-0" not found'
    - 'ERROR creating statefulset for controller: context deadline exceeded'
    - 'ERROR creating statefulset for controller: waiting for pod: timeout'
    counterexamples:
    - 'ERROR creating statefulset for controller: invalid reference format'
  - match: 'creating statefulset for controller: .*\bpod\b'
    tier: topic
    summary: The controller's pod did not start.
    why: Bootstrap failed while it waited for the controller's pod. The pod's events and logs say why.
    examples:
    - 'ERROR failed to bootstrap model: creating statefulset for controller: pod failed: Error'

- id: stuck-workload-container
  title: The workload's container is not ready
  severity: warning
  needs_time: true
  tier: topic
  kinds: [unit, application]
  statuses: [overdue, blocked]
  key: "{app}"
  follows: *pod-faults
  summary: The workload's container or its service has not come up.
  why: The workload's container has not started, or the service in it does not come up.
  check: Look at the pod's events. If the container runs, look at pebble services and pebble logs inside it.
  fix: Repair what the pod's events or the service's log show.
  cleared_by: 'ran "[\w-]+-pebble-ready" hook'
  commands:
  - *describe
  - {run: "kubectl logs {-n} {pod} --all-containers --tail 50", when: caas}
  - *log
  rules:
  - match:
    - 'pebble\.ConnectionError'
    - 'could not connect to pebble'
    # Only a socket's path can be missing, and Pebble's is the one that a charm opens by URL.
    - '<urlopen error \[Errno 2\] '
    # Pebble is there, but slow or dropping the call: that is pebble-unreachable.
    unless: 'timed out'
    kinds: exception
    when: caas
    tier: cause
    retry: yes
    summary: The charm could not reach Pebble in the workload's container.
    why: The charm could not reach Pebble, so the workload's container had not started or was restarting.
    check: See whether the workload's container is running, and whether it has restarted.
    fix: Wait for the container, or repair what stops it.
    examples:
    - 'ops.pebble.ConnectionError: [Errno 111] Connection refused'
    - 'urllib.error.URLError: <urlopen error [Errno 2] No such file or directory>'
    - 'RuntimeError: Could not connect to Pebble: socket not found at ''/charm/containers/web/pebble.socket'''
    counterexamples:
    - 'ops.pebble.ConnectionError: timed out'
  - match:
    - 'pebble poll failed'
    - 'pebble\.ConnectionError'
    - 'could not connect to pebble'
    - 'pebble\.socket.{0,40}(?:no such file|connection refused|not found)'
    # Pebble answered, and it was the hook that failed.
    unless: 'failed to send pebble-ready event'
    kinds: log
    examples:
    - 'ERROR juju.worker.uniter pebble poll failed for container "web": failed to get pebble info'
    - 'ops.pebble.ConnectionError: [Errno 2] No such file or directory'
    - 'ERROR juju-log Could not connect to Pebble'
    - 'dial unix /charm/containers/web/pebble.socket: connect: no such file or directory'
    - 'dial unix /charm/containers/web/pebble.socket: connect: connection refused'
    - 'cannot communicate with server: socket "/charm/containers/web/pebble.socket" not found'
    counterexamples:
    - 'ERROR juju.worker.uniter pebble poll failed for container "web": failed to send pebble-ready event: hook failed'
  - kinds: pod
    statuses: [pending, starting]
    tier: status
    examples:
    - running init container charm-init
