# OpenStack's endpoints and networks.
signatures:
- id: openstack-malformed-endpoint
  title: OpenStack advertises a broken address
  tier: certain
  kinds: [log, machine, model]
  key: none
  summary: Nova's link has the host twice. Flavours are not at fault.
  why: >-
    The compute API advertises a link with its host in it twice[[ ({link})]], which is not a valid address. Flavours
    and your Juju configuration are not at fault: listing them is only the first call to follow that link.
  check: >-
    Fetch the root of the compute endpoint, through the proxy and then directly, and compare the links in the replies.
  fix: >-
    This is for the cloud's administrator. A proxy in front of Nova is likely adding to the forwarded host header; look
    at that, and at enable_proxy_headers_parsing and compute_link_prefix in nova.conf.
  values: 'parse "?(?P<link>(?P<endpoint>https?://[^\s,/]+), ?[^\s"]*[^\s":])'
  commands:
  - curl -sS {endpoint}
  - openstack endpoint list --service compute
  rules:
  - match: 'parse \\?"?https?://[\w.-]+(?::\d+)?, ?[\w.-]+(?::\d+)?/'
    also:
    - 'in host name'
    - 'invalid port'
    examples:
    - 'parse "https://nova.example:8774, nova.example:8774/v2.1/": invalid character " " in host name'
    - 'parse "https://nova.example:8774,nova.example/v2.1/": invalid port ":8774,nova.example" after host'
    counterexamples:
    - 'parse "http://proxy.example :3128": invalid character " " in host name'
  - match: 'failed to get list of (?:flavou?r|server)(?: detail)?s'
    unless:
    - '%{network}'
    - 'authentication'
    - 'unexpected status: (?:40[13]|5\d\d)'
    tier: step
    title: OpenStack's compute endpoint does not answer properly
    summary: Likely a bad compute endpoint. Flavours are not at fault.
    why: >-
      Juju's first call to the compute API failed, likely because Nova advertises a wrong or malformed address. Flavours
      are not at fault. The "caused by" line after this one has the real reason.
    examples:
    - 'ERROR failed to get list of flavour details'
    - 'ERROR destroying instances: failed to get list of server details'
    counterexamples:
    - 'failed to get list of server details caused by: dial tcp 192.0.2.4:8774: i/o timeout'
    - 'failed to get list of server details caused by: authentication failed'
    - 'failed to get list of flavours caused by: request returned unexpected status: 403'
    - 'failed to get list of flavours caused by: request returned unexpected status: 500'

- id: openstack-network-config
  title: OpenStack network is not set up for Juju
  tier: cause
  kinds: [log, machine]
  key: none
  summary: Juju does not know which OpenStack network to use.
  why: Juju cannot tell which OpenStack network to put the machine on. None is set, or the name fits none or several.
  check: List the project's networks and compare them with the model's network and external-network settings.
  fix:
  - Set network to one network's name or id, and in model-defaults too, so that new models get it.
  - {say: "For a bootstrap, use --config network=NAME.", when: log}
  commands:
  - openstack network list
  - {run: "juju model-config {-m} network", when: live}
  - {run: "juju retry-provisioning {-m} {machine}", when: [machine, live]}
  rules:
  - match:
    - 'no network provided'
    - 'set a value for \\?"(?:external-)?network'
    - 'multiple (?:possible networks found|networks with label)'
    - 'no networks exist with label'
    - 'could not find an external network'
    - 'no external networks found'
    - 'external network \S+ is not reachable from subnet'
    - 'network \S+ (?:could not be found|requires a subnet)'
    - 'unable to determine networks for'
    - 'getting initial networks: .* not found'
    examples:
    - {kind: machine, text: 'no network provided and multiple available: "a", "b"'}
    - 'To resolve this error, set a value for "external-network" in model-config or model-defaults;'
    - 'Multiple possible networks found, use a Network ID to be more specific.'
    - 'multiple networks with label "": [0a1b 2c3d]'
    - 'WARNING could not resolve internal network id for "net1": no networks exist with label "net1"'
    - 'cannot allocate a public IP as needed: could not find an external network in availability zone "nova"'
    - 'No External networks found to allocate a Floating IP'
    - 'External network 0a1b is not reachable from subnet 2c3d.'
    - 'Network 0a1b could not be found.'
    - 'Network 0a1b requires a subnet in order to boot instances on.'
    - 'cannot start bootstrap instance: unable to determine networks for configured list: [private]'
    - 'getting initial networks: network "int-net" not found'
  - match:
    - 'requires port_security_enabled'
    - 'port security must be enabled'
    key: port security
    summary: Port security is off, so security groups cannot apply.
    why: Juju asked for security groups on a network that has port security turned off, or has no subnet.
    check: Look at port_security_enabled on every network that the machine joins.
    fix: Turn port security on for that network, or use another one.
    examples:
    - 'Network requires port_security_enabled and subnet associated in order to apply security groups.'
    - 'Port security must be enabled and port must have an IP address in order to use security groups.'
  - match:
    - 'security groups matching \S+ not found'
    - 'failed to find security group with name'
    key: security group
    summary: Juju's security group is not there.
    why: >-
      Juju cannot find a security group that it expects. It makes none on a network that has port security turned off;
      otherwise the group may have been deleted.
    check: List the security groups, and look at port_security_enabled on every network that the machine joins.
    fix: Use a network that has port security on.
    commands: [openstack security group list, openstack network list --long]
    examples:
    - 'ERROR failed to bootstrap model: cannot open SSH: security groups matching "juju-.*-0a1b$" not found'
    - 'ERROR failed to bootstrap model: cannot open SSH: failed to find security group with name: juju-0a1b'
  - match:
    - 'cannot (?:allocate a|assign) public (?:ip|address)'
    - 'no more ip addresses available on network'
    - 'failed to allocate (?:a floating ip|the network\(s\))'
    key: address
    summary: OpenStack could not give the machine an address.
    why: >-
      OpenStack could not give the machine an address. Likely the external network is the wrong one, or a subnet is
      full.
    fix: Set external-network to a network with free addresses, or use the constraint allocate-public-ip=false.
    examples:
    - 'cannot allocate a public IP as needed'
    - 'cannot assign public address 192.0.2.7 to instance "0a1b"'
    - 'No more IP addresses available on network 0a1b.'
    - 'failed to allocate a floating ip'
    - 'Build of instance 0a1b aborted: Failed to allocate the network(s), not rescheduling.'
