# Failures to get a machine from a cloud.
signatures:
- id: openstack-malformed-endpoint
  title: OpenStack advertises a broken address
  precedence: 92
  kinds: [log, machine, model]
  key: none
  summary: Nova's link has the host twice. Flavours are not at fault.
  why: >-
    The compute API advertises a link with its host in it twice[[ ({link})]], which is not a valid address. Flavours
    and your Juju configuration are not at fault: listing them is only the first call to follow that link.
  check: Fetch the root of the compute endpoint, through the proxy and then directly, and compare the links in the replies.
  fix: >-
    This is for the cloud's administrator. A proxy in front of Nova is likely adding to the forwarded host header; look
    at that, and at enable_proxy_headers_parsing and compute_link_prefix in nova.conf.
  values: 'parse "?(?P<link>(?P<endpoint>https?://[^\s,/]+), ?[^\s"]*[^\s":])'
  commands:
  - curl -sS {endpoint}
  - openstack endpoint list --service compute
  rules:
  - match: 'https?://[\w.-]+(?::\d+)?,(?: |%20)?[\w.-]+(?::\d+)?/'
    also: 'in host name|invalid port|invalid url|too many colons|no such host'
  - match: 'invalid character \\?" \\?" in host name'
    also: ':8774|flavou?r|server details|nova|compute'
  - match: 'failed to get list of (?:flavou?r|server)(?: detail)?s'
    unless: '%{network}|unauthori[sz]ed|authentication|forbidden|\b40[13]\b|\b50\d\b'
    precedence: 50
    title: OpenStack's compute endpoint does not answer properly
    summary: Likely a bad compute endpoint. Flavours are not at fault.
    why: >-
      Juju's first call to the compute API failed, likely because Nova advertises a wrong or malformed address. Flavours
      are not at fault. The "caused by" line after this one has the real reason.

- id: maas-no-matching-machine
  title: No MAAS machine fits the constraints
  precedence: 84
  kinds: [log, machine]
  key: none
  retry: maybe
  summary: MAAS has no Ready machine that meets every constraint.
  why: >-
    MAAS has no machine that is Ready and also meets every constraint[[ ({constraints})]]. One wrong tag, zone, space or
    disk is enough to rule a machine out.
  check: Compare the constraints with the machines that MAAS lists as Ready, including their resource pool and owner.
  fix: Release or commission a machine that fits and then retry, or add the unit again with looser constraints.
  values:
  - 'resolved to \\?"(?P<constraints>[^"\\]+)'
  - 'matches constraints: (?P<constraints>\w+=[^"()]+)'
  commands: &retry
  - juju show-machine {-m} {machine}
  - {run: "juju retry-provisioning {-m} {machine}", when: [machine, live]}
  rules:
  - match:
    - 'no (?:available )?(?:machine|node)s? (?:available )?match(?:es|ing)? (?:the )?(?:given )?constraints'
    - 'no matching (?:node|machine) is available|no available (?:machine|node) match|cannot run instances?: no (?:machine|node)s? available'
    - 'failed to acquire node: .*(?:no such (?:tag|zone|pool)|no machines? available|409 conflict|not available)'
    - 'cannot run instances?: .*gomaasapi: .*409 conflict|409 conflict \(no (?:machine|node)s? available'
    - 'no available kvm hosts|unable to compose (?:kvm instance|machine)'
    - 'no such (?:tag|zone|machine)\(?s?\)?:? .{0,60}400 bad request|400 bad request.{0,40}no such (?:tag|zone|pool|space|fabric)'
    - '(?:node|machine) with (?:host)?name \S+ (?:is )?not (?:available|found)'
  - match: 'failed to acquire node'
    unless: '%{network}|\b50\d\b'
    precedence: 51
    summary: MAAS gave Juju no machine. Likely none meets the constraints.
    why: MAAS did not give Juju a machine. Likely none is both Ready and a fit for every constraint.

- id: maas-failed-deployment
  title: MAAS could not install the machine
  precedence: 80
  kinds: [log, machine]
  key: none
  retry: maybe
  summary: MAAS took a machine but could not install the system on it.
  why: >-
    MAAS found a machine but did not manage to install the operating system on it. The fault is on the MAAS side, likely
    in power control, network boot, the disk layout or the package mirror.
  check: In MAAS, read the machine's events and installation output. Try deploying it from MAAS without Juju.
  fix: Repair the machine, or mark it broken so that MAAS picks another. Then replace it in Juju.
  commands:
  - juju show-machine {-m} {machine}
  - {run: "juju remove-machine {-m} {machine} --force", when: live, destroys: "machine {machine} and every unit on it"}
  rules:
  - match:
    - 'did not change to Deployed state'
    - 'instance \\?"[^"]+" (?:failed to deploy|is started but not deployed)'
    - '(?:^|: |to .)failed deployment\b'
    - 'marking node failed|node operation .deploying. timed out'
    - 'node must be configured to use a network|(?:ServerError|from server): 400 BAD REQUEST \(.{0,4}"?(?:storage|network|distro_series|osystem|hwe_kernel|architecture)\b'
    - 'failed to (?:power on|start|deploy) node|no rack controllers can access the bmc|\bcurtin\b.{0,60}(?:failed|error)|installation failed \(refer'
  - match: 'failed deployment|failed to deploy|curtin.* failed|installation (?:has )?failed|failed to power on|power on for the node failed'
    kinds: machine
    statuses: [failing, running]
    loose: true

- id: cloud-quota-exceeded
  title: Cloud quota exceeded
  precedence: 86
  kinds: [log, machine, storage, model]
  key: none
  summary: The cloud account has reached its quota[[ for {quota}]].
  why: >-
    The cloud refused because the account has reached one of its limits[[, the one on {quota}]]. Retrying changes nothing
    until there is room.
  check: Compare usage with limits for this region and size family. Look for leftovers from earlier models.
  fix: Free resources or have the limit raised, then retry. A smaller size or another region may also fit.
  values:
  - 'quota exceeded for (?:resources?:? )?\[?u?.??(?P<quota>[a-z_]+(?:, [a-z_]+)*)'
  - 'quota .(?P<quota>[A-Z0-9_]+). exceeded'
  - 'exceeding approved (?P<quota>[\w ]+?) quota'
  - 'your current (?P<quota>instance|vcpu) limit'
  - '(?P<quota>vcpu|instance|address|volume|vpc|securitygroup)LimitExceeded'
  unless: 'disk quota exceeded|exceeded quota: |RequestLimitExceeded|rate ?limit|per minute|%{pull}'
  commands: *retry
  rules:
  - match:
    - 'quota[ _]?exceeded|over ?quota|quota (?:limit )?(?:has been |was |is )?(?:reached|exceeded)'
    - 'quota .[\w-]+. exceeded'
    - 'exceed(?:s|ed|ing)?\b[^.:]{0,60}\bquota|results in exceeding'
    - 'you have requested more (?:vcpu|instances)|exceeded the (?:maximum )?number of [\w ]{3,40} allowed|than your current \w+ limit|your quota allows for|insufficient (?:regional |project )?quota'
    - '(?:instance|vcpu|address|volume|vpc|group|interface|gateway|resource|snapshot|port|floatingip|iops|storage)s?LimitExceeded'
    - 'MaxSpotInstanceCountExceeded|PublicIPCountLimitReached|VolumeSizeExceedsAvailableQuota'
    - 'maximum number of [\w -]{3,40}(?:has been reached|exceeded|reached)|maximum number of volumes allowed'
    - 'service limits? (?:were|was|has been) (?:exceeded|reached)|reached your (?:service )?limit'
    - 'cannot create more than \d+ [\w ]+ for this subscription'
    - 'SecurityGroupLimit|RulesPerSecurityGroup|TooManyLoadBalancers|\bOverLimit\b|\b413\b.{0,80}(?:limit|quota)'
    - '\bcode:? ?.?LimitExceeded|resource creation disabled|cannot exceed quota|exceeded? the (?:\w+ ){0,3}limit of \d'
    - 'reached maximum (?:number of|aggregate value) .* project'

- id: cloud-capacity
  title: The cloud has no such machine to give
  precedence: 82
  kinds: [log, machine]
  key: shortage
  retry: yes
  summary: The cloud has no room for this size just now.
  why: The cloud has no host with room for a machine of this size[[ ({size})]][[ in {zone}]]. This is its capacity, not your quota.
  check: See whether other zones or sizes have room.
  fix: Retry in a few minutes, or add the unit again in another zone or with another instance type.
  values:
  - 'instance.type(?: \(|=| \\?")(?P<size>[\w.-]+)'
  - 'sufficient (?P<size>\w+\.\w+) capacity'
  - '\b(?P<size>Standard_\w+)'
  - 'availability zone (?:you requested )?\((?P<zone>[\w-]+)\)'
  commands: *retry
  rules:
  - match: 'no valid host (?:was )?found|NoValidHost|not enough hosts available|exhausted all hosts available'
    retry: maybe
    summary: OpenStack's scheduler found no host for this machine.
    why: >-
      OpenStack's scheduler found no hypervisor that can take this machine. Likely all are full, or the flavour, image or
      zone asks for something that none of them has.
    check: Only the administrator can see which filter ruled the hosts out, in the nova-scheduler log.
    fix: Use a smaller flavour or another zone, or have capacity freed, and retry.
  - match:
    - 'Insufficient(?:Instance|Host|ReservedInstance)?Capacity|insufficient (?:instance )?capacity|currently do not have sufficient|not have sufficient \S+ capacity|no spot capacity'
    - 'RESOURCE_POOL_EXHAUSTED|does not have enough resources available|instance is currently unavailable in|\bstockout\b'
    - '(?:Zonal|Overconstrained|\b)Allocation(?:Request)?Failed|not have sufficient capacity|out of (?:host )?capacity'
    - 'insufficient (?:\w+ )?resources to satisfy|no host is compatible with the virtual machine|host does not have sufficient \w+ resources'
    - 'exceeded maximum number of retries.{0,80}(?:instance|host)|insufficient compute resources|no suitable cluster member|no (?:suitable )?availability zones? (?:are |is )?available'
    unless: 'metallb|allocate ip'
  - match:
    - 'not supported in your requested availability zone|requested availability zone is (?:currently constrained|no longer supported|not available)'
    - 'invalid constraint value: (?:instance-type|zones)|invalid (?:openstack flavou?r|(?:aws |gce |azure )?instance type)\b'
    - 'no (?:suitable )?instance types? (?:in \S+ |found )?(?:match|meet|with|support)'
    - 'SkuNotAvailable|NotAvailableForSubscription|size .{0,80}is (?:currently )?not available in|the requested (?:vm )?size for resource'
    - 'machine type .{0,60}does not exist in zone|requested configuration is currently not supported'
    - 'availability zone \\?"[^"]+" (?:is (?:unavailable|impaired|down)|not (?:valid|found))|invalid availability zone|suitable availability zone for machine \S+ not found'
    - 'flavor.s (?:disk|memory) is too small|flavou?r \S+ could not be found'
    - 'instance type \S+ (?:is )?not (?:supported (?:in|for|by)|available|valid|eligible)|instance types? (?:do|does) not exist|\bInvalidInstanceType|unsupported instance type|is not eligible for free tier'
    - 'cannot boot hypervisor generation|shape \S+ (?:is )?not (?:found|valid)|no instance types found|your requested instance type|no default subnet for availability zone|(?:cannot|unable to) find (?:an? )?(?:suitable )?(?:instance type|flavou?r)'
    key: not offered
    retry: no
    summary: That size or zone is not on offer here. Retrying cannot help.
    why: >-
      The cloud does not offer the size or zone that was asked for[[ ({size})]][[ in {zone}]], or Juju does not know it by
      that name.
    check: List the instance types and zones that this region offers to your account.
    fix: Add the unit again with another instance-type or zone, or constrain by cores and mem and let Juju choose.
    commands:
    - juju show-machine {-m} {machine}
    - {run: "juju model-constraints {-m}", when: [juju3, live]}
    - {run: "juju get-model-constraints {-m}", when: [juju2, live]}

- id: cloud-credential-invalid
  title: The cloud rejects the credential
  precedence: 78
  kinds: [log, machine, model, storage]
  key: none
  summary: The cloud does not accept Juju's credential.
  why: >-
    The cloud does not accept the credential that Juju holds. It has likely expired, been revoked or mistyped, or lacks a
    right. Expect Juju to fail to create or remove things there until that is mended.
  check: Try the same credential with the cloud's own client. A wrong clock can also make a good one fail.
  fix: Correct the credential on your client and send it to the controller with juju update-credential.
  unless: '%{pull}|system:serviceaccount:|fetch (?:oauth|anonymous) token'
  values: 'credentials for \\?"(?P<cloud>[\w-]+)\\?" cloud'
  commands:
  - juju credentials
  - {run: "juju show-model {model}", when: live}
  - juju update-credential
  rules:
  - {kinds: model, statuses: suspended, precedence: 10}
  - match:
    - 'credential (?:\\?"[^"]+" )?(?:is )?not valid|invalid (?:cloud )?credential for|cloud denied access|credentials? (?:is |are )?(?:not valid|invalid) for'
    - '\bAuthFailure\b|InvalidClientTokenId|SignatureDoesNotMatch|UnauthorizedOperation|\bExpiredToken\b|OptInRequired|PendingVerification'
    - 'not able to validate the provided access credentials|provided credentials could not be validated|security token included in the request is (?:invalid|expired)'
    - 'not authorized to perform(?: this operation|: (?:ec2|iam|sts))'
    - 'AADSTS\d+|\bAuthorizationFailed\b|InvalidAuthenticationToken|ExpiredAuthenticationToken|SubscriptionNotFound|ReadOnlyDisabledSubscription'
    - 'oauth2: (?:cannot fetch token: 40|"invalid_)|invalid jwt signature|googleapi: error 40[13]: (?:required|request had|invalid cred|insufficient perm)'
    - 'the request you have made requires authentication|ensure the credentials are correct|\bNotAuthenticated\b'
    - 'authorization error: .(?:invalid (?:access token|consumer)|expired timestamp)|cannot complete login due to an incorrect user'
    - 'access key id you provided does not|InvalidAccessKeyId|request signature we calculated does not match|account is (?:currently )?(?:blocked|being verified)'
    - 'does not have authorization to perform action|(?:invalid|expired) client secret|ClientSecretCredential authentication failed|\binvalid_grant\b|AccessNotConfigured'
    - 'ServerError: 401 |got error back from server: 401|cloud credential \S+ is (?:invalid|revoked)|invalidat(?:ed|ing) (?:\w+ ){0,2}credential|credential \S+ invalid for model'
    - '(?:finalizing|validating|verifying) (?:\S+ )?credentials?\b.{0,80}: |authentication response not received|auth type \S+ (?:is )?not supported|requesting token: unauthorised'
    - ':8443/1\.0\S* not authorized|permission to perform this operation was denied|\binvalid_client\b|cannot (?:verify|validate) (?:the )?(?:\w+ )?credentials?'
  - match: 'authentication failed'
    also: '^ERROR authentication failed|openstack|keystone|auth/tokens|unauthorised|bootstrap|environ|ec2|aws'
    unless: '%{network}|password authentication|ssh'
    precedence: 60
  - match:
    - 'credentials? (?:\\?"[^"]+" )?(?:for cloud \S+ )?not found'
    - 'no credentials? (?:specified|found|defined|available) for|no credential specified|cannot find credential'
    also: 'cloud|^ERROR'
    title: No credential for the cloud
    summary: Juju has no credential for this cloud.
    why: Juju found no credential for {cloud|this cloud}, or none of the name that was given.
    check: List the credentials, and mind that the client and the controller each keep their own.
    fix: Add one with juju add-credential, or import one with juju autoload-credentials.
    commands: [juju credentials, "juju add-credential {cloud}"]
  - match: '\bcredentials?(?:[ :",]|$)'
    also: '%{command-error}'
    kinds: log
    precedence: 16
    loose: true
    title: &cloud-credential-title A credential error
    summary: &cloud-credential-summary Likely a fault with the cloud's credential.
    why: &cloud-credential-why The error concerns the cloud's credential, so the fault is likely there. jtop does not know this wording; the message has the detail.
    fix: &cloud-credential-fix Correct what the message names, then try again.
  - match: '\bcredentials?(?:[ :",]|$)'
    kinds: machine
    statuses: [error, provisioning error]
    precedence: 16
    loose: true
    title: *cloud-credential-title
    summary: *cloud-credential-summary
    why: *cloud-credential-why
    fix: *cloud-credential-fix

- id: image-metadata-missing
  title: No image for this base and region
  precedence: 74
  kinds: [log, machine]
  key: none
  summary: Juju knows no image for this base, region and architecture.
  why: >-
    Juju has no image metadata that fits the base[[ ({base})]], region and architecture. It does not look through the
    cloud's own images: a private cloud has to publish simplestreams metadata for them.
  check: Validate the metadata. Its region and endpoint must be spelt exactly as in the cloud's definition.
  fix: >-
    Run juju metadata generate-image, then give the result to bootstrap with --metadata-source or to the model with
    image-metadata-url. Or choose a base that has an image.
  values: 'no (?:metadata for )?\\?"(?P<base>[^"\\]+)\\?" images'
  commands:
  - juju metadata validate-images {-m}
  - juju model-config {-m} image-metadata-url
  rules:
  - match:
    - 'no (?:matching )?image metadata (?:was )?(?:found|available)|image metadata (?:for .{1,80} )?not found'
    - 'no (?:metadata for )?\\?"[^"]+" images in|no images? found for (?:series|base|region)|no matching images? in'
    - 'index file has no data for (?:cloud|product)'
    - 'InvalidAMIID|PlatformImageNotFound|can ?not find requested image|invalid imageRef provided'
    - 'cannot (?:find|get) (?:an? )?image(?: id)? (?:for|matching|with)|no (?:os )?images? (?:were )?found (?:for|in|matching)|image \S+ could not be found|invalid url \S+/images/\S+ not found'
    - 'no (?:valid )?images? (?:available|matching)|failed to find (?:a )?(?:suitable|matching) image|(?:^|instance: )no images? found|selecting image.{0,80}not found|the image id \S+ does not exist|images/\S+ was not found'
    unless: 'agent binaries|tools'
  - match: 'image metadata|image-stream'
    also: '%{command-error}'
    kinds: log
    precedence: 18
    loose: true
    title: &image-metadata-title An image metadata error
    summary: &image-metadata-summary Likely a fault with image metadata.
    why: &image-metadata-why The error concerns image metadata, so the fault is likely there. jtop does not know this wording; the message has the detail.
    fix: &image-metadata-fix Correct what the message names, then try again.
  - match: 'image metadata|image-stream'
    kinds: machine
    statuses: [error, provisioning error]
    precedence: 18
    loose: true
    title: *image-metadata-title
    summary: *image-metadata-summary
    why: *image-metadata-why
    fix: *image-metadata-fix

- id: openstack-network-config
  title: OpenStack network is not set up for Juju
  precedence: 80
  kinds: [log, machine]
  key: none
  summary: Juju does not know which OpenStack network to use.
  why: Juju cannot tell which OpenStack network to put the machine on. None is set, or the name fits none or several.
  check: List the project's networks and compare them with the model's network and external-network settings.
  fix: Set network to one network's name or id, and in model-defaults too, so that new models get it. For bootstrap, use --config network=NAME.
  commands:
  - openstack network list
  - juju model-config {-m} network
  - {run: "juju retry-provisioning {-m} {machine}", when: [machine, live]}
  rules:
  - match:
    - 'no network provided|set a value for \\?"(?:external-)?network'
    - 'multiple (?:possible )?networks (?:found|with label)|no networks exist with label|NetworkAmbiguous|use a network id to be more specific'
    - 'could not find an external network|ExternalGatewayForFloatingIPNotFound|external network \S+ is not reachable from subnet|network \S+ (?:could not be found|requires a subnet)'
    - 'unable to determine networks? for|getting initial networks|security groups? matching \S+ not found'
    - 'failed to find security group with name|no (?:suitable|internal|external) networks? (?:found|available|exist)|unable to find a network|cannot (?:resolve|find|get) (?:the )?(?:internal |external )?network \\?"'
  - match: 'requires port_security_enabled|port security must be enabled|PortSecurityAndIPRequired|SecurityGroupCannotBeApplied'
    key: port security
    summary: Port security is off, so security groups cannot apply.
    why: Juju asked for security groups on a network that has port security turned off, or has no subnet.
    check: Look at port_security_enabled on every network that the machine joins.
    fix: Turn port security on for that network, or use another one.
  - match: 'cannot (?:allocate|assign) (?:a )?public (?:ip|address)|no more ip addresses available on network|no more floating ips|failed to allocate (?:a floating ip|the network)'
    precedence: 70
    key: address
    summary: OpenStack could not give the machine an address.
    why: OpenStack could not give the machine an address. Likely the external network is the wrong one, or a subnet is full.
    fix: Set external-network to a network with free addresses, or use the constraint allocate-public-ip=false.
  - match: '\bneutron|floating.?ips?\b|external.network|port.security'
    also: 'bootstrap model|start (?:bootstrap )?instance|start machine|run instance'
    unless: '%{network}'
    precedence: 19
    loose: true
    title: An OpenStack network error
    summary: Likely a fault with the machine's OpenStack networks.
    why: The error concerns OpenStack's networks, so the fault is likely there. jtop does not know this wording; the message has the detail.
    fix: Correct what the message names, then try again.

- id: agent-binaries-missing
  title: No Juju agent for this version
  precedence: 72
  kinds: [log, machine, container, model]
  key: none
  summary: No Juju agent binary fits this version and architecture.
  why: >-
    Juju found no agent binary for this version and architecture in the stream that it searched. Likely the version is not
    released yet, the machine has another architecture, or the stream cannot be reached.
  check: Look at agent-stream and agent-metadata-url, and at the machine's architecture.
  fix: Use a released version, set agent-stream=proposed for a candidate, or upload the agent to the controller.
  commands:
  - juju model-config {-m} agent-stream
  - juju sync-agent-binary {-m} --agent-version {version}
  rules:
  - match:
    - 'no (?:matching |compatible |prepackaged )?(?:agent binaries|agent binary|agent versions|tools) (?:are |is )?(?:available|found)'
    - 'no agent binaries are available for your|cannot (?:find|locate) (?:any )?(?:agent binaries|tools for|bootstrap tools)'
    - 'agent binar(?:y|ies) (?:for .{1,60} )?not found|cannot use agent built for \S+ using a machine running'
    - 'cannot package bootstrap agent binary|no prepackaged agent available|no (?:agent )?binaries (?:for|found for) version|no matching (?:agent )?(?:version|binary) (?:found|available)'
    - 'no matching (?:agent binaries|tools)\b|chosen architecture \S+ not present in'
    - 'model \S+ of type \S+ does not support instances running on|cannot build agent|need (?:agent binaries|tools) for arch|(?:tools|agent binary) (?:metadata|tarball) .{0,40}not found'
    unless: 'using local agent binary|preparing local'
  - match: 'agent binar(?:y|ies)'
    also: '%{command-error}'
    kinds: log
    precedence: 18
    loose: true
    title: &agent-binaries-title An agent binary error
    summary: &agent-binaries-summary Likely a fault with Juju's agent binaries.
    why: &agent-binaries-why The error concerns Juju's agent binaries, so the fault is likely there. jtop does not know this wording; the message has the detail.
    fix: &agent-binaries-fix Correct what the message names, then try again.
  - match: 'agent binar(?:y|ies)'
    kinds: [machine, container]
    statuses: [error, provisioning error]
    precedence: 18
    loose: true
    title: *agent-binaries-title
    summary: *agent-binaries-summary
    why: *agent-binaries-why
    fix: *agent-binaries-fix

- id: download-source-unreachable
  title: A download source cannot be reached
  precedence: 76
  kinds: [log, machine, container, application]
  key: none
  retry: yes
  summary: "Juju cannot reach {source|the place it downloads from}."
  why: >-
    Juju could not fetch images, agents or charms from {source|their source}. The network is in the way, likely DNS, a proxy,
    a firewall or a certificate; what it asked for may well exist.
  check: Fetch the address from the controller and from the machine, not from your own computer.
  fix: Open the route, set juju-http-proxy and juju-https-proxy, or point Juju at a mirror. Then retry.
  values:
  - '(?P<url>https?://(?P<source>[\w.-]+)(?::\d+)?)'
  - '(?:connect to|resolve host:|lookup) (?P<source>[a-z][\w-]*\.[\w.-]*\w)'
  unless: '%{pull}|from API server|:17070'
  cleared_by: '(?:tools|agent binaries) downloaded successfully'
  commands:
  - curl -sSI {url}
  - juju model-config {-m} juju-https-proxy
  - {run: "juju retry-provisioning {-m} {machine}", when: [machine, live]}
  rules:
  - match: 'cannot get available image metadata|failed getting published images? metadata'
    unless: 'no data for|not found'
    precedence: 71
    why: Juju could not read the list of images at {source|its source}. Likely the network is in the way, by DNS, a proxy, a firewall or a certificate.
  - match:
    - 'charmhub|charm ?store|jujucharms\.com|streams\.canonical|simplestreams|cloud-images|streams/v1/|snapcraft\.io|snapcraftcontent'
    - 'cannot (?:retrieve|resolve|add|download|get|fetch) (?:charm|archive|bundle|resource|url)|resolving (?:with preferred channel|charm)|(?:download|fetch)(?:ing)? (?:tools|agent binar|charm)'
    - 'cannot (?:access|read) (?:url|index|product)|failed to fetch https?://|(?:connect to|resolve|resolving) .?[\w.-]*(?:ubuntu\.com|launchpad)|unable to contact snap store'
    - '(?:fetching|downloading|retrieving|updating) (?:the )?(?:juju (?:gui|dashboard)|public cloud|lxd image|resource)'
    also: '%{network}|unable to contact snap|attempt count exceeded|could not connect|unexpected content-type|\b50[0234]\b|server error|forbidden|unable to connect|: (?:get|post) \\?"?https?://'
    unless: 'no matching image found|charmrevision|charm-revision|cannot send metrics|failed to send metrics'
  - match: 'cannot read (?:product|index) data'
    also: '^ERROR|failed to'
    precedence: 53
    why: Juju could not read the list of images or agents at {source|its source}. Likely the network is in the way, or the address is wrong.
  - match: 'curl: \((?:5|6|7|28|35|56|60)\) '
    precedence: 55
    unless: 'localhost|127\.0\.0\.1|port 17070'
  - match: 'attempt (?:[3-9]|\d\d+) to download (?:tools|agent binaries) from'
    needs_time: true
    precedence: 54

- id: network-space-mismatch
  title: Spaces do not fit the machine
  precedence: 83
  kinds: [log, machine, container, unit]
  key: "{space}"
  summary: "The machine is not connected to {space|a space that is needed}."
  why: >-
    A binding or constraint needs a space[[ ({space})]] that the host or the cloud cannot supply. A container can only
    join the spaces that its host is in.
  check: Compare the application's bindings and constraints with the spaces of the host's interfaces.
  fix: Bind the application to a space that the host is in, or give the host an interface in that space. Then deploy it again.
  values: 'space(?:\(s\)|s)? \[?\\?"(?P<space>[\w-]+)'
  commands:
  - juju spaces {-m}
  - juju show-machine {-m} {host}
  - juju show-application {-m} {app}
  rules:
  - match: 'no obvious space for container'
    key: unbound
    summary: The host is in several spaces, and none was chosen.
    why: The host is in several spaces, and no binding or constraint says which of them the container should join.
    fix: Deploy again with --bind SPACE or a spaces constraint, or set default-space in the model's config.
  - match: 'because both are connected to same network'
    key: same network
    summary: Two of the instance's interfaces are on one network.
    why: The instance would have two interfaces on one LXD network. Likely a profile adds one and a spaces constraint another.
    check: Compare the interfaces in the LXD profiles with the spaces that were asked for.
    fix: Take the second interface out of the profile, or drop the spaces constraint.
  - match:
    - 'no available (?:\w+ )?devices? in space|host machine \S+ has no available dev|no obvious space|unable to find host bridge for space'
    - 'cannot use space \S+ as deployment target|no subnets? (?:found )?(?:in|for) spaces?|subnets in (?:az|zone) \S+ not found'
    - '(?:unknown|unrecogni[sz]ed) space|space (?:\\?"[^"]+"|with name \S+) (?:not found|does not exist)|does not have (?:an )?address(?:es)? in space|no addresses? in space'
    - 'negative space constraint|cannot match subnets to zones|belong to different networks|not connected to (?:the )?space|unable to satisfy (?:all )?(?:supplied )?space'
    - 'changing space to \S+ is not feasible|lack an address in this space'
    - '\bspaces? not (?:found|supported)|spaces? (?:constraints? )?.{0,40}(?:no subnets|not (?:available|accessible))|no (?:network )?(?:devices?|interfaces?|nics?) (?:found )?(?:in|for) space|(?:host|machine) \S+ (?:is )?not in (?:any )?space'
    - 'subnets? .{0,60}not in (?:any )?space|no network config found for binding|cannot (?:bind|use) .{0,40}space|default space .{0,30}not found'
  - match: '\bspaces?\b|endpoint binding'
    also: '%{command-error}'
    kinds: log
    unless: 'space left|(?:disk|free|enough|of|insufficient|storage|address) space|white ?space'
    precedence: 17
    loose: true
    title: &network-space-title A network space error
    summary: &network-space-summary Likely a fault with network spaces or bindings.
    why: &network-space-why The error concerns network spaces or bindings, so the fault is likely there. jtop does not know this wording; the message has the detail.
    fix: &network-space-fix Correct what the message names, then try again.
  - match: '\bspaces?\b|endpoint binding'
    kinds: [machine, container, unit]
    statuses: [error, provisioning error]
    unless: 'space left|(?:disk|free|enough|of|insufficient|storage|address) space|white ?space'
    precedence: 17
    loose: true
    title: *network-space-title
    summary: *network-space-summary
    why: *network-space-why
    fix: *network-space-fix
  - match: '\b(?:network|endpoint|space) bindings?\b|\bnetwork spaces?\b'
    kinds: [unit, application]
    statuses: blocked
    precedence: 36
    loose: true
    summary: Likely an endpoint is bound to the wrong space.
    why: "{app|The charm} cannot work with its network bindings. Likely an endpoint is bound to a space that does not give it the address that it needs."
    fix: Bind the endpoint to the right space with juju bind.

- id: lxd-image-type-mismatch
  title: Wrong LXD image type
  precedence: 92
  kinds: [log, machine, container]
  key: none
  summary: Juju picked a VM image for a container. Retrying cannot help.
  why: >-
    Juju picked a virtual-machine image for a container. Both kinds of image share one alias and this Juju does not tell
    them apart, so some hosts fail and others do not.
  check: Look at Juju's version, and for an image of type VIRTUAL-MACHINE on the host.
  fix: Delete the cached VM image on the host, and upgrade Juju if it is 2.9.14 or older. Then remove the container and add its unit again.
  commands:
  - {run: "juju ssh {-m} {host} sudo lxc image list"}
  - {run: lxc image list, when: machine}
  - &recreate {run: "juju remove-machine {-m} {machine} --force", when: [live, container], destroys: "container {machine} and its units"}
  rules:
  - match: 'image.{1,3}s type \S*container\S* doesn.{1,3}t match instance type'
    key: vm
    summary: Juju picked a container image for a VM. Retrying cannot help.
    why: Juju picked a container image for a virtual machine, likely because a cached image has the alias that it looks for.
    check: List the host's images with their types.
    fix: Delete the cached image, then remove the machine and add it again.
  - match: ['doesn.{1,3}t match instance type', 'requested image.{1,3}s type \S*virtual-machine']

- id: lxd-bridge-failed
  title: The host's bridge is not usable
  precedence: 81
  kinds: [log, machine, container]
  key: none
  summary: The host could not set up a network bridge for containers.
  why: The host could not bring up the network bridge that containers attach to, or the bridge is not as Juju needs it.
  check: Read the host's machine log and its network configuration, and look at the bridge in LXD.
  fix: Repair the host's network or create the bridge. Then remove the container and add it again.
  commands:
  - juju ssh {-m} {host} ip -brief address
  - {run: "juju debug-log {-m} --replay --no-tail --include {host}"}
  - {run: lxc network show lxdbr0, when: machine}
  rules:
  - match: 'juju does(?:n.{1,3}t| not) (?:currently )?support ipv6|disable lxd.{1,3}s ipv6|has ipv6 enabled'
    key: ipv6
    summary: LXD's bridge has IPv6 on, which this Juju refuses.
    why: LXD's bridge has IPv6 turned on, and this version of Juju refuses to use such a bridge.
    check: Look at ipv6.address on the bridge.
    fix: Set ipv6.address to none on the bridge and try again.
    commands: [lxc network show lxdbr0, lxc network set lxdbr0 ipv6.address none]
  - match:
    - 'failed to bridge devices|bridge activac?tion error|bridge script (?:failed|timed out)|(?:cannot|failed to|unable to) (?:create|activate|set ?up) (?:the )?(?:\w+ )?bridge'
    - 'no network device found with nictype|does not have any devices configured with type \\?"nic|lxdbr0 (?:has no|not|is not)|no ipv4 (?:address|subnet) .{0,30}bridge'
    - 'cannot find network interface \S+(?:br|bridge)|lxd.(?:network )?bridge .{0,40}(?:configured|no ipv4|has no|set to false)|bridge .{0,40}no (?:ipv4|subnet)|ipv4 subnet .{0,30}bridge'
    - 'parent device \S+ doesn.t exist|failed to start device \\?"eth\d|failed (?:to load|loading) network \S+ for device'
    - 'bridge \S+ (?:not found|does not exist|has no)|network \\?"?(?:lxdbr|lxcbr|virbr)\d.{0,20}(?:not found|is not)|cannot get (?:address|network config) (?:of|for) .{0,10}lxdbr|no addresses? (?:found )?(?:for|on) .{0,20}lxdbr'
    - 'unable to setup network: .*(?:bridge|netplan)|netplan (?:apply|generate).{0,40}(?:fail|error)|host machine \S+ has no (?:available )?fan'
  - match: '\bbridges?\b|\blx[dc]br\d'
    also: '%{command-error}'
    kinds: log
    precedence: 18
    loose: true
    title: &lxd-bridge-title A network bridge error
    summary: &lxd-bridge-summary Likely a fault with the host's network bridge.
    why: &lxd-bridge-why The error concerns the host's network bridge, so the fault is likely there. jtop does not know this wording; the message has the detail.
    fix: &lxd-bridge-fix Correct what the message names, then try again.
  - match: '\bbridges?\b|\blx[dc]br\d'
    kinds: [machine, container]
    statuses: [error, provisioning error]
    precedence: 18
    loose: true
    title: *lxd-bridge-title
    summary: *lxd-bridge-summary
    why: *lxd-bridge-why
    fix: *lxd-bridge-fix

- id: lxd-no-matching-image
  title: LXD found no image
  precedence: 77
  kinds: [log, machine, container]
  key: none
  retry: yes
  summary: The LXD image server is out of reach or lacks this base.
  why: >-
    LXD got no image for this base. Either the image server cannot be reached from the host, which Juju reports in the same
    words, or it has none for this base and architecture.
  check: List the same image with lxc on the host, and look at container-image-metadata-url and LXD's proxy.
  fix: Repair the route, proxy or mirror, or copy the image to the host. A container must then be removed and added again.
  commands:
  - "juju ssh {-m} {host} sudo lxc image info ubuntu:"
  - juju model-config {-m} container-image-metadata-url
  - {run: "juju retry-provisioning {-m} {machine}", when: [machine, live]}
  rules:
  - match:
    - 'no matching image found|failed to (?:find|fetch|download) (?:the )?(?:lxd |container )image|no image found for alias|(?:the )?requested image couldn.{1,3}t be found|couldn.{1,3}t find the requested image|(?:^|instance[^:]{0,60}: )image not found|failed getting (?:remote )?image(?: info)?:'
    - 'acquiring lxd image:|(?:failed to ensure|unable to (?:get|copy)) lxd image|failed remote image download|image not imported'
    unless: 'no space left'

- id: lxd-profile-rejected
  title: LXD rejects a profile
  precedence: 79
  kinds: [log, machine, container, unit]
  key: none
  summary: LXD will not apply a profile to this instance.
  why: >-
    LXD refuses a setting[[ ({setting})]] in the profile of the charm or the model. Often it is one that only containers
    can take, and this instance is a virtual machine.
  check: Compare the profile's keys and devices with the instance's type.
  fix: Remove the setting or use a container. Some keys can be applied by stopping the virtual machine and starting it again.
  values: '(?:key|module|device):? \\?["''](?P<setting>[\w.-]+)'
  commands:
  - juju show-machine {-m} {machine}
  - juju ssh {-m} {host} sudo lxc profile list
  - {run: lxc profile list, when: machine}
  rules:
  - match:
    - '(?:cannot|failed to|unable to|could not) (?:\w+ ){1,2}(?:machine.s |charm )?lxd.profiles?|invalid lxd-profile|lxd-profile\.yaml: contains'
    - 'cannot be updated when vm is running|isn.t supported for (?:vms|virtual.machine|\\?"virtual)|unknown configuration key: (?:linux|security|raw|limits|boot|lxc)\.'
    - 'failed to load kernel module|requested profile \S+ doesn.t exist|profile not found|invalid (?:expanded )?devices: |device validation failed for|failed to load raw\.lxc'
    - 'failed (?:setting up|to (?:start|add|setup)|adding \w+) device (?:via monitor|for disk|\\?"(?:[^e]|e[^t]))|missing source (?:path )?\S+ for disk|required device path doesn.t exist|unsupported device type'
    - '(?:bad|invalid|unknown) (?:config(?:uration)? )?key:? \\?"?(?:linux|security|raw|limits)\.|(?:privileged containers|low-level (?:container|vm|virtual-machine) (?:config|options?)[^:]{0,30}) (?:are|is) forbidden|(?:adding|applying|assigning) (?:charm |lxd )+profiles?\b[^:]{0,40}: '
    unless: 'no root device|root disk|network not found'
  - match: '\b(?:lxd|charm).profiles?\b|\bprofile \\?"'
    also: '%{command-error}'
    kinds: log
    precedence: 17
    loose: true
    title: &lxd-profile-title An LXD profile error
    summary: &lxd-profile-summary Likely a fault with an LXD profile.
    why: &lxd-profile-why The error concerns an LXD profile, so the fault is likely there. jtop does not know this wording; the message has the detail.
    fix: &lxd-profile-fix Correct what the message names, then try again.
  - match: '\b(?:lxd|charm).profiles?\b|\bprofile \\?"'
    kinds: [machine, container]
    statuses: [error, provisioning error]
    precedence: 17
    loose: true
    title: *lxd-profile-title
    summary: *lxd-profile-summary
    why: *lxd-profile-why
    fix: *lxd-profile-fix

- id: lxd-create-failed
  title: LXD could not create the instance
  precedence: 62
  kinds: [log, machine, container]
  key: none
  retry: maybe
  summary: LXD failed to create or start the instance on its host.
  why: >-
    LXD could not create or start the instance. The usual reasons are a full or missing storage pool, an overloaded host, or
    a container inside a container without nesting allowed.
  check: On the host, look at the storage pool, the free disk, the load and LXD's log.
  fix: Repair the host, or create fewer instances at once. A container must then be removed and added again.
  commands:
  - juju ssh {-m} {host} sudo lxc storage list
  - juju ssh {-m} {host} df -h
  - {run: lxc storage list, when: machine}
  - {run: "juju retry-provisioning {-m} {machine}", when: [machine, live]}
  - *recreate
  rules:
  - match: 'no space left on device|out of space|disk quota exceeded'
    also: 'lxd|lxc|container from image|instance from image|unpack failed|zfs'
    unless: '%{pull}'
    precedence: 80
    key: full
    retry: no
    summary: The LXD host has run out of disk space.
    why: The LXD host has no room for the instance. Its storage pool is full, or the disk under it is.
    fix: Free space or grow the pool. Then retry a machine; a container must be removed and added again.
  - match:
    - 'create (?:container|instance) from image:|failed (?:instance|container) creation|failed creating container'
    - 'failed to change ownership of|forkstart|failed to handle idmapped storage|failed to setup id mapping|no uid/gid allocation'
    - 'no root device could be found|failed (?:getting|detecting) root disk|no storage pool found|failed to mount rootfs|unpack failed'
    - 'instance type \S+ is not supported on this server|lxd-agent.{0,30}not currently running'
    - 'uid/gid allocation|functional idmap setup|\bnewuidmap\b|error creating container|lxc container creation failed|failed to (?:start|create|launch) (?:lxd|lxc) (?:container|instance)|failed (?:preparing|to prepare) container for start'
    - 'storage pool \S+ (?:is )?unavailable|storage pool not found|failed creating instance|failed to create (?:the )?(?:zfs|btrfs|lvm) |failed to run: (?:zfs|btrfs|lvcreate|rsync|unsquashfs)'
    unless: '%{pull}'
  - match: 'no space left on device|\b(?:container|instance) (?:\S+ )?already exists|failed to begin transaction|failed to retrieve PID|failed to get device attributes|\blx[dc]\b.{0,80}(?:error|fail|exit status)|(?:error|fail).{0,80}\blx[dc]\b[^/]'
    kinds: [machine, container]
    statuses: [provisioning error, error]
    precedence: 15
    loose: true
    summary: Likely LXD failed to create or start the instance on its host.
    why: The instance could not be created or started. Likely LXD's host is short of disk, overloaded, or lacks something that the instance needs.
  - match: 'start instance for machine \S+ (?:no space left on device|failed to (?:begin transaction|retrieve PID|get device attributes))'
    kinds: log
    precedence: 30
  - match: 'no space left|failed to (?:run|start|create|mount|unpack)|error calling|lxd\S*socket|database is locked|not enough (?:disk )?space'
    kinds: container
    statuses: [provisioning error, error]
    precedence: 30
    loose: true
