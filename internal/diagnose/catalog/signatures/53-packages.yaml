# Packages, snaps and wheels that cannot be installed.
signatures:
- id: install-failed
  title: A package cannot be installed
  tier: cause
  kinds: [log, exception]
  retry: maybe
  key: "{app}"
  summary: A package could not be installed with apt.
  why: A package could not be installed with apt.
  check: Read the installer's own lines in the log, just before the traceback.
  fix: Repair what those lines show. It is often the route to the packages, a proxy, or a source that has moved.
  commands:
  - &log juju debug-log {-m} --replay --no-tail --include {log_entity}
  - juju model-config {-m}
  rules:
  # From a machine's own set-up, the same words are download-source-unreachable.
  - match:
    - '\bE: failed to fetch '
    - 'snapcraft\.io\S* .*%{network}'
    - 'unable to contact snap store'
    also: '^\w+ unit\.'
    kinds: log
    tier: certain
    summary: The unit cannot fetch from its package mirror or snap store.
    why: >-
      The unit cannot fetch from its package mirror or the snap store. DNS, a proxy or a firewall is in the way, or the
      mirror no longer has the file.
    check: Fetch the URL in the message from the unit, and look at the model's mirror and proxy settings.
    fix: Open the route, set the proxy, or correct the source.
    examples:
    - 'WARNING unit.db/0.install E: Failed to fetch http://example.com/a.deb Temporary failure resolving ''example.com'''
    - 'WARNING unit.db/0.install error: cannot install "db": Post https://api.snapcraft.io/v2: dial tcp: i/o timeout'
    - 'WARNING unit.db/0.install error: unable to contact snap store'
    counterexamples:
    - 'E: Failed to fetch http://example.com/a.deb Temporary failure resolving ''example.com'''
  - &lock
    match:
    - 'E: could not get lock'
    - 'unable to (?:acquire the dpkg frontend lock|lock the administration directory)'
    kinds: exception
    retry: yes
    summary: Another process holds apt's lock.
    why: Another process holds apt's lock.
    check: See which process that is. On a new machine it is often the automatic upgrade.
    fix: Let that process finish.
    commands:
    - juju ssh {-m} {unit} ps axf
    examples:
    - 'E: Could not get lock /var/lib/apt/lists/lock. It is held by process 1234 (apt-get)'
    - 'E: Unable to acquire the dpkg frontend lock (/var/lib/dpkg/lock-frontend), is another process using it?'
    - 'E: Unable to lock the administration directory (/var/lib/dpkg/), is another process using it?'
  # Charms wait for the lock and try again.
  - <<: *lock
    match: 'E: could not get lock'
    kinds: log
    needs_time: true
    examples:
    - 'E: Could not get lock /var/lib/dpkg/lock - open (11: Resource temporarily unavailable)'
  - match:
    - 'E: unable to locate package (?P<package>[\w.+-]+)'
    - 'E: package \W?(?P<package>[\w.+-]+)\W? has no installation candidate'
    - 'E: version \S+ for \W?(?P<package>[\w.+-]+)\W? was not found'
    - 'could not be found on the system or in the apt cache'
    retry: no
    summary: "apt has no package[[ {package}]] for this base."
    why: >-
      apt has no package[[ {package}]] for this base in its sources, or could not fetch their lists.
    check: Look further up the log for a failure of apt-get update.
    fix: Repair the route to the sources, add one that has the package, or deploy on a base that does.
    examples:
    - 'E: Unable to locate package python3-pip'
    - 'E: Package ''python-yaml'' has no installation candidate'
    - 'E: Version ''1.2-1'' for ''docker-ce'' was not found'
    - {text: 'PackageNotFoundError: Package db.amd64 could not be found on the system or in the apt cache!', kind: exception}
    counterexamples:
    # OpenStack charms log this in every hook, as they look for an optional package.
    - 'WARNING unit.nova/0.juju-log Package openstack-release has no installation candidate.'
  - match:
    - 'NO_PUBKEY'
    - 'GPGKeyError'
    - 'gpg: keyserver (?:receive failed|timed out)'
    - 'E: the repository .* is not signed'
    unless: '\bW: '
    summary: A package source's signing key is missing.
    why: A package source's signing key could not be fetched or is missing.
    fix: Open the route to the key server, or give the charm the whole key.
    examples:
    - 'The following signatures couldn''t be verified because the public key is not available: NO_PUBKEY 0A1B2C3D'
    - {text: 'charmhelpers.fetch.GPGKeyError: Invalid GPG key material.', kind: exception}
    - 'gpg: keyserver receive failed: No name'
    - 'gpg: keyserver timed out'
    - 'E: The repository ''https://example.com/apt jammy InRelease'' is not signed.'
    counterexamples:
    - 'W: GPG error: https://example.com/apt jammy InRelease: NO_PUBKEY 0A1B2C3D'
  - match:
    - '\bE: (?:failed|unable) to fetch '
    - '\bE: some index files failed to download'
    - '\bE: the repository .* (?:does not have|no longer has) a release file'
    - '\bE: release file for .* is (?:not valid yet|expired)'
    - 'cannot add PPA: '
    summary: apt cannot fetch from one of its sources.
    why: >-
      apt cannot fetch from one of its sources. DNS, a proxy or a firewall is in the way, or the mirror has nothing
      for this release, or is out of step with the unit's lists or clock.
    check: Fetch the URL in the message from the unit, and look at the model's apt-mirror and apt proxy settings.
    fix: Open the route, set the proxy, or correct the source.
    examples:
    - 'E: Failed to fetch http://example.com/ubuntu/pool/a.deb 404 Not Found'
    - 'E: Unable to fetch some archives, maybe run apt-get update or try with --fix-missing?'
    - 'E: Some index files failed to download. They have been ignored, or old ones used instead.'
    - 'E: The repository ''http://example.com/ubuntu noble Release'' does not have a Release file.'
    - 'E: The repository ''http://example.com/ubuntu lunar Release'' no longer has a Release file.'
    - 'E: Release file for http://example.com/InRelease is not valid yet (invalid for another 3h).'
    - 'E: Release file for http://example.com/InRelease is expired (invalid since 2d).'
    - 'Cannot add PPA: ''ppa:~team/ubuntu/stable''.'
    counterexamples:
    - 'W: Failed to fetch http://example.com/ubuntu/dists/jammy/InRelease'
  - match:
    - '\bE: sub-process \S*dpkg returned an error'
    - 'dpkg: error processing '
    - '\bE: dpkg was interrupted'
    - '\bE: unmet dependencies'
    - '\bE: unable to correct problems'
    - '\bE: there (?:are problems|were unauthenticated packages) and -y was used'
    summary: apt has the package, but cannot install it.
    why: apt cannot finish. A package's own script has failed, or packages conflict, or one is half installed.
    fix: Repair what the installer's lines show, then run sudo dpkg --configure -a on the unit.
    examples:
    - 'E: Sub-process /usr/bin/dpkg returned an error code (1)'
    - 'dpkg: error processing package mysql-server (--configure):'
    - 'E: dpkg was interrupted, you must manually run ''dpkg --configure -a'' to correct the problem.'
    - 'E: Unmet dependencies. Try ''apt --fix-broken install'' with no packages (or specify a solution).'
    - 'E: Unable to correct problems, you have held broken packages.'
    - 'E: There are problems and -y was used without --force-yes'
    - 'E: There were unauthenticated packages and -y was used without --allow-unauthenticated'
  - &snap
    match:
    - 'error: cannot (?:install|refresh) \\?"[\w-]+\\?"'
    - 'error: cannot install snap file'
    - 'error: snap \\?"[\w-]+\\?" (?:revision \d+ not available|not found|is not available on)'
    - 'error: this revision of snap \S+ was published using classic'
    - 'error: system does not fully support snapd'
    - 'error: too early for operation, device not yet seeded'
    - 'unable to contact snap store'
    - '- (?:download|mount|setup) snap \\?"[\w-]+\\?" \(\w+\).* \('
    - '- (?:fetch and check assertions for snap|ensure prerequisites for) \S+ .*\('
    - '- run (?:install|configure) hook of \S+ snap if present \('
    # That one is a controller's, which download-source-unreachable has advice for.
    unless: 'cannot install \\?"juju-db'
    title: A snap cannot be installed
    summary: A snap could not be installed.
    why: >-
      A snap could not be installed. The store is out of reach or lacks that revision or channel, or snapd cannot mount
      or set up snaps here, as in some containers.
    fix: Repair the route to the snap store, or choose a channel that exists. snapd goes by the model's snap proxy settings.
    commands:
    - *log
    - {run: "juju ssh {-m} {unit} snap changes", when: iaas}
    - juju model-config {-m}
    examples:
    - 'error: cannot install "db": Post https://example.com/v2/snaps/refresh: i/o timeout'
    - 'error: cannot refresh "db": snap "db" has running apps (db)'
    - 'error: cannot install snap file: snap "db" has "install-snap" change in progress'
    - 'error: snap "agent" revision 95 not available (see ''snap info agent'')'
    - 'error: snap "agent" not found'
    - 'error: snap "agent" is not available on stable for this architecture (s390x)'
    - 'error: This revision of snap "agent" was published using classic confinement'
    - 'error: system does not fully support snapd: cannot mount squashfs image using "squashfs"'
    - 'error: too early for operation, device not yet seeded or device model not acknowledged'
    - {text: 'error: unable to contact snap store', kind: exception}
    - '- Download snap "core" (1577) from channel "stable" (unexpected EOF)'
    - '- Mount snap "core" (1577) (snap-core-1577.mount failed)'
    - '- Setup snap "core" (1577) security profiles (cannot setup udev for snap "core")'
    - '- Fetch and check assertions for snap "db" (12) (cannot get device session from store)'
    - '- Ensure prerequisites for "db" are available (cannot install snap base "core22")'
    - '- Run install hook of "db" snap if present (run hook "install": exit status 1)'
    - '- Run configure hook of "db" snap if present (run hook "configure": exit status 1)'
    counterexamples:
    - 'error: snap "agent" is not installed'
    - 'error: cannot install "juju-db": Post https://api.snapcraft.io/v2/snaps/refresh: i/o timeout'
  - &pip
    match:
    - 'no matching distribution found for'
    - 'could not find a version that satisfies the requirement'
    - 'could not build wheels for .* required'
    - 'failed to build installable wheels'
    - 'error: (?:subprocess-exited-with-error|metadata-generation-failed|externally-managed-environment)'
    - 'could not install packages due to an'
    - 'a distutils installed project'
    - 'setup\.py egg_info\W* failed with error code'
    - 'error: command errored out with exit status \d+: '
    unless: 'DEPRECATION: '
    title: A Python dependency cannot be installed
    summary: A Python dependency could not be installed with pip.
    why: >-
      A Python dependency could not be installed with pip. The index is out of reach, or the charm's wheels do not build
      with this base's Python.
    fix: Repair the route to the index, or refresh to a revision that was built for this base.
    examples:
    - 'ERROR: No matching distribution found for setuptools>=64'
    - 'ERROR: Could not find a version that satisfies the requirement flit_core (from versions: none)'
    - 'ERROR: Could not build wheels for cryptography, which is required to install pyproject.toml-based projects'
    - 'ERROR: Failed to build installable wheels for some pyproject.toml based projects (cffi)'
    - 'error: subprocess-exited-with-error'
    - 'error: metadata-generation-failed'
    - 'error: externally-managed-environment'
    - 'ERROR: Could not install packages due to an OSError: [Errno 13] Permission denied'
    - 'ERROR: Cannot uninstall ''PyYAML''. It is a distutils installed project'
    - 'Command "python setup.py egg_info" failed with error code 1 in /tmp/pip-0a1b-build/'
    - 'ERROR: Command errored out with exit status 1: python setup.py egg_info Check the logs for full command output.'
    counterexamples:
    - 'DEPRECATION: Uninstalling a distutils installed project (six) has been deprecated'
    # pip goes on to install such a package without a wheel.
    - Failed building wheel for netifaces

  # What a charm or its library says of the same failures, without the installer's reason.
  - <<: *snap
    match:
    - '\bsnap\W{1,4}(?:install|refresh)\b.*(?:non-zero exit|failed with output)'
    - 'failed to install or refresh snap'
    - 'snap\.SnapNotFoundError'
    - 'SnapInstall\w*Error'
    - 'snapd is not installed'
    - 'CouldNotAcquireLockException'
    unless: '\bretrying\b'
    kinds: [exception, log]
    tier: step
    examples:
    - 'subprocess.CalledProcessError: Command ''[''snap'', ''install'', ''db'']'' returned non-zero exit status 1.'
    - 'SnapError: Snap: ''db''; command [''snap'', ''refresh'', ''db'', ''--revision="95"''] failed with output = '''''
    - 'charms.operator_libs_linux.v2.snap.SnapError: Failed to install or refresh snap(s): db'
    - 'charms.operator_libs_linux.v2.snap.SnapNotFoundError: Snap ''db'' not found!'
    - 'snap_management.SnapInstallError: agent'
    - 'charms.operator_libs_linux.v2.snap.SnapError: snapd is not installed or not in /usr/bin'
    - 'charmhelpers.fetch.snap.CouldNotAcquireLockException: Could not acquire lock after 30 attempts'
    counterexamples:
    - 'SnapError: Snap: ''db''; command [''snap'', ''set'', ''db'', ''port=1''] failed with output = '''''
    - {text: 'WARNING unit.db/0.juju-log Failed to install or refresh snap(s): db, retrying', kind: log}
  - <<: *pip
    match:
    - '\bpip3?\W{1,4}install\b.*non-zero exit'
    unless: '\bretrying\b'
    kinds: [exception, log]
    tier: step
    examples:
    - 'subprocess.CalledProcessError: Command ''[''.venv/bin/pip'', ''install'', ''-U'']'' returned non-zero exit status 1.'
    counterexamples:
    - 'subprocess.CalledProcessError: Command ''[''pip'', ''list'']'' returned non-zero exit status 1.'
    - {text: 'WARNING juju-log Retrying, as ''pip install db'' returned non-zero exit status 1.', kind: log}
  - match:
    - '\b(?:apt-get|apt|add-apt-repository|apt-key|dpkg)[''" ].*non-zero exit'
    - '\bapt\.Package(?:NotFound)?Error'
    - 'could not install package\(s\)'
    - 'failed to locate and install/update'
    kinds: [exception, log]
    unless:
    - 'is not installed'
    - 'apt-get\W+(?:remove|purge)\b'
    tier: step
    examples:
    - 'subprocess.CalledProcessError: Command ''[''apt-get'', ''install'', ''db'']'' returned non-zero exit status 100.'
    - 'subprocess.CalledProcessError: Command ''apt update'' returned non-zero exit status 100.'
    - 'subprocess.CalledProcessError: Command ''[''add-apt-repository'', ''ppa:a/b'']'' returned non-zero exit status 1'
    - 'subprocess.CalledProcessError: Command ''[''apt-key'', ''adv'']'' returned non-zero exit status 2'
    - 'subprocess.CalledProcessError: Command ''[''dpkg'', ''-i'', ''db.deb'']'' returned non-zero exit status 1.'
    - 'charms.operator_libs_linux.v0.apt.PackageError: Failed to install packages: db'
    - {text: 'ERROR juju-log Could not install package(s) [[''db=1.2'']]: None', kind: log}
    - {text: 'WARNING juju-log failed to locate and install/update ''ssacli''', kind: log}
    counterexamples:
    - 'charms.operator_libs_linux.v0.apt.PackageNotFoundError: Package db.amd64 is not installed'
    - 'subprocess.CalledProcessError: Command ''[''apt-get'', ''remove'', ''db'']'' returned non-zero exit status 100.'
    - 'subprocess.CalledProcessError: Command ''apt-get purge db'' returned non-zero exit status 100.'
  - match:
    - '(?:failed|unable) to install\b'
    - 'could not install\b'
    - '(?:error|exception occurred) (?:when |while )?installing\b'
    also:
    - '%{charm-error}'
    - '^[\w.]+Error: '
    unless:
    - 'istio'
    - '%{k8s-object}'
    tier: step
    summary: The charm could not install its software.
    why: The charm could not install the software that it needs.
    examples:
    - 'ERROR unit.db/0.juju-log Failed to install snap db'
    - 'ERROR unit.db/0.juju-log Unable to install packages'
    - 'ERROR juju-log An exception occurred when installing db. Reason: timeout'
    - 'ERROR juju-log Error while installing the exporter'
    - {text: 'charms.operator_libs_linux.v2.snap.SnapError: Could not install snap db.snap: ', kind: exception}
    counterexamples:
    - 'ERROR juju-log Failed to install Istio'
    - 'ERROR juju-log Failed to install CRDs'
    - 'WARNING unit.db/0.juju-log Failed to install snap db, retrying'
  - match: '\w+Install\w*Error\b'
    kinds: exception
    tier: step
    summary: The charm could not install its software.
    why: The charm could not install the software that it needs.
    examples:
    - 'charms.opensearch.v0.opensearch_exceptions.OpenSearchInstallError'
