package main

import (
	"cmp"
	"runtime/debug"
	"strings"
)

// Set by the linker in a release build. Otherwise Go's own build information is used.
var release, commit string

func version() string {
	name, revision := release, commit
	if info, found := debug.ReadBuildInfo(); found {
		if info.Main.Version != "(devel)" {
			name = cmp.Or(name, strings.TrimPrefix(info.Main.Version, "v"))
		}
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				revision = cmp.Or(revision, setting.Value[:min(len(setting.Value), 12)])
			}
		}
	}
	return cmp.Or(name, "0.0.0-dev") + " (commit " + cmp.Or(revision, "unknown") + ")"
}
