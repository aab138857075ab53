# Messages of a charm that has stopped on purpose: in a refresh, or for a step that an operator must take.
signatures:
- id: blocked-needs-action
  title: Waiting for you to act
  severity: warning
  tier: topic
  kinds: [unit, application]
  statuses: blocked
  key: "{app} {step|}"
  summary: The charm has stopped on purpose until you take a step.
  why: "{app|The charm} has stopped on purpose, and waits for a step that only an operator should take. Its message names the step."
  check: Read the whole message, and the description of the action in the charm's list.
  fix: Take that step[[, the {action} action]], once you are sure that it is safe.
  values:
  - '\b(?:run(?:ning)?|use|using) (?:the )?(?:action )?%{quote}(?P<action>[a-z][\w-]+)%{quote}'
  - '(?P<action>[a-z]+(?:-[a-z]+)+)%{quote}? action'
  commands: &actions
  - juju actions {-m} {app}
  rules:
  - match:
    - '\bunseal\b'
    - '\bsealed\b'
    unless: 'auto-unseal'
    set: {step: unseal}
    title: Vault is sealed
    summary: Vault is sealed, and waits for its unseal keys.
    why: Vault is sealed, as it is after every start, and serves nothing until it is given its unseal keys.
    check: Run vault status against each unit.
    fix: Run vault operator unseal on each unit, with as many different keys as the threshold asks for.
    commands: ["juju status {-m}[[ {status_filter}]]"]
    examples:
    - Unseal this unit to continue
    - Vault is sealed. Please check the logs
    counterexamples:
    - 'PKCS#11 HSM auto-unseal is only supported on machines'
  - match:
    - '\bvault (?:needs )?to be initiali[sz]ed'
    - '\binitiali[sz]e vault'
    - '\bauthori[sz]e.{0,6}charm'
    set: {step: initialise}
    summary: &vault-summary Vault waits to be set up by an operator.
    why: &vault-why >-
      Vault needs setting up by hand. It must be initialised, unsealed, authorised for the charm and given a CA, in that order.
    fix: &vault-fix Take the step that the message names, and keep the unseal keys and root token somewhere safe.
    examples:
    - Waiting for Vault to be initialized
    - Initialize Vault to continue
    - Please authorize charm (see `authorize-charm` action)
  # Vault's own words for a root CA that was never made. Another charm that says so lacks a certificate.
  - match: '^missing ca cert$'
    set: {step: initialise}
    summary: *vault-summary
    why: *vault-why
    fix: *vault-fix
    examples: [missing CA cert]
  - match: '\brun %{quote}?resume-(?:refresh|upgrade)'
    set: {step: refresh}
    summary: The refresh is paused until you resume it or roll back.
    why: The refresh of {app|the application} has paused, so that you can check the units that have changed before the rest follow.
    check: See that the refreshed units are healthy.
    fix: If they are, resume with the action that the message names. If not, roll back as it says.
    examples:
    - Check that the first unit is healthy & run `resume-refresh` on the leader
    - Verify the unit & run resume-upgrade
  - match: '\bnon-pristine devices'
    title: No usable disk
    summary: The disks that it was given hold old data.
    why: The disks that {app|the charm} was told to use are not empty, and it will not overwrite them unasked.
    check: Find out what is on those disks, and whether anything still needs it.
    fix: Name other disks, or wipe these with the charm's action once you are sure of them.
    commands: ["juju actions {-m} {app}", {run: "juju ssh {-m} {unit} lsblk -f", when: iaas}]
    examples:
    - Non-pristine devices detected
  - match:
    - 'do-release-upgrade'
    - '\bready for series upgrade'
    set: {step: series}
    summary: The unit is paused for an upgrade of its machine's release.
    why: The unit was prepared for an upgrade of its machine's release, and stays paused until that is marked complete.
    check: See whether the machine's release has been upgraded.
    fix: Upgrade the release on the machine, reboot it, and tell Juju that the upgrade is complete.
    commands:
    - juju show-machine {-m} {machine}
    examples:
    - Ready for do-release-upgrade. Set complete when finished
    - HA services shutdown, peers are ready for series upgrade

- id: charm-refresh
  title: A refresh has stopped
  severity: warning
  tier: topic
  kinds: [unit, application]
  statuses: blocked
  key: "{app}"
  summary: The charm refused the refresh, or it failed. Do not resume it.
  why: "{app|The charm} refused a refresh, or the refresh failed part way. Forcing it on can lose data."
  check: Read the unit's log, which has the reason and often the exact command to roll back.
  fix: Roll back with juju refresh, to the revision that ran before. Then remove the reason, and refresh again.
  commands:
  - juju debug-log {-m} --replay --no-tail --include {log_entity}
  - juju status {-m}[[ {status_filter}]]
  rules:
  - match:
    - '\broll ?back\b'
    - '\b(?:refresh|upgrade) (?:is |has )?(?:incompatible|failed|not supported)'
    - '\bincompatible upgrade'
    - '\bpre-(?:refresh|upgrade)\b.{0,20}%{has-failed}'
    - '\bupgrade (?:\S+ ){2,4}failed'
    - '%{could-not} (?:to )?(?:upgrade|downgrade)\b'
    - '\b(?:downgrade|version bump)\b.{0,30}not supported'
    - '\b(?:revision|version)s?\b.{0,40}\b(?:not up.to.date|(?:does not|doesn.t) match)'
    - '^incompatible .{0,40}versions'
    unless:
    - '\b(?:verify|check) .{0,30}\b(?:is|are) healthy'
    - '\bsnap refresh\b'
    - '\bupgrade packages'
    examples:
    - Rollback unsupported. Refresh to a newer revision or consult the recovery documentation
    - Refresh incompatible
    - Charm upgrade failed — check logs
    - Upgrade is not supported from this revision
    - The refresh has failed
    - Incompatible upgrade
    - 'Pre-refresh check failed: Backup in progress'
    - Pre-upgrade backup failed. Check logs.
    - Upgrade to luminous failed
    - failed to upgrade monitor
    - Cannot downgrade the database
    - Downgrade 0.26.1 → 0.25.1 not supported. Restore previous charm.
    - Major version bump 0.26.1 → 1.0.0 not supported automatically.
    - The snap revision 2587 doesn't match the expected value 2410, hinting at an upgrade error.Check `juju debug-log` for errors.
    - Version 2.1 does not match that of the leader
    - Charm revision 12 is not up to date with its peer
    - Incompatible Opensearch and Dashboards versions
    counterexamples:
    - Upgrading. Verify that unit 2 is healthy, or rollback
    - Refreshing. Check units >=2 are healthy. To rollback, `juju refresh --revision 7`
    - snap refresh failed
    - Failed to upgrade packages
  - match:
    - '^(?:unit )?(?:refreshing|upgrading)\b'
    - '\b(?:refresh|upgrade) (?:is )?(?:in progress|paused)'
    - '%{awaits}.{0,40}\b(?:refresh|upgraded?)\b'
    - '\(outdated\)'
    - '\bresume-(?:refresh|upgrade)\b'
    statuses: [blocked, overdue]
    needs_time: true
    unless: '\b(?:snap|packages?)\b[^;]*$'
    loose: true
    title: A refresh has not finished
    summary: A refresh is under way or paused, and has not finished.
    why: A refresh of {app|the application} has begun and not finished. Many charms pause after the first unit, until you resume.
    check: See which units have been refreshed, and that they are healthy.
    fix: If they are, resume with the charm's action for that. If not, roll back with juju refresh.
    commands:
    - juju status {-m}[[ {status_filter}]]
    - juju actions {-m} {app}
    examples:
    - Refreshing. Check units >=2 are healthy. To rollback, `juju refresh --revision 7`
    - Unit upgrading.
    - Refresh paused
    - Upgrade in progress
    - {text: Waiting for the refresh to finish, status: waiting}
    - {text: "Waiting for 1 Control Plane, 2 Workers to upgrade", status: waiting}
    - {text: Snap rev 12 (outdated); Charm rev 40, status: waiting}
    - 'Paused: resume-refresh when ready'
    - Paused until resume-upgrade
    counterexamples:
    - {text: upgrading snap..., status: waiting}
    - {text: Upgrading packages, status: waiting}

- extends: blocked-needs-action
  tier: topic
  kinds: [unit, application]
  statuses: blocked
  rules:
  - match:
    - '\b(?:reboot|restart) (?:is |may be )?(?:required|needed|pending)'
    - '\b(?:requires?|needs?|please|must) (?:an? )?(?:be )?reboot'
    - '\bqueued for restart'
    - '\breboot (?:the )?(?:machine|unit)'
    set: {step: reboot}
    summary: A change takes effect only after a reboot or restart.
    why: "{app|The charm} has made a change that takes effect only after a reboot or restart, and leaves the timing to you."
    check: See what else runs on the machine.
    fix: Reboot or restart when it is safe, one machine at a time.
    examples:
    - manual reboot required
    - Manual restart required
    - Reboot needed
    - A reboot is needed
    - A reboot may be required
    - Reboot pending
    - New kernel requires a reboot
    - Machine needs reboot
    - Please reboot
    - Machine must be rebooted to apply kernel parameters
    - 'Services queued for restart: ovs-vswitchd'
    - Driver installed, reboot the machine
    - To finish, reboot this... reboot unit
  - match:
    - '^(?:unit )?(?:is )?paused\b'
    - '\buse .resume. action'
    set: {step: resume, action: resume}
    statuses: [blocked, maintenance, waiting]
    summary: The unit was paused, and stays so until it is resumed.
    why: Someone paused this unit with its pause action, and its services stay stopped until it is resumed.
    examples:
    - {text: Paused, status: maintenance}
    - {text: Services stopped. Use 'resume' action to resume normal service., status: maintenance}
  - match:
    - '\b(?:run|use|using|execut(?:e|ion)|with|via|see)\b.{0,50}\baction\b'
    - '\bjuju run '
    - '\brun:? %{quote}?[a-z]+(?:-[a-z]+)+\b'
    - '\baction (?:is )?required'
    - '\(action: '
    # Some charms end every message by pointing at an action that only lists their statuses.
    unless:
    - 'status-detail'
    - '%{could-not} (?:to )?run\b'
    - '\bdo not run\b'
    examples:
    - gotodo is not running; run the restart action
    - Multiple zone or zonegroup configured, use action 'config-multisite-values' to resolve.
    - Finish the set-up using the bootstrap action
    - Execute the migrate action
    - Awaiting end-user execution of `configure-resources` action to create required resources
    - Provide keys with the sync-keys action
    - Register via the register action
    - Please initialize OpenBao (see `initialize` action) or integrate with an auto-unseal provider
    - 'Next: juju run web/leader migrate'
    - 'Raft majority loss, run: promote-to-primary'
    - Operator action required
    - '3 Kubernetes resource collisions (action: list-resources)'
    counterexamples:
    - "Missing 'signing-key' or 'roles-key' con... Run `status-detail`: 0 action required; 1 additional statuses."
    - Failed to run pre-start script
    - Do not run the reset-cluster action
  - match: '\brun(?:ning)? (?:the )?%{quote}?%{identifier}%{quote}? action'
    statuses: overdue
    needs_time: true
    unless: '^running'
    examples:
    - Waiting for the schema, try running the `run-migration` action
    - 'Not set up: run create-admin action'
    counterexamples:
    - Running the create-backup action
  - match: '\b(?:initiali[sz]ation|activation) (?:is )?required'
    statuses: [blocked, overdue]
    needs_time: true
    loose: true
    examples:
    - {text: Initialisation required, status: waiting}
    - Activation is required
  - match: '\b(?:run|running|try|use)\b'
    when: names-action
    unless:
    - '%{could-not} (?:to )?run\b'
    - '\bdo not\b'
    examples:
    - The replica is stale, try reseed-replica
    - The replica is stale, run reseed
    - Wait for the primary before running reseed-replica
    - Use reseed-replica to recover
    counterexamples:
    - Failed to run reseed-replica
    - Do not run reseed-replica
  - match:
    - '\bmanual (?:\w+ ){0,6}(?:intervention|required|needed|recommended)'
    - '\buser intervention'
    - '\bplease (?:promote|restart|initiali[sz]e|migrate|accept)\b'
    - '%{awaits} (?:for )?(?:an? )?(?:operator|admin(?:istrator)?|approval)\b'
    - '(?:^|[.,;-] )(?:recreate|rejoin|promote|migrate|remove (?:& re-?deploy |this )?unit)\b'
    - '\bpost-deployment configuration'
    - '^ready for\b'
    - '\bmove restored cluster'
    unless: '\bto set\b'
    loose: true
    examples:
    - Manual intervention is necessary
    - Manual upgrade required
    - Manual migration needed
    - manual partition reassignment from replicated brokers recommended due to lost partitions on removed storage volumes
    - Waiting on user intervention
    - Please promote this cluster
    - Please restart the service
    - Please initialize Notary
    - Please migrate Vault
    - Please accept the licence
    - Awaiting operator approval
    - Waiting for an administrator
    - Awaiting approval
    - Promote a standby
    - Migrate the old pools first
    - Ready for the switchover
    - Cannot rejoin new cluster - remove unit
    - Recreate the cluster
    - Rejoin the cluster by hand
    - Unit is stale. Remove & re-deploy unit
    - Unit is stale, remove this unit
    - Awaiting end-user post-deployment configuration
    - Move restored cluster to another S3 bucket
    counterexamples:
    - Waiting for an operator to set site-url
