# Upgrades and migrations of Juju itself.
signatures:
- id: juju-upgrade-blocked
  title: An upgrade or migration is held up
  tier: cause
  kinds: [log, model, machine]
  statuses: [failing, busy]
  key: none
  summary: A condition for the upgrade or migration is not met.
  why: Juju refuses the upgrade or migration because one of its conditions is not met[[ ({reason})]].
  check: >-
    Compare the agent versions of the controller and the model, and look for units or machines that are not healthy.
  fix: >-
    Upgrade the controller first, one supported step at a time, then the model. Clear each condition that is listed and
    try again.
  values: 'prechecks? failed: (?P<reason>.+)'
  cleared_by: 'upgrade to \S+ completed successfully'
  commands:
  - juju controllers --refresh
  - juju models {-c}
  rules:
  - match:
    - '\(upgrade in progress\)'
    - 'upgrade in progress - juju functionality is limited'
    - 'login failed because upgrade is in progress'
    - 'login failed - maintenance in progress'
    unless: 'waiting for API to become available'
    retry: maybe
    summary: The controller is still upgrading, and refuses other work.
    why: >-
      The controller is in the middle of an upgrade and refuses other calls until it ends. Just after a bootstrap or
      restart this passes in a minute.
    check: If it lasts, read the log of each controller machine or pod for the step that fails.
    fix: Wait and try again. With several controller machines, all must be up for the upgrade to finish.
    examples:
    - 'ERROR cannot list models: upgrade in progress (upgrade in progress)'
    - ERROR upgrade in progress - Juju functionality is limited
    - ERROR login failed because upgrade is in progress
    - ERROR login failed - maintenance in progress
    counterexamples:
    - 'Waiting for API to become available: upgrade in progress (upgrade in progress)'
    - 'ERROR unit.db/0.juju-log Cannot add a relation: upgrade in progress'
  - match:
    - 'upgrade .?controller.? model first'
    - '(?:source|target) prechecks? failed'
    - 'cannot upgrade to \S+ due to issues'
    - 'upgrade to \S+ is not supported from'
    - 'can only upgrade within a major version'
    - 'cannot change version from \S+ to'
    - 'some agents have not upgraded to the current'
    - 'agent binaries don.t match model'
    - 'cannot have a higher version than the server'
    - 'target controller is too old'
    - 'machine \S+ is locked for series upgrade'
    examples:
    - "ERROR model cannot be upgraded to 3.6.5 while the controller is 3.6.3: upgrade 'controller' model first"
    - 'ERROR source prechecks failed: migrate to "4.0-beta1.1" is not supported from "2.9.42"'
    - 'ERROR target prechecks failed: source controller has higher version than target controller'
    - 'ERROR cannot upgrade to "3.1.0" due to issues with these models:'
    - ERROR upgrade to "3.0-rc2" is not supported from "2.9.36.1"
    - ERROR 'juju upgrade-controller' can only upgrade within a major version
    - ERROR cannot change version from 2.9.44 to lower version 2.9.42
    - 'ERROR some agents have not upgraded to the current model version 2.9.42: machine-3'
    - machine 0 agent binaries don't match model (3.6.1 != 3.6.2)
    - 'a hosted model cannot have a higher version than the server model: 2.2-rc1.2 > 2.2-rc1'
    - ERROR target controller is too old to support password-authenticated migration
    - ERROR machine 3 is locked for series upgrade
    counterexamples:
    - {kind: model, status: busy, text: 'migrating: performing source prechecks'}
  - match:
    - 'upgrade step \\?"[^"]+" failed'
    - 'upgrade (?:from \S+ )?to \S+ (?:for \S+ )?failed \((?:will retry|giving up)'
    - 'aborted wait for other controllers'
    - 'aborted, removing model from target'
    - 'model data transfer failed'
    summary: A step of the upgrade or migration has failed.
    why: The upgrade or migration began, and one of its steps failed. The message names the step.
    check: Read the controller's log from just before this message; for a migration, read both controllers'.
    fix: Repair what the step names. Juju tries an upgrade again by itself; an aborted migration must be started again.
    commands:
    - juju debug-log -m [[{controller}:]]controller --replay --no-tail --level WARNING
    examples:
    - 'ERROR juju.worker.migrationmaster.0a1b2c model data transfer failed, failed to import model into target'
    - 'ERROR juju.upgrade upgrade step "expose controller application" failed: not found'
    - 'database upgrade from 3.6.9 to 3.6.23 for "controller-0" failed (will retry): not found'
    - {kind: machine, text: 'upgrade to 2.9.44 failed (giving up): not found'}
    - 'aborted wait for other controllers: timed out after 15m0s'
    - {kind: model, status: busy, text: 'migrating: aborted, removing model from target controller'}
  - match: '\(model migration in progress\)'
    retry: maybe
    summary: The model is being migrated, and refuses changes.
    why: The model is on its way to another controller, and refuses changes until that ends.
    check: Look at the migration's phase in the model's status.
    fix: Wait. If the phase does not change, read the logs of both controllers.
    commands: ["juju show-model[[ {model}]]"]
    examples:
    - ERROR migration in progress, model is importing (model migration in progress)
