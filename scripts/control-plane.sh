#!/usr/bin/env bash
# Runs a real Kubernetes control plane on loopback, for tests and benchmarks. It has no kubelet.
set -euo pipefail

usage() {
	cat >&2 <<'END'
usage: control-plane.sh COMMAND DIR

  install DIR      install Kubernetes, etcd and k9s from conda-forge; then set JTOP_KUBE_BIN=DIR/bin
  start DIR        start a control plane with its state in the new or empty DIR, and print its kubeconfig's path
  stop DIR         stop it; DIR keeps the logs
  run DIR          start, wait until standard input closes or a signal comes, then stop and remove DIR
  stop-api DIR     kill the API server alone
  start-api DIR    start it again, on the same port
  restart-api DIR  do both
END
	exit 2
}

die() {
	echo "control-plane.sh: $*" >&2
	exit 1
}

install_binaries() {
	command -v micromamba >/dev/null || die "micromamba is needed to install from conda-forge: put it on the PATH"
	if [ ! -x "$1/bin/kube-apiserver" ] || [ ! -x "$1/bin/k9s" ]; then
		micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge \
			kubernetes-server kubernetes-client etcd k9s >&2
	fi
	echo "$(cd "$1" && pwd)/bin"
}

port_in_use() {
	if [ -r /proc/net/tcp ]; then
		grep -qs "$(printf ':%04X ' "$1")" /proc/net/tcp /proc/net/tcp6
	else
		netstat -an | grep "[.:]$1 " >/dev/null
	fi
}

# free_ports prints the first of three free ports, below the range that the kernel hands out.
free_ports() {
	local port
	while :; do
		port=$((20000 + RANDOM % 4000 * 3))
		port_in_use $port || port_in_use $((port + 1)) || port_in_use $((port + 2)) || break
	done
	echo $port
}

# launch runs a program in the background. Every command line names $dir, which is how alive knows it.
launch() {
	local name=$1
	shift
	"$bin/$name" "$@" </dev/null >>"$dir/$name.log" 2>&1 &
	echo $! >"$dir/$name.pid"
	disown
	# Until the child has become the program, it has this script's command line.
	while kill -0 $! 2>/dev/null && ! alive "$name"; do sleep 0.02; done
}

alive() {
	[ -f "$dir/$1.pid" ] && ps -ww -o args= -p "$(cat "$dir/$1.pid")" | grep -F "$dir/" >/dev/null
}

# halt does not ask politely: the state is throwaway, and an API server with open watches takes a minute to leave.
halt() {
	if alive "$1"; then
		kill -KILL "$(cat "$dir/$1.pid")" 2>/dev/null || true
		while alive "$1"; do sleep 0.05; done
	fi
	rm -f "$dir/$1.pid"
}

# await polls an API path until it answers, for as long as the program that should make it so is alive.
await() {
	local name=$1 path=$2 deadline=$((SECONDS + 240))
	until sleep 0.2 && curl --silent --fail --output /dev/null --max-time 5 --noproxy '*' --cacert "$dir/certs/apiserver.crt" \
		--header "@$dir/authorization" "https://127.0.0.1:$port$path"; do
		if ! alive "$name" || [ $SECONDS -gt $deadline ]; then
			tail -n 10 "$dir/$name.log" >&2
			die "$name did not become ready"
		fi
	done
}

start_api() {
	bin=$(cat "$dir/bin") port=$(cat "$dir/port")
	alive kube-apiserver || launch kube-apiserver --etcd-servers="http://127.0.0.1:$((port + 1))" \
		--bind-address=127.0.0.1 --secure-port="$port" --advertise-address=127.0.0.1 --endpoint-reconciler-type=none \
		--cert-dir="$dir/certs" --token-auth-file="$dir/tokens.csv" --authorization-mode=RBAC \
		--service-account-issuer="https://127.0.0.1:$port" --service-account-key-file="$dir/sa.key" \
		--service-account-signing-key-file="$dir/sa.key" --service-cluster-ip-range=10.152.0.0/16 \
		--kubelet-preferred-address-types=InternalIP
	await kube-apiserver /readyz
}

write_kubeconfig() {
	cat >"$dir/kubeconfig" <<END
apiVersion: v1
kind: Config
current-context: test
contexts:
- name: test
  context: {cluster: test, user: admin}
clusters:
- name: test
  cluster:
    server: https://127.0.0.1:$port
    certificate-authority-data: $(openssl base64 -A -in "$dir/certs/apiserver.crt")
users:
- name: admin
  user: {token: "$1"}
END
}

start() {
	local token
	token=$(openssl rand -hex 16)
	port=$(free_ports)
	echo "$bin" >"$dir/bin"
	echo "$port" >"$dir/port"
	echo "$token,admin,admin,system:masters" >"$dir/tokens.csv"
	echo "Authorization: Bearer $token" >"$dir/authorization"
	openssl genrsa -out "$dir/sa.key" 2048 2>/dev/null

	local clients="http://127.0.0.1:$((port + 1))"
	launch etcd --data-dir "$dir/etcd" --listen-client-urls "$clients" --advertise-client-urls "$clients" \
		--listen-peer-urls "http://127.0.0.1:$((port + 2))"
	start_api
	write_kubeconfig "$token"

	local client=(--kubeconfig="$dir/kubeconfig" --secure-port=0 --leader-elect=false --kube-api-qps=500 --kube-api-burst=500)
	# Without its lifecycle controller, a node that has no kubelet stays usable.
	launch kube-controller-manager "${client[@]}" --service-account-private-key-file="$dir/sa.key" \
		--root-ca-file="$dir/certs/apiserver.crt" --flex-volume-plugin-dir="$dir/flex" \
		--controllers='*,-node-lifecycle-controller'
	launch kube-scheduler "${client[@]}"
	await kube-controller-manager /api/v1/namespaces/default/serviceaccounts/default
	echo "$dir/kubeconfig"
}

stop() {
	local name
	for name in kube-scheduler kube-controller-manager kube-apiserver etcd; do halt $name; done
}

prepare() {
	[ -x "${JTOP_KUBE_BIN:-}/kube-apiserver" ] ||
		die "JTOP_KUBE_BIN does not name a directory with kube-apiserver in it: run 'control-plane.sh install DIR'"
	bin=$(cd "$JTOP_KUBE_BIN" && pwd)
	umask 077
	mkdir -p "$1"
	[ -z "$(ls -A "$1")" ] || die "$1 is not empty: name a new directory"
	dir=$(cd "$1" && pwd)
	trap 'exit 1' HUP INT TERM PIPE
}

existing() {
	[ -f "$1/port" ] || die "no control plane was started in $1"
	dir=$(cd "$1" && pwd)
}

[ $# -eq 2 ] || usage
case $1 in
install) install_binaries "$2" ;;
start)
	prepare "$2"
	trap stop EXIT
	start
	trap - EXIT
	;;
run)
	prepare "$2"
	trap 'stop; rm -rf "$dir"' EXIT
	start
	while read -r _; do :; done
	;;
stop) existing "$2" && stop ;;
stop-api) existing "$2" && halt kube-apiserver ;;
start-api) existing "$2" && start_api ;;
restart-api) existing "$2" && halt kube-apiserver && start_api ;;
*) usage ;;
esac
