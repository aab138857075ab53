# What charms say when they are blocked or waiting. Each words it in its own way, so these patterns are broad, and are
# tied to the statuses in which the words can mean little else.
signatures:
- id: blocked-needs-trust
  title: The application needs trust
  severity: warning
  precedence: 79
  kinds: [log, unit, application]
  statuses: [failing, waiting]
  key: "{app}"
  summary: It needs access to the cloud, and was not given trust.
  why: "{app|The charm} needs to act on the cloud or cluster itself, and was likely deployed without --trust."
  check: See whether the application's trust setting is true.
  fix: Grant trust if you accept that the charm gets that access. On Kubernetes that is access to the whole cluster.
  values: ['juju trust (?P<app>[a-z][a-z0-9-]*) --scope', 'serviceaccount:[\w-]+:(?P<app>[a-z][a-z0-9-]*)']
  commands:
  - juju config {-m} {app} trust
  - {run: "juju trust {-m} {app} --scope=cluster", when: caas}
  - {run: "juju trust {-m} {app}", when: iaas}
  rules:
  - match: 'without trusting applications|repeat the deploy command with the --trust'
    summary: The bundle needs --trust.
    why: The bundle has applications that need your cloud credentials, and Juju will not deploy it without your consent.
    check: Read the list of applications under the message.
    fix: If you accept that, run the same deploy command with --trust.
    commands: [juju deploy <bundle> --trust]
  - match:
    - 'forbidden: user \\*"system:serviceaccount:[^"]+" cannot'
    - 'cannot access cloud credentials|credential-get.{0,60}permission denied'
    unless: 'kube-system:'
  - match: '(?:try|run|with|without|use|using|via|please|grant|missing|needs?|requires?)\b.{0,30}(?:juju trust|--trust)\b|was not trusted by|juju trust.? this app|is the app trusted'
  - match: 'juju trust|--trust|insufficient permissions|(?:not|be|isn.t|app(?:lication)?|charm) trusted|(?:needs?|requires?|missing|lacks?|without) (?:cluster )?trust\b|missing credentials access|(?:with|use|using|check|grant|enable) trust\b|\btrust (?:is |was )?(?:required|needed|missing|not )'
    kinds: [unit, application]
    unless: 'certificate|\bca\b|^checking|trust.?store'
  - {match: '\b403\b|forbidden|unauthori[sz]ed|\brbac\b|permissions?\b|not authori[sz]ed', also: 'k8s|kubernetes|resource|api|cluster|%{k8s-object}', kinds: [unit, application], statuses: blocked, precedence: 66, loose: true}
  - match: 'is forbidden: user \\?"system:serviceaccount|juju trust|ApiException: \(403\)|ApiError.*forbidden|403 forbidden.{1,20}/apis?/'
    kinds: exception
    precedence: 85
    why: Kubernetes refused the charm's request, likely because the application was deployed without --trust.

- id: blocked-missing-relation
  title: A relation is missing
  severity: warning
  precedence: 42
  kinds: [unit, application]
  statuses: blocked
  summary: "It needs a relation that is not there[[: {endpoint}]]."
  why: "{app|The charm} cannot work without a relation[[ ({endpoint})]] that has not been made."
  check: See which relations it has, and whether an application that provides the missing one is deployed.
  fix: Deploy that application if need be, and relate the two.
  values:
  - 'missing (?:required )?%{relation}(?:\(s\))?(?::| to| with| for) *\[?(?P<endpoint>[\w:'', -]*\w)'
  - '^\[relation:(?P<endpoint>[\w-]+)\]'
  - '^\((?P<endpoint>[\w-]+)\) integration'
  - '^.(?P<endpoint>[\w-]+). missing'
  - 'missing (?:required )?(?P<endpoint>[\w-]+) %{relation}'
  commands:
  - juju status {-m} --relations
  - {run: "juju integrate {-m} {app} <other-application>", when: juju3}
  - {run: "juju relate {-m} {app} <other-application>", when: juju2}
  rules:
  - match:
    - '\b(?:missing|needs?|requires?|required|add|no|without|lacks?|create|establish)\b[^.;]{0,60}\b%{relation}\b'
    - '\b%{relation}\b[^.;]{0,50}\b(?:missing|required|needed|absent|not (?:yet )?(?:found|established|created|present|set|added|made|joined|available|exist)|(?:should|must) be (?:created|added|established|made)|lost|gone|does not exist|unavailable)'
    - 'related applications - got 0|\b(?:not|be|isn.t) (?:yet )?(?:related|integrated)\b|\b(?:please|must|to|needs?) (?:relate|integrate)\b|juju (?:add-relation|relate|integrate)\b'
    - '(?:^|[.:;,] )(?:relate|integrate) |(?:^|, )''[\w-]+'' missing(?:,|$)|\bno (?:[\w-]+ ){0,3}related\b|%{relation}: no |(?:missing|needs?|requires?|add) [^.;]{0,60}\b(?:rel|integ)\w*\.\.\.|missing (?:required )?(?:interface|endpoint)s?\b'
    - '^(?:missing )?\[''[\w'', -]+\](?:\|\[[\w'', -]+\])*(?: for |$|\|?\[?[\w''-]*\.\.\.)|^[\w-]+: off(?:, [\w-]+: off)+$'
    unless: '%{relation} (?:data|info)|\b(?:data|info) not|missing (?:\w+ )?(?:data|fields?|keys?) (?:in|from|on)|no (?:data|units?) (?:in|from|on)|\bpeers? %{relation}|\boptional\b|^- add relation|cannot add %{relation}|adding %{relation}'
  - match: 'waiting (?:for|on) .{0,50}%{relation}|%{relation} (?:was |has been )?(?:removed|broken)|missing .{0,40}->'
    unless: '%{relation} (?:data|info)|to be ready|peer'
    precedence: 39
    loose: true
  - match:
    - '\b(?:missing|needs?|requires?|no|waiting (?:for|on)|awaiting|connect(?: to)?|add|deploy):? (?:an? |the )?(?:[\w-]+ )?%{related}(?:[ -](?:connection|backend|provider|charm|service|plugin|application|server|cluster|endpoint|available|connected|k8s)s?)*(?:[.,;]|$| and | or )'
    - '\b%{related}(?: connection| backend| provider| charm)? (?:is )?(?:required|missing|needed)\b'
    - '(?:be|not|isn.t) (?:yet )?(?:connected|linked|joined)(?:\.?$| (?:to|with) (?:an?|any) )'
    unless: 'credentials|cert(?:ificate)?s?(?:$|[^ i]| [^a])|tls|config|option|to connect|not connect\b|can.t connect'
    precedence: 28
    loose: true
    summary: It lacks a service that likely comes over a relation.
    why: "{app|The charm} lacks a service that it likely gets over a relation."

- id: stuck-relation-data
  title: Waiting for a related application
  severity: warning
  needs_time: true
  precedence: 37
  kinds: [unit, application]
  statuses: [overdue, blocked]
  summary: The other side of a relation has not sent what it needs.
  why: "{app|The charm} is waiting for data from a related application. Likely that one is not ready itself, or the relation was never made."
  check: See that the relation exists, then look at the application on its other side.
  fix: Repair the other application, or relate the two. This one then carries on by itself.
  commands:
  - juju status {-m} --relations
  - juju show-unit {-m} {unit}
  rules:
  - match:
    - '(?:waiting|awaiting|wait)\b.{0,70}\b%{relation}\b|incomplete %{relation}|\b%{relation}\b.{0,40}(?:incomplete|not (?:yet )?(?:ready|complete)|no data|empty)|not all %{relation} are ready'
    - 'versions not found for apps|%{relation} (?:data|info)|%{relation}\b.{0,40}\b(?:data|info) not|waiting (?:for|on) .{0,40}\b(?:data|info|information|details|credentials)\b|^.[\w-]+. incomplete|related applications - got 0'
    unless: 'peer|cloud credentials|data (?:node|dir)'
  - match: 'not (?:yet )?connected to (?:\w+ )?%{related}|\b%{related}\b.{0,30} not (?:yet )?(?:created|received|provided|shared|issued|present|sent) yet|awaiting server certificate|no compatible \S+ versions'
    unless: internal
    precedence: 34
  - {match: '\b(?:broker|pool|certificate)s? requests? .{0,20}(?:incomplete|pending|not (?:yet )?complete)', precedence: 34}
  - {match: '\b%{relation}\b|\brelated\b', unless: peer, statuses: waiting, precedence: 27, loose: true}
  - match: ['(?:waiting (?:for|on)|awaiting):? .{0,25}\b%{related}\b', '\b%{related}\b.{0,20} (?:not (?:yet )?(?:ready|available)|unavailable)', '\b(?:no|missing) (?:\w+ )?%{related}\b']
    unless: 'to (?:start|restart|stop|initiali[sz]e|be installed)|to accept|peer|snap|install|\bapi\b|for service\b|\binternal\b'
    statuses: [waiting, maintenance]
    precedence: 22
    loose: true
  - match:
    - '^waiting (?:for|on) [\w ./-]{2,40} to (?:be(?:come)? (?:ready|available|provided|received|shared|sent|related|connected)|provide|send|share|publish|respond|connect)'
    - '(?:not? enough|missing|incomplete|no) (?:\w+ )?(?:info|information|data)\b|^waiting to (?:sync|receive|get|obtain) '
    - '^(?:waiting (?:for|on)|awaiting):? (?:the )?[a-z0-9]+(?:-[a-z0-9]+)+(?: charm| application| availability)?[.]*$'
    - '(?:waiting (?:for|on)|awaiting) .{0,40}\b(?:endpoints?|urls?|uri|tokens?|keys?|versions|response|connection|configuration|config|settings|secrets?|password|charm|application|from \S+)\b'
    unless: 'service|workload|\bunit|\bnode|\bpod|snap|resource|\bapi\b|volume|restart|upgrade|refresh|\block\b|to start'
    statuses: waiting
    precedence: 20
    loose: true
    summary: It waits for something else, likely a related application.
    why: "{app|The charm} is waiting for what its message names. That is likely a related application that is not ready itself."

- id: blocked-missing-resource
  title: A charm resource is missing
  severity: warning
  precedence: 46
  kinds: [unit, application]
  statuses: blocked
  key: "{app}"
  summary: A file or image that the charm needs is not attached.
  why: "{app|The charm} needs a resource, a file or image that comes apart from the charm, and it was never attached or could not be fetched."
  check: List the application's resources, and look for one that is missing or empty.
  fix: Attach the resource. If it should come from Charmhub, check the controller's route to it.
  unless: 'kubernetes resource|k8s resource|resource (?:limit|patch|group|quota)|custom resource|resource ?manager|insufficient|\baction\b|^- |pacemaker|resource: res_|\bCRD|resource metadata'
  commands:
  - juju resources {-m} {app}
  - juju attach-resource {-m} {app} <resource>=<file>
  rules:
  - match:
    - '\b(?:missing|attach|upload|invalid|empty|no|needs?|requires?)\b[^.;]{0,40}\bresources?\b|attach-resource|juju attach\b'
    - '\bresources?\b[^.;]{0,50}\b(?:missing|not (?:been )?(?:found|attached|provided|available|uploaded)|empty|invalid|required|unavailable|zero|checksum|corrupt|needed)'
    - '(?:unable to|failed to|error|cannot|could not) (?:fetch|get|download|retriev|claim|find)\w* .{0,40}(?:resource|image info)'
  - match: '(?:missing|invalid|no) (?:oci|docker|container).image|\b(?:is|was) not (?:attached|uploaded)|(?:please |^)(?:attach|upload) .{0,30}(?:file|tarball|archive|binary|snap|package|image)|(?:waiting for|awaiting) .{0,30}\bresources?\b'
    unless: 'storage|volume|disk|device|subscription|\bpro\b'
    precedence: 36
    loose: true
    why: "{app|The charm} lacks a file or image that it likely takes as a resource."
  - match: '(?:waiting|awaiting) .{0,30}\bresources? to be (?:attached|uploaded|provided)|(?:missing|waiting for) .{0,20}\b(?:snap|image|container|charm) resources?\b'
    statuses: overdue
    needs_time: true
  - match: 'could not download resource|resource#\S+ not found'
    kinds: log
    precedence: 58
  - match: 'resource-get|could not download resource'
    kinds: exception
    precedence: 55
    why: A charm resource could not be fetched; it may not be attached.

- id: blocked-needs-action
  title: Waiting for you to act
  severity: warning
  precedence: 47
  kinds: [unit, application]
  statuses: blocked
  key: "{app} {step|}"
  summary: The charm has stopped on purpose until you take a step.
  why: "{app|The charm} has stopped on purpose, and waits for a step that only an operator should take. Its message names the step."
  check: Read the whole message, and the description of the action in the charm's list.
  fix: Take that step[[, the {action} action]], once you are sure that it is safe.
  values: ['\brun(?:ning)? (?:the )?[`''"](?P<action>[a-z][\w-]+)[`''"]', '(?P<action>[a-z]+(?:-[a-z]+)+)[`''"]? action']
  commands:
  - juju actions {-m} {app}
  - {run: "juju run {-m} {unit} {action}", when: juju3}
  - {run: "juju run-action {-m} {unit} {action} --wait", when: juju2}
  rules:
  - match: '\bunseal|\bis sealed|vault.{0,12}\bsealed'
    set: {step: unseal}
    title: Vault is sealed
    summary: Vault is sealed, and waits for its unseal keys.
    why: Vault is sealed, as it is after every start, and serves nothing until it is given its unseal keys.
    check: Run vault status against each unit.
    fix: Run vault operator unseal on each unit, with as many different keys as the threshold asks for.
    commands: ["juju status {-m} {app}"]
  - match: 'vault needs to be initiali[sz]ed|(?:please )?initiali[sz]e vault|vault (?:to be|is not|not) initiali[sz]ed|authori[sz]e.{0,6}charm|charm not yet authori[sz]ed|missing ca cert'
    set: {step: initialise}
    summary: Vault waits to be set up by an operator.
    why: Vault needs setting up by hand. It must be initialised, unsealed, authorised for the charm and given a CA, in that order.
    fix: Take the step that the message names, and keep the unseal keys and root token somewhere safe.
  - match: 'resume-(?:refresh|upgrade)|to roll ?back|rollback with|roll ?back (?:to|using)|(?:refresh|upgrade) (?:is )?incompatible|force-(?:refresh-start|upgrade)|pre-(?:refresh|upgrade).check|roll ?back instruction|\b(?:upgrade|refresh) (?:is )?(?:paused|pending|in progress)|upgrading\. verify'
    set: {step: refresh}
    summary: The refresh is paused until you resume it or roll back.
    why: The refresh of {app|the application} has paused, so that you can check the units that have changed before the rest follow.
    check: See that the refreshed units are healthy.
    fix: If they are, resume with the action that the message names. If not, roll back as it says.
  - match: '(?:reboot|restart) (?:is )?(?:required|needed|pending)|(?:requires?|needs?|please|pending|must|should) (?:an? |to )?(?:be )?(?:manual )?reboot|queued for restart|reboot (?:the )?(?:machine|unit|host|node|to )'
    set: {step: reboot}
    summary: A change takes effect only after a reboot or restart.
    why: "{app|The charm} has made a change that takes effect only after a reboot or restart, and leaves the timing to you."
    check: See what else runs on the machine.
    fix: Reboot or restart when it is safe, one machine at a time.
  - match: '\bpaused\b.{0,30}resume|use .resume. action'
    set: {step: resume, action: resume}
    statuses: [blocked, maintenance, waiting]
    summary: The unit was paused, and stays so until it is resumed.
    why: Someone paused this unit with its pause action, and its services stay stopped until it is resumed.
  - match:
    - '\b(?:run|use|using|execute|execution|call|invoke|with|via)\b.{0,50}\baction\b|juju run(?:-action)? |\brun [`''"][a-z]+-[a-z-]+[`''"]|\brun:? [a-z]+(?:-[a-z]+)+\b|\baction (?:is )?(?:required|needed)'
    - 'manual(?:ly)? (?:intervention|step|action|restart|upgrade)|do-release-upgrade|complete.{0,8}series.upgrade|post-deployment configuration|user intervention'
    - 'series.upgrade in progress|(?:needs?|ready for) (?:a )?(?:manual|to be promoted)|\bplease (?:run|promote|restart|upgrade|refresh|approve|accept|confirm)\b|(?:needs?|must) (?:to )?be (?:refreshed|renewed|promoted|restarted|approved)'
    - '(?:awaiting|waiting for|needs?|requires?|pending) (?:an? |the )?(?:operator|admin(?:istrator)?|user|manual|approval|confirmation)\b|[;.,] run \w+|\bmove restored cluster|^(?:recreate|rejoin|promote|reboot|restart|re-?initiali[sz]e) |juju (?:refresh|resolved?|remove-\w+)\b'
    # Some charms end every message by pointing at an action that only lists their statuses.
    unless: 'status-detail'
    precedence: 41

- id: blocked-config
  title: A setting or prerequisite is wrong
  severity: warning
  precedence: 35
  kinds: [unit, application]
  statuses: blocked
  summary: An option is missing or wrong; the message says which.
  why: "{app|The charm} cannot work with its options as they are. One is likely missing, or has a value that it does not accept."
  check: Compare the options that the message names with their descriptions.
  fix: Set the option. The charm then carries on by itself.
  commands:
  - juju config {-m} {app}
  rules:
  - match: 'no block devices detected|non-pristine devices|devices? .{0,30}not found'
    precedence: 43
    summary: The machine has no usable disk among those configured.
    why: None of the disks that {app|the charm} was told to use is there and empty on this machine.
    check: Compare the option that lists the devices (osd-devices for Ceph) with the machine's disks.
    fix: Name disks that exist, or attach some. A disk that holds old data has to be wiped first.
    commands: ["juju config {-m} {app}", {run: "juju ssh {-m} {unit} lsblk -f", when: iaas}]
  - match:
    - '\b(?:missing|invalid|bad|wrong|incorrect|required?|requires|needs?|unset|empty|unsupported|unknown|incomplete|conflicting|check|fix|set|provide|specify|error in)\b[^;]{0,60}\b(?:config(?:uration)?s?|options?|settings?|parameters?)\b'
    - '\b(?:config(?:uration)?s?|options?|settings?|parameters?)\b[^;]{0,60}\b(?:missing|invalid|required|needed|unset|empty|errors?|incorrect|must|not (?:yet )?(?:set|valid|provided|specified|supported|found|allowed))\b'
    - '^(?:waiting (?:for|on)|awaiting) (?:\w+ ){0,2}config(?:uration)?\b|juju config\b|using current configuration|misconfigur'
  - match: '\bplease (?:set|configure) [`''"]?[a-z]+[_-][a-z]|[a-z]+[_-][a-z]+[`''"]? must be (?:set|configured|provided)|\bconfig(?:uration)? (?:option|value)\b'
    unless: 'changed|updated|deprecated|using|default'
    precedence: 26
  - match:
    - '\b(?:must|should|needs? to|has to) be (?:set|enabled|disabled|configured|specified|provided|one of|an? |either|between|greater|less|at least)|\bnot (?:yet |been )?(?:set|configured|specified|provided|defined|a valid|valid)\b'
    - '\bno [\w -]{2,40} (?:configured|set|specified|provided|defined)\b|\bconfig(?:uration)?\b.{0,30}\bfail|fail.{0,30}\b(?:config|option)|malformed|out of range|not allowed|unrecogni[sz]ed'
    - '(?:missing|no|empty|requires?) (?:\w+ ){0,2}(?:credentials?|token|password|secret|licen[sc]e|url|hostname|domain|key|vip)s?\b|\b(?:credentials?|token|password|secret|licen[sc]e|url|hostname|domain|key|vip)s?\b.{0,20}\b(?:missing|required|not (?:found|available)|empty)'
    - '\binvalid\b|\bplease (?:set|configure|provide|specify)|^(?:set|configure|provide|specify) |mutually exclusive|\bimmutable\b|\brevert (?:to|the)\b|cannot be (?:empty|changed|set)'
    - '(?:missing|no) (?:required )?[`''"]?[a-z]+(?:[_-][a-z]+)+|[a-z]+(?:[_-][a-z]+)+[`''"]? (?:is |are )?(?:required|missing|empty|unset)'
    - '\b(?:bad|wrong|incorrect|illegal|unknown|unsupported|unexpected|duplicate) [^.;]{0,30}\b(?:values?|level|mode|type|format|channel|driver|source|roles?|name|port|backend|provider|protocol|version|url|path|profile|field)s?\b|validation ?(?:error|failed)|failed (?:to )?validat'
    - '(?:failed|unable|cannot|could not|error) (?:to )?(?:pars|decod)\w+|only one of|cannot (?:both|have (?:both|more than))|(?:cannot|can.t) (?:change|use both|be used (?:with|together))|too (?:short|long|small|large|low|high)|[;,.] (?:set|configure|specify|provide) |failed to (?:apply|set) [a-z]+(?:[_-][a-z]+)+'
    - '\bsecret\b.{0,50}(?:not (?:been )?(?:granted|accessible)|does not exist)|grant.secret|(?:cannot|unable to|failed to) (?:access|read) (?:the )?secret'
    unless: 'install'
    precedence: 25
    loose: true
    summary: Likely an option is missing or wrong; the message says which.
  - match: '^please (?:set|provide|specify|configure) |(?:missing|invalid) (?:required )?config|waiting for (?:\w+ )?config(?:uration)? (?:option|value)'
    statuses: overdue
    needs_time: true
    precedence: 25
    loose: true
  - match:
    - 'unsupported (?:series|base|release|architecture|platform|os|hardware|kernel|cpu)|not supported (?:on|in)\b|hugepages|kernel (?:module|param)|\bsysctl\b|\bavx\b|swappiness|max_map_count'
    - '(?:insufficient|not enough) (?:memory|ram|disk|cpu)|multus.{0,20}not|system requirements'
    - '\b(?:cpu|kvm|kernel|hardware|gpu|virtuali[sz]ation|iommu|sr-?iov|architecture)\b.{0,30}(?:not (?:compatible|available|supported|enabled|found|detected)|incompatible|missing|required)|no (?:\w+ )?(?:gpu|disks?|devices?|hardware)s? (?:found|detected|available)'
    - '\bport \d* ?(?:is )?(?:already )?in use|address already in use|\binterface \S+ (?:does not exist|not found)|hostname .{0,30}resolv|(?:cannot|can.t) (?:be )?(?:run|deploy\w*) (?:in|on) (?:an? )?(?:lxd|container)'
    precedence: 30
    loose: true
    summary: The machine lacks something that the charm needs.
    why: The machine or cluster likely lacks something that {app|the charm} needs. Its message says what.
    check: Compare the machine with the requirements in the charm's documentation.
    fix: Prepare the machine, or place the unit on one that fits.

- id: stuck-cluster-forming
  title: The cluster is not forming
  severity: warning
  needs_time: true
  precedence: 44
  kinds: [unit, application]
  statuses: [overdue, blocked]
  key: "{app}"
  summary: Members are missing or cannot join one another.
  why: The units of {app|the application} have not formed a working cluster. Likely a member is missing or down, or they cannot reach one another.
  check: Look at the other units and their machines, then at the workload's own view of its cluster.
  fix: Bring the missing members back, or open the network between them. A member that cannot rejoin may need to be replaced.
  commands:
  - juju status {-m} {app}
  - juju debug-log {-m} --replay --no-tail --include {unit} --level WARNING
  rules:
  - match:
    - '(?:insufficient|not enough|too few|need (?:at least |more )?\d*|requires? (?:at least )?\d+|fewer than \d+|less than \d+) ?(?:\w+ )?(?:peers?|units|members|nodes|replicas|instances|brokers)\b'
    - 'not enough instances|scale (?:your application |the application )?up|more (?:\w+ )?units|odd number of|only \d+ .{0,30}units|(?:at least|minimum of) \d+ (?:\w+ )?(?:peers|units|members|nodes|replicas|osds)|too few osds|(?:nodes|members|peers|units) (?:are )?missing'
    summary: It has fewer units than its cluster needs.
    why: "{app|The application} has fewer working units than its cluster needs."
    fix: Add units, or repair those that have not come up. Some charms have an option for the size of the cluster.
  - match: 'waiting for \d* ?kube-system pods?'
    summary: The cluster's own pods have not started.
    why: The new Kubernetes cluster's own pods have not started. Likely no worker is ready, the network plugin is down, or images cannot be pulled.
    check: List the pods of kube-system, and describe one that is not running.
    fix: Repair what that pod's events show.
    commands: [kubectl get pods -n kube-system]
  - match:
    - '(?:waiting|awaiting|wait)\b.{0,40}\b(?:peers?|members?|primary|quorum|leader|cluster(?:ing|ed)?|replica ?set|other (?:units|nodes|servers)|all units|to join|bootstrap)\b'
    - '\bquorum\b|split.brain|not (?:yet )?(?:in|part of|joined|a member of) (?:the |a )?cluster|not (?:yet )?clustered|(?:failed|unable) to (?:re)?(?:join|form|recover)|joining (?:the )?cluster'
    - '\bcluster\b.{0,30}(?:not (?:yet )?(?:ready|formed|initiali[sz]ed|bootstrapped|healthy)|inaccessible|incomplete|inconsistent|unavailable|unreachable|has no)|majority loss|no (?:primary|leader)\b|\bpeers?\b.{0,30}(?:not ready|incomplete|missing)'
    - 'no (?:node|member|unit)s? (?:is |are )?(?:up|online)|reinitiali[sz]ing replica|no peer %{relation}|(?:primary|leader) (?:is )?(?:unreachable|unavailable|not (?:found|reachable|elected))|\bforming\b|\belecting\b|shards? (?:are |is )?(?:not |un)assigned'
    - 'monitors? .{0,20}(?:not|to) (?:bootstrap|form)|bootstrapping (?:mon )?cluster|not all units|(?:is )?not in the cluster|setting up cluster|cluster (?:is )?(?:partition|degraded)|(?:waiting|wait) for .{0,30}\b(?:units|nodes|servers|brokers|osds|monitors|replicas)\b'
    - 'not in sync|out of sync|(?:etcd|member|peer|node|cluster) registration|(?:instance|unit|node|member) .{0,30}(?:configured for clustering|added to the cluster)|\b(?:cluster|raft|replica ?set)\b.{0,20}not (?:yet )?(?:been )?(?:joined|created|initiali[sz]ed)|leader election|(?:recovering|rejoining|initiali[sz]ing) (?:the )?(?:cluster|replica ?set)'
    - '(?:waiting|awaiting) (?:for|on) (?:an? |the )?(?:\w+ )?node\b|waiting for (?:the )?internal (?:tls|cert|user|cred)|^cluster\b.{0,30}\b(?:error|fail)|\bres_\S+ not yet configured'
    unless: 'leadership|cluster.{0,10}(?:relation|integration)|ceph.{0,20}(?:relation|broker|pool|key)|cluster (?:credentials|dns)|settle down'
    precedence: 40

- id: workload-unhealthy
  title: The workload is not healthy
  severity: warning
  precedence: 38
  kinds: [unit, application]
  statuses: blocked
  key: "{app}"
  summary: "The service under the charm is down[[: {services}]]."
  why: The charm is running, but reports that the service it manages[[ ({services})]] is down or not healthy.
  check: Read the service's own log on the unit; Juju's log seldom has the reason.
  fix: Repair what that log shows and restart the service. The status follows within about five minutes.
  cleared_by: 'ran "[\w-]+" hook'
  values: '(?:that should be|stopped services): (?P<services>[\w@., -]*\w)'
  commands:
  - {run: "juju ssh {-m} {unit} systemctl --failed", when: iaas}
  - {run: "juju ssh {-m} {unit} sudo journalctl -p err -n 50 --no-pager", when: iaas}
  - {run: "kubectl logs {-n} {pod} --all-containers --tail 50", when: caas}
  - juju debug-log {-m} --replay --no-tail --include {unit}
  rules:
  - match: 'services not running that should be|ports which should be open, but are not|stopped services: |errored with \d+ known peers?'
    statuses: [failing, active, waiting]
    precedence: 48
  - match:
    - '\b(?:not|isn.t|aren.t) (?:running|healthy|responding|started|alive)\b|\bunhealthy\b|\b(?:is|are) (?:down|dead|stopped|inactive|offline)\b|\bcrashed\b'
    - 'error .{0,30}\bstart(?:ing|-?up)?\b|\b(?:start|start-?up|restart) (?:error|fail)|could(?:n.t| not) (?:re)?start|failed to replan|\bunresponsive\b|\b(?:checks?|probes?) (?:failed|failing)'
    - '(?:failed|unable) to (?:re)?start|health.?checks? .{0,20}fail|failed health.?check|\b(?:service|daemon|workload|server|node|process)s?\b.{0,30}\b(?:failed|stopped|down|inactive)\b|HEALTH_ERR'
    statuses: [blocked, overdue]
    precedence: 36
    loose: true
  - match: '\bservices? (?:is |are |has )?(?:not running|stopped|inactive|failed)|failed to (?:re)?start \S+ service|health.?checks? failed'
    precedence: 36
  - match: 'failed to (?:re)?start|health.?checks? .{0,20}fail|failed health.?check|\bunhealthy\b|\bcrashed\b|\bunresponsive\b'
    statuses: [waiting, maintenance]
    precedence: 35
    loose: true
  - match:
    - '(?:cannot|can.t) (?:re)?start|(?:failed|unable) to reload|\bexited\b|HEALTH_WARN|\bdegraded\b|\bnot active\b|failed state'
    - '(?:failed|unable|cannot|can.t|could not) (?:to )?(?:connect|reach)|error connecting|\bnot (?:reachable|accessible|listening|responsive)\b|\bunreachable\b|connection refused'
    precedence: 23
    loose: true
    summary: Likely the service, or one that it needs, is down.
    why: The charm cannot get a proper answer from a service. Likely that service is down or not healthy.
  - {match: 'failed to (?:re)?start \S+\.service|job for \S+\.service failed', also: 'juju-log', kinds: log, precedence: 20}
  - {match: '^(?:offline|unreachable|degraded)\b', statuses: [blocked, overdue], precedence: 30, loose: true}
  - match: '^(?:errored|unhealthy|error:|failed to )|\b(?:service|daemon) (?:is )?not running|HEALTH_ERR'
    statuses: active
    loose: true
