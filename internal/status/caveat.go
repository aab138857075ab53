package status

import (
	"regexp"

	"jtop/model"
)

// masksWaiting matches Juju 4.0.0, 4.0.1 and the builds before them.
var masksWaiting = regexp.MustCompile(`^4\.0(-|\.[01](\.|$))`)

// VersionCaveat says what the statuses of a model's Juju release are known to get wrong, or is "".
func VersionCaveat(meta *model.Meta) string {
	if meta.Type != "caas" || !masksWaiting.MatchString(meta.Version) {
		return ""
	}
	return "on Kubernetes with Juju " + meta.Version + ", a unit's running can hide its charm's waiting, " +
		"so the model can look settled too soon"
}
