signatures:
- id: unknown-error
  title: Error with no known signature
  summary: No known signature. The message and the log are the best lead.
  why: This has failed, and its message fits no known signature, so jtop does not guess the cause.
  check: Read the whole message, then the log and the status history from just before it appeared.
  fix: Repair what the log shows. If it comes back, give it a signature of your own.
  retry: maybe
  commands: &look
  - juju debug-log {-m} --replay --no-tail --include {log_entity}
  - juju show-status-log {-m} {unit}
  - {run: "juju show-machine {-m} {machine}", when: iaas}
  - {run: "kubectl describe {-n} pod {pod}", when: caas}
  - juju status {-m} --format yaml[[ {status_filter}]]

- id: unknown-blocked
  title: Blocked, with no known signature
  severity: warning
  summary: No known signature. The charm is asking for someone to step in.
  why: "{app|The charm} is blocked, which means that it needs a person to act. Its message fits no known signature."
  check: The message usually says what is wanted. If not, look at the log, the options and the relations.
  fix: Do what the message asks; the charm's documentation should explain it.
  commands: *look

- id: unknown-stuck
  title: Not ready, with no known signature
  severity: warning
  needs_time: true
  summary: No known signature. It may be stuck, or only slow.
  why: Nothing shows that this is moving forward, and its message fits no known signature. It may only be slow.
  check: See whether the log still moves, and whether something that this depends on is in trouble.
  fix: Repair what it waits for. If this step is just slow on your site, raise --stuck-after.
  commands: *look
