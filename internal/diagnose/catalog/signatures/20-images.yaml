# Images that a cluster cannot pull. These words are a registry's or a kubelet's wherever they stand, so a machine
# charm that runs Kubernetes may quote them; only the commands depend on the kind of model.
terms:
  # That a pull has failed, as against the mere mention of one.
  pull-failed: 'failed to pull (?:and unpack )?image|ErrImagePull|image pull error|ImagePullBackOff|back-off pulling image|failed to resolve (?:reference|image)'

signatures:
- id: image-pull-rate-limit
  title: The registry's pull limit is reached
  tier: cause
  kinds: &cluster [log, unit, application, pod]
  statuses: &trouble [failing, overdue]
  key: none
  summary: The registry's rate limit is used up. It resets with time.
  why: >-
    The registry is limiting pulls[[ of {image}]]. The allowance for anonymous pulls is shared by everyone behind one
    address.
  check: See whether the nodes pull without logging in, and who else shares their address.
  fix: >-
    Log the nodes in to the registry, use a mirror, or change caas-image-repo. Otherwise wait; the kubelet keeps trying.
  values: &image
  - 'image:? \\*"(?P<image>[^"\\\s]+)'
  - 'reference \\*"(?P<image>[^"\\\s]+)'
  cleared_by: &pulled 'successfully pulled image \\*"(?P<image>[^"\\\s]+)'
  commands: &pod
  - {run: "kubectl describe {-n} pod {pod}", when: caas}
  - {run: "juju resources {-m} {app}", when: [live, caas]}
  - {run: "juju debug-log {-m} --replay --no-tail --include {log_entity}", when: [live, iaas]}
  rules:
  - match:
    - 'toomanyrequests: '
    - 'pull rate limit'
    - 'pull QPS exceeded'
    examples:
    - 'Error response from daemon: toomanyrequests: Rate exceeded'
    - You have reached your unauthenticated pull rate limit. https://www.docker.com/increase-rate-limit
    - 'Failed to pull image "web:1": pull QPS exceeded'
  - match: 'too many requests'
    also:
    - '%{pull}'
    - '/manifests/'
    examples:
    - 'failed to copy: httpReadSeeker: failed open: unexpected status code: 429 Too Many Requests'
    - 'unexpected status from HEAD request to https://r.example.com/v2/web/manifests/1: 429 Too Many Requests'
    counterexamples:
    - 'ERROR cannot list instances: 429 Too Many Requests'

- id: image-pull-tag-missing
  title: The image does not exist
  tier: cause
  kinds: *cluster
  statuses: *trouble
  key: "{app}"
  summary: The registry has no image with that name and tag.
  why: The registry answered, and has no image[[ {image}]] with that name and tag for this architecture.
  check: Look the tag up in the registry, and see where the reference comes from (a resource, the base, or caas-image-repo).
  fix: Correct the reference, or publish the image. The kubelet then pulls again by itself.
  values: *image
  cleared_by: *pulled
  commands: *pod
  rules:
  - match: '(?P<image>[\w./:-]*jujud-operator:(?P<tag>\d+\.\d+(?:\.\d+|-[a-z]+\d+)\.\d+))\b'
    also:
    - '%{pull-failed}'
    - 'not found'
    unless:
    - 'too ?many ?requests'
    - '401 unauthorized'
    - 'pull access denied'
    tier: certain
    key: none
    title: Juju's agent image was never published
    summary: "The four-part tag[[ {tag}]] was likely never published."
    why: >-
      The image tag[[ {tag}]] was likely never published, as its four parts mark a locally built agent. A client that is
      not released yet falls back to one when the released stream has no agent for it. Any timeout in the message is
      beside the point.
    check: See whether your juju comes from a candidate or edge channel.
    fix: >-
      Bootstrap again with the --agent-version of a released Juju. If the controller is on a machine and only this model
      is on Kubernetes, --config agent-stream=proposed lets a candidate client find its own agent.
    commands:
    - juju version
    - juju bootstrap {cloud|<cloud>} --agent-version <released-version>
    - juju bootstrap <machine-cloud> --config agent-stream=proposed
    examples:
    - 'Back-off pulling image "ghcr.io/juju/jujud-operator:4.0-beta7.1"'
    - 'docker.io/jujusolutions/jujud-operator:3.5.1.1: not found'
    counterexamples:
    - 'Pulling image "jujusolutions/jujud-operator:3.2.4.1"'
    - 'Back-off pulling image "jujusolutions/jujud-operator:3.6.1"'
    - 'Failed to pull image "jujusolutions/jujud-operator:3.5.1.1": 429 Too Many Requests'
    - 'Failed to pull image "r.example.com/jujud-operator:3.5.1.1": 401 Unauthorized'
    - 'Failed to pull image "r.example.com/jujud-operator:3.5.1.1": pull access denied'
  - match:
    - 'manifest unknown'
    - 'manifest for \S+ not found'
    - 'code = NotFound'
    - ': not found\b'
    - '404 not found'
    - 'name unknown'
    - '(?:tag|repository) \S+ not found'
    - 'no match for platform'
    - 'no matching manifest for'
    - 'no image found in (?:manifest list|image index)'
    also: '%{pull}'
    unless: 'pull access denied'
    examples:
    - 'reading manifest 1.0 in quay.io/a/web: manifest unknown'
    - 'Error response from daemon: manifest for web:1.27.99 not found'
    - 'OCI image pull error: rpc error: code = NotFound desc = f...'
    - 'failed to resolve reference "docker.io/library/web:1.99": docker.io/library/web:1.99: not found'
    - 'failed to resolve image "r.example.com/web:1": unexpected status code: 404 Not Found'
    - 'ErrImagePull: name unknown: repository name not known to registry'
    - 'Error while pulling image: Tag 9.9 not found in repository docker.io/library/web'
    - 'Failed to pull image "rediss": rpc error: code = Unknown desc = repository docker.io/library/rediss not found'
    - 'ImagePullBackOff: no match for platform in manifest'
    - 'Failed to pull image "web:1": no matching manifest for linux/arm64/v8 in the manifest list entries'
    - 'Failed to pull image "web:1": no image found in manifest list for architecture arm64, variant "v8", OS linux'
    - 'Failed to pull image "web:1": no image found in image index for architecture arm64, variant "v8", OS linux'
    counterexamples:
    - 'Error response from daemon: repository web not found: pull access denied'
    - 'ERROR charm "web": not found'
  - match: '(?:jujud-operator|juju-db|charm-base)[:@]\S+(?: is)? not found'
    examples:
    - 'ERROR failed to bootstrap model: image "ghcr.io/juju/jujud-operator:3.7.0" not found'
    - 'docker.io/jujusolutions/juju-db:4.9: not found'
    - 'docker.io/jujusolutions/charm-base:ubuntu-26.04: not found'
  - match:
    - 'InvalidImageName'
    - 'invalid reference format'
    - 'ErrImageNeverPull'
    # There it is the client that has made up the reference, before any pull.
    unless: 'creating statefulset for controller: invalid reference'
    title: The image's reference is not usable
    summary: The image reference is not usable as written.
    why: >-
      The image reference[[ {image}]] is not a valid one, or names an image that is not on the node and may not be
      pulled.
    examples:
    - 'web-0 0/1 InvalidImageName 0 2m'
    - 'Failed to apply default image tag "Web:1": couldn''t parse image reference "Web:1": invalid reference format'
    - {text: 'ErrImageNeverPull: Container image "web:1" is not present with pull policy of Never', kind: pod}
    counterexamples:
    - 'ERROR creating statefulset for controller: invalid reference format'

- id: image-pull-auth
  title: The registry refuses the pull
  tier: cause
  kinds: *cluster
  statuses: *trouble
  key: "{app}"
  summary: The registry refused the credentials for this image.
  why: >-
    The registry refused to hand over {image|the image}. The credentials are missing, wrong or expired; some registries
    also answer this way when the repository's name is mistyped.
  check: Check the name, then pull the image by hand with the credentials from the image resource or caas-image-repo.
  fix: Attach the resource again with valid credentials, or correct those in caas-image-repo.
  values: *image
  cleared_by: *pulled
  commands: *pod
  rules:
  - match:
    - 'pull access denied'
    - 'no basic auth credentials'
    - 'requested access to the resource is denied'
    examples:
    - 'pull access denied, repository does not exist or may require authorization'
    - 'Head "https://r.example.com/v2/web/manifests/1": no basic auth credentials'
    - 'errors: denied: requested access to the resource is denied'
  - match: 'failed to authorize: .*\b40[13]\b'
    examples:
    - 'failed to authorize: failed to fetch anonymous token: unexpected status: 403 Forbidden'
    counterexamples:
    - 'failed to authorize: failed to fetch anonymous token: dial tcp: lookup auth.example.com: no such host'
    - 'failed to authorize: failed to fetch oauth token: unexpected status: 503 Service Unavailable'
  - match:
    - 'unauthorized'
    - 'authentication required'
    - '403 forbidden'
    - 'authorization failed'
    - 'denied: '
    also:
    - '%{pull}'
    - 'oci image'
    - '/manifests/'
    examples:
    - 'ERROR unable to fetch OCI image resources for web: 401 Unauthorized'
    - 'Failed to pull image "r.example.com/web:1": authentication required'
    - 'unexpected status from HEAD request to https://r.example.com/v2/web/manifests/1: 403 Forbidden'
    - 'failed to pull and unpack image "r.example.com/web:1": insufficient_scope: authorization failed'
    - 'Error response from daemon: denied: Your authorization token has expired. Reauthenticate and try again.'
    counterexamples:
    - 'ERROR permission denied (unauthorized access)'

- id: image-pull-backoff
  title: The image cannot be pulled
  tier: step
  kinds: *cluster
  statuses: *trouble
  key: "{app}"
  follows: [image-pull-tag-missing, image-pull-auth, image-pull-rate-limit, disk-full, tls-untrusted]
  summary: The node cannot pull the image. The pod's events say why.
  why: >-
    The node cannot pull {image|the image}, and this message does not say why. It may be the tag, the credentials, a
    rate limit, the network or the node's disk.
  check: The pod's "Failed to pull image" event has the reason.
  fix: Repair what the event shows. The kubelet retries by itself, at most five minutes apart.
  values: *image
  cleared_by: *pulled
  commands: *pod
  rules:
  - match: '%{pull-failed}'
    also: '%{network}'
    tier: cause
    summary: The node cannot reach the image's registry.
    why: >-
      The node cannot reach the registry to pull {image|the image}. The network is in the way, likely DNS, a proxy or a
      firewall.
    check: >-
      Reach the registry from the node itself. The container runtime has proxy settings of its own; Juju's do not apply
      to it.
    fix: Repair the node's DNS or route, or give the container runtime the proxy. The kubelet retries by itself.
    examples:
    - 'Failed to pull image "web:1": lookup r.example.com: no such host'
    - 'Failed to pull image "web:1": http: server gave HTTP response to HTTPS client'
    - 'Failed to pull image "web:1": net/http: TLS handshake timeout'
    - 'Failed to pull image "web:1": read: connection timed out'
    - 'Failed to pull image "web:1": rpc error: code = DeadlineExceeded'
    - 'Failed to pull image "web:1": connect: connection refused'
    - 'Failed to pull image "web:1": read: connection reset by peer'
    - 'Failed to pull image "web:1": connect: no route to host'
    - 'Failed to pull image "web:1": connect: network is unreachable'
    - 'Failed to pull image "web:1": connect: host is down'
    - 'Failed to pull image "web:1": connect: host is unreachable'
    - 'Failed to pull image "web:1": failed to do request: dial tcp 192.0.2...'
    - 'Failed to pull image "web:1": failed to do request: dial udp 192.0.2...'
    - 'Failed to pull image "web:1": proxyconnect tcp: tls: first record does not look like a TLS handshake'
    - 'Failed to pull image "web:1": 502 Bad Gateway'
    - 'Failed to pull image "web:1": 503 Service Unavailable'
    - 'Failed to pull image "web:1": failed to copy: unexpected EOF'
    - 'Failed to pull image "web:1": Head "https://r.example.com/v2/web/manifests/1": EOF'
    - 'Failed to pull image "web:1": net/http: request canceled while waiting for connection'
    - 'Failed to pull image "web:1": x509: unhandled critical extension'
    counterexamples:
    - 'Failed to pull image "web:1": certificate signed by unknown authority'
    - 'Failed to pull image "web:1": tls: failed to verify certificate: x5...'
  - match: '%{pull-failed}'
    statuses: [failing, waiting, allocating]
    examples:
    - 'Failed to pull image "web:1": rpc error: code = Canceled desc = context canceled'
    - 'Warning Failed 11s kubelet Error: ErrImagePull'
    - 'controller-0 1/2 Init:ImagePullBackOff 0 5m'
    - 'failed to resolve reference "r.example.com/web:1": unexpected status: 400 Bad Request'
    - 'ctr: failed to resolve image "r.example.com/web:1": no available registry endpoint'
    - {text: 'OCI image pull error: rpc error: code = Unknown desc = f...', kind: unit, status: error}
    - {text: 'Back-off pulling image "r.example.com/web:1"', kind: unit, status: waiting, fresh: true}
    counterexamples:
    - {text: 'Pulling image "web:1"', kind: unit, status: waiting}
