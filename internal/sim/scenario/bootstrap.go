package scenario

import (
	"jtop/internal/sim"
	"jtop/internal/sim/cluster"
)

const controllerAddress = "192.0.2.80"

func bootstrap(run *Run, start cue) {
	begun := start.after(-155)
	ns := run.addNamespace(begun)
	ns.apply(begun.after(1), ns.controllerService(begun.after(1), ""))
	addressed := ns.apply(start.after(20), ns.controllerService(begun.after(1), controllerAddress))
	ready := ns.startController(addressed.after(2))
	ready.after(4).do(func(*sim.Model) { run.err = run.Controller.WriteStore(run.store) })
}

func (ns namespace) controllerService(created cue, address string) cluster.Service {
	return cluster.Service{
		Meta: ns.meta(created, "controller", "controller-service"), Selector: selector("controller"),
		LoadBalancer: true, Address: address, Port: 17070,
	}
}

// startController goes through the steps that follow the service's address: claim, scheduling, images and pod.
func (ns namespace) startController(c cue) cue {
	claim := cluster.Claim{Meta: ns.meta(c, "controller", "storage-controller-0"), Class: storageClass}
	const byWhom = "by the external provisioner '" + provisioner + "' or manually by the system administrator"
	ns.apply(c, claim, cluster.Event{
		About: claim, Source: "persistentvolume-controller", Reason: "ExternalProvisioning", First: c.time(),
		Message: "Waiting for a volume to be created either " + byWhom + ".",
	})
	s := ns.create(c, "controller", claim.Name,
		cluster.Container{Name: "mongodb", Image: "docker.io/jujusolutions/juju-db:4.4"},
		cluster.Container{Name: "api-server", Image: agentImage})
	waiting := s.pod
	waiting.Changed = c.time()
	waiting.Unschedulable = "0/1 nodes are available: pod has unbound immediate PersistentVolumeClaims."
	ns.apply(c, waiting, cluster.Event{
		About: waiting, Source: "default-scheduler", Reason: "FailedScheduling", First: c.time(),
		Warning: true, Message: waiting.Unschedulable,
	})
	claim.Bound = true
	bound := ns.apply(c.after(4), claim)
	pulled := s.schedule(bound.after(3), 3)
	return s.ready(pulled)
}
