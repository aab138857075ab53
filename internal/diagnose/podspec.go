package diagnose

import (
	"strings"

	"jtop/model"
)

// IsPodSpec reports whether an entity is known to belong to a pod-spec charm. The hooks of all its units run in one
// operator pod, which logs as the application.
func IsPodSpec(snap *model.Snapshot, e *model.Entity) bool {
	if snap.Meta.Type != "caas" || e.App == "" {
		return false
	}
	operator := snap.Get(model.Key{Kind: model.Pod, ID: "pod/" + OperatorPod(e.App)})
	if operator != nil && operator.App == e.App {
		return true
	}
	// A sidecar charm's unit always has its pod's name.
	return e.Kind == model.Unit && e.ProviderID != "" && !strings.HasPrefix(e.ProviderID, e.App+"-")
}

// OperatorPod names the pod in which a pod-spec charm's hooks run.
func OperatorPod(app string) string { return app + "-operator-0" }
