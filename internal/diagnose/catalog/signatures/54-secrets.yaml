# Juju's secrets, as ops, the agent, the juju command and the Terraform provider report them.
signatures:
- id: juju-secret
  title: A secret cannot be used
  tier: cause
  kinds: [exception, log]
  key: "{app}"
  summary: Juju could not read or store a secret.
  why: Juju could not read or store a secret.
  check: Read the whole message, and see who owns the secret and who may read it.
  fix: Correct what the message names.
  values: '\b(?P<secret>secret:[0-9a-v]{20})\b'
  commands:
  - &list {run: "juju secrets {-m}", when: juju3}
  - {run: "juju show-secret {-m} {secret}", when: juju3}
  rules:
  - match: 'is not allowed to read this secret'
    title: A secret is not granted
    summary: The application may not read a secret that it was given.
    why: "{app|The application} was pointed at a secret that has not been granted to it."
    check: See which secret its options or relations name, and who owns it.
    fix: >-
      If the secret is yours and meant for this application, grant it. One that another charm owns is granted only by
      that charm.
    commands:
    - *list
    - {run: "juju grant-secret {-m} {secret|<secret>} {app}", when_not: juju<3.3}
    examples:
    - 'ops.model.ModelError: ERROR "web/0" is not allowed to read this secret'
  - match:
    - 'secret (?:with )?label .{1,80} (?:for \w+ \S+ )?already exists'
    - 'secret with name \S+ already exists'
    title: A secret's label is taken
    summary: Another secret already has that label or name.
    why: Juju refused to give a secret a label or name that another secret already has.
    check: Find the secret that has it, and see whether it is a leftover.
    fix: For a label, refresh to a mended charm. For a name, choose another or update the secret that has it.
    examples:
    - 'ops.model.ModelError: ERROR secret label "db.secret" for consumer "unit-db-0" already exists'
    - {text: 'ERROR cannot apply changes: creating secrets: secret with label "my label" already exists', kind: log}
    - {text: 'ERROR secret with name "s3" already exists', kind: log}
  - match:
    - 'only unit leaders can update an application owned secret'
    - 'secret.{0,80}\bis not leader of\b'
    - 'secret.{0,80}\blease not held'
    title: Only the leader may change that secret
    retry: maybe
    summary: A unit that is not the leader changed an application's secret.
    why: Only the leader may change a secret that its application owns, and this unit is not the leader, or no longer is.
    check: See whether leadership moved while the hook ran.
    fix: If it did, nothing needs mending. Otherwise refresh to a mended charm.
    examples:
    - 'ops.model.ModelError: ERROR only unit leaders can update an application owned secret label'
    - {text: 'ERROR cannot apply changes: updating secrets: "db/1" is not leader of "db"', kind: log}
    - {text: 'ERROR cannot apply changes: removing secrets: lease not held', kind: log}
  - match:
    - 'SecretNotFoundError'
    - '\bsecret \\?"secret:[^"]+" not found'
    - 'ERROR secret \\?"\S+ not found'
    - '(?:consumer|secret with) label \\?"[^"]+" not found'
    - 'secret revision \S+ not found'
    title: A secret is missing
    summary: A Juju secret does not exist, or is not granted.
    why: A Juju secret that was asked for does not exist, has lost that revision, or is not visible to the one that asked.
    check: See whether the secret exists, and who may read it.
    fix: Create the secret, or correct the id or label by which it is asked for.
    examples:
    - ops.model.SecretNotFoundError
    - 'ops.model.ModelError: secret "secret:0a1b0a1b0a1b0a1b0a1b" not found'
    - {text: 'ERROR secret "s3" not found', kind: log}
    - {text: 'ERROR consumer label "app" not found', kind: log}
    - {text: 'ERROR secret with label "app" not found', kind: log}
    - {text: 'ERROR secret revision "secret:0a1b0a1b0a1b0a1b0a1b/2" not found', kind: log}
    counterexamples:
    - {text: 'MountVolume.SetUp failed for volume "certs" : secret "web-certs" not found', kind: log}
    - {text: 'ERROR juju-log Non-existing secret unit:cert-secret was attempted to be removed.', kind: log}
  - match:
    - 'invalid secret keys'
    - 'secret URI .{0,60}not valid'
    - 'secret content must not be empty'
    title: A secret is malformed
    summary: A secret's id or content is not in a form that Juju takes.
    why: >-
      A secret's id or content is not in a form that Juju takes. Keys are lower-case letters, digits and hyphens, at
      least three long.
    examples:
    - 'ValueError: Invalid secret keys: [''access_key'']. Keys should be lowercase letters and digits'
    - 'ops.model.ModelError: ERROR secret URI "s3-credentials" not valid'
    - 'ValueError: Secret content must not be empty'
  - match:
    - 'cannot apply changes: \w+ secrets?\b'
    - 'unable to [\w ]{0,30}secret[\w ]{0,20}, got error'
    - 'secret backend \S+ not found'
    - 'either URI or label should be used'
    - 'getting latest secret revision: '
    kinds: [log, exception]
    retry: maybe
    check: Read the whole message. If the model keeps its secrets in Vault or Kubernetes, see whether that answers.
    examples:
    - 'ERROR juju.worker.uniter.context cannot apply changes: removing secrets: permission denied'
    - 'ERROR either URI or label should be used for getting an owned secret but not both'
    - 'Unable to add secret, got error: rolebindings.rbac.authorization.k8s.io "model-m" already exists'
    - 'ERROR secret backend "vault" not found'
    - {text: 'ops.model.ModelError: ERROR getting latest secret revision: permission denied', kind: exception}
  - match:
    - 'command \W+(?:[\w/.-]+/)?secret-[a-z-]+'''
    - 'ModelError: .*\bsecrets?\b'
    - '^[\w.]*Secret\w*Error\b'
    kinds: exception
    tier: step
    retry: maybe
    examples:
    - 'subprocess.CalledProcessError: Command ''(''/var/lib/juju/tools/unit-db-0/secret-get'',)'' returned non-zero exit'
    - 'ops.hookcmds._utils.Error: command (''secret-info-get'', ''--format=json'') exited with status 1'
    - 'ops.model.ModelError: ERROR cannot grant access to secret: relation is dying'
    - 'charms.data_platform_libs.v0.data_interfaces.SecretsUnavailableError: Secrets unavailable on current Juju version'
    counterexamples:
    - 'KeyError: ''secret-key'''
