# Juju cannot get an image, an agent or a charm.
terms:
  # Go prints a request's method and address only when the request got no answer.
  unanswered: '%{network}|: (?:get|post) \\?"?https?://'

signatures:
- id: download-source-unreachable
  title: A download source cannot be reached
  tier: cause
  kinds: [log, machine, container, application]
  key: none
  retry: yes
  summary: "Juju cannot reach {source|the place it downloads from}."
  why: >-
    Juju could not fetch images, agents or charms from {source|their source}. The network is in the way, likely DNS, a
    proxy, a firewall or a certificate; what it asked for may well exist.
  check: Fetch the address from the controller, not from your own computer.
  fix: >-
    Open the route, or point Juju at a mirror. Behind a proxy, set juju-http-proxy and juju-https-proxy on the
    controller model, since it is the controller that downloads. Then retry.
  values:
  - '(?P<url>https?://(?P<source>[\w.-]+)(?::\d+)?)'
  - '(?:connect to|resolve host:|lookup) (?P<source>[a-z][\w-]*\.[\w.-]*\w)'
  cleared_by: '(?:tools|agent binaries) downloaded successfully'
  commands:
  - juju model-config -m [[{controller}:]]controller juju-https-proxy
  - juju ssh -m [[{controller}:]]controller 0 curl -sSI {url}
  - {run: "juju retry-provisioning {-m} {machine}", when: [machine, live]}
  rules:
  # A bootstrap has no controller yet, so its advice must not ask one.
  - match:
    - 'controller charm\b.*%{unanswered}'
    - 'downloading charm \S*juju-controller.*%{unanswered}'
    - 'failed to bootstrap.*(?:streams|cloud-images|charmhub)\b.*%{unanswered}'
    - 'failed to bootstrap.*cannot read (?:product|index) data'
    - 'cannot install \\?"juju-db\b.*%{unanswered}'
    unless:
    - '%{pull}'
    - ':17070'
    kinds: log
    check: Fetch the address from the new machine or pod. Bootstrap with --keep-broken to keep it.
    fix: >-
      Open the route, or point Juju at a mirror. Behind a proxy, bootstrap with --config http-proxy, https-proxy and
      no-proxy: the controller's charm may be fetched without the juju- forms of those settings.
    commands:
    - juju bootstrap {cloud} --config http-proxy=<proxy> --config https-proxy=<proxy> --config no-proxy=<addresses>
    examples:
    - 'deploying charmhub controller charm: resolving "juju-controller": Post "https://api.charmhub.io/v2": EOF'
    - 'downloading charm "juju-controller": cannot get archive: net/http: TLS handshake timeout'
    - 'ERROR failed to bootstrap model: cannot access URL "https://streams.canonical.com/juju": i/o timeout'
    - 'ERROR failed to bootstrap model: cannot access URL "https://cloud-images.ubuntu.com/releases": i/o timeout'
    - 'ERROR failed to bootstrap model: cannot read product data, invalid URL "https://mirror.example/a.sjson"'
    - 'ERROR failed to bootstrap model: cannot read index data, attempt count exceeded'
    - 'ERROR failed to bootstrap model: cannot download charm: Post "https://api.charmhub.io/v2": i/o timeout'
    - 'error: cannot install "juju-db": Post https://api.snapcraft.io/v2/snaps/refresh: net/http: request canc...'
    counterexamples:
    - 'controller charm: failed to pull image "a/charm-base:1": i/o timeout'
    - 'downloading charm "juju-controller": dial tcp 192.0.2.1:17070: i/o timeout'
  - match:
    - 'failed to fetch https?://'
    - '(?:connect to|resolving) .?[\w.-]*ubuntu\.com'
    - 'snapcraft\.io'
    - 'snap store'
    also:
    - '%{unanswered}'
    - 'could not connect'
    - 'unable to contact'
    <<: &by-machine
      why: >-
        The machine could not fetch packages or its agent from {source|their source}. The network is in the way, likely
        DNS, a proxy, a firewall or a certificate.
      check: Fetch the address from that machine, not from your own computer.
      fix:
      - Open the route, or set the model's proxy for apt, snap or https, or a mirror. Then retry.
      - {say: "For a bootstrap, give those settings with --config.", when: log}
      commands:
      - {run: "juju ssh {-m} {machine} curl -sSI {url}", when: live}
      - {run: "juju model-config {-m}", when: live}
      - {run: "ssh ubuntu@<address> curl -sSI {url}", when: log}
    examples:
    - 'E: Failed to fetch http://mirror.example/ubuntu/pool/a.deb Connection timed out'
    - 'Could not connect to archive.ubuntu.com:80 (192.0.2.1).'
    - "Temporary failure resolving 'archive.ubuntu.com'"
    - 'Post "https://api.snapcraft.io/v2/snaps/refresh": dial tcp 192.0.2.1:443: i/o timeout'
    - 'error: unable to contact snap store'
    counterexamples:
    - 'E: Failed to fetch http://archive.ubuntu.com/ubuntu/pool/a.deb 404 Not Found'
  - match:
    - 'charm-?hub'
    - 'api\.jujucharms\.com'
    - 'snapcraftcontent'
    - 'streams\.canonical'
    - 'cloud-images'
    - 'streams/v1/'
    - 'cannot (?:retrieve charm|get archive)'
    - 'resolving with preferred channel'
    also:
    - '%{unanswered}'
    - 'attempt count exceeded'
    - 'unexpected content-type'
    - 'server error'
    unless:
    - '%{pull}'
    - 'from API server'
    - ':17070'
    - 'charm-?revision'
    examples:
    - 'Unable to create application, got error: Post "https://api.charmhub.io/v2/charms/refresh": EOF'
    - 'ERROR cannot get resource metadata from the charm store: Get https://api.jujucharms.com/v5/etc'
    - 'Get "https://cdn.snapcraftcontent.com/a.charm": net/http: TLS handshake timeout'
    - 'cannot access URL "https://streams.canonical.com/juju/tools": attempt count exceeded'
    - 'Get "https://cloud-images.ubuntu.com/releases": dial tcp 192.0.2.1:443: i/o timeout'
    - 'Get "https://mirror.example/streams/v1/index.sjson": dial tcp 192.0.2.1:443: i/o timeout'
    - 'cannot retrieve charm "cs:ntp-15": dial tcp 192.0.2.122:443: connection timed out'
    - 'ERROR cannot get archive: net/http: TLS handshake timeout'
    - 'ERROR resolving with preferred channel: unexpected content-type from server "text/html"'
    - 'ERROR resolving with preferred channel: server error "https://api.example/v2/charms/refresh"'
    counterexamples:
    - 'failed to pull image "registry.charmhub.io/a/b:1": i/o timeout'
    - 'failed to download "ch:a-1" from API server: cannot retrieve charm: i/o timeout'
    - 'cannot retrieve charm: dial tcp 192.0.2.1:17070: i/o timeout'
    - 'ERROR juju.worker.charmrevision Post "https://api.charmhub.io/v2/charms/refresh": i/o timeout'
    - 'ERROR resolving with preferred channel: No revision was found in the Store.'
  - match:
    - 'cannot get available image metadata'
    - 'failed getting published images? metadata'
    - '^ERROR .*cannot read (?:product|index) data'
    unless: 'no data for'
    tier: step
    why: >-
      Juju could not read the list of images or agents at {source|its source}. Likely the network is in the way, or the
      address is wrong.
    examples:
    - {kind: machine, text: 'cannot get available image metadata: failed get...'}
    - 'failed getting published images metadata from default ubuntu cloud images'
    - 'ERROR cannot read product data, invalid URL "https://mirror.example/a.sjson" not found'
    - 'ERROR cannot read index data, invalid URL "https://mirror.example/index.sjson" not found'
    counterexamples:
    - 'cannot get available image metadata: index has no data for this region'
  - match: 'curl: \((?:[567]|28|35|56)\) '
    unless:
    - 'localhost'
    - '127\.0\.0\.1'
    - 'port 17070'
    - '^\w+ unit\.'
    tier: step
    <<: *by-machine
    examples:
    - 'curl: (6) Could not resolve host: streams.example.com'
    - 'curl: (28) Connection timed out after 20001 milliseconds'
    - 'curl: (35) OpenSSL SSL_connect: SSL_ERROR_SYSCALL in connection to streams.example.com:443'
    - 'curl: (56) Received HTTP code 403 from proxy after CONNECT'
    counterexamples:
    - 'curl: (7) Failed to connect to localhost port 8080: Connection refused'
    - 'curl: (7) Failed to connect to 127.0.0.1 port 8080: Connection refused'
    - 'curl: (7) Failed to connect to 192.0.2.1 port 17070: No route to host'
    - 'WARNING unit.web/0.start curl: (7) Failed to connect to 192.0.2.5 port 9200: Connection refused'
  - match: 'attempt (?:[3-9]|\d\d+) to download (?:tools|agent binaries) from'
    needs_time: true
    tier: step
    <<: *by-machine
    examples:
    - Attempt 4 to download tools from https://streams.example.com/juju/tools/a.tgz...
    - Attempt 12 to download agent binaries from https://streams.example.com/juju/tools/a.tgz...
    counterexamples:
    - Attempt 1 to download agent binaries from https://streams.example.com/juju/tools/a.tgz...

- id: image-metadata-missing
  title: No image for this base and region
  tier: cause
  kinds: [log, machine]
  key: none
  summary: Juju knows no image for this base, region and architecture.
  why: >-
    Juju has no image metadata that fits the base[[ ({base})]], region and architecture. It does not look through the
    cloud's own images: a private cloud has to publish simplestreams metadata for them.
  check: Validate the metadata. Its region and endpoint must be spelt exactly as in the cloud's definition.
  fix:
  - Choose a base that has an image, or run juju metadata generate-image.
  - {say: Publish the result and set the model's image-metadata-url to it., when: live}
  - {say: "Give the result to bootstrap with --metadata-source, or to a model with image-metadata-url.", when: log}
  values:
  - 'no (?:metadata for )?\\?"(?P<base>\w+@[^"\\]+)\\?" images'
  - 'no (?:metadata for )?\\?"(?P<series>\w+)\\?" images'
  - 'images in (?P<region>[\w-]+)'
  - 'no data for cloud \{(?P<region>\S+) (?P<endpoint>[^\s}]+)\}'
  commands:
  - {run: "juju model-config {-m} image-metadata-url", when: live}
  - {run: "juju metadata validate-images {-c} --base {base}", when: [live, juju3]}
  - {run: "juju metadata validate-images {-c} -s {series}", when: [live, juju2]}
  - run: juju metadata validate-images -p <cloud-type> -r {region} -u {endpoint} -d <directory> --base {base}
    when: log
  rules:
  - match:
    - 'no image metadata found'
    - 'no (?:metadata for )?\\?"[^"]+" images in'
    - 'index file has no data for (?:cloud|product)'
    - '(?:^|instance: )no images? found'
    - 'InvalidAMIID'
    - 'the image id \S+ does not exist'
    - 'PlatformImageNotFound'
    - 'selecting image.{0,80}not found'
    - 'can ?not find requested image'
    - 'invalid imageRef provided'
    - 'image \S+ could not be found'
    unless: 'tools'
    examples:
    - 'ERROR no image metadata found'
    - {kind: machine, text: 'no metadata for "ubuntu@24.04" images in RegionOne with arch amd64'}
    - 'ERROR index file has no data for cloud {RegionOne https://keystone.example:5000/v3} not found'
    - 'ERROR index file has no data for product name(s) ["com.ubuntu.cloud:server:24.04:amd64"] not found'
    - {kind: machine, text: no image found}
    - 'ERROR failed to bootstrap model: cannot start bootstrap instance: no image found'
    - 'api error InvalidAMIID.NotFound'
    - "cannot run instances: The image id '[ami-0a1b]' does not exist"
    - 'Code="PlatformImageNotFound"'
    - 'selecting image for ubuntu@24.04: legacy ubuntu "noble" SKUs not found'
    - '{"badRequest": {"message": "Can not find requested image", "code": 400}}'
    - '{"badRequest": {"message": "Invalid imageRef provided.", "code": 400}}'
    - '{"badRequest": {"message": "Image 0a1b could not be found.", "code": 400}}'
    counterexamples:
    - 'skipping index "https://streams.example/juju/tools": index file has no data for product name(s) ["a"]'

- id: agent-binaries-missing
  title: No Juju agent for this version
  tier: cause
  kinds: [log, machine, container, model]
  key: none
  summary: No Juju agent binary fits this version and architecture.
  why: >-
    Juju found no agent binary for this version and architecture in the stream that it searched. Likely the version is
    not released yet, the machine has another architecture, or the stream cannot be reached.
  check: Look at agent-stream and agent-metadata-url, and at the machine's architecture.
  fix: Use a released version, set agent-stream=proposed for a candidate, or upload the agent to the controller.
  commands:
  - juju model-config {-m} agent-stream
  # Older clients have another command, which takes no full version.
  - {run: "juju sync-agent-binary {-m} --agent-version {version}", when: iaas, when_not: juju<2.9.39}
  rules:
  - match:
    - '\bno (?:matching )?(?:agent binaries|tools) (?:are )?available'
    - 'cannot package bootstrap agent binary'
    - 'cannot use agent built for \S+ using a machine running'
    also: 'bootstrap'
    kinds: log
    check: Compare the client's version with the released ones, and its architecture with the machine's.
    fix: >-
      Bootstrap with a released --agent-version, or with --config agent-stream=proposed for a candidate. For another
      architecture, add --bootstrap-constraints arch=ARCH.
    commands:
    - juju version
    - juju bootstrap {cloud} --agent-version <released-version>
    examples:
    - ERROR Juju cannot bootstrap because no agent binaries are available for your model.
    - ERROR Juju cannot bootstrap because no tools are available for your environment.
    - 'ERROR cannot package bootstrap agent binary: no prepackaged agent available and no jujud binary can be found'
    - 'ERROR failed to bootstrap model: cannot use agent built for "arm64" using a machine running on "amd64"'
    counterexamples:
    - 'ERROR no matching agent binaries available'
  - match:
    - 'no matching (?:agent binaries|tools)\b'
    - 'no agent binaries (?:found|available)'
    - 'no matching agent versions available'
    - 'cannot find agent binaries'
    - 'agent binar(?:y|ies) (?:for .{1,60} )?not found'
    - 'chosen architecture \S+ not present in'
    - 'need agent binaries for arch'
    examples:
    - {kind: machine, text: no matching agent binaries available}
    - ERROR no matching tools available
    - ERROR no agent binaries found for version 3.4.6
    - ERROR no agent binaries available
    - ERROR no matching agent versions available
    - 'cannot find agent binaries for machine "3"'
    - ERROR agent binary for version "4.0.1" and arch "arm64" not found
    - ERROR agent binaries not found
    - {kind: machine, text: 'chosen architecture arm64 not present in [amd64]'}
    - {kind: container, text: 'need agent binaries for arch arm64, only found [amd64]'}
    counterexamples:
    - no prepackaged agent binaries available, using local agent binary 4.0-beta2.2 (built from source)
