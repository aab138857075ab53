package kube

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
)

// Confirm asks the cluster for the wanted namespace, and returns its name.
func (c *Cluster) Confirm(ctx context.Context, want Want) (string, error) {
	pluginRuns := newTaskGroup(ctx)
	defer pluginRuns.stop()
	client, err := c.connect(pluginRuns.ctx, pluginRuns)
	if err != nil {
		return "", err
	}
	if _, err := client.login(ctx); err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, findTimeout)
	defer cancel()
	return client.findNamespace(ctx, want)
}

// findNamespace tries the wanted name, and then, for a controller, the labels.
func (c *client) findNamespace(ctx context.Context, want Want) (string, error) {
	err := ErrNoNamespace.errorf("Kubernetes at %s has no namespace for this controller: "+
		"choose its cluster with --context", c)
	if want.Namespace != "" {
		err = c.confirmNamed(ctx, want)
	}
	if err == nil {
		return want.Namespace, nil
	}
	clusterFailed := errors.Is(err, ErrUnreachable) || errors.Is(err, ErrRejected)
	if want.ControllerUUID == "" || clusterFailed {
		return "", err
	}
	name, listErr := c.findByLabel(ctx, want)
	switch {
	case name != "":
		return name, nil
	case listErr != nil && want.Namespace == "":
		return "", listErr
	}
	return "", err
}

// findByLabel returns the name of the wanted controller's namespace, or "" if there is none.
func (c *client) findByLabel(ctx context.Context, want Want) (string, error) {
	for _, selector := range []string{"model.juju.is/name=controller", "juju-model=controller"} {
		var list objectList[bare]
		r := request{path: "/api/v1/namespaces", query: url.Values{"labelSelector": {selector}}, action: "list namespaces"}
		if err := c.get(ctx, r, &list); err != nil {
			return "", err
		}
		for _, namespace := range list.Items {
			if want.uuidOf(&namespace.Metadata) == want.uuid() {
				return namespace.Metadata.Name, nil
			}
		}
	}
	return "", nil
}

func (c *client) confirmNamed(ctx context.Context, want Want) error {
	annotated, err := c.namespace(ctx, want.Namespace)
	if errors.Is(err, ErrRefused) {
		if pod := c.annotatedPod(ctx, want); pod != nil {
			annotated, err = pod, nil
		}
	}
	if err != nil {
		return err
	}
	if has := want.uuidOf(annotated); want.uuid() != "" && has != want.uuid() {
		return ErrWrongCluster.errorf("namespace %q at %s has %s, not %s: "+
			"choose the right cluster with --context or --kubeconfig", want.Namespace, c, describeUUID(has), want.uuid())
	}
	return nil
}

// annotatedPod stands in for a namespace that a narrow role may not read: Juju puts the same annotations on its pods.
// It returns nil if they cannot confirm or refute the namespace.
func (c *client) annotatedPod(ctx context.Context, want Want) *metadata {
	var list objectList[bare]
	if c.get(ctx, pods.request(want.Namespace, "list", url.Values{"limit": {"20"}}), &list) != nil {
		return nil
	}
	if want.uuid() == "" {
		return &metadata{} // being allowed to list is all that can be confirmed
	}
	for _, pod := range list.Items {
		if want.uuidOf(&pod.Metadata) != "" {
			return &pod.Metadata
		}
	}
	return nil
}

func describeUUID(uuid string) string {
	if uuid == "" {
		return "no Juju UUID"
	}
	return "Juju UUID " + uuid
}

func (w Want) uuid() string { return cmp.Or(w.ControllerUUID, w.ModelUUID) }

// uuidOf returns an object's UUID of the wanted kind.
func (w Want) uuidOf(m *metadata) string {
	a := &m.Annotations
	if w.ControllerUUID != "" {
		return cmp.Or(a.Controller, a.LegacyController)
	}
	return cmp.Or(a.Model, a.LegacyModel, a.OldestModel)
}

func (c *client) namespace(ctx context.Context, name string) (*metadata, error) {
	var namespace bare
	err := ErrNotFound.errorf("not a namespace's name")
	if name != "" && !strings.ContainsAny(name, "/%.") {
		err = c.get(ctx, request{path: namespacePath(name), action: fmt.Sprintf("get namespace %q", name)}, &namespace)
	}
	if errors.Is(err, errBareNotFound) {
		return nil, ErrUnreachable.errorf("the server at %s answers 404, and not as Kubernetes does: "+
			"check that the cluster is up and the address right", c)
	}
	if errors.Is(err, ErrNotFound) {
		return nil, ErrNoNamespace.errorf("Kubernetes at %s has no namespace %q: "+
			"check the name, or choose another cluster with --context", c, name)
	}
	return &namespace.Metadata, err
}
