version: "2"
run:
  timeout: 20m
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocognit
    - lll
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    gocognit:
      min-complexity: 20
    lll:
      line-length: 120
    misspell:
      mode: restricted
    nolintlint:
      require-explanation: true
      require-specific: true
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    depguard:
      # Which parts of jtop each directory may import: the table in docs/architecture.md.
      rules:
        plumbing:
          list-mode: lax
          files:
            - "**/internal/archive/*.go"
            - "**/internal/clock/*.go"
            - "**/internal/environ/*.go"
            - "**/internal/prefilter/*.go"
            - "**/internal/printable/*.go"
            - "**/internal/process/*.go"
            - "**/internal/redact/*.go"
            - "**/internal/textfile/*.go"
            - "**/themes/*.go"
            - "!$test"
          deny: &jtop
            - pkg: jtop/
              desc: not allowed here by docs/architecture.md
        yamlfile:
          list-mode: lax
          files: ["**/internal/yamlfile/*.go", "!$test"]
          allow: [jtop/model, jtop/internal/textfile]
          deny: *jtop
        model:
          list-mode: lax
          files: ["**/model/*.go", "!$test"]
          allow: [jtop/internal/clock, jtop/internal/printable, jtop/internal/redact]
          deny: *jtop
        juju:
          list-mode: lax
          files: ["**/internal/juju/**", "!$test"]
          allow: [jtop/internal/clock, jtop/internal/redact, jtop/internal/textfile]
          deny: *jtop
        sim:
          list-mode: lax
          files: ["**/internal/sim/**", "!$test"]
          allow: [jtop/internal/sim, jtop/internal/clock]
          deny: *jtop
        diagnose:
          list-mode: lax
          files: ["**/internal/diagnose/**", "!$test"]
          allow:
            - jtop/model
            - jtop/internal/diagnose
            - jtop/internal/clock
            - jtop/internal/prefilter
            - jtop/internal/printable
            - jtop/internal/redact
            - jtop/internal/yamlfile
          deny: *jtop
        inspect:
          list-mode: lax
          files: ["**/internal/inspect/**", "!$test"]
          allow: [jtop/internal/redact]
          deny: *jtop
        action:
          list-mode: lax
          files: ["**/internal/action/**", "!$test"]
          allow: [jtop/model, jtop/internal/action, jtop/internal/diagnose, jtop/internal/inspect, jtop/internal/redact]
          deny: *jtop
        monitor:
          list-mode: lax
          files: ["**/internal/monitor/**", "!$test"]
          allow:
            - jtop/model
            - jtop/internal/action
            - jtop/internal/clock
            - jtop/internal/diagnose
            - jtop/internal/inspect
            - jtop/internal/monitor
          deny: *jtop
        kube:
          list-mode: lax
          files: ["**/internal/kube/**", "!$test"]
          allow: [jtop/model, jtop/internal/clock, jtop/internal/process, jtop/internal/textfile]
          deny: *jtop
        record:
          list-mode: lax
          files: ["**/internal/record/**", "!$test"]
          allow: [jtop/model, jtop/internal/clock]
          deny: *jtop
        status:
          list-mode: lax
          files: ["**/internal/status/**", "!$test"]
          allow: [jtop/model, jtop/internal/juju, jtop/internal/status, jtop/internal/textfile]
          deny: *jtop
        bundle:
          list-mode: lax
          files: ["**/internal/bundle/**", "!$test"]
          allow:
            - jtop/model
            - jtop/internal/archive
            - jtop/internal/diagnose
            - jtop/internal/kube
            - jtop/internal/prefilter
            - jtop/internal/record
            - jtop/internal/status
            - jtop/internal/textfile
          deny: *jtop
        report:
          list-mode: lax
          files: ["**/internal/report/**", "!$test"]
          allow: [jtop/model, jtop/themes, jtop/internal/diagnose, jtop/internal/monitor/fleet]
          deny: *jtop
        config:
          list-mode: lax
          files: ["**/internal/config/**", "!$test"]
          allow: [jtop/model, jtop/themes, jtop/internal/diagnose, jtop/internal/yamlfile]
          deny: *jtop
        watch:
          list-mode: lax
          files: ["**/watch/**", "!$test"]
          allow:
            - jtop/model
            - jtop/watch/internal
            - jtop/internal/action
            - jtop/internal/bundle
            - jtop/internal/clock
            - jtop/internal/diagnose
            - jtop/internal/environ
            - jtop/internal/inspect
            - jtop/internal/juju
            - jtop/internal/kube
            - jtop/internal/monitor
            - jtop/internal/process
            - jtop/internal/record
            - jtop/internal/redact
            - jtop/internal/status
          deny: *jtop
        watch-core:
          list-mode: lax
          files:
            - "**/watch/internal/link/*.go"
            - "**/watch/internal/feed/*.go"
            - "**/watch/internal/budget/*.go"
            - "!$test"
          allow: [jtop/model, jtop/internal/clock, jtop/watch/internal/link]
          deny: *jtop
        ui:
          list-mode: lax
          files: ["**/ui/**", "!$test"]
          allow:
            - jtop/model
            - jtop/themes
            - jtop/ui/internal
            - jtop/internal/action
            - jtop/internal/clock
            - jtop/internal/diagnose
            - jtop/internal/inspect
            - jtop/internal/monitor
            - jtop/internal/printable
            - jtop/internal/report
          deny: *jtop
        sources:
          list-mode: lax
          files: ["**/watch/internal/**", "!$test"]
          deny:
            - pkg: jtop/watch/internal/juju
              desc: only package watch chooses a source
            - pkg: jtop/watch/internal/bundled
              desc: only package watch chooses a source
            - pkg: jtop/watch/internal/saved
              desc: only package watch chooses a source
            - pkg: jtop/watch/internal/replay
              desc: only package watch chooses a source
            - pkg: jtop/internal/monitor
              desc: a source knows nothing of its readers
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [jtop]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
