signatures:
- id: licence-expired
  title: The licence has expired
  severity: warning
  why: "The licence for {product|this product} ran out[[ on {date}]]."
  check: See whether a renewed key has been issued.
  fix: Set the new key in the licence-key option.
  retry: no
  commands:
  - juju config {-m} {app} licence-key
  rules:
  - match: 'licen[cs]e for (?P<product>\S+) expired(?: on (?P<date>[\d-]+))?'
    kinds: [unit, application, log]
    statuses: blocked
