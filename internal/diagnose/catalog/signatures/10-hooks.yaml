# Hooks that fail, hang or loop. A failure says nothing of its cause, so it outranks whatever a traceback mentions.
terms:
  # What stands before and after the name of a failed hook, in a status and in a log.
  hook-failed: 'hook failed:? \\?["“'']?|awaiting error resolution for \\?"'
  hook-logged: '\bhook \\?"'
  hook-logged-end: '\\?" (?:\(via [^)]*\) )?failed'
  # juju status may cut a long name short.
  teardown: 'stop|remove|[\w-]*(?:relation-departed|relation-broken|storage-detach(?:ing|ed)|(?:relation-[bd]|storage-d)\w*\.\.\.)'
  relating: '[\w-]*relation-(?:created|joined|changed|[cj]\w*\.\.\.)'

signatures:
- id: hook-failed-install
  title: The install hook failed
  tier: certain
  kinds: [unit, application, log]
  retry: yes
  follows: blocked-needs-trust
  cleared_by: &ran 'ran "(?P<hook>[\w-]+)" hook'
  summary: The charm could not install. Its log says why.
  why: The install hook of {app|the charm} failed. The status does not say why; the unit's log does.
  check: Read the traceback in the unit's log, and the lines just before it.
  fix: >-
    Repair what the log shows and run the hook again. Do not skip it with --no-retry, which leaves the unit half
    installed.
  commands: &resolve
  - &log juju debug-log {-m} --replay --no-tail --include {log_entity}
  - juju resolved {-m} {unit}
  rules:
  - match:
    - '%{hook-failed}(?P<hook>install)(?:[^\w-]|$)'
    - '%{hook-logged}(?P<hook>install)%{hook-logged-end}'
    examples:
    - 'hook failed: "install"'
    - {text: 'hook failed: install', kind: log}
    - {text: 'awaiting error resolution for "install" hook', kind: log}
    - {text: 'ERROR juju.worker.uniter.operation hook "install" failed: exit status 1', kind: log}
    counterexamples:
    - 'hook failed: "installer-relation-joined"'
    - {text: 'skipped "install" hook (missing)', kind: log}

- id: hook-failed-relation
  title: A relation hook failed
  tier: certain
  kinds: [unit, application, log]
  retry: maybe
  follows: blocked-needs-trust
  cleared_by: *ran
  summary: "The charm failed on a relation[[ with {remote}]]. Its log says why."
  why: >-
    The {hook|relation} hook of {app|the charm} failed[[, on its relation with {remote}]]. The status does not say why,
    and the fault can be on either side.
  check:
  - Read the traceback, then look at {remote|the related application} and at the relation's data.
  - say: On Juju 4, show-unit gives a unit's own application data, so ask a unit of the other side for what it sent.
    when: juju4
  fix: Repair what the log shows and run the hook again. If it was a race, running it again is enough.
  commands:
  - *log
  - juju show-unit {-m} {unit}
  - {run: "juju show-unit {-m} {remote_unit}", when: juju4}
  - juju resolved {-m} {unit}
  rules:
  - match:
    - '%{hook-failed}(?P<hook>%{relating})'
    - '%{hook-logged}(?P<hook>%{relating})%{hook-logged-end}'
    examples:
    - 'hook failed: "ingress-relation-created"'
    - 'hook failed: "monitors-relation-joined" for central-monitor:monitors'
    - 'hook failed: "identity-service-relation-chan...'
    - text: 'ERROR juju.worker.uniter.operation hook "admin-relation-changed" (via hook dispatching script: dispatch) failed'
      kind: log

- id: hook-failed-teardown
  title: A clean-up hook failed
  tier: certain
  kinds: [unit, application, log]
  retry: yes
  follows: blocked-needs-trust
  cleared_by: *ran
  summary: The charm's clean-up failed, and the removal waits for it.
  why: The {hook|clean-up} hook of {app|the charm} failed, and Juju will not finish the removal until that is resolved.
  check: Read the traceback, and work out what would be left behind if the clean-up were skipped.
  fix: Run the hook again. If it keeps failing and nothing that matters is left behind, skip it.
  commands:
  - *log
  - juju resolved {-m} {unit}
  - {run: "juju resolved {-m} --no-retry {unit}", destroys: "the hook's chance to clean up, as it is skipped"}
  rules:
  - match:
    - '%{hook-failed}(?P<hook>%{teardown})(?:[^\w-]|$)'
    - '%{hook-logged}(?P<hook>%{teardown})%{hook-logged-end}'
    examples:
    - 'hook failed: "stop"'
    - 'hook failed: "remove"'
    - 'hook failed: "cluster-relation-departed"'
    - 'hook failed: "data-storage-detaching"'
    - 'hook failed: "data-storage-detached"'
    - 'hook failed: "database-relation-depa...'
    - 'hook failed: "pgdata-storage-det...'
    - {text: 'ERROR juju.worker.uniter.operation hook "grafana-relation-broken" failed: signal: terminated', kind: log}
    counterexamples:
    - 'hook failed: "secret-remove"'

- id: hook-failed-other
  title: A hook failed
  tier: certain
  kinds: [unit, application, log]
  retry: maybe
  follows: blocked-needs-trust
  cleared_by: *ran
  summary: "The charm failed in {hook|a hook}. Its log says why."
  why: >-
    {app|The charm} failed in [[its {hook} ]]hook code. The status does not say why: a bad setting, missing trust and a
    bug in the charm all look like this.
  check: Read the traceback in the unit's log, and think of what was changed last.
  fix: >-
    Undo that change and run the hook again; skipping it can hide unfinished work. If only a mended charm helps, refresh
    with --force-units, which skips the upgrade-charm hook.
  commands: *resolve
  rules:
  - match:
    - 'hook failed:? \\?["“''](?P<hook>[\w-]+)'
    - 'awaiting error resolution for \\?"(?P<hook>[\w-]+)'
    - '%{hook-logged}(?P<hook>[\w-]+)%{hook-logged-end}'
    examples:
    - 'hook failed: "workload-pebble-ready"'
    - {text: 'awaiting error resolution for "leader-elected" hook', kind: log}
    - {text: 'ERROR juju.worker.uniter.operation hook "config-changed" failed: exit status 1', kind: log}
    counterexamples:
    - {text: 'EROR[02-03|14:08:04] stop hook failed container=c1', kind: log}
  - match: '^hook failed\b'
    kinds: [unit, application]
    examples:
    - 'hook failed: ...'
  # Juju 1 does not name the hook.
  - match: 'uniter\b.* hook failed: (?:exit status|signal)'
    kinds: log
    tier: step
    examples:
    - 'ERROR juju.worker.uniter uniter.go:482 hook failed: exit status 1'
    - 'ERROR juju.worker.uniter uniter.go:482 hook failed: signal: killed'

- id: hook-loop
  title: Hooks keep rerunning
  severity: warning
  tier: certain
  kinds: unit
  statuses: executing
  key: "{app}"
  summary: "The {hook|same} hook runs again and again, and nothing new comes of it."
  why: >-
    The unit has rerun the same hooks, the latest being {hook|the same one}, with no rest and no new message. Each run
    sets off the next, as when a charm writes relation data or a secret that differs every time.
  check: Compare the unit's relation data from one run to the next. Look for a time, a random value or an unsorted list.
  fix: Mend or refresh the charm that writes the changing value. Restarting the unit does not end a loop.
  commands:
  - juju show-status-log {-m} {unit}
  - juju show-unit {-m} {unit}
  - *log
  # No status says this, so jtop writes the message itself.
  rules:
  - match: '^the unit keeps rerunning the (?P<hook>\S+) hook$'
    examples:
    - the unit keeps rerunning the peers-relation-changed hook

- id: stuck-hook
  title: A hook is not finishing
  severity: warning
  needs_time: true
  tier: status
  kinds: unit
  statuses: executing
  key: "{app} {hook|}"
  summary: "The {hook|same} hook is still running, or waiting its turn."
  why:
  - The unit has been in the {hook|same} hook for a long time, so the hook likely hangs.
  - {say: "On a machine it can also be waiting for the lock that lets only one hook run at a time.", when: iaas}
  check:
  - See what the hook's processes are waiting for.
  - {say: See which unit holds that lock., when: iaas}
  fix: Unblock or end the process that the hook waits for. The hook then fails or finishes, and can be run again.
  values:
  - 'running (?P<hook>[\w-]+) hook'
  - '^\((?P<hook>[\w-]+)\)'
  commands:
  - *log
  - {run: "juju ssh {-m} {unit} \"bash -lc juju_machine_lock\"", when: iaas}
  - juju ssh {-m} {unit} ps axf
  rules:
  - match: 'running action (?P<action>[\w-]+)'
    title: An action is not finishing
    summary: "The {action|same} action is still running, and hooks wait for it."
    why: The unit has been running the {action|same} action for a long time, and runs no hooks until it ends.
    examples:
    - running action create-backup
  # The patterns let a message that is quoted without its status match.
  - match:
    - '^running [\w-]+ hook\b'
    - '^\((?:install|start|stop|remove|upgrade-charm|update-status)\)$'
    - '^\([\w-]+-(?:changed|elected|joined|created|departed|broken|ready|attached|detaching)\)$'
    examples:
    - running logging-relation-changed hook for remote-0a1b/13
    - (install)
    - (start)
    - (stop)
    - (remove)
    - (upgrade-charm)
    - (update-status)
    - (config-changed)
    - (leader-elected)
    - (db-relation-joined)
    - (db-relation-created)
    - (db-relation-departed)
    - (db-relation-broken)
    - (web-pebble-ready)
    - (data-storage-attached)
    - (data-storage-detaching)
  - statuses: executing
    examples:
    - (db-relation-changed) Configuring the database
    counterexamples:
    - {text: Configuring the database, fresh: true}
