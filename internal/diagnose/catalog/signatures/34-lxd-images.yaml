# LXD gets no image, or the wrong one.
signatures:
- id: lxd-image-type-mismatch
  title: Wrong LXD image type
  tier: certain
  kinds: [log, machine, container]
  key: none
  summary: Juju picked a VM image for a container. Retrying cannot help.
  why:
  - Juju picked a virtual-machine image for a container.
  - say: >-
      Both kinds of image share one alias, and Juju 2.9.14 and older do not tell them apart, so some hosts fail and
      others do not.
    when_not: juju>=2.9.15
  - {say: Likely one is cached on the host under the alias that Juju looks for., when: juju>=2.9.15}
  check: Look for an image of type VIRTUAL-MACHINE on the host.
  fix:
  - Delete the cached VM image on the host.
  - {say: Upgrade Juju past 2.9.14., when: juju<2.9.15}
  - {say: Upgrade Juju if it is 2.9.14 or older., when_not: [juju<2.9.15, juju>=2.9.15]}
  - Then add the unit again, and remove the old container.
  commands:
  - {run: "juju ssh {-m} {host} sudo lxc image list", when: container}
  - {run: lxc image list, when: machine}
  - run: juju ssh {-m} {host} sudo lxc image delete <fingerprint>
    when: container
    destroys: that cached image, which LXD can fetch again
  - {run: "juju add-unit {-m} <application> --to lxd:{host}", when: [live, container]}
  - run: juju remove-machine {-m} {machine} --force
    when: [live, container]
    destroys: container {machine} and its units
  rules:
  - match: 'image.{1,3}s type \S*container\S* doesn.{1,3}t match instance type'
    key: vm
    summary: Juju picked a container image for a VM. Retrying cannot help.
    why: >-
      Juju picked a container image for a virtual machine, likely because a cached image has the alias that it looks
      for.
    check: List the host's images with their types.
    fix: Delete the cached image, then remove the machine and add it again.
    examples:
    - Requested image's type "container" doesn't match instance type "virtual-machine"
  - match:
    - 'doesn.{1,3}t match instance type'
    - 'requested image.{1,3}s type \S*virtual-machine'
    examples:
    - {kind: container, text: "doesn't match instance type 'container'"}
    - {kind: container, text: "failed to start machine 1/lxd/0 (Requested image's type 'virtual-machine' doe..."}

- id: lxd-no-matching-image
  title: LXD found no image
  tier: cause
  kinds: [log, machine, container]
  key: none
  retry: yes
  summary: The LXD image server is out of reach or lacks this base.
  why: >-
    LXD got no image for this base[[ ({base})]]. Either the image server cannot be reached from the host, which Juju
    reports in the same words, or it has none for this base and architecture.
  check:
  - On the host, see whether the image server answers and lists this release, and look at LXD's proxy.
  - {say: The model's container-image-metadata-url can name another server., when: container}
  - {say: The model's image-metadata-url can name another server., when: machine}
  fix:
  - Repair the route, proxy or mirror, or copy the image to the host.
  - {say: Then remove the container and add it again., when: container}
  commands:
  - {run: "juju ssh {-m} {host} sudo lxc image alias list ubuntu:", when: container}
  - {run: "lxc image alias list ubuntu:", when: machine}
  - {run: "juju model-config {-m} container-image-metadata-url", when: container}
  - {run: "juju model-config {-m} image-metadata-url", when: [machine, live]}
  - {run: "juju retry-provisioning {-m} {machine}", when: [machine, live]}
  rules:
  - match:
    - 'no matching image found'
    - 'requested image couldn.{1,3}t be found'
    - 'couldn.{1,3}t find the requested image'
    - '(?:^|instance[^:]{0,60}: )image not found'
    - 'failed getting remote image info'
    - 'failed remote image download'
    - 'acquiring lxd image:'
    - '(?:failed to ensure|unable to get) lxd image'
    unless: 'no space left'
    examples:
    - {kind: machine, text: no matching image found}
    - The requested image couldn't be found
    - "error: Couldn't find the requested image"
    - {kind: machine, text: Image not found}
    - 'ERROR failed to bootstrap model: cannot start bootstrap instance: image not found'
    - 'Failed instance creation: Failed getting remote image info: Failed getting image'
    - 'Failed remote image download: Get "https://images.example.com/x": i/o timeout'
    - {kind: container, text: 'failed to start machine 0/lxd/0 (acquiring LXD image: no mat...'}
    - 'failed to ensure LXD image: image not imported!'
    - 'cannot start bootstrap instance: unable to get LXD image for juju/xenial/amd64'
    counterexamples:
    - 'acquiring LXD image: write /var/snap/lxd/common/lxd/images/0a1b: no space left on device'
    - {kind: machine, status: pending, text: acquiring LXD image}
