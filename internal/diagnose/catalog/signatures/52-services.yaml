# Services that Pebble, systemd or snapd cannot start.
signatures:
- id: service-start-failed
  title: A service does not start
  tier: cause
  kinds: [exception, log]
  retry: maybe
  key: "{app}"
  summary: "{daemon|A service} failed to start. Its own log says why."
  why: The service[[ {daemon}]] failed to start. Its own log says why.
  check: Read the service's own log.
  fix: Repair what that log shows.
  values:
  - 'start service \\?"(?P<daemon>[\w.-]+)'
  - '(?:job for|start|unit) (?P<daemon>\w[\w@.-]*)\.service'
  - '(?P<daemon>\w[\w@.-]*)\.service: start request'
  - 'systemctl'', ''(?:re)?start'', ''(?P<daemon>\w[\w@.-]*)'
  commands:
  - {run: "juju ssh {-m} {unit} sudo journalctl -u {daemon} -n 50 --no-pager", when: iaas}
  - {run: "juju ssh {-m} {unit} systemctl --failed", when: iaas}
  - &pod-logs {run: "kubectl logs {-n} {pod} --all-containers --tail 50", when: caas}
  rules:
  - &pebble
    match:
    - 'exited quickly with'
    - 'cannot start service\b'
    summary: "{daemon|The workload's service} failed when Pebble started it."
    why: >-
      The workload's service[[ {daemon}]] failed when Pebble started it. Its command is missing, or it exits at once, as
      it would on a bad argument or setting.
    check: Read the service's output, which Pebble puts after this error and in the container's log.
    commands:
    - *pod-logs
    - &log juju debug-log {-m} --replay --no-tail --include {log_entity}
    examples:
    - 'ops.pebble.ChangeError: service start attempt: exited quickly with code 2, will restart'
    - {text: 'cannot start service: fork/exec /usr/bin/node: no such file or directory', kind: log}
    counterexamples:
    - 'ops.pebble.APIError: cannot start services: service "web" does not exist'
  # A charm that catches Pebble's error often makes it its status.
  - <<: *pebble
    match: 'exited quickly with'
    kinds: [unit, application]
    statuses: blocked
    examples:
    - 'Layer update failed: cannot start service: exited quickly with code 1'
    counterexamples: []
  - match:
    - '\bunit \S+\.service (?:not found|is masked|failed to load)'
    - 'unit file \S+\.service (?:does not exist|is masked)'
    # Asking after a service, or stopping one that is not there, is routine.
    also:
    - 'failed to (?:(?:re)?start|enable|reload)'
    title: A service is not installed
    retry: no
    summary: "systemd has no service[[ {daemon}]] that it may start."
    why: The charm tried to start a service[[, {daemon},]] that systemd does not have or that is masked.
    check: Look further up the unit's log for the step that should have installed the service.
    fix: Install or unmask the service, or refresh to a mended charm.
    commands:
    - *log
    - {run: "juju ssh {-m} {unit} systemctl status {daemon}", when: iaas}
    examples:
    - {text: 'Failed to restart exporter.service: Unit exporter.service not found.', kind: log}
    - {text: 'Failed to start exporter.service: Unit exporter.service is masked.', kind: log}
    - {text: 'Failed to reload exporter.service: Unit exporter.service failed to load: No such file', kind: log}
    - {text: 'Failed to enable unit: Unit file exporter.service does not exist.', kind: log}
    - {text: 'Failed to enable unit: Unit file /etc/systemd/system/exporter.service is masked.', kind: log}
    counterexamples:
    - {text: 'Failed to stop exporter.service: Unit exporter.service not found.', kind: log}
  - match:
    - 'job for \S+\.service failed'
    - '\.service: start request repeated too quickly'
    - 'a dependency job for \S+ failed'
    - 'start: job failed to start'
    - '\bfailed to (?:re)?start service \w'
    - 'run service command \\?"(?:re)?start\\?" for services .* \('
    - 'start snap \\?"[^"]+" \S+ services \('
    unless: 'start service for snap'
    examples:
    - {text: Job for nginx.service failed because the control process exited with error code., kind: log}
    - {text: 'systemd[1]: snap.agent.agent.service: Start request repeated too quickly.', kind: log}
    - {text: 'A dependency job for ceph-mon.target failed. See ''journalctl -xe'' for details.', kind: log}
    - {text: 'start: Job failed to start', kind: log}
    - {text: Failed to restart service microk8s.daemon-containerd., kind: log}
    - {text: '- Run service command "start" for services ["db"] of snap "db" (systemctl command failed)', kind: log}
    - {text: '- Start snap "db" (12) services (systemctl command [start snap.db.db.service] failed)', kind: log}
    counterexamples:
    # Healthy hosts log this of services that nobody uses.
    - {text: 'systemd[1]: Failed to start Service for snap application lxd.activate.', kind: log}
  - match: '\b(?:systemctl|snap|service''?,? \S+)\W{1,4}(?:re)?start\b'
    also:
    - 'non-zero exit'
    - 'failed with (?:returncode|output)'
    - 'could not \['
    examples:
    - 'subprocess.CalledProcessError: Command ''[''systemctl'', ''start'', ''web'']'' returned non-zero exit status 1.'
    - 'subprocess.CalledProcessError: Command ''service nginx restart'' returned non-zero exit status 1'
    - 'SnapError: Could not [''snap'', ''start'', ''db.daemon''] for snap [db]: '
    - 'SnapError: Snap: ''db''; command [''snap'', ''restart'', ''db.daemon''] failed with output = '''''
    - {text: 'ERROR juju-log Command [''systemctl'', ''restart'', ''web''] failed with returncode 1.', kind: log}
    counterexamples:
    - {text: 'Executing command: [''systemctl'', ''restart'', ''web'']', kind: log}
  - <<: *pebble
    match: 'pebble\.ChangeError'
    unless:
    - 'stop service'
    - 'execute command'
    kinds: exception
    tier: step
    examples:
    - 'ops.pebble.ChangeError: cannot perform the following tasks:'
    counterexamples:
    - 'ops.pebble.ChangeError: cannot perform the following tasks: - Stop service "web" (process still running)'
    - 'ops.pebble.ChangeError: cannot perform the following tasks: - Execute command "migrate" (timed out after 30s)'
  - match:
    - '\bSystemdError: could not (?:re)?start'
    - 'ServiceStart\w*Error'
    - 'Start(?:Timeout|MySQLD)?Error\b'
    - 'Error: (?:failed|unable) to (?:re)?start\b'
    kinds: exception
    tier: step
    examples:
    - 'charms.operator_libs_linux.v1.systemd.SystemdError: Could not restart web: systemd output: '
    - 'exceptions.ServiceStartupError: web'
    - 'charms.opensearch.v0.opensearch_exceptions.OpenSearchStartTimeoutError'
    - 'charms.mysql.v0.mysql.MySQLStartMySQLDError'
    - 'RuntimeError: Failed to start nginx'
    - 'RuntimeError: Unable to restart nginx'
  - match: '(?:failed|unable) to (?:re)?start (?:\S+ ){0,3}(?:services?|snap|daemon)\b'
    also: '%{charm-error}'
    kinds: log
    tier: step
    examples:
    - 'ERROR unit.db/0.juju-log Failed to start the exporter service'
    - 'ERROR juju-log Failed to start patroni snap'
    - 'ERROR juju-log Unable to restart mysqld daemon'
    counterexamples:
    - 'systemd[1]: Failed to start Service for snap application lxd.activate.'

- id: pebble-unreachable
  title: Pebble does not answer in time
  tier: step
  kinds: exception
  retry: yes
  summary: Pebble did not answer the charm in time.
  why: >-
    The charm reached Pebble in the workload's container, but got no answer in time. The container is likely short of
    CPU or memory, or the command that it was given hangs.
  check: See whether the workload's container is throttled, and whether it has restarted.
  fix: Give the container what it lacks, or wait until it is less busy.
  commands:
  - {run: "kubectl describe {-n} pod {pod}", when: caas}
  - *log
  rules:
  - match:
    - 'pebble\.TimeoutError'
    - 'pebble\.ConnectionError.*timed out'
    examples:
    - 'ops.pebble.TimeoutError: timed out waiting for change 12 (30.0 seconds)'
    - 'ops.pebble.ConnectionError: timed out'
