#!/usr/bin/env bash
# Builds the archives and Debian packages into dist/. Arguments, such as linux/arm64, narrow the targets.
set -euo pipefail
cd "$(dirname "$0")/.."
umask 022
export CGO_ENABLED=0 LC_ALL=C TZ=UTC

nfpm_version=v2.48.0
nfpm=$PWD/.tools/nfpm-$nfpm_version/nfpm
targets=(linux/amd64 linux/arm64 linux/ppc64le linux/s390x darwin/amd64 darwin/arm64 windows/amd64)
[ $# -eq 0 ] || targets=("$@")

die() {
	echo "dist.sh: $*" >&2
	exit 1
}

# describe prints a version that Debian accepts and sorts rightly: the tag's, or else the last tag's with the commit.
describe() {
	local tag version
	tag=$(git describe --tags --abbrev=0 --match 'v[0-9]*' 2>/dev/null) || tag=
	version=${tag:-v0.0.0}
	version=${version#v}
	if [ -z "$tag" ] || [ "$(git rev-parse "$tag^{commit}")" != "$(git rev-parse HEAD)" ]; then
		version+=+git$(git log -1 --format=%cd --date=format-local:%Y%m%d%H%M%S).$commit
	fi
	[ -z "$(git status --porcelain)" ] || version+=+dirty
	echo "$version"
}

# write_extras writes what every target ships beside its binary.
write_extras() {
	mkdir -p "$1/man" "$1/completions"
	cp LICENSE "$1"
	packaging/notices.sh "${targets[@]}" >"$1/THIRD-PARTY-NOTICES"
	go run -trimpath -ldflags "$ldflags" -tags man ./cmd/jtop >"$1/man/jtop.1"
	ln -s jtop.1 "$1/man/juju-top.1"
	go build -trimpath -ldflags "$ldflags" -o "$work/jtop" ./cmd/jtop
	"$work/jtop" completion bash >"$1/completions/jtop.bash"
	"$work/jtop" completion zsh >"$1/completions/_jtop"
	"$work/jtop" completion fish >"$1/completions/jtop.fish"
}

write_archive() {
	local os=$1 name=$2
	if [ "$os" = windows ]; then
		cp "$work/$name/jtop.exe" "$work/$name/juju-top.exe"
		find "$work/$name" -exec touch -d "@$SOURCE_DATE_EPOCH" {} +
		(cd "$work" && find "$name" | sort | zip -qX "out/$name.zip" -@)
	else
		ln -s jtop "$work/$name/juju-top"
		tar -C "$work" --sort=name --mtime="@$SOURCE_DATE_EPOCH" --owner=0 --group=0 --numeric-owner -c "$name" |
			gzip -n >"$work/out/$name.tar.gz"
	fi
}

write_deb() {
	local arch=$1 name=$2 config=$PWD/packaging/nfpm.yaml
	(
		cd "$work/$name"
		gzip -9n <man/jtop.1 >man/jtop.1.gz
		# A hyphen would start a Debian revision; a tilde sorts 1.0.0~rc1 before 1.0.0.
		ARCH=$arch VERSION=$(tr - '~' <<<"$version") MAINTAINER=$maintainer \
			"$nfpm" package --config "$config" --packager deb --target "$work/out" >/dev/null
	)
}

for tool in go git tar gzip zip sha256sum; do
	command -v $tool >/dev/null || die "$tool is needed: put it on the PATH"
done
commit=$(git rev-parse --short=12 HEAD) || die "the version comes from git: build in a clone"
version=$(describe)
maintainer=${MAINTAINER:-$(git log -1 --max-parents=0 --format='%an <%ae>')}
ldflags="-s -w -X main.release=$version -X main.commit=$commit"
export SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct)}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/out"
[ -x "$nfpm" ] || GOBIN=${nfpm%/*} go install -trimpath "github.com/goreleaser/nfpm/v2/cmd/nfpm@$nfpm_version"
write_extras "$work/extras"

for target in "${targets[@]}"; do
	echo "building $target" >&2
	os=${target%/*} arch=${target#*/}
	name=jtop_${version}_${os}_${arch/ppc64le/ppc64el}
	cp -RP "$work/extras" "$work/$name"
	GOOS=$os GOARCH=$arch go build -trimpath -ldflags "$ldflags" -o "$work/$name/" ./cmd/jtop
	write_archive "$os" "$name"
	[ "$os" != linux ] || write_deb "$arch" "$name"
done

(cd "$work/out" && sha256sum jtop_* >SHA256SUMS)
rm -rf dist
mv "$work/out" dist
ls dist
