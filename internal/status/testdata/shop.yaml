model:
  name: shop
  type: iaas
  controller: prod
  cloud: maas
  region: default
  version: 3.6.14
  upgrade-available: 3.6.15
  sla: unsupported
  model-status:
    current: available
    since: 01 Jan 2026 11:00:00+01:00
machines:
  "0":
    juju-status:
      current: started
      since: 01 Jan 2026 11:00:00+01:00
    dns-name: 192.0.2.10
    instance-id: rack1-a
    machine-status:
      current: running
      message: Deployed
      since: 01 Jan 2026 11:00:00+01:00
    base:
      name: ubuntu
      channel: "22.04"
    hardware: availability-zone=default
    containers:
      0/lxd/0:
        juju-status:
          current: started
          since: 01 Jan 2026 11:00:00+01:00
        dns-name: 192.0.2.50
        instance-id: juju-0a1b2c-0-lxd-0
        machine-status:
          current: running
          message: Container started
          since: 01 Jan 2026 11:00:00+01:00
        base:
          name: ubuntu
          channel: "22.04"
        hardware: availability-zone=default
      0/lxd/1:
        juju-status:
          current: down
          message: agent is not communicating with the server
          since: 01 Jan 2026 11:00:00+01:00
        instance-id: pending
        machine-status:
          current: provisioning error
          message: Requested image's type 'virtual-machine' doesn't match instance type 'container'
          since: 01 Jan 2026 11:00:00+01:00
        base:
          name: ubuntu
          channel: "22.04"
  "1":
    juju-status:
      current: started
      since: 01 Jan 2026 11:00:00+01:00
    dns-name: 2001:db8::11
    instance-id: manual:2001:db8::11
    machine-status:
      current: running
      message: Manually provisioned machine
      since: 01 Jan 2026 11:00:00+01:00
    base:
      name: ubuntu
      channel: "22.04"
  "2":
    juju-status:
      current: pending
      since: 01 Jan 2026 11:00:00+01:00
    instance-id: pending
    machine-status:
      current: allocating
      message: failed to start machine 2 (no capacity), retrying in 10s (9 more attempts)
      since: 01 Jan 2026 11:00:00+01:00
    base:
      name: ubuntu
      channel: "24.04"
  "10":
    juju-status:
      current: down
      message: agent is not communicating with the server
      since: 01 Jan 2026 11:00:00+01:00
    dns-name: 192.0.2.12
    instance-id: rack1-c
    machine-status:
      current: running
      message: Deployed
      since: 01 Jan 2026 11:00:00+01:00
    base:
      name: ubuntu
      channel: "22.04"
    hardware: availability-zone=zone2
applications:
  db:
    charm: mysql
    charm-name: mysql
    charm-rev: 1240
    charm-channel: 8.0/stable
    application-status:
      current: error
      message: 'hook failed: "install"'
      since: 01 Jan 2026 11:00:00+01:00
    relations:
      database:
      - related-application: web
    version: 8.0.36
    units:
      db/0:
        workload-status:
          current: error
          message: 'hook failed: "install"'
          since: 01 Jan 2026 11:00:00+01:00
        juju-status:
          current: idle
          since: 01 Jan 2026 11:00:00+01:00
        leader: true
        machine: 0/lxd/0
        public-address: 192.0.2.50
  ntp:
    charm: ntp
    charm-name: ntp
    charm-rev: 50
    charm-channel: latest/stable
    application-status:
      current: active
      message: 'chrony: Ready'
      since: 01 Jan 2026 11:00:00+01:00
    relations:
      juju-info:
      - related-application: web
    version: "4.2"
    subordinate-to:
    - web
  queue:
    charm: rabbitmq-server
    charm-name: rabbitmq-server
    charm-rev: 0
    application-status:
      current: waiting
      message: waiting for machine
      since: 01 Jan 2026 11:00:00+01:00
    units:
      queue/0:
        workload-status:
          current: waiting
          message: waiting for machine
          since: 01 Jan 2026 11:00:00+01:00
        juju-status:
          current: allocating
          since: 01 Jan 2026 11:00:00+01:00
        machine: 0/lxd/1
  web:
    charm: apache2
    charm-name: apache2
    charm-rev: 38
    exposed: true
    can-upgrade-to: ch:amd64/jammy/apache2-41
    charm-channel: latest/edge
    application-status:
      current: active
      message: 3 sites served
      since: 01 Jan 2026 11:00:00+01:00
    relations:
      db:
      - related-application: db
      juju-info:
      - related-application: ntp
      metrics:
      - related-application: metrics
    version: "2.4"
    units:
      web/0:
        workload-status:
          current: active
          message: 3 sites served
          since: 01 Jan 2026 11:00:00+01:00
        juju-status:
          current: idle
          since: 01 Jan 2026 11:00:00+01:00
        leader: true
        machine: "0"
        open-ports:
        - 80/tcp
        - 443/tcp
        - 53/udp
        public-address: 192.0.2.10
        subordinates:
          ntp/0:
            workload-status:
              current: active
              message: 'chrony: Ready'
              since: 01 Jan 2026 11:00:00+01:00
            juju-status:
              current: idle
              since: 01 Jan 2026 11:00:00+01:00
            leader: true
            open-ports:
            - 123/udp
            public-address: 192.0.2.10
      web/1:
        workload-status:
          current: maintenance
          message: writing the site list
          since: 01 Jan 2026 11:00:00+01:00
        juju-status:
          current: executing
          message: running config-changed hook
          since: 01 Jan 2026 11:13:40+01:00
        machine: "1"
        public-address: 2001:db8::11
        subordinates:
          ntp/1:
            workload-status:
              current: active
              since: 01 Jan 2026 11:00:00+01:00
            juju-status:
              current: idle
              since: 01 Jan 2026 11:00:00+01:00
            open-ports:
            - 123/udp
            public-address: 2001:db8::11
      web/2:
        workload-status:
          current: unknown
          message: agent lost, see 'juju show-status-log web/2'
          since: 01 Jan 2026 11:00:00+01:00
        juju-status:
          current: lost
          since: 01 Jan 2026 11:00:00+01:00
        machine: "10"
        public-address: 192.0.2.12
application-endpoints:
  metrics:
    url: cos:admin/cos.metrics
    application-status:
      current: active
      since: 01 Jan 2026 11:00:00+01:00
    relations:
      scrape:
      - web
offers:
  db:
    application: db
    endpoints:
      database:
        interface: mysql_client
        role: provider
      shared-db:
        interface: mysql-shared
        role: provider
storage:
  storage:
    data/0:
      kind: filesystem
      status:
        current: attached
        since: 01 Jan 2026 11:00:00+01:00
      attachments:
        units:
          db/0:
            location: /var/lib/mysql
    spool/1:
      kind: block
      status:
        current: pending
        since: 01 Jan 2026 11:00:00+01:00
      attachments:
        units:
          queue/0: {}
  filesystems:
    0/0:
      storage: data/0
      pool: rootfs
      size: 10240
      status:
        current: attached
        since: 01 Jan 2026 11:00:00+01:00
  volumes:
    "1":
      storage: spool/1
      pool: maas
      status:
        current: pending
        message: no disk matches the pool's tags
        since: 01 Jan 2026 11:00:00+01:00
controller:
  timestamp: 11:14:02+01:00
