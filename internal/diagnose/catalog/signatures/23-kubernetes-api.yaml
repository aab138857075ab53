# Calls to the Kubernetes API that fail, whether Juju or a charm made them. A refusal for want of trust is
# blocked-needs-trust, whose rules are a tier higher.
signatures:
- id: k8s-api-error
  title: Kubernetes refused or did not answer
  tier: step
  kinds: [log, unit, application, pod, model, exception]
  key: "{app}"
  retry: maybe
  summary: The Kubernetes API refused a change.
  why: >-
    The Kubernetes API refused a change. Likely another manager owns the field, the object is not valid, the login lacks
    a right, or an admission rule or quota forbids it.
  check: The log has the API's whole answer, which names the object and the rule.
  fix: Remove the conflict or change the setting that is refused.
  commands:
  - {run: "kubectl get events {-n} --sort-by=.lastTimestamp", when: caas}
  - &log juju debug-log {-m} --replay --no-tail --level ERROR
  rules:
  - match:
    - 'failed to open kubernetes client'
    - 'unable to determine legacy status for namespace'
    - 'cannot load k8s cluster metadata'
    kinds: [log, unit, application, model]
    unless: 'is forbidden'
    key: none
    summary: The Kubernetes API cannot be reached or refuses the login.
    why: >-
      Juju cannot use the Kubernetes API at the address that it has for the cluster. An address that works from your
      computer, such as 127.0.0.1, may not work from the controller.
    check: Compare the cloud's endpoint, certificate and credential with those that the cluster has now.
    fix: >-
      Start the cluster, or give Juju an endpoint that the controller can reach. juju update-k8s reads no kubeconfig, so
      for any cluster but MicroK8s it needs the cloud's definition in a file.
    commands:
    - {run: "kubectl cluster-info {--context}", when: caas}
    - juju clouds {-c}
    - juju update-k8s {cloud|<cloud>} --client {-c} -f <cloud.yaml>
    examples:
    - 'ERROR failed to open kubernetes client: annotations "controller.juju.is/id" not valid'
    - 'ERROR unable to determine legacy status for namespace "m": Unauthorized'
    - 'ERROR cannot load k8s cluster metadata: listing nodes: Unauthorized'
    counterexamples:
    - 'ERROR cannot load k8s cluster metadata: nodes is forbidden: User "bob" cannot list resource "nodes"'
  - match:
    - 'failed calling webhook'
    summary: An admission webhook does not answer, so changes are refused.
    why: >-
      Kubernetes has to ask an admission webhook before it accepts the change, and gets no proper answer. The webhook's
      pod is down or not ready yet, or its configuration was left behind when it was removed.
    check: Find the service that the message names, and see whether it exists and its pod is ready.
    fix: Start or repair the webhook's pod. If its application is gone for good, delete its configuration.
    commands:
    - {run: "kubectl get {--context} validatingwebhookconfigurations,mutatingwebhookconfigurations", when: caas}
    - *log
    examples:
    - 'Internal error occurred: failed calling webhook "admission.example.com": service "admission" not found'
    - {text: 'lightkube.core.exceptions.ApiError: Internal error occurred: failed calling webhook', kind: exception}
  - &unreachable
    match:
    - 'kubernetes cluster unreachable'
    - 'the connection to the server \S+ was refused'
    - 'unable to connect to the server: '
    - 'couldn''t get current server API group list: Get '
    - 'max retries exceeded with url: /(?:api/v1/namespaces|apis)/'
    - 'server is currently unable to handle the request'
    - 'etcdserver: (?:request timed out|leader changed)'
    unless: 'ops\.model\.'
    key: none
    summary: The Kubernetes API cannot be reached.
    why: >-
      A call to the Kubernetes API got no proper answer. The cluster is down or overloaded, or the route or a proxy is
      wrong.
    check: Reach the cluster's endpoint from where the call was made.
    fix: Start the cluster or repair the route. Behind a proxy, add the cluster's addresses to the no-proxy settings.
    examples:
    - 'Error: Kubernetes cluster unreachable: invalid configuration'
    - The connection to the server 127.0.0.1:16443 was refused - did you specify the right host or port?
    - 'E0102 10:00:00.000000 7 memcache.go:265] couldn''t get current server API group list: Get "https://a/api": EOF'
    - 'Unable to connect to the server: dial tcp 192.0.2.100:8443: i/o timeout'
    - {text: 'MaxRetryError: Max retries exceeded with url: /api/v1/namespaces/m/services', kind: exception}
    - {text: 'MaxRetryError: Max retries exceeded with url: /apis/apps/v1/namespaces/m/statefulsets', kind: exception}
    - 'creating or updating custom resources: the server is currently unable to handle the request'
    - 'ERROR creating namespace "m": etcdserver: request timed out'
    - 'ERROR listing pods: etcdserver: leader changed'
    counterexamples:
    - {text: 'ops.model.ModelError: ERROR cannot ensure service account: etcdserver: request timed out', kind: exception}
  - <<: *unreachable
    match: '(?:get|post|put|patch|delete) \\?"https://[^" ]+/(?:api/v1|apis/[\w.]+/v\w+|version)\b[^" ]*": '
    also:
    - '%{network}'
    - '": forbidden'
    unless: '/MAAS/'
    examples:
    - 'ERROR Get "https://192.0.2.35:16443/apis/rbac.authorization.k8s.io/v1/clusterroles/juju": Forbidden'
    - 'ERROR Get "https://192.0.2.35:6443/version?timeout=32s": EOF'
    - 'ERROR Post "https://192.0.2.35:6443/api/v1/namespaces": dial tcp 192.0.2.35:6443: i/o timeout'
    - 'ERROR Put "https://192.0.2.35:6443/api/v1/namespaces/m": net/http: TLS handshake timeout'
    - 'ERROR Patch "https://192.0.2.35:6443/api/v1/namespaces/m/secrets/a": context deadline exceeded'
    - 'ERROR Delete "https://192.0.2.35:6443/api/v1/namespaces/m": unexpected EOF'
    counterexamples:
    - 'ERROR Get "https://192.0.2.35:5240/MAAS/api/2.0/version/": dial tcp 192.0.2.35:5240: i/o timeout'
  - match:
    - 'apply failed with \d+ conflicts?'
    - 'admission webhook .{1,80}denied'
    - 'violates PodSecurity'
    - 'forbidden: (?:exceeded|failed) quota'
    - 'field is immutable'
    - 'updates to statefulset spec for fields other'
    - 'because it is being terminated'
    - 'server could not find the requested resource'
    - 'no matches for kind'
    - 'cannot convert v1beta1 crd to v1'
    - 'server has asked for the client to provide credentials'
    - 'operation cannot be fulfilled on'
    - '\b(?:service|statefulset|deployment|ingress)(?:\.\w+)* \\?"[^"]+" is invalid: '
    - 'is forbidden: user \\*"[^"]+" cannot'
    - 'is forbidden: ValidatingAdmissionPolicy'
    - '\bapplying resource \\?"[^"]*": '
    - '(?:creating|ensuring|updating) %{k8s-object}\b[^:]{0,80}: .*(?:forbidden|invalid value|unauthorized|already exists)'
    examples:
    - 'Apply failed with 2 conflicts: conflicts with "juju" using apps/v1'
    - 'admission webhook "validate.example.com" denied the request'
    - 'pods "web-0" is forbidden: violates PodSecurity "restricted:latest"'
    - 'pods "db-0" is forbidden: exceeded quota: compute, requested: cpu=1'
    - 'pods "db-0" is forbidden: failed quota: compute: must specify limits.cpu'
    - 'spec.selector: Invalid value: field is immutable'
    - 'spec: Forbidden: updates to statefulset spec for fields other than ''replicas'' are forbidden'
    - unable to create new content in namespace m because it is being terminated
    - the server could not find the requested resource
    - no matches for kind "Ingress" in version "extensions/v1beta1"
    - 'ensuring custom resource definition "a.example.com": cannot convert v1beta1 crd to v1'
    - 'error: You must be logged in to the server (the server has asked for the client to provide credentials)'
    - 'ERROR Operation cannot be fulfilled on statefulsets.apps "web": the object has been modified'
    - 'Service "web" is invalid: spec.ports: Required value'
    - 'StatefulSet.apps "web" is invalid: spec.template.spec.containers[1].name: Duplicate value'
    - 'Deployment.apps "web" is invalid: spec.template.spec.containers[0].image: Required value'
    - 'Ingress.extensions "web" is invalid: spec.rules[0].host: Invalid value'
    - 'ERROR nodes is forbidden: User "bob" cannot list resource "nodes"'
    - 'statefulsets.apps "db" is forbidden: ValidatingAdmissionPolicy ''deny-db'' denied request'
    - {text: 'applying resource "db": statefulsets.apps "db" is forb...', kind: application}
    - 'ERROR ensuring cluster role "juju-credential-0a1b" in namespace "kube-system": Unauthorized'
    - 'ERROR creating or updating service account: serviceaccounts "web" already exists'
    - 'ERROR creating namespace "m": namespaces is forbidden'
    - 'ERROR ensuring custom resource definition "a.example.com": spec.versions: Invalid value'
    counterexamples:
    - 'ERROR creating statefulset for controller: invalid reference format'
  - match:
    - 'lightkube\.\S*ApiError'
    - 'kubernetes\.client\.\S*ApiException'
    - 'HTTPStatusError: .* for url .https://[^/]+/(?:api/v1/namespaces|apis)/'
    kinds: exception
    summary: The Kubernetes API answered the charm with an error.
    why: The Kubernetes API answered the charm's call with an error, and the charm does not handle it.
    check: The exception has the API's answer, which names the object and the reason.
    fix: Create what is missing, remove the conflict, or change the setting that is refused.
    examples:
    - 'lightkube.core.exceptions.ApiError: services "gateway" not found'
    - 'kubernetes.client.exceptions.ApiException: (409) Reason: Conflict'
    - 'httpx.HTTPStatusError: Client error ''404 Not Found'' for url ''https://192.0.2.1/apis/example.com/v1/gateways'''
    - 'httpx.HTTPStatusError: 422 Client Error for url ''https://192.0.2.1/api/v1/namespaces/m/services/web'''
    counterexamples:
    - 'lightkube.core.exceptions.ApiError: nodes is forbidden: User "system:serviceaccount:m:a" cannot list resource'
  - match:
    - 'lightkube\.core\.exceptions\.ApiError'
    - 'kubernetes\.client\.\w+\.ApiException'
    # Charms look for an object to learn whether it exists, and log the answer.
    unless:
    - 'not found'
    - '\(404\)'
    kinds: log
    tier: topic
    examples:
    - 'lightkube.core.exceptions.ApiError: Unauthorized'
    - 'kubernetes.client.rest.ApiException: (422)'
    counterexamples:
    - 'lightkube.core.exceptions.ApiError: services "web" not found'
    - 'kubernetes.client.rest.ApiException: (404)'
  # lightkube logs each call. 404, 409 and 429 are routine, and 403 is a want of trust.
  - match: '"HTTP/1\.1 (?:50\d|422|401) '
    also: 'HTTP Request: \w+ https://[^/ ]+/(?:api/v1/namespaces|apis)/'
    kinds: log
    summary: The Kubernetes API answered the charm with an error.
    why: >-
      The Kubernetes API answered the charm's call with an error. 500 is often an admission webhook that is down, 422 an
      object that is not valid, and 401 a token that has expired.
    check: The lines that follow in the unit's log have the API's reason.
    fix: Repair what that reason names.
    examples:
    - 'HTTP Request: PATCH https://192.0.2.1/apis/example.com/v1/gateways/web "HTTP/1.1 500 Internal Server Error"'
    - 'HTTP Request: PATCH https://192.0.2.1/api/v1/namespaces/m/services/web "HTTP/1.1 422 Unprocessable Entity"'
    - 'HTTP Request: GET https://192.0.2.1/api/v1/namespaces/m/pods/web-0 "HTTP/1.1 401 Unauthorized"'
    counterexamples:
    - 'HTTP Request: GET https://192.0.2.1/api/v1/namespaces/m/services/web "HTTP/1.1 404 Not Found"'
    - 'HTTP Request: GET https://192.0.2.7:8008/health "HTTP/1.1 503 Service Unavailable"'
  - match:
    - '(?:kubernetes|k8s) (?:resources?|service) (?:\w+ )?failed'
    - 'failed (?:to )?(?:apply|create|patch|creating|applying) .{0,20}(?:kubernetes|k8s) (?:resource|object|service)'
    - 'failed to apply resource limit patch'
    - '(?:k8s|pod).spec failed'
    - '(?:failed|unable) to (?:connect to|reach|access) (?:the )?(?:kubernetes|k8s)\b'
    - '(?:kubernetes|k8s) (?:api|cluster)(?: server)? (?:is )?(?:error|unavailable|not reachable)'
    - '(?:failed|unable) to (?:apply|create|patch|update|delete|get|list) (?:the )?(?:\w+ )?%{k8s-object}\b'
    - 'not all resources found in cluster'
    kinds: [unit, application, log]
    examples:
    - K8S resources creation failed
    - {text: 'ERROR juju-log Kubernetes service patch failed: Unauthorized', kind: log}
    - Failed to create K8S resources
    - Failed to apply Kubernetes objects
    - Failed to patch the Kubernetes service
    - Failed creating Kubernetes resources
    - Failed applying Kubernetes resources
    - 'Failed to apply resource limit patch: Internal error'
    - 'k8s spec failed to deploy: invalid'
    - pod spec failed to deploy
    - Failed to connect to Kubernetes
    - Unable to reach the K8s API
    - Unable to access the Kubernetes API
    - Kubernetes API error
    - K8s API server is unavailable
    - Kubernetes cluster is not reachable
    - Failed to patch the StatefulSet
    - Failed to apply manifests
    - Failed to apply CRDs
    - Failed to create a ClusterRoleBinding
    - Failed to create RoleBinding
    - Failed to update the web ConfigMap
    - Unable to delete MutatingWebhookConfiguration
    - Failed to get ValidatingWebhookConfiguration
    - Unable to list DaemonSets
    - '[kubernetes:auth] Not all resources found in cluster. This may be transient'
  - match: '\bApiError\b'
    kinds: [unit, application]
    when: caas
    tier: topic
    examples:
    - 'ApiError: 422'
    counterexamples:
    - {text: 'ApiError: 422', facts: [iaas]}
  # A timeout of httpx names no host. On Kubernetes, it is the library by which lightkube calls the API.
  - match: '^httpx\.(?:Connect|Read|RemoteProtocol)(?:Error|Timeout)'
    unless: '%{dns}'
    kinds: exception
    when: caas
    tier: topic
    summary: A call got no answer, likely one to the Kubernetes API.
    why: A call made with httpx got no answer. That is how most charms call the Kubernetes API.
    check: See whether the traceback passes through lightkube, and whether the API was down or overloaded at that time.
    fix: Wait for the API, or repair the route. Behind a proxy, add the cluster's addresses to the no-proxy settings.
    examples:
    - 'httpx.ConnectError: [Errno 111] Connection refused'
    - 'httpx.ReadTimeout: The read operation timed out'
    - 'httpx.RemoteProtocolError: Server disconnected without sending a response.'
    counterexamples:
    - 'httpx.ConnectError: [Errno -2] Name or service not known'
  - kinds: pod
    statuses: missing
    tier: status
    summary: Kubernetes refuses to create the pod.
    why: Kubernetes refuses to create the pod. Likely a quota, an admission rule or a missing service account forbids it.
    check: The StatefulSet's or ReplicaSet's FailedCreate event has the reason.
    examples:
    - 'FailedCreate: serviceaccount "db" not found'
