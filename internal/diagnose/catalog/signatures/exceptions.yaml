# Why hooks fail. These match the exception that ended a hook, and give its problem's cause.
signatures:
- id: disk-full
  title: The disk is full
  precedence: 90
  kinds: exception
  summary: "No space is left[[ on {path}]]."
  why: The disk is full[[ at {path}]], or has no inodes or quota left.
  check: See which filesystem is full, and what fills it.
  fix: Free some space, or make the disk larger.
  values: 'no space left on device: [''"](?P<path>/[^''"]*)'
  commands:
  - juju ssh {-m} {unit} df -h
  - juju ssh {-m} {unit} df -i
  rules:
  - match: 'no space left on|disk quota exceeded|not enough (?:free )?(?:disk )?space|errno 28\b'

- id: out-of-memory
  title: Memory ran out
  precedence: 90
  kinds: exception
  retry: maybe
  summary: The machine or container ran out of memory.
  why: The machine or container ran out of memory.
  check: See how much memory there is, and what uses it.
  fix: Free some memory, or give the machine or container more.
  commands:
  - {run: "juju ssh {-m} {unit} free -m", when: iaas}
  - {run: "kubectl describe {-n} pod {pod}", when: caas}
  rules:
  - match: 'cannot allocate memory|\bMemoryError|out of memory'
  - match: 'exit status 137'
    title: A command was killed
    summary: A command was killed, likely for lack of memory.
    why: A command was killed, likely because the machine or container ran out of memory.

- id: host-unreachable
  title: The charm cannot reach a host
  precedence: 40
  kinds: exception
  retry: maybe
  summary: A host that the charm called could not be reached.
  why: A host that the charm called could not be reached.
  check: Try the same address from the unit. If the site needs a proxy, look at the model's proxy settings.
  fix: Open the route to that host, or correct its address.
  commands: &model-config
  - juju model-config {-m}
  rules:
  - match: '%{dns}|gaierror'
    precedence: 80
    title: A host name cannot be resolved
    summary: A host name could not be resolved.
    why: "A host name could not be resolved: look at DNS, or at the proxy if one is needed."
    fix: Correct the name or the unit's DNS, or set the model's proxy.
  - match: 'ProxyError|proxyconnect|tunnel connection failed|407 proxy auth'
    precedence: 80
    title: The proxy fails
    summary: The proxy refused the request or could not be reached.
    why: The proxy refused the request or could not be reached.
    fix: Correct the model's proxy settings, or let the request through the proxy.
  - match: 'connection ?refused|errno 111\b'
    title: A connection was refused
    summary: A service that the charm called refused the connection.
    why: A service that the charm called refused the connection; it is likely not running yet.
    check: See whether anything listens on that address and port.
    fix: Start or repair that service.
    commands: ["juju status {-m} --relations"]
  - match: 'no route to host|network is unreachable|ConnectTimeout|connection timed out|max retries exceeded with url'

- id: tls-untrusted
  title: A TLS certificate is not trusted
  precedence: 80
  kinds: exception
  summary: A TLS certificate was not trusted.
  why: "A TLS certificate was not trusted: look at the CA, the clock and any proxy."
  check: See who signed the certificate that the unit is shown, and for which names and dates.
  fix: Give the unit that CA, or replace the certificate.
  commands: *model-config
  rules:
  - match: '%{tls}|SSLCertVerificationError'

- id: install-failed
  title: A package cannot be installed
  precedence: 60
  kinds: exception
  retry: maybe
  summary: A package could not be installed with apt.
  why: A package could not be installed with apt; look at the mirror and the proxy.
  check: Read the installer's own lines in the log, just before the traceback.
  fix: Repair the unit's route to the packages, or their source.
  commands: *model-config
  rules:
  - match: 'could not get lock|unable to (?:acquire|lock) the (?:dpkg|administration)'
    precedence: 75
    retry: yes
    summary: Another process holds apt's lock.
    why: Another process holds apt's lock.
    check: See which process that is. On a new machine it is often the automatic upgrade.
    fix: Let that process finish.
    commands: ["juju ssh {-m} {unit} ps axf"]
  - match: 'unable to locate package (?P<package>\S+)|has no installation candidate'
    precedence: 75
    retry: no
    summary: "apt has no package[[ {package}]] for this base."
    why: "apt has no package[[ {package}]] for this base in its sources."
    fix: Add a source that has it, or deploy on a base that does.
  - match: 'NO_PUBKEY|GPGKeyError|gpg: keyserver'
    precedence: 75
    summary: A package source's signing key is missing.
    why: A package source's signing key could not be fetched or is missing.
    fix: Open the route to the key server, or give the charm the whole key.
  - match: ['\bapt(?:-get)?\b.*(?:non-zero exit|failed|error)', 'add-apt-repository|\bPackage(?:NotFound)?Error|^E: |dpkg.*returned an error']
  - match: ['Snap(?:NotFound|API)?Error|CouldNotAcquireLockException', '\bsnap\b.{1,6}(?:install|refresh).*(?:non-zero exit|failed)', 'cannot install \S+: |unable to contact snap store']
    title: A snap cannot be installed or run
    summary: A snap could not be installed or run.
    why: A snap could not be installed or run; look at the route to the snap store and the channel.
    fix: Repair the unit's route to the snap store, or choose a channel that exists.
  - match: ['\bpip3?\b.{1,6}install.*non-zero exit', 'no matching distribution found|could not find a version that satisfies|failed building wheel']
    summary: A Python dependency could not be installed with pip.
    why: A Python dependency could not be installed with pip.

- id: service-start-failed
  title: A service does not start
  kinds: exception
  retry: maybe
  summary: A service failed to start.
  why: A service failed to start; its journal says why.
  check: Read the service's own log.
  fix: Repair what that log shows.
  commands:
  - {run: "juju ssh {-m} {unit} systemctl --failed", when: iaas}
  - {run: "kubectl logs {-n} {pod} --all-containers --tail 50", when: caas}
  rules:
  - match: 'pebble\.ChangeError|cannot start service|exited quickly with code'
    precedence: 70
    summary: The workload's service failed when Pebble started it.
    why: The workload's service failed when Pebble started it.
  - match: '(?:systemctl|service).{1,6}(?:re)?start.*non-zero exit|SystemdError|job for \S+ failed'
    precedence: 55

- id: pebble-unreachable
  title: The workload container does not answer
  precedence: 70
  kinds: exception
  retry: yes
  summary: The charm could not reach Pebble.
  why: The charm could not reach Pebble; the workload container was likely not up yet.
  check: See whether the workload container is running, and whether it has restarted.
  fix: Wait for the container, or repair what stops it.
  commands:
  - kubectl describe {-n} pod {pod}
  rules:
  - match: 'pebble\.(?:ConnectionError|TimeoutError)|could not connect to pebble|pebble\.socket'

- id: charm-exception
  title: The charm's code failed
  kinds: exception
  retry: maybe
  why: The charm raised an exception that it does not handle.
  check: Read the traceback, from its end.
  fix: Repair what the exception names, or refresh to a mended charm with --force-units.
  commands:
  - juju debug-log {-m} --replay --no-tail --include {unit}
  rules:
  - match: 'pebble\.(?:API|Path|Exec)Error'
    precedence: 65
    title: An operation in the workload container failed
    summary: A command or file operation in the workload container failed.
    why: A command or file operation in the workload container failed.
  - match: '(?:ModuleNotFound|Import)Error: (?:no module named .(?P<module>[\w.]+))?'
    precedence: 55
    retry: no
    title: The charm cannot import a module
    summary: "The charm cannot import {module|a Python module}."
    why: "The charm cannot import {module|a Python module}; it was likely built for another base or packed without it."
    check: Compare the unit's base with those that this revision of the charm was built for.
    fix: Refresh to a revision for this base, with --force-units.

- id: juju-secret
  title: A secret is missing or not granted
  precedence: 50
  kinds: exception
  summary: A Juju secret does not exist or is not granted.
  why: A Juju secret that the charm needs does not exist or is not granted to it.
  check: See whether the secret exists, and who may read it.
  fix: Create the secret, or grant it to the application with juju grant-secret.
  commands:
  - juju secrets {-m}
  rules:
  - match: 'SecretNotFoundError'
