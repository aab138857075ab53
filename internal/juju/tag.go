package juju

import "strings"

// MachineTag turns a machine or container id such as "3/lxd/0" into its tag.
func MachineTag(id string) string { return "machine-" + strings.ReplaceAll(id, "/", "-") }

// UnitTag turns a unit name such as "ceph-osd/2" into its tag.
func UnitTag(name string) string { return "unit-" + strings.ReplaceAll(name, "/", "-") }

// ApplicationTag turns an application name into its tag.
func ApplicationTag(name string) string { return "application-" + name }

// TagID returns the name or id in a tag: "ceph-osd/2" for "unit-ceph-osd-2", "aws" for "cloud-aws".
func TagID(tag string) string {
	kind, id, found := strings.Cut(tag, "-")
	if !found {
		return tag
	}
	switch kind {
	case "machine":
		return strings.ReplaceAll(id, "-", "/")
	case "unit", "storage":
		if i := strings.LastIndexByte(id, '-'); i >= 0 {
			return id[:i] + "/" + id[i+1:]
		}
	}
	return id
}
