package crashdump

import (
	"path"
	"slices"
	"strings"
	"time"

	"jtop/internal/sim"
	"jtop/internal/sim/cluster"
)

// OfKubernetes is what juju-k8s-crashdump collects of a whole controller, when run in a time zone.
func OfKubernetes(c *sim.Controller, k *cluster.Cluster, zone *time.Location) Dump {
	d := Dump{Taken: c.Now().In(zone)}
	for _, m := range c.Models() {
		namespace := path.Base(m.Name())
		if namespace == "controller" {
			namespace += "-" + c.Name()
		} else {
			d.addModel(c, m, namespace+"/")
		}
		d.addNamespace(k, namespace, recordsOf(m))
	}
	return d
}

func (d *Dump) addModel(c *sim.Controller, m *sim.Model, home string) {
	s, zone := statusOf(c, m, d.Taken), d.Taken.Location()
	d.add(home+"juju-status.txt", s.table())
	d.add(home+"juju-status.yaml", s.yaml())
	d.add(home+"debug-log.txt", recordsOf(m).debugLog(zone))
	d.add(home+"juju-storage.yaml", "{}\n")
	d.addPrivate(home+"bundle.yaml", "applications:\n  db:\n    options:\n      licence: "+sim.ConfigSecret+"\n")
	d.addPrivate(home+"db-dump.yaml", "secretRevisions:\n- data:\n    content: "+sim.ConfigSecret+"\n")
	for _, u := range s.allUnits() {
		d.add(home+"status-log/"+tag("unit", u.Name)+".txt", statusLog(m, u.Name, zone))
		d.add(home+"status-log/"+tag("unit", u.Name)+".yaml", u.Workload.historyYAML("workload"))
	}
	for _, name := range sortedKeys(s.Applications) {
		last := s.Applications[name].Status
		d.add(home+"status-log/"+tag("application", name)+".txt",
			aligned(row("Time", "Type", "Status", "Message")+row(last.Since, "application", last.Current, last.Message)))
		d.add(home+"status-log/"+tag("application", name)+".yaml", last.historyYAML("application"))
	}
}

// historyYAML is a history that has only this state.
func (s state) historyYAML(kind string) string {
	return "- status: " + s.Current + "\n  since: " + s.Time.Format(time.RFC3339) + "\n  type: " + kind + "\n"
}

func (d *Dump) addNamespace(k *cluster.Cluster, namespace string, log records) {
	objects := k.Objects(namespace)
	for _, o := range objects {
		kind, name, text := describe(o, d.Taken)
		if kind != "" {
			d.add(path.Join(namespace, kind, "describe-"+name+".txt"), text+describeEvents(o, objects, d.Taken))
		}
		if pod, ok := o.(cluster.Pod); ok {
			d.addPodLogs(k, pod, log.of("unit-"+pod.Name))
		}
	}
	d.add(namespace+"/deployment/describe-modeloperator.txt", aligned(
		row("Name:", "modeloperator")+row("Namespace:", namespace)+
			row("Replicas:", "1 desired | 1 updated | 1 total | 1 available | 0 unavailable")+row("Events:", none)))
	d.addPrivate(namespace+"/configmap/describe-modeloperator.txt",
		"Name:         modeloperator\nNamespace:    "+namespace+"\n\nData\n====\ntemplate-agent.conf:\n----\n"+
			agentConf("model"))
}

// addPodLogs is "kubectl logs --all-containers --ignore-errors", and a copy of the charm container's /var/log.
func (d *Dump) addPodLogs(k *cluster.Cluster, pod cluster.Pod, agent records) {
	name := path.Join(pod.Namespace, "pod", pod.Name)
	var text strings.Builder
	for _, container := range slices.Concat(pod.Init, pod.Containers) {
		lines, err := k.ReadLog(pod, container.Name)
		if err != nil {
			lines = []string{"error: " + err.Error()}
		}
		for _, line := range lines {
			text.WriteString(line + "\n")
		}
		if container.Name == "charm" && len(agent) > 0 {
			text.WriteString(agent.containerLog())
			d.add(name+"-var-log/juju/machine-lock.log", agent.machineLockLog(pod.Annotations["unit.juju.is/id"]))
			d.add(name+"-var-log/dpkg.log", "2026-01-01 09:00:00 status installed libgpg-error0:amd64 1.43-3\n")
		}
	}
	d.add(name+".log", text.String())
}
