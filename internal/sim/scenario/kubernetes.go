package scenario

import (
	"fmt"

	"jtop/internal/sim"
	"jtop/internal/sim/cluster"
)

func kubernetes(run *Run, start cue) {
	begun := start.minutesBefore(10)
	ns := run.addNamespace(begun)
	for i, app := range []string{"prometheus", "loki", "alertmanager"} {
		ns.deploy(begun.after(float64(i)), app, 15).configure(app + "/0")
	}
	begun.do(func(m *sim.Model) { m.AddStorage("database/0", "prometheus/0") })

	waiting := ns.deploy(begun, "traefik", 12).hook("traefik/0", "start", 2)
	waiting.workload("traefik/0", "waiting", "gateway address unavailable").idle("traefik/0")
	ns.apply(waiting, cluster.Service{
		Meta:         ns.meta(waiting, "traefik", "traefik-lb"),
		LoadBalancer: true,
		Port:         80,
		Selector:     selector("traefik"),
	})

	ns.deploy(begun.after(3), "postgresql", 14).needTrust("postgresql")

	grafana := ns.add(begun, "grafana", "docker.io/ubuntu/grafana:9.5.30-22.04")
	grafana.failPull(grafana.schedule(begun.after(1), 10))

	ns.deploy(start.after(-4), "catalogue", 6).configure("catalogue/0")
	start.relate("ingress", "catalogue:ingress", "traefik:ingress")
	begun.after(5).relate("grafana_datasource", "grafana:grafana-source", "prometheus:grafana-source")
	begun.after(5).relate("alertmanager_dispatch", "prometheus:alertmanager", "alertmanager:alerting")

	old := start.minutesBefore(3 * 24 * 60)
	tools := old.on(run.Controller.AddModel(sim.ModelOptions{Name: "tools", Kubernetes: true}))
	run.addNamespace(tools).deploy(tools, "minio", 10).configure("minio/0")
	own := old.on(run.Controller.Models()[0])
	ownNamespace := run.addNamespace(own)
	ownNamespace.apply(own, ownNamespace.controllerService(own, controllerAddress))
	ownNamespace.startController(own)
}

// needTrust blocks an application's unit whenever it is not trusted.
func (c cue) needTrust(app string) {
	message := fmt.Sprintf("Insufficient permissions, try: `juju trust %s --scope=cluster`", app)
	c.hook(app+"/0", "start", 2).workload(app+"/0", "blocked", message).idle(app + "/0")
	c.agents().needs[app] = need{message, func(m *sim.Model) bool { return m.App(app).Trusted() }}
}

// add creates an application with one unit, in both Juju and the cluster.
func (ns namespace) add(c cue, app, image string) sidecar {
	c.place(app+"/0", "")
	ns.apply(c, cluster.Service{Meta: ns.meta(c, app, app), Port: 65535, Selector: selector(app)})
	return ns.create(c, app, "", cluster.Container{Name: app, Image: image})
}

// deploy takes a new application as far as the end of its install hook.
func (ns namespace) deploy(c cue, app string, pullSeconds float64) cue {
	unit := app + "/0"
	s := ns.add(c, app, "docker.io/ubuntu/"+app+":latest")
	c = s.ready(s.schedule(c.after(1), pullSeconds)).startAgent(unit)
	return c.do(func(m *sim.Model) { m.SetPod(unit, "running", "") }).hook(unit, "install", 3)
}

// failPull has the kubelet fail, for ever, to pull the workload's image. Juju hears only of the back-off.
func (s sidecar) failPull(first cue) {
	const workload, firstDelay, longestDelay = 1, 10, 300
	name, image := s.pod.Containers[workload].Name, s.pod.Containers[workload].Image
	backOff := fmt.Sprintf("Back-off pulling image %q", image)
	pod := s.placed(first, "")
	pod.Containers[workload].Waiting, pod.Containers[workload].Message = "ImagePullBackOff", backOff
	s.logStart(first, "charm")
	s.apply(first, pod).do(func(m *sim.Model) {
		m.SetPod(name+"/0", "error", `unknown container reason "ImagePullBackOff": `+backOff)
		m.Log(name+"/0", "INFO", uniter, fmt.Sprintf("unit %q started", name+"/0"))
	})
	unresolved := fmt.Sprintf("failed to resolve reference %[1]q: %[1]s: not found", image)
	unpack := fmt.Sprintf("failed to pull and unpack image %q: %s", image, unresolved)
	cause := fmt.Sprintf("Failed to pull image %q: rpc error: code = NotFound desc = %s", image, unpack)
	events := []struct{ reason, message string }{
		{"Failed", cause},
		{"Failed", "Error: ErrImagePull"},
		{"BackOff", backOff},
		{"Failed", "Error: ImagePullBackOff"},
	}
	var attempt func(c cue, count int, delay float64)
	attempt = func(c cue, count int, delay float64) {
		for _, e := range events {
			event := s.kubelet(first, name, e.reason, e.message)
			event.Warning = e.reason == "Failed"
			event.Last = c.time()
			event.Count = count
			s.apply(c, event)
		}
		c.do(func(*sim.Model) { attempt(c.after(delay), count+1, min(2*delay, longestDelay)) })
	}
	attempt(first, 1, firstDelay)
}
