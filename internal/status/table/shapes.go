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

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
func isLower(b byte) bool { return 'a' <= b && b <= 'z' }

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

// IsNumber reports whether text is all digits.
func IsNumber(text string) bool { return only(text, digits) }

func isAppName(text string) bool {
	return startsWithAny(text, lowercase) && only(text, lowercase+digits+"-")
}

func isUnitName(text string) bool {
	app, number, _ := strings.Cut(strings.TrimSuffix(text, "*"), "/")
	return isAppName(app) && IsNumber(number)
}

// isMachineID matches "3" and "3/lxd/0": numbers, with a kind of container between each two.
func isMachineID(text string) bool {
	wantNumber := true
	for part := range strings.SplitSeq(text, "/") {
		allowed := lowercase
		if wantNumber {
			allowed = digits
		}
		if !only(part, allowed) {
			return false
		}
		wantNumber = !wantNumber
	}
	return !wantNumber
}

// NamesUnitOrMachine reports whether a word could start the row of a unit or a machine.
func NamesUnitOrMachine(word string) bool { return isUnitName(word) || isMachineID(word) }

func isEndpoint(text string) bool {
	app, name, _ := strings.Cut(text, ":")
	return isAppName(app) && only(name, lowercase+digits+"-_")
}

func isScale(text string) bool {
	ready, wanted, isFraction := strings.Cut(text, "/")
	return IsNumber(ready) && (!isFraction || IsNumber(wanted))
}

func isVersion(text string) bool { return startsWithAny(text, digits) && strings.Contains(text, ".") }

// IsClock reports whether text has the shape of a time of day.
func IsClock(text string) bool { return startsWithAny(text, digits) && strings.Count(text, ":") >= 2 }

// isAddress is true of IP addresses, long host names, and what people put in place of either.
func isAddress(text string) bool {
	if strings.Count(text, ":") >= 2 {
		_, err := netip.ParseAddr(text)
		return err == nil
	}
	return isHostName(text) && strings.Count(text, ".") >= 2 || isPlaceholder(text)
}

// isPlaceholder matches "xxx", "<ip>" and "[redacted]".
func isPlaceholder(text string) bool {
	inAngles := strings.HasPrefix(text, "<") && strings.HasSuffix(text, ">")
	return inAngles || only(text, "*xX") || strings.EqualFold(strings.Trim(text, "[]"), "redacted")
}

func isHostName(text string) bool {
	hasInnerDot := strings.Contains(text, ".") && strings.Trim(text, ".") == text
	return hasInnerDot && only(text, lowercase+uppercase+digits+"-.*")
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
