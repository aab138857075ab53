# Failures of Juju's own agents, controller and operations.
signatures:
- id: agent-lost
  title: Agent lost
  precedence: 45
  kinds: [log, unit, machine, container, application]
  key: none
  follows: [controller-unreachable, k8s-crash-loop, k8s-unschedulable]
  summary: The agent is silent. Its workload might still be running.
  why: >-
    The agent has no connection to the controller. Its machine or pod is off, the agent has stopped, or the network between
    them is cut. The workload itself may still be running.
  check: See whether the machine or pod is up, whether the agent's service runs, and whether it can reach the controller on port 17070.
  fix: Start the machine or restart its agent. If many were lost at once, look at the controller and the network first.
  values: 'show-status-log (?P<unit>%{unit})'
  commands:
  - {run: "juju ssh {-m} {machine} \"systemctl status --all 'jujud-machine-*'\"", when: iaas}
  - {run: "juju ssh {-m} {machine} \"sudo systemctl restart --all 'jujud-machine-*'\"", when: iaas}
  - {run: "kubectl describe {-n} pod {pod}", when: caas}
  - juju show-status-log {-m} {unit}
  rules:
  - {kinds: [unit, machine, container], statuses: [lost, down], precedence: 12}
  - match: 'agent (?:is )?lost, (?:see|sorry)|agent is not communicating with the server'
    statuses: [failing, unknown]
  - match: 'invalid entity name or password|connection permanently impossible'
    also: 'failed to connect to controller|api-?caller|cannot open api|agent|unit-|machine-|impossible'
    precedence: 66
    summary: The controller rejects the agent's password.
    why: The controller rejects the password that the agent holds, so the agent cannot connect and shows as lost.
    check: Read the agent's log. If its unit or machine has been removed from the model, this is only a leftover.
    fix: On the machine, juju_start_unit gives a unit's agent a new start. On Kubernetes, delete the pod so that it is made again.

- id: instance-not-running
  title: The instance is off or has failed
  key: none
  summary: The cloud says that it is not running. Juju may not know yet.
  why: >-
    The cloud reports the instance as stopped or failed, while Juju still has the machine as started. Juju takes up to three
    minutes to notice a silent agent. The cloud's report can lag too, just after an instance was started again.
  check: Look at the instance in the cloud's own console, by the instance id that Juju shows.
  fix: >-
    Start or repair the instance in the cloud. Juju cannot provision a machine twice, so if the instance is lost, remove the
    machine and add its units again.
  commands:
  - juju show-machine {-m} {machine}
  - {run: "juju remove-machine {-m} {machine} --force", when: live, destroys: "machine {machine} and every unit on it"}
  rules:
  # jtop writes this message itself, since each cloud has words of its own.
  - {match: '^the agent is started, but the instance is not running$', kinds: [machine, container], statuses: error, precedence: 99}

- id: stuck-waiting-for-machine
  title: Waiting for a machine
  severity: warning
  needs_time: true
  precedence: 44
  key: none
  follows: &machine-faults [maas-no-matching-machine, maas-failed-deployment, cloud-quota-exceeded, cloud-capacity, cloud-credential-invalid, image-metadata-missing, openstack-network-config, openstack-malformed-endpoint, agent-binaries-missing, download-source-unreachable, network-space-mismatch, lxd-image-type-mismatch, lxd-bridge-failed, lxd-no-matching-image, lxd-profile-rejected, lxd-create-failed, controller-unreachable]
  summary: The machine has not come up, or its agent never called in.
  why: >-
    The machine has not come up, or it is running and its agent has not reached the controller. Juju reports no error in
    either case, and waits for ever.
  check: If the instance is running, read /var/log/cloud-init-output.log on it, and test its route to the controller on port 17070.
  fix: Repair what the machine shows, or remove it and add the unit again. retry-provisioning acts only on a machine in error.
  commands:
  - juju show-machine {-m} {machine}
  - juju debug-log {-m} --replay --no-tail --level WARNING
  - {run: "juju remove-machine {-m} {machine} --force", when: live, destroys: "machine {machine} and every unit on it"}
  rules:
  - {match: 'waiting for machine\b', kinds: [unit, application], statuses: overdue}
  - {kinds: [machine, container], statuses: [pending, allocating], precedence: 10}
  - {match: '^ERROR machine \S+ (?:is )?not provisioned', kinds: log}
  - {match: '^(?:starting|container started)$', kinds: [machine, container], statuses: pending, precedence: 10}

- id: stuck-agent-install
  title: The unit's agent has not started
  severity: warning
  needs_time: true
  precedence: 44
  kinds: [unit, application]
  statuses: overdue
  key: "{app}"
  summary: The unit's agent has not got as far as running the charm.
  why: >-
    The unit's agent has not got as far as the charm's first hook. Likely its pod has not started, its storage has not
    attached, or it cannot fetch the charm.
  check: Look for storage that is still pending, at the pod's events, and at the unit's log.
  fix: Repair what those show. As a last resort, remove the unit with --force and add it again.
  commands:
  - juju debug-log {-m} --replay --no-tail --include {unit}
  - juju storage {-m}
  - {run: "kubectl get events {-n} --sort-by=.lastTimestamp", when: caas}
  rules:
  - match: 'installing agent|agent initiali[sz]ing|waiting for agent initiali[sz]ation'
  - match: 'waiting for units to settle'
    summary: Some of its units have not started, or have not settled.
    why: Juju is waiting for the units of {app|the application}, and some have not started or not settled. The units' own statuses say why.

- id: agent-failed
  title: The unit's agent failed
  precedence: 60
  kinds: [log, unit, application]
  key: "{app}"
  follows: [download-source-unreachable, controller-unreachable, hook-failed-install, hook-failed-relation, hook-failed-teardown, hook-failed-other]
  summary: Juju's agent failed outside any hook. It restarts by itself.
  why: Juju's own agent for the unit failed, outside any hook. It restarts by itself, so this often passes; juju resolved does nothing for it.
  check: The unit's log has the reason, just before "resolver loop error".
  fix: If it does not clear, restart the agent (on Kubernetes, delete the pod), or refresh the charm to another revision.
  cleared_by: 'ran "[\w-]+" hook|download verified'
  commands:
  - juju debug-log {-m} --replay --no-tail --include {unit} --level WARNING
  - {run: "juju ssh {-m} {machine} \"sudo systemctl restart --all 'jujud-machine-*'\"", when: iaas}
  rules:
  - {kinds: unit, statuses: failed, precedence: 12}
  - match: 'failed to download charm|max retry attempts while waiting for blob data|blob data for \S+ not found'
    precedence: 77
    summary: The agent cannot download the charm from the controller.
    why: The unit's agent cannot get the charm from the controller. Likely the controller's own copy is missing or incomplete.
    check: Read the controller's log for errors in downloading or storing this charm.
  - match:
    - 'resolver loop error'
    - '"(?:uniter|operator)" manifold worker returned unexpected error: (?:preparing|executing|committing|failed|cannot|could not|error|unknown|unable|panic|getting|creating|reading|writing|initiali[sz]ing)'
    unless: 'connection is shut ?down|context canceled|tomb: dying|watcher (?:was|has been) stopped|try again|leadership|permission denied$|restart immediately|agent should be terminated'
  - match: '^upgrade failed$'
    retry: yes
    summary: The agent could not unpack the new charm.
    why: The agent could not put the new revision of the charm in place. Likely the disk is full or files in the charm's directory are in the way.
    fix: Repair what the unit's log shows, then run juju resolved.

- id: controller-unreachable
  title: The controller cannot be reached
  precedence: 58
  kinds: log
  key: none
  follows: [k8s-loadbalancer-pending, k8s-pvc-unbound, k8s-crash-loop, k8s-unschedulable, image-pull-tag-missing, image-pull-backoff, image-pull-auth, image-pull-rate-limit, juju-upgrade-blocked]
  summary: "Nothing answers at the controller's address[[ {address}]]."
  why: >-
    Juju gets no answer from the controller's API[[ at {address}]]. The controller is down or still starting, there is no
    route to it, or a proxy is in the way.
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
    - 'unable to contact api server|unable to connect to API|cannot connect to (?:the )?(?:juju )?(?:api|controller)\b|no (?:controller )?api addresses'
    - 'api connection (?:open )?timed out|cannot open api: (?:unable|try was stopped|dial|cannot resolve)|unable to connect to any endpoint|no reachable servers'
    - 'connect call failed \(.{1,50}, 17070\)|ProxyNotConnectedError|cannot connect to wss://'
    - '(?:timed out|timeout|failed) (?:while )?(?:connecting|to connect) to (?:the )?(?:juju )?controller(?:$|[^:])|^ERROR health ping timed out|ERROR (?:opening api connection|cannot connect to (?:the )?model)\b.*(?:timeout|timed out|refused|unreachable)'
  - match: 'cannot connect to k8s api server|starting proxy for api connection|connecting k8s proxy'
    precedence: 68
    summary: The tunnel to the controller's pod cannot be opened.
    why: Juju reaches this controller through the Kubernetes API, and cannot open that tunnel. The cluster is down, has a new address or certificate, or the controller's pod is not running.
    check: See whether kubectl can reach the cluster, and whether the pod controller-0 is running.
    fix: Start the cluster or the pod. If the cluster's address has changed, run juju update-k8s.
  - match: '(?:dial tcp\d?|connect to) \S+:17070\b|:17070\S*: (?:eof|bad gateway|service unavailable|forbidden|x509|tls|context deadline)'
    also: '%{network}|forbidden'
    unless: 'TLS handshake error from|failed to download charm|read tcp|write tcp'
    precedence: 50
  - {match: 'waiting for API to become available$', needs_time: true, precedence: 45}

- id: stuck-bootstrap
  title: Bootstrap is not moving
  severity: warning
  needs_time: true
  precedence: 40
  kinds: log
  key: none
  follows: *machine-faults
  summary: The new machine likely has no route to the internet.
  why: >-
    The output stops while the new machine installs its packages. That takes some minutes; if it has been much longer, the
    machine likely has no route out. On LXD, a firewall or Docker's rules on the host often cause this.
  check: Read /var/log/cloud-init-output.log in the new machine, and try to reach the package archive from it.
  fix: Allow forwarding on the bridge, or bootstrap again with the proxy settings. --debug shows each step, and --keep-broken keeps the machine.
  values: '(?:connect to|connected to) (?P<address>[\w.:\[\]-]+):22\b'
  cleared_by: 'bootstrap agent (?:now started|installed)|(?:^|\d )connected to [\w.:]+$'
  commands:
  - ssh ubuntu@{address} sudo tail -n 50 /var/log/cloud-init-output.log
  - sudo iptables -S FORWARD
  rules:
  - match: 'running machine configuration script|(?:^|\d )(?:running apt-get (?:update|upgrade)|fetching juju agent version|installing juju machine agent|installing (?:package: )?(?:curl|cpu-checker))'
  - match:
    - 'attempting to connect to \S+:22\b|(?:^|\d )waiting for address\s*$|connection attempt for \S+ failed'
    - 'waited for \S+ without (?:being able to connect|getting any addresses)'
    summary: The client cannot reach the new machine by SSH.
    why: >-
      The client has not reached the new machine by SSH[[ at {address}]]. A few minutes are normal; beyond that, likely the
      machine has no address, there is no route to it from here, or a firewall blocks port 22.
    check: See in the cloud whether the machine has an address, and try SSH to it yourself.
    fix: Open port 22 and the route, or give the machine a public address. On LXD, allow traffic on the bridge.
  - match: 'contacting juju controller at (?P<address>\S+) to verify'
    summary: The client has not yet reached the new controller.
    why: >-
      The output stops while the client waits for the new controller[[ at {address}]]. A minute or two is normal; beyond
      that, likely there is no route to port 17070, a proxy is in the way, or the controller keeps restarting.
    check: Test port 17070 from here, and read the controller's own log.
    fix: Open the route, or add the address to NO_PROXY. On Kubernetes outside this host, use a controller-service-type that you can reach.
    commands: [env | grep -i _proxy, "nc -vz {address} 17070"]

- id: stuck-removal
  title: Removal is not finishing
  severity: warning
  needs_time: true
  precedence: 56
  key: "{app}"
  follows: [hook-failed-teardown, hook-failed-relation, hook-failed-install, hook-failed-other, cloud-credential-invalid, cross-model-relation-broken, storage-failed, k8s-controller-pod-timeout, k8s-pvc-unbound, k8s-loadbalancer-pending, k8s-unschedulable, k8s-api-error, controller-unreachable]
  summary: Something that cannot be cleaned up is holding the removal.
  why: >-
    The removal is waiting for something that does not go. Likely it is a unit in error or with a lost agent, storage, an
    offer that is in use, or a cloud that refuses to delete.
  check: See what is left in the status, and whether any of it is in error.
  fix: Resolve failed hooks and decide what happens to storage. Use --force only after that, as it can leave cloud resources behind.
  cleared_by: 'model destroyed|all (?:hosted )?models reclaimed'
  commands:
  - juju status {-m} --storage --relations
  - {run: "juju remove-unit {-m} {unit} --force", when: [live, iaas], destroys: "unit {unit}, skipping its clean-up"}
  rules:
  - {statuses: [dying, destroying, terminating, terminated, stopped, detaching], precedence: 11}
  - match: 'cleaning up prior to charm deletion|stopping charm software'
    kinds: [unit, application]
    statuses: overdue
  - match:
    - 'to destroy model failed|model not empty|destroy (?:model|controller) operation did not finish'
    - 'waiting (?:for|on) (?:model to be removed|\d+ models?\b)|timeout after \S+ timeout|errors? (?:were|was) encountered during destroying the model'
    - 'cannot destroy (?:model|controller)\b.{0,80}(?:persistent storage|has hosted|live models)|model has persistent storage'
    - '(?:resources|entities) have not yet been removed|(?:timed? ?out|deadline exceeded).{0,30}(?:destroy|remov)\w* (?:the )?(?:model|controller|application)|destroy k8s model timeout|tearing down cloud environment'
    - 'removal job.{0,60}(?:incomplete|waiting|not dead)|waiting for units to leave scope|(?:model|application|unit|machine) \S+ is (?:not alive|dying|being destroyed)'
    - 'cannot (?:remove|destroy) (?:machine|application|unit|model)\b.{0,80}(?:has unit|is hosting|has storage|has attachments|still has|state changing too quickly)|^(?:namespace/)?[a-z][\w-]* Terminating \d+[mhd]\w*$'
    statuses: [destroying, dying, error]

- id: juju-upgrade-blocked
  title: An upgrade or migration is held up
  precedence: 70
  kinds: [log, model, machine]
  key: none
  summary: A condition for the upgrade or migration is not met.
  why: Juju refuses the upgrade or migration because one of its conditions is not met[[ ({reason})]].
  check: Compare the agent versions of the controller and the model, and look for units or machines that are not healthy.
  fix: Upgrade the controller first, one supported step at a time, then the model. Clear each condition that is listed and try again.
  values: 'prechecks? failed: (?P<reason>.+)'
  cleared_by: 'upgrade to \S+ completed successfully'
  commands:
  - juju controllers --refresh
  - juju models
  rules:
  - match: 'upgrade (?:is )?(?:already )?in progress|login failed - maintenance in progress'
    also: '\(upgrade in progress\)|^ERROR|login|juju functionality|api'
    unless: 'waiting for API to become available'
    retry: maybe
    summary: The controller is still upgrading, and refuses other work.
    why: The controller is in the middle of an upgrade and refuses other calls until it ends. Just after a bootstrap or restart this passes in a minute.
    check: If it lasts, read /var/log/juju/machine-*.log on each controller machine for the step that fails.
    fix: Wait and try again. With several controller machines, all must be up for the upgrade to finish.
  - match:
    - 'upgrade .?controller.? model first|(?:source|target|migration) prechecks? failed|controller: (?:source|target) prech|model cannot be upgraded to'
    - 'cannot upgrade (?:to \S+ due to|a \S+ (?:model|controller)|model to|controller to|to version)|cannot migrate to controller'
    - 'some agents have not upgraded to the current|agent binaries don.t match (?:model|controller)|(?:has|have) (?:a )?higher version than'
    - 'upgrade to \S+ (?:failed|is not supported)|must be upgraded to \S+ before|cannot change version from \S+ to'
    - '(?:migrating: )?aborted, removing model from target'
    - '(?:database )?upgrade (?:step \S.{0,80}|from \S+ to \S+ .{0,40})failed|aborted wait for other controllers|cannot (?:downgrade|migrate) (?:model|to|from|a )|model is being migrated|migration (?:is )?(?:already )?in progress'
    - 'controller (?:version )?.{0,30}(?:must be upgraded|cannot be upgraded)|(?:model|agent) version .{0,40}(?:greater|higher|newer) than (?:the )?controller|unable to upgrade, database|(?:is )?locked for (?:series|os) upgrade|upgrade series lock'
    statuses: [failing, busy]
  - match: '\b(?:upgrad|migrat)\w+ .{0,60}\b(?:controller|model|agent)s?\b|\b(?:controller|model|agent)s?\b.{0,60} (?:upgrad|migrat)'
    also: '%{command-error}'
    kinds: log
    unless: '\bcharm\b|apt-get'
    precedence: 17
    loose: true
    title: An upgrade or migration error
    summary: Likely a fault with an upgrade or a migration.
    why: The error concerns an upgrade or a migration, so the fault is likely there. jtop does not know this wording; the message has the detail.
    fix: Correct what the message names, then try again.

- id: cross-model-relation-broken
  title: A cross-model relation is broken
  precedence: 70
  kinds: [log, saas, application, unit]
  key: "{saas}"
  summary: The offer is gone or refused, or its two sides disagree.
  why: The two sides of a cross-model relation no longer agree. The offer was removed, access to it was revoked, or the other controller cannot be reached.
  check: List the offers in the offering model, and the relations in both models.
  fix: Resume a suspended relation from the offering model. If the offer was made again, remove the SAAS here and consume it again.
  values: 'remove-saas (?P<saas>%{name})'
  commands:
  - juju status {-m} --relations
  - juju find-offers
  - {run: "juju remove-saas {-m} {saas}", destroys: "every relation to {saas|the offer} in this model"}
  rules:
  - {kinds: saas, statuses: [terminated, error, suspended], precedence: 12}
  - match: 'cannot (?:delete|remove) (?:application )?offer|offer has \d+ relations?|it has \d+ offer|is used by \d+ (?:consumer|offer)'
    summary: The offer is still in use from another model.
    why: The offer cannot go while another model is related to it. If that model is already gone, its relation was left behind here.
    fix: Remove the relation from the consuming model first. If that model is gone, use juju remove-offer --force.
    commands: ["juju offers {-m}"]
  - match:
    - 'has been removed from the remote model|not associated with an offer|offer has been removed|remote offer \S+ is terminated'
    - 'cross.model %{relation} .{0,30}(?:suspended|broken|terminated)|(?:application )?offer \\?"[^"]+" not found|saas application (?:\\?"[^"]+" )?(?:not found|is not alive|already exists|is terminated)'
    - 'cannot (?:connect to|open facade to|get connection info for) (?:external|remote) (?:controller|model)|remote relation \S+ .{0,40}(?:suspended|not found)'
    - 'creating remote secret client|cannot (?:consume|relate to) (?:remote |application )?offer|(?:offer|saas|remote application) \S+ (?:is |has been |was )?(?:terminated|suspended|revoked)|cannot resume relation'
    - '(?:registering|publishing|watching) (?:remote )?(?:relation|offer|ingress)\b.{0,120}(?:discharge required|permission denied|not found)|external controller .{0,60}not found|firewall rule forbids|is not allowed by firewall'
  - match: 'remote-?relations?|cross-?model'
    also: 'error in remote|discharge required|permission denied|macaroon|cannot connect|not found|%{network}'
    kinds: log
    precedence: 61
  - match: '\b(?:offers?|saas|cross.model|remote (?:application|relation|model))\b'
    also: '%{command-error}'
    kinds: log
    precedence: 17
    loose: true
    title: A cross-model error
    summary: Likely a fault with an offer or a cross-model relation.
    why: The error concerns an offer or a cross-model relation, so the fault is likely there. jtop does not know this wording; the message has the detail.
    fix: Correct what the message names, then try again.

- id: relation-down
  title: A relation is down
  precedence: 99
  kinds: [application, saas]
  statuses: error
  summary: The relation carries no data, whatever its units say.
  why: Juju reports the relation as in error, suspended or broken, so it carries no data, even while the units at both ends are active.
  check: Read the relation's message, in the last table of juju status --relations.
  fix: Repair what the message names. If the relation does not recover, remove it and relate the applications again.
  commands:
  - juju status {-m} --relations
  - juju debug-log {-m} --replay --no-tail --level WARNING
  # A relation is no entity, so jtop writes these messages itself.
  rules:
  - match: '^relation .* with (?P<other>.*): error$'
    title: A relation is in error
    why: Juju cannot keep up the relation[[ of {id} with {other}]], so data may not cross it, even while the units at both ends are active.
  - match: '^relation .* with (?P<other>.*): suspended$'
    title: A relation is suspended
    why: >-
      The relation[[ of {id} with {other}]] is suspended, and carries no data until it is resumed. Juju does that to a
      cross-model relation when the offer's owner asks, or when access to the offer is revoked.
    fix: >-
      In the offering model, find the relation's id with juju offers, grant access again if it was revoked, and give that
      id to juju resume-relation.
  - match: '^relation .* with (?P<other>.*): broken$'
    title: A relation is broken
    summary: The relation has ended, and is still in the model.
    why: The relation[[ of {id} with {other}]] has ended and is still in the model. That is brief when a relation is removed.
    check: If it lasts, look at both ends for a unit whose agent is lost or whose hook has failed.
    fix: Repair that unit, so that Juju can finish. Relate the applications again if they still need each other.

- id: storage-failed
  title: Storage cannot be provided
  precedence: 64
  kinds: [log, unit, application, storage, machine, container]
  key: "{app}"
  summary: The storage cannot be created or attached here.
  why: Juju cannot create or attach the storage where the unit was placed. Likely the pool does not suit this cloud or machine, or the cloud refused the volume.
  check: Read the storage's own status and message, and look at the pool that it comes from.
  fix: Deploy with another pool or placement, or remove the broken storage and add it again.
  commands:
  - juju storage {-m} --format yaml
  - juju storage-pools {-m}
  rules:
  - {kinds: storage, statuses: error, precedence: 12}
  - match: 'waiting (?:for|on) .{0,20}storage(?: to be (?:attached|mounted|available))?\.*$|storages? (?:is |are )?not (?:yet )?(?:attached|mounted)|missing (?:\w+ )?storage\b'
    kinds: [unit, application]
    statuses: [blocked, overdue]
    unless: 'object.storage|s3|relation|integration|backend'
    needs_time: true
    precedence: 33
    summary: The charm is waiting for storage that has not been attached.
    why: "{app|The charm} is waiting for storage that has not been attached. Likely it was never asked for, or could not be created."
  - {kinds: storage, statuses: [pending, attaching], needs_time: true, precedence: 10}
  - match: 'adding storage (?:of type \S+ )?to \w+ container not supported|storage provider does not support dynamic storage'
    summary: This kind of storage cannot be added to that machine.
    why: This kind of storage cannot be added to a container, or to a machine that already exists.
    fix: Place the unit on a new machine, or deploy with a pool that works there, such as rootfs.
  - match: '(?:filesystem|volume) for storage instance \\*"?(?P<instance>[\w-]+/\d+)?.{0,60}not found'
    kinds: [log, unit, application, storage, machine, container, pod]
    summary: "The storage {instance|instance} has no filesystem or volume."
    why: >-
      The storage instance[[ {instance}]] has no filesystem or volume. That is so for a moment after a deploy, and for good
      after a forced removal. On Juju 3.3 to 3.6, one such instance fails every status that asks for storage, as the JSON
      and YAML forms do.
    check: Try again in a minute. If it lasts, think of which unit or machine was removed with --force.
    fix: Just after a deploy, wait. Otherwise use the table of juju status, which asks for no storage, or jtop, which does without it.
    retry: maybe
    commands: ["juju status {-m}", "jtop status {-m}"]
  - match:
    - 'getting details for storage|(?:storage )?pool \\?"[^"]+" not found|storage provider \S+ not (?:found|supported|valid)'
    - '(?:cannot|failed to) (?:create|attach|add|detach|provision) (?:volume|filesystem|storage)\b|(?:creating|attaching) (?:volume|filesystem|loop device)\b[^:]{0,40}: '
    - 'FailedAttachVolume|AttachVolume\.Attach failed|multi-attach error|MountVolume\.MountDevice failed|MountVolume\.SetUp failed for volume \S*pvc-|provider does not support \S+ storage'
    - 'validating (?:\w+ )?storage (?:provider )?config|(?:unsupported|invalid|unknown) storage (?:provider|pool|directive|constraint)|storage (?:directive|constraints?|instance) .{0,60}(?:not (?:supported|valid)|failed)'
    - '(?:failed to|cannot) (?:attach|detach|add|remove|import) .{0,80}: .{0,40}\b(?:storage|volume|filesystem)\b|(?:storage|volume|filesystem) attachment .{0,60}not (?:found|provisioned)'
    - 'cannot (?:assign|add) unit.{0,120}storage|\bstore \\?"[^"]+": (?:\d+ instances required|minimum storage size|at most)|(?:destroying|detaching) (?:volume|filesystem)\b[^:]{0,30}: |unable to attach or mount volumes|\bu?mount failed: |InvalidVolume\.|\bVolumeInUse\b'
    kinds: [log, unit, application, storage, machine, container, pod]
  - match: '\b(?:storage|volumes?|filesystems?)\b'
    also: '%{command-error}'
    kinds: log
    unless: 'storage ?(?:class|account)|persistent storage|-storage\b|charm storage|object storage|metadata storage'
    precedence: 16
    loose: true
    title: &storage-failed-title A storage error
    summary: &storage-failed-summary Likely a fault with storage.
    why: &storage-failed-why The error concerns storage, so the fault is likely there. jtop does not know this wording; the message has the detail.
    fix: &storage-failed-fix Correct what the message names, then try again.
  - match: '\b(?:storage|volumes?|filesystems?)\b'
    kinds: [unit, application]
    statuses: [error, provisioning error]
    unless: 'storage ?(?:class|account)|persistent storage|-storage\b|charm storage|object storage|metadata storage'
    precedence: 16
    loose: true
    title: *storage-failed-title
    summary: *storage-failed-summary
    why: *storage-failed-why
    fix: *storage-failed-fix
