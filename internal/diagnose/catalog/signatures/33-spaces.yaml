# Network spaces and bindings.
signatures:
- id: network-space-mismatch
  title: Spaces do not fit the machine
  tier: cause
  kinds: [log, machine, container, unit]
  key: "{space}"
  summary: "The machine is not connected to {space|a space that is needed}."
  why: >-
    A binding or constraint needs a space[[ ({space})]] that the host or the cloud cannot supply. A container can only
    join the spaces that its host is in.
  check: Compare the application's bindings and constraints with the spaces of the host's interfaces.
  fix: >-
    Bind the application to a space that the host is in, or give the host an interface in that space. Then deploy it
    again.
  values: 'space(?:\(s\)|s)? \[?\\?"(?P<space>[\w-]+)'
  commands:
  - juju spaces {-m}
  - juju show-machine {-m} {host}
  - juju show-application {-m} {app}
  rules:
  - match: 'no obvious space for container'
    when: iaas
    key: unbound
    summary: The host is in several spaces, and none was chosen.
    why: The host is in several spaces, and no binding or constraint says which of them the container should join.
    fix: Deploy again with --bind SPACE or a spaces constraint, or set default-space in the model's config.
    examples:
    - {kind: container, text: 'no obvious space for container "0/lxd/1", host machine has spaces: "a", "b"'}
  - match: 'because both are connected to same network'
    when: iaas
    key: same network
    summary: Two of the instance's interfaces are on one network.
    why: >-
      The instance would have two interfaces on one LXD network. Likely a profile adds one and a spaces constraint
      another.
    check: Compare the interfaces in the LXD profiles with the spaces that were asked for.
    fix: Take the second interface out of the profile, or drop the spaces constraint.
    examples:
    - 'Instance DNS name "juju-0a1b-2" conflict between "eth1" and "eth2" because both are connected to same network'
  - match:
    - 'unknown space \\?"'
    - '\bspace (?:\\?"[^"]+" |with name \S+ )?not found'
    summary: "The model has no space[[ {space}]] to bind to."
    why: A binding or constraint names a space[[ ({space})]] that the model does not have.
    check: Compare the name with the model's spaces.
    fix: Correct the name, or add the space. On MAAS, add it there and run juju reload-spaces.
    commands: ["juju spaces {-m}"]
    examples:
    - 'ERROR cannot add application "mysql": unknown space "internal" not valid'
    - 'ERROR cannot deploy bundle: cannot deploy application "ceph-mon": space not found'
    - 'Unable to create application, got error: space "internal" not found'
    - 'ERROR space with name "internal" not found'
    counterexamples:
    - 'ERROR namespace "cos" not found'
  - match:
    - '\bhas no available (?:fan )?dev'
    - 'unable to find host bridge for space'
    - 'cannot use space \S+ as deployment target'
    - 'subnets in az \S+ not found'
    - 'cannot match subnets to zones'
    - 'subnet \S+ belong to different networks'
    - 'negative space constraint'
    - 'changing space to \S+ is not feasible'
    - 'lack an address in this space'
    - 'machine \S+ does not have access to space'
    - 'unit \S+ (?:is )?not in space'
    when: iaas
    examples:
    - {kind: container, text: 'unable to setup network: host machine "1" has no available dev...'}
    - {kind: container, text: 'host machine "0" has no available FAN devices in space(s) "alpha"'}
    - 'unable to find host bridge for space(s) "db" for container "0/lxd/1"'
    - 'matching subnets to zones: cannot use space "alpha" as deployment target: no subnets'
    - 'subnets in AZ "us-east-1a" not found'
    - 'cannot match subnets to zones'
    - 'Security group sg-0a1b and subnet subnet-2c3d belong to different networks. (InvalidParameter)'
    - 'negative space constraint "db" conflicts with "mysql" endpoint binding for "server"'
    - 'ERROR changing space to "db" is not feasible'
    - 'one or more deployed machines lack an address in this space'
    - {kind: unit, text: 'cannot assign unit "mysql/0" to machine 2: machine 2 does not have access to space "db"'}
    - 'ERROR setting application "db" charm: unit "db/0" not in space "alpha"'
    counterexamples:
    - 'ERROR not enough disk space'
  # The controller's own charm says this.
  - match: 'multiple possible db bind addresses'
    kinds: [unit, application]
    statuses: blocked
    when: iaas
    summary: The controller does not know which address its database should use.
    why: The controller's machine has several addresses, and no binding says which of them its database should use.
    check: Look for a space in which each controller machine has one address.
    fix: Bind the dbcluster endpoint to that space with juju bind.
    examples:
    - multiple possible DB bind addresses; set a suitable dbcluster network binding
