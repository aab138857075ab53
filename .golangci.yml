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
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    gocognit:
      min-complexity: 30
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
        leaves:
          list-mode: lax
          files: ["**/model/*.go", "**/themes/*.go", "!$test"]
          deny: &jtop
            - pkg: jtop/
              desc: not allowed here by docs/architecture.md
        juju:
          list-mode: lax
          files: ["**/internal/juju/**", "!$test"]
          allow: [jtop/internal/juju]
          deny: *jtop
        sim:
          list-mode: lax
          files: ["**/internal/sim/**", "!$test"]
          allow: [jtop/internal/sim]
          deny: *jtop
        diagnose:
          list-mode: lax
          files: ["**/internal/diagnose/**", "!$test"]
          allow: [jtop/model, jtop/internal/diagnose]
          deny: *jtop
        kube:
          list-mode: lax
          files: ["**/internal/kube/**", "!$test"]
          allow: [jtop/model, jtop/internal/kube]
          deny: *jtop
        record:
          list-mode: lax
          files: ["**/internal/record/**", "!$test"]
          allow: [jtop/model]
          deny: *jtop
        status:
          list-mode: lax
          files: ["**/internal/status/**", "!$test"]
          allow: [jtop/model, jtop/internal/juju, jtop/internal/status]
          deny: *jtop
        watch:
          list-mode: lax
          files: ["**/watch/**", "!$test"]
          allow: [jtop/model, jtop/internal/diagnose, jtop/internal/juju, jtop/internal/kube, jtop/internal/status, jtop/internal/record]
          deny: *jtop
        report:
          list-mode: lax
          files: ["**/internal/report/**", "!$test"]
          allow: [jtop/model, jtop/internal/diagnose]
          deny: *jtop
        ui:
          list-mode: lax
          files: ["**/ui/**", "!$test"]
          allow: [jtop/model, jtop/internal/diagnose, jtop/internal/report, jtop/themes, jtop/ui]
          deny: *jtop
        config:
          list-mode: lax
          files: ["**/internal/config/**", "!$test"]
          allow: [jtop/model, jtop/internal/diagnose, jtop/themes]
          deny: *jtop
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
