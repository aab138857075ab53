# Exceptions that no other family explains, by their kind. Every other rule that fits an exception comes first.
signatures:
- id: charm-exception
  title: The charm's code failed
  tier: status
  kinds: exception
  retry: maybe
  summary: The charm raised an exception that it does not handle.
  why: The charm raised an exception that it does not handle.
  check: Read the traceback, from its end.
  fix: >-
    Repair what the exception names. If only a mended charm helps, refresh with --force-units, which skips the
    upgrade-charm hook.
  commands:
  - &log juju debug-log {-m} --replay --no-tail --include {log_entity}
  rules:
  - match:
    - '\b(?:ModuleNotFound|Import)Error\b(?:: no module named \W?(?P<module>[\w.]+))?'
    - 'pkg_resources\.(?:DistributionNotFound|VersionConflict)'
    - '\benv: \W*python[\d.]*\W*: no such file'
    - '\bbad interpreter: '
    retry: no
    title: The charm cannot import a module
    summary: "The charm cannot load {module|its Python code}."
    why: "The charm cannot import {module|what it needs}; it was likely built for another base or packed without it."
    check: Compare the unit's base and architecture with those that this revision of the charm was built for.
    fix: Refresh to a revision for this base. A unit in error needs --force-units, which skips the upgrade-charm hook.
    examples:
    - 'ModuleNotFoundError: No module named ''yaml'''
    - 'ImportError: /lib/x86_64-linux-gnu/libc.so.6: version `GLIBC_2.33'' not found'
    - 'pkg_resources.DistributionNotFound: The ''pip==9.0.1'' distribution was not found'
    - 'pkg_resources.VersionConflict: (setuptools 39.0.1, Requirement.parse(''setuptools>=40''))'
    - '/usr/bin/env: ‘python’: No such file or directory'
    - 'hooks/install: /usr/bin/python: bad interpreter: No such file or directory'
  - match:
    - '\bops\.(?:model\.)?ModelError'
    - 'RelationDataAccessError'
    - 'RelationNotFoundError'
    - 'command \W+(?:[\w/.-]+/)?(?:relation|network)-[a-z]+'''
    title: Juju refused the charm's request
    summary: Juju refused one of the charm's requests.
    why: >-
      Juju refused a request of the charm's, and the charm does not handle that. "Permission denied" on a relation often
      means that the relation is already gone, or that the unit is not the leader.
    check: The traceback names the hook command that failed. See whether the relation or storage that it names still exists.
    examples:
    - 'ops.model.ModelError: ERROR permission denied'
    - 'ops.model.RelationDataAccessError: db/1 is not leader and cannot read its own application databag'
    - ops.model.RelationNotFoundError
    - 'subprocess.CalledProcessError: Command ''(''/var/lib/juju/tools/unit-db-0/relation-get'', ''-r'', ''3'')'''
    - 'ops.hookcmds._utils.Error: command (''network-get'', ''--format=json'', ''db'') exited with status 1'
  - match: 'pebble\.ExecError(?:: non-zero exit code \d+ executing \[''(?P<program>[^'']+))?'
    title: A command failed in the workload's container
    summary: "{program|A command} failed in the workload's container."
    why: A command that the charm ran in the workload's container[[, {program},]] failed.
    check: The exception has the command's own error, after stderr.
    examples:
    - 'ops.pebble.ExecError: non-zero exit code 1 executing [''migrate''], stdout='''', stderr=''no such table'''
  - match: 'pebble\.(?:API|Path|Change)Error'
    title: An operation in the workload's container failed
    summary: Pebble refused an operation in the workload's container.
    why: >-
      Pebble refused an operation in the workload's container. A file, program or service that the charm expects there
      is likely missing.
    check: Read what the exception names, and see whether the image is the one that this revision of the charm expects.
    examples:
    - 'ops.pebble.APIError: cannot stop services: service "promtail" does not exist'
    - 'ops.pebble.PathError: not-found - stat /etc/web/config.yaml: no such file or directory'
    - 'ops.pebble.ChangeError: cannot perform the following tasks: - Execute command "migrate" (timed out after 30s)'
  - match:
    - 'CalledProcessError(?:: command \W+(?P<program>[\w/.-]+))?'
    - 'subprocess\.TimeoutExpired'
    - '\.(?:Snap|Systemd)Error'
    - ': (?:command )?not found$'
    title: A command that the charm ran failed
    summary: "The charm ran {program|a command}, which failed."
    why: A command that the charm ran[[, {program},]] failed.
    check: Read the command's own output in the log, just before the traceback.
    examples:
    - 'subprocess.CalledProcessError: Command ''[''a2ensite'', ''web'']'' returned non-zero exit status 1.'
    - 'subprocess.TimeoutExpired: Command ''[''ceph'', ''-s'']'' timed out after 60 seconds'
    - 'charms.operator_libs_linux.v2.snap.SnapError: Snap: ''db''; command [''snap'', ''set'', ''db''] failed'
    - 'charms.operator_libs_linux.v1.systemd.SystemdError: Command [''systemctl'', ''daemon-reload''] failed'
    - 'hooks/install: line 7: pip: command not found'
  - match: '^(?:FileNotFound|FileExists|Permission|IsADirectory|NotADirectory)Error\b'
    title: The charm cannot use a file
    summary: A file or program is missing, in the way or forbidden.
    why: A file or program that the charm uses is missing, in the way, or forbidden to it.
    check: Look at the path that the exception names, and further up the log for the step that should have made it.
    examples:
    - 'FileNotFoundError: [Errno 2] No such file or directory: ''/etc/web/config.yaml'''
    - 'FileExistsError: [Errno 17] File exists: ''/srv/web'''
    - 'PermissionError: [Errno 13] Permission denied: ''/srv/web'''
    - 'IsADirectoryError: [Errno 21] Is a directory: ''/srv/web'''
    - 'NotADirectoryError: [Errno 20] Not a directory: ''/srv/web/config.yaml'''
  - match: '^(?:Key|Attribute|Type|Index|Name|UnboundLocal|Assertion|Syntax|Recursion)Error\b'
    title: The charm has hit a bug
    why: That is a bug in the charm, often a value that it expects and that is not there yet, or no longer.
    check: Read the last line of the charm's own code in the traceback, and see whether the charm has a report of it.
    fix: >-
      Supply what that line expects, if you can. Otherwise refresh to a mended charm with --force-units, which skips the
      upgrade-charm hook.
    examples:
    - 'KeyError: ''port'''
    - 'AttributeError: ''NoneType'' object has no attribute ''data'''
    - 'TypeError: ''NoneType'' object is not subscriptable'
    - 'IndexError: list index out of range'
    - 'NameError: name ''log'' is not defined'
    - 'UnboundLocalError: local variable ''port'' referenced before assignment'
    - AssertionError
    - 'SyntaxError: invalid syntax'
    - 'RecursionError: maximum recursion depth exceeded'
  - match: 'tenacity\.RetryError'
    title: The charm gave up retrying
    summary: The charm tried a step several times, and gave up.
    why: The charm tried a step several times, and gave up.
    check: The exception that this one was chained from, further up the traceback, is the step's own.
    examples:
    - 'tenacity.RetryError: RetryError[<Future at 0x7f0a1b state=finished raised Exception>]'
  - match:
    - '^(?:[\w.]+Error|[\w.]*Exception)(?::|$)'
    - '^(?:\w+\.)+(?-i:[A-Z])\w+(?::|$)'
    examples:
    - 'ValueError: not enough values to unpack (expected 2, got 1)'
    - NotImplementedError
    - 'Exception: no primary'
    - 'yaml.scanner.Failure: line 3'
    - 'hvac.exceptions.InvalidPath'
    counterexamples:
    - 'error: giving up'
    - 'setup.sh: giving up'
