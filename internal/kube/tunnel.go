package kube

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/client-go/rest"

	"jtop/model"
)

// Proxy is a controller's proxy-config of type kubernetes-port-forward.
type Proxy struct {
	APIHost string
	// CACert is PEM. Without it the API server is not verified, as in Juju; the controller inside still is.
	CACert                         string
	Namespace, Service, RemotePort string
	Token                          string
}

// Tunnel reaches a controller through its cluster's API server. It holds no connection of its own, and is safe for
// concurrent use.
type Tunnel struct {
	cluster *Cluster
	proxy   Proxy
}

// PodError says that a tunnel cannot be built because the controller's pod is absent or not ready.
type PodError struct {
	// Pod's workload is "missing" if there is none.
	Pod       model.Entity
	Namespace string
}

func (e *PodError) Error() string {
	status := e.Pod.Workload
	return model.Clean(fmt.Sprintf("the controller's %s in namespace %q is not ready (%s)",
		e.Pod.ID, e.Namespace, reasoned(status.Value, status.Message)))
}

// NewTunnel checks a proxy-config, without dialling.
func NewTunnel(proxy Proxy) (*Tunnel, error) {
	const origin = "the controller's proxy-config"
	port, err := strconv.ParseUint(proxy.RemotePort, 10, 16)
	badPort := err != nil || port == 0
	if badPort || proxy.Namespace == "" || proxy.Service == "" {
		return nil, ErrBadConfig.errorf("%s needs a namespace, a service and a remote-port from 1 to 65535: "+
			"check controllers.yaml", origin)
	}
	cluster, err := newCluster(origin, &rest.Config{
		Host:            proxy.APIHost,
		BearerToken:     proxy.Token,
		TLSClientConfig: rest.TLSClientConfig{CAData: []byte(proxy.CACert), Insecure: proxy.CACert == ""},
	}, model.ClusterAccess{})
	if err != nil {
		return nil, err
	}
	return &Tunnel{cluster, proxy}, nil
}

// Cluster has the proxy's token, which may watch the pods of the controller's namespace and little else.
func (t *Tunnel) Cluster() *Cluster { return t.cluster }

// DialContext connects to the controller's port, whatever the address. ctx bounds only the dial.
//
// Each connection gets a port-forward of its own, built from the service onwards. So a redial finds a replaced pod,
// and a log that nobody reads cannot hold up the API.
func (t *Tunnel) DialContext(ctx context.Context, _, _ string) (net.Conn, error) {
	life, end := context.WithCancel(context.Background())
	unbind := context.AfterFunc(ctx, end)
	conn, err := t.dial(life, end)
	inTime := unbind()
	if !inTime {
		if conn != nil {
			conn.Close()
		}
		err = ctx.Err()
		if errors.Is(err, context.DeadlineExceeded) {
			const format = "no port-forward from Kubernetes at %s: check that the cluster is up"
			err = fmt.Errorf("%w (%w)", ErrUnreachable.errorf(format, t.cluster), err)
		}
	}
	if err != nil {
		end()
		return nil, err
	}
	return conn, nil
}

func (t *Tunnel) dial(life context.Context, end context.CancelFunc) (net.Conn, error) {
	// An upgrade needs HTTP/1, and a proxy-config has no credential plugin.
	client, err := t.cluster.newClient(t.cluster.transport(life), nil)
	if err != nil {
		return nil, err
	}
	pod, err := t.choosePod(life, client)
	if errors.Is(err, ErrRejected) {
		return nil, ErrRejected.errorf("Kubernetes at %s rejects the stored token: "+
			"check that namespace %q, and so the controller, still exists", t.cluster, t.proxy.Namespace)
	} else if err != nil {
		return nil, err
	}
	return client.forward(life, end, t.proxy.Namespace, pod, t.proxy.RemotePort)
}

func (t *Tunnel) choosePod(ctx context.Context, client *client) (string, error) {
	namespace, name := t.proxy.Namespace, t.proxy.Service
	var front service
	if err := client.get(ctx, getRequest(namespace, "service", name), &front); err != nil {
		return "", err
	}
	var terms []string
	for _, label := range slices.Sorted(maps.Keys(front.Spec.Selector)) {
		terms = append(terms, label+"="+front.Spec.Selector[label])
	}
	var list objectList[pod]
	if len(terms) > 0 { // an empty selector selects no pod for a service, but all of them for a list
		query := url.Values{"labelSelector": {strings.Join(terms, ",")}}
		if err := client.get(ctx, pods.request(namespace, "list", query), &list); err != nil {
			return "", err
		}
	}
	var worst *model.Entity
	for _, p := range list.Items {
		p.updateFault(fault{}, time.Now())
		e := p.entity(nil)
		if e.Workload.Value == "ready" {
			return p.Metadata.Name, nil
		}
		if worst == nil || e.Condition() > worst.Condition() {
			worst = &e
		}
	}
	absent := &model.Entity{
		Key: keyOf(model.Pod, controllerPod), App: controllerSet,
		Workload: model.Status{Value: "missing", Message: fmt.Sprintf("service %s selects no pod", name)},
	}
	return "", &PodError{Pod: *cmp.Or(worst, absent), Namespace: namespace}
}
