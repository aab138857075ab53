# Storage that Juju cannot create or attach.
signatures:
- id: storage-failed
  title: Storage cannot be provided
  tier: step
  kinds: [log, unit, application, storage, machine, container, pod]
  key: "{app}"
  summary: The storage cannot be created or attached here.
  why: >-
    Juju cannot create or attach the storage where the unit was placed. Likely the pool does not suit this cloud or
    machine, or the cloud refused the volume.
  check: Read the storage's own status and message, and look at the pool that it comes from.
  fix: Deploy with another pool or placement, or remove the broken storage and add it again.
  commands:
  - juju storage {-m} --format yaml
  - juju storage-pools {-m}
  rules:
  - match:
    - 'adding storage (?:of type \S+ )?to \w+ container not supported'
    - 'storage provider does not support dynamic storage'
    when: iaas
    summary: This kind of storage cannot be added to that machine.
    why: This kind of storage cannot be added to a container, or to a machine that already exists.
    fix: Place the unit on a new machine, or deploy with a pool that works there, such as rootfs.
    examples:
    - 'ERROR adding storage of type "ebs" to lxd container not supported'
    - kind: unit
      text: 'cannot assign unit "osd/0" to machine 1: "maas" storage provider does not support dynamic storage'
  - match: '(?:filesystem|volume) for storage instance \\*"?(?P<instance>[\w-]+/\d+)?.{0,60}not found'
    summary: "The storage {instance|instance} has no filesystem or volume."
    why:
    - >-
      The storage instance[[ {instance}]] has no filesystem or volume. That is so for a moment after a deploy, and for
      good after a forced removal.
    - say: >-
        On Juju 3.3 to 3.6, one such instance fails every status that asks for storage, as the JSON and YAML forms do.
      when_not: [juju<3.3, juju4]
    check: Try again in a minute. If it lasts, think of which unit or machine was removed with --force.
    fix: >-
      Just after a deploy, wait. Otherwise use the table of juju status, which asks for no storage, or jtop, which does
      without it.
    retry: maybe
    commands: ["juju status {-m}", "jtop status {-m}"]
    examples:
    - 'ERROR filesystem for storage instance "data/3" not found'
    - 'ERROR volume for storage instance "data/3" not found'
  - match:
    - '(?:: |^ERROR |storage )pool \\?"[^"]+" not found'
    - 'storage provider \S+ not (?:found|supported)'
    - 'validating storage provider config'
    - 'duplicated storage name'
    - '\bstore \\?"[^"]+": (?:\d+ instances required|minimum storage size|at most)'
    - 'storage provider does not support'
    summary: Juju refuses the storage that was asked for.
    why: The storage that was asked for does not fit the model's pools, the cloud, or what the charm declares.
    check: Compare the storage that was asked for with the model's pools and the charm's metadata.
    fix: Correct the pool, size or count that the message names, or create the pool first.
    commands: ["juju storage-pools {-m}"]
    examples:
    - 'ERROR cannot add application "db": pool "lxd" not found'
    - 'ERROR pool "fast" not found'
    - 'getting storage pool "fast" not found'
    - 'ERROR storage provider "ebs" not found'
    - 'ERROR storage provider "ebs" not supported'
    - 'ERROR validating storage provider config: validating LXD storage config: driver: unexpected value "ceph"'
    - {kind: application, text: 'duplicated storage name "tmp" for "three" not valid'}
    - 'charm "db" store "data": 2 instances required, 1 specified'
    - 'charm "db" store "data": minimum storage size is 10GiB, 1.0GiB specified'
    - 'charm "db" store "data": at most 1 instances supported, 2 specified'
    - 'ERROR adopting filesystem: storage provider does not support adopting filesystem "pvc-0a1b"'
  - match:
    - 'getting details for storage'
    - 'cannot create volume'
    - 'failed to (?:create|attach) (?:volume|filesystem) \d'
    - '(?:attaching|destroying) (?:volume|filesystem)s? [^:]{0,40}: '
    - 'failed to attach \S+/\d+ to '
    - 'FailedAttachVolume'
    - 'AttachVolume\.Attach failed'
    - 'multi-attach error'
    - 'MountVolume\.(?:MountDevice failed|SetUp failed for volume \S*pvc-)'
    - 'unable to attach or mount volumes'
    - 'detaching .*umount failed: '
    examples:
    - 'ERROR getting details for storage data/3: not found'
    - {kind: machine, text: 'cannot create volume: Invalid volume type gp9'}
    - 'ERROR juju.worker.storageprovisioner failed to create filesystem 0/1: mkfs.ext4 failed'
    - 'ERROR juju.worker.storageprovisioner failed to attach volume 0 to machine 3'
    - 'attaching volume 113/4: attaching loop device: No such file or directory'
    - 'destroying filesystem 0/1: device or resource busy'
    - 'failed to attach data/0 to db/0: storage attachment "data" count 3 would exceed the charm''s maximum count of 2'
    - 'Warning FailedAttachVolume 2m attachdetach-controller'
    - 'AttachVolume.Attach failed for volume "pvc-0a1b" : timed out waiting for external-attacher'
    - 'Multi-Attach error for volume "pvc-0a1b" Volume is already exclusively attached to one node'
    - 'MountVolume.MountDevice failed for volume "pvc-0a1b" : rpc error: code = Internal'
    - 'MountVolume.SetUp failed for volume "pvc-0a1b" : mount failed: exit status 32'
    - 'Unable to attach or mount volumes: unmounted volumes=[pgdata]: timed out waiting for the condition'
    - 'data/10 filesystem detaching umount failed: umount: /srv/data: target is busy.: exit status 32'
    counterexamples:
    - {kind: unit, status: blocked, text: Failed to create storage bucket}
  - kinds: storage
    statuses: error
    tier: status
    examples: [volume size too small]
  - kinds: storage
    statuses: [pending, attaching]
    needs_time: true
    tier: status
    examples:
    - {status: attaching, text: Failed to add the virtiofs device}
    counterexamples:
    - {status: attaching, text: '', fresh: true}
