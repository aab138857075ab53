package cluster

import (
	"fmt"

	"jtop/internal/juju"
	"jtop/internal/kube"
)

// TunnelTo returns the port-forward to a controller on Kubernetes, and nil for one that is dialled directly.
func TunnelTo(controller juju.Controller) (*kube.Tunnel, error) {
	proxy := controller.Proxy
	if proxy == nil {
		return nil, nil
	}
	if proxy.Type != juju.ProxyPortForward {
		return nil, fmt.Errorf("%w: controller %s is reached through a proxy of type %q; use --via-cli",
			juju.ErrProtocol, controller.Name, proxy.Type)
	}
	return kube.NewTunnel(kube.Proxy{
		APIHost:    proxy.Config.APIHost,
		CACert:     proxy.Config.CACert,
		Namespace:  proxy.Config.Namespace,
		Service:    proxy.Config.Service,
		RemotePort: proxy.Config.RemotePort,
		Token:      proxy.Config.Token.Reveal(),
	})
}
