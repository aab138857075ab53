package catalog

import (
	"strings"

	"jtop/model"
)

// NoContext stands in a command for a cluster that no kubeconfig describes. With no flag at all, kubectl would ask
// its current cluster, where a pod of the same name is another pod.
const NoContext = "--context <context>"

// aimedAt writes out {-n} and {--context}, so that a command reaches the cluster that was diagnosed.
func (t template) aimedAt(cluster model.ClusterAccess) template {
	line := strings.ReplaceAll(string(t), " {-n}", " {--context} -n {namespace}")
	if !strings.Contains(line, " {--context}") {
		return t
	}
	flags := "[[ --kubeconfig {kubeconfig}]][[ --context {context}]]"
	wrapper := wrapperOf(cluster.Snap)
	switch {
	case cluster.Server != "" && cluster.Context == "":
		flags = " " + NoContext
	case wrapper != "" && strings.HasPrefix(line, "kubectl "):
		line = wrapper + " " + line
		flags = "[[ --context {context}]]"
	}
	return template(strings.ReplaceAll(line, " {--context}", flags))
}

// wrapperOf is how a snap's own kubectl is run. Its host often has no other.
func wrapperOf(snap model.Snap) string {
	switch snap {
	case model.MicroK8s:
		return "microk8s"
	case model.CanonicalK8s:
		return "sudo k8s"
	}
	return ""
}
