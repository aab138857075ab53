#!/usr/bin/env bash
# Compares the exported Go API with the record of the last release, in .ci/api. It needs apidiff on the PATH.
# A type from internal/ counts by its name and package only, so its fields and methods may change.
set -euo pipefail
records=$(cd "$(dirname "$0")/../.ci/api" && pwd)

usage() {
	cat >&2 <<'END'
usage: check-api.sh          fail if anything in the record was removed or changed; additions pass
       check-api.sh record   write the record anew from the checkout in the current directory, at a release
END
	exit 2
}

check() {
	local record package breaks status=0
	cd "$records/../.."
	for record in "$records"/*.export; do
		package=$(head -n 1 "$record")
		# apidiff exits 0 whatever it finds.
		breaks=$(apidiff -incompatible "$record" "$package")
		if [ -n "$breaks" ]; then
			printf '%s breaks the released API:\n%s\n' "$package" "$breaks" >&2
			status=1
		fi
	done
	return $status
}

record() {
	local packages package name
	packages=$(go list -f '{{if ne .Name "main"}}{{.ImportPath}}{{end}}' ./... | grep -Ev '/internal(/|$)')
	for package in $packages; do
		name=${package#*/}
		# Without -trimpath the record would hold the paths of this computer.
		GOFLAGS="${GOFLAGS:-} -trimpath" apidiff -w "$records/${name//\//-}.export" "$package"
	done
}

case "$*" in
"") check ;;
record) record ;;
*) usage ;;
esac
