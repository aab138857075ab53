package model

import "jtop/internal/printable"

// ClusterAccess says how kubectl can reach the cluster that jtop has read. It holds no credential.
type ClusterAccess struct {
	// Server is the API server's host and port. It is empty until a cluster has been found.
	Server string
	// Context is empty if jtop found no kubeconfig for the Server, and logged in with what Juju has stored.
	Context string
	// Kubeconfig is the file that has the Context. It is empty for ~/.kube/config, and for a list of files.
	Kubeconfig string
	// Snap is set if the Kubeconfig is a snap's own.
	Snap Snap
}

// Snap is a distribution of Kubernetes that comes with a kubectl of its own.
type Snap string

// The snaps.
const (
	MicroK8s     Snap = "microk8s"
	CanonicalK8s Snap = "k8s"
)

func (a ClusterAccess) cleaned() ClusterAccess {
	// A local path holds no secret, though one of 64 letters and slashes looks like a line of a private key.
	path := printable.Line(a.Kubeconfig)
	return ClusterAccess{Clean(a.Server), Clean(a.Context), path, Snap(Clean(string(a.Snap)))}
}
