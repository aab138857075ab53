# A cloud refuses a machine for lack of quota or of room.
signatures:
- id: cloud-quota-exceeded
  title: Cloud quota exceeded
  tier: cause
  kinds: [log, machine, storage, model]
  key: none
  summary: The cloud account has reached its quota[[ for {quota}]].
  why: >-
    The cloud refused because the account has reached one of its limits[[, the one on {quota}]]. Retrying changes
    nothing until there is room.
  check: Compare usage with limits for this region and size family. Look for leftovers from earlier models.
  fix: Free resources or have the limit raised, then retry. A smaller size or another region may also fit.
  values:
  - 'quota exceeded for (?:resources?:? )?\[?u?.??(?P<quota>[a-z_]+(?:, [a-z_]+)*)'
  - 'quota .(?P<quota>[A-Z0-9_]+). exceeded'
  - 'exceeding approved (?P<quota>[\w ]+?) quota'
  - 'your current (?P<quota>instance|vcpu) limit'
  - '(?P<quota>vcpu|instance|address|volume|vpc|securitygroup)LimitExceeded'
  # A log may be a bootstrap's, which has no controller to ask.
  commands: &retry
  - {run: "juju show-machine {-m} {machine}", when: live}
  - {run: "juju retry-provisioning {-m} {machine}", when: [machine, live]}
  - {run: "juju regions {cloud} --client", when: log}
  rules:
  - match:
    - 'quota[ _]?exceeded'
    - 'over ?quota'
    - 'quota .[\w-]+. exceeded'
    - 'exceed\w* [^.:]{0,60}\bquota'
    - 'VolumeSizeExceedsAvailableQuota'
    - 'you have requested more (?:vcpu|instances)'
    - 'your quota allows for'
    - 'insufficient regional quota'
    - 'exceeded the (?:maximum )?number of [\w ]{3,40} allowed'
    - '(?:instance|vcpu|address|volume|vpc|group|interface)LimitExceeded'
    - 'MaxSpotInstanceCountExceeded'
    - 'maximum number of (?:addresses|security groups|vpcs) has been reached'
    - 'maximum number of (?:ports|volumes allowed \S+) exceeded'
    - 'service limits were exceeded'
    - 'cannot create more than \d+ [\w ]+ for this subscription'
    - 'reached maximum (?:number of|aggregate value) .* project'
    unless:
    - 'disk quota exceeded'
    - 'exceeded quota: '
    - 'per minute'
    - '%{pull}'
    examples:
    - 'cannot run instance: Quota exceeded for cores: Requested 4, but already used 20 of 20 cores'
    - 'unexpected status: 409; error info: {"NeutronError": {"type": "OverQuota"}}'
    - "Quota 'CPUS_ALL_REGIONS' exceeded. Limit: 12.0 globally."
    - 'Operation results in exceeding quota limits of Core. Maximum allowed: 4, Current in use: 4'
    - 'cannot create volume: VolumeSizeExceedsAvailableQuota'
    - {kind: machine, text: 'cannot run instances: You have requested more vCPU capacity than your cur...'}
    - 'You have requested more instances (21) than your current instance limit of 20 allows'
    - 'Your quota allows for 0 more running instance(s). You requested at least 1'
    - 'Insufficient regional quota to satisfy request: resource "CPUS"'
    - 'ERROR cannot set up groups: You have exceeded the number of VPC security groups allowed per instance.'
    - 'An error occurred (InstanceLimitExceeded) when calling the RunInstances operation'
    - 'An error occurred (VcpuLimitExceeded) when calling the RunInstances operation'
    - 'An error occurred (AddressLimitExceeded) when calling the AllocateAddress operation'
    - 'An error occurred (VolumeLimitExceeded) when calling the CreateVolume operation'
    - 'An error occurred (VpcLimitExceeded) when calling the CreateVpc operation'
    - 'api error RulesPerSecurityGroupLimitExceeded'
    - 'api error NetworkInterfaceLimitExceeded'
    - 'Max spot instance count exceeded (MaxSpotInstanceCountExceeded)'
    - 'The maximum number of addresses has been reached.'
    - 'cannot set up groups: The maximum number of security groups has been reached.'
    - 'The maximum number of VPCs has been reached.'
    - '{"forbidden": {"message": "Maximum number of ports exceeded", "code": 403}}'
    - {kind: storage, status: pending, fresh: true, text: 'Maximum number of volumes allowed (10) exceeded'}
    - 'Service error:LimitExceeded. The following service limits were exceeded: standard-e4-core-count.'
    - 'Cannot create more than 10 public IP addresses for this subscription in this region.'
    - 'Failed instance creation: Reached maximum number of instances in project "ci"'
    - 'Failed instance creation: Reached maximum aggregate value "8" for "limits.cpu" in project "ci"'
    counterexamples:
    - 'write /srv/data/1: disk quota exceeded'
    - 'pods "db-0" is forbidden: exceeded quota: compute, requested: limits.cpu=2'
    - "Quota exceeded for quota metric 'Queries' and limit 'Queries per minute'"
    - 'Failed to pull image "a/b:1": Quota exceeded for quota metric'
    - 'Request limit exceeded. (RequestLimitExceeded)'
    - 'ERROR maximum number of retries exceeded'

- id: cloud-capacity
  title: The cloud has no such machine to give
  tier: cause
  kinds: [log, machine]
  key: shortage
  retry: yes
  summary: The cloud has no room for this size just now.
  why: >-
    The cloud has no host with room for a machine of this size[[ ({size})]][[ in {zone}]]. This is its capacity, not
    your quota.
  check: See whether other zones or sizes have room.
  fix: Retry in a few minutes, or ask for another zone or instance type.
  values:
  - 'instance.type(?: \(|=| \\?")(?P<size>[\w.-]+)'
  - 'sufficient (?P<size>\w+\.\w+) capacity'
  - '\b(?P<size>Standard_\w+)'
  - 'availability zone (?:you requested )?\((?P<zone>[\w-]+)\)'
  commands: *retry
  rules:
  - match:
    - 'no valid host was found'
    - 'NoValidHost'
    - 'exhausted all hosts available'
    retry: maybe
    summary: OpenStack's scheduler found no host for this machine.
    why: >-
      OpenStack's scheduler found no hypervisor that can take this machine. Likely all are full, or the flavour, image
      or zone asks for something that none of them has.
    check: Only the administrator can see which filter ruled the hosts out, in the nova-scheduler log.
    fix: Use a smaller flavour or another zone, or have capacity freed, and retry.
    examples:
    - {kind: machine, text: 'cannot run instance: with fault "No valid host was found. "'}
    - 'nova.exception.NoValidHost'
    - 'Exceeded maximum number of retries. Exhausted all hosts available for retrying build failures'
  - match:
    - 'Insufficient\w*Capacity'
    - 'we currently do not have sufficient'
    - 'there is no spot capacity'
    - 'RESOURCE_POOL_EXHAUSTED'
    - 'zone \S+ does not have enough resources available'
    - 'instance is currently unavailable in'
    - '(?:Zonal|Overconstrained|code.{1,4})Allocation(?:Request)?Failed'
    - 'not have sufficient capacity for the requested'
    - 'out of host capacity'
    - 'insufficient resources to satisfy configured failover'
    - 'insufficient compute resources'
    - 'no suitable cluster member'
    examples:
    - 'api error InsufficientInstanceCapacity'
    - {kind: machine, text: 'cannot run instances: We currently do not have sufficient g4dn.xlarge ca...'}
    - 'There is no Spot capacity available that matches your request.'
    - 'GCE operation error: (ZONE_RESOURCE_POOL_EXHAUSTED)'
    - "The zone 'projects/p1/zones/us-central1-a' does not have enough resources available to fulfill the request."
    - 'A e2-standard-2 VM instance is currently unavailable in the europe-west4-a zone.'
    - 'ERROR CODE: ZonalAllocationFailed'
    - 'ERROR CODE: OverconstrainedAllocationRequestFailed'
    - 'Code="AllocationFailed"'
    - 'Allocation failed. We do not have sufficient capacity for the requested VM size in this region.'
    - 'Service error:InternalError. Out of host capacity.'
    - 'Insufficient resources to satisfy configured failover level for vSphere HA.'
    - 'Insufficient compute resources: Free vcpu 0.00 VCPU < requested 2 VCPU.'
    - 'Failed instance creation: No suitable cluster member could be found'
    counterexamples:
    - 'Warning AllocationFailed 3s metallb-controller Failed to allocate IP for "m/lb": no available IPs'
  - match:
    - 'your requested instance type \S+ is not supported'
    - 'requested availability zone is (?:currently constrained|not available)'
    - 'no default subnet for availability zone'
    - 'requested configuration is currently not supported'
    - 'is not eligible for free tier'
    - 'invalid constraint value: instance-type'
    - 'invalid (?:openstack flavou?r|\w+ instance type) \\?"'
    - 'no instance types (?:in \S+ )?matching'
    - 'SkuNotAvailable'
    - 'the requested (?:vm )?size (?:for resource|\S+ is not available)'
    - 'cannot boot hypervisor generation'
    - 'machine type .{0,60}does not exist in zone'
    - 'availability zone \\?"[^"]+" (?:is unavailable|not valid)'
    - 'suitable availability zone for machine \S+ not found'
    - 'flavor.s (?:disk|memory) is too small'
    - 'flavor \S+ could not be found'
    key: not offered
    retry: no
    summary: That size or zone is not on offer here. Retrying cannot help.
    why: >-
      The cloud does not offer the size or zone that was asked for[[ ({size})]][[ in {zone}]], or Juju does not know it
      by that name.
    check: List the instance types and zones that this region offers to your account.
    fix: Ask for another instance-type or zone, or constrain by cores and mem and let Juju choose.
    commands:
    - {run: "juju show-machine {-m} {machine}", when: live}
    - {run: "juju model-constraints {-m}", when: [juju3, live]}
    - {run: "juju get-model-constraints {-m}", when: [juju2, live]}
    - {run: "juju regions {cloud} --client", when: log}
    examples:
    - {kind: machine, text: 'Your requested instance type (t2.large) is not supported in your requested Avail...'}
    - 'The requested Availability Zone is currently constrained and we are no longer accepting new customer requests'
    - '{"badRequest": {"message": "The requested availability zone is not available", "code": 400}}'
    - "cannot run instances: No default subnet for availability zone: 'us-east-1e'."
    - 'The requested configuration is currently not supported. Please check the documentation'
    - 'api error InvalidParameterCombination: The specified instance type is not eligible for Free Tier.'
    - 'ERROR invalid constraint value: instance-type=t9.huge'
    - 'ERROR invalid Openstack flavour "m1.huge" specified'
    - 'ERROR invalid AWS instance type "t9.huge" specified'
    - 'ERROR failed to bootstrap model: no instance types in RegionOne matching constraints "mem=3584M"'
    - 'Code="SkuNotAvailable"'
    - {kind: machine, text: "The requested size for resource '/subscriptions/0a1b..."}
    - 'The requested VM size Standard_D2 is not available in the current region.'
    - "The selected VM size 'Standard_A1' cannot boot Hypervisor Generation '2'."
    - "Machine type with name 'n1-standard-1' does not exist in zone 'europe-west9-a'."
    - 'cannot start instance for machine "1": availability zone "az2" is unavailable'
    - 'ERROR cannot add a new machine: availability zone "az9" not valid'
    - 'suitable availability zone for machine 2 not found'
    - "Flavor's disk is too small for requested image."
    - "Flavor's memory is too small for requested image."
    - 'Flavor 42 could not be found.'
