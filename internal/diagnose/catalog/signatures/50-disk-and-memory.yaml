# A unit or node that has run out of something. A machine that cannot be created for that reason is its cloud's matter.
signatures:
- id: disk-full
  title: The disk is full
  tier: cause
  kinds: [exception, log, unit, application, pod]
  statuses: [failing, waiting, maintenance]
  key: "{app}"
  summary: "No space is left[[ on {path}]]."
  why: The disk is full[[ at {path}]], or has no inodes or quota left.
  check: See which filesystem is full, and what fills it.
  fix: Free some space, or make the disk larger.
  values:
  - 'no space left on device: [''"](?P<path>/[^''"]*)'
  - '(?:write|open|mkdir) (?P<path>/[^\s:]+): no space left on device'
  - 'image:? \\*"(?P<image>[^"\\\s]+)'
  commands:
  - juju ssh {-m} {unit} df -h
  - juju ssh {-m} {unit} df -i
  - {run: "kubectl describe {-n} pod {pod}", when: caas}
  rules:
  - match: 'no space left on device'
    also: '%{pull-failed}'
    kinds: [log, unit, application, pod]
    tier: certain
    summary: The node has no disk space for the image.
    why: The node ran out of disk space while pulling {image|the image}.
    check: Look at the free space where the container runtime keeps its images.
    fix: Free or add disk on the node. The kubelet retries by itself.
    commands:
    - {run: "kubectl describe {--context} nodes", when: caas}
    - {run: "juju ssh {-m} {unit} df -h", when: [live, iaas]}
    examples:
    - 'Failed to pull image "web:1": failed to extract layer sha256:0a1b: write /var/lib/a: no space left on device'
  - match:
    - 'no space left on dev'
    - 'disk quota exceeded'
    - '\bENOSPC\b'
    - 'database or disk is full'
    - 'you don.t have enough free space in'
    - 'insufficient (?:disk )?space in '
    - 'flood.stage (?:disk )?watermark'
    - 'errors\.DiskFull'
    unless:
    # The kernel says the same when it has no inotify watches left.
    - 'inotify'
    - 'start (?:instance for )?machine'
    - 'container from image'
    examples:
    - 'OSError: [Errno 28] No space left on device: ''/srv/data'''
    - 'OSError: [Errno 122] Disk quota exceeded'
    - 'sqlite3.OperationalError: database or disk is full'
    - 'psycopg2.errors.DiskFull: could not extend file "base/1/2": wrote only 4096 of 8192 bytes'
    - {text: 'ERROR write /tmp/x: no space left on device', kind: log}
    - {text: 'npm ERR! code ENOSPC', kind: log}
    - {text: 'E: You don''t have enough free space in /var/cache/apt/archives/.', kind: log}
    - {text: 'error: cannot install "db": insufficient space in "/var/lib/snapd" to perform "install"', kind: log}
    - {text: 'index [logs] blocked by: [TOO_MANY_REQUESTS/12/disk usage exceeded flood-stage watermark]', kind: log}
    - {text: 'Backup failed: No space left on dev...', kind: unit, status: blocked}
    counterexamples:
    - {text: 'inotify_add_watch /var/log: no space left on device', kind: log}
    - {text: 'ERROR cannot start instance for machine "0": no space left on device', kind: log}
    - {text: 'Create container from image: no space left on device', kind: log}
    - {text: no space left on device, kind: machine, status: provisioning error}

- id: out-of-memory
  title: Memory ran out
  tier: cause
  kinds: [exception, log]
  retry: maybe
  summary: The machine or container ran out of memory.
  why: The machine or container ran out of memory.
  check: See how much memory there is, and what uses it.
  fix: Free some memory, or give the machine or container more.
  commands:
  - {run: "juju ssh {-m} {unit} free -m", when: iaas}
  - {run: "kubectl describe {-n} pod {pod}", when: caas}
  rules:
  - match:
    - 'cannot allocate memory'
    - '\bMemoryError(?::|$)'
    - 'java\.lang\.OutOfMemoryError'
    - 'runtime: out of memory'
    - 'out of memory: kill'
    - 'insufficient memory for the java runtime'
    # The loader says this of a library that it cannot place, however much memory is free.
    unless: 'static TLS block'
    examples:
    - 'OSError: [Errno 12] Cannot allocate memory'
    - MemoryError
    - 'MemoryError: Unable to allocate 2.00 GiB'
    - {text: 'java.lang.OutOfMemoryError: Java heap space', kind: log}
    - {text: 'fatal error: runtime: out of memory', kind: log}
    - {text: 'Out of memory: Killed process 4121 (mongod)', kind: log}
    - {text: There is insufficient memory for the Java Runtime Environment to continue., kind: log}
    counterexamples:
    - 'ImportError: libgomp.so.1: cannot allocate memory in static TLS block'
    - {text: 'JAVA_OPTS=-XX:+HeapDumpOnOutOfMemoryError', kind: log}
  - match:
    - 'exit (?:status|code) 137\b'
    - 'died with <Signals\.SIGKILL'
    kinds: exception
    tier: topic
    title: A command was killed
    summary: A command was killed, likely for lack of memory.
    why: A command was killed, likely because the machine or container ran out of memory.
    examples:
    - 'subprocess.CalledProcessError: Command ''./migrate'' returned non-zero exit status 137.'
    - 'ops.pebble.ExecError: non-zero exit code 137 executing [''migrate'']'
    - 'subprocess.CalledProcessError: Command ''[''migrate'']'' died with <Signals.SIGKILL: 9>.'
