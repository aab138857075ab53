theme: dusk
ascii: true
mouse: false
bell: true
read-only: [prod, staging]
stuck-after:
  machine: 1h
  container: 2m
  allocating: 3m
  hook: 4m
  waiting: 5m
  dying: 6m
  kubernetes: 30s
