package sim

import (
	"slices"
	"strings"
)

// Version is a Juju release that the simulator can act as.
type Version string

// The releases whose API schemas the simulator is checked against.
const (
	Juju29 Version = "2.9.47"
	Juju31 Version = "3.1.2"
	Juju36 Version = "3.6.14"
	Juju40 Version = "4.0.12"
)

// Versions lists every release, oldest first.
func Versions() []Version { return []Version{Juju29, Juju31, Juju36, Juju40} }

// scope says on which URL a facade is served.
type scope int

const (
	everywhere scope = iota
	controllerURL
	modelURL
	machineModelURL
)

type facade struct {
	name           string
	scope          scope
	oldest, newest int
}

func (v Version) facades() []facade {
	i := slices.Index(Versions(), v)
	pick := func(byRelease ...int) int { return byRelease[i] }
	all := []facade{
		{"Action", modelURL, pick(6, 7, 7, 7), 7},
		{"AllModelWatcher", controllerURL, pick(2, 4, 4, 0), pick(4, 4, 4, 0)},
		{"AllWatcher", modelURL, pick(1, 3, 3, 0), pick(3, 3, 3, 0)},
		{"Application", modelURL, pick(13, 15, 15, 19), pick(15, 17, 22, 22)},
		{"Charms", modelURL, pick(2, 5, 5, 7), pick(5, 6, 7, 7)},
		{"Client", modelURL, pick(3, 6, 6, 8), pick(6, 6, 8, 8)},
		{"Controller", controllerURL, pick(9, 11, 11, 12), pick(11, 11, 12, 14)},
		{"MachineManager", machineModelURL, pick(6, 9, 9, 11), pick(9, 10, 10, 11)},
		{"ModelConfig", modelURL, pick(2, 3, 3, 3), pick(3, 3, 3, 4)},
		{"ModelManager", controllerURL, pick(9, 9, 9, 10), pick(9, 9, 10, 11)},
		{"Pinger", everywhere, 1, 1},
	}
	return slices.DeleteFunc(all, func(f facade) bool { return f.newest == 0 })
}

// restriction limits what a connection may call. It is fixed at login.
type restriction struct {
	refusal     *rpcError
	allowStatus bool // FullStatus and Ping still work
}

// restrictionFor returns the limit on a connection that logged in with this client-version.
func (v Version) restrictionFor(client string) restriction {
	refusal := &rpcError{Message: "client incompatible with server " + string(v), Code: "incompatible client"}
	major, _, _ := strings.Cut(client, ".")
	switch {
	case v == Juju31 && major != "3":
		// A missing version counts as 0, for which even Ping is refused.
		return restriction{refusal, major != ""}
	case v != Juju29, major == "", major == "2", strings.HasPrefix(client, "3.0."):
		return restriction{}
	}
	return restriction{refusal, major == "3"}
}
