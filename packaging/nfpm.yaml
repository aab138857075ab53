# Read by dist.sh, from the directory that holds one target's files.
name: jtop
arch: ${ARCH}
version: ${VERSION}
version_schema: none
maintainer: ${MAINTAINER}
section: admin
priority: optional
license: Apache-2.0
description: |
  live monitor for Juju models
  jtop shows a Juju model in the terminal, with a timer on everything that is
  not ready, the reason beside each failure, and the command to run next.
contents:
  - {src: jtop, dst: /usr/bin/jtop}
  - {src: jtop, dst: /usr/bin/juju-top, type: symlink, file_info: {mode: 0777}}
  - {src: man/jtop.1.gz, dst: /usr/share/man/man1/jtop.1.gz}
  - {src: jtop.1.gz, dst: /usr/share/man/man1/juju-top.1.gz, type: symlink, file_info: {mode: 0777}}
  - {src: completions/jtop.bash, dst: /usr/share/bash-completion/completions/jtop}
  - {src: completions/_jtop, dst: /usr/share/zsh/vendor-completions/_jtop}
  - {src: completions/jtop.fish, dst: /usr/share/fish/vendor_completions.d/jtop.fish}
  - {src: LICENSE, dst: /usr/share/doc/jtop/copyright}
  - {src: THIRD-PARTY-NOTICES, dst: /usr/share/doc/jtop/THIRD-PARTY-NOTICES}
