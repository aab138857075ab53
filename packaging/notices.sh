#!/usr/bin/env bash
# Prints the licences and notices of everything that is linked into jtop on any of the targets, such as linux/amd64.
set -euo pipefail
cd "$(dirname "$0")/.."
export CGO_ENABLED=0 LC_ALL=C

die() {
	echo "notices.sh: $*" >&2
	exit 1
}

# linked prints a line for each package: its module and version, the module's directory, and its own.
linked() {
	local target
	for target; do
		GOOS=${target%/*} GOARCH=${target#*/} go list -deps \
			-f '{{if and .Module (not .Module.Main)}}{{.Module.Path}} {{.Module.Version}}|{{.Module.Dir}}|{{.Dir}}{{end}}' ./cmd/jtop || return
	done
}

# legal_files looks in a package's directory and each one above it, as code forked into a module keeps its own licence.
legal_files() {
	local root=$1 dir=$2
	while [ -n "$dir" ] && [ ${#dir} -ge ${#root} ]; do
		find "$dir/" -maxdepth 1 -type f ! -name '*.go' \
			\( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' -o -iname 'patents*' \)
		dir=${dir%/*}
	done
}

# section prints the legal files of one module, given the directories of its linked packages on standard input.
section() {
	local title=$1 root=$2 dir file files
	files=$(while read -r dir; do legal_files "$root" "$dir"; done | sort -u)
	legal_files "$root" "$root" | grep -iE '/(licen[cs]e|copying)[^/]*$' >/dev/null ||
		die "$title has no licence file in $root, so it cannot be shipped"
	while read -r file; do
		printf '\n======== %s: %s\n\n' "$title" "${file#"$root"/}"
		cat "$file"
	done <<<"$files"
}

[ $# -gt 0 ] || die "name the targets, such as linux/amd64"
packages=$(linked "$@" | sort -u)
goroot=$(go env GOROOT)

echo "jtop includes the software below, under these terms."
section "Go $(go env GOVERSION)" "$goroot" <<<"$goroot"
cut -d'|' -f1,2 <<<"$packages" | uniq | while IFS='|' read -r module root; do
	grep -F "|$root|" <<<"$packages" | cut -d'|' -f3 | section "$module" "$root"
done
