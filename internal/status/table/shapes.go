package table

import (
	"net/netip"
	"slices"
	"strings"
)

const (
	digits    = "0123456789"
	lowercase = "abcdefghijklmnopqrstuvwxyz"
	uppercase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

func only(text, allowed string) bool { return text != "" && strings.Trim(text, allowed) == "" }

func startsWithAny(text, allowed string) bool {
	return text != "" && strings.IndexByte(allowed, text[0]) >= 0
}

func oneOf(text string, choices ...string) bool { return slices.Contains(choices, text) }

func isWorkload(text string) bool {
	switch text {
	case "active", "waiting", "maintenance", "blocked", "error", "unknown", "terminated", "running", "allocating", "unset":
		return true
	}
	return false
}

func isUnitAgent(text string) bool {
	return oneOf(text, "idle", "executing", "allocating", "lost", "failed", "rebooting", "running", "error")
}

func isMachineAgent(text string) bool {
	switch text {
	case "started", "pending", "down", "stopped", "error":
		return true
	}
	return false
}

func isStorageStatus(text string) bool {
	return oneOf(text, "pending", "attaching", "attached", "detaching", "detached", "destroying", "error")
}

func isStorageKind(text string) bool  { return oneOf(text, "filesystem", "block", "unknown") }
func isRelationKind(text string) bool { return oneOf(text, "regular", "peer", "subordinate") }
func isRole(text string) bool         { return oneOf(text, "provider", "requirer", "peer") }
func isExposure(text string) bool     { return text == "yes" || text == "no" }

func isStore(text string) bool {
	return oneOf(text, "jujucharms", "charmstore", "charmhub", "local", "unknown")
}

func isChannel(text string) bool {
	return strings.Contains(text, "/") || oneOf(text, "stable", "candidate", "beta", "edge")
}

func isOS(text string) bool {
	return oneOf(text, "ubuntu", "kubernetes", "centos", "windows", "opensuse", "genericlinux")
}

// isStatusLike is true of a status value that a later Juju might add.
func isStatusLike(text string) bool { return only(text, lowercase+"-") }

func isNumber(text string) bool { return only(text, digits) }

func isAppName(text string) bool {
	return startsWithAny(text, lowercase) && only(text, lowercase+digits+"-")
}

func isUnitName(text string) bool {
	app, number, _ := strings.Cut(strings.TrimSuffix(text, "*"), "/")
	return isAppName(app) && isNumber(number)
}

func isMachineID(text string) bool {
	parts := 0
	for part := range strings.SplitSeq(text, "/") {
		if parts++; parts%2 == 1 && !isNumber(part) || parts%2 == 0 && !only(part, lowercase) {
			return false
		}
	}
	return parts%2 == 1
}

func isEndpoint(text string) bool {
	app, name, _ := strings.Cut(text, ":")
	return isAppName(app) && only(name, lowercase+digits+"-_")
}

func isScale(text string) bool {
	ready, wanted, isFraction := strings.Cut(text, "/")
	return isNumber(ready) && (!isFraction || isNumber(wanted))
}

func isVersion(text string) bool { return startsWithAny(text, digits) && strings.Contains(text, ".") }

func isClock(text string) bool { return startsWithAny(text, digits) && strings.Count(text, ":") >= 2 }

// isAddress is true of IP addresses, long host names, and what people put in place of either.
func isAddress(text string) bool {
	if strings.Count(text, ":") >= 2 {
		_, err := netip.ParseAddr(text)
		return err == nil
	}
	return isHostName(text) && strings.Count(text, ".") >= 2 || only(text, "*xX") ||
		strings.HasPrefix(text, "<") && strings.HasSuffix(text, ">") || strings.EqualFold(strings.Trim(text, "[]"), "redacted")
}

func isHostName(text string) bool {
	return only(text, lowercase+uppercase+digits+"-.*") && strings.Contains(text, ".") && strings.Trim(text, ".") == text
}

func isPorts(text string) bool {
	text = strings.ToLower(text)
	named := false
	for port := range strings.SplitSeq(text, ",") {
		numbers, protocol, _ := strings.Cut(port, "/")
		if port != "icmp" && (!only(numbers, digits+"-") || !oneOf(protocol, "", "tcp", "udp", "sctp", "icmp")) {
			return false
		}
		named = port == "icmp" || protocol != ""
	}
	return named
}

// isBase is true of "ubuntu@22.04" and of the series that came before bases.
func isBase(text string) bool {
	if i := strings.IndexAny(text, "@:"); i >= 0 {
		return isOS(text[:i]) && len(text) > i+1
	}
	return oneOf(text, "precise", "trusty", "xenial", "yakkety", "zesty", "artful", "bionic", "cosmic", "disco", "eoan",
		"focal", "groovy", "hirsute", "impish", "jammy", "kinetic", "lunar", "mantic", "noble", "oracular", "plucky",
		"centos7", "centos8", "centos9", "opensuseleap", "genericlinux") || strings.HasPrefix(text, "win20")
}

// isInstanceMessage is true of what the clouds commonly say of a machine that exists.
func isInstanceMessage(text string) bool {
	return oneOf(strings.ToLower(text), "running", "deployed", "active", "container started", "poweredon", "starting",
		"manually provisioned machine", "stopped", "stopping", "shutoff", "terminated", "pending", "provisioning", "error")
}
