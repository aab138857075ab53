package logscan

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

var machineNamed = regexp.MustCompile(
	`(?:start instance for|failed to start|provisioning of|started) machine \\?"?(\d+(?:/[a-z]+/\d+)?)\b`)

func machineIn(text string) string {
	if strings.Contains(text, "machine ") {
		if found := machineNamed.FindStringSubmatch(text); found != nil {
			return found[1]
		}
	}
	return ""
}

func entityKey(id string) model.Key {
	kind, _, _ := strings.Cut(id, "/")
	switch {
	case id == "" || unicode.IsDigit(rune(id[0])):
		return model.MachineKey(id)
	case model.Kind(kind).InCluster():
		return model.Key{Kind: model.Kind(kind), ID: id}
	}
	return model.Key{Kind: model.Unit, ID: id}
}

// appOf is "" for what is not a unit.
func appOf(entity string) string {
	if entityKey(entity).Kind != model.Unit {
		return ""
	}
	app, _, _ := strings.Cut(entity, "/")
	return app
}

// describedPod is what the head of "kubectl describe pod" says. With several pods described, it says nothing.
type describedPod struct {
	name, namespace, pod string
	several              bool
}

func (p *describedPod) note(text string) {
	switch field, value, _ := strings.Cut(text, ": "); {
	case strings.Contains(value, " "):
	case field == "Name":
		p.name = value
	case field == "Namespace":
		p.several, p.namespace = p.namespace != "", value
	case field == "Node" && p.pod == "":
		p.pod = p.name
	}
}

// noteNamespace takes that of a pod in a table, or "".
func (p *describedPod) noteNamespace(namespace string) {
	if namespace != "" {
		p.several = p.several || p.namespace != "" && p.namespace != namespace
		p.namespace = namespace
	}
}

func (p describedPod) scope(entities []model.Key) (scope catalog.Scope) {
	if !p.several {
		scope.Namespace, scope.Pod = model.Clean(p.namespace), model.Clean(p.pod)
	}
	if len(entities) == 0 {
		return scope
	}
	first := entities[0]
	scope.Kind, scope.ID = first.Kind, first.ID
	switch {
	case first.Kind == model.Unit:
		scope.Unit = first.ID
		scope.App, _, _ = strings.Cut(first.ID, "/")
	case first.Kind.IsMachine():
		scope.Machine, scope.Host = first.ID, first.Host().ID
	case first.Kind == model.Pod:
		scope.Pod = cmp.Or(strings.TrimPrefix(first.ID, "pod/"), scope.Pod)
	}
	return scope
}

// withModelType also names a unit's pod. Only a sidecar charm's log shows Kubernetes, and its pod is named after it.
func withModelType(scope catalog.Scope, modelType string) catalog.Scope {
	scope.ModelType = modelType
	if modelType == "caas" {
		scope.Pod = cmp.Or(scope.Pod, strings.ReplaceAll(scope.Unit, "/", "-"))
	}
	return scope
}
