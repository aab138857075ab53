# Juju's agents for machines and units.
signatures:
- id: agent-lost
  title: Agent lost
  kinds: [log, unit, machine, container, application]
  key: none
  follows: [controller-unreachable, k8s-crash-loop, k8s-unschedulable]
  summary: The agent is silent. Its workload might still be running.
  why:
  - The agent has no connection to the controller.
  - {say: "Its machine is off, the agent has stopped, or the network between them is cut.", when_not: caas}
  - {say: "On Kubernetes its pod is gone or restarting, or cannot reach the controller.", when: caas}
  - The workload itself may still be running.
  check:
  - {say: See whether the machine is up and the agent's service runs., when: iaas}
  - {say: "On Kubernetes, look at the pod and its charm container.", when: caas}
  - Test the route from there to the controller on port 17070.
  fix:
  - {say: Start the machine or restart its agent., when: iaas}
  - {say: "On Kubernetes, repair what the pod shows, or delete it so that it is made again.", when: caas}
  - If many were lost at once, look at the controller and the network first.
  values: 'show-status-log (?P<unit>%{unit})'
  commands:
  - &agent-status {run: "juju ssh {-m} {machine} systemctl status {agent_service}", when: iaas}
  - &restart-agent {run: "juju ssh {-m} {machine} sudo systemctl restart {agent_service}", when: iaas}
  - &describe-pod {run: "kubectl describe {-n} pod {pod}", when: caas}
  - juju show-status-log {-m} {unit}
  rules:
  - match:
    - 'failed to connect to controller: invalid entity name or password'
    - 'cannot open api: invalid entity name or password'
    - 'connection permanently impossible'
    tier: step
    summary: The controller rejects the agent's password.
    why: The controller rejects the password that the agent holds, so the agent cannot connect and shows as lost.
    check: Read the agent's log. If its unit or machine has been removed from the model, this is only a leftover.
    fix:
    - say: Before Juju 4, run juju_start_unit {unit|UNIT} in a shell on the machine to give a unit's agent a new start.
      when: iaas
      when_not: juju4
    - {say: "Restart the machine's agent, which runs those of its units.", when: [iaas, juju4]}
    - {say: "On Kubernetes, delete the pod so that it is made again.", when: caas}
    commands:
    - *agent-status
    - {run: "juju ssh {-m} {machine}", when: iaas, when_not: juju4}
    - *restart-agent
    - *describe-pod
    examples:
    - 'ERROR juju.worker.apicaller Failed to connect to controller: invalid entity name or password'
    - '[0a1b2c] "unit-db-0" cannot open api: invalid entity name or password (unauthorized access)'
    - '"api-caller" manifold worker returned unexpected error: connection permanently impossible'
    counterexamples:
    - ERROR invalid entity name or password (unauthorized access)
  - match:
    - 'agent (?:is )?lost, (?:see|sorry)'
    - 'agent is not communicating with the server'
    statuses: [failing, unknown]
    tier: topic
    examples:
    - {kind: unit, status: unknown, text: "agent lost, see 'juju show-status-log db/0'"}
    - agent is lost, sorry! See 'juju status-history db/0'
    - {kind: machine, status: down, text: agent is not communicating with the server}
  - kinds: [unit, machine, container]
    statuses: [lost, down]
    tier: status
    examples:
    - {status: lost, text: ''}
    - {kind: machine, status: down, text: running}

- id: instance-not-running
  title: The instance is off or has failed
  tier: certain
  key: none
  summary: The cloud says that it is not running. Juju may not know yet.
  why: >-
    The cloud reports the instance as stopped or failed, while Juju still has the machine as started. Juju takes up to
    three minutes to notice a silent agent. The cloud's report can lag too, just after an instance was started again.
  check: Look at the instance in the cloud's own console, by the instance id that Juju shows.
  fix: >-
    Start or repair the instance in the cloud. Juju cannot provision a machine twice, so if the instance is lost, remove
    the machine and add its units again.
  commands:
  - juju show-machine {-m} {machine}
  - {run: "juju remove-machine {-m} {machine} --force", when: live, destroys: "machine {machine} and every unit on it"}
  rules:
  # jtop writes this message itself, since each cloud has words of its own.
  - match: '^the agent is started, but the instance is not running$'
    kinds: [machine, container]
    statuses: error
    examples:
    - the agent is started, but the instance is not running

- id: stuck-agent-install
  title: The unit's agent has not started
  severity: warning
  needs_time: true
  tier: topic
  kinds: [unit, application]
  statuses: overdue
  key: "{app}"
  summary: The unit's agent has not got as far as running the charm.
  why:
  - The unit's agent has not got as far as the charm's first hook.
  - Likely its storage has not attached, or it cannot fetch the charm.
  - {say: "On Kubernetes, its pod may not have started.", when: caas}
  check:
  - {say: "On Kubernetes, read the pod's events first: a pod that has not started has no log.", when: caas}
  - Look for storage that is still pending, and at the unit's log.
  fix:
  - Repair what those show.
  - {say: "On a machine, as a last resort, remove the unit with --force and add it again.", when: iaas}
  - {say: "On Kubernetes, as a last resort, delete the pod so that it is made again.", when: caas}
  commands:
  - {run: "kubectl describe {-n} pod {pod}", when: caas, when_not: log}
  - {run: "kubectl get events {-n} --sort-by=.lastTimestamp", when: caas}
  - juju debug-log {-m} --replay --no-tail --include {log_entity}
  - juju storage {-m}
  rules:
  - match:
    - '^installing agent'
    - '^agent initiali[sz]ing'
    - 'waiting for agent initiali[sz]ation'
    examples:
    - installing agent
    - agent initialising
    - Waiting for agent initialization to finish
    counterexamples:
    - {text: installing agent, fresh: true}
  - match: 'waiting for units to settle'
    summary: Some of its units have not started, or have not settled.
    why: >-
      Juju is waiting for the units of {app|the application}, and some have not started or not settled. The units' own
      statuses say why.
    examples:
    - {kind: application, text: waiting for units to settle down}

- id: agent-failed
  title: The unit's agent failed
  tier: step
  kinds: [log, unit, application]
  key: "{app}"
  follows:
  - download-source-unreachable
  - controller-unreachable
  - hook-failed-install
  - hook-failed-relation
  - hook-failed-teardown
  - hook-failed-other
  summary: Juju's agent failed outside any hook. It restarts by itself.
  why: >-
    Juju's own agent for the unit failed, outside any hook. It restarts by itself, so this often passes; juju resolved
    does nothing for it.
  check: The unit's log has the reason, just before "resolver loop error".
  fix:
  - {say: "If it does not clear on a machine, restart the agent.", when: iaas}
  - {say: "If it does not clear on Kubernetes, delete the pod.", when: caas}
  - Refreshing the charm to another revision can also help.
  cleared_by: 'ran "[\w-]+" hook|download verified'
  commands:
  - juju debug-log {-m} --replay --no-tail --include {log_entity} --level WARNING
  - *restart-agent
  rules:
  - match:
    - 'failed to download charm \\?"'
    - 'max retry attempts while waiting for blob data'
    - 'blob data for \S+ not found'
    tier: cause
    summary: The agent cannot download the charm from the controller.
    why: >-
      The unit's agent cannot get the charm from the controller. Likely the controller's own copy is missing or
      incomplete.
    check: Read the controller's log for errors in downloading or storing this charm.
    examples:
    - 'failed to download charm "ch:amd64/db-12" from API server: cannot retrieve charm: i/o timeout'
    - 'exceeded max retry attempts while waiting for blob data for "ch:amd64/db-12" to become available'
    - 'preparing operation "install ch:amd64/db-12" for db/1: blob data for "ch:amd64/db-12" not found'
  - match:
    - 'resolver loop error'
    - '"(?:uniter|operator)" manifold worker returned unexpected error: (?:\w+ing |failed|cannot|could not|unknown)'
    - '"uniter" manifold worker returned unexpected error: panic'
    unless:
    - 'connection is shut ?down'
    - 'context canceled'
    - 'tomb: dying'
    - 'watcher (?:was|has been) stopped'
    - 'try again'
    - 'leadership'
    - 'permission denied$'
    - 'restart immediately'
    - 'agent should be terminated'
    examples:
    - 'ERROR juju.worker.uniter resolver loop error: could not acquire lock'
    - '"uniter" manifold worker returned unexpected error: committing operation "run start hook" for db/0'
    - '"uniter" manifold worker returned unexpected error: failed to initialize uniter for "unit-db-0"'
    - '"uniter" manifold worker returned unexpected error: cannot create relation state tracker'
    - '"operator" manifold worker returned unexpected error: could not init remote unit'
    - '"uniter" manifold worker returned unexpected error: unknown object type "SecretsManager" (not implemented)'
    - '"uniter" manifold worker returned unexpected error: panic resulted in: runtime error'
    counterexamples:
    - '"uniter" manifold worker returned unexpected error: cannot read: connection is shut down'
    - 'resolver loop error: context canceled'
    - 'resolver loop error: tomb: dying'
    - 'resolver loop error: watcher was stopped'
    - 'resolver loop error: watcher has been stopped (stopped)'
    - 'resolver loop error: try again (try again)'
    - 'resolver loop error: leadership failure: lease operation timed out'
    - '"uniter" manifold worker returned unexpected error: failed to initialize uniter: permission denied'
    - 'resolver loop error: restart immediately'
    - 'resolver loop error: agent should be terminated'
  - match: '^upgrade failed$'
    kinds: [unit, application]
    statuses: error
    retry: yes
    summary: The agent could not unpack the new charm.
    why: >-
      The agent could not put the new revision of the charm in place. Likely the disk is full or files in the charm's
      directory are in the way.
    fix: Repair what the unit's log shows, then run juju resolved.
    examples: [upgrade failed]
    counterexamples:
    - {status: blocked, text: Upgrade failed}
  - kinds: unit
    statuses: failed
    tier: status
    examples: [run install hook]
