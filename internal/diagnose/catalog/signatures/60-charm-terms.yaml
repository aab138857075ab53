# What charms say when they are blocked or waiting, in files 60 to 69.
#
# Each charm has its own wording, so a rule there seldom matches a sentence. It joins what the message is about (a
# relation, a secret, a package) with what is said of that (missing, invalid, failed), and asks the model what the names
# in the message are. The rules are tried in the order of the files: what a message asks for comes before what it is
# about, and that before the bare fact that something failed.
terms:
  could-not: '\b(?:fail(?:ed|ure)?|unable|cannot|can.?t|could(?:n.t| not)|error|problem|issue)\b'
  # OpenStack's charms put "(workload)" before any message.
  service: '\b(?:(?:services?|server|daemon)(?:$|[^\w-])|workload(?:$|[^\w)]))'
  has-failed: '\b(?:fail(?:ed|ure|ing|s)|errors?|timed out|unsuccessful)\b'
  awaits: '\b(?:waiting|awaiting|wait)\b'
  lacks: '\b(?:missing|no|needs?|require[sd]?|without|lacks)\b'
  not-yet: '\b(?:not|isn.t|aren.t) (?:yet |been |fully )*'
  is-bad: '\b(?:invalid|incorrect(?:ly)?|improper|wrong|bad|malformed|unsupported|unknown|unrecogni[sz]ed|unexpected|mismatch(?:ed)?|no[tn][ -](?:a )?valid)\b'
  # A name as a program writes it, which in a charm's message is mostly an option's.
  identifier: '[a-z][a-z0-9]*(?:[_-]+[a-z0-9]+)+'
  quote: '[`''"]'
  setting: '\b(?:config(?:uration)?s?|options?|settings?|param(?:eter)?s?)(?:$|[^\w-])'
  certificate: '\b(?:cert(?:ificate)?s?|m?tls|ssl|ca|csrs?)\b'
  bucket: '\b(?:s3|object[ -]stor(?:age|e)|buckets?|stanza|pgbackrest|pbm|(?:azure|backup) storage|gcs)\b'
  member: '\b(?:peers?|members?|units|nodes|replicas|instances|brokers|servers|osds|monitors)\b'
  # What must be done to a thing, as against what a value must be.
  must-be-done: '\b(?:must|needs? to) be (?:deployed|installed|run|(?:re)?started|upgraded|removed)\b'
  peer-relation: '\b(?:peers?|replicas|restart|upgrade) %{relation}|''(?:cluster|[\w-]*peers?)'' incomplete'
