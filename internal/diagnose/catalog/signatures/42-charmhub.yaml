# No revision of a charm fits what was asked for.
signatures:
- id: charm-base-or-channel
  title: No revision of the charm fits
  tier: cause
  kinds: log
  key: none
  summary: The charm has no revision for that channel, base or architecture.
  why: >-
    {charm|The charm} has no revision that fits the channel[[ ({channel})]], base[[ ({wanted})]] and architecture that
    were asked for. What you leave out comes from a default, such as latest/stable or the model's base, which the charm
    may not publish.
  check: List the charm's channels, with the bases and architectures of each.
  fix: >-
    Name a channel and a base that are listed together, with --channel and --base (--series before Juju 3.1), or in the
    bundle or Terraform plan. For another architecture, set the arch constraint.
  values:
  - 'charm or bundle \\?"(?:ch:)?(?P<charm>[a-z][a-z0-9-]*)\\?"'
  - '"ch:(?:\w+/){0,2}(?P<charm>[a-z][a-z0-9-]*?)(?:-\d+)?\\?"'
  - '(?P<charm>[a-z][a-z0-9-]*) is not available on the following'
  - 'not found for channel \\?"(?P<channel>[^"\\]+)'
  - '\b(?:bases?|series) \\?"(?P<wanted>[^"\\]+)'
  - 'supported (?:bases|series) are:? (?P<supported>[\w@./]*\w(?:, ?[\w@./]*\w)*)'
  commands:
  - juju info {charm}
  rules:
  - match: 'the charm defined (?:bases|series) \S+.* not supported'
    summary: This Juju knows none of the charm's bases.
    why: This version of Juju supports none of the bases that the charm is built for[[ ({wanted})]].
    fix: Choose a channel or revision with another base. For a new base, upgrade the controller and the client.
    examples:
    - ERROR the charm defined bases "ubuntu@26.04" not supported
    - ERROR the charm defined series "noble" not supported
  - match:
    - 'charm feature requirements cannot be met'
    - 'charm requires feature \S+ .*but model'
    - 'charm cannot be deployed because'
    - 'charm requires juju version .*model has version'
    - 'charm.s min version \S+ is higher than this juju'
    title: The charm does not suit this model
    summary: The charm needs another Juju version or kind of model.
    why: >-
      This revision of the charm assumes something that the model does not have: a version of Juju, or Kubernetes. The
      message lists what.
    check: Compare what the charm assumes with the model's version and kind.
    fix: Choose a channel or charm that suits the model, or upgrade the controller and then the model.
    commands: ["juju show-model[[ {model}]]", "juju info {charm}"]
    examples:
    - 'ERROR Charm feature requirements cannot be met:'
    - '- charm requires feature "juju" (version >= 3.5.1) but model currently supports version 3.5.0'
    - 'ERROR not supported Charm cannot be deployed because:'
    - '- charm requires Juju version < 4.0.0, model has version 4.0.16'
    - ERROR charm's min version (2.8.0) is higher than this juju model's version (2.7.6)
  - match:
    - 'cannot upgrade from single (?:base|series) \S+ charm to a charm supporting'
    - 'refreshing application from base \S+ to \S+ \(incompatible base'
    summary: The new revision is built for another base.
    why: The application runs on a base[[ ({wanted})]] that the new revision of the charm does not support.
    fix: Refresh to a channel or revision that has this base, or deploy a new application on the other base.
    examples:
    - ERROR cannot upgrade from single base "ubuntu@24.04" charm to a charm supporting ["ubuntu@22.04"].
    - ERROR cannot upgrade from single series "focal" charm to a charm supporting ["jammy"].
    - 'ERROR cannot set charm: refreshing application from base "ubuntu@20.04" to "ubuntu@26.04" (incompatible base)'
  - match:
    - '(?:base|series) does not match'
    - 'principal and subordinate applications. (?:bases|series) must match'
    - 'subordinate must support principal application.s base'
    - 'base from placements, \S+ does not match'
    - 'bases of existing placement machines do not match'
    kinds: [log, unit]
    when: iaas
    title: The bases do not match
    summary: The charm's base is not that of its machine or principal.
    why: A unit has to have the base and architecture of its machine, and a subordinate its principal's. These differ.
    check: Compare the bases of the application and of the machine or principal.
    fix: Deploy the charm with the base of the machine or principal, or use a machine that has the charm's base.
    commands: ["juju status {-m} --format yaml", "juju info {charm}"]
    examples:
    - 'ERROR cannot assign unit "db/0" to machine 0: base does not match: unit has "ubuntu@22.04", machine has'
    - {kind: unit, text: 'cannot assign unit "db/0" to machine 0: series does not match'}
    - ERROR principal and subordinate applications' series must match
    - ERROR principal and subordinate applications' bases must match
    - ERROR subordinate must support principal application's base
    - 'ERROR base from placements, "arm64/ubuntu/24.04", does not match requested base "amd64/ubuntu/24.04"'
    - ERROR bases of existing placement machines do not match each other
  - match:
    - 'couldn.t determine series for charm'
    - 'JujuError: missing series'
    - '(?:base|series) required for charm-?hub charms'
    - 'series not specified and charm does not define any'
    - 'unknown (?:OS for )?series ?:'
    - 'getting image for base: .* not valid'
    summary: No usable base was given for the charm.
    why: >-
      The client gave no base for the charm, or one that is not known. An older client or library knows neither the
      newer releases nor the newer ways in which a charm names them.
    check: Compare the charm's bases with what the client asked for, and the client's version with the controller's.
    fix: Name one of the charm's bases or series in the deploy, or upgrade the client, library or Terraform provider.
    examples:
    - "juju.errors.JujuError: Couldn't determine series for charm at /src/db.charm."
    - 'juju.errors.JujuError: missing series'
    - 'juju.errors.JujuAPIError: base required for charm-hub charms'
    - 'juju.errors.JujuAPIError: series required for charm-hub charms'
    - ERROR series not specified and charm does not define any
    - 'ERROR unknown OS for series: "noble"'
    - 'exited "db": getting image for base: channel "kubernetes/" not valid'
  - match:
    - '\b(?:base|series) \\?"[^"]+" (?:\(OS \S+ )?not supported by (?:the )?charm'
    - '\b(?:base|series) \S+ is not supported, supported '
    - 'is not available on the following (?:base|series)'
    - 'requested base .* does not match base .* found for charm'
    - 'does not support (?:base|series) \S+ in channel'
    - '^ERROR (?:base|series):? \S+ not supported'
    summary: The charm does not support that base[[ ({wanted})]].
    why: >-
      The revision of {charm|the charm} that was chosen does not support the base that was asked
      for[[ ({wanted})]].[[ It supports {supported}.]] Each channel and revision has bases of its own.
    examples:
    - 'cannot add application "db": series "jammy" not supported by charm, supported series are: focal'
    - 'got error: base "ubuntu@20.04" not supported by charm, the charm supported bases are: ubuntu@22.04'
    - 'juju.errors.JujuError: base "ubuntu@20.04/stable" is not supported, supported bases are: ubuntu@22.04'
    - 'ERROR cannot deploy bundle: series "kubernetes" is not supported, supported series are: focal'
    - 'ERROR logging is not available on the following series: artful not supported'
    - 'ERROR ubuntu is not available on the following base: ubuntu@18.04/stable'
    - 'juju bug (LP 2039179), requested base {"ubuntu" "20.04/stable"} does not match base {"" ""} found for charm.'
    - 'ERROR "db" does not support series "focal" in channel "14/stable". Supported series are: jammy.'
    - 'ERROR "db" does not support base "ubuntu@20.04" in channel "14/stable". Supported bases are: ubuntu@22.04.'
    - 'ERROR series: noble not supported'
    - 'ERROR base: ubuntu@18.04/stable not supported'
  - match:
    - 'charm or bundle not found (?:for channel|in the charm)'
    - 'no charm or bundle matching channel or platform'
    - 'selecting releases: '
    - 'channel \S+ available (?:bases|series) are'
    - 'no revision was found in the store'
    - 'no releases found for channel'
    - 'bases matching architecture \S+ not found'
    - 'specifying a revision requires a channel'
    - 'ambiguous arch and series with channel'
    - 'has no releases in channel'
    examples:
    - 'ERROR charm or bundle not found for channel "ussuri/edge", platform "amd64"'
    - 'ERROR charm or bundle not found in the charm''s default channel, base "amd64"'
    - 'ERROR no charm or bundle matching channel or platform; suggestions: stable with focal'
    - 'Unable to create application, got error: selecting releases: charm or bundle not'
    - 'channel "1/edge": available bases are: ubuntu@20.04'
    - 'channel "beta": available series are: bionic, xenial'
    - 'juju.errors.JujuError: listing resources for charm "ch:amd64/db-283": No revision was found in the Store.'
    - 'ERROR no releases found for channel "stable"'
    - 'ERROR bases matching architecture "arm64" not found'
    - ERROR specifying a revision requires a channel for future upgrades. Please use --channel
    - ERROR ambiguous arch and series with channel "edge", specify both arch and series along with channel
    - ERROR "db" has no releases in channel "2/stable". Type
  - match:
    - 'charm or bundle not found'
    - 'cannot resolve URL \S+ charm not found'
    - 'the charm with the given name was not found in the store'
    - 'no charm or bundle with name'
    title: No such charm
    summary: The store has no charm of that name.
    why: >-
      The store has no charm or bundle of that name[[ ({charm})]], or it is private. A local file is taken for such a
      name unless it is given as a path.
    check: Search for the name.
    fix: Correct the name, or give a local charm by a path that starts with a dot or a slash.
    commands: ["juju find {charm}"]
    examples:
    - 'ERROR cannot resolve URL "cs:no-such": charm or bundle not found'
    - 'ERROR cannot resolve URL "cs:utopic/riak-42": charm not found'
    - 'ERROR resolving with preferred channel: The Charm with the given name was not found in the Store.'
    - "ERROR No charm or bundle with name 'no-such'."
