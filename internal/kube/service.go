package kube

import (
	"cmp"
	"slices"

	"jtop/model"
)

type service struct {
	Metadata timedMetadata `json:"metadata"`
	Spec     struct {
		Type           string            `json:"type"`
		ClusterIP      string            `json:"clusterIP"`
		ExternalName   string            `json:"externalName"`
		ExternalIPs    []string          `json:"externalIPs"`
		LoadBalancerIP string            `json:"loadBalancerIP"`
		Selector       map[string]string `json:"selector"`
		Ports          []servicePort     `json:"ports"`
	} `json:"spec"`
	Status struct {
		LoadBalancer struct {
			Ingress []ingress `json:"ingress"`
		} `json:"loadBalancer"`
	} `json:"status"`
}

type servicePort struct {
	Number   int    `json:"port"`
	Protocol string `json:"protocol"`
}

type ingress struct {
	IP       string `json:"ip"`
	Hostname string `json:"hostname"`
}

func (s *service) meta() *metadata { return &s.Metadata.metadata }

// balancerAddress is empty while a load balancer is pending.
func (s *service) balancerAddress() string {
	for _, ingress := range s.Status.LoadBalancer.Ingress {
		if address := cmp.Or(ingress.IP, ingress.Hostname); address != "" {
			return address
		}
	}
	// loadBalancerIP is only a request, but Juju takes it for the controller's address and stops waiting.
	if s.Metadata.Name == controllerService || slices.Contains(s.Spec.ExternalIPs, s.Spec.LoadBalancerIP) {
		return s.Spec.LoadBalancerIP
	}
	return ""
}

func (s *service) entity(notes []note) model.Entity {
	e := s.Metadata.entity(model.Service)
	e.Workload = model.Status{Value: "ready", Since: s.Metadata.Created}
	e.Spec = s.Spec.Type
	for _, port := range s.Spec.Ports {
		e.Ports = joinFacts(e.Ports, formatPort(port.Number, port.Protocol))
	}
	internal := s.Spec.ClusterIP
	if internal == "None" {
		internal, e.Spec = "", "headless"
	}
	e.Address = cmp.Or(s.Spec.ExternalName, internal)
	if s.Spec.Type == "LoadBalancer" {
		e.Address = s.balancerAddress()
		if e.Address != "" {
			e.Workload.Since = s.Metadata.statusWritten()
		} else {
			e.Workload.Value, e.Workload.Message = "pending", "load balancer "+s.Metadata.Name+" has no address"
			for _, n := range notes {
				if n.warning {
					e.Evidence = append(e.Evidence, n.line())
				}
			}
		}
	}
	e.Addresses = joinFacts(slices.Compact(slices.Concat([]string{e.Address}, s.Spec.ExternalIPs, []string{internal}))...)
	return e
}
