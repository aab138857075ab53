package jujuapi

import (
	"context"
	"net"

	"jtop/internal/juju"
	"jtop/watch/internal/cluster"
)

// Login is how to log in, to any controller.
type Login juju.Options

// Controller logs in to a controller itself.
func (l Login) Controller(ctx context.Context, target juju.Target, mayPrompt bool) (*juju.Conn, error) {
	target.Model = juju.Model{}
	return l.connect(ctx, target, mayPrompt)
}

// connect dials a target, through a port-forward if it is on Kubernetes.
func (l Login) connect(ctx context.Context, target juju.Target, mayPrompt bool) (*juju.Conn, error) {
	options := juju.Options(l)
	if !mayPrompt {
		options.Password, options.Visit = nil, nil
	}
	tunnel, err := cluster.TunnelTo(target.Controller)
	if err != nil {
		return nil, err
	}
	if tunnel != nil {
		options.Dial = func(ctx context.Context) (net.Conn, error) { return tunnel.DialContext(ctx, "tcp", "") }
	}
	return juju.Connect(ctx, target, options)
}
