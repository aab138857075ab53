# A removal that does not end, or is refused.
signatures:
- id: stuck-removal
  title: Removal is not finishing
  severity: warning
  needs_time: true
  tier: step
  key: "{app}"
  follows:
  - hook-failed-teardown
  - hook-failed-relation
  - hook-failed-install
  - hook-failed-other
  - cloud-credential-invalid
  - cross-model-relation-broken
  - storage-failed
  - k8s-controller-pod-timeout
  - k8s-pvc-unbound
  - k8s-loadbalancer-pending
  - k8s-unschedulable
  - k8s-api-error
  - controller-unreachable
  summary: Something that cannot be cleaned up is holding the removal.
  why: >-
    The removal is waiting for something that does not go. Likely it is a unit in error or with a lost agent, storage,
    an offer that is in use, or a cloud that refuses to delete.
  check: See what is left in the status, and whether any of it is in error.
  fix: >-
    Resolve failed hooks and decide what happens to storage. Use --force only after that, as it can leave cloud
    resources behind.
  cleared_by: 'model destroyed|all (?:hosted )?models reclaimed|destroy complete!|destruction complete after'
  commands:
  - juju status {-m} --storage --relations
  - run: juju remove-unit {-m} {unit} --force
    when: [live, iaas]
    destroys: unit {unit} without its clean-up, and its machine if nothing else is on it
  rules:
  - match:
    - '^cleaning up prior to charm deletion'
    - '^stopping charm software'
    kinds: [unit, application]
    statuses: overdue
    examples: [cleaning up prior to charm deletion, stopping charm software]
    counterexamples:
    - {text: stopping charm software, fresh: true}
  - match:
    - 'to destroy model failed'
    - 'model not empty'
    - 'tearing down cloud environment'
    - 'destroy model operation did not finish'
    - 'waiting (?:for|on) (?:model to be removed|\d+ models?\b)'
    - 'timeout after \S+ timeout'
    - 'errors were encountered during destroying the model'
    - 'resources have not yet been removed'
    - 'removal job.{0,60}incomplete'
    - 'waiting for units to leave scope'
    - 'machine \S+ (?:has unit \S+ assigned|is hosting containers|hosts units|has attachments)'
    - 'cannot (?:remove|destroy) (?:application|unit)\b.{0,80}state changing too quickly'
    - 'unable to complete \w+ .{0,120}deletion'
    - 'juju_\S+ still destroying.*\b\d\dm\d+s elapsed'
    - '^(?:namespace/)?[a-z][\w-]* Terminating \d+[mhd]\w*$'
    statuses: [destroying, dying, error]
    examples:
    - {kind: model, text: 'attempt 3 to destroy model failed (will retry): cannot remove model'}
    - 'model not empty, found 2 applications (model not empty)'
    - {kind: model, text: tearing down cloud environment}
    - Because the destroy model operation did not finish, there may be cloud resources left behind.
    - Waiting for model to be removed, 3 application(s)......
    - Waiting on 1 model, 2 machines
    - ERROR timeout after 30m0s timeout
    - The following errors were encountered during destroying the model.
    - 'The following resources have not yet been removed:'
    - 'removal job "0a1b" for unit "2c3d" is incomplete'
    - 'relation "0a1b" is waiting for units to leave scope'
    - 'removing machine 3 failed: machine 3 has unit "db/0" assigned'
    - 'removing machine 3 failed: machine 3 is hosting containers "3/lxd/0"'
    - 'ensuring machine dead id:1, details:1: machine "1" hosts units'
    - 'machine 3 has attachments [volume-0]'
    - 'ERROR cannot destroy application "db": state changing too quickly; try again soon'
    - 'ERROR cannot remove unit "db/0": state changing too quickly; try again soon'
    - 'Unable to complete application "db" deletion: max duration exceeded'
    - 'juju_model.test: Still destroying... [id=0a1b, 14m50s elapsed]'
    - controller-k8s Terminating 2d
    counterexamples:
    - 'juju_model.test: Still destroying... [id=0a1b, 10s elapsed]'
  # These are refusals, which no wait will end.
  - match:
    - 'model has persistent storage'
    - 'controller has live (?:hosted )?models'
    - 'cannot destroy controller with hosted models'
    statuses: [destroying, dying, error]
    needs_time: false
    examples:
    - 'The model has persistent storage remaining:'
    - The controller has live models. If you want
    - 'ERROR cannot destroy controller: cannot destroy controller with hosted models'
  - match: 'is dying, but not yet removed'
    kinds: log
    needs_time: false
    retry: maybe
    summary: The old relation is still being removed.
    why: The same relation is still being removed. That waits for the departed and broken hooks of every unit in it.
    examples:
    - 'ERROR cannot add relation "web:db db:db": relation web:db db:db is dying, but not yet removed'
  - match:
    - 'cloud is used by \d+ model'
    - 'cannot destroy storage \S+: storage is attached'
    kinds: log
    needs_time: false
    title: It is still in use
    summary: Juju does not remove what is still in use.
    why: Juju refuses the removal, because a model still uses the cloud or a unit still has the storage.
    check: See what uses it, and whether that is still needed.
    fix: Remove the cloud's models, or detach the storage. Then remove it again.
    commands: ["juju models {-c}", "juju storage {-m}"]
    examples:
    - ERROR cloud is used by 1 model
    - 'failed to remove data/0: cannot destroy storage "data/0": storage is attached'
  - statuses: [dying, destroying, terminating, terminated, stopped, detaching]
    tier: status
    examples:
    - {kind: application, status: dying, text: Ready}
    - {kind: unit, status: terminated, text: unit stopped by the cloud}
    counterexamples:
    - {kind: application, status: dying, text: Ready, fresh: true}
