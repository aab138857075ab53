# A controller or a new machine does not answer.
signatures:
- id: controller-unreachable
  title: The controller cannot be reached
  tier: step
  kinds: log
  key: none
  follows:
  - k8s-loadbalancer-pending
  - k8s-pvc-unbound
  - k8s-crash-loop
  - k8s-unschedulable
  - image-pull-tag-missing
  - image-pull-backoff
  - image-pull-auth
  - image-pull-rate-limit
  - juju-upgrade-blocked
  summary: "Nothing answers at the controller's address[[ {address}]]."
  why: >-
    Juju gets no answer from the controller's API[[ at {address}]]. The controller is down or still starting, there is
    no route to it, or a proxy is in the way.
  check: Test port 17070 from here, look at the proxy variables, and see whether the controller's machine or pod is up.
  fix: Start the controller or open the route. Behind a proxy, add the controller's addresses to NO_PROXY.
  values: 'dial tcp (?P<address>[\w.:\[\]-]+:\d+)'
  cleared_by: 'successfully connected to|connection established to|^bootstrap(?:ping)? (?:of \S+ )?complete'
  commands:
  - juju status {-m} --debug
  - juju controllers
  - env | grep -i _proxy
  rules:
  - match:
    - 'cannot connect to k8s api server'
    - 'starting proxy for api connection'
    - 'connecting k8s proxy'
    tier: cause
    summary: The tunnel to the controller's pod cannot be opened.
    why: >-
      Juju reaches this controller through the Kubernetes API, and cannot open that tunnel. The cluster is down, has a
      new address or certificate, or the controller's pod is not running.
    check: See whether kubectl can reach the cluster, and whether the pod controller-0 is running.
    fix: >-
      Start the cluster or the pod. If the cluster's address has changed, run juju update-k8s with --client; other than
      for MicroK8s, give it the cloud's new definition with -f. That does not renew a CA certificate.
    commands:
    - kubectl get pods {--context} --all-namespaces -l app.kubernetes.io/name=controller
    - juju update-k8s {cloud} --client
    examples:
    - "ERROR cannot connect to k8s api server; try running 'juju update-k8s --client <k8s cloud name>'"
    - 'ERROR starting proxy for api connection: context deadline exceeded'
    - 'ERROR connecting k8s proxy: waiting for pod controller-0 to become ready'
  - match: 'failed to connect to (?P<address>\S+) port 17070'
    title: A machine cannot reach the controller
    summary: The machine cannot reach the controller.
    why: >-
      Nothing answers on port 17070 of the controller[[ at {address}]]. A new machine downloads its agent from there, and
      stays pending until it can.
    check: From the machine, test port 17070 of each of the controller's addresses.
    fix: Open the route, and any firewall or security group on it. A new machine keeps trying by itself.
    commands:
    - juju show-machine {-m} {machine}
    - ssh ubuntu@<machine-address> nc -vz {address} 17070
    examples:
    - 'curl: (28) Failed to connect to 192.0.2.1 port 17070 after 20001 ms: Timeout was reached'
  # A controller's agent dials its own API, which is not up for the first seconds after each start.
  - match: '"api-caller" .*dial tcp (?:127\.0\.0\.1|\[::1\]):17070'
    needs_time: true
    summary: The controller's own API has not come up.
    why: >-
      The controller's agent cannot reach its own API. That is normal for some seconds after a start; if it lasts,
      something keeps the API server from starting, often its database.
    check: Read the controller's log for the first error of another worker.
    fix: Repair what that error names, and look at the controller's free disk and memory.
    commands:
    - {run: ssh ubuntu@<address> sudo tail -n 100 /var/log/juju/machine-0.log, when: iaas}
    - {run: "kubectl logs {-n} controller-0 -c api-server", when: caas}
    examples:
    - '"api-caller" manifold worker returned unexpected error: unable to connect to API: dial tcp 127.0.0.1:17070'
    - '"api-caller" manifold worker returned unexpected error: unable to connect to API: dial tcp [::1]:17070'
    counterexamples:
    - 'ERROR unable to connect to API: dial tcp 127.0.0.1:17070: connect: connection refused'
  - match:
    - '^ERROR (?:[a-z ]+(?:"[^"]*")?: )*connection is shut down$'
    - '^ERROR health ping timed out'
    - 'Juju\w*Error: connection is shut down'
    - '^Error: .*->\S+:17070: \w+: connection reset'
    retry: yes
    title: The connection to the controller broke
    summary: The connection ended while the command was running.
    why: >-
      The connection to the controller ended in the middle of the command. The controller restarted or was too busy to
      answer, or the network or a tunnel dropped.
    check: See whether the controller answers now, and read its log from that time.
    fix: Run the command again. If this recurs, look at the controller's load, memory and restarts.
    commands:
    - juju status {-m} --debug
    - juju debug-log -m [[{controller}:]]controller --replay --no-tail --level WARNING
    examples:
    - 'ERROR cannot list models: connection is shut down'
    - 'ERROR cannot deploy bundle: cannot add charm "ch:web": connection is shut down'
    - ERROR health ping timed out after 30s
    - 'JujuAPIError: connection is shut down'
    - 'Error: Client Error read tcp 192.0.2.7:57998->192.0.2.1:17070: read: connection reset by peer'
    counterexamples:
    - 'ERROR juju.worker.dependency "uniter" manifold worker returned unexpected error: connection is shut down'
  - match:
    - 'unable to contact api server'
    - 'unable to connect to API\b'
    - 'no (?:controller )?api addresses'
    - 'api connection (?:open )?timed out'
    - 'cannot open api: (?:try was stopped|cannot resolve)'
    - 'timed out connecting to (?:the )?controller'
    - 'unable to connect to any endpoint'
    - 'connect call failed \(.{1,50}, 17070\)'
    - 'ProxyNotConnectedError'
    - 'check the controller_addresses property'
    examples:
    - ERROR unable to contact api server after 61 attempts
    - 'Error: unable to connect to API: 404 page not found (Not Found)'
    - ERROR no controller API addresses; is bootstrap still in progress?
    - ERROR api connection open timed out
    - '[0a1b] "machine-3" cannot open api: try was stopped'
    - '[0a1b] "unit-a-0" cannot open api: cannot resolve "controller-service.controller-k8s.svc.cluster.local"'
    - 'ERROR cannot list models: timed out connecting to the controller'
    - 'juju.errors.JujuConnectionError: Unable to connect to any endpoint: 192.0.2.168:17070'
    - "[Errno 113] Connect call failed ('192.0.2.8', 17070)"
    - juju.client.proxy.proxy.ProxyNotConnectedError
    - Connection error, please check the controller_addresses property set on the provider
    counterexamples:
    - 'ERROR unit.web/0.juju-log cannot connect to the API'
  - match:
    - '(?:dial tcp\d?|connect to) \S+:17070\b'
    - ':17070\S*: (?:eof|bad gateway|service unavailable|forbidden)'
    also:
    - '%{network}'
    - 'forbidden'
    unless: '(?:read|write) tcp'
    examples:
    - 'Error: dial tcp 192.0.2.5:17070: i/o timeout'
    - 'failed to connect to localhost:17070 inside namespace "0a1b"'
    - 'ERROR Get "https://192.0.2.1:17070/model/0a1b/api": EOF'
    - 'ERROR Get "https://192.0.2.1:17070/model/0a1b/api": Bad Gateway'
    - 'ERROR Get "https://192.0.2.1:17070/model/0a1b/api": Service Unavailable'
    - 'ERROR Get "https://192.0.2.1:17070/model/0a1b/api": Forbidden'
    counterexamples:
    - 'read tcp 192.0.2.9:41000->192.0.2.1:17070: EOF'
    - 'write tcp 192.0.2.9:41000->192.0.2.1:17070: EOF'
  - match: 'waiting for API to become available$'
    needs_time: true
    tier: topic
    examples:
    - Waiting for API to become available

- id: stuck-waiting-for-machine
  title: Waiting for a machine
  severity: warning
  needs_time: true
  tier: topic
  key: none
  follows: &machine-faults
  - maas-no-matching-machine
  - maas-failed-deployment
  - cloud-quota-exceeded
  - cloud-capacity
  - cloud-credential-invalid
  - image-metadata-missing
  - openstack-network-config
  - openstack-malformed-endpoint
  - agent-binaries-missing
  - download-source-unreachable
  - network-space-mismatch
  - lxd-image-type-mismatch
  - lxd-bridge-failed
  - lxd-no-matching-image
  - lxd-profile-rejected
  - lxd-create-failed
  - controller-unreachable
  summary: The machine has not come up, or its agent never called in.
  why: >-
    The machine has not come up, or it is running and its agent has not reached the controller. Juju reports no error in
    either case, and waits for ever.
  check: >-
    If the instance is running, read /var/log/cloud-init-output.log on it, and test its route to the controller on port
    17070.
  fix: >-
    Repair what the machine shows, or remove it and add the unit again. retry-provisioning acts only on a machine in
    error.
  commands:
  - juju show-machine {-m} {machine}
  - juju debug-log {-m} --replay --no-tail --level WARNING
  - {run: "juju remove-machine {-m} {machine} --force", when: live, destroys: "machine {machine} and every unit on it"}
  rules:
  - match: '^waiting for machine$'
    kinds: [unit, application]
    statuses: overdue
    when: iaas
    examples: [waiting for machine]
    counterexamples:
    - {text: waiting for machine, fresh: true}
    - Waiting for machine learning backend
  - match:
    - '^ERROR machine (?P<machine>\S+) (?:is )?not provisioned'
    - '"machine-(?P<machine>\d+)\\?" in state \S+, waiting for'
    kinds: log
    examples:
    - ERROR machine 0 not provisioned
    - 'Unable to create machine, got error: "machine-1" in state "allocating", waiting for "running"'
    counterexamples:
    - 'ERROR juju.worker.firewaller Machine not yet provisioned: machine 0 not provisioned'
  # The next rule would do for a status. This one reads the message when it is pasted alone.
  - match: '^(?:starting|container started)$'
    kinds: [machine, container]
    statuses: pending
    tier: status
    examples: [starting, Container started]
  - kinds: [machine, container]
    statuses: [pending, allocating]
    tier: status
    examples: ['Deploying: Configuring OS']
    counterexamples:
    - {text: 'Deploying: Configuring OS', fresh: true}

- id: stuck-bootstrap
  title: Bootstrap is not moving
  severity: warning
  needs_time: true
  tier: topic
  kinds: log
  key: none
  follows: *machine-faults
  summary: The new machine likely has no route to the internet.
  why: >-
    The output stops while the new machine installs its packages. That takes some minutes; if it has been much longer,
    the machine likely has no route out. On LXD, a firewall or Docker's rules on the host often cause this.
  check: Read /var/log/cloud-init-output.log in the new machine, and try to reach the package archive from it.
  fix: >-
    Allow forwarding on the bridge, or bootstrap again with the proxy settings. --debug shows each step, and
    --keep-broken keeps the machine.
  values: '(?:connect to|connected to) (?P<address>[\w.:\[\]-]+):22\b'
  cleared_by: 'bootstrap agent (?:now started|installed)|(?:^|\d )connected to [\w.:]+$'
  commands:
  - ssh ubuntu@{address} sudo tail -n 50 /var/log/cloud-init-output.log
  - sudo iptables -S FORWARD
  rules:
  - match:
    - 'running machine configuration script'
    - '^running apt-get (?:update|upgrade)$'
    - '^fetching juju agent version'
    - '^installing juju machine agent'
    - '^installing (?:package: )?(?:curl|cpu-checker)'
    examples:
    - Running machine configuration script...
    - Running apt-get update
    - Running apt-get upgrade
    - Fetching Juju agent version 2.9.44 for amd64
    - Installing Juju machine agent
    - Installing curl, cpu-checker, bridge-utils, cloud-utils, tmux
    - 'Installing package: cpu-checker'
  - match:
    - 'attempting to connect to \S+:22\b'
    - '^waiting for address$'
    - 'connection attempt for \S+ failed'
    - 'waited for \S+ without (?:being able to connect|getting any addresses)'
    summary: The client cannot reach the new machine by SSH.
    why: >-
      The client has not reached the new machine by SSH[[ at {address}]]. A few minutes are normal; beyond that, likely
      the machine has no address, there is no route to it from here, or a firewall blocks port 22.
    check: See in the cloud whether the machine has an address, and try SSH to it yourself.
    fix: Open port 22 and the route, or give the machine a public address. On LXD, allow traffic on the bridge.
    examples:
    - 'Attempting to connect to [2001:db8::1]:22'
    - Waiting for address
    - 'connection attempt for 192.0.2.9 failed: ssh: connect to host 192.0.2.9 port 22: Connection refused'
    - 'ERROR failed to bootstrap model: waited for 20m0s without being able to connect: Permission denied (publickey).'
    - 'ERROR failed to bootstrap model: waited for 10m0s without getting any addresses'
  - match: 'contacting juju controller at (?P<address>\S+) to verify'
    summary: The client has not yet reached the new controller.
    why: >-
      The output stops while the client waits for the new controller[[ at {address}]]. A minute or two is normal; beyond
      that, likely there is no route to port 17070, a proxy is in the way, or the controller keeps restarting.
    check: Test port 17070 from here, and read the controller's own log.
    fix: >-
      Open the route, or add the address to NO_PROXY. On Kubernetes outside this host, use a controller-service-type
      that you can reach.
    commands: [env | grep -i _proxy, "nc -vz {address} 17070"]
    examples:
    - Contacting Juju controller at 192.0.2.1 to verify accessibility...
