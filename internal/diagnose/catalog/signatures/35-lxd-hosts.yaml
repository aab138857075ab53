# An LXD host cannot create or start an instance.
signatures:
- id: lxd-bridge-failed
  title: The host's bridge is not usable
  tier: cause
  kinds: [log, machine, container]
  key: none
  summary: The host could not set up a network bridge for containers.
  why: >-
    The host could not bring up the network bridge that containers attach to, or the bridge is not as Juju needs it.
  check: Read the host's log and its network configuration, and look at the bridge in LXD.
  fix:
  - Repair the host's network or create the bridge.
  - {say: Then remove the container and add it again., when: container}
  commands:
  - {run: "juju ssh {-m} {host} ip -brief address", when: container}
  - {run: "juju debug-log {-m} --replay --no-tail --include {host}", when: container}
  - {run: lxc network list, when: machine}
  - {run: lxc profile show default, when: machine}
  rules:
  - match:
    - 'juju does(?:n.{1,3}t| not) (?:currently )?support ipv6'
    - 'lxd-bridge has ipv6 enabled'
    key: ipv6
    summary: LXD's bridge has IPv6 on, which this Juju refuses.
    why: LXD's bridge has IPv6 turned on, and this version of Juju refuses to use such a bridge.
    check: Look at ipv6.address on the bridge, and at whether other instances on it use IPv6.
    fix: Set ipv6.address to none on the bridge and try again.
    commands:
    - lxc network show lxdbr0
    - {run: lxc network set lxdbr0 ipv6.address none, destroys: the IPv6 address of every instance on the bridge}
    examples:
    - Juju doesn't currently support IPv6.
    - 'ERROR juju does not support IPv6. Disable IPv6 in LXD via:'
    - 'ERROR creating LXD client: /etc/default/lxd-bridge has IPv6 enabled.'
  - match:
    - 'failed to bridge devices'
    - 'bridge activac?tion error'
    - 'no network device found with nictype'
    - 'does not have any devices configured with type \\?"nic'
    - 'lxdbr0 has no ipv4'
    - 'cannot find network interface \\?"lx[dc]br'
    - 'lxd (?:network )?bridge (?:has )?not (?:yet been )?configured'
    - 'USE_LXD_BRIDGE set to false'
    - 'parent device \S+ doesn.t exist'
    - 'failed to start device \\?"eth\d'
    - 'failed (?:to load|loading) network \S+ for device'
    examples:
    - {kind: container, status: pending, text: 'failed to start machine 0/lxd/0 (failed to bridge devices: brid...'}
    - 'bridge activation error: bridge activation failed: Killed old client process'
    - 'ERROR profile "default": no network device found with nictype "bridged" or "macvlan"'
    - 'ERROR profile "default" does not have any devices configured with type "nic"'
    - 'ERROR lxdbr0 has no ipv4 or ipv6 subnet enabled'
    - 'ERROR cannot find network interface "lxdbr0": route ip+net: no such network interface'
    - It looks like your LXD bridge has not yet been configured.
    - 'ERROR /etc/default/lxd-bridge has USE_LXD_BRIDGE set to false'
    - Parent device "br0" doesn't exist
    - 'Failed instance creation: Failed to start device "eth0": Failed to delete ingress qdisc'
    - 'Failed to load network "lxdbr0" for device "eth0": Network not found'
    - 'Failed loading network "lxdbr0" for device "eth0": Network not found'
    counterexamples:
    - {kind: machine, status: pending, text: Creating bridge br-eth0}

- id: lxd-profile-rejected
  title: LXD rejects a profile
  tier: cause
  kinds: [log, machine, container]
  key: none
  summary: LXD will not apply a profile to this instance.
  why: >-
    LXD refuses a setting[[ ({setting})]] in the profile of the charm or the model. Often it is one that only containers
    can take, and this instance is a virtual machine.
  check: Compare the profile's keys and devices with the instance's type.
  fix: >-
    Remove the setting or use a container. Some keys can be applied by stopping the virtual machine and starting it
    again.
  values: '(?:key|module|device):? \\?["''](?P<setting>[\w.-]+)'
  commands:
  - {run: "juju show-machine {-m} {machine}", when: live}
  - {run: "juju ssh {-m} {host} sudo lxc profile list", when: container}
  - {run: lxc profile list, when: machine}
  rules:
  - match:
    - 'cannot upgrade machine.s lxd profile'
    - 'cannot be updated when vm is running'
    - 'isn.t supported for (?:vms|\\?"virtual-machine)'
    - 'unknown configuration key: (?:linux|security|raw|lxc)\.'
    - 'failed to load kernel module \\?["'']'
    - 'failed to load raw\.lxc'
    - 'requested profile \S+ doesn.t exist'
    - 'profile \\?"juju-\S+ profile not found'
    - 'device validation failed for'
    - 'failed setting up device via monitor'
    - 'missing source (?:path )?\S+ for disk'
    - 'privileged containers are forbidden'
    unless:
    - 'root disk'
    - 'network not found'
    examples:
    - {kind: machine, text: "cannot upgrade machine's lxd profile: 0: update failed"}
    - 'Key "security.nesting" cannot be updated when VM is running'
    - 'Invalid config: linux.kernel_modules isn''t supported for VMs'
    - '"security.nesting" isn''t supported for "virtual-machine"'
    - 'Invalid config: Unknown configuration key: linux.kernel_modules'
    - 'Invalid config: Unknown configuration key: security.nesting'
    - 'Invalid config: Unknown configuration key: raw.lxc'
    - 'Invalid config: Unknown configuration key: lxc.aa'
    - 'Failed to load kernel module "openvswitch": Failed to run: modprobe -b openvswitch: exit status 1'
    - 'Failed creating instance record: Failed to load raw.lxc'
    - Requested profile "juju-m" doesn't exist
    - 'Failed to get profile "juju-m-app-3": Profile not found'
    - 'Invalid devices: Device validation failed for "kmsg": Unsupported device type'
    - 'failed to start machine 5 (Failed setting up device via monitor: Failed adding block device for disk device)'
    - 'Failed start validation for device "aadisable": Missing source path "/dev/x" for disk "aadisable"'
    - 'Invalid value for config "security.privileged": Privileged containers are forbidden'
    counterexamples:
    - 'Device validation failed for "root": Root disk entry must have a "pool" property set'
    - 'Device validation failed for "eth0": Error loading network config for "lxdbr1": Network not found'
  - match: 'invalid lxd-profile\.yaml'
    kinds: log
    summary: The charm's LXD profile holds what Juju does not allow.
    why: The charm's lxd-profile.yaml holds a key or a type of device that Juju does not allow.
    check: Read the charm's lxd-profile.yaml.
    fix: Take the setting out of the charm. If you trust it with the host, deploy with --force.
    commands: [unzip -p <charm-file> lxd-profile.yaml]
    examples:
    - 'ERROR invalid lxd-profile.yaml: contains device type "unix-disk"'

- id: lxd-create-failed
  title: LXD could not create the instance
  tier: step
  kinds: [log, machine, container]
  key: none
  retry: maybe
  summary: LXD failed to create or start the instance on its host.
  why: >-
    LXD could not create or start the instance. The usual reasons are a full or missing storage pool, an overloaded
    host, or a container inside a container without nesting allowed.
  check: On the host, look at the storage pool, the free disk, the load and LXD's log.
  fix:
  - Repair the host, or create fewer instances at once.
  - &then-recreate {say: Then remove the container and add it again., when: container}
  commands:
  - {run: "juju ssh {-m} {host} sudo lxc storage list", when: container}
  - {run: "juju ssh {-m} {host} df -h", when: container}
  - {run: lxc storage list, when: machine}
  - {run: "juju retry-provisioning {-m} {machine}", when: [machine, live]}
  - run: juju remove-machine {-m} {machine} --force
    when: [live, container]
    destroys: container {machine} and its units
  rules:
  - match:
    - 'no space left on device'
    - 'out of space'
    - 'disk quota exceeded'
    also:
    - '/lxd/'
    - '(?:container|instance) from image'
    - '(?:start instance for|failed to start) machine'
    unless: '%{pull}'
    tier: cause
    <<: &full
      key: full
      retry: no
      summary: The LXD host has run out of disk space.
      why: The LXD host has no room for the instance. Its storage pool is full, or the disk under it is.
      fix: [Free space or grow the pool., *then-recreate]
    examples:
    - 'write /var/snap/lxd/common/lxd/images/0a1b.rootfs: no space left on device'
    - 'Create container from image: Unpack failed: Disk quota exceeded'
    - "Failed creating instance from image: Failed to run: zfs clone: cannot create 'default/c1': out of space"
    - 'cannot start instance for machine "2": no space left on device'
    - 'WARNING juju.worker.provisioner failed to start machine 2 (no space left on device), retrying in 10s'
    counterexamples:
    - 'ERROR write /tmp/x: no space left on device'
    - 'failed to pull image "a/b:1": write /var/lib/lxd/x: no space left on device'
  - match: 'no space left on device'
    kinds: [machine, container]
    statuses: provisioning error
    loose: true
    tier: cause
    <<: *full
    examples:
    - no space left on device
  - match:
    - 'create (?:container|instance) from image:'
    - 'failed (?:instance|container) creation'
    - 'failed creating instance'
    - 'failed preparing container for start'
    - 'failed to change ownership of: '
    - 'lxd forkstart'
    - 'uid/gid allocation'
    - 'functional idmap setup'
    - 'no root device could be found'
    - 'no storage pool found'
    - 'storage pool \S+ unavailable on this server'
    - 'instance type \S+ is not supported on this server'
    - 'failed to create zfs (?:filesystem|snapshot)'
    - 'lxc container creation failed'
    - 'error executing \\?"lxc-'
    examples:
    - 'Create container from image: Failed to apply container template'
    - 'Create instance from image: Unpack failed, Failed to run: unsquashfs'
    - 'Error: Failed instance creation: Failed checking if instance creation allowed'
    - 'error: Failed container creation:'
    - 'Failed creating instance record: Instance "juju-0a1b-1-lxd-2" already exists'
    - 'Failed preparing container for start: Failed to start device "root"'
    - 'Failed to handle idmapped storage: Failed to change ownership of: /var/lib/lxd/containers/c1/rootfs'
    - {kind: container, text: 'Failed to run: /snap/lxd/current/bin/lxd forkstart juju-0a1b-0-lxd-0'}
    - LXD doesn't have a uid/gid allocation. In this mode, only privileged containers are supported.
    - System doesn't have a functional idmap setup
    - 'Failed getting root disk: No root device could be found'
    - No storage pool found. Please create a new storage pool
    - 'Storage pool "default" unavailable on this server'
    - 'Instance type "virtual-machine" is not supported on this server: vhost_vsock kernel module not loaded'
    - "error: Failed to create ZFS filesystem: cannot create 'lxd/images/0a1b': no such pool 'lxd'"
    - 'Failed to create ZFS snapshot: cannot create snapshot lxd/images/0a1b@readonly: dataset already exists'
    - 'failed to retrieve the template to clone: lxc container creation failed: juju-trusty-lxc-template'
    - 'error executing "lxc-create": No such file or directory - bad template: ubuntu-cloud'
  # These words are LXD's only where they are the reason for a failed machine.
  - match:
    - 'container (?:\S+ )?already exists'
    - 'failed to begin transaction'
    - 'failed to retrieve PID'
    - 'failed to get device attributes'
    kinds: [machine, container]
    statuses: provisioning error
    loose: true
    examples:
    - container already exists
    - 'Failed to begin transaction: context deadline exceeded'
    - Failed to retrieve PID of executing child process
    - 'Failed to get device attributes: no such file or directory'
  - match: 'start instance for machine \S+ failed to (?:begin transaction|retrieve PID)'
    kinds: log
    examples:
    - 'cannot start instance for machine "1": Failed to begin transaction: context deadline exceeded'
    - 'cannot start instance for machine "1": Failed to retrieve PID of executing child process'
