# MAAS gives no machine, or cannot install it.
signatures:
- id: maas-no-matching-machine
  title: No MAAS machine fits the constraints
  tier: cause
  kinds: [log, machine]
  key: none
  retry: maybe
  summary: MAAS has no Ready machine that meets every constraint.
  why: >-
    MAAS has no machine that is Ready and also meets every constraint[[ ({constraints})]]. One wrong tag, zone, space or
    disk is enough to rule a machine out.
  check: Compare the constraints with the machines that MAAS lists as Ready, including their resource pool and owner.
  fix: Release or commission a machine that fits and then retry, or ask again with looser constraints.
  values:
  - 'resolved to \\?"(?P<constraints>[^"\\]+)'
  - 'matches constraints: (?P<constraints>\w+=[^"()]+)'
  commands:
  - {run: "juju show-machine {-m} {machine}", when: live}
  - {run: "juju retry-provisioning {-m} {machine}", when: [machine, live]}
  - {run: maas <profile> machines read status=ready, when: log}
  rules:
  - match:
    - 'no available (?:machine|node) match'
    - 'no matching node is available'
    - '(?:cannot run instance: |409 conflict \()no machine available'
    - 'no such (?:tag\(s\)|zone): '
    - 'no available kvm hosts'
    - 'unable to compose kvm instance'
    examples:
    - {kind: machine, text: 'No available machine matches constrai...'}
    - 'got error back from server: 409 CONFLICT (No available node matches constraints: name=node1.example)'
    - 'got error back from server: 409 CONFLICT (No matching node is available.)'
    - 'cannot run instances: cannot run instance: No machine available.'
    - 'unexpected: ServerError: 409 Conflict (No machine available.)'
    - 'unexpected: ServerError: 400 Bad Request ({"tags": ["No such tag(s): ''gpu''."]})'
    - 'unexpected: ServerError: 400 Bad Request ({"zone": ["No such zone: ''az9''."]})'
    - 'No available KVM hosts meet the given compose requirements.'
    - "Unable to compose KVM instance in 'host1'. CPU overcommit ratio is 1.0"
  - match: 'failed to acquire node'
    unless:
    - '%{network}'
    - 'ServerError: 5\d\d'
    tier: step
    summary: MAAS gave Juju no machine. Likely none meets the constraints.
    why: MAAS did not give Juju a machine. Likely none is both Ready and a fit for every constraint.
    examples:
    - kind: machine
      status: pending
      text: 'failed to start machine 12 in zone "default", retrying in 10s: failed to acquire node: No a...'
    counterexamples:
    - 'failed to acquire node: dial tcp 192.0.2.2:5240: connect: connection refused'
    - 'failed to acquire node: unexpected: ServerError: 500 Internal Server Error'

- id: maas-failed-deployment
  title: MAAS could not install the machine
  tier: cause
  kinds: [log, machine]
  key: none
  retry: maybe
  summary: MAAS took a machine but could not install the system on it.
  why: >-
    MAAS found a machine but did not manage to install the operating system on it. The fault is on the MAAS side, likely
    in power control, network boot, the disk layout or the package mirror.
  check: In MAAS, read the machine's events and installation output. Try deploying it from MAAS without Juju.
  fix: Repair the machine, or mark it broken so that MAAS picks another. Then ask Juju for a machine again.
  commands:
  - {run: "juju show-machine {-m} {machine}", when: live}
  - {run: maas <profile> events query level=ERROR, when: log}
  - {run: "juju remove-machine {-m} {machine} --force", when: live, destroys: "machine {machine} and every unit on it"}
  rules:
  - match:
    - 'did not change to Deployed state'
    - 'instance \\?"[^"]+" (?:failed to deploy|is started but not deployed)'
    - '(?:^|: |to .)failed deployment\b'
    - 'marking node failed'
    - 'node operation .deploying. timed out'
    - '400 bad request \(.{0,4}"(?:storage|network|distro_series|hwe_kernel)\b'
    - 'failed to power on node'
    - 'no rack controllers can access the bmc'
    - 'curtin: installation failed'
    statuses: [failing, running]
    examples:
    - 'ERROR failed to bootstrap model: bootstrap instance started but did not change to Deployed state'
    - 'instance "4y3h7p" failed to deploy'
    - 'instance "4y3h7p" is started but not deployed'
    - {kind: machine, status: pending, fresh: true, text: 'Failed deployment: Performing PXE boot'}
    - 'machine 3: Failed deployment: Loading ephemeral'
    - "Node changed status - From 'Deploying' to 'Failed deployment'"
    - 'Marking node failed - Installation failed (refer to the installation log for more information).'
    - "Node operation 'Deploying' timed out after 30 minutes."
    - 'ServerError: 400 BAD REQUEST ({"storage": ["Specify a storage device to be able to deploy this node."]})'
    - 'ServerError: 400 BAD REQUEST ({"network": ["Node must be configured to use a network"]})'
    - 'ServerError: 400 Bad Request ({"distro_series": ["''noble'' is not a valid distro_series."]})'
    - 'ServerError: 400 Bad Request ({"hwe_kernel": ["jammy has no kernels available which meet min_hwe_kernel"]})'
    - 'Failed to power on node - Power on for the node failed: Could not contact node''s BMC'
    - 'No rack controllers can access the BMC of node node1'
    - 'curtin: Installation failed with exception: Unexpected error while running command.'
    counterexamples:
    - {kind: machine, status: pending, text: 'Deploying: Installing OS'}
    - 'ERROR failed to deploy charm "ubuntu"'
