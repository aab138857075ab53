package kube

import (
	"path/filepath"
	"strings"

	"jtop/model"
)

const (
	microK8sConfig = "credentials/client.config"
	adminConfig    = "/etc/kubernetes/admin.conf"
)

// SystemKubeconfigs lists where MicroK8s, the Juju snap and the k8s snap keep a kubeconfig.
func SystemKubeconfigs(getenv func(string) string) []string {
	files := []string{"/var/snap/microk8s/current/" + microK8sConfig, adminConfig}
	if data := getenv("SNAP_DATA"); data != "" {
		files = append(files, filepath.Join(data, "microk8s", microK8sConfig))
	}
	return files
}

// Access says how kubectl can reach the cluster.
func (c *Cluster) Access() model.ClusterAccess { return c.access }

// AccessBy describes a context of a kubeconfig. Either may be empty, for the one that kubectl uses by itself.
func AccessBy(file, context string) model.ClusterAccess {
	access := model.ClusterAccess{Context: context}
	if file == "" {
		return access
	}
	access.Kubeconfig = file
	if absolute, err := filepath.Abs(file); err == nil { // the command may be run in another directory
		access.Kubeconfig = absolute
	}
	switch {
	case strings.HasPrefix(file, "/var/snap/") && strings.HasSuffix(file, microK8sConfig):
		access.Snap = model.MicroK8s
	case file == adminConfig && context == "k8s": // kubeadm writes this file too, with another context
		access.Snap = model.CanonicalK8s
	}
	return access
}

// borrowAccess is for a login from Juju's store, which kubectl cannot use. A context for the same server stands in.
func (c *Cluster) borrowAccess(attempts []*attempt) {
	for _, a := range attempts {
		if c.access.Context == "" && a.cluster != nil && a.cluster.address() == c.address() {
			c.access = a.cluster.access
		}
	}
}
